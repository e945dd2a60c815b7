"""`python -m benchmarks.stages GAME STAGE...` prints, as JSON, what each stage costs.

That is processor seconds, which count the work on all cores, and the peak MiB of the process.
Imports are not timed, since a fixed cost would hide growth. A stage whose result no other needs
runs in a fork, so that it leaves neither memory nor a warm cache to the next.
"""

import gc
import json
import multiprocessing
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typst

from rulepress.analysis.replay import verify
from rulepress.document.book import make_book
from rulepress.model.load import load_game
from rulepress.pipeline.checking import check_game
from rulepress.pipeline.outputs import OUTPUTS, SHEETS, writer
from rulepress.writers.settings import Settings, write_files
from rulepress.writers.typst import sources

#: No stage of ours: Typst by itself, on the source that we write.
TYPST = "Typst alone"


def _timed(work: Callable[[], Any]) -> tuple[Any, tuple[float, float]]:
    start = time.process_time()
    result = work()
    seconds = time.process_time() - start
    # `getrusage` would count the size of the process that started this one.
    peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    return result, (seconds, int(peak) / 1024)


def _apart(work: Callable[[], Any]) -> tuple[float, float]:
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()
    process = context.Process(target=lambda: theirs.send(_timed(work)[1]))
    process.start()
    theirs.close()
    cost = ours.recv()
    process.join()
    return cost


def _costs(path: Path, stages: list[str]) -> dict[str, tuple[float, float]]:
    costs = {}
    if "check" in stages:
        costs["check"] = _apart(partial(check_game, path))
    game, costs["load"] = _timed(partial(load_game, path))
    if SHEETS in stages:
        write = writer(OUTPUTS[SHEETS].write)
        write(game, Settings(), ["journal"])  # WeasyPrint is imported at the first sheet.
        costs[SHEETS] = _timed(partial(write, game, Settings(), ["deck"]))[1]
        return costs
    replays, costs["verify"] = _timed(partial(verify, game))
    book, costs["book"] = _timed(partial(make_book, game, None, {r.name: r for r in replays}))
    for name in OUTPUTS.keys() & stages:
        costs[name] = _apart(partial(writer(OUTPUTS[name].write), book, Settings()))
    if TYPST in stages:
        with TemporaryDirectory() as folder:
            write_files(Path(folder), sources(book, Settings()))
            costs[TYPST] = _apart(partial(_typeset, Path(folder)))
    return costs


def _typeset(folder: Path) -> None:
    fonts = {"font_paths": [folder / "fonts"], "ignore_system_fonts": True}
    typst.compile(folder / "main.typ", pdf_standards=["ua-1"], **fonts)


if __name__ == "__main__":
    gc.set_threshold(100_000, 100)  # As the command does.
    print(json.dumps(_costs(Path(sys.argv[1]), sys.argv[2:])))
