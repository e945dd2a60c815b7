"""Keeping only the sum or the best so far, of a list of rolls that is made for nothing else.

`max([4d6kh3 for i in range(6)])` makes 16 million lists, but the best so far has only 16 values.
"""

import re
from typing import Any

from rulepress.analysis.slicing import Repeat, Slicer, read_in, set_in
from rulepress.analysis.subtotals import with_stand_ins
from rulepress.diagnostics import Span
from rulepress.language.compiled import If, Set, While, code_of, variables_in

#: The code by which a comprehension adds to its list, with the list and the new item.
_GATHERING = re.compile(r"\(\*(v_\d+), (.*)\)")
#: These give the same for a list whose first items are replaced by what they give for those.
_FOLDS = "all", "any", "max", "min", "sum"


def fold_lists(block: list[Any], slicer: Slicer) -> bool:
    """Rewrites a sliced block, and says whether it did."""
    changed = False
    for at in reversed(range(len(block))):
        line = block[at]
        if type(line) is If:
            changed |= fold_lists(line.then, slicer) | fold_lists(line.otherwise, slicer)
        elif isinstance(line, While):
            changed |= fold_lists(line.setup, slicer) | fold_lists(line.body, slicer)
        if type(line) is Repeat and (folded := _folded(line, block[at + 1 :], slicer)):
            block[at : at + 1], changed = folded, True
    return changed


def _folded(loop: Repeat, later: list[Any], slicer: Slicer) -> list[Any]:
    """The lines that take the place of the loop, if it is a comprehension that can be folded."""
    body: list[Any] = loop.body
    while type(body[-1]) is If and body[-1].then:
        body = body[-1].then
    made = type(body[-1]) is Set and _GATHERING.fullmatch(body[-1].code)
    if not made or not (use := _only_use(made[1], later, slicer)):
        return []
    (name, item), (fold, span) = made.groups(), use
    if fold != "sum":
        body.append(Set(name, f"({fold}({name}),)", span))
        return [loop]
    # As a bare number, it is a running total like any other.
    body[-1:] = Set(f"{name}item", item, body[-1].span), Set(name, f"{name} + {name}item", span)
    return [Set(name, "0", span), loop, Set(name, f"({name},)", span)]


def _only_use(name: str, later: list[Any], slicer: Slicer) -> tuple[str, Span] | None:
    """The fold that is sure to take the list and its place, if nothing else looks at the list."""
    for line in later:
        if name not in read_in([line]) | set_in([line]):
            continue
        inside = line.then + line.otherwise if type(line) is If else []
        if type(line) not in (Set, If) or name in slicer.after(line) | read_in(inside):
            break
        [code] = code_of(line)
        if type(line) is If or code != name:
            return (fold, line.span) if (fold := _only_fold(name, code)) else None
        name = line.target
    return None


def _only_fold(name: str, code: str) -> str | None:
    found: set[str] = set()

    def stand_in(piece: str) -> str | None:
        function, _, arguments = piece.partition("(")
        taken = arguments.removeprefix(f"each({name})")
        # All that may follow the list is a default.
        if function in _FOLDS and (taken == ")" or taken.startswith(", default=")):
            found.add(function)
            return taken
        return None

    others = variables_in(with_stand_ins(code, stand_in))
    return found.pop() if len(found) == 1 and name not in others else None
