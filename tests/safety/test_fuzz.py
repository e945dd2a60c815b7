"""Any input gives a result or a diagnostic. Set FUZZ_ROUNDS for a longer run."""

import os
import re
from contextlib import suppress
from random import Random

import pytest

from rulepress.analysis.odds import odds
from rulepress.analysis.replay import verify
from rulepress.diagnostics import GameError, Source
from rulepress.document.book import make_book
from rulepress.engine.answerers import SeededDice
from rulepress.engine.machine import Machine
from rulepress.engine.state import new_state
from rulepress.language.calls import FUNCTIONS
from rulepress.model.load import blank_game
from rulepress.play.narration import narrate
from tests.support.games import game_of

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "300"))
START = int(os.environ.get("FUZZ_START", "0"))

GAME = """\
title: Fuzz
options: {mode: [easy, hard]}
numbers: {bonus: 2, luck: 2d4}
sets: {themes: [rock, law]}
labels: {up: {text: Up, tone: good}}
tracks:
  most: {start: 4}
  hp: {start: 3, min: 0, max: most}
  prep: {per: themes, min: 0, max: 2}
  stance: {of: [calm, wary]}
  name: {of: text}
  hand: {of: dice}
  grit: {when: mode == hard}
lists:
  bag:
    fields:
      theme: themes
      n: {range: 0-3, default: 1}
      size: {range: 1-2, draw: d2, hidden: n > 0}
tables:
  size: {roll: d4, columns: [Roll, Size, Noise], rows: {..2: [1, low], 3+: {size: 2, do: hp -= 1}}}
  gear: {columns: [Gear, Damage], rows: {axe: d4, fist: 1}}
turn: {after: rest}
setup: rest
characters:
  ada: {has: {hp: 2, prep: {law: 1}, bag: [{theme: rock}]}}
rulings:
  ties: {unclear: a, decided: "{{ bonus }}", why: c}
policies:
  plain: {moves: [climb]}
examples:
  first:
    character: ada
    start: {most: 5}
    steps:
      - move: climb
        with: {theme: law, cost: loot}
        dice: {luck: [1, 2]}
        says: {result: down, total: 3, prep: {law: 1}, bag: [{n: 1}, {theme: law}]}
        adds: {bag: [{theme: law}]}
        story: She slips.
      - run: check
        chance: {result == up: 3/8}
moves:
  climb:
    text: Roll {{ luck }}.
    available: hp > 0
    takes: {theme: themes}
    roll: check
    outcomes:
      up: prep[theme] += 1
      down:
        name: cost
        choose:
          hurt: hp -= 1
          loot: {text: Take it., do: "add(bag, theme=theme)"}
procedures:
  rest: {do: hp += 1}
  check:
    takes: {edge: {range: 0-2, default: 0, max: hp}}
    gives: {result: [up, down], total: number}
    steps:
      - text: Add {{ check.edge }}.
        do: total = roll(luck) + edge
      - do: result = up if total > 5 else down
"""

NAMES = [
    "x",
    "y",
    "z",
    "hp",
    "most",
    "prep",
    "stance",
    "name",
    "hand",
    "grit",
    "bag",
    "size",
    "gear",
    "themes",
    "bonus",
    "luck",
    "mode",
    "rock",
    "calm",
    "axe",
    "up",
    "easy",
    "check",
    "rest",
    "true",
    "false",
    "none",
    "0",
    "1",
    "2",
    "-1",
    "99",
    "d4",
    "2d2",
    "d2!",
    "3d2kh2",
    "dF",
    '"a"',
    '""',
    "[]",
    "bag[0]",
]
PARTS = [
    "n",
    "size",
    "theme",
    "damage",
    "noise",
    "key",
    "min",
    "max",
    "start",
    "roll",
    "total",
    "edge",
    "default",
    "count",
]
OPERATORS = ["+", "-", "*", "//", "%", "**", "==", "!=", "<", ">=", "in", "and", "or"]
PIECES = [*":-[]{},#&*!|>'\"`?\t\n ", "{{", "}}", "\n  ", "- ", ": ", "é", "\0", "−", "..", "00"]


def expression(random, depth=0):
    def inner():
        return expression(random, depth + 1)

    def arguments():
        keys = ["", "", "", "", "default=", "name=", "theme=", "edge="]
        parts = sorted(random.choice(keys) for _ in range(random.choice([0, 1, 1, 1, 2, 2, 3])))
        return ", ".join(key + inner() for key in parts)

    forms = [
        lambda: f"({inner()} {random.choice(OPERATORS)} {inner()})",
        lambda: f"{random.choice([*FUNCTIONS, 'check', 'rest'])}({arguments()})",
        lambda: f"{random.choice(list(FUNCTIONS))}({inner()})",
        lambda: f"{inner()}[{inner()}]",
        lambda: f"({inner()}).{random.choice(PARTS)}",
        lambda: f"[{inner()}, {inner()}]",
        lambda: f"[{inner()} for y in {inner()} if {inner()}]",
        lambda: f"({inner()} if {inner()} else {inner()})",
        lambda: f"({random.choice(['-', 'not '])}{inner()})",
    ]
    return random.choice(NAMES) if random.random() < 0.3 + depth * 0.3 else random.choice(forms)()


def line(random):
    target = random.choice(
        ["x", "y", "z", "z", "hp", "prep[rock]", "stance", "name", "hand", "bag[0].n", "y,z"]
    )
    plain = f"{target} {random.choice(['=', '=', '+='])} {expression(random)}"
    forms = [plain, plain, plain, expression(random), f"if {expression(random)}: {plain}"]
    return random.choice([*forms, f"for y in {expression(random)}: {plain}"])


def mangled(random, text):
    for _ in range(random.randint(1, 2)):
        words = list(re.finditer(r"[\w.+/-]+|\{[^{}]*\}|\[[^][]*\]", text))
        start, end = random.choice(words).span()
        new = random.choice(
            [
                random.choice(words)[0],
                random.choice(words)[0],
                random.choice(PIECES),
                "",
                "[]",
                "{}",
            ]
        )
        text = text[:start] + new + text[end:]
    return text


def exercise(game):
    for name in game.symbols.procedures:
        with suppress(GameError):
            state = new_state(game, next(iter(game.rules.characters), None))
            machine = Machine(game, SeededDice(1), state)
            machine.run(name)
            narrate(machine, machine.events)
            odds(game, name, state=state)


def seeds(part):
    return [pytest.param(range(START + at, START + ROUNDS, 2), id=f"{part}-{at}") for at in (0, 1)]


def attempt(text, action):
    try:
        action(text)
    except GameError as failure:
        assert failure.problems, text
        assert all(problem.message for problem in failure.problems), text
    except Exception as crash:
        crash.add_note(text)
        raise


def test_the_unmangled_game_is_sound():
    game = game_of(GAME)
    assert [replay.problems for replay in verify(game)] == [()]
    assert make_book(game).chapters


@pytest.mark.parametrize("rounds", seeds("files"))
def test_mangled_files(rounds):
    def load_and_build(text):
        game = game_of(text)
        exercise(game)
        verify(game)
        make_book(game)

    for seed in rounds:
        attempt(mangled(Random(seed), GAME), load_and_build)


@pytest.mark.parametrize("rounds", seeds("rules"))
def test_random_rules(rounds):
    def load_and_run(lines):
        head = "  fuzz:\n    gives: {x: number}\n    do: |\n"
        exercise(game_of(f"{GAME}{head}      y = 1\n      {lines}"))

    for seed in rounds:
        random = Random(seed)
        attempt("\n      ".join(line(random) for _ in range(random.randint(1, 2))), load_and_run)


@pytest.mark.parametrize("rounds", seeds("expressions"))
def test_random_expressions_in_text_and_in_odds(rounds):
    game = game_of(GAME)
    for seed in rounds:
        random = Random(seed)
        for _ in range(4):
            text = expression(random)
            attempt(text, lambda text: game.show(game.evaluate(Source(text))))
            attempt(text, lambda text: list(map(game.show, odds(game, text).chances)))
        dice = "".join(random.choices([*"0123469dDdkhlF%!+- ", "kh"], k=random.randint(1, 7)))
        attempt(dice, lambda text: odds(blank_game(), text))
