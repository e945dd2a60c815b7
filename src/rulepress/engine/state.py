"""The state of a game: immutable, hashable snapshots, and the values that files state for them."""

from collections.abc import Mapping
from typing import Any

from rulepress.diagnostics import Source, Span, error, suggest
from rulepress.language.kinds import POOL, TEXT
from rulepress.language.limits import MAX_ITEMS
from rulepress.language.ranges import Range, parse_number
from rulepress.language.runtime import Missing, with_item, with_record
from rulepress.language.symbols import Domain
from rulepress.language.values import FLAG_WORDS, Records, Value
from rulepress.model.game import Game

#: One value for each of `game.program.slots`: a track's value, a tuple of them for a track that
#: is kept per word, or a list's Records.
Snapshot = tuple[Any, ...]


def new_state(game: Game, character: Source | None = None) -> Snapshot:
    state: Snapshot = game.program.caches.get(new_state, ())
    if not state:
        tracks = game.symbols.tracks.values()
        state = game.program.caches[new_state] = (
            *((track.start,) * len(track.per) if track.per else track.start for track in tracks),
            *(Records() for _ in game.symbols.lists),
        )
    if not character:
        return state
    if character not in game.rules.characters:
        hint = suggest(character, game.rules.characters) or "declare one under `characters`"
        raise error(f"there is no character `{character}`", character.span, hint)
    return with_stated(game, state, game.rules.characters[character].has)


def named(game: Game, state: Snapshot) -> dict[str, Any]:
    """The snapshot by name: a value, a dictionary by word, or a list of dictionaries by field."""
    pairs = zip(game.program.slots, state, strict=True)
    return {name: spelt_out(game, name, value) for name, value in pairs}


def spelt_out(game: Game, name: str, value: Any) -> Any:
    """One track or list of a snapshot, as `named` gives it."""
    if symbol := game.symbols.lists.get(name):
        return [dict(zip(symbol.fields, row, strict=True)) for row in value.rows]
    per = game.symbols.tracks[name].per
    return dict(zip(per, value, strict=True)) if per else value


def with_stated(game: Game, state: Snapshot, stated: Mapping[Source, Any]) -> Snapshot:
    """The snapshot with these tracks and lists replaced, as in `{gold: 3, "skill[ride]": 2}`."""
    for key, written in stated.items():
        name, written = unfold_key(key, written)
        at = slot_of(game, name)
        if name in game.symbols.lists:
            value: Any = Records(last_serial=state[at].last_serial)
            for fields in _expect(written, list, "a list of records")[: MAX_ITEMS + 1]:
                if len(value.rows) == MAX_ITEMS:
                    raise error(f"this list is over the limit of {MAX_ITEMS:,} records", key.span)
                value = with_record(value, _whole_record(game, name, fields))
        elif (track := game.symbols.tracks[name]).per:
            value = state[at]
            for position, part in read_parts(game, name, written).items():
                value = with_item(value, position, part)
        else:
            value = read_stated(written, track.domain, name)
        state = with_item(state, at, value)
    return _within_moving_limits(game, state, stated) if stated else state


def _within_moving_limits(game: Game, state: Snapshot, stated: Mapping[Source, Any]) -> Snapshot:
    """Stating `health: 19` raises an unstated `max_health` to match, or a rule would clamp it."""
    caches, slots, tracks = game.program.caches, game.program.slots, game.symbols.tracks
    if _within_moving_limits not in caches:
        capped = [n for n, track in tracks.items() if track.max in track.follows and not track.per]
        caches[_within_moving_limits] = capped
    for name in caches[_within_moving_limits]:
        track = tracks[name]
        at, limit = slots.index(name), slots.index(track.max)
        if state[at] <= state[limit]:
            continue
        key = next((key for key in stated if key == name), None)
        if key and track.max in stated:
            raise error(f"`{name}` cannot be above `{track.max}`", key.span)
        state = with_item(state, limit, state[at]) if key else with_item(state, at, state[limit])
    return state


def unfold_key(key: Source, written: Any) -> tuple[Source, Any]:
    """`prep[void]: 2` means `prep: {void: 2}`."""
    if "[" not in key or not key.endswith("]"):
        return key, written
    bracket = key.index("[")
    return key.part(0, bracket), {key.part(bracket + 1, len(key) - 1): written}


def slot_of(game: Game, name: Source) -> int:
    slots = game.program.slots
    if name not in slots:
        game.symbols.refuse_if_left_out(name, name.span)
        raise error(f"there is no track or list `{name}`", name.span, suggest(name, slots))
    return slots.index(name)


def read_parts(game: Game, name: str, written: Any, checked: bool = True) -> dict[int, Value]:
    """Values by position for a track that is kept per word. One value stands for all words."""
    track = game.symbols.tracks[name]
    if isinstance(written, Source):
        written = dict.fromkeys(track.per, written)
    for word in _expect(written, dict, "a value for each word"):
        if word not in track.per:
            raise error(f"`{name}` has no value for `{word}`", word.span, suggest(word, track.per))
    return {
        track.per.index(word): read_stated(value, track.domain, name, checked)
        for word, value in written.items()
    }


def read_fields(game: Game, name: str, written: Any, checked: bool = True) -> dict[int, Value]:
    """The stated fields of a record, by position. A single value is its first field."""
    fields = game.symbols.lists[name].fields
    if isinstance(written, Source):
        written = {next(iter(fields)): written}
    for field in _expect(written, dict, "a record, as in `{name: rope}`"):
        if field not in fields:
            message = f"records of `{name}` have no field `{field}`"
            raise error(message, field.span, suggest(field, fields))
    return {
        list(fields).index(field): read_stated(value, fields[field], field, checked)
        for field, value in written.items()
    }


def _whole_record(game: Game, name: str, written: Any) -> tuple[Any, ...]:
    symbol = game.symbols.lists[name]
    stated = read_fields(game, name, written)
    unstated = {**symbol.defaults, **dict.fromkeys(symbol.drawn, Missing.UNDRAWN)}
    for at, field in enumerate(symbol.fields):
        if at not in stated and field not in unstated:
            raise error(f"this record needs its `{field}`", _span(written))
    return tuple(stated[at] if at in stated else unstated[f] for at, f in enumerate(symbol.fields))


def read_stated(written: Any, domain: Domain, name: str, checked: bool = True) -> Value:
    """Read text as what the domain holds. With `checked`, a number must be within its range."""
    kind, values = domain.kind, domain.values
    if kind.item and (kind == POOL or isinstance(written, list) or domain.count > 1):
        parts = written
        if isinstance(written, Source):
            parts = [Source(part, written.span) for part in written.replace(",", " ").split()]
        item = Domain(kind.item, values)
        read = tuple(read_stated(p, item, name, checked) for p in _expect(parts, list, "a list"))
        if checked and domain.count > 1 and len(set(read)) != domain.count:
            raise error(f"`{name}` takes {domain.count} different values", _span(written))
        return tuple(sorted(read)) if kind == POOL else read
    text: Source = _expect(written, Source, "one value")
    if kind == TEXT:
        return str(text)
    if text in kind.words:
        return str(text)
    if text == "none" and not checked:
        return None
    if kind.sort == "flag":
        if text.lower() not in FLAG_WORDS:
            raise error(f"`{name}` is true or false, not `{text}`", text.span)
        return FLAG_WORDS[text.lower()]
    if isinstance(values, tuple) and not kind.numeric:
        listed = {str(value).lower(): value for value in values}
        if text.lower() not in listed:
            raise error(f"`{name}` cannot be `{text}`", text.span, suggest(text, map(str, values)))
        return listed[text.lower()]
    number = parse_number(text)
    if number is None and kind.numeric:
        raise error(f"`{name}` is a number, not `{text}`", text.span)
    if checked and values is not None and number not in values:
        allowed = values if isinstance(values, Range) else ", ".join(map(str, values))
        raise error(f"`{name}` cannot be {text}", text.span, f"it may be {allowed}")
    return str(text) if number is None or kind.sort == "word" else number


def _expect(written: Any, shape: type, wanted: str) -> Any:
    if not isinstance(written, shape):
        raise error(f"expected {wanted} here", _span(written))
    return written


def _span(written: Any) -> Span | None:
    first = next(iter(written), None) if isinstance(written, (dict, list)) else None
    return getattr(written, "span", None) or getattr(first, "span", None)
