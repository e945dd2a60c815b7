"""Keeping only the sum or the best so far, of a list of rolls that is made for nothing else.

`max([4d6kh3 for i in range(6)])` makes 16 million lists, but the best so far has only 16 values.
"""

from typing import Any

from rulepress.analysis.slicing import Repeat, Slicer, read_in, set_in
from rulepress.analysis.subtotals import with_stand_ins
from rulepress.language.program import If, Set, While, code_of, variables_in, walk

#: These give the same for a list whose first items are replaced by what they give for those.
_FOLDS = "all", "any", "max", "min", "sum"


def fold_lists(block: list[Any], slicer: Slicer) -> bool:
    """Rewrites a sliced block, and says whether it did."""
    changed = False
    for at, line in enumerate(block):
        match line:
            case If(_, first, second) | While(first, _, second):
                changed |= fold_lists(first, slicer) | fold_lists(second, slicer)
        if type(line) is Repeat:
            for name in _gathered_by(line) & slicer.after(line):
                if fold := _folding(name, block[at + 1 :], slicer):
                    line.body.append(fold)
                    changed = True
    return changed


def _gathered_by(loop: Repeat) -> set[str]:
    """The lists of comprehensions, which no other line can see before they are complete."""
    sets = (line for line in walk(loop.body) if type(line) is Set)
    return {target for target, code, _ in sets if code.startswith(f"(*{target}, ")}


def _folding(gathered: str, later: list[Any], slicer: Slicer) -> Set | None:
    """A line that cuts the list down to one item, if a fold is sure to be its only use."""
    name = gathered
    for line in later:
        if name not in read_in([line]) | set_in([line]):
            continue
        inside = line.then + line.otherwise if type(line) is If else []
        if type(line) not in (Set, If) or name in slicer.after(line) | read_in(inside):
            break
        [code] = code_of(line)
        if type(line) is Set and code == name:
            name = line.target
        elif fold := _only_fold(name, code):
            return Set(gathered, f"{gathered} and ({fold}({gathered}),)", line.span)
        else:
            break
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
