"""Entries as HTML: alone, in a line, in a grid. Every length here is in ems."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from typing import Any

from msgspec.structs import replace

from rulepress.writers.html_nodes import tag
from rulepress.writers.sheets.canvas import Canvas
from rulepress.writers.sheets.entries import Entry, shown

ROW_HEIGHT = 2.3
GAP = 0.7
_CELL = 1.75
_TEXT_WIDTH = 7.0
_WRITTEN = ("text", "character")


def em(length: float) -> str:
    return f"{length:.3f}em"


def side_by_side(cells: Sequence[str], widths: Sequence[float], gap: float, kind: str = "") -> str:
    """Columns of exactly these widths."""
    lefts = [0, *[gap] * (len(cells) - 1)]
    row = "".join(
        tag("div", cell, class_="cell", style=f"width:{em(width)};padding-left:{em(left)}")
        for cell, width, left in zip(cells, widths, lefts, strict=True)
    )
    return tag("div", row, class_=f"row {kind}", style=f"width:{em(sum(widths) + sum(lefts))}")


def _option_widths(canvas: Canvas, entry: Entry) -> list[float]:
    size = 1.15 if entry.terse else 1
    widths = [max(_CELL, size * canvas.label_width(words) + 0.65) for _, words in entry.options]
    return [max(widths, default=0)] * len(widths) if entry.terse else widths


def natural_width(canvas: Canvas, entry: Entry) -> float:
    """The room that an entry needs, with its label."""
    own = {"number": 3.6, "flag": 2.0, "row": 1.8}.get(entry.kind, _TEXT_WIDTH)
    longest = max((canvas.label_width(word) for word in entry.label.split()), default=0)
    return max(sum(_option_widths(canvas, entry)) or own, longest + 0.3)


def option_lines(canvas: Canvas, entry: Entry, room: float, most: float) -> list[list[float]]:
    """The widths of a scale's cells, line by line. None is stretched past `most`."""
    # Each width includes a gap, and the last gap may hang over.
    widths, room = _option_widths(canvas, entry), room + 0.18
    count = len(widths)
    while count > 1 and any(
        sum(widths[at : at + count]) > room + 0.01 for at in range(0, len(widths), count)
    ):
        count -= 1
    count = ceil(len(widths) / ceil(len(widths) / count))
    lines = [widths[at : at + count] for at in range(0, len(widths), count)]
    spare = min((room - sum(line)) / len(line) for line in lines)
    return [[min(width + spare, max(width, most)) for width in line] for line in lines]


def control(
    canvas: Canvas, entry: Entry, room: float, most: float = 2.4, below: Sequence[str] = ()
) -> str:
    """The place to write or mark, without its label. `below` follows each line of a scale."""
    if entry.kind == "flag":
        number = canvas.add_field("tick", entry.name, entry.label, "on" * bool(entry.value))
        return tag("div", class_="flag", data_field=number)
    if not entry.options:
        return tag("div", class_="blank", data_field=_text_field(canvas, entry))
    cells = iter(_boxes(canvas, entry) if entry.kind == "boxes" else _scale(canvas, entry))
    html = ""
    for at, line in enumerate(option_lines(canvas, entry, room, most)):
        drawn = "".join(
            tag("i", words, style=f"width:{em(width - 0.2)}", **more)
            for width, (words, more) in zip(line, cells, strict=False)
        )
        kind = f"marks {entry.kind} {'numbers' if entry.terse else 'words'}"
        html += tag("div", drawn, class_=kind) + "".join(below[at : at + 1])
    return html


def _boxes(canvas: Canvas, entry: Entry) -> Iterable[tuple[str, dict[str, Any]]]:
    for number in range(1, len(entry.options) + 1):
        ticked = isinstance(entry.value, int) and number <= entry.value
        name, label = f"{entry.name}_{number}", f"{entry.label} {number}"
        yield "", {"data_field": canvas.add_field("tick", name, label, "on" * ticked)}


def _scale(canvas: Canvas, entry: Entry) -> Iterable[tuple[str, dict[str, Any]]]:
    options = tuple(str(value) for value, _ in entry.options)
    chosen = "" if entry.value is None else str(entry.value)
    number = canvas.add_field("choice", entry.name, entry.label, chosen, options)
    for at, (value, words) in enumerate(entry.options):
        start = "start" if value == entry.start else ""
        more = {"data_field": number, "data_option": at, "class_": start}
        yield tag("b", canvas.words(words)), more


def _text_field(canvas: Canvas, entry: Entry) -> int:
    value = "" if entry.value is None else shown(canvas.game, entry.value, entry.signed)
    value = canvas.job.character if entry.kind == "character" else value
    return canvas.add_field("text", entry.name, entry.label, value, centred=entry.kind == "number")


def holding(entry: Entry, value: Any) -> Entry:
    """The entry with a value. One that its scale lacks is written out instead."""
    known = value is None or not entry.options or value in dict(entry.options)
    known = known or (entry.kind == "boxes" and value == 0)
    return replace(entry if known else entry.as_field(), value=value)


def in_row(entry: Entry, owner: str, row: int, record: Mapping[str, Any]) -> Entry:
    """A column's entry in one row, named after it."""
    return replace(holding(entry, record.get(entry.name)), name=f"{owner}_{row}_{entry.name}")


def _spread(entries: Sequence[Entry], widths: Sequence[float], room: float) -> list[float]:
    """Give the spare room to the entries that are written in or, with none, to all."""
    shares = [entry.share * (entry.kind in _WRITTEN) for entry in entries]
    if not any(shares) or sum(widths) > room:
        return [width * room / sum(widths) for width in widths]
    spare = (room - sum(widths)) / sum(shares)
    return [width + spare * share for width, share in zip(widths, shares, strict=True)]


def labelled_lines(canvas: Canvas, entries: Sequence[Entry], room: float, across: int = 0) -> str:
    """Entries under their labels, as many in a line as fit, or else `across`."""
    lines: list[list[tuple[Entry, float]]] = [[]]
    for entry in entries:
        width = min(room, max(natural_width(canvas, entry), canvas.label_width(entry.label) + 0.3))
        used = sum(taken + GAP for _, taken in lines[-1])
        wanted = width * entry.share if entry.kind in _WRITTEN else width
        if lines[-1] and (len(lines[-1]) == across if across else used + wanted > room):
            lines.append([])
        lines[-1].append((entry, width))
    html = ""
    for line in filter(None, lines):
        found = [entry for entry, _ in line]
        widths = _spread(found, [width for _, width in line], room - GAP * (len(line) - 1))
        cells = [
            tag("div", canvas.line(entry.label), class_="label")
            + control(canvas, entry, width, most=2.3 if entry.terse else room)
            for entry, width in zip(found, widths, strict=True)
        ]
        html += side_by_side(cells, widths, GAP, "entries")
    return html


def grid(
    canvas: Canvas,
    columns: Sequence[Entry],
    records: Sequence[Mapping[str, Any]],
    room: float,
    height: float,
) -> str:
    """A row for each record. Where room is short, the widest scales become fields."""
    padding, columns = 0.7, list(columns)

    def widths() -> list[float]:
        return [natural_width(canvas, column) + padding for column in columns]

    loose = [at for at, column in enumerate(columns) if column.options and not column.firm]
    for at in sorted(loose, key=widths().__getitem__, reverse=True):
        if sum(widths()) > room or widths()[at] > room / 3:
            columns[at] = columns[at].as_field()
    spread = _spread(columns, widths(), room)
    head = "".join(
        tag(
            "th",
            tag("div", canvas.line(column.label), class_="label"),
            style=f"width:{width / room:.3%}",
            class_="" if column.kind in _WRITTEN else "center",
        )
        for column, width in zip(columns, spread, strict=True)
    )
    rows = ""
    for row, record in enumerate(records, 1):
        cells = ""
        for column, width in zip(columns, spread, strict=True):
            entry = in_row(column, canvas.scope, row, record)
            if entry.kind == "row":
                cells += tag("td", str(row), class_="count")
            elif entry.options or entry.kind == "flag":
                cells += tag("td", control(canvas, entry, width - padding))
            else:
                cells += tag("td", data_field=_text_field(canvas, entry))
        rows += tag("tr", cells, style=f"height:{em(height)}")
    return tag("table", tag("thead", tag("tr", head)) + tag("tbody", rows), class_="grid")
