"""A new game, from the starter or as a copy of another."""

import re
from pathlib import Path

from rulepress.authoring.files import to_yaml, write_new
from rulepress.authoring.schemas import schema_files
from rulepress.diagnostics import error
from rulepress.model.folder import GameFolder
from rulepress.pipeline.games import is_game
from rulepress.resources import TEMPLATES

STARTER = TEMPLATES / "starter"


def title_from(name: str) -> str:
    """`night-ferry` gives "Night Ferry"."""
    words = re.findall(r"[^-_\s\ud800-\udfff]+", name)
    return " ".join(word[0].upper() + word[1:] for word in words) or "Untitled"


def start_game(folder: Path, original: Path | None = None) -> list[str]:
    """Write the game, and give the paths of its files."""
    if is_game(folder):
        raise error(
            f"`{folder}` already holds a game", hint="name a new folder; nothing was written"
        )
    source = GameFolder(original or STARTER)
    names = [name for name in source.files(".", "") if not name.startswith("build/")]
    files = {name: source.read_bytes(name) for name in names}
    if not original:
        title = to_yaml({"title": title_from(folder.resolve().name)})
        files["game.yaml"] = files["game.yaml"].replace(b"title: Starter\n", title.encode())
    write_new(folder, files | schema_files())
    return names
