"""Writing one stage of the solver: a function from weighted states to weighted states."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any

from rulepress.analysis.slicing import Solve
from rulepress.analysis.weights import State
from rulepress.diagnostics import Span
from rulepress.language.program import (
    Ask,
    If,
    Program,
    While,
    reads,
    tuple_of,
    variables_in,
    walk,
    writes,
)
from rulepress.language.python import PythonWriter, cost_of

#: The variables that a state holds, in order.
Layout = tuple[str, ...]
Outcomes = tuple[Iterable[tuple[Any, int]], int]
Solvers = Callable[[str, Layout], Callable[[State], Outcomes]]


def _read_by(statement: Any) -> set[str]:
    return variables_in(*statement.arguments) if isinstance(statement, Solve) else reads(statement)


def _set_in(statements: Sequence[Any]) -> set[str]:
    return set().union(*(getattr(one, "targets", writes(one)) for one in walk(list(statements))))


class StageWriter(PythonWriter):
    def __init__(self, program: Program, solver: Solvers, entry: Layout) -> None:
        super().__init__(program)
        self.solver = solver
        self.entry = entry
        self.unset: list[str] = []

    def block(self, block: Sequence[Any]) -> None:
        for statement in block:
            if isinstance(statement, Solve):
                result = f"only({self._solved(statement)})"
                self.line(f"{tuple_of(statement.targets)} = {result}", statement.span)
            else:
                super().block([statement])

    def _solved(self, call: Solve) -> str:
        solve = self.program.constant(self.solver(call.routine, call.wanted))
        return f"{solve}({tuple_of(call.arguments)})"

    def _start(self, statements: list[Any], *layouts: Layout) -> None:
        """Variables that no state holds yet are `none`."""
        self.line("states, total = weights")
        used = {name for layout in layouts for name in layout}
        for statement in walk(statements):
            used |= _read_by(statement)
        self.unset = sorted(used - set(self.entry))
        self._unset(self.unset)

    def _unset(self, names: Container[str]) -> None:
        if cleared := [name for name in self.unset if name in names]:
            self.line(" = ".join([*cleared, "None"]))

    def _keep(self, into: str, layout: Layout, weight: str) -> None:
        self.line(f"key = {tuple_of(layout)}")
        self.line(f"{into}[key] = {into}[key] + {weight} if key in {into} else {weight}")

    def split(
        self, test: If | While, yes: Layout, no: Layout, plain: Sequence[Any] = ()
    ) -> StageWriter:
        """Run the plain statements, and then part the states by the test."""
        with self.indented("def stage(weights):"):
            self._start(list(plain), yes, no, tuple(reads(test)))
            self.line("yes, no = {}, {}")
            self.line(f"tick(len(states) * {cost_of(list(plain))})", test.span)
            with self.indented(f"for {tuple_of(self.entry)}, weight in states.items():"):
                self._unset(_set_in(plain))
                with self.indented("try:"):
                    self.block(plain)
                    with self.indented(f"if {test.test}:", test.span):
                        self._keep("yes", yes, "weight")
                    with self.indented("else:"):
                        self._keep("no", no, "weight")
                self.line("except Undecided: pass")
            self.line("return (yes, total), (no, total)")
        return self

    def expansion(self, head: Ask | Solve | None, plain: list[Any], end: Layout) -> StageWriter:
        """For each state and each outcome of `head`, run the plain statements after it."""
        if isinstance(head, Solve):
            target, source = tuple_of(head.targets), self._solved(head)
        elif head:
            spread = (
                "evenly" if head.site.role == "draw" else "pools" if head.site.faces else "totals"
            )
            target, source = head.target, f"{spread}({head.arguments[0]})"
        else:
            target, source = "_", "((None, 1),), 1"
        span: Span | None = head.span if head else plain[0].span if plain else None
        changed = _set_in(plain)
        with self.indented("def stage(weights):"):
            self._start(plain, end)
            self.line("cases = {}")
            with self.indented("for state, weight in states.items():"):
                self.line(f"{tuple_of(self.entry)} = state")
                self._unset(changed | _set_in([head] if head else []))
                self.line(f"try: outcomes, whole = {source}", span)
                self.line("except Undecided: continue")
                size = "(1 + (weight * whole).bit_length() // 2000)"
                self.line(f"tick(len(outcomes) * {cost_of(plain) + len(end) // 6} * {size})", span)
                self.line("if whole not in cases: cases[whole] = {}")
                self.line("out = cases[whole]")
                with self.indented("for outcome, ways in outcomes:"):
                    self._unset(changed)
                    if not changed.isdisjoint(self.entry):
                        self.line(f"{tuple_of(self.entry)} = state")
                    self.line(f"{target} = outcome")
                    with self.indented("try:"):
                        self.block(plain)
                    self.line("except Undecided: continue")
                    self._keep("out", end, "weight * ways")
            self.line("return merged([(out, total * whole) for whole, out in cases.items()])")
        return self
