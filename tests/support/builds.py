"""A small game to build, and ways to run the command and look at what it wrote."""

import os
import subprocess
import sys
from ctypes.util import find_library
from pathlib import Path

import pytest

from rulepress.pipeline.build import build
from rulepress.pipeline.outputs import Request
from tests.support.games import write_game

needs_pango = pytest.mark.skipif(
    not find_library("pangoft2-1.0"),
    reason="needs Pango: apt install libpango-1.0-0 libpangoft2-1.0-0",
)

COMMAND = [sys.executable, "-m", "rulepress"]

FERRY = {
    "game.yaml": """
        title: Night Ferry
        options:
          storm: [false, true]
        tracks:
          fuel: {start: 7, min: 0, max: 9}
        moves:
          cross:
            steps:
              - text: Burn fuel.
                do: fuel -= 3 if storm else 2
        """,
    "examples/first.yaml": """
        examples:
          first_crossing:
            steps:
              - move: cross
                says: {fuel: 5}
        """,
    "book/1-river.md": "# The River\n\nThe tank holds {{ fuel.max }} measures.\n",
    "book/2-banks.md": "# The Banks\n\nNobody waits there.\n",
}
SHEETS = {
    "sheets/aids.yaml": """
        sheets:
          pilot:
            parts: [{tracks: [fuel]}]
          log:
            parts: [{lines: 4}]
        """
}


def ferry(folder, files=None):
    return write_game(Path(folder), FERRY | (files or {}))


def run_build(game, to="latex,wiki", **request):
    """Build beside the game. Gives the result, and the outputs whose writers ran, in order."""
    request = {"out": game.parent / "out", "downloads": False} | request
    steps = {}

    def watch(done, total, name):
        if name:
            steps.setdefault(total, name.rpartition(": ")[2])

    [built] = build([game], Request(to.split(","), **request), watcher=watch)
    return built, list(steps.values())


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def rulepress(*arguments, cwd=None, env=None, before=""):
    """Run the real command. `before` is Python to run first in the same process."""
    program = f"{before}\nfrom rulepress.commands.main import main\nraise SystemExit(main())"
    result = subprocess.run(
        [*([sys.executable, "-c", program] if before else COMMAND), *map(str, arguments)],
        cwd=cwd,
        env=os.environ | {"FORCE_COLOR": ""} | (env or {}),
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert "Traceback" not in result.stderr, result.stderr
    return result
