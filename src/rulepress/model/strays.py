"""Files that look like parts of a game, but lie or are named so that nothing reads them."""

import os
import re
from contextlib import suppress

from rulepress.diagnostics import GameError, Problem, Span
from rulepress.model.folder import GAME_FILES, MARKDOWN, RULE_FOLDERS, YAML, GameFolder

_RULES = re.compile(
    rb"(?m)^(?:\xef\xbb\xbf)?(tracks|lists|tables|procedures|moves|examples|sheets):"
)
_ABOUT_THE_FOLDER = re.compile(r"(?i:readme|licen[cs]e|change|notes|todo)|[A-Z_-]+\.")


def stray_files(folder: GameFolder) -> list[Problem]:
    """A warning for each. Loading reports a folder that cannot be read."""
    found: dict[str, str] = {}
    with suppress(GameError, OSError):
        has_chapters = bool(folder.chapter_files())
        for subfolder in (*RULE_FOLDERS, "book"):
            suffixes = MARKDOWN if subfolder == "book" else YAML
            for name in folder.files(subfolder, ".txt"):
                # Some editors add `.txt` to any name, and then hide it.
                if name[:-4].lower().endswith(suffixes):
                    found[name] = "take `.txt` off the end of its name"
                elif subfolder == "book" and not has_chapters:
                    found[name] = "end its name in `.md`"
        for name in sorted(os.listdir(folder.path)):  # noqa: PTH208
            if name in GAME_FILES or name[0] in ".~#":
                continue
            if name.lower().endswith(YAML) and _RULES.search(folder.read_bytes(name)):
                found[name] = "move it into `rules/`"
            elif name.lower().endswith(MARKDOWN) and not has_chapters:
                found |= {} if _ABOUT_THE_FOLDER.match(name) else {name: "move it into `book/`"}
    message = "this file is no part of the game"
    return [Problem(message, Span(folder.place(n)), hint, "warning") for n, hint in found.items()]
