"""Fitting a table to its width: by folding it, sharing out the room, shrinking or dividing it."""

from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from rulepress.document import tree as t
from rulepress.writers.columns import column_widths, padded_rows, stand_in
from rulepress.writers.drawing.text import text_width
from rulepress.writers.fonts import BookFonts
from rulepress.writers.latex.characters import unbreakable_pieces

# Type sizes to try, as shares of the body's.
_SCALES = (0.9, 0.84, 0.78, 0.72)
# Widths are in ems.
_PADDING = 1.0
_COMFORTABLE = 9
# A word must never be wider than measured, but a whole line is usually this much narrower.
_USUAL_WIDTH = 0.88
_FOLD_FROM_ROWS = 20
_MOST_FOLDS = 3
# TeX holds a whole table in its memory, so a longer one is set as several.
_MOST_ROWS = 500


class Fitted(Struct, frozen=True):
    table: t.Table
    scale: float
    shares: list[float]


class _Column(Struct, frozen=True):
    #: With every line broken, and with none. Both take in the padding.
    least: float
    most: float
    #: The text of each cell, unwrapped.
    lines: list[float]


class _Ems(dict[str, float]):
    """Each character's width in the game's font or in TeX's own, whichever is wider."""

    def __init__(self, own: Mapping[str, float]) -> None:
        self._own = own

    def __missing__(self, character: str) -> float:
        guess = text_width(character, 0.95) if character.isascii() else 0.6
        self[character] = max(guess, self._own.get(character, 1.0) * 1.04)
        return self[character]

    def measure(self, text: str) -> float:
        return sum(map(self.__getitem__, text))


class TableFitter:
    def __init__(self, fonts: BookFonts) -> None:
        self._body = _Ems(fonts.text.face().advances)
        self._header = _Ems(fonts.display.face(700).advances)

    def fit(self, table: t.Table, room: float) -> Iterator[Fitted]:
        """The table, or its parts if it is too wide. `room` is in ems of the body's type."""
        if not table.header and not any(table.rows):
            return
        table = _squared(table)
        columns = [self._measure(cells) for cells in zip(table.header, *table.rows, strict=True)]
        folds = min(_MOST_FOLDS, int(room / _SCALES[0] / sum(c.most for c in columns)))
        if folds > 1 and _can_fold(table):
            table, columns = _folded(table, folds), columns * folds
        for number, group in enumerate(_groups(columns, room / _SCALES[-1])):
            chosen = [columns[index] for index in group]
            needed = sum(max(c.least, min(c.most, _COMFORTABLE) * 0.7) for c in chosen)
            scale = next((s for s in _SCALES if needed <= room / s), _SCALES[-1])
            part = _part(table, group, number)
            shares = _shares(chosen, room / scale, part.align)
            for start in range(0, len(part.rows) or 1, _MOST_ROWS):
                run = replace(part, rows=part.rows[start : start + _MOST_ROWS])
                yield Fitted(replace(run, caption=(), anchor="") if start else run, scale, shares)

    def _measure(self, cells: tuple[t.Inlines, ...]) -> _Column:
        least, lines = 0.0, []
        for number, cell in enumerate(cells):
            measure = (self._body if number else self._header).measure
            text = stand_in(cell)
            styled = 1.0 if all(isinstance(node, t.Text) for node in cell) else 1.08
            word = styled * max(map(measure, unbreakable_pieces(text.replace("\n", " "))))
            line = styled * max(map(measure, text.split("\n")))
            least = max(least, word)
            lines.append(max(word, line * _USUAL_WIDTH))
        return _Column(least + _PADDING, max(lines) + _PADDING, lines)


def _squared(table: t.Table) -> t.Table:
    header, *rows = padded_rows(table)
    left: t.Align = "left"
    align = table.align + (left,) * len(header)
    return replace(table, header=header, rows=tuple(rows), align=align)


def _can_fold(table: t.Table) -> bool:
    plain = all(isinstance(node, t.Text) for cell in table.header for node in cell)
    return plain and bool(table.chances) and len(table.rows) >= _FOLD_FROM_ROWS


def _folded(table: t.Table, folds: int) -> t.Table:
    count = len(table.header)
    height = -(-len(table.rows) // folds)
    padded = table.rows + (((),) * count,) * (height * folds - len(table.rows))
    rows = tuple(sum(padded[number::height], ()) for number in range(height))
    return replace(table, header=table.header * folds, rows=rows, align=table.align[:count] * folds)


def _groups(columns: list[_Column], room: float) -> list[list[int]]:
    """The columns of each part. Every part starts with the first, which names the rows."""
    groups = [[0]]
    for index in range(1, len(columns)):
        width = sum(columns[other].least for other in (*groups[-1], index))
        if width > room and len(groups[-1]) > 1:
            groups.append([0])
        groups[-1].append(index)
    return groups


def _part(table: t.Table, group: list[int], number: int) -> t.Table:
    def pick(row: tuple[t.Inlines, ...]) -> tuple[t.Inlines, ...]:
        # A repeated cell must not repeat its footnotes and anchors.
        once = (
            any(isinstance(n, (t.Footnote, t.Anchor)) for n in t.walk(row[0])) if number else False
        )
        first = (t.Text(t.plain_text(row[0])),) if once else row[0]
        return (first, *(row[index] for index in group[1:]))

    part = replace(table, caption=(), anchor="") if number else table
    align = tuple(table.align[index] for index in group)
    return replace(part, header=pick(table.header), rows=tuple(map(pick, table.rows)), align=align)


def _shares(columns: list[_Column], room: float, align: tuple[t.Align, ...]) -> list[float]:
    least = [column.least - _PADDING for column in columns]
    spare = max(sum(least), room - _PADDING * len(columns))
    widths = column_widths(spare, least, [column.lines for column in columns], align)
    return [(width + _PADDING) / (sum(widths) + _PADDING * len(widths)) for width in widths]
