"""A sheet's parts as HTML. `room` is the width that a part has, in ems."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from rulepress.diagnostics import Source, Span, error
from rulepress.model.base import Spec
from rulepress.model.sheets import Part
from rulepress.writers.html_nodes import tag
from rulepress.writers.sheets import controls
from rulepress.writers.sheets.canvas import Canvas
from rulepress.writers.sheets.controls import ROW_HEIGHT, em, side_by_side
from rulepress.writers.sheets.entries import Entry, blank_entry, list_entries
from rulepress.writers.sheets.tracks import tracks

MAX_DEPTH = 8
_COLUMN_GAP = 1.6
_KINDS = ("write", "tracks", "list_", "grid", "lines", "columns", "parts")
#: The kinds of part that each setting belongs to.
_SETTINGS = {
    "as_": ("tracks",),
    "notes": ("tracks",),
    "large": ("tracks",),
    "compact": ("tracks",),
    "show": ("list_",),
    "rows": ("list_", "grid"),
    "panels": ("list_", "grid"),
    "across": ("write", "tracks", "list_", "grid"),
    "grow": ("list_", "grid", "lines"),
}


def span_of(spec: Any) -> Span | None:
    """The place of the first thing written in a part or a card."""
    if isinstance(spec, Source):
        return spec.span if spec.span.file else None
    inner = vars(spec).values() if isinstance(spec, Spec) else spec
    if isinstance(spec, (Spec, list, dict)):
        return min(filter(None, map(span_of, inner)), default=None)
    return None


def pages(canvas: Canvas, parts: Sequence[Part], room: float) -> list[str]:
    """The parts in runs, each of which starts a page."""
    runs: list[list[Part]] = []
    for part in parts:
        if part.new_page or not runs:
            runs.append([])
        runs[-1].append(part)
    return [stack(canvas, run, room) for run in runs]


def stack(canvas: Canvas, parts: Sequence[Part], room: float, depth: int = 0) -> str:
    html = ""
    for part in parts:
        outer = canvas.span, canvas.scope, canvas.heading
        with canvas.problems.collect():
            html += _part(canvas, part, room, depth)
        canvas.span, canvas.scope, canvas.heading = outer
    return html


def _kind(part: Part, span: Span) -> str:
    kinds = [kind for kind in _KINDS if getattr(part, kind)]
    if len(kinds) > 1:
        first, second = (kind.rstrip("_") for kind in kinds[:2])
        hint = "start another part with `- ` before the second"
        raise error(f"a part cannot have both `{first}` and `{second}`", span, hint)
    kind = kinds[0] if kinds else ""
    for setting, owners in _SETTINGS.items():
        if setting in part.model_fields_set and kind not in owners:
            names = " or ".join(f"`{owner.rstrip('_')}`" for owner in owners)
            hint = f"it goes with {names}"
            raise error(f"`{setting.rstrip('_')}` means nothing in this part", span, hint)
    if part.panels and part.grow:
        raise error("panels cannot grow", span, "give their number with `rows:`")
    return kind


def _part(canvas: Canvas, part: Part, room: float, depth: int) -> str:
    at = canvas.at(span_of(part) or canvas.span)
    if depth > MAX_DEPTH:
        raise error(f"parts are nested past the limit of {MAX_DEPTH} levels", canvas.span)
    if part.new_page and (depth or canvas.card):
        hint = "move it to a part that stands directly under the sheet's `parts`"
        raise error("a page cannot start inside another part or a card", canvas.span, hint)
    kind = _kind(part, canvas.span)
    canvas.scope = part.name or part.list_ or part.title or canvas.scope
    canvas.heading = part.title or canvas.heading
    html = tag("h2", tag("span", canvas.line(part.title))) if part.title else ""
    with canvas.problems.collect():
        text = canvas.prose(canvas.job.read(part.text), room, part.flow)
        aside = text and kind not in ("", "parts", "columns")
        html += tag("div", text, class_="hint") if aside else text
    grower = None
    if part.grow:
        grower, canvas.growers = canvas.growers, canvas.growers + 1
    extra = 0 if grower is None else canvas.fit.growth.get(grower, 0)
    match kind:
        case "write":
            html += _write(canvas, part, room)
        case "tracks":
            html += tracks(canvas, part, room)
        case "list_" | "grid":
            html += _records(canvas, part, room, extra)
        case "lines":
            html += _lines(canvas, *_stretched(part.lines, extra))
        case "columns":
            html += _columns(canvas, part.columns, room, depth)
        case "parts":
            html += stack(canvas, part.parts, room, depth + 1)
    return tag("section", html, class_="part", data_at=at, data_grow=grower)


def _stretched(rows: int, extra: float) -> tuple[int, float]:
    """How many rows, and how high, take up `extra` more room."""
    height = rows * ROW_HEIGHT + extra
    count = max(rows, round(height / ROW_HEIGHT))
    return count, height / count


def _write(canvas: Canvas, part: Part, room: float) -> str:
    entries = []
    for key, blank in part.write.items():
        if blank.of == "row":
            raise error("only a `grid` or a `list` has rows to number", key.span)
        entry = blank_entry(canvas.game, key, blank)
        entries.append(replace(entry, name=f"{part.name or canvas.card}_{key}"))
    return controls.labelled_lines(canvas, entries, room, part.across)


def _lines(canvas: Canvas, count: int, height: float) -> str:
    html = ""
    for line in range(1, count + 1):
        name, label = f"{canvas.scope or 'line'}_{line}", f"{canvas.heading} {line}".strip()
        number = canvas.add_field("text", name, label)
        html += tag("div", class_="line", style=f"height:{em(height)}", data_field=number)
    return html


def _columns(canvas: Canvas, columns: Sequence[Part], room: float, depth: int) -> str:
    unit = (room - _COLUMN_GAP * (len(columns) - 1)) / sum(column.width for column in columns)
    widths = [column.width * unit for column in columns]
    cells = [
        stack(canvas, [column], width, depth + 1)
        for column, width in zip(columns, widths, strict=True)
    ]
    return side_by_side(cells, widths, _COLUMN_GAP, "columns")


def _records(canvas: Canvas, part: Part, room: float, extra: float) -> str:
    if part.list_:
        columns = list_entries(canvas.game, part.list_, part.show)
    else:
        columns = [blank_entry(canvas.game, key, blank) for key, blank in part.grid.items()]
    canvas.scope = canvas.scope or "row"
    known = canvas.job.values.get(part.list_, [])
    count, height = _stretched(max(part.rows, len(known)), extra)
    records: list[Mapping[str, Any]] = [*known, *[{}] * (count - len(known))]
    if part.panels:
        return _panels(canvas, columns, records, room, part.across or 1)
    return controls.grid(canvas, columns, records, room, height)


def _panels(
    canvas: Canvas,
    columns: Sequence[Entry],
    records: Sequence[Mapping[str, Any]],
    room: float,
    across: int,
) -> str:
    gap, frame = 1.0, 3.4
    width = (room - gap * (across - 1)) / across
    panels = []
    for row, record in enumerate(records, 1):
        entries = [
            controls.in_row(column, canvas.scope, row, record)
            for column in columns
            if column.kind != "row"
        ]
        number = tag("div", str(row), class_="panel-number")
        body = tag("div", controls.labelled_lines(canvas, entries, width - frame), class_="inside")
        panels.append(tag("div", number + body, class_="panel"))
    lines = (panels[at : at + across] for at in range(0, len(panels), across))
    return "".join(side_by_side(line, [width] * len(line), gap, "panels") for line in lines)
