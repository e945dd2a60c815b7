"""Finding games: a folder, a name under ./content, or a shipped game."""

import os
from collections.abc import Iterable
from pathlib import Path

from rulepress.diagnostics import suggest, wrong_call
from rulepress.resources import SHIPPED_GAMES

GameName = str | os.PathLike[str]

_CONTENT = Path("content")
_MARKS = ("game.y*ml", "book/**/*.[mM][dD]", "rules/**/*.y*ml")
_SHAPE = "a game is a folder with a game.yaml, or with chapters in book/*.md"


def is_game(folder: Path) -> bool:
    return folder.is_dir() and any(any(folder.glob(mark)) for mark in _MARKS)


def games_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        return []
    return sorted(p for p in folder.iterdir() if not p.name.startswith(".") and is_game(p))


def find_game(name: GameName | None = None) -> Path:
    """The game of that name, or with no name the only game that is here."""
    if name is None:
        first, *others = find_games()
        if others:
            names = ", ".join(game.name for game in (first, *others))
            raise wrong_call("there are several games here", f"name one: {names}")
        return first
    path = Path(name)
    # `./name` means that folder and no other.
    shelves = (_CONTENT, SHIPPED_GAMES) if os.fspath(name).rstrip("/") == path.name else ()
    for candidate in (path, *(shelf / path for shelf in shelves)):
        if is_game(candidate):
            return candidate
    if path.is_file():
        owner = next((folder for folder in path.parents if is_game(folder)), None)
        hint = f"name the game's folder, `{owner}`" if owner else _SHAPE
        raise wrong_call(f"`{path}` is a file, not a game's folder", hint)
    if path.is_dir():
        inside = [str(game) for game in games_in(path)]
        hint = f"name one of the games in it: {', '.join(inside)}" if inside else _SHAPE
        raise wrong_call(f"the folder `{path}` is not a game", hint)
    known = [str(game) for game in games_in(path.parent)]
    known += [game.name for shelf in shelves for game in games_in(shelf)]
    raise wrong_call(f"there is no game `{path}`", suggest(str(path), known) or _SHAPE)


def find_games(names: Iterable[GameName] = ()) -> list[Path]:
    """The named games, each once. With no names: this folder, or else the games in ./content,
    or else the games in this folder."""
    found = [find_game(name) for name in names]
    if not found:
        here = Path()
        found = [here] if is_game(here) else games_in(_CONTENT) or games_in(here)
    if not found:
        shipped = ", ".join(game.name for game in games_in(SHIPPED_GAMES))
        hint = f"{_SHAPE}; name one, or a shipped game: {shipped}"
        raise wrong_call("there is no game in this folder", hint)
    return list({path.resolve(): path for path in found}.values())
