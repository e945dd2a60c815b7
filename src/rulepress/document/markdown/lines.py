"""Where each token was written. markdown-it knows only the lines of blocks."""

import re
from collections.abc import Iterator, MutableMapping, Sequence
from typing import Any

from markdown_it.token import Token

from rulepress.diagnostics import Source, Span

#: How much markup, such as a link's address, may lie between two tokens.
_REACH = 2000
_OPENERS = {"link_open": "[", "image": "![", "footnote_ref": "^", "softbreak": "\n"}
#: Pasted text, and the Option key that types `#` on many Macs, leave a no-break space here.
_HEADING_MARK = re.compile(r"^(#{1,6})\xa0", re.M)


class Lines:
    """The lines of a source that are left once some are dropped."""

    def __init__(self, source: Source, dropped: frozenset[int] = frozenset()) -> None:
        self.source = source
        lines = (_HEADING_MARK.sub(r"\1 ", source) if "\xa0" in source else source).split("\n")
        self.numbers = [number for number in range(len(lines)) if number not in dropped]
        self.kept = [lines[number] for number in self.numbers]

    def span(self, line: int, column: int, length: int = 1) -> Span:
        """The place of a kept line's character. Both count from 0."""
        start, number = self.source.span, self.numbers[min(line, len(self.numbers) - 1)]
        margin = self.source.indent if number else start.column
        return Span(start.file, start.line + number, margin + column, length)

    def find(self, line: int, text: str) -> Span:
        return self.span(line, max(0, self.kept[line].find(text)), max(1, len(text)))

    def locate(self, tokens: Sequence[Token], env: MutableMapping[str, Any]) -> None:
        """Give tokens a `span` in their `meta`, and those with an author's code a `source`."""
        last_line = column = 0
        for token in tokens:
            if token.map is None or not self.kept:
                continue
            line = min(token.map[0], len(self.kept) - 1)
            if token.type not in ("inline", "block_placeholder", "colons"):
                token.meta["span"] = self.span(line, 0)
                continue
            # The cells of a table share a line, so each is sought after the one before.
            column = column if line == last_line else 0
            parts = token.content.split("\n")
            margins = [
                max(0, text.find(part, 0 if at else column))
                for at, (part, text) in enumerate(
                    zip(parts, self.kept[line : line + len(parts)], strict=False)
                )
            ]
            last_line, column = line, margins[0] + len(parts[0])
            span = token.meta["span"] = self.span(line, margins[0], max(1, len(parts[0])))
            if token.type != "inline":
                indent = self.span(line + 1, margins[-1]).column
                token.meta["source"] = Source(token.content, span, indent)
                continue
            self._locate_inlines(token, line, margins, env)

    def _locate_inlines(
        self, inline: Token, first: int, margins: list[int], env: MutableMapping[str, Any]
    ) -> None:
        """Seek each token after the one before. `margins` tell where the text's lines start."""
        text, cursor, row, row_start = inline.content, 0, 0, 0
        row_end = text.find("\n")
        file, number, column, _ = self.span(first, margins[0])
        for child in _nested(inline.children or (), env):
            sought = _OPENERS.get(child.type) or child.markup or child.content
            if child.type == "link_close" or child.info == "auto":
                sought = ""
            length = len(sought)
            at = text.find(sought, cursor, cursor + length + _REACH)
            at, cursor = (cursor, cursor) if at < 0 else (at, at + length)
            while 0 <= row_end < at and row + 1 < len(margins):
                row, row_start, row_end = row + 1, row_end + 1, text.find("\n", row_end + 1)
                _, number, column, _ = self.span(first + row, margins[row])
            child.meta["span"] = Span(file, number, column + at - row_start, length or 1)
            if child.type == "code_inline":
                cursor += len(child.content) + length


def _nested(tokens: Sequence[Token], env: MutableMapping[str, Any]) -> Iterator[Token]:
    for token in tokens:
        yield token
        if token.type == "footnote_ref" and "label" not in token.meta:
            token.children = env["footnotes"]["list"][token.meta["id"]]["tokens"]
        elif token.type in ("link_open", "image") and "label" in token.meta:
            env.setdefault("labels", set()).add(token.meta["label"])
        if token.children:
            yield from _nested(token.children, env)
