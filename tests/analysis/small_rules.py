"""A small game to put lines into, and its odds by running every way."""

from collections import Counter
from fractions import Fraction
from textwrap import dedent, indent

from rulepress.engine.answerers import EveryThrow
from rulepress.engine.machine import Machine
from rulepress.engine.state import new_state
from tests.support.games import game_of

WORLD = """\
tracks: {t: {start: 2, min: 0, max: 5}}
lists: {bag: {fields: {n: 0-9}}}
tables: {luck: {roll: d2, rows: {1: {value: 0, do: t -= 1}, 2: 3}}}
procedures:
  bump:
    takes: {n: number}
    gives: {r: number}
    do: |
      t += n
      r = t if d2 == 1 else n
  half:
    takes: {y: {range: 0+, default: 3}}
    gives: {x: number}
    do: |
      x = t
      if y > 1: x, t = y // 2, 1
  main:
    takes: {k: {range: 0-2, default: 1}}
    gives: {x: number}
    do: |
      x, y = 0, 1
"""


def game_with(lines):
    return game_of(WORLD + indent(dedent(lines).strip("\n"), " " * 6))


class FaceByFace(EveryThrow):
    chance = Fraction(1)

    def draw(self, site, options):
        self.chance /= len(options)
        return self.pick(options)

    def roll(self, site, dice):
        return dice.throw(lambda faces: self.draw(site, faces))


def brute_force(game, inputs):
    """The chances of `x` and `t` together, by running the rules once for each way, if few."""
    answerer, found = FaceByFace(), Counter()
    machine = Machine(game, answerer, new_state(game), logging=False)
    for tried, _ in enumerate(answerer.rounds()):
        if tried > 1000:
            return None
        answerer.chance, machine.state = Fraction(1), new_state(game)
        found[machine.run("main", inputs)["x"], machine.state[0]] += answerer.chance
    return found
