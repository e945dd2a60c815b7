"""Files that look like parts of a game, but lie or are named so that nothing reads them."""

import re
from contextlib import suppress

from rulepress.diagnostics import GameError, Problem, Span
from rulepress.model.folder import GAME_FILES, MARKDOWN, RULE_FOLDERS, YAML, GameFolder

_SECTIONS = "tracks|lists|tables|procedures|moves|numbers|sets|characters|policies|examples|sheets"
_RULES = re.compile(rf"(?m)^(?:{_SECTIONS}):")
#: A copy of the game file has one of these.
_GAME = re.compile(r"(?m)^(?:format|title):")
_CHAPTER = re.compile(r"(?i)\d\d?[-_. ]|chapter|book\.|rules\.")


def stray_files(folder: GameFolder) -> list[Problem]:
    """A warning for each. Loading reports a folder that cannot be read."""
    names: list[str] = []
    with suppress(GameError, OSError):
        names += sorted(path.name for path in folder.path.iterdir() if path.name[0] not in ".~#")
        names += [name for top in RULE_FOLDERS for name in folder.files(top, ".txt")]
        names += folder.files("book", ".txt", *YAML)
    found = []
    for name in names:
        with suppress(GameError):
            if advice := _advice(folder, name):
                hint = f"{advice}; or start its name with `.` to leave it out"
                span = Span(folder.place(name))
                found.append(Problem("this file is no part of the game", span, hint, "warning"))
    return found


def _advice(folder: GameFolder, name: str) -> str:
    top, _, last = name.lower().rpartition("/")
    if last.endswith(YAML) and name not in GAME_FILES:
        text = folder.read_text(name)
        return "move it into `rules/`" if _RULES.search(text) and not _GAME.search(text) else ""
    if not top:
        return "move it into `book/`" if last.endswith(MARKDOWN) and _CHAPTER.match(last) else ""
    # Some editors add `.txt` to any name, and then hide it.
    if last.removesuffix(".txt").endswith((*YAML, *MARKDOWN)):
        return "take `.txt` off the end of its name"
    return "end its name in `.md`" if top == "book" and _CHAPTER.match(last) else ""
