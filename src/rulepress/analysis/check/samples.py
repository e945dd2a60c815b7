"""The values that a search tries. What has no end is stood in for by a few of its values."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from rulepress.analysis.check.unknowns import Unknown
from rulepress.language.compiled import Ask, walk
from rulepress.language.dice import Dice
from rulepress.language.distribution import pools
from rulepress.language.failures import RuleFailure
from rulepress.language.ranges import Range
from rulepress.language.runtime import Missing
from rulepress.language.symbols import Domain
from rulepress.model.game import Game

#: A range with more numbers than this counts as open.
MAX_WHOLE_RANGE = 1_001
#: How many numbers in a row stand in for an open end, at most; and the longest list.
_LONGEST_RUN = 40
_NUMBER = re.compile(r"\b\d+\b")
_DIVISOR = re.compile(r"// \(?(\d+)")


def is_open(domain: Domain | None) -> bool:
    """Whether it has too many values to try them all."""
    if domain and isinstance(domain.values, Range):
        return _is_vast(domain.values)
    return not domain or (domain.values is None and domain.kind.sort != "record")


def _is_vast(numbers: Range) -> bool:
    return not 0 < (numbers.size or 0) <= MAX_WHOLE_RANGE


def unknown_slot(game: Game, name: str) -> Any:
    """A track or a list that may hold anything."""
    track = game.symbols.tracks.get(name)
    if track is None:
        return Unknown(name, None, slot=name)
    domain = track.domain
    if isinstance(values := domain.values, Range) and track.follows:
        lowest, highest = (game.symbols.tracks.get(end) for end in (track.min, track.max))
        low = getattr(lowest.domain.values, "low", None) if lowest else values.low
        high = getattr(highest.domain.values, "high", None) if highest else values.high
        domain = Domain(domain.kind, Range(low, high))
    parts = tuple(Unknown(f"{name}[{word}]", domain, track.start, name) for word in track.per)
    return parts or Unknown(name, domain, track.start, name)


class Samples:
    """Picks values for one search, from the numbers and words that its rules name.

    A `lavish` choice is for trying at random; the other is small enough to try in full.
    """

    def __init__(self, game: Game, code: str, marks: Iterable[Any]) -> None:
        self.game, self.code, self.marks = game, code, list(marks)
        self._values: dict[tuple[Unknown, bool], Sequence[Any]] = {}

    @cached_property
    def _numbers(self) -> set[int]:
        marks = {mark for mark in self.marks if isinstance(mark, int)}
        quotients = {mark + step for mark in marks for step in (0, 1)}
        products = {int(by) * mark for by in _DIVISOR.findall(self.code) for mark in quotients}
        return {0, *marks, *products, *map(int, _NUMBER.findall(self.code))}

    @cached_property
    def _texts(self) -> list[str]:
        program = self.game.program
        named = [program.constants[name] for name in program.constants_in(self.code)]
        return list(dict.fromkeys(text for text in named + self.marks if isinstance(text, str)))

    def of(self, unknown: Unknown, lavish: bool) -> Sequence[Any]:
        """The plainest value comes first."""
        if (unknown, lavish) not in self._values:
            self._values[unknown, lavish] = self._pick(unknown, lavish)
        return self._values[unknown, lavish]

    def _pick(self, unknown: Unknown, lavish: bool) -> Sequence[Any]:
        domain, usual = unknown.domain, unknown.usual
        if domain is None:
            return self._lists(unknown.slot, lavish)
        if isinstance(domain.values, Range):
            return self._within(domain.values, lavish, usual or 0)
        if domain.values is not None:
            return sorted(domain.values, key=lambda value: value != usual)
        if domain.kind.pool:
            return self._pools(unknown.slot, lavish)
        return self.texts(lavish, usual)

    def texts(self, lavish: bool, usual: str | None = None) -> list[str]:
        return list(dict.fromkeys([usual or "something", "", *self._texts[: 200 * lavish]]))

    def _within(self, values: Range, lavish: bool, usual: int) -> list[int]:
        usual = values.clamp(usual)
        tried: Iterable[int] = values
        if _is_vast(values):
            far = max(map(abs, self._numbers)) + 1
            run = min(2 * far + 10, _LONGEST_RUN) if lavish else 2
            picked = {*range(usual - run, usual + run + 1), usual - far, usual + far}
            picked |= {end for end in (values.low, values.high) if end is not None}
            if lavish:
                near = {mark + step for mark in self._numbers for step in (-1, 0, 1)}
                picked |= {sign * number for number in (*near, 2 * far + 10) for sign in (-1, 1)}
            tried = (number for number in picked if number in values)
        return sorted(tried, key=lambda number: (abs(number - usual), -number))

    def _lists(self, name: str, lavish: bool) -> list[Any]:
        """No record, one, and longer lists. Records that are alike cost no more than one."""
        symbol = self.game.symbols.lists[name]

        def record(label: str) -> tuple[Any, ...]:
            return tuple(
                Missing.UNDRAWN
                if field in symbol.drawn and is_open(domain)
                else Unknown(f"{label}.{field}", domain, symbol.defaults.get(field), name)
                for field, domain in symbol.fields.items()
            )

        first, second, alike = record(f"{name}[0]"), record(f"{name}[1]"), record(f"{name}[all]")
        lists = [(), (first,), (first, second) if lavish else (alike, alike)]
        if lavish:
            longest = min(max(map(abs, self._numbers)) + 1, _LONGEST_RUN)
            counted = f"len(t_{name}[0])" in self.code
            lengths = range(3, longest + 2) if counted else sorted({3, max(3, longest)})
            lists += [(alike,) * length for length in lengths]
        return [(tuple(range(1, len(rows) + 1)), rows, len(rows)) for rows in lists]

    def _pools(self, slot: str, lavish: bool) -> list[Any]:
        """No dice, and the throws of whatever is rolled by the rules that fill this place."""
        program = self.game.program
        throws: dict[Any, None] = {(): None}
        for name in self.game.symbols.procedures:
            effects = program.effects(name)
            for one in (name, *sorted(effects.calls)) if f"t_{slot}" in effects.writes else ():
                for ask in walk(program.routines[one].body):
                    if isinstance(ask, Ask) and ask.site.faces:
                        dice = program.constants.get(ask.arguments[0])
                        with suppress(RuleFailure):
                            every = pools(dice).outcomes if isinstance(dice, Dice) else ()
                            some = every if lavish else (*every[:1], *every[-1:])
                            throws.update(dict.fromkeys(pool for pool, _ in some))
        return list(throws)
