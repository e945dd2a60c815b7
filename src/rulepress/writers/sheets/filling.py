"""What a player may see of a game's state."""

from typing import Any

from rulepress.engine.answerers import Answerer
from rulepress.engine.machine import Machine
from rulepress.engine.state import Snapshot, named
from rulepress.model.game import Game
from rulepress.play.sight import records_of, visible_fields


def visible_values(game: Game, state: Snapshot) -> dict[str, Any]:
    """As `named` gives it, without the fields that are hidden or not yet drawn."""
    values = named(game, state)
    machine = Machine(game, Answerer(), state, logging=False)
    firsts = {}
    for owner, symbol in game.symbols.lists.items():
        values[owner] = []
        for serial, row in records_of(machine, owner).items():
            record = dict.fromkeys(symbol.fields) | visible_fields(machine, owner, serial, row)
            values[owner].append(record)
            firsts[owner, serial] = next(iter(record.values()), None)
    # A track that holds a record is printed as that record's first field.
    for name, track in game.symbols.tracks.items():
        if (target := track.domain.kind.owner) and track.per:
            values[name] = {word: firsts.get((target, at)) for word, at in values[name].items()}
        elif target:
            values[name] = firsts.get((target, values[name]))
    return values
