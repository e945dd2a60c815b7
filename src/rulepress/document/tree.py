"""The format-neutral document. Every string in it is plain text, never markup."""

from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import astuple

from rulepress.diagnostics import Span
from rulepress.model.design import Design
from rulepress.model.design import Tone as Tone

Align = Literal["left", "center", "right"]


class Located(Struct, frozen=True):
    """A node whose last field is its `span`. Where it was written is no part of what it says."""

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and astuple(self)[:-1] == astuple(other)[:-1]

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(astuple(self)[:-1])


class Text(Located, frozen=True):
    text: str
    span: Span | None = None


class Code(Struct, frozen=True):
    text: str


class Styled(Struct, frozen=True):
    """`tag` is a small badge, such as the mark on an added rule."""

    style: Literal["emphasis", "strong", "strike", "tag"]
    children: Inlines


class LineBreak(Struct, frozen=True):
    pass


class Link(Struct, frozen=True):
    """A link out of the book, by http, https or mailto."""

    url: str
    children: Inlines


class Ref(Located, frozen=True):
    """A link to an anchor in the book. With `page`, print adds the page number."""

    target: str
    children: Inlines
    page: bool = False
    span: Span | None = None


class Anchor(Struct, frozen=True):
    """An invisible place that a Ref or the index points to."""

    anchor: str


class Footnote(Struct, frozen=True):
    children: Blocks


class Die(Struct, frozen=True):
    """A drawn die showing one face."""

    face: int
    sides: int = 6


class Boxes(Struct, frozen=True):
    """A row of tick boxes, the first `filled` of them ticked."""

    count: int
    filled: int = 0


class Image(Struct, frozen=True):
    """`path` is a key of Book.files. In running text it is one line high."""

    path: str
    alt: str


class Heading(Struct, frozen=True):
    """A section of a chapter, at level 2 to 6."""

    level: int
    children: Inlines
    anchor: str


class Paragraph(Struct, frozen=True):
    children: Inlines


class Items(Struct, frozen=True):
    marker: Literal["bullet", "number", "check"]
    items: tuple[Blocks, ...]
    start: int = 1


class Quote(Struct, frozen=True):
    children: Blocks


class CodeBlock(Struct, frozen=True):
    text: str


class Divider(Struct, frozen=True):
    pass


class Table(Located, frozen=True):
    header: tuple[Inlines, ...]
    rows: tuple[tuple[Inlines, ...], ...]
    align: tuple[Align, ...]
    caption: Inlines = ()
    anchor: str = ""
    #: For a rolled table, the chance of each row; a screen can then pick one.
    chances: tuple[float, ...] = ()
    span: Span | None = None


class Series(Struct, frozen=True):
    name: str
    values: tuple[float, ...]
    tone: Tone = "neutral"
    #: The low and high end of each value's confidence interval.
    intervals: tuple[tuple[float, float], ...] = ()


class Chart(Struct, frozen=True):
    """One value for each category in each series. With `percent`, 1.0 is 100%."""

    kind: Literal["bars", "stacked", "lines"]
    categories: tuple[str, ...]
    series: tuple[Series, ...]
    alt: str
    category_label: str = ""
    percent: bool = True


class Figure(Struct, frozen=True):
    content: Image | Chart
    caption: Inlines = ()
    anchor: str = ""


class Box(Struct, frozen=True):
    """Framed content. A `card` stays on one page if it fits; an `example` may run on."""

    role: Literal["card", "example", "note", "tip", "warning"]
    title: Inlines
    children: Blocks
    subtitle: Inlines = ()
    anchor: str = ""

    @property
    def is_callout(self) -> bool:
        return self.role not in ("card", "example")


class Band(Struct, frozen=True):
    """A labelled strip, coloured by its tone and told apart without colour too."""

    label: Inlines
    tone: Tone
    children: Blocks


class Beside(Struct, frozen=True):
    """Main text with a narrow panel of facts next to it, under one small title."""

    title: Inlines
    panel: Blocks
    children: Blocks


class Definition(Struct, frozen=True):
    """A term and its meaning, as in a glossary."""

    term: Inlines
    children: Blocks
    anchor: str = ""


class IndexEntry(Struct, frozen=True):
    term: str
    targets: tuple[str, ...]
    subentries: tuple[IndexEntry, ...] = ()


class Index(Struct, frozen=True):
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


class Chapter(Struct, frozen=True):
    """`anchor` also names the chapter's page on a wiki or a site.

    Anchors are unique in the book and made of a-z, 0-9 and hyphens.
    """

    title: str
    anchor: str
    children: Blocks
    #: "3" for a chapter, "B" for an appendix, empty for the glossary and the index.
    number: str = ""
    appendix: bool = False


class Book(Struct, frozen=True):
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
        if type(node) is not Text:
            stack += children(node)[::-1]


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
