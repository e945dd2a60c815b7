"""Compiling expressions: finding the compiler of a node, and giving a value the wanted kind."""

import ast
import re
from collections.abc import Callable
from typing import Any

from rulepress.diagnostics import Source, suggest
from rulepress.language.compiled import Ask
from rulepress.language.dice import parse_dice
from rulepress.language.kinds import ANY, DICE, FLAG, NUMBER, POOL, Kind, join, list_of
from rulepress.language.parse import DiceLiteral, parse
from rulepress.language.runtime import bounded
from rulepress.language.scope import Expr, Scope, located

Compiler = Callable[[Scope, Any, Kind], Expr]
#: How to compile each kind of node. What is not here is not in the language.
COMPILERS: dict[type[ast.AST], Compiler] = {}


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
    hint = "in text, use `chance(…)` or `odds(…)`; to roll a track's start, set it in the `setup`"
    scope.in_play(node, "dice are rolled", hint)
    span = scope.span(node)
    dice = scope.folded(dice, node)
    few = False
    if dice.fixed:
        with located(span):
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
    if not (node.value is None or isinstance(node.value, (int, str))):
        raise scope.fail(node, "rules use whole numbers only", "for half, write `// 2`")
    if isinstance(node.value, str) and re.search(r"[\x00-\x08\ud800-\udfff]", node.value):
        raise scope.fail(node, "this text has an escape that is not a character")
    with located(scope.span(node)):
        return scope.known(bounded(node.value))


@compiles(DiceLiteral)
def _dice(scope: Scope, node: DiceLiteral, wanted: Kind) -> Expr:
    with located(scope.span(node)):
        return scope.known(parse_dice(node.text))


def joined(scope: Scope, node: ast.AST, first: Kind, second: Kind) -> Kind:
    if kind := join(first, second):
        return kind
    if first.item and second.item:
        first, second = first.item, second.item
    raise scope.fail(node, f"this mixes {first} with {second}")
