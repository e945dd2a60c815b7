"""Building every output: again after no change or a small one, and for five games at once."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.games import write_game
from benchmarks.measure import ROOT, RULEPRESS, Cost, Row, duration, profile, run, shares, typical
from benchmarks.pdf import cold_build

_ROUNDS = 5
#: The share of two cores that counts as keeping both busy.
_BUSY = 0.85


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        shipped = shutil.copytree(ROOT / "content" / "orbitfall", folder / "orbitfall")
        yield from _rebuilds("Orbitfall", shipped, folder / "out")
        yield from _rebuilds("300 pages", write_game(folder / "game", 300), folder / "out")
        both, one = (cold_build(folder / "out", *jobs) for jobs in ([], ["--jobs", 1]))
    cores = both.cpu_seconds / both.seconds
    yield Row(
        "Five games, all outputs",
        duration(both.seconds),
        f"`--jobs 1` {duration(one.seconds)}",
        f"{cores:.2f} of {os.cpu_count()} cores busy",
        cores >= 2 * _BUSY,
    )


def _rebuilds(title: str, game: Path, out: Path) -> Iterator[Row]:
    again = [*RULEPRESS, "build", game, "--out", out]
    cold_build(out, game)
    costs: list[tuple[Cost, ...]] = []
    same, profiles = True, []
    for number in range(_ROUNDS):
        unchanged = run(again)
        before = _contents(out)
        _reword_a_sheet(game, f"Draft {number}.")
        changed = run(again)
        after = _contents(out)
        costs.append((unchanged, changed, cold_build(out, game)))
        same &= before != after == _contents(out)
        _reword_a_sheet(game, "Again.")
        profiles.append(shares(game, "--out", out))
    unchanged, changed, cold = (typical(side).seconds for side in zip(*costs, strict=True))
    for work, seconds, limit in (("nothing", unchanged, 0.1), ("one sheet", changed, 0.3)):
        yield Row(
            f"{title}, {work} changed",
            duration(seconds),
            f"cold {duration(cold)}",
            f"{seconds / cold:.0%}, {'the same' if same else 'other'} bytes",
            same and seconds < limit * cold,
        )
    yield profile(profiles)


def _reword_a_sheet(game: Path, words: str) -> None:
    """The line under the title of the character sheet, which is the first in both games."""
    sheet = min((game / "sheets").iterdir())
    text = sheet.read_text(encoding="utf-8").replace("\n    text: ", f"\n    text: {words} ", 1)
    sheet.write_text(text, encoding="utf-8")


def _contents(out: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in out.rglob("*") if path.is_file()}
