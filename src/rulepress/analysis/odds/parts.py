"""Turning lines into a call, if they do not look at what states differ in.

An attack's dice do not depend on the damage so far. As a call they are solved once, and each state
goes on with the few results that they come to. So `if d20 > 9: total += d8` becomes a call that
gives the way that it took and the d8, and then `if way == 1: total += that`.
"""

from itertools import count
from typing import Any

from rulepress.analysis.slicing import Repeat, Slicer, Solve, read_by, read_in, set_in
from rulepress.analysis.subtotals import with_stand_ins
from rulepress.language.compiled import If, Set, While, walk

#: Holds the way that a part has taken, for the line after it to finish.
_WAY = "v_0way"
#: That line tries each of them in turn.
_MOST_ENDS = 8
#: A part takes as much of the stack as a call, and a long chain of calls has none to spare.
_MOST_CALLED = 4


def set_apart(block: list[Any], slicer: Slicer) -> bool:
    """Rewrites a sliced block, and says whether it did."""
    return _Finder(slicer).block(block, set())


def ends_in(block: list[Any]) -> list[list[Any]]:
    """If the first line finishes the ways of a part, what it does for each."""
    match block:
        case [If(test, end, others), *_] if test.startswith(_WAY):
            return [end, *ends_in(others)]
    return []


class _Finder:
    """`varying` is a guess at what states differ in. A wrong one only costs time."""

    def __init__(self, slicer: Slicer) -> None:
        self.slicer = slicer
        self.names = (f"v_{number}piece" for number in count())

    def block(self, block: list[Any], varying: set[str]) -> bool:
        changed, passed, tried = False, 0, 0
        while (at := self.slicer.next_random(block, passed)) < len(block):
            varying = self._after(block[passed:at], varying)
            part = None
            if at >= tried and (held := self._held(block[at:], varying)):
                part = _Part(block[at:], held, self)
                tried = at + part.size - 1
            if part and (call := self._call(part, block[at : at + part.size], varying)):
                varying = varying | set_in(block[at : at + part.size])
                block[at : at + part.size] = call, *part.rest
                changed, passed, tried = True, at + 1 + len(part.rest), 0
            else:
                changed |= self._within(block[at], varying)
                varying, passed = varying | set_in([block[at]]), at + 1
        return changed

    def _held(self, block: list[Any], varying: set[str]) -> set[str]:
        """What a part would have to leave alone. A last call is as good as a part already."""
        if type(block[0]) is Solve and self.slicer.next_random(block, 1) == len(block):
            return set()
        return varying & self.slicer.before(block, frozenset())

    def _after(self, plain: list[Any], varying: set[str]) -> set[str]:
        for line in plain:
            if varying and varying & read_in([line]):
                varying = varying | set_in([line])
            elif type(line) is Set:
                varying = varying - {line.target}
        return varying

    def _within(self, line: Any, varying: set[str]) -> bool:
        if type(line) is If:
            return self.block(line.then, varying) | self.block(line.otherwise, varying)
        if isinstance(line, While):
            rounds_left = {line.test} if type(line) is Repeat else set()
            return self.block(line.body, varying | (set_in([line]) - rounds_left))
        return False

    def _call(self, part: _Part, lines: list[Any], varying: set[str]) -> Solve | None:
        """It is worth making for a part that comes to fewer values than it has rolls and forks."""
        steps = [line for line in walk(part.own) if type(line) is not Set]
        if len(steps) < 2 or any(map(self._goes_deep, steps)):
            return None
        wanted = set_in(part.own) & (self.slicer.after(lines[-1]) | read_in(part.rest))
        if len(wanted) >= len(steps):
            return None
        for line in part.own:
            if isinstance(line, While):
                self._within(line, varying)
        goal = self.slicer.part(part.own, tuple(sorted(wanted)))
        # What is set on one way seems to be needed on the others, where nothing looks at it.
        known, needs = self.slicer.before(lines, frozenset()), self.slicer.routine(goal).needs
        arguments = tuple(name if name in known else "None" for name in needs)
        return Solve(goal, goal.wanted, arguments, lines[0].span)

    def _goes_deep(self, line: Any) -> bool:
        effects = self.slicer.program.effects
        return type(line) is Solve and len(effects(line.goal.routine).calls) > _MOST_CALLED


class _Part:
    """The first `size` lines of a block, as `own` lines that leave `held` alone and the `rest`."""

    def __init__(self, block: list[Any], held: set[str], finder: _Finder) -> None:
        self.held, self.finder, self.span = held, finder, block[0].span
        self._ends: list[list[Any]] = []
        self._ends_roll = False
        self.own, others = self._parted(block)
        self.size = len(self.own)
        self.rest = self._rest_of(others[0]) if others else []
        self.size += len(self.rest)

    def _parted(self, block: list[Any]) -> tuple[list[Any], list[Any]]:
        for at, line in enumerate(block):
            if self.held & read_in([line]) or self.held & set_in([line]):
                return block[:at], block[at:]
        return block[:], []

    def _rest_of(self, line: Any) -> list[Any]:
        """Takes what it can of the first line that touches what is held."""
        if not self._is_own_fork(line):
            several = sum(type(own) is not Set for own in self.own) > 1
            return [self._without_pieces(line, self.own)] if several else []
        fork, rest = self._without_ends([line]), list[Any]()
        # An end that rolls would hold every state with every result of the part, unmerged.
        if len(self._ends) <= _MOST_ENDS and not self._ends_roll:
            self.own += fork
            for way, end in reversed([*enumerate(self._ends, 1)]):
                rest = [If(f"{_WAY} == {way}", end, rest, line.span)]
        return rest

    def _is_own_fork(self, line: Any) -> bool:
        return type(line) is If and self.held.isdisjoint(read_by(line.test))

    def _without_ends(self, branch: list[Any]) -> list[Any]:
        """Cuts each way short where it comes to what is held, and numbers the end that is cut."""
        own, end = self._parted(branch)
        if len(end) == 1 and self._is_own_fork(fork := end[0]):
            then, other = self._without_ends(fork.then), self._without_ends(fork.otherwise)
            return [*own, If(fork.test, then, other, fork.span)]
        if end:
            self._ends_roll |= self.finder.slicer.next_random(end) < len(end)
            self._ends.append([self._without_pieces(end[0], own), *end[1:]])
        return [*own, Set(_WAY, str(len(self._ends) if end else 0), self.span)]

    def _without_pieces(self, line: Any, own: list[Any]) -> Any:
        """Moves to the end of `own` the pieces of the line that leave what is held alone."""

        def stand_in(piece: str) -> str | None:
            if (read := read_by(piece)) and self.held.isdisjoint(read):
                own.append(Set(name := next(self.finder.names), piece, line.span))
                return name
            return None

        if type(line) is Set and read_by(line.code) - self.held:
            return line._replace(code=with_stand_ins(line.code, stand_in))
        if type(line) is If and read_by(line.test) - self.held:
            return line._replace(test=with_stand_ins(line.test, stand_in))
        return line
