"""A few lines of a sliced rule as a function of one state.

Compiling costs more than most questions do. So only the rule's own lines are compiled, and lines
that only hand values on are not compiled at all.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from rulepress.analysis.odds.stages import Outcomes, picker
from rulepress.analysis.odds.weights import Weights
from rulepress.analysis.slicing import Goal, Layout, Slicer, Solve, State
from rulepress.language.compiled import Ask, If, Require, Set, tuple_of, variables_in, walk
from rulepress.language.distribution import pools, totals
from rulepress.language.python import PythonWriter
from rulepress.language.unbounded import Undecided

#: From the values that a routine needs to the states that it comes to.
Run = Callable[[State], Weights]

#: A routine of so few statements is quicker to run again than to look up.
_SHORT = 12
_VARIABLE = re.compile(r"\b(?=[vt]_)")


class Solving(Protocol):
    """What all the plans of one program share."""

    slicer: Slicer
    #: The globals of compiled rules.
    names: dict[str, Any]
    tick: Callable[[int], None]
    #: From dice, their view and its limits to the pools that it tells apart.
    viewed: Run

    def solver(self, goal: Goal) -> Run: ...

    def remembering(self, run: Run, key_of: Callable[[State], Any]) -> Run: ...


class Leave(NamedTuple):
    """The end of a step: the way that the state goes on, and what it holds there."""

    way: int
    layout: Layout


class Steps:
    """Makes the steps of one routine."""

    def __init__(self, solving: Solving, fixed: set[str]) -> None:
        self.solving, self.slicer, self.solver = solving, solving.slicer, solving.solver
        #: The globals of the steps.
        self.names = {**solving.names, "only": _only}
        #: What stays the same through a run is a global, which no state has to hold.
        self.fixed = fixed

    def layout(self, variables: Iterable[str]) -> Layout:
        return tuple(sorted(set(variables) - self.fixed))

    def writer(
        self, lines: list[Any], entry: Layout, after: Iterable[str], more: str = ""
    ) -> StepWriter:
        """The start of a step. What matters to it and is in no state yet starts as `none`."""
        needed = set(after)
        if lines:
            needed = needed - self.slicer.after(lines[-1]) | self.slicer.before(lines, frozenset())
        writer = StepWriter(self, more)
        if entry:
            writer.line(f"{', '.join(entry)}, = state")
        for name in self.layout(needed.difference(entry)):
            writer.line(f"{name} = None")
        return writer

    def outcomes(self, head: Ask | Solve, entry: Layout) -> Callable[[State], Outcomes]:
        """From a state to what the roll, draw or call can give."""
        codes = head.arguments
        arguments = self._gathering(codes, entry)
        if arguments is None:
            writer = self.writer([], entry, variables_in(*codes))
            writer.line(f"return {tuple_of(codes)}", head.span)
            arguments = writer.step()
        if isinstance(head, Solve):
            solve = self.solver(head.goal)
        elif len(codes) > 1:  # The dice come with a view.
            solve = self.solving.viewed
        else:
            spread = _evenly if head.site.role == "draw" else pools if head.site.faces else totals
            return lambda state: spread(*arguments(state))
        return lambda state: _pairs(solve(arguments(state)))

    def following(
        self, head: Ask | Solve, plain: list[Any], entry: Layout, end: Layout
    ) -> Callable[[State, Any], State]:
        """From a state and one outcome of `head` to the state after the plain lines."""
        called = isinstance(head, Solve)
        targets = head.targets if isinstance(head, Solve) else (head.target,)
        if all(isinstance(line, Set) for line in plain):
            codes: Sequence[str] = end
            for line in reversed(plain):
                codes = [line.code if code == line.target else code for code in codes]
            if gather := self._gathering(codes, (*targets, *entry)):
                if called:
                    return lambda state, outcome: gather(outcome + state)
                return lambda state, outcome: gather((outcome, *state))
        writer = self.writer([head, *plain], entry, end, ", outcome")
        writer.line(f"{tuple_of(targets) if called else targets[0]} = outcome")
        writer.block(plain)
        writer.line(f"return {tuple_of(end)}")
        step: Callable[[State, Any], State] = writer.step()
        return step

    def _gathering(self, codes: Sequence[str], held: Layout) -> Callable[[State], State] | None:
        """From a state to the values of these pieces of code, if each is only a name."""
        names, constants = self.names, self.slicer.program.constants
        others = list(set(codes).difference(held))
        if not all(code in self.fixed or code in constants or code == "None" for code in others):
            return None
        pick = picker([*held, *others], codes)
        names.update({code: constants[code] for code in others if code in constants})
        if not others:
            return pick
        return lambda state: pick((*state, *map(names.get, others)))


class StepWriter(PythonWriter):
    def __init__(self, steps: Steps, more: str) -> None:
        super().__init__(steps.slicer.program)
        self.steps = steps
        self.line(f"def step(state{more}):")
        self.depth = 1

    def block(self, block: Sequence[Any]) -> None:
        for statement in block:
            if type(statement) is Leave:
                self.line(f"return {statement.way}, {tuple_of(statement.layout)}")
            elif type(statement) is not Solve:
                super().block([statement])
            elif not self._written_out(statement):
                solve = self.program.constant(self.steps.solver(statement.goal))
                result = f"only({solve}({tuple_of(statement.arguments)}))"
                self.line(f"{tuple_of(statement.targets)} = {result}", statement.span)

    def _written_out(self, call: Solve) -> bool:
        """Puts a short routine without calls or loops in place of its call, with its own names."""
        body, needs = self.steps.slicer.routine(call.goal)
        inner = list(walk(body))
        if len(inner) > _SHORT or not all(map(_is_quick, inner)):
            return False
        first = len(self.lines) + len(needs)
        for name, code in zip(needs, call.arguments, strict=True):
            self.line(f"_{name} = {code}", call.span)
        self.block(body)
        self.lines[first:] = [_VARIABLE.sub("_", line) for line in self.lines[first:]]
        for ours, theirs in zip(call.targets, call.goal.wanted, strict=True):
            self.line(f"{ours} = _{theirs}", call.span)
        return True

    def step(self) -> Any:
        self.compiled().define_in(self.steps.names)
        return self.steps.names["step"]


def _is_quick(statement: Any) -> bool:
    match statement:
        case Set(code=code) | If(test=code) | Require(test=code):
            return " for " not in code
    return False


def _pairs(weights: Weights) -> Outcomes:
    return weights[0].items(), weights[1]


def _evenly(options: Sequence[Any]) -> Outcomes:
    return Counter(options).items(), len(options)


def _only(weights: Weights) -> State:
    """The result of a call that can only go one way."""
    for state in weights[0]:
        return state
    raise Undecided
