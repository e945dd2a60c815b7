"""Reading and rewriting the pieces of Python in compiled rules."""

import ast
from collections.abc import Iterator

from rulepress.analysis.subtotals import parsed
from rulepress.language.compiled import Ask, Call, For, Log, Require, Set, Statement


def code_of(statement: Statement) -> tuple[str, ...]:
    """What the statement itself works out, apart from its blocks."""
    match statement:
        case Set():
            return (statement.code,)
        case Log():
            return (statement.code,) if statement.site.role == "note" else ()
        case Ask() | Call():
            return statement.arguments
        case For():
            return (statement.items,)
        case Require():
            return (f"({statement.test}) or ({statement.message})",)
    return (statement.test,)


def keys_of(code: str, constant: str) -> str:
    """Code for just the keys that `code` looks up in a constant, under the same conditions."""

    def narrowed(node: ast.AST) -> str:
        if isinstance(node, ast.Subscript) and getattr(node.value, "id", "") == constant:
            return f"({ast.unparse(node.slice)},)"
        return next((frame(keys) for part, frame in _parts(node) if (keys := narrowed(part))), "")

    return narrowed(parsed(code))


class _Frame:
    """What must hold, and what is looped over, for a part of an expression to be worked out."""

    def __init__(self, *tests: ast.expr, loop: ast.comprehension | None = None) -> None:
        self.tests, self.loop = tests, loop

    def __call__(self, keys: str) -> str:
        if self.tests:
            test = " and ".join(f"({ast.unparse(test)})" for test in self.tests)
            keys = f"({keys} if {test} else ())"
        if self.loop:
            item, items = ast.unparse(self.loop.target), ast.unparse(self.loop.iter)
            keys = f"tuple([key for {item} in {items} for key in {keys}])"
        return keys


def _parts(node: ast.AST) -> Iterator[tuple[ast.AST, _Frame]]:
    match node:
        case ast.IfExp(test, body, orelse):
            yield test, _Frame()
            yield body, _Frame(test)
            yield orelse, _Frame(ast.UnaryOp(ast.Not(), test))
        case ast.BoolOp(op, values):
            passed = values if type(op) is ast.And else [ast.UnaryOp(ast.Not(), v) for v in values]
            yield from ((value, _Frame(*passed[:at])) for at, value in enumerate(values))
        case ast.ListComp(item, [loop]):
            yield loop.iter, _Frame()
            for at, part in enumerate([*loop.ifs, item]):
                yield part, _Frame(*loop.ifs[:at], loop=loop)
        case _:
            yield from ((child, _Frame()) for child in ast.iter_child_nodes(node))
