"""Working out each part of an expression as soon as its dice are rolled.

In `d6 + d8 + d10` the rolls come first, so every three results would be a state of their own. With
the first sum moved before the last roll, the states that agree on it merge.
"""

import re
from itertools import chain, pairwise
from typing import Any

from rulepress.analysis.slicing import Slicer, Solve
from rulepress.analysis.subtotals import with_stand_ins
from rulepress.diagnostics import Span
from rulepress.language.compiled import Ask, If, Set, While, variables_in

_WORD = re.compile(r"\w+")


def hoist(block: list[Any], slicer: Slicer) -> bool:
    """Rewrites a sliced block, and says whether it did. Lines move past rolls and calls alone.

    A call that can refuse may be what keeps a later line from failing, so nothing passes it.
    """
    changed, end, rolls = False, len(block), []
    for at in range(len(block) - 1, -2, -1):
        line: Any = block[at] if at >= 0 else None
        if type(line) is Set:
            continue
        if type(line) is Ask or (type(line) is Solve and not slicer.can_refuse(line.goal.routine)):
            rolls.append(at)
            continue
        # The results of two calls alone have each been merged already.
        if len(rolls) > 2 or (len(rolls) == 2 and isinstance(block[rolls[1]], Ask)):
            stretch = _Stretch([block[a:b] for a, b in pairwise([*rolls[::-1], end])])
            after = block[end : end + 1]
            if after and isinstance(branch := after[0], If):
                after = [branch._replace(test=stretch.rest_of(branch.test, branch.span))]
            if stretch.moved:
                block[rolls[-1] : end + 1] = chain(*stretch.parts, after)
                changed = True
        if isinstance(line, If):
            changed |= hoist(line.then, slicer) | hoist(line.otherwise, slicer)
        elif isinstance(line, While):
            changed |= hoist(line.body, slicer)
        end, rolls = at, []
    return changed


class _Stretch:
    """Lines in a row, in parts that each start with a roll. Part 0 is all before them."""

    def __init__(self, parts: list[list[Any]]) -> None:
        self.parts: list[list[Any]] = [[]]
        #: For a variable, the first part that knows its value, and the name that it has there.
        self._known: dict[str, tuple[int, str]] = {}
        self.moved = 0
        for here, (roll, *lines) in enumerate(parts, 1):
            targets = [roll.target] if isinstance(roll, Ask) else roll.targets
            self._known |= {name: (here, name) for name in targets}
            self.parts.append([roll])
            for target, code, span in lines:
                if 0 < (part := self._part_of(code)) < here:
                    rest = self._early(code, span)
                    self._known[target] = part, rest
                else:
                    rest = self.rest_of(code, span)
                    self._known[target] = here, target
                self.parts[here].append(Set(target, rest, span))

    def rest_of(self, code: str, span: Span, here: int = 0) -> str:
        """Moves up what only needs earlier rolls, and returns the code that is left."""
        here = here or len(self.parts) - 1
        if not any(0 < self._part_of(name) < here for name in variables_in(code)):
            return code
        return with_stand_ins(
            code,
            lambda piece: self._early(piece, span) if 0 < self._part_of(piece) < here else None,
        )

    def _part_of(self, code: str) -> int:
        known = self._known
        return max([known[name][0] for name in variables_in(code) if name in known], default=0)

    def _early(self, code: str, span: Span) -> str:
        """A new variable that takes the code's value as early as it can."""
        part = self._part_of(code)
        code = _WORD.sub(lambda word: self._known.get(word[0], (0, word[0]))[1], code)
        code = self.rest_of(code, span, part)
        self.moved += 1
        name = f"v_{self.moved}early"
        self._known[name] = part, name
        self.parts[part].append(Set(name, code, span))
        return name
