"""Compiling `name.part`: a field, a column, a result, or a fact of the rules."""

import ast
from collections.abc import Mapping

from rulepress.diagnostics import GameError, Source, suggest
from rulepress.language.calls import part_of_call
from rulepress.language.dice import Dice
from rulepress.language.distribution import totals
from rulepress.language.expressions import compiles, expression, from_source
from rulepress.language.kinds import DICE, NUMBER, Kind
from rulepress.language.names import (
    cell,
    column,
    global_name,
    named_number,
    read_field,
    row_position,
    table_named,
)
from rulepress.language.program import Lookup
from rulepress.language.ranges import Range
from rulepress.language.scope import Expr, Scope, located
from rulepress.language.symbols import Domain


@compiles(ast.Attribute)
def _attribute(scope: Scope, node: ast.Attribute, wanted: Kind) -> Expr:
    base, part = node.value, node.attr
    if declared := _declared(scope, node):
        return declared
    if isinstance(base, ast.Subscript) and (table := table_named(scope, base.value)):
        return cell(scope, node, table, row_position(scope, table, base.slice), part)
    if isinstance(base, ast.Call) and (picked := part_of_call(scope, base, part)):
        return picked
    owner = expression(scope, base)
    if owner.kind == DICE and owner.fixed:
        return _fact(scope, node, _dice_ends(scope, node, owner))
    if owner.kind.sort == "record":
        return read_field(scope, node, owner, part)
    if owner.kind.sort == "any" and scope.troubled:
        return owner
    tables = [
        table
        for table in scope.symbols.tables.values()
        if owner.kind.words and not owner.kind.words.isdisjoint(table.words)
    ]
    if len(fitting := [table for table in tables if part in table.columns]) > 1:
        hint = f"say which, as in `{fitting[0].name}[{scope.parsed.text(base)}].{part}`"
        raise scope.fail(node, f"several tables have this row and a column `{part}`", hint)
    if not tables:
        raise scope.fail(node, f"this is {owner.kind}, which has no part `{part}`")
    table = (fitting or tables)[0]
    scope.symbols.used.add(table.name)
    position = scope.program.position(Lookup(table, *owner, scope.span(base)))
    return cell(scope, node, table, position, part)


def _declared(scope: Scope, node: ast.Attribute) -> Expr | None:
    """A fact of the rules themselves: `track.max`, `procedure.number`, `procedure.input.min`."""
    symbols, name, part = scope.symbols, global_name(scope, node.value), node.attr
    if isinstance(node.value, ast.Attribute) and (domain := _domain(scope, node.value)):
        if part == "default" and domain.default:
            signature = symbols.procedures.get(global_name(scope, node.value.value))
            with scope.setting(numbers=[signature.numbers] if signature else []):
                return from_source(scope, domain.default, domain.kind)
        facts = {"count": domain.count, **_ends(domain)}
        return _fact(scope, node, facts)
    if domain := _domain(scope, node):
        if name in symbols.lists and not scope.constant:
            hint = f"for its value in each record, write `[one.{part} for one in {name}]`"
            raise scope.fail(node, f"`{name}` is a list, and `{part}` a field of its records", hint)
        return scope.known(domain.values)
    signature = symbols.procedures.get(name)
    if signature and part in signature.numbers:
        return named_number(scope, signature.numbers[Source(part)], [signature.numbers])
    if track := symbols.tracks.get(name):
        symbols.used.add(name)
        if part in track.per and part not in ("min", "max", "start"):
            raise scope.fail(node, f"`{name}` is read with `[ ]`", f"write `{name}[{part}]`")
        if limit := {"min": track.min, "max": track.max}.get(part):
            try:
                with scope.setting(numbers=(), variables={}, aliases={}, record=None):
                    return from_source(scope, limit, NUMBER)
            except GameError:
                if part not in _ends(track.domain):
                    hint = f"it is `{limit}`; a track's first value is its `.start`"
                    scope.in_play(node, f"`{name}.{part}` is known", hint)
                raise
        if track.domain.kind.sort not in ("word", "record") or part == "start":
            return _fact(scope, node, {"start": track.start, **_ends(track.domain)})
    elif table := symbols.tables.get(name):
        symbols.used.add(name)
        if part in table.numbers:
            return named_number(scope, table.numbers[Source(part)], [table.numbers])
        if part == "roll" and table.dice:
            return scope.known(table.dice)
        return column(scope, node, table, part)
    elif signature:
        return _fact(scope, node, dict.fromkeys([*signature.numbers, *signature.takes]))
    return None


def _domain(scope: Scope, node: ast.Attribute) -> Domain | None:
    name = global_name(scope, node.value)
    if signature := scope.symbols.procedures.get(name):
        return signature.takes.get(node.attr) or signature.gives.get(node.attr)
    symbol = scope.symbols.lists.get(name)
    return symbol.fields.get(node.attr) if symbol else None


def _ends(domain: Domain) -> dict[str, object]:
    values = domain.values
    if isinstance(values, tuple) and domain.kind.numeric:
        values = Range(min(values), max(values))  # type: ignore[type-var, arg-type]
    ends = {"min": values.low, "max": values.high} if isinstance(values, Range) else {}
    return {name: end for name, end in ends.items() if end is not None}


def _dice_ends(scope: Scope, node: ast.Attribute, owner: Expr) -> dict[str, object]:
    """The least and the most that dice can come to. Exploding dice have no such ends."""
    span = scope.span(node)
    dice: Dice = scope.value(owner, span)
    if any(term.explodes for term in dice.terms):
        return {}
    with located(span):
        possible = [total for total, _ in totals(dice).outcomes if isinstance(total, int)]
    return {"min": min(possible), "max": max(possible)}


def _fact(scope: Scope, node: ast.Attribute, facts: Mapping[str, object]) -> Expr:
    if node.attr not in facts:
        message = f"`{scope.parsed.text(node.value)}` has no `{node.attr}`"
        raise scope.fail(node, message, suggest(node.attr, facts))
    return scope.known(facts[node.attr])
