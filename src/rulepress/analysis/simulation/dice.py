"""Seeded dice that look each result up, for rolls that nobody will see."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from math import floor, prod
from typing import Any

from rulepress.engine.answerers import SeededDice, Thrower
from rulepress.language.compiled import Site
from rulepress.language.dice import Dice, Throw
from rulepress.language.distribution import pools, totals
from rulepress.language.failures import OverLimit

_LONGEST_TABLE = 50_000
#: With more faces than this in all, working out every total costs more than it saves.
_MOST_FACES = 300
_MOST_KEPT = 200


class QuickDice(SeededDice):
    def __init__(self) -> None:
        super().__init__()
        self.chance = self.random.random
        #: The dice that each place rolled last, which it nearly always rolls again.
        self.last: dict[Site, tuple[Dice, Thrower]] = {}
        self.throwers: dict[tuple[Dice, bool], Thrower] = {}

    def roll(self, site: Site, dice: Dice) -> Throw:
        last = self.last.get(site)
        if last is None or last[0] is not dice:
            last = self.last[site] = dice, self.thrower(site, dice)
        return last[1]()

    def thrower(self, site: Site, dice: Dice) -> Thrower:
        key = dice, site.faces
        if key not in self.throwers:
            if len(self.throwers) == _MOST_KEPT:
                self.throwers.clear()
            self.throwers[key] = self._thrower(*key)
        return self.throwers[key]

    def draw(self, site: Site, options: Sequence[Any]) -> Any:
        return self._one_of(options)

    def _one_of(self, options: Sequence[Any]) -> Any:
        return options[floor(self.chance() * len(options))]

    def _thrower(self, dice: Dice, faces: bool) -> Thrower:
        chance = self.chance

        def one_by_one() -> Throw:
            return dice.throw(self._one_of)

        few = prod(len(term.faces) ** term.amount for term in dice.terms) <= _LONGEST_TABLE
        if faces:
            worthwhile = few and not any(term.explodes for term in dice.terms)
        else:
            worthwhile = sum(len(term.faces) * term.amount for term in dice.terms) <= _MOST_FACES
        try:
            outcomes, total = (pools if faces else totals)(dice) if worthwhile else ((), 0)
        except OverLimit:
            return one_by_one
        counted = [(v, weight) for v, weight in outcomes if isinstance(v, (int, tuple))]
        if not counted or sum(weight for _, weight in counted) / total < 1 - 1e-9:
            return one_by_one
        throws = [Throw(sum(v), v) if isinstance(v, tuple) else Throw(v) for v, _ in counted]
        weights = [weight for _, weight in counted]
        if total <= _LONGEST_TABLE:
            table = [t for t, weight in zip(throws, weights, strict=True) for _ in range(weight)]
            return lambda: table[floor(chance() * total)]
        ends = [so_far / total for so_far in accumulate(weights)]

        def by_bisection() -> Throw:
            at = bisect(ends, chance())
            return throws[at] if at < len(throws) else one_by_one()

        return by_bisection
