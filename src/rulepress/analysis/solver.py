"""Running compiled rules over all outcomes at once.

A block becomes a row of stages. Each takes weighted states to weighted states, keeping only the
variables that still matter, so that states which differ in nothing else merge.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from rulepress.analysis.markov import solve_loop
from rulepress.analysis.slicing import Live, Repeat, Slicer, Solve
from rulepress.analysis.stages import Layout, Outcomes, StageWriter
from rulepress.analysis.weights import State, Weights, merged, reduced
from rulepress.language import runtime
from rulepress.language.distribution import pools, totals
from rulepress.language.failures import RuleFailure
from rulepress.language.limits import MAX_CALL_DEPTH
from rulepress.language.program import Ask, If, Program, While, reads, walk
from rulepress.language.python import PythonWriter, RuleError, place_of
from rulepress.language.unbounded import Undecided

#: Cases looked at for one question.
MAX_CASES = 4_000_000
_MAX_REMEMBERED = 200_000

Stage = Callable[[Weights], Weights]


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
        self._certain: dict[tuple[str, Layout], bool] = {}
        self._names = runtime.namespace(self.budget, show)
        self._names.update(
            __builtins__=program.constants,
            Undecided=Undecided,
            merged=merged,
            totals=totals,
            pools=pools,
            evenly=_evenly,
            only=_only,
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
        body, needs = self.slicer.routine(name, wanted)
        stage = self.block(body, needs, wanted)

        def solve(needed: State) -> Outcomes:
            if needed not in memory:
                self.budget.tick(20)
                states, total = reduced(stage(({needed: 1}, 1)))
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
        """Compiled when a state first comes to it, which in most branches none does."""
        stages: list[Stage] = []

        def in_turn(weights: Weights) -> Weights:
            if weights[0] and not stages:
                stages.extend(self._stages(block, entry, end))
            for stage in stages:
                weights = stage(weights)
            return weights

        return in_turn

    def _stages(self, block: list[Any], entry: Layout, end: Layout) -> list[Stage]:
        stages: list[Stage] = []
        layout, at = entry, 0
        while at < len(block) or layout != end:
            head = block[at] if at < len(block) and self._is_random(block[at]) else None
            at += head is not None
            if isinstance(head, If | While):
                after = end if at == len(block) else _layout(self.slicer.after(head))
                build: Any = self._branches if isinstance(head, If) else self._loop
                stages.append(build(head, layout, after))
            else:
                start = at
                while at < len(block) and not self._is_random(block[at]):
                    at += 1
                after = end if at == len(block) else self._entry(block[at:], end)
                writer = StageWriter(self.program, self.solver, layout)
                stages.append(self._define(writer.expansion(head, block[start:at], after)))
            layout = after
        return stages

    def _is_random(self, statement: Any) -> bool:
        """A call that can only go one way is worked out in passing, like any plain statement."""
        return any(
            isinstance(inner, Ask) or (isinstance(inner, Solve) and not self._is_certain(inner))
            for inner in walk([statement])
        )

    def _is_certain(self, call: Solve) -> bool:
        key = call.routine, call.wanted
        if key not in self._certain:
            self._certain[key] = not self.slicer.recursive(call.routine) and not any(
                map(self._is_random, self.slicer.routine(*key).body)
            )
        return self._certain[key]

    def _entry(self, block: list[Any], after: Layout) -> Layout:
        return _layout(self.slicer.before(block, frozenset())) if block else after

    def _define(self, writer: PythonWriter) -> Any:
        writer.compiled().define_in(self._names)
        return self._names.pop("stage")

    def _branches(self, branch: If, entry: Layout, end: Layout) -> Stage:
        first, second = self._entry(branch.then, end), self._entry(branch.otherwise, end)
        split = self._define(
            StageWriter(self.program, self.solver, entry).split(branch, first, second)
        )
        then = self.block(branch.then, first, end)
        otherwise = self.block(branch.otherwise, second, end)

        def stage(weights: Weights) -> Weights:
            yes, no = split(weights)
            return merged([then(yes), otherwise(no)])

        return stage

    def _loop(self, loop: While, head: Layout, end: Layout) -> Stage:
        inside = self._entry(loop.body, head)
        rolled = loop.setup if any(map(self._is_random, loop.setup)) else []
        tested = _layout({*inside, *end, *reads(loop)}) if rolled else head
        setup = self.block(rolled, head, tested)
        writer = StageWriter(self.program, self.solver, tested)
        split = self._define(writer.split(loop, inside, end, [] if rolled else loop.setup))
        body = self.block(loop.body, inside, head)

        def go_round(weights: Weights) -> tuple[Weights, Weights]:
            halves: tuple[Weights, Weights] = split(setup(body(weights)))
            return halves

        def stage(weights: Weights) -> Weights:
            # The chain's states are those past the test, where the fewest variables matter.
            again, out = split(setup(weights))
            done = [out]
            while again[0] and isinstance(loop, Repeat):
                again, out = go_round(again)
                done.append(out)
            try:
                done += [solve_loop(again, go_round, self.budget.tick)] if again[0] else []
            except RuleFailure as failure:
                raise RuleError(failure, place_of(failure) or loop.span) from None
            return merged(done)

        return stage


def _layout(live: Live | set[str]) -> Layout:
    return tuple(sorted(live))


def _evenly(options: Sequence[Any]) -> Outcomes:
    return Counter(options).items(), len(options)


def _only(outcomes: Outcomes) -> Any:
    for outcome, _ in outcomes[0]:
        return outcome
    raise Undecided
