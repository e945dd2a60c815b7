"""Dropping every statement that the wanted values cannot depend on."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from rulepress.diagnostics import Span
from rulepress.language.compiled import (
    UNGIVEN,
    Ask,
    Call,
    For,
    If,
    Log,
    Require,
    Set,
    While,
    code_of,
    reads,
    variables_in,
    walk,
)
from rulepress.language.program import Program

Live = frozenset[str]
#: The variables that a state holds, in order, and their values.
Layout = tuple[str, ...]
State = tuple[Any, ...]


class Goal(NamedTuple):
    """What is asked of a routine."""

    routine: str
    wanted: tuple[str, ...]
    #: The inputs that are sure to come with a value.
    given: frozenset[str] = frozenset()


class Solve(NamedTuple):
    """A call, cut down to what is wanted of the routine and what that needs."""

    goal: Goal
    #: Our variables that receive the wanted ones.
    targets: tuple[str, ...]
    #: Code for each variable that the routine needs.
    arguments: tuple[str, ...]
    span: Span


class Repeat(While):
    """A loop over a list: unlike a `while`, it is sure to end."""

    __slots__ = ()


class Slice(NamedTuple):
    body: list[Any]
    needs: tuple[str, ...]


@lru_cache(maxsize=4096)
def read_by(code: str) -> Live:
    """A line is sliced again for each goal, and for each round of a loop."""
    return frozenset(variables_in(code))


def is_random(statement: Any) -> bool:
    """Whether it may be: every call counts."""
    return any(isinstance(inner, (Ask, Call, Solve)) for inner in walk([statement]))


def read_in(block: list[Any]) -> set[str]:
    """The variables that a sliced block may read."""
    return variables_in(*[code for line in walk(block) for code in code_of(line)])


def set_in(block: list[Any]) -> set[str]:
    """The variables that a sliced block may set."""
    lines: list[Any] = list(walk(block))
    called = {name for line in lines if type(line) is Solve for name in line.targets}
    return called | {line.target for line in lines if type(line) in (Set, Ask, For)}


class Slicer:
    """Choices become their defaults, logging goes, and calls become `Solve`."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._slices: dict[str, dict[Goal, Slice]] = defaultdict(dict)
        self._live: dict[int, tuple[Any, Live, Live]] = {}
        self._recursive: dict[str, bool] = {}
        self._refuses: dict[str, bool] = {}
        #: By the identity of a sliced line, which `_live` keeps alive.
        self._random: dict[int, bool] = {}

    def routine(self, goal: Goal) -> Slice:
        slices = self._slices[goal.routine]
        if goal not in slices:
            never = {f"v_{name} is {how}" for name in goal.given for how in UNGIVEN}
            lines = self.program.routines[goal.routine].body
            lines = [line for line in lines if not (isinstance(line, If) and line.test in never)]
            body, live = self.whole_body(goal.routine, lines, frozenset(goal.wanted))
            needs = self._everything(goal) if self.recursive(goal.routine) else sorted(live)
            slices[goal] = Slice(body, tuple(needs))
        return slices[goal]

    def part(self, lines: list[Any], wanted: Layout) -> Goal:
        """Makes a routine of these lines, which must not lead back to their own."""
        goal = Goal(f"part {len(self._slices)}", wanted)
        self._recursive[goal.routine] = False
        body, live = self.block(lines, frozenset(wanted))
        self._slices[goal.routine][goal] = Slice(body, tuple(sorted(live)))
        return goal

    def wider(self, goal: Goal) -> Goal | None:
        """A goal that has been sliced, and that wants more from the same values."""
        needs = self.routine(goal).needs
        for other, found in self._slices[goal.routine].items():
            if (other.given, found.needs) == (goal.given, needs) and {*other.wanted} > {
                *goal.wanted
            }:
                return other
        return None

    def whole_body(self, name: str, lines: list[Any], wanted: Live) -> tuple[list[Any], Live]:
        """Where a subclass may rewrite a routine."""
        return self.block(lines, wanted)

    def recursive(self, name: str) -> bool:
        if name not in self._recursive:
            callees = self.program.routines[name].callees
            self._recursive[name] = any(name in self.program.effects(c).calls for c in callees)
        return self._recursive[name]

    def before(self, block: list[Any], after: Live) -> Live:
        """The variables that matter on entering a sliced block."""
        return self._live[id(block[0])][1] if block else after

    def after(self, statement: Any) -> Live:
        return self._live[id(statement)][2]

    def next_random(self, block: list[Any], at: int = 0) -> int:
        """Where the next line that may roll stands, or else the end of the block."""
        while at < len(block) and (type(block[at]) is Set or not self._is_random(block[at])):
            at += 1
        return at

    def _is_random(self, line: Any) -> bool:
        """A call that can only go one way is worked out in passing, like any plain line."""
        if id(line) not in self._random:
            self._random[id(line)] = self._holds_a_roll(line)
        return self._random[id(line)]

    def _holds_a_roll(self, line: Any) -> bool:
        match line:
            case If(_, first, second) | While(first, _, second):
                inner = first + second
            case Solve(goal) if not self.recursive(goal.routine):
                inner = self.routine(goal).body
            case _:
                return isinstance(line, (Ask, Solve))
        return self.next_random(inner) < len(inner)

    def block(self, block: list[Any], live: Live) -> tuple[list[Any], Live]:
        kept = []
        for original in reversed(block):
            if type(original) is Log:
                continue
            if type(original) is For and is_random(original):
                inner, live = self.block(_unrolled(original, self.program), live)
                kept += reversed(inner)
            elif found := self.statement(original, live):
                self._live[id(found[0])] = (*found, live)
                kept.append(found[0])
                live = found[1]
        return kept[::-1], live

    def statement(self, statement: Any, live: Live) -> tuple[Any, Live] | None:
        """A new statement that does what matters of this one, and what matters before it."""
        match statement:
            case Set() | Ask() if statement.target not in live:
                return None
            case Set():
                target, code, span = statement
                return Set(target, code, span), live - {target} | read_by(code)
            case Ask() if statement.site.role in ("choice", "words"):
                default = Set(statement.target, statement.arguments[1], statement.span)
                return self.statement(default, live)
            case Ask():
                return Ask(*statement), live - {statement.target} | reads(statement)
            case Require():
                return Require(*statement), live | reads(statement)
            case Call():
                return self._call(statement, live)
            case Solve():
                read = variables_in(*statement.arguments)
                return Solve(*statement), live - set(statement.targets) | read
            case If():
                then, first = self.block(statement.then, live)
                otherwise, second = self.block(statement.otherwise, live)
                if then or otherwise:
                    kept = If(statement.test, then, otherwise, statement.span)
                    return kept, first | second | read_by(statement.test)
            case While() if self.block(statement.setup + statement.body, live)[0]:
                head = live
                while True:
                    body, inside = self.block(statement.body, head)
                    setup, start = self.block(statement.setup, inside | live | reads(statement))
                    if start <= head:
                        return statement._replace(setup=setup, body=body), head
                    head |= start
            case For() if statement.target in live or self.block(statement.body, live)[0]:
                head = live
                while True:
                    body, inside = self.block(statement.body, head)
                    if inside - {statement.target} <= head:
                        return statement._replace(body=body), head | reads(statement)
                    head |= inside - {statement.target}
        return None

    def _call(self, call: Call, live: Live) -> tuple[Solve, Live] | None:
        effects = self.program.effects(call.routine)
        pairs = [(ours, theirs) for ours, theirs in call.results if ours in live]
        pairs += [(name, name) for name in sorted(effects.writes & live)]
        if not pairs and not self.can_refuse(call.routine):
            return None
        targets, wanted = tuple(ours for ours, _ in pairs), tuple(theirs for _, theirs in pairs)
        takes = self.program.routines[call.routine].takes
        passed = {f"v_{name}": code for name, code in zip(takes, call.arguments, strict=True)}
        # An input that comes back is one that the caller may not have yet.
        unsure = {theirs for _, theirs in call.results}
        given = (v[2:] for v, code in passed.items() if code not in UNGIVEN and v not in unsure)
        goal = Goal(call.routine, wanted, frozenset(given))
        needs = self._everything(goal) if self.recursive(call.routine) else self.routine(goal).needs
        arguments = tuple(passed.get(name, name if name[0] == "t" else "None") for name in needs)
        solve = Solve(goal, targets, arguments, call.span)
        return solve, live - set(targets) | variables_in(*arguments)

    def _everything(self, goal: Goal) -> tuple[str, ...]:
        """All that a routine could need, for one whose slice would depend on itself."""
        name, wanted, _ = goal
        takes = (f"v_{input_name}" for input_name in self.program.routines[name].takes)
        return (*takes, *sorted(v for v in self._may_matter(name, wanted) if v[0] == "t"))

    def _may_matter(self, name: str, wanted: tuple[str, ...]) -> set[str]:
        """Whatever the order of the lines, a track that only feeds unwanted ones does not."""

        def within(routine: str, variables: Iterable[str]) -> list[str]:
            return [v if v[0] == "t" else f"{v} of {routine}" for v in variables]

        feeds: dict[str, list[str]] = {}
        waiting = within(name, wanted)
        for reached in {name, *self.program.effects(name).calls}:
            for statement in walk(self.program.routines[reached].body):
                read = within(reached, reads(statement))
                if isinstance(statement, Set):
                    feeds.setdefault(within(reached, [statement.target])[0], []).extend(read)
                elif not isinstance(statement, Log):
                    waiting += read
                if isinstance(statement, Call):
                    waiting += within(statement.routine, (v for _, v in statement.results))
        found: set[str] = set()
        while waiting:
            found.add(variable := waiting.pop())
            waiting += feeds.pop(variable, ())
        return found

    def can_refuse(self, name: str) -> bool:
        if name not in self._refuses:
            bodies = (
                self.program.routines[n].body for n in {name, *self.program.effects(name).calls}
            )
            self._refuses[name] = any(isinstance(s, Require) for body in bodies for s in walk(body))
        return self._refuses[name]


def _unrolled(loop: For, program: Program) -> list[Any]:
    # Loops within each other may share their variable, but never their depth.
    depth = sum(isinstance(inner, For) for inner in walk(loop.body))
    rest, span = f"v_0{loop.target}_{depth}", loop.span
    if loop.items in program.constants:
        # A count is quicker for states to hold than the items that are left.
        whole, item, less = f"len({loop.items})", f"{loop.items}[-{rest}]", f"{rest} - 1"
    else:
        whole, item, less = loop.items, f"{rest}[0]", f"{rest}[1:]"
    step = [Set(loop.target, item, span), Set(rest, less, span)]
    return [Set(rest, whole, span), Repeat([], rest, [*step, *loop.body], span)]
