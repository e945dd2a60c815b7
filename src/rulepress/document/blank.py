"""A book with a game's looks and none of its text."""

from rulepress.diagnostics import Problems
from rulepress.document import tree as t
from rulepress.document.words import load_words
from rulepress.model.game import Game


def blank_book(game: Game) -> t.Book:
    words = load_words(game.info, Problems())
    text = t.Paragraph((t.Text(" ".join(words.values())[:200]),))
    chapter = t.Chapter(words["chapter"], "blank", (text,), "1")
    return t.Book(game.name, str(game.title), (chapter,), game.info.design, words)
