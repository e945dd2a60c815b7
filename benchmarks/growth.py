"""What ten times the input costs, stage by stage."""

import json
import subprocess
import sys
from collections.abc import Iterator
from itertools import pairwise, product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.games import write_game
from benchmarks.measure import ROOT, Row, duration
from benchmarks.stages import TYPST

_SIZES, _ROUNDS = (30, 300, 3000), 3
_STAGES = ("load", "check", "verify", "book", "pdf", TYPST, "latex", "wiki", "site")
#: At the largest size each of these takes most of a minute.
_RUN_ONCE = ("pdf", TYPST)
#: A card for each move. Nobody prints the 1,200 of the largest game.
_DECK = "sheets: {deck: {cards: [{moves: road}]}}\n"
_LIMIT = 12


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        games = {pages: write_game(Path(folder, f"game{pages}"), pages) for pages in _SIZES}
        runs: dict[int, list[dict[str, list[float]]]] = {pages: [] for pages in _SIZES}
        # The sizes take turns, so that a drift of the machine does not pass for growth.
        for again, pages in product(range(_ROUNDS), _SIZES):
            skipped = _RUN_ONCE if again and pages == _SIZES[-1] else ()
            runs[pages].append(_run(games[pages], *(s for s in _STAGES if s not in skipped)))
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
    taken = ([one[stage] for one in size if stage in one] for size in runs.values())
    costs = [map(median, zip(*size, strict=True)) for size in taken]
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
