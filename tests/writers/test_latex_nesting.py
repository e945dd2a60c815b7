"""Any node inside any other still compiles, and loses no word."""

import itertools
import random

import pytest
from msgspec.structs import replace

from rulepress.document import tree as t
from tests.support.pdf import squeezed
from tests.support.sample_book import book_of
from tests.support.tex import compile_book, needs_tex


class RandomTree:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.words = []
        self.numbers = itertools.count()

    def text(self, most=6):
        new = [f"w{next(self.numbers)}q" for _ in range(self.random.randint(1, most))]
        self.words += new
        return t.Text(" ".join(new) + " ")

    def anchor(self):
        return f"a{next(self.numbers)}"

    def some(self, make, most):
        return tuple(make() for _ in range(self.random.randint(0, most)))

    def inlines(self, depth=2):
        return self.some(lambda: self.inline(depth), 3)

    def inline(self, depth):
        kinds = [self.text] * 8 + [
            t.LineBreak,
            lambda: t.Die(3),
            lambda: t.Boxes(3, 1),
            lambda: t.Anchor(self.anchor()),
            lambda: t.Code(self.text().text),
            lambda: t.Image("images/dusk.png", ""),
        ]
        style = self.random.choice(["emphasis", "strong", "strike", "tag"])
        nested = [
            lambda: t.Styled(style, self.inlines(depth - 1)),
            lambda: t.Link("https://example.org/%20#a", self.inlines(depth - 1)),
            lambda: t.Ref("one", self.inlines(depth - 1), page=True),
            lambda: t.Footnote(self.some(lambda: self.block(0, depth - 1), 2)),
        ]
        return self.random.choice(kinds + nested * (depth > 0))()

    def block(self, depth, inline_depth=2):
        def blocks():
            return self.some(lambda: self.block(depth - 1), 3)

        def line():
            return self.inlines(inline_depth)

        def row():
            return (line(), line())

        choice = self.random.choice
        leaves = [
            lambda: t.Paragraph(line()),
            lambda: t.Paragraph((self.text(60),)),
            lambda: t.Heading(choice([2, 3, 4, 5, 6]), line(), self.anchor()),
            lambda: t.CodeBlock(self.text().text),
            t.Divider,
            lambda: t.Table(row(), self.some(row, 5), ("center", "right"), line(), self.anchor()),
            lambda: t.Figure(t.Image("images/dusk.png", ""), line(), self.anchor()),
        ]
        branches = [
            lambda: t.Items(choice(["bullet", "number", "check"]), self.some(blocks, 3)),
            lambda: t.Quote(blocks()),
            lambda: t.Box(choice(["card", "example", "tip"]), line(), blocks(), line()),
            lambda: t.Band(line(), "mixed", blocks()),
            lambda: t.Beside(line(), blocks(), blocks()),
            lambda: t.Definition(line(), blocks(), self.anchor()),
        ]
        return choice(leaves + branches * 2 * (depth > 0))()


@needs_tex
@pytest.mark.parametrize(("engine", "columns", "seed"), [("pdflatex", 2, 1), ("xelatex", 1, 2)])
def test_random_trees_lose_no_word(engine, columns, seed, tmp_path):
    tree = RandomTree(seed)
    book = book_of(*(tree.block(3) for _ in range(70)), size="a4", columns=columns)
    book = replace(book, chapters=(t.Chapter("Unwritten", "empty", (), "1"), *book.chapters))
    result = compile_book(book, tmp_path, engine)
    printed = squeezed(result.text)
    assert "Unwritten" in printed
    assert [word for word in tree.words if word not in printed] == []
    assert result.words_outside(10) == []
