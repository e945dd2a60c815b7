"""Compiling lists: `[a, b]` and `[… for … in … if …]`."""

import ast
import re

from rulepress.language import kinds
from rulepress.language.compiled import For, If, Set, tuple_of
from rulepress.language.expressions import (
    compiles,
    condition,
    convert,
    expression,
    items,
    joined,
)
from rulepress.language.kinds import ANY, DICE, NUMBER, Kind, list_of
from rulepress.language.limits import MAX_LOOP_DEPTH
from rulepress.language.scope import Expr, Scope


def _item(scope: Scope, node: ast.expr, wanted: Kind) -> Expr:
    like = wanted.item if wanted.item and wanted.item.sort == "word" else ANY
    expr = expression(scope, node, like)
    if expr.kind.pool or (expr.kind == DICE and not scope.constant):
        return convert(scope, node, expr, NUMBER)
    if expr.kind.item:
        raise scope.fail(node, "a list cannot hold lists", "join lists with `+`")
    return expr


@compiles(ast.List, ast.Tuple)
def _list(scope: Scope, node: ast.List | ast.Tuple, wanted: Kind) -> Expr:
    parts = [_item(scope, part, wanted) for part in node.elts]
    kind = kinds.NONE
    for part in parts:
        kind = joined(scope, node, kind, part.kind)
    code = tuple_of(part.code for part in parts)
    return scope.folded(Expr(code, list_of(kind)), node)


@compiles(ast.ListComp, ast.GeneratorExp)
def _comprehension(scope: Scope, node: ast.ListComp | ast.GeneratorExp, wanted: Kind) -> Expr:
    loop = node.generators[0]
    if len(node.generators) > 1 or not isinstance(loop.target, ast.Name) or loop.is_async:
        raise scope.fail(node, "this takes one `for` with one name")
    return collect(scope, node, loop.target.id, items(scope, loop.iter), loop.ifs, node.elt, wanted)


def collect(
    scope: Scope,
    node: ast.expr,
    name: str,
    source: Expr,
    filters: list[ast.expr],
    result: ast.expr | None = None,
    wanted: Kind = ANY,
) -> Expr:
    """The list of `result`, or of the item itself, for each item that passes the filters."""
    variable = scope.temporary()
    aliases = {**scope.aliases, name: Expr(variable, source.kind.item or ANY)}
    with scope.setting(aliases=aliases, loops=deeper(scope, node)):
        tests = []
        for test in filters:
            with scope.nested() as block:
                tests.append((block, condition(scope, test).code))
        with scope.nested() as body:
            item = _item(scope, result, wanted) if result else aliases[name]
    if not body and not any(block for block, _ in tests):
        ifs = "".join(f" if {code}" for _, code in tests)
        code = _inline_loop(item.code, variable, source, ifs)
        return scope.folded(Expr(code, list_of(item.kind)), node)
    span, gathered = scope.span(node), scope.temporary()
    body.append(Set(gathered, f"(*{gathered}, {item.code})", span))
    for block, code in reversed(tests):
        body = [*block, If(code, body, [], span)]
    scope.block += [Set(gathered, "()", span), For(variable, source.code, body, span)]
    return Expr(gathered, list_of(item.kind))


def _inline_loop(item: str, variable: str, source: Expr, ifs: str) -> str:
    steps = 1 + len(item + ifs) // 200
    name, code = f"c{variable[1:]}", f"{item} for \0{ifs}"
    loop = f"{name} in each({source.code}, {steps})"
    whole = f"t_{(source.kind.item or ANY).owner}"
    if source.code == f"{whole}[0]":
        # Going through a whole list, each record's row is at hand and need not be looked up.
        code = code.replace(f"row_of({whole}, {variable})", f"{name}_row")
        loop = f"{name}_row in each({whole}[1], {steps})"
        if re.search(rf"\b{variable}\b", code):
            loop = f"({name}, {name}_row) in zip(each({whole}[0], {steps}), {whole}[1])"
    code = re.sub(rf"\b{variable}\b", name, code).replace("\0", loop)
    return f"tuple([{code}])"


def visited(code: str) -> str:
    """Code for a list that is about to be gone through. A loop has just paid for its own result."""
    return code if code.startswith("tuple([") and code.endswith("])") else f"each({code})"


def deeper(scope: Scope, node: ast.AST) -> int:
    if scope.loops >= MAX_LOOP_DEPTH:
        raise scope.fail(node, f"loops are nested deeper than the limit of {MAX_LOOP_DEPTH}")
    return scope.loops + 1
