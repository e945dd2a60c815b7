"""Blocks as calls to the functions in templates/typst."""

import re
from itertools import groupby
from operator import itemgetter

from msgspec.structs import replace

from rulepress.document import tree as t
from rulepress.writers.columns import stand_in
from rulepress.writers.drawing import draw_chart, to_svg
from rulepress.writers.drawing.palette import WHITE, luminance
from rulepress.writers.paging import closing_start, leads_on, turned
from rulepress.writers.typst.index import Piece, in_columns, write_index
from rulepress.writers.typst.inlines import InlineWriter, describe, words
from rulepress.writers.typst.metrics import Room, height, panel_width
from rulepress.writers.typst.syntax import Raw, call, joined, labelled, points
from rulepress.writers.typst.tables import fit_table, too_wide, write_table
from rulepress.writers.typst.theme import Theme
from rulepress.writers.typst.typefaces import LABEL_FAMILY

_HEADING_SCALES = {2: 1.55, 3: 1.2}
# Shares of the page's height. Estimates are rough, so what may not break must be well short.
_SURELY_FITS = 0.45
#: Columns up to this long, beside a wide table, are given the same length.
_BALANCED = 0.65
#: Below this many ems, a label or a panel goes above its text instead of beside it.
_NARROW = 23
#: Stands before a chapter's last blocks, which may be sent to a page of their own.
EARLY_BREAK = Raw("early-break(slack)")


class BlockWriter:
    def __init__(self, book: t.Book, theme: Theme) -> None:
        self._theme = theme
        self.text = InlineWriter(book, theme, self._footnote)
        #: The levels, as written, of the headings that are open.
        self._levels: list[int] = []
        #: A block that may not move on to the next page, since that would leave the opener bare.
        self._opening: t.Block | None = None
        #: The chapter's sections: each one's anchor and title.
        self.sections: list[tuple[str, str]] = []

    def chapter(self, blocks: t.Blocks) -> tuple[Raw, int]:
        """The chapter's text, and the number of columns that its pages need."""
        self._levels, self.sections = [], []
        theme = self._theme
        self._opening = next((b for b in blocks if not isinstance(b, t.Heading)), None)
        wide = [self._needs_both_columns(block) for block in blocks]
        if theme.columns == 1 and (
            at := closing_start(blocks, lambda b: height((b,), theme.page) / theme.body_height)
        ):
            opening, closing = (self.write(part, theme.page) for part in (blocks[:at], blocks[at:]))
            return joined([opening, EARLY_BREAK, closing], "\n"), 1
        if not any(wide):
            return self.write(blocks, theme.column), theme.columns
        # What spans the page stays in its place, with the headings that lead to it.
        for at in reversed(range(len(blocks) - 1)):
            leads = isinstance(blocks[at], t.Heading) or leads_on(blocks, at)
            wide[at] = wide[at] or (wide[at + 1] and leads)
        parts = []
        for spans, group in groupby(zip(wide, blocks, strict=True), itemgetter(0)):
            run = tuple(block for _, block in group)
            if spans or height(run, theme.column) < 14 * theme.size:
                parts.append(self.write(run, theme.page))
            else:
                parts.append(in_columns(self._pieces(run), 2, theme.body_height * _BALANCED))
        return joined(parts, "\n"), 1

    def write(self, blocks: t.Blocks, room: Room) -> Raw:
        parts = []
        for kind, run in groupby(range(len(blocks)), lambda at: type(blocks[at])):
            if kind is t.Band:
                parts.append(
                    self._bands([b for at in run if type(b := blocks[at]) is t.Band], room)
                )
            elif kind is t.Beside:
                parts += self._turns([b for at in run if type(b := blocks[at]) is t.Beside], room)
            else:
                for at in run:
                    part = self._block(blocks[at], room)
                    parts.append(call("lead-in", part) if leads_on(blocks, at) else part)
        return joined(parts, "\n")

    def _pieces(self, blocks: t.Blocks) -> list[Piece]:
        """The blocks in groups between which a column may end."""
        groups = [[blocks[0]]]
        for at, block in enumerate(blocks[1:]):
            if isinstance(blocks[at], t.Heading) or leads_on(blocks, at):
                groups[-1].append(block)
            else:
                groups.append([block])
        room = self._theme.column
        return [(self.write(tuple(g), room), height(tuple(g), room)) for g in groups]

    def _keep(self, block: t.Block, length: float, most: float) -> str:
        """`whole` never breaks; `try` moves on to a fresh page first; `flow` breaks freely."""
        share = length / self._theme.body_height
        if self._theme.columns == 2:
            # Trying in vain would leave a whole column empty.
            most = min(most, 0.9)
        elif block is self._opening:
            most = min(most, 0.7)
        return "whole" if share <= min(most, _SURELY_FITS) else "try" if share <= most else "flow"

    def _block(self, block: t.Block, room: Room) -> Raw:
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
                table = turned(block, room.width / em)
                if not (fit := fit_table(table, room, self._theme)):
                    raise too_wide(block)
                keep = self._keep(block, fit.height, 1 if fit.folds > 1 else 0.55)
                return write_table(table, fit, keep, room, self._theme, text)
            case t.Figure():
                return self._figure(block, room)
            case t.Box():
                return self._box(block, room)
            case t.Definition():
                return self._definition(block, room)
            case t.Index():
                return write_index(block, room, self._theme)
        return Raw("ornament")

    def _footnote(self, blocks: t.Blocks) -> Raw:
        first, rest = self._run_in(blocks, self._theme.column.inset(14, 0.85))
        return joined([first, rest or ""])

    def _run_in(self, blocks: t.Blocks, room: Room) -> tuple[Raw, Raw | None]:
        """The opening paragraph's text, to follow a label on its line, and the other blocks."""
        first: t.Inlines = ()
        if blocks and isinstance(opening := blocks[0], t.Paragraph):
            first, blocks = opening.children, blocks[1:]
        return self.text.write(first, room), self.write(blocks, room) if blocks else None

    def _needs_both_columns(self, block: t.Block) -> bool:
        if self._theme.columns == 1 or not isinstance(block, (t.Table, t.Index, t.Box, t.Items)):
            return False
        if isinstance(block, t.Index):
            return True
        room = self._theme.column.inset(0 if isinstance(block, t.Table) else 3 * self._theme.size)
        tables = [block] if isinstance(block, t.Table) else t.walk((block,))
        fits = (fit_table(n, room, self._theme) for n in tables if isinstance(n, t.Table))
        return any(fit is None or fit.cramped for fit in fits)

    def _heading(self, heading: t.Heading, room: Room) -> Raw:
        # A tagged PDF may skip no level.
        self._levels = [level for level in self._levels if level < heading.level] + [heading.level]
        level = len(self._levels) + 1
        scale = _HEADING_SCALES.get(level, 1) * self._theme.display_scale
        body = self.text.write(heading.children, self._theme.displayed(room, scale))
        title = t.plain_text(heading.children).strip()
        if not any(
            isinstance(n, (t.Text, t.Code)) and n.text.strip() for n in t.walk(heading.children)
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
            body = call(
                "image",
                "/" + path,
                alt=alt,
                width=points(drawing.width),
                height=points(drawing.height),
            )
        else:
            path, alt = self.text.picture(content.path), describe(content, figure.caption)
            body = call("picture", path, alt, points(room.width))
        caption = self.text.optional(figure.caption, room)
        return call("illustration", body, caption, mark=self.text.anchor(figure.anchor) or None)

    def _box(self, box: t.Box, room: Room) -> Raw:
        inner = room.inset(room.size * (3.1 if box.is_callout else 1.7), 0.96)
        if box.role == "example":
            inner = room.inset(room.size * 0.2, 0.96)
        ink = "ink" if box.is_callout else "on-bar"
        face = self._theme.displayed(room.inset(3.2 * room.size), 1.2 * self._theme.display_scale)
        title = self.text.optional(box.title, face, ink)
        subtitle = self.text.optional(box.subtitle, face.inset(0, 0.7), ink)
        used = face.text_width(stand_in(box.title)) + 0.7 * face.text_width(stand_in(box.subtitle))
        most = {"card": 1.15, "example": 0.3}.get(box.role, _SURELY_FITS)
        keep = self._keep(box, height((box,), room), most)
        mark = self.text.anchor(box.anchor) or None
        options = {"title": title, "subtitle": subtitle, "mark": mark, "keep": keep}
        if box.is_callout:
            return call("callout", box.role, self.write(box.children, inner), **options)
        if box.role == "example":
            body = self._play(box.children, inner)
        else:
            body = self.write(box.children, inner)
        return call(box.role, body, stacked=used > face.width * 0.95, **options)

    def _play(self, blocks: t.Blocks, room: Room) -> Raw:
        """An example's turns run from edge to edge; what lies between them is inset."""
        runs = [tuple(run) for _, run in groupby(blocks, lambda b: isinstance(b, t.Beside))]
        parts = []
        short = [
            not isinstance(run[0], t.Beside) and height(run, room) < 12 * room.size for run in runs
        ]
        for at, run in enumerate(runs):
            if isinstance(run[0], t.Beside):
                turns = [block for block in run if isinstance(block, t.Beside)]
                # A closing line or two stays with the last turn.
                parts += self._turns(turns, room, leads=short[at + 1 :] == [True])
            else:
                body = self.write(run, room.inset(1.7 * room.size))
                parts.append(call("narration", body, leads=short[at] and at + 1 < len(runs)))
        return joined(parts, "\n")

    def _bands(self, bands: list[t.Band], room: Room) -> Raw:
        em = room.size
        face = self._theme.displayed(room, 0.92 * self._theme.display_scale)
        if not any(band.children for band in bands):
            labels = (self.text.write(b.label, face.inset(3 * em), b.tone) for b in bands)
            return call("verdicts", *zip((band.tone for band in bands), labels, strict=True))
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
                keep=self._keep(band, height((band,), room), _SURELY_FITS),
            )
            for band in bands
        ]
        return call("bands", joined(rows, "\n"))

    def _turns(self, turns: list[t.Beside], room: Room, leads: bool = False) -> list[Raw]:
        width = panel_width(turns, room)
        *earlier, last = (self._beside(turn, width, room) for turn in turns)
        return [*earlier, call("leading-turn", last) if leads else last]

    def _panel(self, blocks: t.Blocks, room: Room) -> Raw:
        self.text.large_dice = True
        written = self.write(blocks, room)
        self.text.large_dice = False
        return written

    def _beside(self, beside: t.Beside, width: float, room: Room) -> Raw:
        em = room.size
        nested = any(isinstance(b, (t.Table, t.Box)) for b in (*beside.panel, *beside.children))
        stacked = (
            room.width < _NARROW * 1.13 * em or nested or not (beside.panel and beside.children)
        )
        panel = room.inset(1.7 * em if stacked else room.width - width + 1.5 * em, 0.9)
        story = room.inset(1.7 * em if stacked else width + 1.7 * em)
        face = self._theme.displayed(room.inset(1.7 * em), self._theme.display_scale)
        return call(
            "beside",
            self.text.optional(beside.title, face),
            self._panel(beside.panel, panel) if beside.panel else None,
            self.write(beside.children, story) if beside.children else None,
            panel_width=None if stacked else points(width),
            keep=self._keep(beside, height((beside,), room), 0.55),
        )

    def _definition(self, definition: t.Definition, room: Room) -> Raw:
        room = room.inset(1.2 * room.size)
        term = self.text.write(definition.term, self._theme.displayed(room, 1.2))
        term = joined([self.text.anchor(definition.anchor), term])
        whole = len(definition.children) > 1 and height((definition,), room) < 10 * room.size
        return call("definition", term, *self._run_in(definition.children, room), whole=whole)
