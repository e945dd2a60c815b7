"""What each place on a sheet holds, as the rules or the sheet's author define it."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from rulepress.diagnostics import Source, error, suggest
from rulepress.language.kinds import FLAG, NUMBER, TEXT
from rulepress.language.ranges import Range, parse_range, signed
from rulepress.language.symbols import Domain, TrackSymbol
from rulepress.language.values import Value, read_scalar
from rulepress.model.game import Game
from rulepress.model.sheets import Blank, Look

#: The most values that are printed one by one: unasked, and on request.
SHORT_SCALE = 21
MAX_SCALE = 200

Kind = Literal["text", "number", "flag", "scale", "boxes", "row", "character"]
_PLAIN = {"text": Domain(TEXT), "number": Domain(NUMBER), "flag": Domain(FLAG)}


class Entry(Struct, frozen=True):
    name: str
    label: Source
    kind: Kind
    #: The values of a scale, with their printed form; for boxes, one for each box.
    options: tuple[tuple[Value, str], ...] = ()
    #: Whether the author asked for this look, so that it stays where room is short.
    firm: bool = False
    share: float = 1
    signed: bool = False
    start: Value = None
    #: None on a blank sheet, and for what is hidden.
    value: Value = None

    @property
    def numeric(self) -> bool:
        return self.kind == "number" or any(type(value) is int for value, _ in self.options)

    @property
    def terse(self) -> bool:
        """Whether its options are as short as numbers and dice are."""
        return all(len(words) <= 4 and words[-1:].isdigit() for _, words in self.options)

    def as_field(self) -> Entry:
        return replace(self, kind="number" if self.numeric else "text", options=())


def shown(game: Game, value: Value, with_sign: bool) -> str:
    plus = with_sign and type(value) is int and value > 0
    return f"+{value}" if plus else game.show(value)


def require(game: Game, name: Source, kind: str, known: Mapping[Any, Any]) -> Any:
    """The rule of this name, or an error that helps to find it."""
    if name in known:
        game.symbols.used.add(str(name))
        return known[name]
    game.symbols.refuse_if_left_out(name, name.span)
    hint = suggest(name, known) or f"this game has no {kind} at all"
    raise error(f"there is no {kind} `{name}`", name.span, hint)


def track_entries(
    game: Game, written: Source, look: Look | None, values: Mapping[str, Any]
) -> Iterator[Entry]:
    """One entry for a track, or one for each of its words. `skill[ride]` picks one word."""
    bracket = written.find("[") if written.endswith("]") else -1
    name = written.part(0, bracket) if bracket > 0 else written
    track = require(game, name, "track", game.symbols.tracks)
    spec = game.rules.tracks[name]
    title = Source(game.title_of(name, spec), written.span)
    entry = _entry(game, name, title, _widest(game, track), look, spec.signed)
    lowest = track.domain.values.low if isinstance(track.domain.values, Range) else None
    # A number that starts at its lowest, as ratings do, is for the player to set; so is one
    # that follows another. Only a scale that counts up from nothing shows where it starts.
    open_start = track.follows or (track.start == lowest and not (entry.options and lowest == 0))
    entry = replace(entry, start=None if open_start else track.start)
    words = track.per
    if bracket > 0:
        word = written.part(bracket + 1, len(written) - 1)
        if word not in words:
            raise error(f"`{name}` has no value for `{word}`", word.span, suggest(word, words))
        words = (word,)
    if not words:
        yield replace(entry, value=values.get(name))
    for word in words:
        label, value = Source(game.label(word), written.span), values.get(name, {}).get(word)
        yield replace(entry, name=f"{name}[{word}]", label=label, value=value)


def _widest(game: Game, track: TrackSymbol) -> Domain:
    """A track whose `max` is another track reaches as far as that one does."""
    own, other = track.domain.values, game.symbols.tracks.get(track.max)
    if other and isinstance(own, Range) and isinstance(other.domain.values, Range):
        return replace(track.domain, values=Range(own.low, other.domain.values.high))
    return track.domain


def list_entries(game: Game, name: Source, show: Mapping[Source, Blank]) -> list[Entry]:
    """A list's columns. One that says what it holds need not be a field of the list."""
    domains = require(game, name, "list", game.symbols.lists).fields
    fields = game.rules.lists[name].fields
    entries = []
    for key, blank in (show or dict.fromkeys(fields, Blank())).items():
        if blank.of or blank.range:
            entry = blank_entry(game, key, blank)
        elif key in fields:
            entry = _entry(game, key, key, domains[key], blank.as_)
        elif key in game.symbols.excluded:
            require(game, key, "field", fields)
        else:
            message = f"records of `{name}` have no field `{key}`"
            raise error(message, key.span, suggest(key, fields))
        title = blank.title or (game.title_of(key, fields[key]) if key in fields else entry.label)
        entries.append(replace(entry, label=Source(title, key.span), share=blank.width))
    return entries


def blank_entry(game: Game, key: Source, blank: Blank) -> Entry:
    label = blank.title or Source(game.label(key), key.span)
    if blank.of == "row":
        return Entry(key, label, "row")
    if blank.of == "character":
        return Entry(key, label, "character", share=blank.width)
    return replace(_entry(game, key, label, _domain(game, blank), blank.as_), share=blank.width)


def _domain(game: Game, blank: Blank) -> Domain:
    if blank.range:
        numbers = parse_range(blank.range)
        if numbers is None or (numbers.size is not None and numbers.size < 1):
            raise error("this is not a range", blank.range.span, "write one like `1-3` or `-2..2`")
        return Domain(NUMBER, numbers)
    if isinstance(blank.of, list):
        return Domain(TEXT, tuple(dict.fromkeys(map(read_scalar, blank.of))))
    symbols = game.symbols
    known = {
        **{name: track.domain for name, track in symbols.tracks.items()},
        **{name: Domain(TEXT, words) for name, words in symbols.sets.items()},
        **{name: Domain(TEXT, table.words) for name, table in symbols.tables.items()},
        **{
            f"{owner}.{name}": domain
            for owner, records in symbols.lists.items()
            for name, domain in records.fields.items()
        },
        **dict.fromkeys(("row", "character"), Domain(TEXT)),
        **_PLAIN,
    }
    domain: Domain = require(
        game, blank.of or Source("text"), "kind, set, table, track or field", known
    )
    return domain


def _entry(
    game: Game, name: str, label: Source, domain: Domain, look: Look | None, plus: bool = False
) -> Entry:
    values = domain.values if domain.kind.item is None else None
    field = Entry(name, label, "number" if domain.kind == NUMBER else "text", signed=plus)
    if domain.kind == FLAG:
        return replace(field, kind="flag")
    size = values.size if isinstance(values, Range) else len(values or ())
    if look == "field" or (not look and not 0 < (size or 0) <= SHORT_SCALE):
        return field
    hint = "write `as: field`"
    if not values or not size:
        message = f"`{name}` has no fixed ends, so it cannot be drawn as `{look}`"
        raise error(message, label.span, f"give it a `min` and a `max` that are numbers, or {hint}")
    if size > MAX_SCALE + 1:
        raise error(f"`{name}` is over the limit of {MAX_SCALE} boxes", label.span, hint)
    if look == "boxes":
        if not isinstance(values, Range) or not 0 <= (values.low or 0) <= MAX_SCALE:
            message = f"`{name}` does not count up from 0, so it cannot be drawn as `boxes`"
            raise error(message, label.span, "write `as: scale`")
        boxes = tuple((number, signed(number)) for number in range(1, (values.high or 0) + 1))
        return replace(field, kind="boxes", options=boxes, firm=True)
    options = tuple(
        (value, game.label(value) if isinstance(value, str) else shown(game, value, plus))
        for value in values
    )
    return replace(field, kind="scale", options=options, firm=bool(look))
