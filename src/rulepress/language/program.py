"""A game's routines, with the constants that their code names."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import Struct, field

from rulepress.diagnostics import GameError, Problem, Problems, Span
from rulepress.language.compiled import (
    Ask,
    Block,
    Call,
    Log,
    Set,
    Site,
    reads,
    state_in,
    walk,
)
from rulepress.language.failures import too_deep
from rulepress.language.kinds import Kind
from rulepress.language.limits import MAX_CALL_DEPTH, MAX_FOLDING
from rulepress.language.runtime import Budget
from rulepress.language.tables import LookupTable


class Routine(Struct, eq=False, dict=True):
    """A compiled procedure or move, or a helper made from a table, a field or a condition."""

    name: str
    span: Span
    #: Names of variables, as the author wrote them.
    takes: tuple[str, ...]
    gives: tuple[str, ...]
    body: Block
    variables: dict[str, Kind]
    #: What compiling it took of its program: constants by name, and steps of `folding`.
    constants: tuple[str, ...] = ()
    folded: int = 0
    #: What it need not return, since no caller takes it.
    dropped: frozenset[str] = frozenset()

    @cached_property
    def returns(self) -> tuple[str, ...]:
        """Inputs come back too, since the routine may be the one that asks for them."""
        names = dict.fromkeys((*self.gives, *self.takes))
        return tuple(name for name in names if name not in self.dropped)

    @cached_property
    def state_read(self) -> frozenset[str]:
        """Without that of what it calls, like `state_written`."""
        return state_in(set().union(*(reads(s) for s in walk(self.body) if type(s) is not Log)))

    @cached_property
    def state_written(self) -> frozenset[str]:
        return state_in({s.target for s in walk(self.body) if type(s) is Set})

    @cached_property
    def callees(self) -> list[str]:
        return sorted({s.routine for s in walk(self.body) if isinstance(s, Call)})


class Routines(Mapping[str, Routine]):
    """It lists the game's own. One made later, for a query or a policy, is only found by name."""

    def __init__(self) -> None:
        self._planned: dict[str, Callable[[], Routine] | None] = {}
        self._made: dict[str, Routine] = {}
        self._failed: dict[str, list[Problem]] = {}

    def plan(self, name: str, compile_: Callable[[], Routine]) -> None:
        """It is compiled when it is first looked up, which may raise GameError."""
        self._planned[name] = compile_

    def add(self, routine: Routine) -> None:
        self._made[routine.name] = routine
        if routine.name in self._planned:
            self._planned[routine.name] = None

    def adopt(self, names: Iterable[str]) -> None:
        """List those of them that were made here as the game's own."""
        self._planned.update((name, None) for name in names if name in self._made)

    def __getitem__(self, name: str) -> Routine:
        if name in self._failed:
            raise GameError(*self._failed[name])
        if compile_ := self._planned.get(name):
            try:
                compile_()
            except GameError as failure:
                self._failed[name] = failure.problems
                raise
        return self._made[name]

    def __contains__(self, name: object) -> bool:
        return name in self._made or name in self._planned

    def __iter__(self) -> Iterator[str]:
        return iter(self._planned)

    def __len__(self) -> int:
        return len(self._planned)

    def compile(self, problems: Problems) -> None:
        """All those that have not been looked up yet."""
        for name in self._planned:
            with problems.collect():
                self[name]

    def compiled(self) -> dict[str, Routine]:
        return {name: self._made[name] for name in self._planned if name in self._made}


class Effects(Struct, eq=False, dict=True):
    """The tracks and lists (`t_NAME`) that a routine touches, and all that it calls."""

    #: The routine itself and those that it calls.
    routines: list[Routine]
    calls: frozenset[str]
    writes: frozenset[str]

    @cached_property
    def reads(self) -> frozenset[str]:
        return frozenset().union(*(routine.state_read for routine in self.routines))


class Lookup(NamedTuple):
    """A place in the rules that finds a row of a table."""

    table: LookupTable
    #: Code for the key, and what loading knows of it.
    key: str
    kind: Kind
    span: Span
    #: Whether the key comes from the table's own dice.
    rolled: bool = False


class Program(Struct, eq=False):
    routines: Routines = field(default_factory=Routines)
    #: The tracks and then the lists, in the order of a snapshot.
    slots: tuple[str, ...] = ()
    constants: dict[str, Any] = field(default_factory=dict)
    #: By the constant that each of them indexes.
    lookups: dict[str, Lookup] = field(default_factory=dict)
    #: What later stages have worked out from this program, kept as long as it lives.
    caches: dict[Any, Any] = field(default_factory=dict)
    #: One budget for all that is worked out at load, since the results are kept.
    folding: Budget = field(
        default_factory=lambda: Budget(MAX_FOLDING, "steps while loading", "use shorter lists")
    )
    #: How many constants have been numbered, here or in a program that routines are taken from.
    numbered: int = 0
    #: Each constant, each time that code was made for it.
    named: list[str] = field(default_factory=list)
    #: Whether a routine may still have a mistake, or calls may go too deep.
    unchecked: bool = False
    _names: dict[int, str] = field(default_factory=dict)
    _effects: dict[str, Effects] = field(default_factory=dict)

    def constant(self, value: object) -> str:
        """Code for a value."""
        if value is None or isinstance(value, int):
            return f"({value})" if value and value < 0 else str(value)
        if id(value) not in self._names:
            self._names[id(value)] = self._add(value)
        self.named.append(self._names[id(value)])
        return self.named[-1]

    def position(self, lookup: Lookup) -> str:
        """Code for the position of a row. It has a constant of its own, so that it can be found."""
        name = self._add(lookup.table.positions)
        self.lookups[name] = lookup
        self.named.append(name)
        return f"{name}[{lookup.key}]"

    def _add(self, value: object) -> str:
        name = f"K{self.numbered}"
        self.numbered += 1
        self.constants[name] = value
        return name

    def take_over(self, other: Program, routines: Iterable[Routine]) -> None:
        """Use these routines of another program. Call this before any is compiled here."""
        self.numbered = other.numbered
        for routine in routines:
            self.routines.add(routine)
            self.folding.left -= routine.folded
            for constant in routine.constants:
                self.constants[constant] = other.constants[constant]
                if constant in other.lookups:
                    self.lookups[constant] = other.lookups[constant]

    @staticmethod
    def constants_in(code: str) -> list[str]:
        return re.findall(r"\bK\d+\b", code)

    def effects(self, name: str) -> Effects:
        if name not in self._effects:
            called: set[str] = set()
            waiting = [name]
            while waiting:
                fresh = set(self.routines[waiting.pop()].callees) - called
                called |= fresh
                waiting += fresh
            if self.unchecked and len(called) > MAX_CALL_DEPTH:
                self.check()  # Work on each link of an endless chain would take long.
            reached = [self.routines[one] for one in {name, *called}]
            written = frozenset().union(*[routine.state_written for routine in reached])
            self._effects[name] = Effects(reached, frozenset(called), written)
        return self._effects[name]

    def asked_in(self, *names: str) -> Iterator[Site]:
        """Every roll, draw and question of these routines and of those that they call."""
        reached = {name for one in names for name in (one, *self.effects(one).calls)}
        for name in sorted(reached):
            yield from (s.site for s in walk(self.routines[name].body) if isinstance(s, Ask))

    def check(self) -> None:
        """Compile all the routines. Raises GameError with the mistakes of each."""
        problems = Problems()
        self.routines.compile(problems)
        if deep := self._deepest_caller(MAX_CALL_DEPTH):
            problems.error(too_deep().message, deep.span, "call fewer procedures within each other")
        problems.raise_errors()
        self.unchecked = False

    def _deepest_caller(self, limit: int) -> Routine | None:
        """A routine that starts a chain of calls longer than the limit, apart from recursion."""
        routines = self.routines.compiled()
        depths: dict[str, int] = {}

        def depth(name: str, above: int) -> int:
            if name not in depths and name in routines and above <= limit:
                depths[name] = 0
                calls = routines[name].callees
                depths[name] = max((1 + depth(callee, above + 1) for callee in calls), default=0)
            return depths.get(name, 0)

        return next((one for name, one in routines.items() if depth(name, 0) > limit), None)
