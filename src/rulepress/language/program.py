"""Rules after compiling: a few kinds of statement around pieces of Python.

In those pieces a procedure's variable is `v_NAME`, a track or list is `t_NAME`, and anything
that an author wrote other than a name or a number is a constant `K0`, `K1`… kept outside the code.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, Literal, NamedTuple

from msgspec import Struct, field

from rulepress.diagnostics import GameError, Problem, Problems, Span
from rulepress.language.failures import too_deep
from rulepress.language.kinds import NONE, Kind
from rulepress.language.limits import MAX_CALL_DEPTH, MAX_FOLDING
from rulepress.language.runtime import Budget
from rulepress.language.tables import LookupTable

Role = Literal[
    "roll", "draw", "choice", "words",
    "enter", "leave", "step", "input", "value", "outcome", "row", "lookup", "note",
    "track", "add", "remove", "field",
]  # fmt: skip


class Site(Struct, frozen=True, eq=False):
    """A place in the rules that asks a question or reports an event.

    What the log holds for each role:

    roll                    (Dice, Throw)
    draw, choice, words     the answer
    enter, leave, step      None; a step's `detail` is the Step and the `numbers` that it sees
    input, value            the variable's new value
    outcome, row            the outcome's key; the position of the row applied in the table `name`
    lookup                  the position of a row that is read; logged only on request
    note                    the text
    track                   (word or None, before, after)
    add, remove             (serial, row) in the list `name`
    field                   (serial, before, after) of the field `detail`
    """

    role: Role
    name: str
    procedure: str
    span: Span
    kind: Kind = NONE
    #: For a roll: whether the rule looks at single dice, and not just at the total.
    faces: bool = False
    #: For a choice: the Input or the Step that asks, if one does.
    detail: Any = None
    #: For a choice whose options never change, those.
    options: Any = None
    #: For a field, where it stands in its record.
    position: int = 0


class Set(NamedTuple):
    target: str
    code: str
    span: Span


class Ask(NamedTuple):
    """`arguments` are the dice; or the options; or the options, the default and the prompt."""

    target: str
    site: Site
    arguments: tuple[str, ...]
    span: Span


class Call(NamedTuple):
    routine: str
    arguments: tuple[str, ...]
    #: Pairs of a variable of ours and the routine's variable that it receives.
    results: tuple[tuple[str, str], ...]
    span: Span


class Require(NamedTuple):
    test: str
    message: str
    span: Span


class Log(NamedTuple):
    site: Site
    code: str
    span: Span


class If(NamedTuple):
    test: str
    then: Block
    otherwise: Block
    span: Span


class While(NamedTuple):
    #: Runs before each test, for a test that rolls or calls.
    setup: Block
    test: str
    body: Block
    span: Span


class For(NamedTuple):
    target: str
    items: str
    body: Block
    span: Span


Statement = Set | Ask | Call | Require | Log | If | While | For
Block = list[Statement]

#: The code of an argument that the caller leaves out.
UNGIVEN = ("ASK", "DEFAULT")
_LOOPS = While, For
_VARIABLE = re.compile(r"\b[vt]_\w+")


def tuple_of(parts: Iterable[str]) -> str:
    """Code for a tuple of these pieces of code, also of one or of none."""
    return f"({''.join(f'{part}, ' for part in parts)})"


def variables_in(*code: str) -> set[str]:
    return set(_VARIABLE.findall(" ".join(code)))


def walk(block: Block) -> Iterator[Statement]:
    for statement in block:
        yield statement
        # Not `match`, which takes several times as long to pass over a plain line.
        if type(statement) is If:
            yield from walk(statement.then + statement.otherwise)
        elif isinstance(statement, _LOOPS):
            yield from walk(statement.setup) if isinstance(statement, While) else ()
            yield from walk(statement.body)


def code_of(statement: Statement) -> tuple[str, ...]:
    """The code of the statement itself, apart from its blocks and its callee."""
    match statement:
        case Set() | Log():
            return (statement.code,)
        case If() | While():
            return (statement.test,)
        case For():
            return (statement.items,)
        case Require():
            return statement.test, statement.message
    return statement.arguments


def reads(statement: Statement) -> set[str]:
    return variables_in(*code_of(statement))


def writes(statement: Statement) -> set[str]:
    """The variables that the statement itself sets, apart from its blocks and its callee."""
    match statement:
        case Set() | Ask() | For():
            return {statement.target}
        case Call():
            return {ours for ours, _ in statement.results}
    return set()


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


def state_in(variables: set[str] | frozenset[str]) -> frozenset[str]:
    """The tracks and lists among these variables."""
    return frozenset(name for name in variables if name.startswith("t_"))
