"""Compiling arithmetic, comparisons, `and`, `or`, `not` and `a if test else b`."""

import ast
from typing import Any

from rulepress.language.compiled import Block, If, Set
from rulepress.language.expressions import (
    check_words,
    compiles,
    condition,
    convert,
    expression,
    items,
    joined,
)
from rulepress.language.kinds import ANY, DICE, FLAG, NUMBER, Kind, join
from rulepress.language.scope import Expr, Scope
from rulepress.language.slips import DIVISION_HINT

_ARITHMETIC = {
    ast.Add: "({} + {})",
    ast.Sub: "({} - {})",
    ast.Mult: "bounded({} * {})",
    ast.FloorDiv: "({} // {})",
    ast.Mod: "({} % {})",
    ast.Pow: "power({}, {})",
}


COMPARISONS = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}


@compiles(ast.BinOp)
def _binary(scope: Scope, node: ast.BinOp, wanted: Kind) -> Expr:
    with scope.setting(naming=scope.naming.lstrip("=")):
        left = expression(scope, node.left, wanted if wanted.item else ANY)
        if left.kind.sort == "dice" and not scope.keeps_dice:
            left = convert(scope, node.left, left, NUMBER)
        return arithmetic(scope, node, left, node.op, node.right)


def arithmetic(scope: Scope, node: Any, left: Expr, op: ast.operator, other: ast.expr) -> Expr:
    if type(op) not in _ARITHMETIC:
        hint = DIVISION_HINT if isinstance(op, ast.Div) else "use + - * // % **"
        raise scope.fail(node, "rules have no such operator", hint)
    template = _ARITHMETIC[type(op)]
    right = expression(scope, other, left.kind if left.kind.item and not left.kind.pool else ANY)
    first = node.target if isinstance(node, ast.AugAssign) else node.left
    both_lists = left.kind.item and right.kind.item and not (left.kind.pool and right.kind.pool)
    if both_lists and isinstance(op, ast.Add):
        kind = joined(scope, node, left.kind, right.kind)
        code = f"each(short({left.code} + {right.code}))"
        return Expr(f"tuple(sorted({code}))" if kind.pool else code, kind)
    dice = [left.kind, right.kind].count(DICE)
    stays_dice = isinstance(op, (ast.Add, ast.Sub)) or (isinstance(op, ast.Mult) and dice == 1)
    if dice and scope.keeps_dice and stays_dice:
        left = left if left.kind == DICE else convert(scope, first, left, NUMBER)
        right = right if right.kind == DICE else convert(scope, other, right, NUMBER)
        return Expr(template.format(left.code, right.code), DICE)
    left, right = convert(scope, first, left, NUMBER), convert(scope, other, right, NUMBER)
    return Expr(template.format(left.code, right.code), NUMBER)


@compiles(ast.UnaryOp)
def _unary(scope: Scope, node: ast.UnaryOp, wanted: Kind) -> Expr:
    if isinstance(node.op, ast.Not):
        return Expr(f"(not {condition(scope, node.operand).code})", FLAG)
    if isinstance(node.op, ast.Invert):
        raise scope.fail(node, "rules have no such operator", "write `not` or `-`")
    operand = expression(scope, node.operand)
    if not (operand.kind == DICE and scope.keeps_dice):
        operand = Expr(convert(scope, node.operand, operand, NUMBER).code, NUMBER)
    return Expr(f"(-{operand.code})", operand.kind) if isinstance(node.op, ast.USub) else operand


@compiles(ast.Compare)
def _compare(scope: Scope, node: ast.Compare, wanted: Kind) -> Expr:
    def operand(part: ast.expr, like: Kind) -> Expr:
        expr = expression(scope, part, like if like.sort == "word" else ANY)
        summed = expr.kind.pool or (expr.kind == DICE and not scope.constant)
        return convert(scope, part, expr, NUMBER) if summed else expr

    with scope.setting(naming=scope.naming.lstrip("=")):
        left = operand(node.left, ANY)
        code = left.code
        for op, part in zip(node.ops, node.comparators, strict=True):
            if isinstance(op, (ast.In, ast.NotIn)):
                right = items(scope, part, left.kind)
                if not right.fixed or len(scope.value(right, scope.span(part))) > 100:
                    right = Expr(f"each({right.code})", right.kind)
                sign, other = "in" if isinstance(op, ast.In) else "not in", right.kind.item or ANY
            else:
                right = operand(part, left.kind)
                same = "==" if isinstance(op, ast.Is) else "!="
                sign, other = COMPARISONS.get(type(op), same), right.kind
            if not join(left.kind, other) and ANY not in (left.kind, other):
                raise scope.fail(node, f"this compares {left.kind} with {other}")
            if sign[0] in "<>" and left.kind.sort in ("word", "record", "list"):
                raise scope.fail(node, f"`{sign}` compares numbers, but this is {left.kind}")
            check_words(scope, part, other, left.kind)
            code += f" {sign} {right.code}"
            left = right
    return Expr(f"({code})", FLAG)


@compiles(ast.BoolOp)
def _logic(scope: Scope, node: ast.BoolOp, wanted: Kind) -> Expr:
    is_and = isinstance(node.op, ast.And)
    result = condition(scope, node.values[0])
    span = scope.span(node)
    for part in node.values[1:]:
        # What the options rule out is never looked at, so it may name what they exclude.
        if result.fixed and scope.value(result, span) != is_and:
            break
        with scope.nested() as block:
            right = condition(scope, part)
        if result.fixed:
            scope.block += block
            result = right
        elif block:
            name = scope.temporary()
            block.append(Set(name, right.code, span))
            scope.block.append(Set(name, result.code, span))
            scope.block.append(If(name if is_and else f"not {name}", block, [], span))
            result = Expr(name, FLAG)
        else:
            result = Expr(f"({result.code} {'and' if is_and else 'or'} {right.code})", FLAG)
    return result


@compiles(ast.IfExp)
def _either(scope: Scope, node: ast.IfExp, wanted: Kind) -> Expr:
    test = condition(scope, node.test)
    span = scope.span(node)
    if test.fixed:
        return expression(scope, node.body if scope.value(test, span) else node.orelse, wanted)
    blocks: list[Block] = []
    values = []
    for part in (node.body, node.orelse):
        with scope.nested() as block:
            value = expression(scope, part, wanted)
            if scope.keeps_dice:
                value = convert(scope, part, value, DICE) if wanted == DICE else value
            elif value.kind == DICE or value.kind.pool:
                value = convert(scope, part, value, wanted if wanted.item else NUMBER)
        blocks.append(block)
        values.append(value)
    if scope.keeps_dice and DICE in (values[0].kind, values[1].kind):
        values = [convert(scope, node, value, DICE) for value in values]
    kind = joined(scope, node, values[0].kind, values[1].kind)
    if not any(blocks):
        return Expr(f"({values[0].code} if {test.code} else {values[1].code})", kind)
    name = scope.temporary()
    for block, value in zip(blocks, values, strict=True):
        block.append(Set(name, value.code, span))
    scope.block.append(If(test.code, blocks[0], blocks[1], span))
    return Expr(name, kind)
