"""Taking pieces out of an expression, so that the states which agree on their values can merge."""

import ast
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TypeGuard

from rulepress.language.compiled import variables_in

#: What gives a value that a state can hold.
_VALUES = ast.BinOp | ast.BoolOp | ast.Compare | ast.IfExp | ast.Subscript | ast.UnaryOp
_FUNCTIONS = {"abs", "all", "any", "best", "bounded", "clamp", "len", "max", "min", "sum", "tuple"}


def parsed(code: str) -> ast.expr:
    return ast.parse(code, mode="eval").body


def with_stand_ins(code: str, stand_in: Callable[[str], str | None]) -> str:
    """Offers each value that the code is sure to work out, from the outside in and from the left.

    Where `stand_in` gives a name, that takes the place of the piece.
    """
    source = code.encode()

    def names(node: ast.expr) -> Iterator[tuple[ast.expr, str]]:
        piece = source[node.col_offset : node.end_col_offset].decode()
        if _is_value(node) and (name := stand_in(piece)):
            yield node, name
        else:
            for inner in _sure_parts(node):
                yield from names(inner)

    rest, at = "", 0
    for node, name in names(parsed(code)):
        rest += source[at : node.col_offset].decode() + name
        at = node.end_col_offset or 0
    return rest + source[at:].decode()


@lru_cache(maxsize=1024)
def with_subtotals(code: str) -> tuple[tuple[tuple[str, str], ...], str]:
    """Assignments that add up the code's long sums term by term, and the code that is left."""
    if code.count(" + ") + code.count(" - ") < 2 or len(variables_in(code)) < 3:
        return (), code
    steps: list[tuple[str, str]] = []

    def split(node: ast.expr) -> ast.expr:
        for inner in _sure_parts(node):
            split(inner)
        if _is_sum(node) and _is_sum(node.left) and variables_in(ast.unparse(node.right)):
            name = f"v_{len(steps)}sum"
            steps.append((name, ast.unparse(node.left)))
            node.left = ast.Name(name)
        return node

    rest = ast.unparse(split(parsed(code)))
    return tuple(steps), rest


def adds_to(name: str, code: str) -> bool:
    """Whether the code is this variable, plus or minus what does not depend on it."""
    node = parsed(code)
    uses = sum(isinstance(inner, ast.Name) and inner.id == name for inner in ast.walk(node))
    while True:
        match node:
            case ast.BinOp(first, ast.Add() | ast.Sub()) | ast.Call(ast.Name("bounded"), [first]):
                node = first
            case _:
                return uses == 1 and isinstance(node, ast.Name) and node.id == name


def _is_sum(node: ast.AST) -> TypeGuard[ast.BinOp]:
    return isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Add, ast.Sub))


def _is_value(node: ast.expr) -> bool:
    if isinstance(node, ast.Call):
        return isinstance(node.func, ast.Name) and node.func.id in _FUNCTIONS
    return isinstance(node, _VALUES)


def _sure_parts(node: ast.expr) -> list[ast.expr]:
    """What is worked out whenever the node is, from left to right."""
    match node:
        case (
            ast.BinOp(left, _, right)
            | ast.Compare(left, _, [right, *_])
            | ast.Subscript(left, right)
        ):
            return [left, right]
        case ast.UnaryOp(_, first) | ast.IfExp(first) | ast.BoolOp(_, [first, *_]):
            return [first]
        case ast.Call(_, parts) | ast.Tuple(parts):
            return parts
    return []
