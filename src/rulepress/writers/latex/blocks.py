"""The blocks of a book, as the environments that the templates define."""

import re
from collections.abc import Iterator
from functools import cached_property
from textwrap import indent

from rulepress.document import tree as t
from rulepress.document.alphabet import initial
from rulepress.writers.drawing import draw_chart
from rulepress.writers.drawing.text import text_width
from rulepress.writers.fonts import BookFonts
from rulepress.writers.latex.characters import Characters, unbreakable_pieces
from rulepress.writers.latex.images import Pictures
from rulepress.writers.latex.inlines import InlineWriter, anchor, label
from rulepress.writers.latex.page import Page
from rulepress.writers.latex.tables import Fitted, TableFitter
from rulepress.writers.latex.tikz import to_tikz
from rulepress.writers.paging import closing_start, leads_on, turned

_HEADINGS = ("section", "subsection", "subsubsection", "paragraph", "subparagraph")
_LISTS = {"bullet": "bullets", "number": "steps", "check": "checklist"}
# What a list or a frame takes from the width, in ems.
_INSET = 1.8
_WIDEST_CHART = 380
_LETTERS_FROM_ENTRIES = 20
_NARROWEST_BESIDE = 21
_PANEL_SHARE = 0.38
_PANEL_LINES = 16


class BlockWriter:
    """Widths are in ems of the body's type."""

    def __init__(self, book: t.Book, fonts: BookFonts, page: Page) -> None:
        self.characters = Characters(fonts)
        self.pictures = Pictures(book, fonts)
        self.inlines = InlineWriter(self.characters, self.pictures, self._note)
        self._escape = self.characters.escape
        self._book = book
        self._fonts = fonts
        self._page = page
        self._column = page.column_width / page.type_size
        self._in_note = False

    def chapter(self, chapter: t.Chapter) -> str:
        word = self._book.words["appendix" if chapter.appendix else "chapter"]
        above = f"{word} {chapter.number}" if chapter.number else ""
        texts = map(self._escape, (above, chapter.number, chapter.title))
        opener = r"\bookchapter" + _arguments(*texts, label(chapter.anchor))
        return f"%{'-' * 79}\n{opener}\n\n{self._closed(chapter.children)}"

    def blocks(self, blocks: t.Blocks, width: float | None = None) -> str:
        room = self._column if width is None else max(width, 8)
        return "\n\n".join(self._each(blocks, room))

    def _each(self, blocks: t.Blocks, width: float) -> Iterator[str]:
        for at, block in enumerate(blocks):
            yield self._block(block, width) + ("\n\\leadon" if leads_on(blocks, at) else "")

    def _closed(self, blocks: t.Blocks) -> str:
        """A chapter's last blocks share a page, so that this page is not nearly empty."""
        parts = list(self._each(blocks, self._column))
        if at := closing_start(blocks, lambda b: _lines(b, self._column) / self._page.lines):
            parts.insert(at, r"\closing")
        return "\n\n".join(parts)

    def _block(self, node: t.Block, width: float) -> str:
        match node:
            case t.Paragraph():
                text = self.inlines(node.children).strip()
                if all(isinstance(inline, t.Anchor) for inline in node.children):
                    return rf"{text}\nobreak" if text else ""
                return rf"\leavevmode{text}" if text.startswith(r"\anchor") else text
            case t.Heading():
                macro = _HEADINGS[min(max(node.level, 2), 6) - 2]
                return rf"\{macro}{self._title(node.children)}\label{{{label(node.anchor)}}}"
            case t.Items():
                return self._items(node, width)
            case t.Quote():
                return _environment("quote", "", self.blocks(node.children, width - 2.6))
            case t.CodeBlock():
                lines = node.text.expandtabs(4).rstrip("\n").split("\n")
                return _environment("listing", "", "\n".join(map(self._code_line, lines)))
            case t.Divider():
                return r"\divider"
            case t.Table():
                return "\n\n".join(map(self._table, self._fitter.fit(turned(node, width), width)))
            case t.Figure():
                return self._figure(node, width)
            case t.Box():
                name = "aside" if node.role == "note" else node.role
                titles = self._title(node.title, node.anchor) + _arguments(
                    self.inlines(node.subtitle)
                )
                return _environment(name, titles, self.blocks(node.children, width - _INSET))
            case t.Band():
                arguments = _arguments(node.tone, self.inlines(node.label))
                if not node.children:
                    return r"\verdict" + arguments
                return _environment("band", arguments, self.blocks(node.children, width - _INSET))
            case t.Beside():
                return self._beside(node, width)
            case t.Definition():
                term = _arguments(anchor(node.anchor) + self.inlines(node.term))
                short = [type(block) for block in node.children] == [t.Paragraph]
                kind = "entry" if short else "definition"
                return _environment(kind, term, self.blocks(node.children, width))
            case t.Index():
                return _environment("bookindex", "", "\n".join(self._index(node)))

    def _title(self, title: t.Inlines, name: str = "") -> str:
        """A title, after its plain form where that differs: for bookmarks, or to repeat it."""
        rich, plain = anchor(name) + self.inlines(title), self._escape(t.plain_text(title))
        return _arguments(rich) if rich == plain else f"[{{{plain}}}]{{{rich}}}"

    def _note(self, blocks: t.Blocks) -> str:
        nested, self._in_note = self._in_note, True
        # TeX's text commands refuse \par and blank lines, and a note may stand inside one.
        text = re.sub(r"\n\s*\n", r"\n\\endgraf\n", self.blocks(blocks))
        self._in_note = nested
        return f" ({text})" if nested else rf"\note{{{text}}}"

    def _items(self, node: t.Items, width: float) -> str:
        last = node.start + len(node.items) - 1
        numbers = _arguments(str(node.start), str(last)) if node.marker == "number" else ""
        items = (
            r"\item " + indent(self.blocks(item, width - _INSET), "  ").lstrip()
            for item in node.items
        )
        return _environment(_LISTS[node.marker], numbers, "\n".join(items))

    def _code_line(self, line: str) -> str:
        return r"\codeline" + _arguments("\\ ".join(map(self._escape, line.split(" "))))

    @cached_property
    def _fitter(self) -> TableFitter:
        return TableFitter(self._fonts)

    def _table(self, fitted: Fitted) -> str:
        table = fitted.table
        caption = self.inlines(table.caption)
        rows = [("headrow", table.header)] if any(table.header) else []
        rows += [("row", row) for row in table.rows[:-1]]
        rows += [("lastrow", row) for row in table.rows[-1:]]
        lines: list[str] = []
        for macro, row in rows:
            place = "" if caption or lines else anchor(table.anchor)
            lines.append(rf"\{macro}{{{place}{' & '.join(map(self.inlines, row))}}}")
        columns = " ".join(
            rf"\col{{{align[0]}}}{{{share:.3f}}}"
            for align, share in zip(table.align, fitted.shares, strict=True)
        )
        title = anchor(table.anchor) + caption if caption else ""
        arguments = _arguments(title, str(fitted.scale), columns)
        return _environment("datatable", arguments, "\n".join(lines))

    def _figure(self, node: t.Figure, width: float) -> str:
        if isinstance(node.content, t.Image):
            picture = self.pictures.get(node.content.path)
            content = rf"\image{{{min(picture.width, 2000):.0f}pt}}{{{picture.file}}}"
        else:
            points = min(width * self._page.type_size, _WIDEST_CHART)
            drawing = draw_chart(node.content, self._book.design.colours, points)
            content = to_tikz(drawing, "chart", self._escape)
        caption = _arguments(self.inlines(node.caption))
        return _environment("plate", caption, anchor(node.anchor) + content)

    def _beside(self, node: t.Beside, width: float) -> str:
        share = _panel_share(node.panel, width)
        arguments = _arguments(str(share), self.inlines(node.title))
        if not node.panel:
            return _environment("beside", arguments, self.blocks(node.children, width))
        panel = self.blocks(node.panel, width * share - 1.2)
        story = self.blocks(node.children, width if share == 1 else width * (1 - share) - 1)
        body = f"\\panel\n{indent(panel, '  ')}\n\\story\n{indent(story, '  ')}"
        return _environment("beside", arguments, body)

    @cached_property
    def _anchor_order(self) -> dict[str, int]:
        names = (
            getattr(node, "anchor", "")
            for chapter in self._book.chapters
            for node in (chapter, *t.walk(chapter.children))
        )
        return {name: number for number, name in enumerate(names)}

    def _index(self, index: t.Index) -> Iterator[str]:
        last = ""
        for entry in index.entries:
            letter = initial(entry.term)
            if len(index.entries) >= _LETTERS_FROM_ENTRIES and letter not in ("", last):
                last = letter
                yield rf"\indexletter{{{self._escape(letter)}}}"
            yield from self._index_entry(entry, 0)

    def _index_entry(self, entry: t.IndexEntry, depth: int) -> Iterator[str]:
        targets = sorted(entry.targets, key=lambda name: self._anchor_order.get(name, 0))
        anchors = ", ".join(map(label, targets))
        yield r"\indexentry" + _arguments(str(depth), self._escape(entry.term), anchors)
        for subentry in entry.subentries:
            yield from self._index_entry(subentry, depth + 1)


def _lines(block: t.Block, width: float) -> float:
    """Roughly how many lines a block takes."""
    lines = 0.0
    for node in t.walk((block,)):
        if isinstance(node, t.Text):
            lines += len(node.text) * 0.48 / width
        elif isinstance(node, t.Table):
            lines += len(node.rows) * 0.8 + 2
        elif not isinstance(node, t.Inline):
            lines += {t.Figure: 14, t.Heading: 2.5, t.Box: 2.5, t.Index: 99}.get(type(node), 0.9)
    return lines


def _panel_share(panel: t.Blocks, width: float) -> float:
    """A third of the width, or all of it, above the story, if the panel needs more room."""
    nodes = list(t.walk(panel))
    text = " ".join(node.text for node in nodes if isinstance(node, (t.Text, t.Code)))
    simple = all(isinstance(node, (t.Inline, t.Paragraph, t.Items, t.Band)) for node in nodes)
    room = width * _PANEL_SHARE - 1.2
    widest = max(text_width(piece, 0.8) for piece in unbreakable_pieces(text))
    fits = widest <= room and text_width(text, 0.8) <= room * _PANEL_LINES
    return _PANEL_SHARE if simple and fits and width >= _NARROWEST_BESIDE else 1


def _arguments(*values: str) -> str:
    return "".join(f"{{{value}}}" for value in values)


def _environment(name: str, arguments: str, body: str) -> str:
    lines = (rf"\begin{{{name}}}{arguments}", indent(body, "  "), rf"\end{{{name}}}")
    return "\n".join(filter(None, lines))
