"""How soon the quick commands answer, beside a Python that does nothing."""

import sys
from collections.abc import Iterator

from benchmarks.measure import RULEPRESS, Row, duration, run, typical

_ROLLS = {
    "orbitfall": "action_roll stat=2",
    "salvage-space": "opposed_task attribute=1 skill=-4 opponent_attribute=-1 opponent_skill=2",
    "2d6core": "fight skill=10 coherence=19 foe_skill=9 foe_coherence=6",
    "orbit": "main_roll die=8 dc=6 pushes=1",
    "maxima": "boost until=5",
}


def rows() -> Iterator[Row]:
    calls = {"--help": 5}
    calls |= {f"verify {game}": 30 for game in _ROLLS}
    calls |= {
        f"{verb} {game} {roll}": 30 for verb in ("odds", "roll") for game, roll in _ROLLS.items()
    }
    # Not in turns: right after a large process, an empty one starts slowly, which would flatter us.
    bare = _seconds([sys.executable, "-c", "pass"], 41)
    for call, limit in calls.items():
        ours = _seconds([*RULEPRESS, *call.split()], 7)
        work, result = f"`{' '.join(call.split()[:3])}`", f"{ours / bare:.0f}× as long"
        yield Row(work, duration(ours), f"Python {duration(bare)}", result, ours <= limit * bare)


def _seconds(command: list[str], rounds: int) -> float:
    return typical(run(command) for _ in range(rounds)).seconds
