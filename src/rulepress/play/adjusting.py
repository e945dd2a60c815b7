"""Changing a track or a record by hand."""

import re
from typing import Any

from rulepress.diagnostics import GameError, Source
from rulepress.engine.machine import Machine
from rulepress.engine.request import as_written
from rulepress.engine.state import Snapshot, read_stated, slot_of, unfold_key
from rulepress.language.runtime import with_field, with_item, without_record
from rulepress.play.questions import NotNow, read_text
from rulepress.play.sight import record_name, records_of, visible_fields
from rulepress.play.stored import limits, within_limits

_OF_RECORD = re.compile(r"(\w+)#(\d{1,9})(?:\.(\w+))?")


def adjusted(machine: Machine, key: str, value: Any) -> Snapshot:
    """`key` is `health`, `skill[climb]` or `bag#3.uses`; or `bag#3`, to strike that record out."""
    written = as_written(read_text(value) if isinstance(value, str) else value)
    try:
        if not (found := _OF_RECORD.fullmatch(key)):
            return _with_track(machine, key, written)
        owner, serial, field = found[1], int(found[2]), found[3]
        if owner not in machine.game.symbols.lists or serial not in records_of(machine, owner):
            raise NotNow("that record is not in the list")
        at = slot_of(machine.game, Source(owner))
        if field:
            records = _with_field(machine, owner, serial, field, written)
        else:
            _require_unused(machine, owner, serial)
            records = without_record(machine.state[at], serial)
        return with_item(machine.state, at, records)
    except GameError as failure:
        raise NotNow(failure.problems[0].message, failure.problems[0].hint) from None


def _with_track(machine: Machine, key: str, written: Any) -> Snapshot:
    game, state = machine.game, machine.state
    name, parts = unfold_key(Source(key), None)
    word = next(iter(parts)) if parts else None
    at, track = slot_of(game, name), game.symbols.tracks.get(name)
    if not track or track.domain.kind.owner:
        raise NotNow(f"`{name}` holds records, and cannot be set as a whole")
    if word not in (track.per or [None]):
        keys = ", ".join(f"{name}[{word}]" for word in track.per) or name
        raise NotNow(f"there is no track `{key}`", f"choose from {keys}")
    new = read_stated(written, track.domain, key)
    if (ends := limits(game, state, name)) and new not in ends:
        raise NotNow(f"`{key}` cannot be {new}", f"it may be {ends}")
    whole = with_item(state[at], track.per.index(word), new) if word else new
    return within_limits(game, with_item(state, at, whole))


def _with_field(machine: Machine, owner: str, serial: int, field: str, written: Any) -> Any:
    fields, row = machine.game.symbols.lists[owner].fields, records_of(machine, owner)[serial]
    # Refused whatever the value, or guessing would find it out.
    if field not in visible_fields(machine, owner, serial, row):
        raise NotNow(f"`{field}` is not a field that you can set by hand")
    records = machine.state[slot_of(machine.game, Source(owner))]
    new = read_stated(written, fields[field], field)
    return with_field(records, serial, list(fields).index(field), new)


def _require_unused(machine: Machine, owner: str, serial: int) -> None:
    """Rules would fail on a track that holds a record which is gone."""
    game = machine.game
    for (name, track), value in zip(game.symbols.tracks.items(), machine.state, strict=False):
        if track.domain.kind.owner == owner and serial in (value if track.per else [value]):
            raise NotNow(f"{game.label(name)} still holds {record_name(machine, owner, serial)}")
