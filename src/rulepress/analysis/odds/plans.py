"""A sliced routine as a row of stages.

Each keeps only the variables that still matter, so that states which differ in nothing else merge.
"""

from typing import Any, NamedTuple

from rulepress.analysis.odds.markov import solve_loop
from rulepress.analysis.odds.parts import ends_in
from rulepress.analysis.odds.rewriting import makes_text
from rulepress.analysis.odds.stages import (
    Stage,
    adding,
    mapping,
    picker,
    sharing,
    sorting,
    spreading,
)
from rulepress.analysis.odds.steps import Leave, Run, Solving, Steps
from rulepress.analysis.odds.weights import Weights, merged
from rulepress.analysis.slicing import Goal, Layout, Repeat, State, read_in, set_in
from rulepress.analysis.subtotals import adds_to
from rulepress.diagnostics import Span
from rulepress.language.compiled import If, Set, While, reads, state_in, tuple_of, walk
from rulepress.language.failures import too_deep
from rulepress.language.python import RuleError, cost_of, place_of
from rulepress.language.runtime import as_failure

#: Holding so many variables costs as much as one more case.
_HELD_PER_CASE = 6


class _Cut(NamedTuple):
    """Lines that stop at the first roll on each way."""

    lines: list[Any]
    #: That of the longest way.
    cost: int
    always_rolls: bool


class Plan:
    """Runs one routine towards one goal."""

    def __init__(self, solving: Solving, goal: Goal) -> None:
        self.solving, self.slicer, self.tick = solving, solving.slicer, solving.tick
        body, self.needs = self.slicer.routine(goal)
        recursive = self.slicer.recursive(goal.routine)
        fixed = set() if recursive else set(self.needs) - set_in(body)
        self.steps = Steps(solving, fixed)
        self._merges_freely = not makes_text(body)
        self._before, self._last = self._in_parts(body, goal.wanted)

    def run(self, needed: State) -> Weights:
        self.steps.names.update(zip(self.needs, needed, strict=True))
        return self._last(self._before(needed))

    def _in_parts(self, body: list[Any], end: Layout) -> tuple[Run, Stage]:
        """What is rolled before an input is first read is remembered for all of its values."""
        entry = self.steps.layout(self.needs)
        run, start, rolled = self._opening(entry), 0, self.slicer.next_random(body)
        unread = self.steps.fixed - state_in(self.steps.fixed)
        for at, line in enumerate(body):
            if not unread or rolled >= len(body) - 1:
                break
            read = unread & read_in([line])
            if read and at > rolled:
                after = self._entry(body[at:], end)
                run = _then(run, self._block(body[start:at], entry, after))
                key_of = picker(self.needs, [name for name in self.needs if name not in unread])
                run = self.solving.remembering(run, key_of)
                start, entry, rolled = at, after, self.slicer.next_random(body, at)
            unread = unread - read
        return run, self._block(body[start:], entry, end)

    def _opening(self, entry: Layout) -> Run:
        first = picker(self.needs, entry)
        return lambda needed: ({first(needed): 1}, 1)

    def _block(self, block: list[Any], entry: Layout, end: Layout) -> Stage:
        """Compiled when a state first comes to it, which in most branches none does."""
        if not block and entry == end:
            return _unchanged
        stages: list[tuple[Stage, Span | None]] = []

        def in_turn(weights: Weights) -> Weights:
            if weights[0] and not stages:
                stages.extend(self._stages(block, entry, end))
            for stage, span in stages:
                try:
                    weights = stage(weights)
                except Exception as caught:
                    failure = too_deep() if type(caught) is RecursionError else as_failure(caught)
                    if failure is None:
                        raise
                    raise RuleError(failure, place_of(caught) or span) from None
            return weights

        return in_turn

    def _stages(
        self, block: list[Any], layout: Layout, end: Layout
    ) -> list[tuple[Stage, Span | None]]:
        """A stage is a roll, call, fork or loop with the plain lines after it, or only those."""
        stages: list[tuple[Stage, Span | None]] = []
        at = 0
        while at < len(block) or layout != end:
            first = self.slicer.next_random(block, at)
            head = block[first] if first < len(block) else None
            stop = self.slicer.next_random(block, first + 1)
            if isinstance(head, If):
                build = self._fork
            elif not head or first > at:
                build, stop = self._plain, first
            elif isinstance(head, While):
                # The lines after a loop run for each way out of each round, so they must be few.
                build, stop = self._loop, stop if cost_of(block[at + 1 : stop]) == 1 else at + 1
            elif ends_in(block[at + 1 : stop]):
                # States merge where a part's branches meet, as they do after any fork.
                build, stop = self._spread, at + 2
            else:
                build = self._spread
            lines, after = block[at:stop], self._entry(block[stop : stop + 1], end)
            stages.append((build(lines, layout, after), lines[0].span if lines else None))
            layout, at = after, stop
        return stages

    def _entry(self, block: list[Any], end: Layout) -> Layout:
        return self.steps.layout(self.slicer.before(block, frozenset())) if block else end

    def _plain(self, lines: list[Any], entry: Layout, end: Layout) -> Stage:
        writer = self.steps.writer(lines, entry, end)
        writer.block(lines)
        writer.line(f"return {tuple_of(end)}")
        return mapping(writer.step(), self.tick, cost_of(lines) + len(end) // _HELD_PER_CASE)

    def _spread(self, lines: list[Any], entry: Layout, end: Layout) -> Stage:
        head, plain, holding = lines[0], lines[1:], len(end) // _HELD_PER_CASE
        outcomes = self.steps.outcomes(head, entry)
        step = self.steps.following(head, plain, entry, end)
        ways = ends_in(plain) or [plain]
        stage = spreading(outcomes, step, self.tick, max(map(cost_of, ways)) + holding)
        if entry and not (used := read_in(lines) | set_in(lines)).issuperset(entry):
            stage = sharing(stage, entry, end, used, self.tick, 1 + holding)
        for name in sorted(set_in(plain).intersection(entry, end)) if self._merges_freely else ():
            if _is_running_total(name, lines):
                return adding(stage, entry.index(name), end.index(name), self.tick, 1 + holding)
        return stage

    def _fork(self, lines: list[Any], entry: Layout, end: Layout) -> Stage:
        """Each state runs to the end of the lines, or to the first roll on its way."""
        join = self.slicer.next_random(lines) + 1
        tail = lines[join:]
        joined = self._entry(tail, end)
        ways: list[Stage] = [_unchanged]

        def cut(block: list[Any]) -> _Cut:
            at = self.slicer.next_random(block)
            plain, rest = block[:at], block[at:]
            if not rest:
                return _Cut(plain, cost_of(plain), False)
            if len(rest) == 1 and isinstance(branch := rest[0], If):
                then, other = cut(branch.then), cut(branch.otherwise)
                last = If(branch.test, then.lines, other.lines, branch.span)
                cost = cost_of(plain) + max(then.cost, other.cost)
                return _Cut([*plain, last], cost, then.always_rolls and other.always_rolls)
            layout = self._entry(rest, joined)
            ways.append(self._block(rest, layout, joined))
            return _Cut([*plain, Leave(len(ways) - 1, layout)], cost_of(plain), True)

        head, cost, always_rolls = cut(lines[:join])
        writer = self.steps.writer(lines, entry, end)
        writer.block(head if always_rolls else [*head, *tail, Leave(0, end)])
        cost += (cost_of(tail) if tail else 0) + len(end) // _HELD_PER_CASE
        split, finish = sorting(writer.step(), self.tick, cost), self._block(tail, joined, end)

        def stage(weights: Weights) -> Weights:
            parts, total = split(weights[0]), weights[1]
            done = parts.pop(0, {}), total
            # Not a comprehension, whose frame would count against rules that call themselves.
            rolled = []
            for way, states in parts.items():
                rolled.append(ways[way]((states, total)))
            return merged([done, finish(merged(rolled))]) if rolled else done

        return stage

    def _loop(self, lines: list[Any], entry: Layout, end: Layout) -> Stage:
        loop, *tail = lines
        inside = self._entry(loop.body, entry)
        rolls = self.slicer.next_random(loop.setup) < len(loop.setup)
        rolled, plain = loop.setup if rolls else [], [] if rolls else loop.setup
        after = {*inside, *self._entry(tail, end), *reads(loop)}
        tested = self.steps.layout(after) if rolls else entry
        setup, body = self._block(rolled, entry, tested), self._block(loop.body, inside, entry)
        onward: list[Any] = [Leave(1, inside)]
        writer = self.steps.writer(plain, tested, after)
        writer.block([*plain, If(loop.test, onward, [], loop.span), *tail, Leave(0, end)])
        split = sorting(writer.step(), self.tick, cost_of(plain))

        def test(weights: Weights) -> tuple[Weights, Weights]:
            states, total = setup(weights)
            parts = split(states)
            return (parts[1], total), (parts[0], total)

        def go_round(weights: Weights) -> tuple[Weights, Weights]:
            return test(body(weights))

        def stage(weights: Weights) -> Weights:
            # The chain's states are those past the test, where the fewest variables matter.
            again, out = test(weights)
            done = [out]
            while again[0] and isinstance(loop, Repeat):
                again, out = go_round(again)
                done.append(out)
            if again[0]:
                done.append(solve_loop(again, go_round, self.tick))
            return merged(done)

        return stage


def _is_running_total(name: str, lines: list[Any]) -> bool:
    """Whether the lines add to the variable, and do nothing else with it."""
    return all(
        adds_to(name, line.code)
        if type(line) is Set and line.target == name
        else name not in reads(line) and (type(line) in (Set, If) or name not in set_in([line]))
        for line in walk(lines)
    )


def _unchanged(weights: Weights) -> Weights:
    return weights


def _then(run: Run, stage: Stage) -> Run:
    return lambda needed: stage(run(needed))
