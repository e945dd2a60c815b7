"""The index, and the columns that it shares with the table of contents."""

from collections.abc import Iterator

from rulepress.document import tree as t
from rulepress.document.alphabet import initial
from rulepress.writers.typst.inlines import words
from rulepress.writers.typst.metrics import PITCH, Room
from rulepress.writers.typst.syntax import Raw, call, joined
from rulepress.writers.typst.theme import GUTTER, Theme

#: Something that is best not split between columns, and its height in points.
Piece = tuple[Raw, float]


def in_columns(pieces: list[Piece], count: int, space: float) -> Raw:
    """Columns of even length if they fit in `space`; otherwise they fill page after page."""
    total = sum(length for _, length in pieces)
    columns: list[list[Piece]] = [[] for _ in range(count)]
    at, used = 0, 0.0
    for piece in pieces:
        if columns[at] and at + 1 < count and used + piece[1] / 2 > total * (at + 1) / count:
            at += 1
        columns[at].append(piece)
        used += piece[1]
    if max(sum(length for _, length in column) for column in columns) > space:
        return call("flowing", count, joined((code for code, _ in pieces), "\n"))
    if count == 1:
        return joined((code for code, _ in pieces), "\n")
    return call("side-by-side", *(joined((code for code, _ in c), "\n") for c in columns))


def write_index(index: t.Index, room: Room, theme: Theme) -> Raw:
    count = max(1, min(4, int(room.width / (room.size * 12))))
    room = room.inset(room.width - (room.width + GUTTER) / count + GUTTER + 2 * room.size, 0.92)
    pieces: list[Piece] = []
    letter = None
    for entry in index.entries:
        lines = list(_lines(entry, room, 0))
        if initial(entry.term) not in ("", letter):
            letter = initial(entry.term)
            lines.insert(0, (call("index-letter", letter), 2.5 * room.size))
        pieces.append((joined((code for code, _ in lines), "\n"), sum(h for _, h in lines)))
    return call("index", in_columns(pieces, count, theme.height - theme.opener - 2 * theme.bottom))


def _lines(entry: t.IndexEntry, room: Room, depth: int) -> Iterator[Piece]:
    code = call(
        "index-entry",
        words(entry.term, room),
        entry.targets,
        depth=min(depth, 3),
        leads=bool(entry.subentries),
    )
    yield code, room.lines(entry.term + " 00," * len(entry.targets)) * room.size * PITCH
    for subentry in entry.subentries:
        yield from _lines(subentry, room, depth + 1)
