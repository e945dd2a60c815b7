"""Compiling expressions: operators here, names in `names`, calls in `functions`."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable
from typing import Any

from rulepress.diagnostics import Source, suggest
from rulepress.language import kinds
from rulepress.language.dice import parse_dice
from rulepress.language.kinds import ANY, DICE, FLAG, NUMBER, POOL, Kind, join, list_of
from rulepress.language.limits import MAX_LOOP_DEPTH
from rulepress.language.parse import DiceLiteral, parse
from rulepress.language.program import Ask, Block, For, If, Set
from rulepress.language.runtime import bounded
from rulepress.language.scope import Expr, Scope
from rulepress.language.slips import DIVISION_HINT

Compiler = Callable[[Scope, Any, Kind], Expr]
#: How to compile each kind of node. What is not here is not in the language.
COMPILERS: dict[type[ast.AST], Compiler] = {}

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


def compiles(*node_types: type[ast.AST]) -> Callable[[Compiler], Compiler]:
    def register(compiler: Compiler) -> Compiler:
        COMPILERS.update(dict.fromkeys(node_types, compiler))
        return compiler

    return register


def expression(scope: Scope, node: ast.expr, wanted: Kind = ANY) -> Expr:
    """`wanted` settles a word that is also a name, and whether a roll keeps its single dice."""
    if compiler := COMPILERS.get(type(node)):
        return compiler(scope, node, wanted)
    raise scope.fail(node, "rules have no such expression", "see the language reference")


def from_source(scope: Scope, source: Source, wanted: Kind = ANY, name: str = "") -> Expr:
    """Compile a whole piece of source as a value of the wanted kind."""
    with scope.setting(parsed=parse(source), naming=name):
        return value_of(scope, scope.parsed.expression, wanted)


def value_of(scope: Scope, node: ast.expr, wanted: Kind = ANY) -> Expr:
    return convert(scope, node, expression(scope, node, wanted), wanted)


def convert(scope: Scope, node: ast.expr, expr: Expr, wanted: Kind) -> Expr:
    """The expression as the wanted kind: dice are rolled, and rolled dice read as their sum."""
    if expr.kind.sort == "dice" and wanted.sort != "dice" and (wanted != ANY or not scope.constant):
        expr = rolled(scope, node, expr, faces=wanted.sort == "list")
    if expr.kind.pool and wanted.numeric:
        return Expr(f"sum({expr.code})", NUMBER)
    if wanted.sort == "flag" and expr.kind.sort != "flag":
        if expr.kind.words and not expr.kind.free:
            example = f"`{scope.parsed.text(node)} == {min(expr.kind.words)}`"
            if expr.fixed and len(expr.kind.words) == 1:
                example = "`hit in [strong, weak]`"
            hint = f"compare it, as in {example}; for yes or no, write `true` and `false`"
            raise scope.fail(node, "this is a word, so it is neither true nor false", hint)
        return Expr(f"bool({expr.code})", FLAG)
    if wanted.numeric and expr.kind == ANY:
        return Expr(f"as_number({expr.code})", NUMBER)
    if wanted.sort == "dice" and (expr.kind.numeric or expr.kind == ANY):
        return Expr(f"as_dice({expr.code})", DICE)
    if wanted.sort not in ("any", "none") and not join(expr.kind, wanted):
        hint = scope.part_hint(node.id) if isinstance(node, ast.Name) else ""
        raise scope.fail(node, f"expected {wanted} here, but this is {expr.kind}", hint)
    check_words(scope, node, expr.kind, wanted)
    return expr


def check_words(scope: Scope, node: ast.AST, found: Kind, wanted: Kind) -> None:
    """Refuse a word that can never be what is wanted."""
    if found.item and wanted.item:
        found, wanted = found.item, wanted.item
    if found.closed and wanted.closed and not found.words & wanted.words and found.words:
        word = min(found.words)
        raise scope.fail(node, f"this can never be `{word}`", suggest(word, sorted(wanted.words)))


def number(scope: Scope, node: ast.expr) -> str:
    return value_of(scope, node, NUMBER).code


def condition(scope: Scope, node: ast.expr) -> Expr:
    return value_of(scope, node, FLAG)


def items(scope: Scope, node: ast.expr, item: Kind = ANY) -> Expr:
    """Compile something that must be a list."""
    expr = expression(scope, node, list_of(item))
    if expr.kind.sort == "dice":
        expr = rolled(scope, node, expr, faces=True)
    if expr.kind.sort == "any" and scope.troubled:
        return Expr(expr.code, list_of(ANY))
    if expr.kind.item is None:
        raise scope.fail(node, f"expected a list here, but this is {expr.kind}")
    return expr


def rolled(scope: Scope, node: ast.expr, dice: Expr, faces: bool) -> Expr:
    scope.in_play(node, "dice are rolled", "for their odds, use `chance(…)` or `odds(…)`")
    span = scope.span(node)
    dice = scope.folded(dice, node)
    few = False
    if dice.fixed:
        with scope.located(span):
            known = scope.value(dice, span)
            few = (known.only_term().amount if faces else known.size) <= 10
    # `score = roll(action_die) + 2` is known as `action_die`; `luck = roll(luck_dice)` as `luck`.
    whole_line = scope.naming.startswith("=")
    name = node.id if isinstance(node, ast.Name) and not whole_line else scope.naming.lstrip("=")
    site = scope.site("roll", name or "roll", span, POOL if faces else NUMBER, faces=faces)
    target = scope.temporary()
    scope.block.append(Ask(target, site, (dice.code if few else f"throwable({dice.code})",), span))
    return Expr(target, site.kind)


@compiles(ast.Constant)
def _constant(scope: Scope, node: ast.Constant, wanted: Kind) -> Expr:
    if not (node.value is None or isinstance(node.value, int | str)):
        raise scope.fail(node, "rules use whole numbers only", "for half, write `// 2`")
    if isinstance(node.value, str) and re.search(r"[\x00-\x08\ud800-\udfff]", node.value):
        raise scope.fail(node, "this text has an escape that is not a character")
    with scope.located(scope.span(node)):
        return scope.known(bounded(node.value))


@compiles(DiceLiteral)
def _dice(scope: Scope, node: DiceLiteral, wanted: Kind) -> Expr:
    with scope.located(scope.span(node)):
        return scope.known(parse_dice(node.text))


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
    stays_dice = isinstance(op, ast.Add | ast.Sub) or (isinstance(op, ast.Mult) and dice == 1)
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
            if isinstance(op, ast.In | ast.NotIn):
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


def joined(scope: Scope, node: ast.AST, first: Kind, second: Kind) -> Kind:
    if kind := join(first, second):
        return kind
    raise scope.fail(node, f"this mixes {first.item or first} with {second.item or second}")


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
    code = f"({''.join(f'{part.code}, ' for part in parts)})"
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
