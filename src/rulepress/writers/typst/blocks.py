"""Blocks as calls to the functions in templates/typst/blocks.typ."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import groupby

from rulepress.document import tree as t
from rulepress.writers.drawing import draw_chart, to_svg
from rulepress.writers.typst.index import write_index
from rulepress.writers.typst.inlines import InlineWriter, describe, words
from rulepress.writers.typst.metrics import Room, height, stand_in
from rulepress.writers.typst.palette import WHITE, luminance
from rulepress.writers.typst.syntax import Raw, call, joined, labelled, points
from rulepress.writers.typst.tables import fit_table, too_wide, write_table
from rulepress.writers.typst.theme import Theme
from rulepress.writers.typst.typefaces import LABEL_FAMILY

_HEADING_SCALES = {2: 1.55, 3: 1.2}
# Shares of the page's height. Estimates are rough, so what may not break must be well short.
_SURELY_FITS = 0.45
_SHORTEST_ENDING = 0.2
#: Below this many ems, a label or a panel goes above its text instead of beside it.
_NARROW = 21


class BlockWriter:
    def __init__(self, book: t.Book, theme: Theme) -> None:
        self._theme = theme
        self.text = InlineWriter(book, theme, self._footnote)
        #: The levels, as written, of the headings that are open.
        self._levels: list[int] = []
        #: The chapter's sections: each one's anchor and title.
        self.sections: list[tuple[str, str]] = []

    def chapter(self, blocks: t.Blocks) -> Raw:
        self._levels, self.sections = [], []
        column, parts = self._theme.column, []
        run: list[t.Block] = []
        for block in blocks:
            if isinstance(block, t.Table) and self._needs_both_columns(block):
                lead: list[t.Block] = []
                while run and isinstance(run[-1], t.Heading):
                    lead.insert(0, run.pop())
                parts += [self.write(tuple(run), column), self._wide((*lead, block))]
                run = []
            else:
                run.append(block)
        return joined([*parts, self.write(tuple(run), column, ending=True)], "\n")

    def write(self, blocks: t.Blocks, room: Room, ending: bool = False) -> Raw:
        """With `ending`, the last blocks stay together, so that no page holds only a scrap."""
        tail = self._tail(blocks, room) if ending else 0
        cut = len(blocks) - tail
        parts = []
        for is_band, run in groupby(range(cut), lambda at: isinstance(blocks[at], t.Band)):
            if is_band:
                bands = [band for at in run if isinstance(band := blocks[at], t.Band)]
                parts.append(self._bands(bands, room))
                continue
            for at in run:
                last = at + 1 == len(blocks)
                part = self._block(blocks[at], room, ending and last)
                if not last and _introduces(blocks[at], blocks[at + 1]):
                    part = call("lead-in", part)
                parts.append(part)
        if tail:
            framed = not isinstance(blocks[cut], t.Paragraph | t.Items | t.Definition | t.Beside)
            joins = isinstance(blocks[cut], t.Beside)
            parts.append(call("ending", self.write(blocks[cut:], room), framed=framed, joins=joins))
        return joined(parts, "\n")

    def _tail(self, blocks: t.Blocks, room: Room) -> int:
        count, total = 0, 0.0
        for taken, block in enumerate(reversed(blocks), 1):
            total += height((block,), room) / self._theme.body_height
            if total > _SURELY_FITS or taken == len(blocks):
                break
            if not isinstance(block, t.Heading):
                count = taken
                if total >= _SHORTEST_ENDING:
                    break
        return count

    def _keep(self, block: t.Block, room: Room, most: float = 1.15) -> str:
        """`whole` never breaks; `try` moves on to a fresh page first; `flow` breaks freely."""
        share = height((block,), room) / self._theme.body_height
        return "whole" if share <= min(most, _SURELY_FITS) else "try" if share <= most else "flow"

    def _block(self, block: t.Block, room: Room, ending: bool) -> Raw:
        text, em = self.text, room.size
        match block:
            case t.Paragraph():
                return Raw(f"par({text.write(block.children, room)})")
            case t.Heading():
                return self._heading(block, room)
            case t.Items():
                inner = room.inset(em * (1.2 + 0.6 * len(str(block.start + len(block.items)))))
                items = [self.write(item, inner) for item in block.items]
                start = {"start": max(0, block.start)} if block.marker == "number" else {}
                return call(f"{block.marker}-list", *items, **start)
            case t.Quote():
                return call("quotation", self.write(block.children, room.inset(2.4 * em)))
            case t.CodeBlock():
                return self._code(block.text, room)
            case t.Table():
                if not (fit := fit_table(block, room, self._theme)):
                    raise too_wide(block)
                return write_table(block, fit, room, self._theme, text)
            case t.Figure():
                return self._figure(block, room)
            case t.Box():
                return self._box(block, room, ending)
            case t.Beside():
                return self._beside(block, room)
            case t.Definition():
                return self._definition(block, room)
            case t.Index():
                return write_index(block, room, self._theme)
        return Raw("ornament")

    def _footnote(self, blocks: t.Blocks) -> Raw:
        room = self._theme.column.inset(14, 0.85)
        if blocks and isinstance(blocks[0], t.Paragraph):
            first = self.text.write(blocks[0].children, room)
            return joined([first, *([self.write(blocks[1:], room)] if blocks[1:] else [])])
        return self.write(blocks, room)

    def _needs_both_columns(self, table: t.Table) -> bool:
        if self._theme.columns == 1:
            return False
        fit = fit_table(table, self._theme.column, self._theme)
        return fit is None or fit.cramped

    def _wide(self, blocks: t.Blocks) -> Raw:
        """Across both columns: afloat if it is short, or else on pages of its own."""
        table, page = blocks[-1], self._theme.page
        fit = fit_table(table, page, self._theme) if isinstance(table, t.Table) else None
        short = fit is not None and fit.height < self._theme.body_height * 0.6
        return call("across" if short else "full-pages", self.write(blocks, page))

    def _heading(self, heading: t.Heading, room: Room) -> Raw:
        # A tagged PDF may skip no level.
        self._levels = [level for level in self._levels if level < heading.level] + [heading.level]
        level = len(self._levels) + 1
        scale = _HEADING_SCALES.get(level, 1) * self._theme.display_scale
        body = self.text.write(heading.children, self._theme.displayed(room, scale))
        title = t.plain_text(heading.children).strip()
        if not any(
            isinstance(n, t.Text | t.Code) and n.text.strip() for n in t.walk(heading.children)
        ):
            return call("par", joined([self.text.anchor(heading.anchor), body]))
        written = call("heading", body, level=level)
        if not self.text.claim(heading.anchor):
            return written
        if level == 2:
            self.sections.append((heading.anchor, title))
        return labelled(written, heading.anchor)

    def _code(self, code: str, room: Room) -> Raw:
        mono = Room(room.width - 2 * room.size, room.size * 0.7, {})
        lines = code.rstrip("\n").expandtabs(4).split("\n")
        # Runs of spaces must survive, and still let the line wrap.
        kept = (re.sub("^ | (?= )", "\u00a0", line) for line in lines)
        return call("code-block", [words(line, mono) for line in kept])

    def _figure(self, figure: t.Figure, room: Room) -> Raw:
        content = figure.content
        if isinstance(content, t.Chart):
            drawing = draw_chart(content, self._theme.design.colours, min(room.width, 420))
            ground = WHITE if luminance(self._theme.colours["paper"]) < 0.5 else ""
            path = self.text.store(to_svg(drawing, LABEL_FAMILY, background=ground).encode())
            alt = content.alt.strip() or t.plain_text(figure.caption).strip() or content.kind
            body = call("image", "/" + path, alt=alt, width=points(drawing.width))
        else:
            path, alt = self.text.picture(content.path), describe(content, figure.caption)
            body = call("picture", path, alt, points(room.width))
        caption = self.text.optional(figure.caption, room)
        return call("illustration", body, caption, mark=self.text.anchor(figure.anchor) or None)

    def _box(self, box: t.Box, room: Room, ending: bool) -> Raw:
        is_callout = box.role not in ("card", "example")
        inner = room.inset(room.size * (3.1 if is_callout else 1.7), 0.96)
        if box.role == "example":
            inner = room.inset(room.size * 0.2, 0.96)
        ink = "ink" if is_callout else "on-bar"
        face = self._theme.displayed(room.inset(3.2 * room.size), 1.2 * self._theme.display_scale)
        title = self.text.optional(box.title, face, ink)
        subtitle = self.text.optional(box.subtitle, face.inset(0, 0.7), ink)
        used = face.text_width(stand_in(box.title)) + 0.7 * face.text_width(stand_in(box.subtitle))
        keep = self._keep(box, room, {"card": 1.15, "example": 0.3}.get(box.role, _SURELY_FITS))
        mark = self.text.anchor(box.anchor) or None
        options = {"title": title, "subtitle": subtitle, "mark": mark, "keep": keep}
        if is_callout:
            return call("callout", box.role, self.write(box.children, inner), **options)
        if box.role == "example":
            body = self._play(box.children, inner, ending and keep == "flow")
        else:
            body = self.write(box.children, inner)
        return call(box.role, body, stacked=used > face.width * 0.95, **options)

    def _play(self, blocks: t.Blocks, room: Room, ending: bool) -> Raw:
        """An example's turns run from edge to edge; what lies between them is inset."""
        runs = [tuple(run) for _, run in groupby(blocks, lambda b: isinstance(b, t.Beside))]
        parts = []
        for at, run in enumerate(runs, 1):
            if isinstance(run[0], t.Beside):
                parts.append(self.write(run, room, ending and at == len(runs)))
            else:
                body = self.write(run, room.inset(1.7 * room.size))
                parts.append(call("narration", body))
        return joined(parts, "\n")

    def _bands(self, bands: list[t.Band], room: Room) -> Raw:
        em = room.size
        face = self._theme.displayed(room, 0.92 * self._theme.display_scale)
        widest = max(face.text_width(stand_in(band.label)) for band in bands) * 1.11
        stacked = room.width < _NARROW * em or widest > room.width * 0.45
        label = room.width - 3 * em if stacked else min(widest, room.width * 0.26)
        inner = room.inset(1.4 * em if stacked else label + 3.4 * em)
        rows = [
            call(
                "band",
                band.tone,
                self.text.write(band.label, replace(face, width=max(label, em)), band.tone),
                self.write(band.children, inner),
                label_width=None if stacked else points(label),
                keep=self._keep(band, room, _SURELY_FITS),
            )
            for band in bands
        ]
        return call("bands", joined(rows, "\n"))

    def _beside(self, beside: t.Beside, room: Room) -> Raw:
        em = room.size
        nested = any(isinstance(b, t.Table | t.Box) for b in (*beside.panel, *beside.children))
        stacked = room.width < _NARROW * em or nested or not (beside.panel and beside.children)
        width = min(room.width * 0.38, 14 * em)
        panel = room.inset(1.7 * em if stacked else room.width - width + 1.5 * em, 0.9)
        story = room.inset(1.7 * em if stacked else width + 1.7 * em)
        face = self._theme.displayed(room.inset(1.7 * em), self._theme.display_scale)
        return call(
            "beside",
            self.text.optional(beside.title, face),
            self.write(beside.panel, panel) if beside.panel else None,
            self.write(beside.children, story) if beside.children else None,
            panel_width=None if stacked else points(width),
            keep=self._keep(beside, room, 0.33),
        )

    def _definition(self, definition: t.Definition, room: Room) -> Raw:
        room = room.inset(1.2 * room.size)
        term = self.text.write(definition.term, self._theme.displayed(room, 1.2))
        blocks, first = definition.children, Raw("[]")
        if blocks and isinstance(blocks[0], t.Paragraph):
            blocks, first = blocks[1:], self.text.write(blocks[0].children, room)
        term = joined([self.text.anchor(definition.anchor), term])
        return call("definition", term, first, self.write(blocks, room) if blocks else None)


def _introduces(block: t.Block, following: t.Block) -> bool:
    """Whether a short paragraph ends in a colon that leads to a list, table or box."""
    if not isinstance(block, t.Paragraph) or isinstance(following, t.Paragraph | t.Heading):
        return False
    text = stand_in(block.children)
    return len(text) < 240 and text.rstrip().endswith(":")
