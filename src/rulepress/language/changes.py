"""Compiling what changes the game: setting tracks and fields, and the functions that act."""

import ast

from rulepress.diagnostics import Span
from rulepress.language.calls import NO_VALUE, apply_row, arguments, called, function
from rulepress.language.compiled import If, Require, Set
from rulepress.language.expressions import condition, expression, from_source, number, value_of
from rulepress.language.functions import join_text
from rulepress.language.kinds import ANY, NUMBER, TEXT, Kind, record_of
from rulepress.language.names import (
    global_name,
    part_position,
    read_field,
    row_position,
    table_named,
)
from rulepress.language.ranges import Range
from rulepress.language.scope import Expr, Scope
from rulepress.language.symbols import Domain


class Place:
    """A track, one word's part of a track, or a field: something that can be read and set."""

    def __init__(self, scope: Scope, node: ast.expr, reading: bool = True) -> None:
        self.scope, self.span, self.reading = scope, scope.span(node), reading
        self.word = self.position = ""
        self.record: Expr | None = None
        if isinstance(node, ast.Attribute):
            self._find_field(node)
            return
        named = node.value if isinstance(node, ast.Subscript) else node
        self.name = global_name(scope, named)
        track = scope.symbols.tracks.get(self.name)
        if track is None:
            expression(scope, named)
            raise scope.fail(node, "only a variable, a track or a record's field can be changed")
        scope.symbols.used.add(self.name)
        if bool(track.per) != isinstance(node, ast.Subscript):
            example = f"`{self.name}[{track.per[0]}]`" if track.per else f"`{self.name}`"
            kept = "has a value for each word" if track.per else "has one value"
            raise scope.fail(node, f"the track `{self.name}` {kept}", f"write {example}")
        self.domain = track.domain
        self.current = Expr(f"t_{self.name}", track.domain.kind)
        if isinstance(node, ast.Subscript):
            self.word, position = part_position(scope, self.name, node.slice)
            self.position = scope.stored(Expr(position, NUMBER), self.span).code
            self.current = Expr(f"t_{self.name}[{self.position}]", track.domain.kind)

    def _find_field(self, node: ast.Attribute) -> None:
        self.record = _record(self.scope, node.value)
        self.name = node.attr
        self.current = read_field(self.scope, node, self.record, node.attr, drawing=self.reading)
        self.domain = self.scope.symbols.lists[self.record.kind.owner].fields[node.attr]

    def set(self, value: Expr) -> None:
        scope, whole = self.scope, f"t_{self.name}"
        if self.record:
            set_field(scope, self.record, self.name, value, self.span)
            return
        new = scope.stored(Expr(_fitted_to_track(scope, self.name, value), ANY), self.span).code
        site = scope.site("track", self.name, self.span, self.domain.kind)
        scope.log(site, f"({self.word or None}, {self.current.code}, {new})")
        new = f"with_item({whole}, {self.position}, {new})" if self.position else new
        scope.block.append(Set(whole, new, self.span))
        _refit_dependents(scope, self.name, self.span)


def set_field(scope: Scope, record: Expr, name: str, value: Expr, span: Span) -> None:
    fields = scope.symbols.lists[record.kind.owner].fields
    whole, at = f"t_{record.kind.owner}", list(fields).index(name)
    new = scope.stored(Expr(_fitted(scope, value, fields[name], str(name)), ANY), span).code
    site = scope.site(
        "field", record.kind.owner, span, fields[name].kind, detail=str(name), position=at
    )
    scope.log(site, f"({record.code}, row_of({whole}, {record.code})[{at}], {new})")
    scope.block.append(Set(whole, f"with_field({whole}, {record.code}, {at}, {new})", span))


def _fitted(scope: Scope, value: Expr, domain: Domain, name: str) -> str:
    """Numbers are clamped to their range; a word outside its set is an error."""
    if isinstance(domain.values, Range):
        return f"clamp({value.code}, {domain.values.low}, {domain.values.high})"
    sure = value.kind.closed and value.kind.words <= domain.kind.words
    if domain.values is None or sure or domain.kind.sort == "flag":
        return value.code
    return f"stays_in({value.code}, {scope.known(domain.values).code}, {scope.known(name).code})"


def _fitted_to_track(scope: Scope, name: str, value: Expr) -> str:
    track = scope.symbols.tracks[name]
    if not isinstance(track.domain.values, Range):
        return _fitted(scope, value, track.domain, name)
    with scope.setting(numbers=(), variables={}, aliases={}, record=None):
        low, high = (
            from_source(scope, end, NUMBER).code if end else None for end in (track.min, track.max)
        )
    return f"clamp({value.code}, {low}, {high})"


def _refit_dependents(scope: Scope, changed: str, span: Span) -> None:
    """A track whose limit is another track follows it down."""
    for name, track in scope.symbols.tracks.items():
        if changed in track.follows:
            whole = f"t_{name}"
            new = _fitted_to_track(scope, name, Expr("c_part" if track.per else whole, NUMBER))
            with scope.nested() as block:
                if track.per:
                    new = f"tuple([{new} for c_part in {whole}])"
                else:
                    scope.log(scope.site("track", name, span, NUMBER), f"(None, {whole}, {new})")
                block.append(Set(whole, new, span))
            scope.block.append(If(f"{new} != {whole}", block, [], span))


def _record(scope: Scope, node: ast.expr) -> Expr:
    record = expression(scope, node)
    if record.kind.sort == "any" and scope.troubled:
        raise scope.quiet_failure()
    if record.kind.sort != "record":
        raise scope.fail(node, f"expected a record of a list here, but this is {record.kind}")
    return scope.stored(record, scope.span(node))


@function("add")
def _add(scope: Scope, node: ast.Call, wanted: Kind) -> Expr:
    scope.in_play(node, "records are added")
    name = global_name(scope, node.args[0]) if node.args else ""
    if not name:
        raise scope.fail(node, "`add` takes a list and its fields", "as in `add(bag, name=rope)`")
    symbol = scope.symbols.lists.get(name)
    if symbol is None:
        raise scope.unknown(name, scope.span(node.args[0]), "list", list(scope.symbols.lists))
    scope.symbols.used.add(name)
    given = arguments(scope, node, ["the list"], list(symbol.fields))
    values = []
    for field, domain in symbol.fields.items():
        if field in given:
            with scope.setting(naming=f"={field}"):
                value = value_of(scope, given[field], domain.kind)
        elif field in symbol.drawn:
            values.append("UNDRAWN")
            continue
        elif field in symbol.defaults:
            value = scope.known(symbol.defaults[field])
        else:
            hint = f"add `{field}=…`, or give the field a `default`"
            raise scope.fail(node, f"this record needs its `{field}`", hint)
        values.append(_fitted(scope, value, domain, field))
    span, whole = scope.span(node), f"t_{name}"
    scope.block.append(Set(whole, f"with_record({whole}, ({', '.join(values)},))", span))
    scope.log(scope.site("add", name, span), f"({whole}[2], {whole}[1][-1])")
    return scope.stored(Expr(f"{whole}[2]", record_of(name)), span)


@function("remove")
def _remove(scope: Scope, node: ast.Call, wanted: Kind) -> Expr:
    record = _record(scope, arguments(scope, node, ["record"])["record"])
    span, whole = scope.span(node), f"t_{record.kind.owner}"
    site = scope.site("remove", record.kind.owner, span)
    scope.log(site, f"({record.code}, row_of({whole}, {record.code}))")
    scope.block.append(Set(whole, f"without_record({whole}, {record.code})", span))
    return NO_VALUE


@function("spend")
def _spend(scope: Scope, node: ast.Call, wanted: Kind) -> Expr:
    scope.in_play(node, "tracks are spent")
    given = arguments(scope, node, ["track"], ["amount"])
    place = Place(scope, given["track"])
    if place.current.kind != NUMBER:
        raise scope.fail(given["track"], f"only numbers can be spent, not {place.current.kind}")
    cost = Expr(number(scope, given["amount"]) if "amount" in given else "1", NUMBER)
    amount = scope.stored(cost, place.span).code
    values = place.domain.values
    floor = values.low if isinstance(values, Range) and values.low is not None else 0
    spare = f"{place.current.code} - {floor}"
    label = scope.symbols.label(place.name)
    needs, has = scope.known("this needs ").code, scope.known(f" {label}, and there is ").code
    message = f"text({needs}, {amount}, {has}, {spare})"
    scope.block.append(Require(f"0 <= {amount} <= {spare}", message, scope.span(node)))
    place.set(Expr(f"{place.current.code} - {amount}", NUMBER))
    return NO_VALUE


@function("require")
def _require(scope: Scope, node: ast.Call, wanted: Kind) -> Expr:
    scope.in_play(node, "`require` works")
    given = arguments(scope, node, ["condition"], ["message"])
    test = condition(scope, given["condition"]).code
    if "message" in given:
        message = value_of(scope, given["message"], TEXT)
    else:
        message = scope.known(f"this needs `{scope.parsed.text(given['condition'])}`")
    scope.block.append(Require(test, message.code, scope.span(node)))
    return NO_VALUE


@function("apply")
def _apply(scope: Scope, node: ast.Call, wanted: Kind) -> Expr:
    scope.in_play(node, "rows are applied")
    row = arguments(scope, node, ["row"])["row"]
    if not isinstance(row, ast.Subscript) or not (table := table_named(scope, row.value)):
        if isinstance(row, ast.Subscript):
            expression(scope, row.value)
        raise scope.fail(row, "`apply` takes a row of a table", "as in `apply(mishaps[total])`")
    apply_row(scope, node, table, row_position(scope, table, row.slice))
    return NO_VALUE


@function("note")
def _note(scope: Scope, node: ast.Call, wanted: Kind) -> Expr:
    scope.in_play(node, f"`{called(node)}` writes to the journal")
    scope.log(scope.site("note", "note", scope.span(node)), join_text(scope, node, wanted).code)
    return NO_VALUE
