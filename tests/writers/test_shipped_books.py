"""The real books, as a reader meets them: by the words on each page."""

import re
from functools import cache

import pytest
from msgspec.structs import replace

from rulepress.document import tree as t
from rulepress.document.book import make_book
from rulepress.writers import typst
from rulepress.writers.settings import Settings
from rulepress.writers.typst.theme import theme_for
from tests.support.games import shipped
from tests.support.pdf import Pdf, squeezed
from tests.support.tex import compile_book, needs_tex

# Every book at its own size, and every size in one column and in two.
SETTINGS = [
    ("orbitfall", "6x9", 1),
    ("2d6core", "a5", 1),
    ("maxima", "a5", 1),
    ("orbit", "5.5x8.5", 1),
    ("salvage-space", "a5", 1),
    ("orbitfall", "letter", 2),
    ("maxima", "a4", 2),
    ("salvage-space", "letter", 1),
    ("orbit", "a4", 1),
    ("salvage-space", "6x9", 2),
    ("2d6core", "a5", 2),
    ("orbit", "5.5x8.5", 2),
]


@cache
def tree_of(name):
    return make_book(shipped(name))


class Printed:
    def __init__(self, name, size, columns):
        book = tree_of(name)
        design = book.design.model_copy(update={"size": size, "columns": columns})
        self.book = replace(book, design=design)
        self.theme = theme_for(self.book, "screen")
        self.pdf = Pdf(typst.write(self.book, Settings())[f"{name}.pdf"])
        self.openers = [page for depth, _, page in self.pdf.bookmarks() if depth == 0]
        #: Between the contents and the back cover.
        self.pages = self.pdf.pages[self.openers[1] - 1 : -1]
        self.nodes = [node for chapter in book.chapters for node in t.walk(chapter.children)]

    def body(self, page):
        """The words without the running head and the thumb tab."""
        return [
            word
            for word in page.words
            if word.bottom > self.theme.top and 20 < word.left < page.width - 20
        ]

    def text(self, page):
        return squeezed("".join(word.text for word in self.body(page)))


@pytest.mark.parametrize(("name", "size", "columns"), SETTINGS)
def test_a_book_is_well_set(name, size, columns):
    """One test, so that each book is set once however the tests are shared out."""
    printed = Printed(name, size, columns)
    assert_all_text_is_on_a_page(printed)
    assert_no_heading_is_stranded(printed)
    assert_no_page_is_nearly_empty(printed)
    assert_page_numbers_are_true(printed)


def assert_all_text_is_on_a_page(printed):
    theme = printed.theme
    for page in printed.pages:
        for word in printed.body(page):
            assert theme.outside - 3 < word.left < word.right < page.width - theme.outside + 3, word
            assert word.bottom < page.height - theme.bottom + 18, (page.number, word)
    found = "".join(map(printed.text, printed.pages)).replace("-", "")
    texts = {node.text for node in printed.nodes if isinstance(node, t.Text | t.Code)}
    assert len(texts) > 200
    assert [text for text in texts if squeezed(text).replace("-", "") not in found] == []


def assert_no_heading_is_stranded(printed):
    sections = [(title, page) for depth, title, page in printed.pdf.bookmarks() if depth]
    assert len(sections) > 10
    for title, number in sections:
        words = printed.body(printed.pdf.pages[number - 1])
        last = title.split()[-1]
        # A heading is the tallest print of its words.
        at = max(
            (at for at, word in enumerate(words) if squeezed(last).endswith(squeezed(word.text))),
            key=lambda at: words[at].bottom - words[at].top,
        )
        below = [word for word in words[at + 1 : at + 9] if word.top > words[at].bottom]
        assert len(below) == 8, (title, number)


def assert_no_page_is_nearly_empty(printed):
    theme = printed.theme
    for page in printed.pages:
        if page.number not in printed.openers:
            depth = max(word.bottom for word in printed.body(page)) - theme.top
            assert depth > 0.16 * theme.body_height, page.number


def assert_page_numbers_are_true(printed):
    titles = {chapter.anchor: chapter.title for chapter in printed.book.chapters}
    for node in printed.nodes:
        if isinstance(node, t.Heading | t.Box):
            title = node.title if isinstance(node, t.Box) else node.children
            titles[node.anchor] = t.plain_text(title)
    refs = [node for node in printed.nodes if isinstance(node, t.Ref) and node.page]
    found = "".join(map(printed.text, printed.pages)).replace("-", "")
    numbers = list(map(int, re.findall(r"\(page(\d+)\)", found)))
    assert refs
    for ref, number in zip(refs, numbers, strict=True):
        page = printed.pdf.pages[number - 1]
        assert squeezed(titles[ref.target]) in squeezed(page.text), (ref.target, number)
    contents = squeezed(
        "".join(page.text for page in printed.pdf.pages[2 : printed.openers[1] - 1])
    )
    for depth, title, number in printed.pdf.bookmarks()[1:]:
        assert depth > 1 or f"{squeezed(title)}{number}" in contents, title


@needs_tex
def test_a_real_book_compiles_as_latex(tmp_path):
    compiled = compile_book(tree_of("salvage-space"), tmp_path)
    assert compiled.overfull == []
    assert compiled.page_with("A Dead Heat") == compiled.page_with("The pistol spins")
