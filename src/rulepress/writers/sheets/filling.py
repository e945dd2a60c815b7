"""What a player may see of a game's state."""

from __future__ import annotations

from typing import Any

from rulepress.engine.answerers import Answerer
from rulepress.engine.machine import Machine
from rulepress.engine.state import Snapshot, named
from rulepress.language.runtime import Missing
from rulepress.model.game import Game


def visible_values(game: Game, state: Snapshot) -> dict[str, Any]:
    """As `named` gives it, without the fields that are hidden or not yet drawn."""
    values = named(game, state)
    machine = Machine(game, Answerer(), state, logging=False)

    def hidden(owner: str, field: str, serial: int) -> bool:
        try:
            return machine.hidden(owner, field, serial)
        except NotImplementedError:
            # Only a draw could tell, and printing a sheet draws nothing.
            machine.state = state
            return True

    records = {}
    for owner in game.symbols.lists:
        serials = state[game.program.slots.index(owner)].serials
        for serial, record in zip(serials, values[owner], strict=True):
            records[owner, serial] = record
            for field, value in record.items():
                if value is Missing.UNDRAWN or hidden(owner, field, serial):
                    record[field] = None

    # A reference to a record is printed as that record's first field.
    firsts = {key: next(iter(record.values()), None) for key, record in records.items()}
    for (owner, _), record in records.items():
        for field, domain in game.symbols.lists[owner].fields.items():
            if domain.kind.owner:
                record[field] = firsts.get((domain.kind.owner, record[field]))
    for name, track in game.symbols.tracks.items():
        if (target := track.domain.kind.owner) and track.per:
            values[name] = {word: firsts.get((target, at)) for word, at in values[name].items()}
        elif target:
            values[name] = firsts.get((target, values[name]))
    return values
