"""Running compiled rules over all outcomes at once.

A block becomes a row of stages. Each takes weighted states to weighted states, keeping only the
variables that still matter, so that states which differ in nothing else merge.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from rulepress.analysis.markov import solve_loop
from rulepress.analysis.slicing import Live, Repeat, Slicer, Solve, is_random
from rulepress.analysis.weights import State, Weights, merged, reduced
from rulepress.diagnostics import Span
from rulepress.language import runtime
from rulepress.language.distribution import pools, totals
from rulepress.language.failures import RuleFailure
from rulepress.language.limits import MAX_CALL_DEPTH
from rulepress.language.program import Ask, If, Program, While, reads, walk, writes
from rulepress.language.python import PythonWriter, RuleError, cost_of, place_of
from rulepress.language.unbounded import Undecided

#: Cases looked at for one question.
MAX_CASES = 4_000_000
_MAX_REMEMBERED = 200_000

Layout = tuple[str, ...]
Stage = Callable[[Weights], Weights]
Outcomes = tuple[Iterable[tuple[Any, int]], int]


class Solver:
    """Remembers each routine's distribution by the values that it reads."""

    def __init__(self, program: Program, show: Callable[[Any], str]) -> None:
        self.program = program
        self.slicer = Slicer(program)
        hint = "ask about fewer dice or a simpler result, or use `rulepress simulate`"
        self.budget = runtime.Budget(MAX_CASES, "cases for exact odds", hint)
        #: How much deeper a routine may still call itself, and whether that has cut any case off.
        self.depth_left = MAX_CALL_DEPTH
        self.cut_short = False
        self._memories: list[dict[Any, Outcomes]] = []
        self._solvers: dict[tuple[str, Layout], Callable[[State], Outcomes]] = {}
        self._names = runtime.namespace(self.budget, show)
        self._names.update(
            Undecided=Undecided, merged=merged, totals=totals, pools=pools, evenly=_evenly
        )

    def forget(self, only_if_large: bool = False) -> None:
        if not only_if_large or sum(map(len, self._memories)) > _MAX_REMEMBERED:
            for memory in self._memories:
                memory.clear()

    def solver(self, name: str, wanted: Layout) -> Callable[[State], Outcomes]:
        """From the values that the routine needs to the weights of the wanted ones."""
        if (name, wanted) in self._solvers:
            return self._solvers[name, wanted]
        memory: dict[Any, Outcomes] = {}
        self._memories.append(memory)
        stages: list[Stage] = []

        def solve(needed: State) -> Outcomes:
            if needed not in memory:
                if not stages:
                    body, needs = self.slicer.routine(name, wanted)
                    stages.append(self.block(body, needs, wanted))
                self.budget.tick(20)
                states, total = reduced(stages[0](({needed: 1}, 1)))
                memory[needed] = tuple(states.items()), total
            return memory[needed]

        def solve_within_depth(needed: State) -> Outcomes:
            if not self.depth_left:
                self.cut_short = True
                return (), 1
            self.depth_left -= 1
            try:
                if (needed, self.depth_left) not in memory:
                    memory[needed, self.depth_left] = solve(needed)
                    del memory[needed]
                return memory[needed, self.depth_left]
            finally:
                self.depth_left += 1

        self._solvers[name, wanted] = solve_within_depth if self.slicer.recursive(name) else solve
        return self._solvers[name, wanted]

    def block(self, block: list[Any], entry: Layout, end: Layout) -> Stage:
        stages: list[Stage] = []
        layout, at = entry, 0
        while at < len(block) or layout != end:
            head = block[at] if at < len(block) and is_random(block[at]) else None
            at += head is not None
            if isinstance(head, If | While):
                after = end if at == len(block) else _layout(self.slicer.after(head))
                build: Any = self._branches if isinstance(head, If) else self._loop
                stages.append(build(head, layout, after))
            else:
                start = at
                while at < len(block) and not is_random(block[at]):
                    at += 1
                after = end if at == len(block) else self._entry(block[at:], end)
                writer = _StageWriter(self, layout)
                stages.append(self._define(writer.expansion(head, block[start:at], after)))
            layout = after
        return stages[0] if len(stages) == 1 else partial(_in_turn, stages)

    def _entry(self, block: list[Any], after: Layout) -> Layout:
        return _layout(self.slicer.before(block, frozenset())) if block else after

    def _define(self, writer: PythonWriter) -> Any:
        writer.compiled().define_in(self._names)
        self._names.update(self.program.constants)
        return self._names.pop("stage")

    def _branches(self, branch: If, entry: Layout, end: Layout) -> Stage:
        first, second = self._entry(branch.then, end), self._entry(branch.otherwise, end)
        split = self._define(_StageWriter(self, entry).split(branch, first, second))
        then = self.block(branch.then, first, end)
        otherwise = self.block(branch.otherwise, second, end)

        def stage(weights: Weights) -> Weights:
            yes, no = split(weights)
            return merged([then(yes) if yes[0] else yes, otherwise(no) if no[0] else no])

        return stage

    def _loop(self, loop: While, head: Layout, end: Layout) -> Stage:
        inside = self._entry(loop.body, head)
        tested = _layout({*inside, *end, *reads(loop)}) if loop.setup else head
        setup = self.block(loop.setup, head, tested)
        split = self._define(_StageWriter(self, tested).split(loop, inside, end))
        body = self.block(loop.body, inside, head)

        def go_round(weights: Weights) -> tuple[Weights, Weights]:
            again, out = split(setup(weights))
            return body(again) if again[0] else again, out

        def stage(weights: Weights) -> Weights:
            if not isinstance(loop, Repeat):
                try:
                    return solve_loop(weights, go_round, self.budget.tick)
                except RuleFailure as failure:
                    raise RuleError(failure, place_of(failure) or loop.span) from None
            done = []
            while weights[0]:
                weights, out = go_round(weights)
                done.append(out)
            return merged(done)

        return stage


def _layout(live: Live | set[str]) -> Layout:
    return tuple(sorted(live))


def _in_turn(stages: list[Stage], weights: Weights) -> Weights:
    for stage in stages:
        weights = stage(weights)
    return weights


def _evenly(options: Sequence[Any]) -> Outcomes:
    return Counter(options).items(), len(options)


def _tuple(parts: Iterable[str]) -> str:
    return f"({''.join(f'{part}, ' for part in parts)})"


class _StageWriter(PythonWriter):
    def __init__(self, solver: Solver, entry: Layout) -> None:
        super().__init__(solver.program)
        self.solver = solver
        self.entry = entry

    def _start(self, statements: list[Any], *layouts: Layout) -> None:
        """Variables that no state holds yet are `none`."""
        self.line("states, total = weights")
        used = {name for layout in layouts for name in layout}
        for statement in walk(statements):
            used |= set() if isinstance(statement, Solve) else reads(statement)
        if unset := sorted(used - set(self.entry)):
            self.line(" = ".join([*unset, "None"]))

    def _keep(self, into: str, layout: Layout, weight: str) -> None:
        self.line(f"key = {_tuple(layout)}")
        self.line(f"{into}[key] = {into}[key] + {weight} if key in {into} else {weight}")

    def split(self, test: If | While, yes: Layout, no: Layout) -> _StageWriter:
        with self.indented("def stage(weights):"):
            self._start([], yes, no, _layout(reads(test)))
            self.line("yes, no = {}, {}")
            self.line("tick(len(states))", test.span)
            with self.indented(f"for {_tuple(self.entry)}, weight in states.items():"):
                with self.indented("try:"):
                    with self.indented(f"if {test.test}:", test.span):
                        self._keep("yes", yes, "weight")
                    with self.indented("else:"):
                        self._keep("no", no, "weight")
                self.line("except Undecided: pass")
            self.line("return (yes, total), (no, total)")
        return self

    def expansion(self, head: Ask | Solve | None, plain: list[Any], end: Layout) -> _StageWriter:
        """For each state and each outcome of `head`, run the plain statements after it."""
        if isinstance(head, Solve):
            solve = self.program.constant(self.solver.solver(head.routine, head.wanted))
            target, source = _tuple(head.targets), f"{solve}({_tuple(head.arguments)})"
        elif head:
            spread = (
                "evenly" if head.site.role == "draw" else "pools" if head.site.faces else "totals"
            )
            target, source = head.target, f"{spread}({head.arguments[0]})"
        else:
            target, source = "_", "((None, 1),), 1"
        span: Span | None = head.span if head else plain[0].span if plain else None
        changed = set().union(*map(writes, walk(plain))) & set(self.entry)
        with self.indented("def stage(weights):"):
            self._start(plain, end)
            self.line("cases = {}")
            with self.indented("for state, weight in states.items():"):
                self.line(f"{_tuple(self.entry)} = state")
                self.line(f"try: outcomes, whole = {source}", span)
                self.line("except Undecided: continue")
                size = "(1 + (weight * whole).bit_length() // 2000)"
                self.line(f"tick(len(outcomes) * {cost_of(plain) + len(end) // 6} * {size})", span)
                self.line("if whole not in cases: cases[whole] = {}")
                self.line("out = cases[whole]")
                with self.indented("for outcome, ways in outcomes:"):
                    if changed:
                        self.line(f"{_tuple(self.entry)} = state")
                    self.line(f"{target} = outcome")
                    with self.indented("try:"):
                        self.block(plain)
                    self.line("except Undecided: continue")
                    self._keep("out", end, "weight * ways")
            self.line("return merged([(out, total * whole) for whole, out in cases.items()])")
        return self
