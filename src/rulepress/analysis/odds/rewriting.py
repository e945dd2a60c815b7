"""Slices as the solver wants them: with few states."""

from collections.abc import Callable
from typing import Any

from rulepress.analysis.odds.folding import fold_lists
from rulepress.analysis.odds.hoisting import hoist
from rulepress.analysis.odds.narrowing import narrow
from rulepress.analysis.odds.parts import set_apart
from rulepress.analysis.slicing import Live, Slicer
from rulepress.language.compiled import Require, code_of, walk


class Rewriter(Slicer):
    def whole_body(self, name: str, lines: list[Any], wanted: Live) -> tuple[list[Any], Live]:
        """A rewritten body is sliced again, since other variables matter in it."""
        body, live = self.block(lines, wanted)
        for rewrite in self._rewrites(name, body):
            if rewrite(body, self):
                body, live = self.block(body, wanted)
        return body, live

    def _rewrites(self, name: str, body: list[Any]) -> list[Callable[[list[Any], Slicer], bool]]:
        """Parts come last, since no pool can be followed out of one."""
        if self.next_random(body) == len(body):
            return []
        if makes_text(body):
            return [narrow]
        if self.recursive(name):
            return [fold_lists, hoist, narrow]
        return [fold_lists, hoist, narrow, set_apart]


def makes_text(body: list[Any]) -> bool:
    """Text alone tells `true` from 1, which merge once a state holds them."""
    lines = (line for line in walk(body) if type(line) is not Require)
    return any("text(" in code for line in lines for code in code_of(line))
