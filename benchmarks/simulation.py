"""Simulation on one core, beside the d20 package and beside plain Python."""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from random import Random
from statistics import fmean, median
from typing import Any

import rulepress
from benchmarks.measure import Row, duration, in_turns
from benchmarks.plain_orbitfall import Job
from rulepress.analysis.simulation.study import Arm, simulate
from rulepress.model.load import blank_game

# The parser that d20 pins imports these by names that Python has dropped.
sys.modules["sre_parse"] = import_module("re._parser")
sys.modules["sre_constants"] = import_module("re._constants")
d20 = import_module("d20")

#: Each roll as rulepress and as d20 spell it.
_ROLLS = {"d20 + 5": "1d20+5", "2d6 - 2d6": "2d6-2d6", "4d6kh3": "4d6kh3", "3d6!": "3d6e6"}
_GAMES = 3_000


def _each(count: int, work: Callable[[int], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work(count)
    return (time.perf_counter() - start) / count, result


def _medians(*sides: Callable[[], tuple[float, Any]]) -> list[tuple[float, Any]]:
    return [(median(s for s, _ in side), side[0][1]) for side in in_turns(5, *sides)]


def _ours(arm: Callable[[], Arm], count: int) -> dict[str, Any]:
    return {m.name: row[0] for m, row in simulate([arm()], count, jobs=1).rows.items()}


def _with_d20(roll: str, count: int) -> float:
    return fmean(d20.roll(roll).total for _ in range(count))


def _plain_games(count: int) -> dict[str, float]:
    random = Random(1)
    ends = [Job(random).play() for _ in range(count)]
    return {name: fmean(end[name] for end in ends) for name in ("credits", "exposure", "pressure")}


def _agree(work: str, estimate: Any, other: float, slack: int) -> None:
    if abs(estimate.value - other) > slack * (estimate.high - estimate.value):
        raise SystemExit(f"{work}: the two sides disagree: {estimate} and {other}")


def rows() -> Iterator[Row]:
    for roll, theirs in _ROLLS.items():
        (ours, found), (peer, mean) = _medians(
            partial(_each, 200_000, partial(_ours, partial(Arm, roll, blank_game(), roll=roll))),
            partial(_each, 10_000, partial(_with_d20, theirs)),
        )
        _agree(roll, found["result"], mean, slack=12)
        rates = f"{1 / ours:,.0f} a second", f"d20 {1 / peer:,.0f} a second"
        yield Row(f"Rolls of `{roll}`", *rates, f"{peer / ours:.0f}×", peer >= 10 * ours)
    arm = partial(Arm, "", rulepress.load("orbitfall"), "prep_when_warned")
    (ours, found), (plain, means) = _medians(
        partial(_each, _GAMES, partial(_ours, arm)), partial(_each, _GAMES, _plain_games)
    )
    for name, mean in means.items():
        _agree(name, found[name], mean, slack=3)
    times = duration(ours), f"plain Python {duration(plain)}"
    yield Row(
        "An Orbitfall game of 20 turns", *times, f"{ours / plain:.1f}× as long", ours <= 3 * plain
    )
