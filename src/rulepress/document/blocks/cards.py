"""Moves and procedures as cards."""

from msgspec.structs import replace

from rulepress.diagnostics import Source
from rulepress.document import tree as t
from rulepress.document.blocks.common import domain_text, labelled, named, tag, title_of
from rulepress.document.blocks.steps import Wording, roll_link
from rulepress.document.calls import Call, look_up
from rulepress.document.compose import lead_with, line, separated, strong
from rulepress.document.markdown.reader import Reader
from rulepress.language.symbols import Domain
from rulepress.model.rules import Input, Move, Procedure

#: A subtitle has room for so many of an input's words.
_MOST_WORDS = 4


def place_one(call: Call, reader: Reader) -> t.Blocks:
    name, procedure = named(call, reader, call.name, reader.game.routines, "subtitle")
    box = card(reader, name, procedure)
    if "subtitle" in call.keywords:
        box = replace(box, subtitle=reader.line(call.get("subtitle")))
    return (box,)


def place_moves(call: Call, reader: Reader) -> t.Blocks:
    call.expect("moves(group)", 0, 1)
    moves = reader.game.rules.moves
    if call.arguments:
        groups = {move.group: None for move in moves.values() if move.group}
        group, _ = look_up(call.arguments[0], "group of moves", groups, {})
        moves = {name: move for name, move in moves.items() if move.group == group}
    return tuple(card(reader, name, move) for name, move in moves.items())


def card(reader: Reader, name: Source, procedure: Procedure) -> t.Box:
    signature, is_move = reader.game.symbols.procedures[name], isinstance(procedure, Move)
    # A rule sees its own numbers, wherever it is placed.
    reader = Reader(reader.draft, (signature.numbers, procedure.numbers))
    title = title_of(reader, name, procedure)
    kind, group = ("move", "moves") if is_move else ("procedure", "")
    anchor = reader.draft.prints(kind, name, t.plain_text(title), group)
    inputs = {key: procedure.takes.get(Source(key)) for key in signature.takes}
    body = Wording(reader, dict(inputs), procedure.marker).step(procedure)
    notes = [
        block
        for key, slot in (*procedure.takes.items(), *procedure.gives.items())
        if slot.text
        for block in lead_with(
            reader.blocks(slot.text),
            strong(title_of(reader, key, slot), "."),
            tag(reader, slot.added),
        )
    ]
    facts = [roll_link(reader, procedure.roll)]
    facts += [
        _input(reader, key, spec, signature.takes[key])
        for key, spec in procedure.takes.items()
        # A procedure's inputs come from other rules, so they offer a player no choice.
        if is_move and key != procedure.by
    ]
    facts += [line(reader.draft.words["free_move"])] if getattr(procedure, "free", False) else []
    at = next(
        (at for at, block in enumerate(body) if not isinstance(block, t.Paragraph)), len(body)
    )
    return t.Box(
        "card",
        line(title, tag(reader, procedure.added)),
        (*body[:at], *notes, *body[at:]),
        separated(facts, " · "),
        anchor,
    )


def _input(reader: Reader, name: str, spec: Input, domain: Domain) -> t.Inlines:
    """An input with its words, if they are few enough to be of use in a subtitle."""
    values = domain.values
    few = isinstance(values, tuple) and len(values) <= _MOST_WORDS and domain.kind.sort != "flag"
    if domain.count > 1:
        shown = reader.draft.words.fill("pick", count=str(domain.count))
    else:
        shown = domain_text(reader, domain) if few else ()
    return labelled(reader, title_of(reader, name, spec), shown) if shown else ()
