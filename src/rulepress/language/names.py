"""Compiling what names a value: `name` and `name[key]`."""

import ast
from collections.abc import Mapping, Sequence

from rulepress.diagnostics import Source, error, suggest
from rulepress.language.compiled import Call, If
from rulepress.language.dice import as_dice
from rulepress.language.expressions import (
    compiles,
    convert,
    expression,
    from_source,
    items,
    number,
    value_of,
)
from rulepress.language.kinds import (
    ANY,
    DICE,
    NUMBER,
    Kind,
    common_kind,
    list_of,
    one_of,
    record_of,
)
from rulepress.language.limits import MAX_EXPRESSION_DEPTH
from rulepress.language.program import Lookup
from rulepress.language.ranges import Range
from rulepress.language.runtime import Positions
from rulepress.language.scope import Expr, Scope
from rulepress.language.tables import LookupTable

LITERALS = {"true": True, "false": False, "none": None}
_ANSWERS = {"yes": True, "no": False}
_MAX_NUMBER_CHAIN = MAX_EXPRESSION_DEPTH // 2


def global_name(scope: Scope, node: ast.expr) -> str:
    """The name, if the node is one that no variable hides."""
    if not isinstance(node, ast.Name) or node.id in scope.aliases or node.id in scope.variables:
        return ""
    fields = scope.symbols.lists[scope.record.kind.owner].fields if scope.record else ()
    return "" if node.id in fields else node.id


def table_named(scope: Scope, node: ast.expr) -> LookupTable | None:
    """A variable may share a table's name, as in `severity = severity[loss]`."""
    if isinstance(node, ast.Name) and not scope.variables.get(node.id, ANY).item:
        scope.symbols.used.add(node.id)
        return scope.symbols.tables.get(node.id)
    return None


@compiles(ast.Name)
def _name(scope: Scope, node: ast.Name, wanted: Kind) -> Expr:
    name, symbols = node.id, scope.symbols
    if name in scope.aliases:
        return scope.aliases[name]
    if scope.record and name in symbols.lists[scope.record.kind.owner].fields:
        return read_field(scope, node, scope.record, name)
    variable = scope.variables.get(name)
    if name in wanted.words and not (variable and variable.sort in ("word", "any")):
        return scope.known(name)
    if variable:
        scope.read.add(name)
        return Expr(f"v_{name}", variable)
    if name in LITERALS:
        return scope.known(LITERALS[name])
    symbols.used.add(name)
    levels = (symbols.numbers, *scope.numbers)
    for depth in reversed(range(len(levels))):
        if name in levels[depth]:
            return named_number(scope, levels[depth][Source(name)], levels[1 : depth + 1])
    if option := symbols.options.get(name):
        return scope.known(option.value, common_kind(option.choices))
    if track := symbols.tracks.get(name):
        scope.in_play(node, f"`{name}` has a value", f"write `{name}.start` or `{name}.max`")
        return Expr(f"t_{name}", list_of(track.domain.kind) if track.per else track.domain.kind)
    if name in symbols.lists:
        scope.in_play(node, f"`{name}` has records")
        return Expr(f"t_{name}[0]", list_of(record_of(name)))
    if name in symbols.sets:
        return scope.known(symbols.sets[name])
    if table := symbols.tables.get(name):
        keyed = all(row.range is None for row in table.rows)
        return scope.known(table.words) if keyed else column(scope, node, table, None)
    if name in _ANSWERS and wanted.sort == "flag":
        return scope.known(_ANSWERS[name])
    if name in symbols.words and (wanted.sort == "word" or name not in symbols.excluded_tracks):
        return scope.known(name)
    if name in symbols.procedures:
        raise scope.fail(node, f"`{name}` is a procedure", f"to run it, write `{name}()`")
    nearby = [*sorted(wanted.words), *scope.aliases, *scope.variables, *LITERALS]
    nearby += [number for level in scope.numbers for number in level]
    raise scope.unknown(name, scope.span(node), "name", [*nearby, *symbols.names()])


def named_number(scope: Scope, source: Source, numbers: Sequence[Mapping[Source, Source]]) -> Expr:
    """The value of an entry of `numbers`, which may be made of other entries."""
    known = scope.symbols.number_values
    if id(source) not in known:
        if id(source) in scope.resolving:
            raise error("this number is made of itself", source.span, "give it a value")
        if len(scope.resolving) > _MAX_NUMBER_CHAIN:
            message = (
                f"numbers are made of other numbers past the limit of {_MAX_NUMBER_CHAIN} deep"
            )
            raise error(message, source.span)
        inner = Scope(scope.symbols, scope.program)
        inner.constant = inner.keeps_dice = True
        inner.numbers, inner.resolving = numbers, (*scope.resolving, id(source))
        known[id(source)] = source, inner.value(from_source(inner, source), source.span)
    return scope.known(known[id(source)][1])


def column(scope: Scope, node: ast.AST, table: LookupTable, name: str | None) -> Expr:
    """All the cells of a column; by default of the first after the key."""
    if name == "key" or (name is None and not table.columns):
        keys = (row.range or str(row.key) for row in table.rows)
        cells = tuple(k.low if isinstance(k, Range) and k.size == 1 else k for k in keys)
    elif name is None or name in table.columns:
        at = table.columns.index(name) if name else 0
        cells = tuple(row.cells[at] for row in table.rows)  # type: ignore[misc]
    else:
        message = f"the table `{table.name}` has no column `{name}`"
        raise scope.fail(node, message, suggest(name, table.columns))
    kind = common_kind(cells)
    if kind == DICE:
        return scope.known(tuple(as_dice(c) if isinstance(c, int) else c for c in cells))
    return scope.known(cells, list_of(kind))


def cell(scope: Scope, node: ast.AST, table: LookupTable, row: str, name: str | None) -> Expr:
    cells = column(scope, node, table, name)
    return scope.folded(Expr(f"{cells.code}[{row}]", cells.kind.item or ANY), node)


def row_position(scope: Scope, table: LookupTable, key: ast.expr) -> str:
    if not any(row.range for row in table.rows):
        wanted = one_of(table.words)
    else:
        wanted = ANY if table.words else NUMBER
    found = expression(scope, key, one_of(table.words) if wanted == ANY else wanted)
    if wanted == ANY and found.kind.sort not in ("word", "any"):
        wanted = NUMBER
    if found.kind.sort == "flag" and wanted.closed:
        raise scope.fail(key, "a table cannot be read by true or false", "use rows 0 and 1")
    return scope.program.position(
        Lookup(table, *convert(scope, key, found, wanted), scope.span(key))
    )


def part_position(scope: Scope, track: str, key: ast.expr) -> tuple[str, str]:
    """Code for the word in `track[word]`, and for where the track keeps its value."""
    words = scope.symbols.tracks[track].per
    word = value_of(scope, key, one_of(words))
    position = Expr(f"{scope.program.constant(Positions(track, words))}[{word.code}]", NUMBER)
    return word.code, scope.folded(position, key).code


@compiles(ast.Subscript)
def _subscript(scope: Scope, node: ast.Subscript, wanted: Kind) -> Expr:
    if isinstance(node.slice, ast.Slice):
        raise scope.fail(node, "rules cannot slice a list", "use `highest` or `lowest`")
    if table := table_named(scope, node.value):
        return cell(scope, node, table, row_position(scope, table, node.slice), None)
    name = global_name(scope, node.value)
    whole = items(scope, node.value)
    if name in scope.symbols.tracks and scope.symbols.tracks[name].per:
        position = part_position(scope, name, node.slice)[1]
    else:
        position = number(scope, node.slice)
    return Expr(f"{whole.code}[{position}]", whole.kind.item or ANY)


def field_position(scope: Scope, node: ast.AST, record: Expr, name: str) -> int:
    fields = list(scope.symbols.lists[record.kind.owner].fields)
    if name not in fields:
        message = f"records of `{record.kind.owner}` have no field `{name}`"
        raise scope.fail(node, message, suggest(name, fields))
    return fields.index(name)


def read_field(scope: Scope, node: ast.AST, record: Expr, name: str, drawing: bool = True) -> Expr:
    owner = record.kind.owner
    symbol = scope.symbols.lists[owner]
    if name in symbol.drawn and drawing and not record.code.isidentifier():
        record = scope.stored(record, scope.span(node))  # The draw may change the list.
    code = f"row_of(t_{owner}, {record.code})[{field_position(scope, node, record, name)}]"
    if name in symbol.drawn and drawing:
        span = scope.span(node)
        draw = Call(f"draw {owner}.{name}", (record.code,), (), span)
        scope.block.append(If(f"{code} is UNDRAWN", [draw], [], span))
    return Expr(code, symbol.fields[name].kind)
