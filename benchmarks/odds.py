"""Exact odds beside icepool. Each side runs in a fresh process, and both must agree."""

import gc
import hashlib
import json
import subprocess
import sys
import time
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median
from tempfile import TemporaryDirectory

import rulepress
from benchmarks.measure import ROOT, Row, duration, in_turns
from benchmarks.odds_cases import CASES, Case
from rulepress.analysis.odds import sweep
from rulepress.model.game import Game
from rulepress.model.load import blank_game


def rows() -> Iterator[Row]:
    ratios = []
    for name, case in CASES.items():
        sides = in_turns(5, *(partial(_in_a_process, side, name) for side in ("ours", "peer")))
        if len({answer for side in sides for _, answer in side}) > 1:
            raise SystemExit(f"{name}: the two sides disagree")
        ours, peer = (median(seconds for seconds, _ in side) for side in sides)
        ratios.append(peer / ours)
        questions = len(list(sweep(case.sweep)))
        work = f"{name} ({questions})" if questions > 1 else name
        yield Row(
            work, duration(ours), f"icepool {duration(peer)}", f"{ratios[-1]:.1f}×", ours <= peer
        )
    mean = geometric_mean(ratios)
    yield Row("Geometric mean", "", "", f"{mean:.1f}×", mean >= 2)


def _in_a_process(side: str, name: str) -> tuple[float, str]:
    command = [sys.executable, "-m", "benchmarks.odds", side, name]
    seconds, answer = subprocess.check_output(command, cwd=ROOT, text=True).split()
    return float(seconds), answer


def _game(case: Case) -> Game:
    if not case.do:
        return rulepress.load(case.game) if case.game else blank_game()
    rules = {"procedures": {case.roll: {"gives": {case.by: "number"}, "do": case.do}}}
    with TemporaryDirectory() as folder:
        Path(folder, "game.yaml").write_text(json.dumps(rules))
        return rulepress.load(folder)


def _answer(side: str, name: str) -> None:
    """The clock starts after the imports, once the game is loaded and its garbage collected."""
    case = CASES[name]
    game = _game(case)
    questions = list(sweep(case.sweep))
    gc.collect()
    start = time.perf_counter()
    if side == "ours":
        found = [rulepress.odds(game, case.roll, inputs, case.by).chances for inputs in questions]
    else:
        dice = (case.peer(**inputs) for inputs in questions)
        found = [{v: Fraction(w, die.denominator()) for v, w in die.items() if w} for die in dice]
    seconds = time.perf_counter() - start
    print(seconds, hashlib.sha256(repr([sorted(f.items()) for f in found]).encode()).hexdigest())


if __name__ == "__main__":
    _answer(*sys.argv[1:])
