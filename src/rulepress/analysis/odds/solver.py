"""Running compiled rules over all outcomes at once."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rulepress.analysis.odds.plans import Plan
from rulepress.analysis.odds.rewriting import Rewriter
from rulepress.analysis.odds.stages import mapping, picker
from rulepress.analysis.odds.steps import Run
from rulepress.analysis.odds.views import unlike_pools
from rulepress.analysis.odds.weights import Weights, reduced
from rulepress.analysis.slicing import Goal, Slicer, State
from rulepress.diagnostics import GameError
from rulepress.language import runtime
from rulepress.language.distribution import NEGLIGIBLE
from rulepress.language.failures import OverLimit, RuleFailure, too_deep
from rulepress.language.limits import MAX_CALL_DEPTH
from rulepress.language.program import Program, Routine
from rulepress.language.python import RuleError, blame

#: Cases looked at for one question.
MAX_CASES = 4_000_000
#: Making a plan takes about as long as looking at so many cases.
_CASES_PER_PLAN = 2_000
_MAX_REMEMBERED = 200_000
_LONG_FRACTION_BITS = 2_000


class Solver:
    """Remembers each routine's distribution by the values that it reads."""

    def __init__(self, program: Program, show: Callable[[Any], str]) -> None:
        self.slicer: Slicer = Rewriter(program)
        hint = "ask about fewer dice or a simpler result, or use `rulepress simulate`"
        self.budget = runtime.Budget(MAX_CASES, "cases for exact odds", hint)
        self.tick: Callable[[int], None] = self.budget.tick
        #: How much deeper a routine may still call itself, and one that this has cut short.
        self._depth_left = MAX_CALL_DEPTH
        self._cut_short: Routine | None = None
        self._memories: list[dict[Any, Weights]] = []
        self._remembered = 0
        self._solvers: dict[Goal, Run] = {}
        self.names = runtime.namespace(self.budget, show) | {"__builtins__": program.constants}
        self.viewed = self.remembering(self._unlike_pools, tuple)

    def solve(self, goal: Goal, needed: State) -> Weights:
        """One whole question, with a budget of its own."""
        if self._remembered > _MAX_REMEMBERED:
            self._forget()
        self.budget.left = self.budget.limit
        best: Weights = {}, 1
        # Only rules that call themselves need more than the first round.
        for depth in range(2, MAX_CALL_DEPTH + 1):
            self._depth_left, self._cut_short = depth, None
            try:
                weights, total = best = self.solver(goal)(needed)
            except Exception as caught:
                self._forget()
                blamed = blame(caught)
                too_much = isinstance(blamed, RuleError) and isinstance(blamed.failure, OverLimit)
                if too_much and best[0]:
                    return best
                raise blamed from None
            if not self._cut_short:
                return best
            self._forget()
            missing = total - sum(weights.values())
            if missing / total < NEGLIGIBLE or total.bit_length() > _LONG_FRACTION_BITS:
                break
        if self._cut_short and not best[0]:
            raise RuleError(too_deep(), self._cut_short.span)
        return best

    def _forget(self) -> None:
        self._remembered = 0
        for memory in self._memories:
            memory.clear()

    def _unlike_pools(self, roll: State) -> Weights:
        dice, view, *limits = roll
        return unlike_pools(dice, view, limits, self.tick)

    def remembering(self, run: Run, key_of: Callable[[State], Any]) -> Run:
        memory: dict[Any, Weights] = {}
        self._memories.append(memory)

        def remembered(needed: State) -> Weights:
            key = key_of(needed)
            found = memory.get(key)
            if found is None:
                self.tick(20)
                found = memory[key] = reduced(run(needed))
                self._remembered += 1 + len(found[0])
            return found

        return remembered

    def solver(self, goal: Goal) -> Run:
        """From the values that the routine needs to the weights of the wanted ones."""
        if goal not in self._solvers:
            if self.slicer.recursive(goal.routine):
                solve = self._limited(
                    Plan(self, goal).run, self.slicer.program.routines[goal.routine]
                )
            else:
                wider = self.slicer.wider(goal)
                run = self._borrowing(goal, wider) if wider else Plan(self, goal).run
                solve = self.remembering(run, tuple)
            self._solvers[goal] = solve
        return self._solvers[goal]

    def _borrowing(self, goal: Goal, wider: Goal) -> Run:
        """Makes do with a wider goal's plan, until that fails or has cost as much as a new one."""
        solve, budget = self.solver(wider), self.budget
        narrowed = mapping(picker(wider.wanted, goal.wanted), self.tick, 1)
        allowance = _CASES_PER_PLAN
        own: Run | None = None

        def run(needed: State) -> Weights:
            nonlocal allowance, own
            if own is None:
                kept = max(0, budget.left - allowance)
                budget.left -= kept
                try:
                    with suppress(GameError, RuleFailure):
                        states, total = narrowed(solve(needed))
                        if sum(states.values()) == total:
                            return states, total
                finally:
                    allowance = budget.left
                    budget.left += kept
                own = Plan(self, goal).run
            return own(needed)

        return run

    def _limited(self, run: Run, routine: Routine) -> Run:
        """For a routine that calls itself: what goes too deep is not counted."""
        solve = self.remembering(run, lambda needed: (needed, self._depth_left))

        def within_depth(needed: State) -> Weights:
            if not self._depth_left:
                self._cut_short = routine
                return {}, 1
            self._depth_left -= 1
            try:
                return solve(needed)
            finally:
                self._depth_left += 1

        return within_depth
