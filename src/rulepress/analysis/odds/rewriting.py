"""Slices as the solver wants them: with few states, and with their rolls marked."""

from typing import Any

from rulepress.analysis.odds.hoisting import hoist
from rulepress.analysis.odds.narrowing import narrow
from rulepress.analysis.slicing import Live, Slicer, Solve
from rulepress.language.program import Ask, If, Program, Require, Set, While, code_of, walk


class Rewriter(Slicer):
    def __init__(self, program: Program) -> None:
        super().__init__(program)
        #: By the identity of a line, which its slice keeps alive.
        self._random: dict[int, bool] = {}

    def whole_body(self, lines: list[Any], wanted: Live) -> tuple[list[Any], Live]:
        """A rewritten body is sliced again, since other variables matter in it."""
        body, live = self.block(lines, wanted)
        if not _makes_text(body) and hoist(body, self):
            body, live = self.block(body, wanted)
        return self.block(body, wanted) if narrow(body, [], self) else (body, live)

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
                return isinstance(line, Ask | Solve)
        return self.next_random(inner) < len(inner)


def _makes_text(body: list[Any]) -> bool:
    """Text alone tells `true` from 1, which merge once a state holds them."""
    lines = (line for line in walk(body) if type(line) is not Require)
    return any("text(" in code for line in lines for code in code_of(line))
