"""The blocks of one page."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rulepress.document import tree as t
from rulepress.writers.dokuwiki.lines import LineWriter, band_label, bullet
from rulepress.writers.dokuwiki.media import Media
from rulepress.writers.dokuwiki.places import Outline, Places

_CAPTION_LEVEL = 5
# A wiki's columns have no widths. Spaces that cannot wrap keep a panel from being squeezed.
_STRUT = t.Paragraph((t.Text("\u2007" * 17),))
_PADDING = {"left": (" ", " "), "center": ("  ", "  "), "right": ("  ", " ")}


class PageWriter:
    def __init__(self, name: str, places: Places, media: Media) -> None:
        self.outline = Outline(name, places)
        self._flat = LineWriter(self.outline, places, media)
        self.text = self._flat.text
        self._level = 1

    def write(self, blocks: t.Blocks) -> str:
        return "\n\n".join(filter(None, self._blocks(blocks)))

    def _blocks(self, blocks: t.Blocks) -> Iterator[str]:
        after_card = False
        for group in _groups(blocks):
            block = group[0]
            # A wiki draws no frame, so a rule shows where a card ends and the text goes on.
            if after_card and not (_is_card(block) or isinstance(block, (t.Heading, t.Divider))):
                yield "----"
            after_card = _is_card(block)
            if _row_kind(block):
                yield "\n".join(self._rows(group))
            else:
                yield from self._block(block)

    def _block(self, block: t.Block) -> Iterator[str]:
        match block:
            case t.Heading():
                self._level = block.level
                yield from self._heading(block.level, block.children, block.anchor)
            case t.Items():
                yield from self._items(block)
            case t.Quote():
                yield from self._quote("", block.children)
            case t.Divider():
                yield "----"
            case t.Table():
                yield from self._caption(block.caption, block.anchor)
                yield "\n".join(self._table(block))
            case t.Figure():
                yield from self._caption(block.caption, block.anchor)
                yield self._flat.picture(block)
            case t.Box(role="card" | "example"):
                yield from self._heading(max(self._level + 1, 3), block.title, block.anchor)
                yield self.text.italic(block.subtitle)
                yield from self._blocks(block.children)
            case t.Box():
                self.outline.mark(block.anchor)
                yield from self._quote(self._flat.box_title(block), block.children)
            case t.Band():
                yield self.text.bold(band_label(block))
                yield from self._blocks(block.children)
            case t.Beside():
                yield self.text.bold(block.title)
                yield from self._quote("", block.panel)
                yield from self._blocks(block.children)
            case t.Definition():
                yield from self._heading(max(self._level + 1, 4), block.term, block.anchor)
                yield from self._blocks(block.children)
            case t.Index():
                entries = self._flat.index(block.entries)
                yield "\n".join(f"{'  ' * (depth + 1)}* {line}" for depth, line in entries)
            case _:
                yield self._flat.joined((block,))

    def _heading(self, level: int, inlines: t.Inlines, anchor: str) -> Iterator[str]:
        """A heading holds only plain text; its links, notes and pictures follow it."""
        yield self.outline.heading(level, t.plain_text(tuple(map(_bracket_tag, inlines))))
        self.outline.mark(anchor)
        yield self.text.write(tuple(_beyond_text(inlines)))

    def _caption(self, caption: t.Inlines, anchor: str) -> Iterator[str]:
        if anchor:
            yield from self._heading(_CAPTION_LEVEL, caption, anchor)
        else:
            yield self.text.bold(caption)

    def _table(self, table: t.Table) -> Iterator[str]:
        if any(table.header):
            yield _row("^", map(self.text.write, table.header), table.align)
        for cells in table.rows:
            yield _row("|", map(self.text.write, cells), table.align)

    def _rows(self, blocks: t.Blocks) -> Iterator[str]:
        for block in blocks:
            if isinstance(block, t.Band):
                label = self.text.write(band_label(block))
                yield f"^ {label} | {self._flat.joined(block.children)} |"
            elif isinstance(block, t.Beside):
                if title := self.text.write(block.title):
                    yield f"^ {title} ^^"
                panel = (*block.panel, _STRUT) if block is blocks[-1] else block.panel
                yield f"| {self._flat.joined(panel)} | {self._flat.joined(block.children)} |"

    def _items(self, items: t.Items) -> Iterator[str]:
        if _counts_from_one(items) and not _needs_page(items):
            yield "\n".join(self._list(items, 1))
            return
        # A wiki's own list can neither start at another number nor go on after a table.
        for number, item in enumerate(items.items, items.start):
            opening = item[:1] if item and isinstance(item[0], t.Paragraph) else ()
            yield f"{bullet(items, number)} {self._flat.joined(opening)}"
            yield from self._blocks(item[len(opening) :])

    def _list(self, items: t.Items, depth: int) -> Iterator[str]:
        sign = {"bullet": "*", "check": "* ☐", "number": "-"}[items.marker]
        for item in items.items:
            # An item cannot go on after a list inside it, so only a closing one is a true list.
            last = item[-1] if item else None
            inner = last if isinstance(last, t.Items) and _counts_from_one(last) else None
            yield f"{'  ' * depth}{sign} {self._flat.joined(item[:-1] if inner else item)}"
            if inner:
                yield from self._list(inner, depth + 1)

    def _quote(self, title: str, blocks: t.Blocks) -> Iterator[str]:
        lines = [f"> {title}"] if title else []
        for needs_page, group in groupby(blocks, _needs_page):
            if needs_page:
                yield "\n".join(lines)
                yield from self._blocks(tuple(group))
                lines = []
            else:
                lines += self._quoted(group, ">")
        yield "\n".join(lines)

    def _quoted(self, blocks: Iterable[t.Block], sign: str) -> Iterator[str]:
        before = None
        for block in blocks:
            if isinstance(block, t.Paragraph) and isinstance(before, t.Paragraph):
                yield sign
            if isinstance(block, t.Quote):
                yield from self._quoted(block.children, sign + ">")
            else:
                yield from (f"{sign} {line}" for line in self._flat.lines((block,)))
            before = block


def _row(bar: str, cells: Iterable[str], align: tuple[t.Align, ...]) -> str:
    padded = (cell.join(_PADDING[side]) for cell, side in zip(cells, align, strict=True))
    return bar + bar.join(padded) + bar


def _is_card(block: t.Block) -> bool:
    return isinstance(block, t.Box) and not block.is_callout


def _counts_from_one(items: t.Items) -> bool:
    return items.marker != "number" or items.start == 1


def _needs_page(block: t.Block) -> bool:
    """Whether it holds something that would read badly as mere lines."""
    return any(isinstance(node, (t.Table, t.Heading)) for node in t.walk((block,)))


def _groups(blocks: t.Blocks) -> Iterator[t.Blocks]:
    """Neighbouring bands are the rows of one table, and so are neighbouring panels."""
    for kind, alike in groupby(blocks, _row_kind):
        run = tuple(alike)
        yield from [run] if kind else ((block,) for block in run)


def _row_kind(block: t.Block) -> type | None:
    return type(block) if isinstance(block, (t.Band, t.Beside)) and not _needs_page(block) else None


def _bracket_tag(node: t.Inline) -> t.Inline:
    if isinstance(node, t.Styled) and node.style == "tag":
        return t.Text(f"[{t.plain_text(node.children)}]")
    return node


def _beyond_text(inlines: t.Inlines) -> Iterator[t.Inline]:
    for node in inlines:
        if isinstance(node, t.Styled):
            yield from _beyond_text(node.children)
        elif isinstance(node, (t.Link, t.Ref, t.Footnote, t.Image, t.Boxes, t.Anchor)):
            yield from (node, t.Text(" "))
