"""One stage of the solver: a function from weighted states to weighted states.

Compiling costs more than most questions do, so only the rule's own lines are compiled, as a step
from one state to the next. The loops over states are the same for every stage.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import Any

from rulepress.analysis.slicing import Solve
from rulepress.analysis.weights import State, Weights, merged
from rulepress.language.program import Ask, If, Program, While, tuple_of, variables_in
from rulepress.language.python import PythonWriter
from rulepress.language.unbounded import Undecided

#: The variables that a state holds, in order.
Layout = tuple[str, ...]
Outcomes = tuple[Iterable[tuple[Any, int]], int]
Stage = Callable[[Weights], Weights]
Split = Callable[[Weights], tuple[Weights, Weights]]
#: Counts so many cases against the budget.
Charge = Callable[[int], None]

#: Weights of this many bits make a case cost double.
_LONG_BITS = 2_000


class StepWriter(PythonWriter):
    """Writes functions of one state. Variables that are `unset` start as `none`."""

    def __init__(
        self, program: Program, solver: Callable[[Solve], object], entry: Layout, unset: Layout
    ) -> None:
        super().__init__(program)
        self.solver = solver
        self.start = f"{tuple_of(entry)} = state{''.join(f'; {name} = None' for name in unset)}"

    def block(self, block: Sequence[Any]) -> None:
        for statement in block:
            if isinstance(statement, Solve):
                result = f"only({self._solved(statement)})"
                self.line(f"{tuple_of(statement.targets)} = {result}", statement.span)
            else:
                super().block([statement])

    def _solved(self, call: Solve) -> str:
        return f"{self.program.constant(self.solver(call))}({tuple_of(call.arguments)})"

    def sorter(self, plain: list[Any], test: If | While | None, yes: Layout, no: Layout) -> None:
        """`step` runs the plain statements, and gives whether the test holds and the new state."""
        with self.indented("def step(state):"):
            self.line(self.start)
            self.block(plain)
            if test:
                self.line(f"if {test.test}: return True, {tuple_of(yes)}", test.span)
            self.line(f"return False, {tuple_of(no)}")

    def spreader(self, head: Ask | Solve, plain: list[Any], end: Layout) -> set[str]:
        """`spread` gives the outcomes of `head`, and `step` the state that one of them leads to.

        Returns the variables that they read or set.
        """
        if isinstance(head, Solve):
            target, source = tuple_of(head.targets), self._solved(head)
        else:
            how = "evenly" if head.site.role == "draw" else "pools" if head.site.faces else "totals"
            target, source = head.target, f"{how}({head.arguments[0]})"
        with self.indented("def spread(state):"):
            self.line(self.start)
            self.line(f"return {source}", head.span)
        with self.indented("def step(state, outcome):"):
            self.line(self.start)
            first = len(self.lines)
            self.line(f"{target} = outcome")
            self.block(plain)
            used = variables_in(source, *self.lines[first:])
            self.line(f"return {tuple_of(end)}")
        return used


def sorting(step: Callable[[State], tuple[bool, State]], charge: Charge) -> Split:
    """The states for which a test holds, and the others."""

    def split(weights: Weights) -> tuple[Weights, Weights]:
        states, total = weights
        charge(len(states))
        yes: dict[State, int] = {}
        no: dict[State, int] = {}
        for state, weight in states.items():
            try:
                holds, after = step(state)
            except Undecided:
                continue
            out = yes if holds else no
            out[after] = out.get(after, 0) + weight
        return (yes, total), (no, total)

    return split


def spreading(
    spread: Callable[[State], Any], step: Callable[[State, Any], State], charge: Charge
) -> Stage:
    """Each state goes on with each of its outcomes."""

    def stage(weights: Weights) -> Weights:
        states, total = weights
        by_total: dict[int, dict[State, int]] = defaultdict(dict)
        for state, weight in states.items():
            try:
                outcomes, whole = spread(state)
            except Undecided:
                continue
            charge(len(outcomes) * (1 + (weight * whole).bit_length() // _LONG_BITS))
            out = by_total[whole]
            for outcome, ways in outcomes:
                try:
                    after = step(state, outcome)
                except Undecided:
                    continue
                out[after] = out.get(after, 0) + weight * ways
        return merged([(out, total * whole) for whole, out in by_total.items()])

    return stage


def sharing(stage: Stage, entry: Layout, end: Layout, used: set[str], charge: Charge) -> Stage:
    """Runs the stage once for all the states that differ only in variables that it leaves alone."""
    if used.issuperset(entry):
        return stage
    seen_of = _picker([at for at, name in enumerate(entry) if name in used])
    # From a result and then a state, each variable that is left alone is the state's.
    joined = _picker(
        [
            len(end) + entry.index(name) if name in entry and name not in used else at
            for at, name in enumerate(end)
        ]
    )

    def shared(weights: Weights) -> Weights:
        states, total = weights
        if len(states) == 1:
            return stage(weights)
        groups = defaultdict(list)
        for state in states:
            groups[seen_of(state)].append(state)
        if 2 * len(groups) > len(states):
            return stage(weights)
        by_total: dict[int, dict[State, int]] = defaultdict(dict)
        for group in groups.values():
            results, whole = stage(({group[0]: 1}, 1))
            out = by_total[whole]
            for state in group:
                weight = states[state]
                charge(len(results) * (1 + (weight * whole).bit_length() // _LONG_BITS))
                for result, ways in results.items():
                    after = joined(result + state)
                    out[after] = out.get(after, 0) + weight * ways
        return merged([(out, total * whole) for whole, out in by_total.items()])

    return shared


def _picker(positions: list[int]) -> Callable[[State], State]:
    if len(positions) > 1:
        return itemgetter(*positions)
    return itemgetter(slice(positions[0], positions[0] + 1) if positions else slice(0))
