"""Finding what a rule looks at in a pool of dice.

Seven d10s fall in 11,440 ways, but `pool[0] + pool[-1]` tells only 55 of them apart. So a roll is
given a `View`, and comes up with one pool for all that look alike. Later lines stay as they are.
"""

import ast
from collections.abc import Sequence
from itertools import chain
from typing import Any

from rulepress.analysis.odds.views import View
from rulepress.analysis.slicing import Slicer, set_in
from rulepress.language.compiled import Ask, If, Set, While, code_of, variables_in, walk
from rulepress.language.limits import MAX_DICE

#: Their result does not depend on the order of a list.
_ORDERLESS = {"all", "any", "len", "max", "min", "sorted", "sum"}
#: So few dice are listed in less time than their rule is read.
_FEW_DICE = 2
#: A line is read once for each pool that is held, so those must be few.
_MOST_VARIABLES = 40


def narrow(block: list[Any], slicer: Slicer, later: Sequence[Any] = ()) -> bool:
    """Adds views to the rolls of a sliced block, which `later` follows. Says whether it did."""
    changed, program = False, slicer.program
    for at, line in enumerate(block):
        if type(line) is If:
            after = [*block[at + 1 :], *later]
            changed |= narrow(line.then, slicer, after) | narrow(line.otherwise, slicer, after)
        elif isinstance(line, While):
            changed |= narrow(line.setup, slicer) | narrow(line.body, slicer)
        elif type(line) is Ask and line.site.faces:
            dice = program.constants.get(line.arguments[0])
            if (dice and dice.size <= _FEW_DICE) or len(slicer.after(line)) > _MOST_VARIABLES:
                continue
            looks = _Looks(line.target, slicer)
            if looks.follow([*block[at:], *later]):
                tests, limits = [test for test, _ in looks.counts], [n for _, n in looks.counts]
                view = View(looks.total, frozenset(looks.places), tuple(tests), tuple(looks.sets))
                arguments = *line.arguments, program.constant(view), *limits
                block[at], changed = line._replace(arguments=arguments), True
    return changed


class _Looks:
    """What some lines take from a pool."""

    def __init__(self, pool: str, slicer: Slicer) -> None:
        self.slicer, self.constants = slicer, slicer.program.constants
        #: The variables that may hold it.
        self.pools = {pool}
        self.total = False
        self.places: set[int] = set()
        #: The name of each comparison, with code for what the dice are compared to.
        self.counts: dict[tuple[str, str], None] = {}
        self.sets: dict[tuple[int, ...] | None, None] = {}
        #: The pieces of code that `sets` answers for.
        self.settled: set[ast.AST] = set()
        self.changing: set[str] = set()

    def follow(self, block: list[Any]) -> bool:
        """Whether the pool is done with in the block, and a view holds all that is taken."""
        for line in block:
            lines = list(walk([line]))
            sets = [inner for inner in lines if type(inner) is Set]
            while more := {one.target for one in sets if one.code in self.pools} - self.pools:
                self.pools |= more
            self.changing |= set_in([line])
            others = [one for one in lines if type(one) is not Set or one.code not in self.pools]
            for code in chain.from_iterable(map(code_of, others)):
                if self.pools & variables_in(code) and not self._follow(ast.parse(code)):
                    return False
            if self.pools.isdisjoint(self.slicer.after(line)):
                return True
        return False

    def _follow(self, node: ast.AST) -> bool:
        if node in self.settled:
            return True
        if counted := self._count(node):
            return self._counting(*counted[1:])
        match node:
            case ast.Name(name):
                return name not in self.pools
            case ast.Subscript(pool, at) if self._pool(pool) and (place := _number(at)) is not None:
                self.places.add(place)
            case ast.Call(ast.Name(name), [pool, *more], keywords) if self._pool(pool):
                return self._taking(name, more) and all(map(self._follow, keywords))
            case _:
                self._note_sets(node)
                return all(map(self._follow, ast.iter_child_nodes(node)))
        return True

    def _taking(self, function: str, more: list[ast.expr]) -> bool:
        match function, more:
            case "sum", []:
                self.total = True
            case "max" | "min", []:
                self.places.add(-1 if function == "max" else 0)
            case "best", [ast.Constant(int(amount)), ast.Constant(highest)]:
                places = range(min(amount, MAX_DICE))
                self.places.update(~place if highest else place for place in places)
            case _:
                return function == "len"
        return True

    def _counting(self, test: str, limit: ast.expr) -> bool:
        """The limit has to be known when the dice fall."""
        number = _number(limit)
        code = _name(limit) if number is None else str(number)
        self.counts[test, code] = None
        return number is not None or variables_in(code) - self.changing == {code}

    def _note_sets(self, node: ast.AST) -> None:
        """As in `max([count(pool == n) for n in pool])`, where no face is more than its count."""
        match node:
            case ast.Call(ast.Name(name), [items]) if name in _ORDERLESS:
                match _bare(items):
                    case ast.ListComp(_, [ast.comprehension(ast.Name(face)) as loop]):
                        self._match(list(ast.walk(items)), face, loop)

    def _match(self, inner: list[ast.AST], face: str, loop: ast.comprehension) -> None:
        counts = {
            node: count[0]
            for node in inner
            if (count := self._count(node)) and count[1] == "eq" and _name(count[2]) == face
        }
        counted, source = set(counts.values()), _name(_bare(loop.iter))
        if len(counted) == 1 and sum(_name(node) == face for node in inner) == 1 + len(counts):
            faces = self.constants.get(source)
            if source in counted or isinstance(faces, tuple):
                self.sets[faces] = None
                self.settled |= {loop.iter, *counts}

    def _count(self, node: ast.AST) -> tuple[str, str, ast.expr] | None:
        """The pool, the comparison and the limit of a `count`."""
        match node:
            case ast.Call(ast.Name("sum"), [ast.Call(ast.Name("map"), [test, pool])]):
                match test:
                    case ast.Call(ast.Name("compared"), [ast.Name(name), limit]) if self._pool(
                        pool
                    ):
                        return _name(_bare(pool)), self.constants[name], limit
        return None

    def _pool(self, node: ast.expr) -> bool:
        return _name(_bare(node)) in self.pools


def _bare(node: ast.expr) -> ast.expr:
    """Without the calls that hand a list on as it is."""
    match node:
        case ast.Call(ast.Name("each" | "tuple"), [inner, *_]):
            return _bare(inner)
    return node


def _name(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else ""


def _number(node: ast.expr) -> int | None:
    match node:
        case ast.Constant(int(number)):
            return number
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
            return -number
    return None
