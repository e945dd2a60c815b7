"""Small helpers for making and changing trees."""

import re
from collections.abc import Callable, Iterable, Sequence
from operator import is_
from typing import Any

from msgspec.structs import replace

from rulepress.document import tree as t

#: Anything that can stand in running text.
Piece = str | t.Inline | t.Inlines

_APOSTROPHE = re.compile(r"(?<=\w)'(?=\w)")


def join_texts(nodes: Iterable[t.Inline], trim: bool = False) -> t.Inlines:
    """Merge neighbouring texts, but start afresh for each line of the source."""
    joined: list[t.Inline] = []
    run: list[t.Text] = []
    for node in nodes:
        if type(node) is not t.Text:
            if run:
                joined.append(_as_one(run))
                run = []
            joined.append(node)
        elif node.text:
            if run and run[-1].text[-1] == " " and _on_other_lines(run[0], node):
                joined.append(_as_one(run))
                run = []
            run.append(node)
    if run:
        joined.append(_as_one(run))
    if trim:
        for at, strip in ((0, str.lstrip), (-1, str.rstrip)):
            if joined and isinstance(end := joined[at], t.Text):
                joined[at] = t.Text(strip(end.text), end.span)
        return tuple(node for node in joined if node != t.Text(""))
    return tuple(joined)


def _as_one(run: list[t.Text]) -> t.Text:
    return run[0] if len(run) == 1 else t.Text("".join([node.text for node in run]), run[0].span)


def _on_other_lines(one: t.Text, other: t.Text) -> bool:
    return bool(one.span and other.span and one.span.line != other.span.line)


def line(*pieces: Piece) -> t.Inlines:
    nodes: list[t.Inline] = []
    for piece in pieces:
        if isinstance(piece, str):
            text = _APOSTROPHE.sub("’", piece) if "'" in piece else str(piece)
            nodes.append(t.Text(text, getattr(piece, "span", None)))
        else:
            nodes += piece if isinstance(piece, tuple) else (piece,)
    return join_texts(nodes)


def paragraph(*pieces: Piece) -> t.Paragraph:
    return t.Paragraph(line(*pieces))


def strong(*pieces: Piece) -> t.Styled:
    return t.Styled("strong", line(*pieces))


def emphasis(*pieces: Piece) -> t.Styled:
    return t.Styled("emphasis", line(*pieces))


def separated(pieces: Iterable[Piece], between: Piece, last: Piece | None = None) -> t.Inlines:
    """The pieces that are not empty, with `between` or, before the final one, `last`."""
    parts: list[Piece] = []
    for piece in filter(None, pieces):
        parts += (between, piece)
    if last is not None and parts:
        parts[-2] = last
    return line(*parts[1:])


def lead_with(blocks: t.Blocks, *pieces: Piece) -> t.Blocks:
    """Put words at the start of the first paragraph."""
    if blocks and isinstance(blocks[0], t.Paragraph):
        return (paragraph(*pieces, " ", blocks[0].children), *blocks[1:])
    return (paragraph(*pieces), *blocks)


def run_on(*parts: t.Blocks) -> t.Blocks:
    """Each part's first paragraph continues the paragraph before it."""
    blocks: list[t.Block] = []
    opened: list[t.Inlines] = []
    for part in filter(None, parts):
        for at, block in enumerate(part):
            if opened and (at or not isinstance(block, t.Paragraph)):
                blocks.append(t.Paragraph(separated(opened, " ")))
                opened = []
            if isinstance(block, t.Paragraph):
                opened.append(block.children)
            else:
                blocks.append(block)
    return (*blocks, t.Paragraph(separated(opened, " "))) if opened else tuple(blocks)


def settle_marks(blocks: Sequence[t.Block]) -> t.Blocks:
    """Move index marks that stand alone into the paragraph after or before them."""
    settled: list[t.Block] = []
    marks: t.Inlines = ()
    for block in (*blocks, None):
        if isinstance(block, t.Paragraph):
            if isinstance(block.children[0], t.Anchor) and all(map(_is_blank, block.children)):
                marks += tuple(node for node in block.children if isinstance(node, t.Anchor))
                continue
            block = t.Paragraph(marks + block.children) if marks else block
        elif marks and settled and isinstance(settled[-1], t.Paragraph):
            settled[-1] = t.Paragraph(settled[-1].children + marks)
        elif marks:
            settled.append(t.Paragraph(marks))
        marks = ()
        if block:
            settled.append(block)
    return tuple(settled)


def _is_blank(node: t.Inline) -> bool:
    return isinstance(node, t.Anchor) or (isinstance(node, t.Text) and node.text.isspace())


#: The fields of each kind of node that hold nodes, and under how many tuples.
_NESTED: dict[type, tuple[tuple[str, int], ...]] = {
    **dict.fromkeys(
        (t.Styled, t.Link, t.Ref, t.Footnote, t.Heading, t.Paragraph, t.Quote), (("children", 1),)
    ),
    t.Items: (("items", 2),),
    t.Table: (("caption", 1), ("header", 2), ("rows", 3)),
    t.Figure: (("caption", 1),),
    t.Box: (("title", 1), ("subtitle", 1), ("children", 1)),
    t.Band: (("label", 1), ("children", 1)),
    t.Beside: (("title", 1), ("panel", 1), ("children", 1)),
    t.Definition: (("term", 1), ("children", 1)),
}


def rewrite[Nodes: (t.Inlines, t.Blocks)](
    nodes: Nodes, change: Callable[[t.Node], tuple[t.Node, ...]]
) -> Nodes:
    """Put what `change` gives in the place of each node but Text, children first."""

    def visit(items: tuple[Any, ...], depth: int) -> tuple[Any, ...]:
        new: list[Any] = []
        for item in items:
            if depth > 1:
                new.append(visit(item, depth - 1))
            elif type(item) is t.Text:
                new.append(item)
            else:
                for name, levels in _NESTED.get(type(item), ()):
                    old = getattr(item, name)
                    if (changed := visit(old, levels)) is not old:
                        item = replace(item, **{name: changed})
                new += change(item)
        if len(new) == len(items) and all(map(is_, new, items, strict=True)):
            return items
        return join_texts(new) if new and isinstance(new[0], t.Inline) else tuple(new)

    return visit(nodes, 1)
