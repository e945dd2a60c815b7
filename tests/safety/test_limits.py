"""Someone else's game cannot run away with the machine."""

import resource
import subprocess
import sys

import pytest

from tests.support.games import write_game

WORLD = """\
examples: {one: {steps: [{run: go}]}}
tracks: {t: {}, s: {of: text}}
lists: {bag: {fields: {n: number}}}
procedures:
  go:
    gives: {x: number}
    do: |
      x = 2
"""


def running(*lines):
    rule = "".join(f"      {line}\n" for line in lines)
    return WORLD + rule


def alias_bomb():
    levels = [f"  a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    return "sets:\n  a0: &a0 [x, x, x]\n" + "\n".join(levels)


def doubling_calls():
    calls = [f"  p{n}: {{do: 'p{n + 1}(); p{n + 1}()'}}" for n in range(40)]
    return running("p0()") + "\n".join(calls) + "\n  p40: {do: t += 1}"


BOMBS = {
    "endless loop": running("while true: x = 1"),
    "endless loop with dice": running("while d6 < 7: t += 1"),
    "endless costly loop": running("while true:", "  x = len(between(1, 9999))"),
    "recursion": running("go()"),
    "doubling calls": doubling_calls(),
    "long chain of calls": running("p0()")
    + "\n".join(f"  p{n}: {{do: p{n + 1}()}}" for n in range(2000))
    + "\n  p2000: {do: t += 1}",
    "tower of powers": running("x = 9**9**9"),
    "squaring": running("while true: x = x * x"),
    "doubling number": running("for i in range(9999): x += x", "t = x"),
    "doubling variable": running("while x > 0: x += x"),
    "many fixed lists": running(*["l = range(9999)"] * 1000),
    "doubling list": running("l = [1]", "while true: l = l + l"),
    "doubling text": running("s = 'a'", "while true: s = text(s, s)"),
    "growing list": running("while true: add(bag, n=1)"),
    "nested lists": running(
        "x = sum(sum(sum(c for c in range(t + 999)) for b in range(999)) for a in range(999))"
    ),
    "a million dice": running("x = 1000000d6"),
    "a million dice, worked out": running("x = dice(x * 500000, 6)"),
    "a million sides": running("x = d1000000"),
    "all throws of many dice": running("x = 900d1000"),
    "all pools of many dice": running("hand = 60d20", "x = hand[3]"),
    "alias bomb": alias_bomb(),
    "deep YAML": "sets: " + "[" * 100_000 + "]" * 100_000,
    "deep brackets": running("x = " + "(" * 5000 + "1" + ")" * 5000),
    "deep signs": running("x = " + "-" * 15_000 + "1"),
    "long sum": running("x = " + "+".join("1" * 9000)),
    "chain of numbers": "numbers:\n"
    + "\n".join(f"  n{n}: n{n + 1} + n{n + 1}" for n in range(500))
    + "\n  n500: 1",
    "huge file": "blurb: " + "a" * 9_000_000,
}
PROSE_BOMBS = {
    "power in text": "{{ 9**9**9 }}",
    "list in text": "{{ range(10**9) }}",
    "odds of too much": '{{ odds("d1000 * d1000 * d1000 * d1000") }}',
    "deep quotes": ">" * 50_000 + " a",
}


def _limit_resources():
    # Generous with time, which a busy machine stretches; benchmarks/ measures it.
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))


def refusal(*words):
    done = subprocess.run(
        [sys.executable, "-m", "rulepress", *map(str, words)],
        capture_output=True,
        text=True,
        preexec_fn=_limit_resources,
        check=False,
    )
    assert done.returncode == 1, done.stderr[-2000:]
    assert "Traceback" not in done.stderr
    return done.stderr


@pytest.mark.parametrize("name", BOMBS)
def test_rules_past_a_limit_are_refused(name, tmp_path):
    said = refusal("verify", write_game(tmp_path, {"game.yaml": BOMBS[name]}))
    assert "limit" in said.split("\n")[0]
    assert "game.yaml" in said


@pytest.mark.parametrize("name", PROSE_BOMBS)
def test_prose_past_a_limit_is_refused(name, tmp_path):
    game = write_game(tmp_path / "game", {"book/one.md": f"# One\n\n{PROSE_BOMBS[name]}\n"})
    said = refusal("build", game, "--to", "latex", "--out", tmp_path / "out")
    assert "limit" in said
    assert "one.md:3" in said
