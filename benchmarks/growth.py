"""What ten times the input costs, stage by stage."""

import json
import subprocess
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.games import write_game
from benchmarks.measure import ROOT, Row, duration
from benchmarks.stages import TYPST

#: How often each size is run.
_ROUNDS = {30: 3, 300: 3, 3000: 1}
_STAGES = ("load", "check", "verify", "book", "pdf", TYPST, "latex", "wiki", "site")
#: A card for each move. Nobody prints the 1,200 of the largest game.
_DECK = "sheets: {deck: {cards: [{moves: road}]}}\n"
_LIMIT = 12


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        games = {pages: write_game(Path(folder, f"game{pages}"), pages) for pages in _ROUNDS}
        runs = {p: [_run(games[p], *_STAGES) for _ in range(n)] for p, n in _ROUNDS.items()}
        for stage in _STAGES:
            yield _row(stage, runs)
        decks = {}
        for pages in (30, 300):
            (games[pages] / "sheets" / "deck.yaml").write_text(_DECK, encoding="utf-8")
            decks[pages] = [_run(games[pages], "load", "sheets")]
        yield _row("sheets", decks)


def _run(game: Path, *stages: str) -> dict[str, list[float]]:
    command = [sys.executable, "-m", "benchmarks.stages", game, *stages]
    return json.loads(subprocess.check_output(command, cwd=ROOT))


def _row(stage: str, runs: dict[int, list[dict[str, list[float]]]]) -> Row:
    costs = [map(median, zip(*(one[stage] for one in size), strict=True)) for size in runs.values()]
    seconds, memory = zip(*costs, strict=True)
    slower, larger = ([b / a for a, b in pairwise(figures)] for figures in (seconds, memory))
    return Row(
        f"{stage}: {', '.join(f'{pages:,}' for pages in runs)} pages",
        ", ".join(map(duration, seconds)),
        ", ".join(f"{size:.0f}" for size in memory) + " MiB",
        "; ".join(
            f"{name} {', '.join(f'{ratio:.1f}×' for ratio in ratios)}"
            for name, ratios in (("time", slower), ("memory", larger))
        ),
        None if stage == TYPST else max(*slower, *larger) <= _LIMIT,
    )
