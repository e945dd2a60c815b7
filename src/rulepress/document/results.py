"""A result of a roll as plain words, outside any book."""

from rulepress.language.values import Value
from rulepress.model.game import Game
lazy from rulepress.document.plain import PlainWords


def result_text(game: Game, value: Value) -> str:
    """Only a table's cell, which may hold `{{ }}` and Markdown, needs the slow reader."""
    if isinstance(value, str) and any(mark in value for mark in "{*["):
        for table in game.symbols.tables.values():
            for row in (row for row in table.rows if value in row.written):
                numbers = [table.numbers, game.rules.tables[table.name].rows[row.key].numbers]
                return PlainWords(game)(row.written[row.written.index(value)], numbers)
    return game.show(value)
