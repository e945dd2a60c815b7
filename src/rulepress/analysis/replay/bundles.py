"""Following many throws through an example at once.

A procedure that rolls and calls nothing is run once for every throw. The ways that take the same
lines and leave the same state form a bundle, which returns to the caller as one. A value that
differs within a bundle is `Varying`: rules can copy it, and any other use splits the bundle.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, partial
from itertools import repeat, starmap
from math import prod
from operator import eq, itemgetter
from typing import Any, NoReturn

from msgspec import Struct

from rulepress.analysis.replay.stated_answers import StatedAnswers, questions
from rulepress.engine.answerers import EveryThrow
from rulepress.engine.machine import Machine
from rulepress.language.compiled import Log, Site, reads, state_in, walk
from rulepress.language.program import Program

#: A call with more ways, or more work, than this is searched die by die, where claims prune it.
_MOST_WAYS = 2_000
_MOST_WORK = 30_000
_MOST_KEPT = 100
_site, _value = itemgetter(0), itemgetter(1)

Tests = Mapping[Site, Callable[[Any], bool]]
#: For each way: what it logs, what it returns, and its place in the order of the throws.
_Rows = list[tuple[Any, ...]]


class Hopeless(BaseException):
    """A claim has failed for good, so the rest of the run can be spared."""


class Split(BaseException):
    """A rule or a claim has looked at a varying value. Holds its bundle and its column."""


class Varying:
    __slots__ = ("_place",)

    def __init__(self, bundle: _Bundle, column: int) -> None:
        self._place = bundle, column

    def _split(self, *_: object) -> NoReturn:
        raise Split(*self._place)

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __bool__ = __hash__ = _split
    __add__ = __sub__ = __mul__ = __floordiv__ = __mod__ = __pow__ = __neg__ = __abs__ = _split
    __radd__ = __rsub__ = __rmul__ = __rfloordiv__ = __rmod__ = __rpow__ = __index__ = _split
    __len__ = __iter__ = __getitem__ = __contains__ = __repr__ = __getattr__ = __pos__ = _split
    # What `isinstance` asks for.
    __class__ = property(_split)


class _Shape(Struct, frozen=True):
    """What the ways in a bundle share."""

    sites: tuple[Site, ...]
    written: tuple[Any, ...]
    steps: int


class _Bundle:
    def __init__(self, shape: _Shape, rows: _Rows) -> None:
        self.shape = shape
        self.rows = rows

    def order(self) -> int:
        return int(self.rows[0][-1])

    @cached_property
    def outcome(self) -> tuple[list[tuple[Site, Any]], tuple[Any, ...]]:
        """The events and the results."""
        sites = self.shape.sites
        values = [
            column[0] if all(map(eq, column, repeat(column[0]))) else Varying(self, at)
            for at, column in enumerate(zip(*self.rows, strict=True))
        ]
        return list(zip(sites, values, strict=False)), tuple(values[len(sites) : -1])

    def parts(self, column: int) -> list[_Bundle]:
        alike: dict[Any, _Rows] = {}
        for row in self.rows:
            alike.setdefault(row[column], []).append(row)
        return [_Bundle(self.shape, rows) for rows in alike.values()]


class _Ways(Struct, frozen=True):
    """All the ways through one call; none if they are too many or unfit, or one of them fails."""

    rows: dict[_Shape, _Rows]
    work: int


class _Roller(Struct, frozen=True):
    name: str
    rolls: list[Site]
    touched: tuple[str, ...]
    written: tuple[str, ...]


class Bundler:
    """Stands in for the calls that can be bundled, during the search of one step."""

    def __init__(
        self, machine: Machine, answers: StatedAnswers, tests: Tests, spend: Callable[[int], None]
    ) -> None:
        """`spend` is told of all work, and may end the search."""
        self.machine, self.answers, self.tests, self.spend = machine, answers, tests, spend
        self._allowed: dict[Any, dict[_Shape, _Rows] | None] = {}
        #: The routines that have once had too many ways, and are not tried again.
        self._refused: set[str] = set()

    def stand_ins(self, routines: Iterable[str]) -> dict[str, Callable[..., Any]]:
        rollers = filter(None, (_roller(self.machine.program, name) for name in routines))
        return {
            roller.name: partial(self._call, roller)
            for roller in rollers
            if not any(map(self.answers.states, roller.rolls))
        }

    def split(self, bundle: _Bundle, column: int) -> None:
        """Go on with the bundle's first part, and queue the others in the order of the throws."""
        at, bundles = next(step for step in self.answers.path if step[1][step[0]] is bundle)
        bundles[at], *others = bundle.parts(column)
        for other in others:
            insort(bundles, other, at + 1, key=_Bundle.order)
        self.spend(len(bundle.rows) // 4)

    def _call(self, roller: _Roller, *arguments: Any) -> tuple[Any, ...]:
        machine = self.machine
        key = roller.name, arguments, machine.read(roller.touched), *map(type, arguments)
        # Every round must meet the same questions, so what was once bundled stays so.
        if key not in self._allowed and roller.name not in self._refused:
            self._allowed[key] = self._allow(roller, key)
        allowed = self._allowed.get(key)
        if allowed is None:
            return machine.function(roller.name)(*arguments)
        if not allowed:
            raise Hopeless

        def offer() -> list[_Bundle]:
            self.spend(sum(len(rows) // 4 + 2 for rows in allowed.values()))
            return sorted(starmap(_Bundle, allowed.items()), key=_Bundle.order)

        bundle: _Bundle = self.answers.pick_from_own(offer)
        events, results = bundle.outcome
        machine.events.extend(events)
        machine.write(roller.written, bundle.shape.written)
        machine.budget.tick(bundle.shape.steps)
        return results

    def _allow(self, roller: _Roller, key: tuple[Any, ...]) -> dict[_Shape, _Rows] | None:
        """The ways that the claims allow, or None if the call has to be made after all."""
        machine = self.machine
        kept = machine.program.caches.setdefault((_Ways, machine.logs_lookups), {})
        if (ways := kept.get(key)) is None:
            if len(kept) >= _MOST_KEPT:
                kept.clear()
            ways = kept[key] = _all_ways(machine, roller, key[1])
        # Paid for even if it was kept, so that no example's verdict depends on another.
        self.spend(ways.work)
        if not ways.rows:
            self._refused.add(roller.name)
        sites = {site for shape in ways.rows for site in shape.sites}
        rolled = {site.name for site in roller.rolls if site in sites}
        if not rolled or any(map(self.answers.states, sites)):
            return None
        self.answers.searched |= rolled
        allowed = {}
        for shape, rows in ways.rows.items():
            for at, site in enumerate(shape.sites):
                if test := self.tests.get(site):
                    rows = [row for row in rows if test(row[at])]
            if rows:
                allowed[shape] = rows
        return allowed


def _roller(program: Program, name: str) -> _Roller | None:
    """What bundling needs to know of a routine, if it rolls and calls nothing."""
    if (_Roller, name) not in program.caches:
        effects, roller = program.effects(name), None
        asked = () if effects.calls else questions(program, name)
        if rolls := [site for site in asked if site.role in ("roll", "draw")]:
            logs = (s for s in walk(program.routines[name].body) if isinstance(s, Log))
            touched = state_in(effects.reads.union(effects.writes, *map(reads, logs)))
            roller = _Roller(name, rolls, tuple(touched), tuple(effects.writes))
        program.caches[_Roller, name] = roller
    found: _Roller | None = program.caches[_Roller, name]
    return found


def _all_ways(caller: Machine, roller: _Roller, arguments: tuple[Any, ...]) -> _Ways:
    throws = EveryThrow()
    machine = Machine(caller.game, throws, caller.state, lookups=caller.logs_lookups)
    function, budget, events = machine.function(roller.name), machine.budget, machine.events
    before = machine.read(roller.written)
    found: dict[tuple[Any, ...], _Rows] = defaultdict(list)
    work = 0
    for place, _ in enumerate(throws.rounds()):
        events.clear()
        left = budget.left
        try:
            results = function(*arguments)
        except Exception:  # The search meets it again, and knows what to make of it.
            return _Ways({}, work + left - budget.left)
        steps, written = left - budget.left, before and machine.read(roller.written)
        if written:
            machine.write(roller.written, before)
        work += 1 + throws.asked + steps
        ways = place or prod(len(answers) for _, answers in throws.path)
        if ways > _MOST_WAYS or work > _MOST_WORK:
            return _Ways({}, work)
        sites = tuple(map(_site, events))
        found[sites, written, steps].append((*map(_value, events), *results, place))
    if any(map(_mixes_flags_and_numbers, found.values())):
        return _Ways({}, work)
    return _Ways({_Shape(*shape): rows for shape, rows in found.items()}, work)


def _mixes_flags_and_numbers(rows: _Rows) -> bool:
    """A bundle would take `true` for 1, which is stated and printed otherwise."""
    columns = (
        column for column in zip(*rows, strict=True) if isinstance(column[0], (int, type(None)))
    )
    return any({bool, int} <= set(map(type, column)) for column in columns)
