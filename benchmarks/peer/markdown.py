"""A generated book as an author would write it for pandoc, with divs that `theme.lua` styles."""

import re
from textwrap import indent
from zlib import crc32

from rulepress.document import tree as t
from rulepress.writers.typst.tables import fit_table
from rulepress.writers.typst.theme import Theme

_MARKS = {"emphasis": "*", "strong": "**", "strike": "~~"}
_RULES = {"left": ":--", "center": ":-:", "right": "--:"}


def to_markdown(book: t.Book, theme: Theme) -> str:
    parts = []
    for chapter in book.chapters:
        parts.append(f'# {chapter.title} {{#{chapter.anchor} number="{chapter.number}"}}')
        parts.append(_blocks(chapter.children, theme))
        notes = (node for node in t.walk(chapter.children) if isinstance(node, t.Footnote))
        parts += (f"{_note_mark(note)}: {_blocks(note.children, theme)}" for note in notes)
    return "\n\n".join(parts) + "\n"


def _note_mark(note: t.Footnote) -> str:
    return f"[^{crc32(repr(note).encode())}]"


def _blocks(blocks: t.Blocks, theme: Theme) -> str:
    return "\n\n".join(_block(block, theme) for block in blocks)


def _div(kind: str, body: str, anchor: str = "", **attributes: object) -> str:
    pairs = "".join(f' {name}="{value}"' for name, value in attributes.items() if value)
    return f"::: {{.{kind}{f' #{anchor}' if anchor else ''}{pairs}}}\n{body}\n:::"


def _block(block: t.Block, theme: Theme) -> str:
    plain = t.plain_text
    match block:
        case t.Paragraph():
            return _inlines(block.children)
        case t.Heading():
            return f"{'#' * block.level} {_inlines(block.children)} {{#{block.anchor}}}"
        case t.Items():
            marker = "1.  " if block.marker == "number" else "-   "
            items = (indent(_blocks(item, theme), " " * 4)[4:] for item in block.items)
            return "\n".join(marker + item for item in items)
        case t.Quote():
            return indent(_blocks(block.children, theme), "> ")
        case t.Table():
            return _table(block, theme)
        case t.Box():
            titles = {"title": plain(block.title), "subtitle": plain(block.subtitle)}
            return _div(block.role, _blocks(block.children, theme), block.anchor, **titles)
        case t.Band():
            body = _blocks(block.children, theme)
            return _div("band", body, tone=block.tone, label=plain(block.label))
        case t.Beside():
            body = _div("panel", _blocks(block.panel, theme))
            body += f"\n\n{_blocks(block.children, theme)}"
            return _div("beside", body, title=plain(block.title))
        case t.Definition():
            body = _blocks(block.children, theme)
            return _div("definition", body, block.anchor, term=plain(block.term))
        case t.Index():
            entries = (one for entry in block.entries for one in (entry, *entry.subentries))
            links = ((e.term, " ".join(f"[](#{at})" for at in e.targets)) for e in entries)
            return _div("index", "\n".join(f"- {term} {targets}" for term, targets in links))
    raise NotImplementedError(type(block))


def _table(table: t.Table, theme: Theme) -> str:
    fit = fit_table(table, theme.column, theme)
    assert fit
    header, *rows = ([_inlines(cell) for cell in row] for row in (table.header, *table.rows))
    lines = (header, [_RULES[side] for side in table.align], *rows)
    return _div(
        "data",
        "\n".join(f"| {' | '.join(line)} |" for line in lines),
        table.anchor,
        caption=t.plain_text(table.caption),
        widths=", ".join(f"{width + 2 * fit.padding:.2f}pt" for width in fit.widths),
        size=f"{fit.size:.2f}pt",
        padding=f"{fit.padding:.2f}pt",
        folds=fit.folds,
    )


def _inlines(inlines: t.Inlines) -> str:
    return "".join(map(_inline, inlines))


def _inline(node: t.Inline) -> str:
    match node:
        case t.Text():
            return re.sub(r"[\\*_\[\]|$]|^[+-](?= )", r"\\\g<0>", node.text)
        case t.Styled():
            words = _inlines(node.children)
            mark = _MARKS[node.style]
            return words.replace(words.strip(), f"{mark}{words.strip()}{mark}")
        case t.Ref():
            return f"[{_inlines(node.children)}](#{node.target}){'{.page}' * node.page}"
        case t.Anchor():
            return f"[]{{#{node.anchor}}}"
        case t.Footnote():
            return _note_mark(node)
        case t.LineBreak():
            return "`#linebreak();`{=typst}"
    raise NotImplementedError(type(node))
