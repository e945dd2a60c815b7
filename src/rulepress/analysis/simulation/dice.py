"""Seeded dice that look each result up, for rolls that nobody will see."""

from collections.abc import Sequence
from typing import Any

from rulepress.engine.answerers import SeededDice
from rulepress.language.dice import Dice, Throw
from rulepress.language.distribution import pools, totals
from rulepress.language.program import Site

_LONGEST_TABLE = 50_000
_MOST_TABLES = 200


class QuickDice(SeededDice):
    def __init__(self) -> None:
        super().__init__()
        self.chance = self.random.random
        #: The table that each place used last, which it nearly always needs again.
        self.last: dict[Site, tuple[Dice, list[Throw], int]] = {}
        self.tables: dict[tuple[Dice, bool], list[Throw]] = {}

    def roll(self, site: Site, dice: Dice) -> Throw:
        last = self.last.get(site)
        if last is None or last[0] is not dice:
            table = self._table(dice, site.faces)
            last = self.last[site] = dice, table, len(table)
        if last[2]:
            return last[1][int(self.chance() * last[2])]
        return dice.throw(self._face)

    def draw(self, site: Site, options: Sequence[Any]) -> Any:
        return options[int(self.chance() * len(options))]

    def _face(self, faces: Sequence[int]) -> int:
        return faces[int(self.chance() * len(faces))]

    def _table(self, dice: Dice, faces: bool) -> list[Throw]:
        """One entry for each equally likely way to fall; none if there are too many."""
        if (dice, faces) not in self.tables:
            if len(self.tables) == _MOST_TABLES:
                self.tables.clear()
            ways = 1
            for term in dice.terms:
                ways *= len(term.faces) ** (min(term.amount, 20) * (2 if term.rerolls else 1))
            table: list[Throw] = []
            if ways <= _LONGEST_TABLE and not any(term.explodes for term in dice.terms):
                for value, weight in (pools if faces else totals)(dice).outcomes:
                    table += [Throw(sum(value), value) if faces else Throw(value)] * weight
            self.tables[dice, faces] = table
        return self.tables[dice, faces]
