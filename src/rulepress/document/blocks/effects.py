"""Wording rule lines such as `health -= 1`, so that their numbers need no second copy."""

import ast

from rulepress.diagnostics import GameError, Source, Span, error
from rulepress.document import tree as t
from rulepress.document.compose import line
from rulepress.document.markdown.reader import Reader
from rulepress.document.numbers import with_sign
from rulepress.document.places import Wanted
from rulepress.language.dice import Dice
from rulepress.language.parse import Parsed, parse
from rulepress.model.rules import Slot


def word_effects(
    reader: Reader, do: Source, inputs: dict[str, Slot | None]
) -> list[t.Inlines] | None:
    """A phrase for each line; None unless every line is a fixed change or a roll on a table."""
    parsed = parse(do)
    lines = [statement for statement in parsed.body if not isinstance(statement, ast.Pass)]
    phrases = [_phrase(reader, parsed, statement, inputs) for statement in lines]
    return phrases if all(phrases) else None


def needs_text(do: Source) -> GameError:
    hint = 'add `text:` to say what it does, or `text: ""` to print nothing'
    return error("the book cannot put this rule into words", do.span, hint)


def table_roll(reader: Reader, table: str, span: Span) -> t.Inlines:
    """Says to roll on a table, with a link if the book prints it."""
    if table not in reader.game.symbols.tables:
        return ()
    wanted = Wanted(table, rule=("table", table), optional=True)
    link = reader.draft.places.refer(wanted, line(reader.game.label(table)), False, span)
    return reader.draft.words.fill("roll_on", table=(link,))


def _phrase(
    reader: Reader, parsed: Parsed, statement: ast.stmt, inputs: dict[str, Slot | None]
) -> t.Inlines:
    game, words = reader.game, reader.draft.words
    part: str | None
    match statement:
        case ast.Expr(value=ast.Call(func=ast.Name(id="roll"), args=[ast.Name(id=table)])):
            return table_roll(reader, table, parsed.span(statement))
        case ast.AugAssign(
            target=ast.Attribute(value=ast.Name(id=record), attr=field), op=ast.Add() | ast.Sub()
        ) if record in inputs:
            track, part = field, record
        case ast.AugAssign(target=ast.Name(id=track), op=ast.Add() | ast.Sub()):
            part = None
        case ast.AugAssign(
            target=ast.Subscript(value=ast.Name(id=track), slice=index), op=ast.Add() | ast.Sub()
        ) if isinstance(index, (ast.Name, ast.Constant)):
            part = index.id if isinstance(index, ast.Name) else str(index.value)
        case _:
            return ()
    amount = _amount(reader, parsed, statement.value)
    is_field = isinstance(statement.target, ast.Attribute)
    if not (is_field or track in game.symbols.tracks) or amount is None:
        return ()
    amount = -amount if isinstance(statement.op, ast.Sub) else amount
    change = words.fill("change", amount=line(with_sign(amount)), Track=game.label(track))
    if part is None:
        return change
    if part in inputs:
        slot = inputs[part]
        name = game.title_of(part, slot) if slot else game.label(part)
        return line(change, " ", words.fill("on_chosen", Input=name))
    if part in game.symbols.tracks[track].per:
        return line(change, " ", words.fill("on_part", Part=game.label(part)))
    return ()


def _amount(reader: Reader, parsed: Parsed, node: ast.expr) -> int | Dice | None:
    match node:
        case ast.Constant(value=int(amount)) if not isinstance(amount, bool):
            return amount
        case ast.Call(func=ast.Name(id="roll"), args=[dice], keywords=[]):
            rolled = _amount(reader, parsed, dice)
            return rolled if isinstance(rolled, Dice) else None
    try:
        value = reader.evaluate(parsed.text(node))
    except GameError:  # It depends on play.
        return None
    return value if isinstance(value, (int, Dice)) and not isinstance(value, bool) else None
