"""How soon the runaway games of the safety tests are refused, and with how much memory."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import RULEPRESS, Row, duration, run
from tests.safety.test_limits import BOMBS, PROSE_BOMBS
from tests.support.games import write_game


def rows() -> Iterator[Row]:
    costs = {}
    with TemporaryDirectory() as folder:
        for name, rules in BOMBS.items():
            game = write_game(Path(folder, name), {"game.yaml": rules})
            costs[name] = run([*RULEPRESS, "verify", game], expect=1)
        for name, prose in PROSE_BOMBS.items():
            game = write_game(Path(folder, name), {"book/one.md": f"# One\n\n{prose}\n"})
            costs[name] = run([*RULEPRESS, "build", game, "--out", Path(folder, "out")], expect=1)
    work = f"Refusing {len(costs)} runaway games"
    seconds, name = max((cost.seconds, name) for name, cost in costs.items())
    yield Row(f"{work}: the slowest", duration(seconds), "limit 5 s", name, seconds <= 5)
    memory, name = max((cost.mebibytes, name) for name, cost in costs.items())
    yield Row(f"{work}: the largest", f"{memory:.0f} MiB", "limit 1 GiB", name, memory <= 1024)
