"""The game's options, and its rulings on what the original left open."""

from rulepress.document import tree as t
from rulepress.document.blocks.common import either, several
from rulepress.document.calls import Call
from rulepress.document.compose import emphasis, lead_with, line, paragraph, run_on, strong
from rulepress.document.markdown.reader import Reader


def place_options(call: Call, reader: Reader) -> t.Blocks:
    game, words, reader = reader.game, reader.draft.words, Reader(reader.draft)
    blocks = []
    for name, option in several(call, reader, "option", game.info.options).items():
        if not game.holds(option.when):
            continue
        title, symbol = (
            reader.line(option.title) or line(game.label(name)),
            game.symbols.options[name],
        )
        choices = [
            line(strong(game.show(value)), f" ({words['in_this_book']})")
            if value == symbol.value
            else line(game.show(value))
            for value in symbol.choices
        ]
        setting = paragraph(either(reader, choices), ".")
        anchor = reader.draft.prints("option", name, t.plain_text(title), "options", listed=False)
        blocks.append(t.Definition(title, (*reader.blocks(option.text), setting), anchor))
    return tuple(blocks)


def place_rulings(call: Call, reader: Reader) -> t.Blocks:
    game, words, reader = reader.game, reader.draft.words, Reader(reader.draft)
    blocks = []
    for name, ruling in several(call, reader, "ruling", game.rules.rulings).items():
        title = reader.line(ruling.title) or line(game.label(name))
        body = reader.blocks(ruling.unclear) + run_on(
            lead_with(reader.blocks(ruling.decided), strong(words["decided"])),
            lead_with(reader.blocks(ruling.why), emphasis(words["why"])),
        )
        anchor = reader.draft.prints("ruling", name, t.plain_text(title), listed=False)
        blocks.append(t.Definition(title, body, anchor))
    return tuple(blocks)
