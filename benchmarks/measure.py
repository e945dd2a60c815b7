"""Timing commands, and printing the figures."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
RULEPRESS = [str(Path(sys.executable).with_name("rulepress"))]


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    mebibytes: float


class Row(NamedTuple):
    work: str
    ours: str
    beside: str
    result: str
    #: None for a figure that has no target.
    met: bool | None = None


def run(command: Sequence[object], expect: int = 0, cwd: Path = ROOT) -> Cost:
    """Memory is the peak of the largest process."""
    start = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, command)), cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    assert process.stderr
    said = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != expect:
        raise SystemExit(f"{command} exited with {process.returncode}:\n{said.decode()}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def shares(*build: object) -> dict[str, float]:
    """The seconds that each package takes of a build in one process."""
    command = [sys.executable, "-m", "benchmarks.shares", "build", *map(str, build), "--jobs", "1"]
    return json.loads(subprocess.check_output(command, cwd=ROOT, stderr=subprocess.PIPE))


def profile(runs: Sequence[dict[str, float]]) -> Row:
    """How the `shares` divide between our code and the libraries'."""
    seconds = {name: median(one.get(name, 0) for one in runs) for name in runs[0]}
    ours, theirs = seconds.pop("rulepress"), sum(seconds.values())
    most = (f"{name} {duration(part)}" for name, part in seconds.items() if part > theirs / 30)
    beside = f"libraries {duration(theirs)}: {', '.join(most)}"
    return Row("The same, profiled", duration(ours), beside, f"{ours / (ours + theirs):.0%} ours")


def in_turns[Result](rounds: int, *sides: Callable[[], Result]) -> list[list[Result]]:
    """Each side's results. Taking turns spreads any drift of the machine over all of them."""
    return list(map(list, zip(*([side() for side in sides] for _ in range(rounds)), strict=True)))


def typical(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(median, zip(*costs, strict=True)))


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def print_table(rows: Iterable[Row]) -> None:
    print("| Work | rulepress | Beside | Result | Target met |\n|---|---|---|---|---|")
    for *cells, met in rows:
        verdict = "" if met is None else "yes" if met else "**no**"
        print(f"| {' | '.join(map(str, cells))} | {verdict} |", flush=True)
