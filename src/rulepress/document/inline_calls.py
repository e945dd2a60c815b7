"""What `{{ }}` can call in running text."""

from rulepress.diagnostics import Source, error
from rulepress.document import tree as t
from rulepress.document.calls import Call, is_quoted, look_up, unquoted
from rulepress.document.compose import line
from rulepress.document.markdown.reader import Reader
from rulepress.document.numbers import with_sign
from rulepress.document.places import Rank, Wanted
from rulepress.language.dice import Dice
from rulepress.language.limits import MAX_SIDES
from rulepress.model.game import Game

MAX_BOXES = 100


def ref(call: Call, reader: Reader) -> t.Inlines:
    call.expect(f'{call.name}(name, "other words")', 1, 2)
    game, name = reader.game, unquoted(call.arguments[0])
    words = _words(call.arguments[1], reader) if call.arguments[1:] else ""
    kinds = reader.draft.rules
    kind, _, rest = name.partition(".")
    if kind in kinds and rest:
        name, _ = look_up(name.part(len(kind) + 1, len(name)), kind, kinds[kind], {})
    else:
        kind = next((kind for kind, known in kinds.items() if name in known), "")
    if kind and not words:
        title = Source(game.title_of(name, kinds[kind][name]), call.span)
        # Titles that point to each other would never end.
        inner = Reader(reader.draft, (_numbers(game, name),), in_link=True)
        words = game.label(name) if reader.in_link else t.plain_text(inner.line(title))
    elif not kind and name in game.symbols.excluded:
        look_up(name, "rule", {}, game.symbols.excluded)
    wanted = Wanted(str(name), reader.file, rule=(kind, str(name)) if kind else None)
    shown = line(Source(words, call.span))
    return (reader.draft.places.refer(wanted, shown, call.name == "ref", name.span),)


def _numbers(game: Game, name: Source) -> dict[Source, Source]:
    owner = game.symbols.procedures.get(name) or game.rules.tables.get(name)
    return owner.numbers if owner else {}


def index(call: Call, reader: Reader) -> t.Inlines:
    call.expect('index("term", "subentry")', 1, 2)
    terms = [_words(argument, reader) for argument in call.arguments]
    if not terms[0]:
        raise error("an index entry needs a term", call.span)
    anchor = reader.draft.places.add(terms[0], Rank.MARK, wish=f"index-{'-'.join(terms)}")
    reader.draft.index(anchor, *terms)
    return (t.Anchor(anchor),)


def die(call: Call, reader: Reader) -> t.Inlines:
    call.expect("die(7, 10)", 1, 2)
    sides = 6
    if call.arguments[1:]:
        value = reader.evaluate(call.arguments[1])
        if isinstance(value, Dice) and len(value.terms) == 1:
            sides = len(value.terms[0].faces)
        else:
            sides = whole(call.arguments[1], reader, 2, MAX_SIDES)
    face = whole(call.arguments[0], reader, 0 if sides in (10, 100) else 1, sides)
    return (t.Die(face, sides),)


def boxes(call: Call, reader: Reader) -> t.Inlines:
    call.expect("boxes(6, 2)", 1, 2)
    count = whole(call.arguments[0], reader, 0, MAX_BOXES)
    filled = whole(call.arguments[1], reader, 0, count) if call.arguments[1:] else 0
    return (t.Boxes(count, filled),) if count else ()


def signed(call: Call, reader: Reader) -> t.Inlines:
    call.expect("signed(bonus)", 1, 1)
    value = reader.evaluate(call.arguments[0])
    values = value if isinstance(value, tuple) else (value,)
    if not all(isinstance(one, (int, Dice)) and not isinstance(one, bool) for one in values):
        raise error("only numbers and dice have a sign", call.arguments[0].span)
    return (t.Text(", ".join(map(with_sign, values)), call.span),)


def whole(argument: Source, reader: Reader, low: int, high: int) -> int:
    value = reader.evaluate(argument)
    if type(value) is not int or not low <= value <= high:
        message = f"expected a whole number from {low} to {high:,}, not {reader.game.show(value)}"
        raise error(message, argument.span)
    return value


def _words(argument: Source, reader: Reader) -> str:
    """Quoted text, the label of a rule, or a value."""
    if is_quoted(argument):
        return t.plain_text(reader.line(unquoted(argument))).strip()
    if any(argument in known for known in reader.draft.rules.values()):
        return reader.game.label(argument)
    return reader.game.show(reader.evaluate(argument))
