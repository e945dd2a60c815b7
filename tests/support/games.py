"""Small games for tests, written from text."""

import shutil
import tempfile
from functools import cache
from pathlib import Path
from textwrap import dedent

import pytest

from rulepress.diagnostics import GameError
from rulepress.model.load import load_game
from rulepress.resources import SHIPPED_GAMES

_SCRATCH = tempfile.TemporaryDirectory(prefix="rulepress-tests-")


def write_game(folder, files):
    """Write files, given as text or bytes by their path, into a game's folder."""
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode()
        )
    return Path(folder)


def game_of(yaml="", files=None, **options):
    """Load a game with this game.yaml and any further files."""
    folder = Path(tempfile.mkdtemp(dir=_SCRATCH.name), "game")
    return load_game(write_game(folder, {"game.yaml": yaml, **(files or {})}), options)


def problems_of(yaml="", files=None, **options):
    """The problems that stop such a game from loading."""
    with pytest.raises(GameError) as failure:
        game_of(yaml, files, **options)
    return failure.value.problems


@cache
def shipped(name, **options):
    return load_game(SHIPPED_GAMES / name, options)


def copy_of(name, folder):
    """A copy of a shipped game, to change."""
    return Path(shutil.copytree(SHIPPED_GAMES / name, Path(folder, name)))


def replace_in(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
