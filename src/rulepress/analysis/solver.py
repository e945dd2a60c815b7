"""Running compiled rules over all outcomes at once.

A block becomes a row of stages. Each takes weighted states to weighted states, keeping only the
variables that still matter, so that states which differ in nothing else merge.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from rulepress.analysis.markov import solve_loop
from rulepress.analysis.slicing import Goal, Live, Repeat, Slicer, Solve
from rulepress.analysis.stages import (
    Charge,
    Layout,
    Outcomes,
    Split,
    Stage,
    StepWriter,
    sharing,
    sorting,
    spreading,
)
from rulepress.analysis.weights import State, Weights, merged, reduced
from rulepress.diagnostics import Span
from rulepress.language import runtime
from rulepress.language.distribution import pools, totals
from rulepress.language.failures import RuleFailure
from rulepress.language.limits import MAX_CALL_DEPTH
from rulepress.language.program import Ask, If, Program, While, reads
from rulepress.language.python import RuleError, cost_of, place_of
from rulepress.language.unbounded import Undecided

#: Cases looked at for one question.
MAX_CASES = 4_000_000
_MAX_REMEMBERED = 200_000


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
        self._solvers: dict[Goal, Callable[[State], Outcomes]] = {}
        self._random: dict[Goal, bool] = {}
        self._names = runtime.namespace(self.budget, show)
        self._names.update(
            __builtins__=program.constants,
            totals=totals,
            pools=pools,
            evenly=_evenly,
            only=_only,
        )

    def forget(self, only_if_large: bool = False) -> None:
        if not only_if_large or sum(map(len, self._memories)) > _MAX_REMEMBERED:
            for memory in self._memories:
                memory.clear()

    def solver(self, goal: Goal) -> Callable[[State], Outcomes]:
        """From the values that the routine needs to the weights of the wanted ones."""
        if goal in self._solvers:
            return self._solvers[goal]
        memory: dict[Any, Outcomes] = {}
        self._memories.append(memory)
        body, needs = self.slicer.routine(goal)
        stage = self.block(body, needs, goal.wanted)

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

        self._solvers[goal] = solve_within_depth if self.slicer.recursive(goal.routine) else solve
        return self._solvers[goal]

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
        """A stage is a roll or call with the plain lines after it, or a branch or a loop."""
        stages: list[Stage] = []
        chancy = [at for at, statement in enumerate(block) if self._is_random(statement)]
        layout, at = entry, 0
        while at < len(block) or layout != end:
            stop = next((later for later in chancy if later >= at), len(block))
            head = block[stop] if stop < len(block) else None
            if isinstance(head, If) or (stop == at and isinstance(head, While)):
                stop += 1
            elif head and stop == at:
                stop = next((later for later in chancy if later > at), len(block))
            else:
                head = None
            lines, after = block[at:stop], self._entry(block[stop:], end)
            if isinstance(head, If):
                stages.append(self._branches(lines[:-1], head, layout, after))
            elif isinstance(head, While):
                stages.append(self._loop(head, layout, after))
            elif head:
                stages.append(self._spread(head, lines[1:], layout, after))
            else:
                stages.append(self._plain(lines, layout, after))
            layout, at = after, stop
        return stages

    def _is_random(self, statement: Any) -> bool:
        """A call that can only go one way is worked out in passing, like any plain statement."""
        match statement:
            case If():
                return any(map(self._is_random, statement.then + statement.otherwise))
            case While():
                return any(map(self._is_random, statement.setup + statement.body))
            case Solve(goal):
                if goal not in self._random:
                    self._random[goal] = self.slicer.recursive(goal.routine) or any(
                        map(self._is_random, self.slicer.routine(goal).body)
                    )
                return self._random[goal]
        return isinstance(statement, Ask)

    def _entry(self, block: list[Any], after: Layout) -> Layout:
        return _layout(self.slicer.before(block, frozenset())) if block else after

    def _writer(self, lines: list[Any], entry: Layout, *ends: Layout) -> StepWriter:
        needed = {name for end in ends for name in end}
        if lines:
            needed = needed - self.slicer.after(lines[-1]) | self.slicer.before(lines, frozenset())
        unset = _layout(needed.difference(entry))
        return StepWriter(self.program, lambda call: self.solver(call.goal), entry, unset)

    def _defined(self, writer: StepWriter, *functions: str) -> list[Any]:
        writer.compiled().define_in(self._names)
        return [self._names.pop(name) for name in functions]

    def _charge(self, cost: int, span: Span | None) -> Charge:
        budget = self.budget

        def charge(cases: int) -> None:
            try:
                budget.tick(cases * cost)
            except RuleFailure as failure:
                raise RuleError(failure, span) from None

        return charge

    def _split(
        self, plain: list[Any], test: If | While | None, entry: Layout, yes: Layout, no: Layout
    ) -> Split:
        writer = self._writer(plain, entry, yes, no, tuple(reads(test)) if test else ())
        writer.sorter(plain, test, yes, no)
        span = test.span if test else plain[0].span if plain else None
        [step] = self._defined(writer, "step")
        return sorting(step, self._charge(cost_of(plain) + len(no) // 6, span))

    def _plain(self, lines: list[Any], entry: Layout, end: Layout) -> Stage:
        split = self._split(lines, None, entry, (), end)
        return lambda weights: split(weights)[1]

    def _spread(self, head: Ask | Solve, plain: list[Any], entry: Layout, end: Layout) -> Stage:
        writer = self._writer([head, *plain], entry, end)
        used = writer.spreader(head, plain, end)
        spread, step = self._defined(writer, "spread", "step")
        stage = spreading(spread, step, self._charge(cost_of(plain) + len(end) // 6, head.span))
        return sharing(stage, entry, end, used, self._charge(1 + len(end) // 6, head.span))

    def _branches(self, plain: list[Any], branch: If, entry: Layout, end: Layout) -> Stage:
        first, second = self._entry(branch.then, end), self._entry(branch.otherwise, end)
        split = self._split(plain, branch, entry, first, second)
        then = self.block(branch.then, first, end)
        otherwise = self.block(branch.otherwise, second, end)

        def stage(weights: Weights) -> Weights:
            yes, no = split(weights)
            if yes[0] and no[0]:
                return merged([then(yes), otherwise(no)])
            return then(yes) if yes[0] else otherwise(no)

        return stage

    def _loop(self, loop: While, head: Layout, end: Layout) -> Stage:
        inside = self._entry(loop.body, head)
        rolled = loop.setup if any(map(self._is_random, loop.setup)) else []
        tested = _layout({*inside, *end, *reads(loop)}) if rolled else head
        setup = self.block(rolled, head, tested)
        split = self._split([] if rolled else loop.setup, loop, tested, inside, end)
        body = self.block(loop.body, inside, head)

        def go_round(weights: Weights) -> tuple[Weights, Weights]:
            return split(setup(body(weights)))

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
