"""A chapter cut into titled passages, which are what a search finds and an index names."""

from collections.abc import Iterable

from msgspec import Struct, field

from rulepress.document import tree as t

Titled = t.Heading | t.Box | t.Table | t.Figure | t.Definition
_AFTER_CELL = t.Text(" ·")


class Passage(Struct):
    anchor: str
    title: str
    #: `chapter`, `heading`, `card`, `example`, `table`, `figure`, `definition` or a kind of note.
    kind: str
    #: The heading that it stands under.
    section: str = ""
    parts: list[str] = field(default_factory=list)
    #: The anchors inside it that have no title of their own.
    marks: list[str] = field(default_factory=list)


def title_of(node: Titled) -> str:
    match node:
        case t.Heading():
            words = node.children
        case t.Box():
            words = node.title
        case t.Definition():
            words = node.term
        case _:
            words = node.caption
    # A badge is no part of a name.
    named = tuple(one for one in words if not _is_badge(one))
    return t.plain_text(named or words).strip()


def passages(anchor: str, title: str, blocks: t.Blocks) -> list[Passage]:
    found = [Passage(anchor, title, "chapter")]
    _gather(blocks, found[0], found)
    return found


def _gather(nodes: Iterable[t.Node], passage: Passage, found: list[Passage]) -> None:
    for node in nodes:
        if isinstance(node, (t.Text, t.Code)):
            passage.parts.append(node.text)
        elif isinstance(node, (t.Styled, t.Link, t.Ref)):
            _gather(node.children, passage, found)
        elif isinstance(node, t.Anchor):
            passage.marks.append(node.anchor)
        elif isinstance(node, Titled) and node.anchor and (title := title_of(node)):
            kind = node.role if isinstance(node, t.Box) else type(node).__name__.lower()
            under = passage.title if passage.kind == "heading" and kind != "heading" else ""
            found.append(own := Passage(node.anchor, title, kind, under))
            heading, *rest = _pieces(node)
            _gather(heading, own, found)
            own.parts[:] = _asides_in(heading)
            _gather_apart(rest, own, found)
            passage = own if kind == "heading" else passage
        else:
            if isinstance(node, Titled) and node.anchor:
                passage.marks.append(node.anchor)
            _gather_apart(_pieces(node), passage, found)


def _gather_apart(pieces: list[tuple[t.Node, ...]], passage: Passage, found: list[Passage]) -> None:
    for piece in pieces:
        passage.parts.append(" ")
        _gather(piece, passage, found)
    passage.parts.append(" ")


def _is_badge(node: t.Node) -> bool:
    return isinstance(node, t.Styled) and node.style == "tag"


def _asides_in(title: tuple[t.Node, ...]) -> list[str]:
    """The words that `title_of` leaves out."""
    asides = Passage("", "", "")
    _gather((n for n in t.walk(title) if isinstance(n, t.Footnote) or _is_badge(n)), asides, [])
    return asides.parts


def _pieces(node: t.Node) -> list[tuple[t.Node, ...]]:
    """The runs of a node's content that must not join into one word. Any title comes first."""
    match node:
        case t.Paragraph():
            return [node.children]
        case t.Table():
            cells = (cell for row in (node.header, *node.rows) for cell in row if cell)
            return [node.caption, *((*cell, _AFTER_CELL) for cell in cells)]
        case t.Box():
            return [node.title, node.subtitle, node.children]
        case t.Figure():
            return [node.caption, (t.Text(node.content.alt),)]
        case t.Definition():
            return [node.term, node.children]
        case t.Band():
            return [node.label, node.children]
        case t.CodeBlock():
            return [(t.Text(node.text),)]
        case t.Die() | t.Image():
            return [(t.Text(t.plain_text((node,))),)]
    return [t.children(node)]
