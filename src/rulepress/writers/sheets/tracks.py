"""Tracks as HTML: scales and boxes in rows, numbers in tiles."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from rulepress.diagnostics import Source
from rulepress.document import tree as t
from rulepress.language.tables import LookupTable
from rulepress.language.values import Value
from rulepress.model.game import Game
from rulepress.model.sheets import Part
from rulepress.writers.html_nodes import tag
from rulepress.writers.sheets.canvas import Canvas
from rulepress.writers.sheets.controls import (
    GAP,
    control,
    em,
    holding,
    labelled_lines,
    option_lines,
    side_by_side,
)
from rulepress.writers.sheets.entries import Entry, require, shown, track_entries

_TILE_WIDTH = 5.0


def tracks(canvas: Canvas, part: Part, room: float) -> str:
    entries: list[Entry] = []
    for name in part.tracks:
        with canvas.problems.collect():
            found = track_entries(canvas.game, name, part.as_, canvas.job.values)
            entries += (holding(entry, entry.value) for entry in found)
    entries = _told_apart(canvas.game, entries)
    html = ""
    for shape, group in groupby(entries, key=lambda entry: part.compact or _shape(entry)):
        run = list(group)
        if shape == "row":
            html += _rows(canvas, part, run, room)
        elif shape == "tile":
            html += _tiles(canvas, part, run, room)
        else:
            html += labelled_lines(canvas, run, room, part.across)
    return tag("div", html, class_="large" if part.large else "")


def _told_apart(game: Game, entries: list[Entry]) -> list[Entry]:
    """Where tracks are kept per the same words, each label names its track too."""
    uses = Counter(label for _, label in {(entry.name, entry.label) for entry in entries})

    def labelled(entry: Entry) -> Entry:
        name, per_word, _ = entry.name.partition("[")
        if not per_word or uses[entry.label] == 1:
            return entry
        title = game.title_of(name, game.rules.tracks[Source(name)])
        return replace(entry, label=Source(f"{title} ({entry.label})", entry.label.span))

    return list(map(labelled, entries))


def _shape(entry: Entry) -> str:
    return "row" if entry.options else "tile" if entry.kind == "number" else "line"


class _Notes:
    """What a table says of a track's numbers or words: the first cell after the key."""

    def __init__(self, canvas: Canvas, part: Part) -> None:
        self.canvas = canvas
        self.table: LookupTable | None = None
        self.heading, self.cells = "", []
        if part.notes:
            self.table = require(canvas.game, part.notes, "table", canvas.game.symbols.tables)
            assert self.table
            headings = canvas.game.rules.tables[part.notes].columns
            self.heading = headings[1] if len(headings) > 1 else ""
            self.cells = [row.written[:1] for row in self.table.rows]

    def row(self, key: Value) -> int | None:
        for at, row in enumerate(self.table.rows if self.table else ()):
            if (key in row.range if row.range else key == row.key) and self.cells[at]:
                return at
        return None

    def html(self, row: int | None) -> str:
        if row is None or not self.table:
            return ""
        value, written = self.table.rows[row].cells[0], self.cells[row][0]
        if isinstance(value, str) and " " not in value:
            return self.canvas.words(self.canvas.game.show(value))
        if isinstance(value, int):
            return self.canvas.words(written.replace("-", "−"))
        blocks = self.canvas.job.read(written)
        return " ".join(
            self.canvas.inlines(block.children)
            for block in blocks
            if isinstance(block, t.Paragraph)
        )

    def of_word(self, entry: Entry) -> str:
        note = self.html(self.row(entry.name.partition("[")[2][:-1]))
        return note and tag("div", note, class_="about")

    def under(self, entry: Entry, lines: Sequence[Sequence[float]]) -> list[str]:
        """A bracket under each run of cells that shares a row."""
        rows = [self.row(value) for value, _ in entry.options]
        if all(row is None for row in rows):
            return []
        found, remaining = [], iter(rows)
        for line in lines:
            html = ""
            for row, run in groupby(zip(line, remaining, strict=False), key=lambda pair: pair[1]):
                width = sum(width for width, _ in run) - 0.2
                words = self.html(row)
                if words and self.canvas.label_width(self.heading) + 2 < width:
                    words = f"{self.canvas.words(self.heading)} {words}"
                kind = "" if words else "unnoted"
                html += tag("i", tag("b", words), style=f"width:{em(width)}", class_=kind)
            found.append(tag("div", html, class_="brackets"))
        return found


def _rows(canvas: Canvas, part: Part, entries: Sequence[Entry], room: float) -> str:
    notes = _Notes(canvas, part)
    unlabelled = len(entries) == 1 and entries[0].label == part.title
    widest = max(canvas.label_width(entry.label) for entry in entries)
    left = min(room * 0.4, widest * (1.9 if part.large else 1.25) + 0.5)
    left = room * 0.34 if any(map(notes.of_word, entries)) else left
    right = room if unlabelled else room - left - GAP
    html = ""
    for entry in entries:
        most = 8.0 if part.large else 2.2 if entry.kind == "boxes" else 6.0
        most = most if entry.terse else room
        below = notes.under(entry, option_lines(canvas, entry, right, most))
        marks = control(canvas, entry, right, most, below)
        label = tag("div", canvas.line(entry.label), class_="name") + notes.of_word(entry)
        cells, widths = ([marks], [right]) if unlabelled else ([label, marks], [left, right])
        html += side_by_side(cells, widths, GAP, "track")
    return html


def _start(canvas: Canvas, entry: Entry) -> str:
    if not entry.start:
        return ""
    return tag("div", canvas.words(shown(canvas.game, entry.start, entry.signed)), class_="start")


def _tiles(canvas: Canvas, part: Part, entries: Sequence[Entry], room: float) -> str:
    notes = _Notes(canvas, part)
    words = (word for entry in entries for word in entry.label.split())
    least = max([_TILE_WIDTH, *(canvas.label_width(word) + 0.8 for word in words)])
    fitting = max(1, int((room + GAP) / (least + GAP)))
    lines = -(-len(entries) // fitting)
    across = part.across or -(-len(entries) // lines)
    width = min(14, (room - GAP * (across - 1)) / across)
    html = ""
    for at in range(0, len(entries), across):
        cells = []
        for entry in entries[at : at + across]:
            label = tag("div", canvas.line(entry.label), class_="label")
            blank = control(canvas, entry, width)
            tile = tag("div", _start(canvas, entry) + blank + label, class_="tile")
            cells.append(tile + notes.of_word(entry))
        html += side_by_side(cells, [width] * len(cells), GAP, "tiles")
    return html
