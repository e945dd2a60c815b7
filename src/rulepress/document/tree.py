"""The format-neutral document. Every string in it is plain text, never markup."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from rulepress.diagnostics import Span
from rulepress.model.design import Design
from rulepress.model.design import Tone as Tone

Align = Literal["left", "center", "right"]


@dataclass(frozen=True, slots=True)
class Text:
    text: str
    span: Span | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Code:
    text: str


@dataclass(frozen=True, slots=True)
class Styled:
    """`tag` is a small badge, such as the mark on an added rule."""

    style: Literal["emphasis", "strong", "strike", "tag"]
    children: Inlines


@dataclass(frozen=True, slots=True)
class LineBreak:
    pass


@dataclass(frozen=True, slots=True)
class Link:
    """A link out of the book, by http, https or mailto."""

    url: str
    children: Inlines


@dataclass(frozen=True, slots=True)
class Ref:
    """A link to an anchor in the book. With `page`, print adds the page number."""

    target: str
    children: Inlines
    page: bool = False
    span: Span | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Anchor:
    """An invisible place that a Ref or the index points to."""

    anchor: str


@dataclass(frozen=True, slots=True)
class Footnote:
    children: Blocks


@dataclass(frozen=True, slots=True)
class Die:
    """A drawn die showing one face."""

    face: int
    sides: int = 6


@dataclass(frozen=True, slots=True)
class Boxes:
    """A row of tick boxes, the first `filled` of them ticked."""

    count: int
    filled: int = 0


@dataclass(frozen=True, slots=True)
class Image:
    """`path` is a key of Book.files. In running text it is one line high."""

    path: str
    alt: str


@dataclass(frozen=True, slots=True)
class Heading:
    """A section of a chapter, at level 2 to 6."""

    level: int
    children: Inlines
    anchor: str


@dataclass(frozen=True, slots=True)
class Paragraph:
    children: Inlines


@dataclass(frozen=True, slots=True)
class Items:
    marker: Literal["bullet", "number", "check"]
    items: tuple[Blocks, ...]
    start: int = 1


@dataclass(frozen=True, slots=True)
class Quote:
    children: Blocks


@dataclass(frozen=True, slots=True)
class CodeBlock:
    text: str


@dataclass(frozen=True, slots=True)
class Divider:
    pass


@dataclass(frozen=True, slots=True)
class Table:
    header: tuple[Inlines, ...]
    rows: tuple[tuple[Inlines, ...], ...]
    align: tuple[Align, ...]
    caption: Inlines = ()
    anchor: str = ""
    #: For a rolled table, the chance of each row; a screen can then pick one.
    chances: tuple[float, ...] = ()
    span: Span | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Series:
    name: str
    values: tuple[float, ...]
    tone: Tone = "neutral"
    #: The low and high end of each value's confidence interval.
    intervals: tuple[tuple[float, float], ...] = ()


@dataclass(frozen=True, slots=True)
class Chart:
    """One value for each category in each series. With `percent`, 1.0 is 100%."""

    kind: Literal["bars", "stacked", "lines"]
    categories: tuple[str, ...]
    series: tuple[Series, ...]
    alt: str
    category_label: str = ""
    percent: bool = True


@dataclass(frozen=True, slots=True)
class Figure:
    content: Image | Chart
    caption: Inlines = ()
    anchor: str = ""


@dataclass(frozen=True, slots=True)
class Box:
    """Framed content. A `card` stays on one page if it fits; an `example` may run on."""

    role: Literal["card", "example", "note", "tip", "warning"]
    title: Inlines
    children: Blocks
    subtitle: Inlines = ()
    anchor: str = ""

    @property
    def is_callout(self) -> bool:
        return self.role not in ("card", "example")


@dataclass(frozen=True, slots=True)
class Band:
    """A labelled strip, coloured by its tone and told apart without colour too."""

    label: Inlines
    tone: Tone
    children: Blocks


@dataclass(frozen=True, slots=True)
class Beside:
    """Main text with a narrow panel of facts next to it, under one small title."""

    title: Inlines
    panel: Blocks
    children: Blocks


@dataclass(frozen=True, slots=True)
class Definition:
    """A term and its meaning, as in a glossary."""

    term: Inlines
    children: Blocks
    anchor: str = ""


@dataclass(frozen=True, slots=True)
class IndexEntry:
    term: str
    targets: tuple[str, ...]
    subentries: tuple[IndexEntry, ...] = ()


@dataclass(frozen=True, slots=True)
class Index:
    """Sorted entries. Print shows each target's page; a screen links to it."""

    entries: tuple[IndexEntry, ...]


Inline = Text | Code | Styled | LineBreak | Link | Ref | Anchor | Footnote | Die | Boxes | Image
Block = (
    Heading
    | Paragraph
    | Items
    | Quote
    | CodeBlock
    | Divider
    | Table
    | Figure
    | Box
    | Band
    | Beside
    | Definition
    | Index
)
Node = Inline | Block
Inlines = tuple[Inline, ...]
Blocks = tuple[Block, ...]


@dataclass(frozen=True, slots=True)
class Chapter:
    """`anchor` also names the chapter's page on a wiki or a site.

    Anchors are unique in the book and made of a-z, 0-9 and hyphens.
    """

    title: str
    anchor: str
    children: Blocks
    #: "3" for a chapter, "B" for an appendix, empty for the glossary and the index.
    number: str = ""
    appendix: bool = False


@dataclass(frozen=True)
class Book:
    name: str
    title: str
    chapters: tuple[Chapter, ...]
    design: Design
    #: The words that rulepress itself adds, such as "Contents", in the book's language.
    words: Mapping[str, str]
    subtitle: str = ""
    authors: tuple[str, ...] = ()
    #: The version and any options that differ from their defaults.
    edition: str = ""
    #: A few sentences for the back cover and the start page.
    blurb: Blocks = ()
    credits: Blocks = ()
    #: The game's own images and fonts, by their path in its folder, already vetted.
    files: Mapping[str, bytes] = field(default_factory=dict)
    #: The rules that it prints, such as ("move", "attack") or ("row", "loot.1-3").
    printed: frozenset[tuple[str, str]] = frozenset()

    @property
    def blocks(self) -> Blocks:
        """Those of the blurb, the credits and every chapter."""
        return (*self.blurb, *self.credits, *(b for c in self.chapters for b in c.children))


def children(node: Node) -> tuple[Node, ...]:
    """The nodes directly inside a node, in reading order."""
    match node:
        case Text():
            return ()
        case Paragraph() | Styled() | Link() | Ref() | Footnote() | Heading() | Quote():
            return node.children
        case Items():
            return tuple(block for item in node.items for block in item)
        case Table():
            cells = (cell for row in (node.header, *node.rows) for cell in row)
            return (*node.caption, *(inline for cell in cells for inline in cell))
        case Figure():
            image = (node.content,) if isinstance(node.content, Image) else ()
            return (*image, *node.caption)
        case Box():
            return (*node.title, *node.subtitle, *node.children)
        case Band():
            return (*node.label, *node.children)
        case Beside():
            return (*node.title, *node.panel, *node.children)
        case Definition():
            return (*node.term, *node.children)
    return ()


def walk(nodes: tuple[Node, ...]) -> Iterator[Node]:
    """Every node, parents first."""
    stack = list(reversed(nodes))
    while stack:
        node = stack.pop()
        yield node
        stack.extend(reversed(children(node)))


def plain_text(inlines: Inlines) -> str:
    """The inlines without formatting or footnotes, as a bookmark or a title needs them."""
    parts = []
    for node in inlines:
        match node:
            case Text() | Code():
                parts.append(node.text)
            case Styled() | Link() | Ref():
                parts.append(plain_text(node.children))
            case LineBreak():
                parts.append(" ")
            case Die():
                parts.append(str(node.face))
            case Image():
                parts.append(node.alt)
    return "".join(parts)
