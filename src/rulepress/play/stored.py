"""State by name, as a save holds it. What the rules no longer know is carried along untouched."""

from contextlib import suppress
from typing import Any

from rulepress.engine.answerers import Answerer
from rulepress.engine.machine import Machine
from rulepress.engine.state import Snapshot, new_state
from rulepress.language.dice import Dice, parse_dice
from rulepress.language.failures import RuleFailure
from rulepress.language.ranges import Range
from rulepress.language.runtime import Missing, with_item
from rulepress.language.symbols import Domain
from rulepress.language.values import Records
from rulepress.model.domains import plainest
from rulepress.model.game import Game
from rulepress.play.saves import Stored

#: A record's serial number. Before a list's name, the last serial number that it has given out.
SERIAL = "#"
_UNFIT = sentinel("_UNFIT")


def plain(value: Any) -> Any:
    """A value as JSON holds it."""
    if isinstance(value, tuple):
        return [plain(part) for part in value]
    return value if value is None or isinstance(value, int) else str(value)


def limits(game: Game, state: Snapshot, track: str) -> Range | None:
    """The numbers that a track may hold now, if it holds a number."""
    symbol = game.symbols.tracks[track]
    if not symbol.follows:
        return symbol.domain.values if isinstance(symbol.domain.values, Range) else None
    machine = Machine(game, Answerer(), state, logging=False)
    ends = (f"min {track}", f"max {track}")
    return Range(*(machine.call(end)[0] if end in game.program.routines else None for end in ends))


def within_limits(game: Game, state: Snapshot) -> Snapshot:
    """A track whose limit is another track follows it."""
    for at, (name, track) in enumerate(game.symbols.tracks.items()):
        if track.follows and (ends := limits(game, state, name)):
            value = tuple(map(ends.clamp, state[at])) if track.per else ends.clamp(state[at])
            state = with_item(state, at, value)
    return state


def restore(game: Game, stored: Stored) -> tuple[Snapshot, list[str]]:
    """The snapshot, and a notice of each stored value that today's rules cannot use."""
    reader = _Reader(game)
    state = tuple(
        reader.slot(name, stored, start)
        for name, start in zip(game.program.slots, new_state(game), strict=True)
    )
    fitted = within_limits(game, state)
    for name, value, fit in zip(game.program.slots, state, fitted, strict=True):
        if value != fit:
            reader.unfit(name)
    for name in stored:
        if name not in game.program.slots and not name.startswith(SERIAL):
            reader.gone(name)
    return fitted, list(reader.notices)


def store(game: Game, stored: Stored, old: Snapshot | None, new: Snapshot) -> Stored:
    """`stored`, which reads as `old`, with just the values replaced that differ in `new`."""
    result = dict(stored)
    for at, name in enumerate(game.program.slots):
        known = old is not None and name in stored
        was, value, kept = old[at] if old and known else None, new[at], stored.get(name)
        if known and was == value:
            continue
        if symbol := game.symbols.lists.get(name):
            rows = dict(zip(was.serials, was.rows, strict=True)) if was else {}
            records = _by_serial(kept)
            result[SERIAL + name] = value.last_serial
            result[name] = [
                _merged(records.get(serial, {SERIAL: serial}), symbol.fields, rows.get(serial), row)
                for serial, row in zip(value.serials, value.rows, strict=True)
            ]
        elif per := game.symbols.tracks[name].per:
            result[name] = _merged(kept if isinstance(kept, dict) else {}, per, was, value)
        else:
            result[name] = plain(value)
    return result


def _merged(kept: Stored, names: Any, old: Any, new: tuple[Any, ...]) -> Stored:
    return kept | {
        str(name): plain(new[at])
        for at, name in enumerate(names)
        if new[at] is not Missing.UNDRAWN and (name not in kept or not old or old[at] != new[at])
    }


def _by_serial(records: Any) -> dict[int, Stored]:
    """A record that was written in by hand has no number yet."""
    found = [r for r in records if isinstance(r, dict)] if isinstance(records, list) else []
    last = max((r[SERIAL] for r in found if isinstance(r.get(SERIAL), int)), default=0)
    result: dict[int, Stored] = {}
    for record in found:
        serial = record.get(SERIAL)
        if not isinstance(serial, int) or serial in result:
            serial = last = last + 1
        result[serial] = {**record, SERIAL: serial}
    return result


class _Reader:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.notices: dict[str, None] = {}

    def gone(self, name: str) -> None:
        self.notices[f"The rules no longer have `{name}`. Its value stays in the save."] = None

    def unfit(self, name: str) -> None:
        # The value is not named, since it may be a hidden one.
        notice = f"The rules no longer allow the saved `{name}`. Play uses a value that they do,"
        self.notices[f"{notice} and the save keeps the old one."] = None

    def slot(self, name: str, stored: Stored, start: Any) -> Any:
        if name not in stored:
            return start
        found, track = stored[name], self.game.symbols.tracks.get(name)
        if track and not track.per:
            return self.value(name, found, track.domain, start)
        if not isinstance(found, dict if track else list):
            self.unfit(name)
            return start
        if track:
            starts = dict.fromkeys(track.per, (track.domain, track.start))
            return self.parts(name, found, starts)
        symbol, records = self.game.symbols.lists[name], _by_serial(found)
        unstated = {**symbol.defaults, **dict.fromkeys(symbol.drawn, Missing.UNDRAWN)}
        fields = {f: (d, unstated.get(f, plainest(d))) for f, d in symbol.fields.items()}
        rows = tuple(self.parts(name, record, fields) for record in records.values())
        last = stored.get(SERIAL + name)
        return Records(tuple(records), rows, max([*records, last if isinstance(last, int) else 0]))

    def parts(self, owner: str, found: Any, wanted: dict[str, Any]) -> tuple[Any, ...]:
        for name in found:
            if name not in wanted and name != SERIAL:
                self.gone(f"{owner}.{name}")
        return tuple(
            self.value(f"{owner}.{name}", found[name], domain, start) if name in found else start
            for name, (domain, start) in wanted.items()
        )

    def value(self, name: str, found: Any, domain: Domain, otherwise: Any) -> Any:
        value = _fitted(found, domain)
        if value is _UNFIT or plain(value) != found:
            self.unfit(name)
        return otherwise if value is _UNFIT else value


def _fitted(found: Any, domain: Domain) -> Any:
    kind, values = domain.kind, domain.values
    if isinstance(values, Range):
        return values.clamp(int(found)) if isinstance(found, int) else _UNFIT
    if found is None:
        return None
    if kind.item:
        parts = found if isinstance(found, list) else [None]
        return tuple(parts) if all(isinstance(part, int) for part in parts) else _UNFIT
    if kind.sort == "flag":
        return bool(found) if isinstance(found, int) else _UNFIT
    if values is not None:
        return next((value for value in values if plain(value) == found), _UNFIT)
    if kind.sort == "dice" and isinstance(found, str):
        dice: Dice | None = None
        with suppress(RuleFailure):
            dice = parse_dice(found)
        return dice or _UNFIT
    return found if isinstance(found, str if kind.sort == "word" else int) else _UNFIT
