"""Fitting a table to its column: the type size, the column widths and any folding."""

from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from rulepress.diagnostics import GameError, error
from rulepress.document import tree as t
from rulepress.writers.columns import column_widths, padded_rows, stand_in
from rulepress.writers.typst.inlines import SAFETY, InlineWriter
from rulepress.writers.typst.metrics import PITCH, Room
from rulepress.writers.typst.syntax import Raw, call, joined, points
from rulepress.writers.typst.theme import Theme

# The type's scale and the cells' padding in ems, from roomy to tight.
_STEPS = ((0.92, 0.65), (0.92, 0.4), (0.84, 0.35), (0.76, 0.3), (0.68, 0.25))
_SMALLEST = 6.3
_HEADER_SCALE = 0.94
#: A word longer than this many ems may be broken so that the table fits.
_LONGEST_WORD = 11
_FOLD_GAP = 7.0
_FEWEST_FOLDED_ROWS = 4
_LONG = 18
#: A short cell gets at most so many ems to spare, lest the eye lose its row.
_MOST_SLACK = 5.0


class Fit(Struct, frozen=True):
    size: float
    padding: float
    widths: tuple[float, ...]
    folds: int
    row_heights: tuple[float, ...]
    #: Whether it fits only with small type or much wrapping.
    cramped: bool

    @property
    def height(self) -> float:
        return sum(self.row_heights) / self.folds + 4 * self.size


def too_wide(table: t.Table) -> GameError:
    return error(
        f"this table's {len(table.header)} columns do not fit the page, even in small type",
        table.span,
        "shorten its longest words, split it in two, or choose a larger design.size",
    )


def fit_table(table: t.Table, room: Room, theme: Theme) -> Fit | None:
    unit = replace(room, size=1)
    head = theme.displayed(unit, _HEADER_SCALE * theme.display_scale)
    header, *body = padded_rows(table)
    rows = [[_extent(cell, unit) for cell in row] for row in body]
    titles = [_extent(cell, head) for cell in header]
    columns = list(zip(titles, *rows, strict=True))
    least = [min(_LONGEST_WORD, max(word for word, _ in column)) for column in columns]
    whole = [max(line for _, line in column) for column in columns]
    for step, (scale, padding) in enumerate(_STEPS):
        size = max(_SMALLEST, room.size * scale)
        spare = room.width / size - 2 * padding * len(columns)
        # Prefer tighter padding to wrapping nearly every word.
        wanted = sum(min(w, max(s, 7)) for s, w in zip(least, whole, strict=True))
        if (wanted if step < 2 else sum(least)) <= spare:
            break
    else:
        return None
    folds = 1
    if len(rows) >= 2 * _FEWEST_FOLDED_ROWS and step == 0:
        # A short table folds only if it need not be squeezed.
        for scale, pad in _STEPS[: 3 if len(rows) >= _LONG else 1]:
            smaller = max(_SMALLEST, room.size * scale)
            natural = (sum(whole) + 2 * pad * len(columns)) * smaller
            fitting = int((room.width + _FOLD_GAP) // (natural + _FOLD_GAP))
            most = min(5, len(rows) // 8) if len(rows) >= _LONG else 2
            folds = max(1, min(fitting, most))
            if folds > 1:
                size, padding = smaller, pad
                break
    spare = (room.width - _FOLD_GAP * (folds - 1)) / folds / size - 2 * padding * len(columns)
    lines = [[line for _, line in column] for column in columns]
    widths = column_widths(spare, least, lines, table.align)
    if folds == 1 and sum(whole) + _MOST_SLACK * len(whole) < 0.66 * spare:
        widths = [width + _MOST_SLACK for width in whole]
    heights = (
        max(ceil(line / width - 1e-6) for (_, line), width in zip(row, widths, strict=True))
        for row in rows
    )
    squeezed = any(
        width < 9 and line > 2 * width for width, line in zip(widths, whole, strict=True)
    )
    return Fit(
        size,
        padding * size,
        tuple(width * size for width in widths),
        folds,
        tuple((lines * PITCH * 0.93 + 0.45) * size for lines in heights),
        cramped=step > 1 or (len(columns) > 3 and sum(whole) > 2 * spare) or squeezed,
    )


def _extent(cell: t.Inlines, room: Room) -> tuple[float, float]:
    """The widths of the cell's longest word and of its longest line."""
    text = stand_in(cell)
    line = max(map(room.text_width, text.split("\n")))
    word = max(map(room.text_width, text.replace("\n", " ").split(" ")))
    return word * SAFETY + 0.05, line * SAFETY + 0.05


def write_table(
    table: t.Table, fit: Fit, keep: str, room: Room, theme: Theme, text: InlineWriter
) -> Raw:
    header, *rows = padded_rows(table)
    caption = table.caption
    if keep != "whole" or fit.folds > 1:
        # A tagged PDF allows no link in a header that repeats.
        moved: list[t.Inline] = []
        header = tuple(_without_links(cell, moved) for cell in header)
        caption += tuple(moved)
    rooms = [replace(room, width=width, size=fit.size) for width in fit.widths]
    scale = _HEADER_SCALE * theme.display_scale
    titles = [
        text.write(cell, theme.displayed(place, scale), "on-bar")
        for cell, place in zip(header, rooms, strict=True)
    ]
    cells = [[text.write(c, place) for c, place in zip(row, rooms, strict=True)] for row in rows]
    title = text.optional(caption, theme.displayed(room, 1.1))
    if title:
        title = joined([text.anchor(table.anchor), title])
    else:
        first = cells[0] if cells else titles
        first[0] = joined([text.anchor(table.anchor), first[0]])
    depth = ceil(len(cells) / fit.folds)
    cells += [[Raw("[]")] * len(header)] * (depth * fit.folds - len(cells))
    lines = (", ".join(c for row in cells[at::depth] for c in row) for at in range(depth))
    return call(
        "data-table",
        Raw("(\n" + "".join(f"{line},\n" for line in lines) + ")"),
        widths=[points(width + 2 * fit.padding) for width in fit.widths],
        aligns=[Raw(side) for side in (*table.align, *["left"] * len(header))[: len(header)]],
        header=titles if any(header) or not rows else None,
        caption=title,
        size=points(fit.size),
        padding=points(fit.padding),
        folds=fit.folds,
        keep=keep,
        tall_rows=max(fit.row_heights, default=0) > theme.body_height * 0.2,
    )


def _without_links(inlines: t.Inlines, moved: list[t.Inline]) -> t.Inlines:
    """The same words. Footnotes, anchors and page references go to `moved`."""
    kept: list[t.Inline] = []
    for node in inlines:
        match node:
            case t.Footnote() | t.Anchor():
                moved.append(node)
            case t.Link() | t.Ref():
                plain = _without_links(node.children, moved)
                kept += plain
                if isinstance(node, t.Ref) and node.page:
                    moved += [t.Text(" · "), replace(node, children=plain)]
            case t.Styled():
                kept.append(replace(node, children=_without_links(node.children, moved)))
            case _:
                kept.append(node)
    return tuple(kept)
