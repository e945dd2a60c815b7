"""What is gathered while one sheet is turned into HTML: form fields, places, pictures."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from rulepress.diagnostics import Problems, Source, Span, error
from rulepress.document import tree as t
from rulepress.document.book import read_fragment
from rulepress.document.compose import rewrite
from rulepress.model.game import Game
from rulepress.writers.drawing import Drawing, Label, to_svg
from rulepress.writers.fonts import BookFonts
from rulepress.writers.html_nodes import HtmlRenderer, tag
from rulepress.writers.sheets.typefaces import every_family

MAX_FIELDS = 5000
MAX_CHARACTERS = 100_000
# A signed number and the word that it counts stay on one line.
_AMOUNT = re.compile(r"(?<!\S)([+−]\d{1,3}) (?=\w{1,14}\b)")


class Field(Struct, frozen=True):
    """A form field. A `choice` has one widget for each of its options."""

    name: str
    #: What a tooltip or a screen reader says.
    label: str
    kind: Literal["text", "tick", "choice"]
    span: Span | None
    #: The text, the chosen option, or anything for a ticked box.
    value: str = ""
    options: tuple[str, ...] = ()
    centred: bool = False


class Fit(Struct):
    """What laying out a sheet has taught about it."""

    #: In points.
    type_size: float
    #: The smaller type size of each frame (0 for the pages, then each card) that has shrunk.
    shrunk: dict[int, float] = field(default_factory=dict)
    #: For each growing part, in order, the height to add, in ems.
    growth: dict[int, float] = field(default_factory=dict)
    #: The only cards to set, while they alone are still shrinking.
    only: frozenset[int] = frozenset()

    def size(self, frame: int = 0) -> float:
        return self.shrunk.get(frame, self.type_size)


class Job(Struct, frozen=True):
    """What stays the same however often a sheet is laid out."""

    game: Game
    #: The game's, as its book prints it.
    title: Source
    fonts: BookFonts
    #: Tracks and lists by name; empty for a blank sheet.
    values: Mapping[str, Any]
    character: str
    fragments: dict[tuple[str, Span], t.Blocks] = field(default_factory=dict)
    pictures: dict[str, bytes] = field(default_factory=dict)

    def read(self, source: Source) -> t.Blocks:
        key = (str(source), source.span)
        if key not in self.fragments:
            self.fragments[key] = read_fragment(self.game, source, self.pictures) if source else ()
        return self.fragments[key]

    def place(self, call: str, name: Source) -> t.Blocks:
        """The rule as the book prints it."""
        return self.read(Source(f"{{{{ {call}({name}) }}}}", name.span))


def without_tags(words: t.Inlines) -> t.Inlines:
    kept: list[t.Inline] = []
    for node in words:
        if not isinstance(node, t.Styled) or node.style != "tag":
            kept.append(node)
        elif kept and isinstance(before := kept[-1], t.Text):
            kept[-1] = replace(before, text=before.text.rstrip())
    return tuple(kept)


def _briefly(node: t.Node) -> tuple[t.Node, ...]:
    match node:
        case t.Box(role="card"):
            return (replace(node, title=without_tags(node.title), subtitle=()),)
        case t.Paragraph():
            return (t.Paragraph(without_tags(node.children)),)
        case t.Table():
            rows = tuple(tuple(map(without_tags, row)) for row in node.rows)
            return (replace(node, rows=rows, caption=without_tags(node.caption)),)
    return (node,)


class Canvas(HtmlRenderer):
    def __init__(self, job: Job, fit: Fit, span: Span, brief: bool) -> None:
        super().__init__(job.game.info.design.colours)
        self.job, self.game, self.fit = job, job.game, fit
        self.brief = brief
        self.problems = Problems()
        self.fields: list[Field] = []
        #: Elements point here with `data-at`.
        self.spans: list[Span] = [span]
        #: Pictures by their address.
        self.assets: dict[str, bytes] = {}
        #: Where each character is first printed.
        self.characters: dict[str, Span] = {}
        #: What is being drawn: its place, and its name and title for the fields within it.
        self.span, self.scope, self.heading = span, "", ""
        #: The name of the card that is being drawn, if any.
        self.card = ""
        self.growers = 0
        self._names: Counter[str] = Counter()
        self._printed = self._widgets = 0
        self._room = 0.0

    def href(self, target: str) -> str:
        return ""

    def anchor_id(self, anchor: str) -> str:
        return ""

    def image_url(self, path: str) -> str:
        url = f"asset:{list(self.job.pictures).index(path)}.{path.rpartition('.')[2].lower()}"
        self.assets[url] = self.job.pictures[path]
        return url

    def text(self, node: t.Text) -> str:
        self._printed += len(node.text)
        if self._printed > MAX_CHARACTERS:
            message = f"this sheet is over the limit of {MAX_CHARACTERS:,} characters"
            raise error(message, self.spans[0], "split it into several sheets")
        span = node.span if node.span and node.span.file else self.span
        # No shipped font has the non-breaking hyphen.
        node = t.Text(node.text.replace("\u2011", "-"))
        for character in node.text:
            self.characters.setdefault(character, span)
        return _AMOUNT.sub("\\1\xa0", super().text(node))

    def cell(self, content: t.Inlines, table: t.Table) -> str:
        """A short cell keeps to one line, where that leaves room for the others."""
        short = len(t.plain_text(content)) <= min(20, 2.2 * self._room / len(table.align))
        html = self.inlines(content)
        return tag("span", html, class_="keep") if short and content not in table.header else html

    def drawing(self, drawing: Drawing) -> str:
        """WeasyPrint's SVG does not inherit the page's fonts."""
        for shape in drawing.shapes:
            if isinstance(shape, Label):
                self.words(shape.text)
        families = f'font-family="{every_family(self.job.fonts)}"'
        return re.sub('font-family="[^"]*"', families, to_svg(drawing), count=1)

    def tick_box(self, ticked: bool) -> str:
        number = self.add_field("tick", f"{self.scope}_tick", self.heading, "on" * ticked)
        return tag("span", class_="tick", data_field=number)

    def words(self, text: str) -> str:
        """Plain text as HTML."""
        return self.text(t.Text(str(text), getattr(text, "span", None)))

    def line(self, source: Source) -> str:
        """A title as HTML, with the values in its `{{ }}`."""
        blocks = self.job.read(source) if "{{" in source else ()
        if len(blocks) == 1 and isinstance(blocks[0], t.Paragraph):
            return self.inlines(blocks[0].children)
        return self.words(source)

    def prose(self, blocks: t.Blocks, room: float, columns: int = 1) -> str:
        self.chart_width = room * self.fit.size() / columns
        self._room = room / columns
        html = self.blocks(rewrite(blocks, _briefly) if self.brief else blocks) + self.footnotes()
        style = f"columns:{columns}" if columns > 1 else ""
        return html and tag("div", html, class_="prose", style=style)

    def at(self, span: Span) -> int:
        """Start drawing what is written at `span`. Gives the value for its `data-at`."""
        self.span = span
        self.spans.append(span)
        return len(self.spans) - 1

    def label_width(self, text: str) -> float:
        """About how wide a label is, in ems."""
        advances = self.job.fonts.display.face(600).advances
        return 0.76 * sum(advances.get(letter, 1) + 0.05 for letter in text.upper())

    def add_field(
        self,
        kind: Literal["text", "tick", "choice"],
        name: str,
        label: str,
        value: str = "",
        options: tuple[str, ...] = (),
        centred: bool = False,
    ) -> int:
        """Gives the value for `data-field`. A name that is taken gets a number."""
        self._widgets += len(options) or 1
        if self._widgets + len(self.spans) > MAX_FIELDS:
            message = f"this sheet is over the limit of {MAX_FIELDS:,} blanks, boxes and parts"
            raise error(message, self.spans[0], "split it into several sheets")
        unique = stem = re.sub(r"[\W_]+", "_", name.lower()).strip("_") or "field"
        while self._names[unique]:
            self._names[stem] += 1
            unique = f"{stem}_{self._names[stem]}"
        self._names[unique] += 1
        if kind == "text":
            value = value.replace("\u2011", "-")
            self.words(value)
        self.fields.append(Field(unique, label or unique, kind, self.span, value, options, centred))
        return len(self.fields) - 1
