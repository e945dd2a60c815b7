"""Tracks, lists and ready-made characters."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from rulepress.diagnostics import Source
from rulepress.document import tree as t
from rulepress.document.blocks.common import (
    domain_text,
    either,
    in_cell,
    labelled,
    named,
    several,
    table_of,
    tag,
    title_of,
    track_value,
    written_value,
)
from rulepress.document.calls import Call
from rulepress.document.compose import emphasis, line, separated, strong
from rulepress.document.markdown.reader import Reader
from rulepress.language.ranges import Range, parse_number
from rulepress.language.symbols import Domain

_MOST_RECORDS_IN_A_LINE = 4


def place_tracks(call: Call, reader: Reader) -> t.Blocks:
    tracks = several(call, reader, "track", reader.game.rules.tracks)
    reader, words = Reader(reader.draft), reader.draft.words
    names, starts, ranges, meanings = [], [], [], []
    for name, spec in tracks.items():
        track, title = reader.game.symbols.tracks[name], title_of(reader, name, spec)
        anchor = reader.draft.prints("track", name, t.plain_text(title))
        names.append(line(t.Anchor(anchor), strong(title), tag(reader, spec.added)))
        unset = track.start in (None, "", ())
        starts.append(() if unset else line(track_value(reader, name, track.start)))
        ranges.append(_range(reader, name))
        parts = either(reader, map(reader.game.label, track.per), "and")
        each = emphasis(words.fill("each_of", parts=parts)) if parts else ()
        meanings.append(separated((in_cell(reader, spec.text), each), t.LineBreak()))
    columns: list[tuple[str, t.Align, list[t.Inlines]]] = [
        (words["track"], "left", names),
        (words["starts_at"], "center", starts),
        (words["range"], "center", ranges),
        (words["meaning"], "left", meanings),
    ]
    return (table_of(columns, call),) if tracks else ()


def _range(reader: Reader, name: Source) -> t.Inlines:
    track = reader.game.symbols.tracks[name]
    values = track.domain.values
    if not isinstance(values, Range):
        return domain_text(reader, track.domain)
    # An end that follows another track prints as that track.
    low, high = (
        reader.game.label(written) if end is None else reader.game.show(end)
        for end, written in ((values.low, track.min), (values.high, track.max))
    )
    if track.follows:
        return line(f"{low}–{high}" if low and high else f"≥{low}" if low else f"≤{high}")
    return line(str(values)) if low or high else ()


def place_fields(call: Call, reader: Reader) -> t.Blocks:
    name, spec = named(call, reader, "list", reader.game.rules.lists)
    reader, words = Reader(reader.draft), reader.draft.words
    domains, fields = reader.game.symbols.lists[name].fields, spec.fields.items()
    title = title_of(reader, name, spec)
    names = [line(strong(title_of(reader, key, f)), tag(reader, f.added)) for key, f in fields]
    columns: list[tuple[str, t.Align, list[t.Inlines]]] = [
        (words["field"], "left", names),
        (words["holds"], "left", [_holds(reader, domains[key], f.of) for key, f in fields]),
        (words["meaning"], "left", [in_cell(reader, field.text) for _, field in fields]),
    ]
    table = table_of(columns, call, line(title, tag(reader, spec.added)))
    anchor = reader.draft.prints("list", name, t.plain_text(title))
    return (replace(table, anchor=anchor),)


def _holds(reader: Reader, domain: Domain, of: object) -> t.Inlines:
    """A long set prints by its name."""
    many = isinstance(domain.values, tuple) and len(domain.values) > 6
    return (
        line(reader.game.label(of)) if many and isinstance(of, str) else domain_text(reader, domain)
    )


def place_character(call: Call, reader: Reader) -> t.Blocks:
    name, spec = named(call, reader, "character", reader.game.rules.characters)
    reader = Reader(reader.draft)
    title = title_of(reader, name, spec)
    anchor = reader.draft.prints("character", name, t.plain_text(title))
    unsaid = {key: value for key, value in spec.has.items() if value != t.plain_text(title)}
    long = [
        key
        for key, value in unsaid.items()
        if key in reader.game.rules.lists
        and isinstance(value, list)
        and len(value) > _MOST_RECORDS_IN_A_LINE
        and all(isinstance(record, dict) for record in value)
    ]
    tables = [_records(call, reader, key, unsaid.pop(key)) for key in long]
    facts: t.Blocks = (*map(t.Paragraph, stated_lines(reader, unsaid)), *tables)
    heading = line(title, tag(reader, spec.added))
    return (t.Box("card", heading, (*reader.blocks(spec.text), *facts), anchor=anchor),)


def _records(call: Call, reader: Reader, name: Source, records: list[Any]) -> t.Table:
    game = reader.game
    columns: list[tuple[str, t.Align, list[t.Inlines]]] = []
    for key, field in game.rules.lists[name].fields.items():
        cells = [stated_value(reader, "", r[key]) if key in r else () for r in records]
        heading = game.title_of(key, field) if columns else game.label(name)
        columns.append((heading, "left", cells))
    return table_of(columns, call)


def stated_lines(reader: Reader, stated: Mapping[Source, Any]) -> list[t.Inlines]:
    """Tracks and lists as a character or an example states them: plain tracks share a line."""
    numbers, texts, lines = [], [], []
    for name, value in stated.items():
        label, shown = strong(reader.game.label(name)), stated_value(reader, name, value)
        if not isinstance(value, Source):
            lines.append(labelled(reader, label, shown))
        elif parse_number(value) is None:
            texts.append(labelled(reader, label, shown))
        else:
            numbers.append(line(label, "\xa0", shown))
    return list(filter(None, [separated(texts, " · "), separated(numbers, " · "), *lines]))


def stated_value(reader: Reader, name: str, value: Any) -> t.Inlines:
    game = reader.game
    if isinstance(value, Source):
        number = parse_number(value)
        if number is not None and name in game.rules.tracks:
            return line(track_value(reader, name, number))
        # A stated text may be what a player typed, so nothing in it is markup.
        if set(value) & set("\\`*_[]<>{}&~\n") and value not in game.symbols.words:
            return line(" ".join(value.split()))
        return written_value(reader, value)
    if isinstance(value, list):
        items = (stated_value(reader, name, item) for item in value)
        between = "; " if name in game.rules.lists else ", "
        return separated(items, between) or line(reader.draft.words["empty"])
    if name not in game.rules.lists:
        parts = (
            line(game.label(key), "\xa0", stated_value(reader, name, v)) for key, v in value.items()
        )
        return separated(parts, ", ")
    return record_text(reader, name, {key: stated_value(reader, "", v) for key, v in value.items()})


def record_text(reader: Reader, owner: str, values: Mapping[str, t.Inlines]) -> t.Inlines:
    """A record by its first field, with the others in brackets."""
    game = reader.game
    fields = game.rules.lists[Source(owner)].fields
    first, details = next(iter(fields)), []
    for name, field in fields.items():
        if name == first or not (shown := values.get(name)):
            continue
        label = game.title_of(name, field)
        sort = game.symbols.lists[owner].fields[name].kind.sort
        if sort != "flag":
            details.append(shown if sort == "word" else line(label, "\xa0", shown))
        elif t.plain_text(shown) == game.show(True):
            details.append(line(label))
    rest = separated(details, ", ")
    if first in values and rest:
        return line(values[first], " (", rest, ")")
    return values.get(first, rest)
