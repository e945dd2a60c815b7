"""The game's tables, whole or in part."""

from bisect import bisect_left, bisect_right

from msgspec.structs import replace

from rulepress.diagnostics import Source, error
from rulepress.document import tree as t
from rulepress.document.blocks.common import (
    in_cell,
    labelled,
    named,
    table_of,
    tag,
    title_of,
    written_value,
)
from rulepress.document.blocks.effects import needs_text, word_effects
from rulepress.document.calls import Call, listed, look_up, unquoted
from rulepress.document.compose import line, separated
from rulepress.document.markdown.reader import Reader
from rulepress.document.numbers import range_text
from rulepress.language.distribution import totals
from rulepress.language.failures import RuleFailure
from rulepress.language.tables import LookupTable, TableRow, column_name
from rulepress.language.values import read_scalar
from rulepress.model.rules import Row, Table

_SETTINGS = ("columns", "title")
#: The position of the column of effects; the key's is 0.
_EFFECT = -1


def place_table(call: Call, reader: Reader) -> t.Blocks:
    name, spec = named(call, reader, "table", reader.game.rules.tables, "*")
    table = reader.game.symbols.tables[name]
    caption = reader.line(call.get("title"))
    reader = Reader(reader.draft, (spec.numbers,))
    columns = _columns(spec, table)
    rows, filters = _filtered(call, reader, table, columns)
    shown = [at for at in dict.fromkeys(columns.values()) if len(filters.get(at, ())) != 1]
    if chosen := call.keywords.get(Source("columns")):
        shown = [_position(column, columns) for column in listed(chosen)]
    shown = shown or [0]

    title = title_of(reader, name, spec)
    if "title" not in call.keywords:
        picked = (written_value(reader, value) for values in filters.values() for value in values)
        caption = labelled(reader, title, separated(picked, ", "))
    headings = [_heading(reader, spec, table, at) for at in shown]
    if caption and table.dice and str(table.dice) not in t.plain_text(line(caption, *headings)):
        caption = line(caption, f" ({table.dice})")
    # Effects that the book words end as the author's own do.
    stop = "." * any(row.text.rstrip().endswith(".") for row in spec.rows.values())
    cells = [[_cell(reader, spec.rows[row.key], row, at, stop) for row in rows] for at in shown]
    unnamed = not spec.columns and shown == [0, 1, _EFFECT]
    if unnamed and not any(map(all, zip(*cells[1:], strict=True))):
        # Where each row has a result or an effect, two columns would both be half empty.
        cells[1:] = [[result or effect for result, effect in zip(*cells[1:], strict=True)]]
        shown, headings = shown[:2], headings[:2]
    for at, row in enumerate(rows):
        if spec.rows[row.key].added:
            column = cells[-1] if cells[-1][at] else cells[0]
            column[at] = line(column[at], tag(reader, True))
    align = (_align(rows, at) for at in shown)
    first = ("table", name) not in reader.draft.places.rules
    entry = t.plain_text(caption if "title" in call.keywords and caption else title)
    indexed = first or "title" in call.keywords
    anchor = reader.draft.prints("table", name, entry, "tables" if indexed else "", indexed)
    reader.draft.printed.update(("row", f"{name}.{row.key}") for row in rows)
    printed = replace(
        table_of(zip(headings, align, cells, strict=True), call),
        caption=line(caption, tag(reader, spec.added)),
        anchor=anchor,
        chances=() if filters else _chances(table),
    )
    return (*(reader.blocks(spec.text) if first or not filters else ()), printed)


def _columns(spec: Table, table: LookupTable) -> dict[Source, int]:
    names = [column_name(spec.columns[0]) if spec.columns else "key", *table.columns]
    columns: dict[Source, int] = {}
    for at, name in enumerate(names):
        columns[Source(f"{name}_{at + 1}" if name in columns else name)] = at
    if any(row.do or row.text for row in spec.rows.values()):
        columns[Source("text" if "effect" in columns else "effect")] = _EFFECT
    return columns


def _position(argument: Source, columns: dict[Source, int]) -> int:
    name = Source(column_name(unquoted(argument)), argument.span)
    return look_up(name, "column", columns, {})[1]


def _filtered(
    call: Call, reader: Reader, table: LookupTable, columns: dict[Source, int]
) -> tuple[list[TableRow], dict[int, list[Source]]]:
    rows, filters = list(table.rows), {}
    cells = {name: at for name, at in columns.items() if at != _EFFECT}
    for key, argument in call.others(*_SETTINGS).items():
        at = _position(key, {**cells, **{Source(name): 0 for name in _SETTINGS}})
        filters[at] = [unquoted(value) for value in listed(argument)]
        known = {_written(row, at): None for row in table.rows}
        present = set(map(_meaning, known))
        for value in filters[at]:
            if _meaning(value) not in present:
                look_up(value, f"row whose `{key}` is", known, reader.game.symbols.excluded)
        wanted = set(map(_meaning, filters[at]))
        rows = [row for row in rows if _meaning(_written(row, at)) in wanted]
    if not rows:
        raise error(f"no row of `{table.name}` passes all these filters", call.span)
    return rows, filters


def _written(row: TableRow, at: int) -> Source:
    return row.written[at - 1] if at else row.key


def _meaning(written: str) -> object:
    try:
        return read_scalar(written)
    except RuleFailure:
        return written


def _heading(reader: Reader, spec: Table, table: LookupTable, at: int) -> t.Inlines:
    words = reader.draft.words
    if at == _EFFECT:
        return line(words["effect"])
    if spec.columns:
        return reader.line(spec.columns[at])
    if at:
        return line(words["result"])
    return line(str(table.dice or words["name" if table.words else "range"]))


def _cell(reader: Reader, spec: Row, row: TableRow, at: int, stop: str) -> t.Inlines:
    reader = reader.within(spec.numbers)
    if at == 0 and row.range:
        return line(Source(range_text(row.key, row.range), row.key.span))
    if at != _EFFECT:
        written = _written(row, at)
        return in_cell(reader, written) if "\n" in written else written_value(reader, written)
    if "text" in spec.model_fields_set:
        return in_cell(reader, spec.text)
    effects = word_effects(reader, spec.do, {})
    if effects is None:
        reader.problems.add(*needs_text(spec.do).problems)
    return line(separated(effects, ", "), stop) if effects else ()


def _align(rows: list[TableRow], at: int) -> t.Align:
    if at == _EFFECT:
        return "left"
    values = (row.cells[at - 1] if at else row.range or row.key for row in rows)
    return "left" if any(isinstance(value, str) for value in values) else "center"


def _chances(table: LookupTable) -> tuple[float, ...]:
    if table.dice is None:
        return ()
    try:
        outcomes, total = totals(table.dice)
    except RuleFailure:  # Too many to count; the table prints all the same.
        return ()
    left = {value: weight for value, weight in outcomes if type(value) is int}
    values = sorted(left)
    chances = []
    for row in table.rows:
        low, high = (row.range.low, row.range.high) if row.range else (1, 0)
        start = 0 if low is None else bisect_left(values, low)
        end = len(values) if high is None else bisect_right(values, high)
        chances.append(sum(left.pop(value, 0) for value in values[start:end]) / total)
    return tuple(chances) if any(chances) else ()
