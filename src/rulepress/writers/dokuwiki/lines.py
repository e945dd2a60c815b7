"""Blocks as mere lines, for where DokuWiki allows no blocks: items, cells, quotes, footnotes."""

from collections.abc import Iterator

from rulepress.document import tree as t
from rulepress.writers.dokuwiki.escape import embed, one_line, printable
from rulepress.writers.dokuwiki.inlines import BREAK, InlineWriter
from rulepress.writers.dokuwiki.media import Media
from rulepress.writers.dokuwiki.places import Outline, Places

_INDENT = "\u2003"
_TONE_SIGNS = {"good": "▲\u00a0", "mixed": "◆\u00a0", "bad": "▼\u00a0", "neutral": ""}


class LineWriter:
    def __init__(self, outline: Outline, places: Places, media: Media) -> None:
        self._outline, self._places, self._media = outline, places, media
        self.text = InlineWriter(outline, places, media, self.joined)

    def joined(self, blocks: t.Blocks) -> str:
        """All on one line of markup."""
        return _join(self.lines(blocks))

    def lines(self, blocks: t.Blocks) -> list[str]:
        return [line for block in blocks for line in self._lines(block) if line]

    def _lines(self, block: t.Block) -> Iterator[str]:
        self._outline.mark(getattr(block, "anchor", ""))
        match block:
            case t.Paragraph():
                yield self.text.write(block.children)
            case t.Heading():
                yield self.text.bold(block.children)
            case t.Items():
                for number, item in enumerate(block.items, block.start):
                    first, *rest = self.lines(item) or [""]
                    yield f"{bullet(block, number)} {first}".rstrip(" ")
                    yield from (_INDENT + line for line in rest)
            case t.Quote():
                yield from (f"│ {line}" for line in self.lines(block.children))
            case t.CodeBlock():
                yield from self._code(block.text)
            case t.Divider():
                yield "———"
            case t.Table():
                yield self.text.bold(block.caption)
                yield " │ ".join(map(self.text.bold, block.header)).strip(" ")
                for row in block.rows:
                    yield " │ ".join(map(self.text.write, row)).strip(" ")
            case t.Figure():
                yield self.text.bold(block.caption)
                yield self.picture(block)
            case t.Box():
                yield self.box_title(block)
                yield from self.lines(block.children)
            case t.Band():
                yield self.text.bold(band_label(block))
                yield from self.lines(block.children)
            case t.Beside():
                yield self.text.bold(block.title)
                yield from self.lines((*block.panel, *block.children))
            case t.Definition():
                yield self.text.bold(block.term)
                yield from self.lines(block.children)
            case t.Index():
                yield from (_INDENT * depth + line for depth, line in self.index(block.entries))

    def _code(self, text: str) -> Iterator[str]:
        for tag in ("code", "file"):
            if f"</{tag}>" not in text:
                yield f"<{tag}>\n{printable(text)}\n</{tag}>"
                return
        # Either kind of block would end early.
        for line in text.expandtabs(4).split("\n"):
            yield self.text.write((t.Code(line.replace(" ", "\u00a0")),)) or "\u00a0"

    def box_title(self, box: t.Box) -> str:
        sign = ":!:" if box.role == "warning" else ""
        return " ".join(
            filter(None, (sign, self.text.bold(box.title), self.text.italic(box.subtitle)))
        )

    def picture(self, figure: t.Figure) -> str:
        if isinstance(figure.content, t.Chart):
            source = f"{self._media.chart(figure.content, figure.anchor)}?640&nolink"
        else:
            source = f"{self._media.image(figure.content.path)}?direct"
        return embed(source, figure.content.alt)

    def index(self, entries: tuple[t.IndexEntry, ...], depth: int = 0) -> Iterator[tuple[int, str]]:
        for entry in entries:
            yield depth, self._places.named_links(entry.targets, one_line(entry.term).strip(" "))
            yield from self.index(entry.subentries, depth + 1)


def _join(lines: list[str]) -> str:
    """A code block starts and ends a line by itself."""
    pieces = []
    for before, line in zip(["", *lines], lines, strict=False):
        beside_code = "\n" in line or "\n" in before
        # The space keeps a line's last characters from running into the break.
        pieces += [" " if beside_code else f" {BREAK}", line]
    return "".join(pieces[1:])


def bullet(items: t.Items, number: int) -> str:
    return {"bullet": "•", "check": "☐", "number": f"**{number}.**"}[items.marker]


def band_label(band: t.Band) -> t.Inlines:
    """Signs stand in for colours."""
    return (t.Text(_TONE_SIGNS[band.tone]), *band.label)
