"""Roughly on which page each anchor will stand.

Typst's first pass cannot know. If its stand-ins have the right number of digits, the real numbers
move no line, which saves passes of the layout and trials of chapters' endings.
"""

from math import ceil

from rulepress.document import tree as t
from rulepress.writers.typst.metrics import height
from rulepress.writers.typst.theme import Theme

_LINES_OF_CONTENTS = 32
#: The share of their estimated height that blocks take, on average.
_TAKEN = 0.82


def guess_pages(book: t.Book, theme: Theme) -> dict[str, int]:
    blocks = (block for chapter in book.chapters for block in chapter.children)
    sections = sum(isinstance(block, t.Heading) and block.level == 2 for block in blocks)
    page = 2.0 + bool(book.credits) + ceil((sections + len(book.chapters)) / _LINES_OF_CONTENTS)
    guesses = {}
    for chapter in book.chapters:
        guesses[chapter.anchor] = int(page)
        page += theme.opener / theme.body_height
        for block in chapter.children:
            for node in t.walk((block,)):
                if anchor := getattr(node, "anchor", ""):
                    guesses[anchor] = int(page)
            page += _TAKEN * height((block,), theme.column) / theme.body_height / theme.columns
        page = ceil(page)
    return guesses
