"""Which page of the site holds each anchor."""

import re
from collections.abc import Iterator
from functools import cached_property

from rulepress.document import tree as t
from rulepress.writers.html.passages import Passage, Titled, passages

START = "index.html"
# The start page has the first name, and Windows keeps the others for devices.
_RESERVED = re.compile(r"index|con|prn|aux|nul|(com|lpt)\d")
_HOLDS_BLOCKS = {t.Items, t.Quote, t.Box, t.Band, t.Beside, t.Definition}


def page_name(chapter: t.Chapter) -> str:
    return f"{'book_' if _RESERVED.fullmatch(chapter.anchor) else ''}{chapter.anchor}.html"


def anchored_blocks(blocks: tuple[t.Node, ...]) -> Iterator[Titled]:
    """In reading order. It looks inside no line of text, which makes it quick."""
    for block in blocks:
        if getattr(block, "anchor", "") and isinstance(block, Titled):
            yield block
        if type(block) in _HOLDS_BLOCKS:
            yield from anchored_blocks(t.children(block))


class Places:
    """Reads the whole text of the book only if a page needs it."""

    def __init__(self, book: t.Book) -> None:
        self._book = book
        self.chapters = {page_name(chapter): chapter for chapter in book.chapters}
        self._tops = {chapter.anchor: page for page, chapter in self.chapters.items()}

    def address(self, anchor: str, seen_from: str) -> str:
        """Empty for an anchor that the book does not have."""
        if anchor in self._tops:
            return self._tops[anchor]
        page = self._blocks.get(anchor) or self._everything.get(anchor, ("", ""))[0]
        return page and f"{'' if page == seen_from else page}#{anchor}"

    def title(self, anchor: str) -> str:
        """Of the passage that holds the anchor."""
        return self._everything.get(anchor, ("", ""))[1]

    @cached_property
    def passages(self) -> dict[str, list[Passage]]:
        book = self._book
        return {
            START: passages("", book.title, (*book.blurb, *book.credits)),
            **{page: passages(c.anchor, c.title, c.children) for page, c in self.chapters.items()},
        }

    @cached_property
    def _blocks(self) -> dict[str, str]:
        return {
            block.anchor: page
            for page, chapter in self.chapters.items()
            for block in anchored_blocks(chapter.children)
        }

    @cached_property
    def _everything(self) -> dict[str, tuple[str, str]]:
        return {
            anchor: (page, passage.title)
            for page, found in self.passages.items()
            for passage in found
            for anchor in (passage.anchor, *passage.marks)
        }
