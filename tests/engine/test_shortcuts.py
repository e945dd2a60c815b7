"""A hurried machine must give the same values, failures and steps as a plain one."""

from textwrap import indent

import pytest

from rulepress.analysis.simulation.player import PolicyPlayer
from rulepress.diagnostics import GameError
from rulepress.engine.answerers import SeededDice
from rulepress.engine.hurried import HurriedMachine
from rulepress.engine.machine import Machine
from rulepress.engine.state import new_state
from rulepress.resources import SHIPPED_GAMES
from tests.support.games import game_of, shipped

GAMES = sorted(path.name for path in SHIPPED_GAMES.iterdir())
WORLD = """\
tracks: {hp: {start: 3, min: -2, max: 5}, gold: {min: 0}, free: {}}
lists: {bag: {fields: {size: 1-4}}}
procedures:
  pair: {gives: {low: number, high: number}, do: "low, high = d2, d2 + 2"}
  scaled:
    takes: {size: 1-4, by: {range: 1-4, default: 3}}
    gives: {big: number}
    do: big = size * by
  handed_on: {roll: scaled}
  go:
    gives: {x: number}
    do: |
      x = d4
"""
RULES = {
    "ends of a range": "hp += d6 - 4\ngold -= x - 2\nfree -= x\nadd(bag, size=x + 1)",
    "too large a number": "gold += 400000000000000 * 2",
    "too large a sum": "y = 900000000000000\nx = y + y",
    "no value": "if x > 3: y = 1\nhp = y",
    "copies": "a, b = pair()\nb, a = a, b\na, a = pair()\nx = 10 * a + b",
    "a filter": "x = sum([n for n in [1, 2, 3, 4] if n < x + hp])\nhp -= 1",
    "a filter in a filter": (
        "x = len([n for n in [1, 2, 3] if len([m for m in [1, 2, 3] if m < n + x]) > 2])"
    ),
    "a filter by a field": (
        "it = add(bag, size=x)\nx = len([n for n in [1, 2, 3, 4] if n < it.size])"
    ),
    "a filter by a lost record": (
        "it = add(bag, size=2)\nif x > 2: remove(it)\n"
        "x = len([n for n in [1, 2, 3] if x < 4 and n < it.size])"
    ),
    "an endless filter": "while hp < 9: y = [n for n in [1, 2, 3, 4] if n < x]",
    "a list that is often empty": (
        "if x == 1: add(bag, size=2)\nfor it in bag:\n  hp -= it.size\n  if d2 == 1: remove(it)\n"
        "x = sum(it.size for it in bag)"
    ),
    "a choice of flags or of numbers": (
        "pick = choose([x - x, 1])\na = text(pick)\n"
        "b = text(choose([x < 0, true], name=pick))\nx = a == b"
    ),
    "records that change as they are gone through": (
        "add(bag, size=x)\nadd(bag, size=1)\nfor it in bag:\n  it.size += 1\n"
        "  if it.size == 4: remove(it)\n  elif d6 == 1: add(bag, size=it.size)\n"
        "x = sum(it.size for it in bag if it.size > 1)"
    ),
    "a lost record": (
        "it = add(bag, size=2)\nremove(it)\n"
        "if x == 1: it.size = 3\nelif x == 2: remove(it)\nelif x == 3: hp = it.size"
    ),
    "a value set on one way only": "if x > 2: y = x\nfor n in range(x - 1): z = n\nx = y == z",
    "a filter within a loop over records": (
        "add(bag, size=x)\nx = sum(len([n for n in [1, 2, 3] if n < it.size]) for it in bag)"
    ),
    "a large number": "free += 600000000 * x\ngold += 600000000 * x\nx = free + gold",
    "inputs given and left out": "x = scaled(x, 2) + (scaled(1) if x > 2 else handed_on(by=x))",
    "changing dice": "x = roll(dice(x, 6))",
    "deep nesting": f"x = len([n for n in [1, 2, 3] if n in {'sorted(' * 40}[x]{')' * 40}])",
}


def plain_machine(game, dice, state, program, *roots):
    return Machine(game, dice, state, logging=False, program=program)


def runs(game, names, hurried, times):
    make = HurriedMachine if hurried else plain_machine
    machine = make(game, SeededDice(1), new_state(game), game.program, *names)
    for name in names * times:
        before = machine.state
        try:
            yield machine.run(name), machine.state, machine.steps_taken
        except GameError as failure:
            yield failure.problems, machine.steps_taken
            machine.state = before


@pytest.mark.parametrize("name", RULES)
def test_a_rule_runs_the_same(name):
    game = game_of(WORLD + indent(RULES[name], " " * 6))
    times = 2 if "endless" in name else 40
    assert list(runs(game, ["go"], True, times)) == list(runs(game, ["go"], False, times))


@pytest.mark.parametrize("name", GAMES)
def test_every_shipped_rule_runs_the_same(name):
    game = shipped(name)
    names = list(map(str, game.routines))
    assert list(runs(game, names, True, 10)) == list(runs(game, names, False, 10))


@pytest.mark.parametrize("name", GAMES)
def test_every_shipped_policy_plays_the_same(name, monkeypatch):
    game = shipped(name)

    def played():
        return [PolicyPlayer(game, policy).play("1", 20) for policy in game.rules.policies]

    hurried = played()
    monkeypatch.setattr("rulepress.analysis.simulation.player.HurriedMachine", plain_machine)
    assert hurried == played()
