"""The document tree as semantic HTML, for the site, the sheets and the preview."""

from collections.abc import Iterable
from html import escape
from typing import assert_never
from urllib.parse import quote

from rulepress.document import tree as t
from rulepress.model.design import Colours
from rulepress.writers.drawing import Drawing, draw_chart, draw_die, to_svg

_STYLES = {"emphasis": "em", "strong": "strong", "strike": "s"}
_VOID = ("br", "col", "hr", "img")


def tag(name: str, content: str = "", /, **attributes: object) -> str:
    """An element around HTML. Empty attributes are left out; `data_x` is `data-x`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None and (value != "" or key == "alt")
    )
    return f"<{name}{written}>" if name in _VOID else f"<{name}{written}>{content}</{name}>"


class HtmlRenderer:
    """Renders the nodes of one page. Subclasses override the hooks, which come first."""

    #: In points.
    chart_width = 360.0

    def __init__(self, colours: Colours) -> None:
        self.colours = colours
        self._notes: list[t.Footnote] = []
        self._notes_printed = 0

    def href(self, target: str) -> str:
        """The address of an anchor of the book; empty to print a link to it as plain words."""
        return f"#{target}"

    def anchor_id(self, anchor: str) -> str:
        """The `id` of the element at an anchor; empty for none."""
        return anchor

    def image_url(self, path: str) -> str:
        return quote(path)

    def permalink(self, anchor: str) -> str:
        """What follows the title of a box or a figure."""
        return ""

    def note_text(self, note: t.Footnote, number: int) -> str:
        return self.blocks(note.children)

    def chart(self, chart: t.Chart) -> str:
        return self.drawing(draw_chart(chart, self.colours, self.chart_width))

    def text(self, node: t.Text) -> str:
        return escape(node.text, quote=False)

    def cell(self, content: t.Inlines, table: t.Table) -> str:
        return self.inlines(content)

    def drawing(self, drawing: Drawing) -> str:
        return to_svg(drawing, inline=True)

    def tick_box(self, ticked: bool) -> str:
        kind, label = ("tick ticked", "☒") if ticked else ("tick", "☐")
        return tag("span", class_=kind, role="img", aria_label=label)

    def footnote(self, node: t.Footnote) -> str:
        """The mark in the text. The note waits for `footnotes`."""
        self._notes.append(node)
        number = self._notes_printed + len(self._notes)
        # No anchor of a book has an underscore.
        mark = self._link(str(number), f"#note_{number}" if self.anchor_id("note") else "")
        return tag("sup", mark, class_="note-mark", id=self.anchor_id(f"mark_{number}"))

    def footnotes(self) -> str:
        """The notes that were marked since the last call, and those that they mark in turn."""
        first = self._notes_printed + 1
        items = "".join(
            tag("li", self.note_text(note, number), id=self.anchor_id(f"note_{number}"))
            for number, note in enumerate(self._notes, first)
        )
        self._notes_printed += len(self._notes)
        self._notes = []
        return items and tag("ol", items, class_="footnotes", start=first if first > 1 else None)

    def inlines(self, nodes: Iterable[t.Inline]) -> str:
        return "".join(map(self.inline, nodes))

    def blocks(self, nodes: Iterable[t.Block]) -> str:
        return "".join(map(self.block, nodes))

    def inline(self, node: t.Inline) -> str:
        match node:
            case t.Text():
                return self.text(node)
            case t.Code():
                return tag("code", self.text(t.Text(node.text)))
            case t.Styled(style="tag"):
                return tag("small", self.inlines(node.children), class_="tag")
            case t.Styled():
                return tag(_STYLES[node.style], self.inlines(node.children))
            case t.LineBreak():
                return tag("br")
            case t.Link():
                return self._link(self.inlines(node.children), node.url)
            case t.Ref():
                return self._link(self.inlines(node.children), self.href(node.target))
            case t.Anchor():
                return (name := self.anchor_id(node.anchor)) and tag("span", id=name)
            case t.Footnote():
                return self.footnote(node)
            case t.Die():
                return tag("span", self.drawing(draw_die(node)), class_="die")
            case t.Boxes():
                ticks = (self.tick_box(at < node.filled) for at in range(node.count))
                return tag("span", " ".join(ticks), class_="ticks")
            case t.Image():
                return tag("img", src=self.image_url(node.path), alt=node.alt, class_="inline")
        assert_never(node)

    def block(self, node: t.Block) -> str:
        match node:
            case t.Heading():
                return tag(f"h{node.level}", self.inlines(node.children), id=self._id(node.anchor))
            case t.Paragraph():
                return tag("p", self.inlines(node.children))
            case t.Items():
                return self.items(node)
            case t.Quote():
                return tag("blockquote", self.blocks(node.children))
            case t.CodeBlock():
                return tag("pre", self.inline(t.Code(node.text)))
            case t.Divider():
                return tag("hr")
            case t.Table():
                return self.table(node)
            case t.Figure():
                return self.figure(node)
            case t.Box():
                return self.box(node)
            case t.Band():
                label = self._titled("p", node.label, "band-label")
                return tag("div", label + self.blocks(node.children), class_=f"band {node.tone}")
            case t.Beside():
                title = self._titled("p", node.title, "beside-title")
                panel = tag("div", self.blocks(node.panel), class_="beside-panel")
                main = tag("div", self.blocks(node.children), class_="beside-main")
                return tag("div", title + panel + main, class_="beside")
            case t.Definition():
                term = tag("dt", self.inlines(node.term), id=self._id(node.anchor))
                return tag("dl", term + tag("dd", self.blocks(node.children)))
            case t.Index():
                return self.index(node.entries)
        assert_never(node)

    def items(self, node: t.Items) -> str:
        checked = node.marker == "check"
        items = "".join(
            tag("li", (self.tick_box(False) if checked else "") + self.blocks(item))
            for item in node.items
        )
        if node.marker == "number":
            return tag("ol", items, start=None if node.start == 1 else node.start)
        return tag("ul", items, class_="checklist" if checked else "")

    def table(self, node: t.Table) -> str:
        def cells(name: str, row: tuple[t.Inlines, ...], scope: str = "") -> str:
            return "".join(
                tag(name, self.cell(cell, node), scope=scope, class_="" if to == "left" else to)
                for cell, to in zip(row, node.align, strict=True)
            )

        caption = self._titled("caption", node.caption)
        head = tag("thead", tag("tr", cells("th", node.header, "col"))) if any(node.header) else ""
        chances = node.chances or (None,) * len(node.rows)
        rows = "".join(
            tag("tr", cells("td", row), data_chance=chance)
            for row, chance in zip(node.rows, chances, strict=True)
        )
        return tag("table", caption + head + tag("tbody", rows), id=self._id(node.anchor))

    def figure(self, node: t.Figure) -> str:
        if isinstance(node.content, t.Image):
            content = tag("img", src=self.image_url(node.content.path), alt=node.content.alt)
        else:
            content = self.chart(node.content)
        caption = self.inlines(node.caption)
        caption = caption and tag("figcaption", caption + self.permalink(node.anchor))
        return tag("figure", content + caption, id=self._id(node.anchor))

    def box(self, node: t.Box) -> str:
        title = self._titled("p", node.title, "box-title") + self.permalink(node.anchor)
        subtitle = self._titled("p", node.subtitle, "box-subtitle")
        head = tag("header", title + subtitle) if title or subtitle else ""
        body = tag("div", self.blocks(node.children), class_="box-body")
        name = "aside" if node.is_callout else "section"
        return tag(name, head + body, class_=f"box {node.role}", id=self._id(node.anchor))

    def index(self, entries: tuple[t.IndexEntry, ...]) -> str:
        items = []
        for entry in entries:
            links = (
                self._link(self.text(t.Text(str(at))), self.href(target))
                for at, target in enumerate(entry.targets, 1)
            )
            line = ", ".join([self.text(t.Text(entry.term)), *links])
            items.append(tag("li", line + self.index(entry.subentries)))
        return tag("ul", "".join(items), class_="index") if items else ""

    def _titled(self, name: str, words: t.Inlines, class_: str = "") -> str:
        return tag(name, self.inlines(words), class_=class_) if words else ""

    def _id(self, anchor: str) -> str:
        return anchor and self.anchor_id(anchor)

    def _link(self, words: str, address: str) -> str:
        return tag("a", words, href=address) if address else words
