"""Books for tests, made from a little Markdown and YAML."""

import pytest

from rulepress.diagnostics import GameError
from rulepress.document import tree as t
from rulepress.document.book import make_book
from tests.support.games import game_of


def book_of(markdown, yaml="", files=None, **options):
    return make_book(game_of(yaml, {"book/1.md": markdown, **(files or {})}, **options))


def blocks_of(markdown, yaml="", files=None, **options):
    """The blocks of a chapter whose text, below its heading, is this."""
    return book_of(f"# One\n{markdown}", yaml, files, **options).chapters[0].children


def errors_of(markdown, yaml="", files=None, **options):
    """The problems of such a chapter, whose text starts on line 2."""
    game = game_of(yaml, {"book/1.md": f"# One\n{markdown}", **(files or {})}, **options)
    with pytest.raises(GameError) as failure:
        make_book(game)
    return failure.value.problems


def nodes_of(book, kind):
    return [n for c in book.chapters for n in t.walk(c.children) if isinstance(n, kind)]


def words(inlines):
    return t.plain_text(inlines).replace("\xa0", " ")


def lines_of(blocks):
    """The words of every paragraph."""
    return [words(node.children) for node in t.walk(blocks) if isinstance(node, t.Paragraph)]


def grid_of(table):
    return [[words(cell) for cell in row] for row in (table.header, *table.rows)]
