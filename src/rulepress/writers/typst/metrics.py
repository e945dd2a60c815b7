"""How much room text takes. Knowing it here spares Typst from measuring everything twice."""

from collections.abc import Mapping
from itertools import repeat

from msgspec import Struct

from rulepress.document import tree as t
from rulepress.writers.columns import stand_in

#: From one baseline to the next, in ems.
PITCH = 1.38
_UNKNOWN_WIDTH = 0.75


class Room(Struct, frozen=True):
    """The measure and the type of the place where something is set. Lengths are points."""

    width: float
    size: float
    advances: Mapping[str, float]

    def inset(self, by: float, scale: float = 1) -> Room:
        return Room(max(self.width - by, self.size), self.size * scale, self.advances)

    def text_width(self, text: str) -> float:
        return self.size * sum(map(self.advances.get, text, repeat(_UNKNOWN_WIDTH)))

    def lines(self, text: str) -> int:
        """How many lines the text wraps to."""
        count, used, space = 1, 0.0, self.text_width(" ")
        for word in text.split():
            length = self.text_width(word)
            if used and used + length > self.width:
                count, used = count + 1, 0
            count += int(length // self.width)
            used += length % self.width + space
        return count

    def fitted(self, text: str, height: float, pitch: float = 1.08) -> Room:
        """Type no larger than this, at which the text fills at most `height`."""
        room = self
        longest = max(map(self.text_width, text.split()), default=0) / self.size
        while room.size > 5 and (
            room.lines(text) * room.size * pitch > height
            or (longest * room.size > room.width * 0.96 and room.size > self.size * 0.4)
        ):
            room = room.inset(0, 0.96)
        return room


def text_height(inlines: t.Inlines, room: Room) -> float:
    per_line = max(1, room.width / (room.size * 0.5))
    lines = sum(len(line) // per_line + 1 for line in stand_in(inlines).split("\n"))
    return lines * room.size * PITCH


def height(blocks: t.Blocks, room: Room) -> float:
    """A rough height, good to well within a factor of two."""
    return sum(_height(block, room) + room.size * 0.5 for block in blocks)


def _height(block: t.Block, room: Room) -> float:
    em = room.size
    match block:
        case t.Paragraph():
            return text_height(block.children, room)
        case t.Heading():
            return text_height(block.children, room.inset(0, 1.4)) + em
        case t.Items():
            return sum(height(item, room.inset(1.5 * em)) or em for item in block.items)
        case t.Quote():
            return height(block.children, room.inset(2 * em))
        case t.CodeBlock():
            lines = block.text.split("\n")
            return sum(text_height((t.Text(line),), room) for line in lines) + em
        case t.Table():
            cell = room.inset(room.width * (1 - 1 / max(1, len(block.header))))
            rows = (block.header, *block.rows)
            tallest = (max((text_height(c, cell) for c in row), default=0) for row in rows)
            return sum(tallest) + len(rows) * em * 0.4 + 2 * em
        case t.Figure():
            return 26 * em + text_height(block.caption, room)
        case t.Box():
            head = text_height(block.title + block.subtitle, room) + 2 * em
            return head + height(block.children, room.inset(2 * em))
        case t.Band():
            body = height(block.children, room.inset(room.width * 0.3))
            return max(body, text_height(block.label, room.inset(room.width * 0.7))) + em * 0.5
        case t.Beside():
            panel = height(block.panel, room.inset(room.width * 0.65, 0.9))
            story = height(block.children, room.inset(room.width * 0.4))
            return max(panel, story) + text_height(block.title, room) + em
        case t.Definition():
            return height(block.children, room) + text_height(block.term, room)
        case t.Index():
            return sum(1 + len(entry.subentries) for entry in block.entries) * em * PITCH
    return 2 * em


def panel_width(turns: list[t.Beside], room: Room) -> float:
    """One width for a run of panels: what their longest line needs, up to nearly half."""
    blocks = t.walk(tuple(block for turn in turns for block in turn.panel))
    texts = (stand_in(block.children) for block in blocks if isinstance(block, t.Paragraph))
    widest = max((room.text_width(line) for text in texts for line in text.split("\n")), default=0)
    return min(room.width * 0.44, 16 * room.size, max(10.5 * room.size, widest + 3 * room.size))
