"""Setting a track by hand."""

from __future__ import annotations

from typing import Any

from rulepress.diagnostics import GameError, Source
from rulepress.engine.request import as_written
from rulepress.engine.state import Snapshot, read_stated, slot_of, unfold_key
from rulepress.language.runtime import with_item
from rulepress.model.game import Game
from rulepress.play.questions import NotNow, read_text
from rulepress.play.stored import limits, within_limits


def adjusted(game: Game, state: Snapshot, key: str, value: Any) -> Snapshot:
    """`key` is `health` or `skill[climb]`."""
    written = as_written(read_text(value) if isinstance(value, str) else value)
    name, parts = unfold_key(Source(key), None)
    word = next(iter(parts)) if parts else None
    try:
        at = slot_of(game, name)
        track = game.symbols.tracks.get(name)
        if not track or track.domain.kind.owner:
            raise NotNow(f"`{name}` holds records, which only moves can change")
        if word not in (track.per or [None]):
            keys = ", ".join(f"{name}[{word}]" for word in track.per) or name
            raise NotNow(f"there is no track `{key}`", f"choose from {keys}")
        new = read_stated(written, track.domain, key)
    except GameError as failure:
        raise NotNow(failure.problems[0].message, failure.problems[0].hint) from None
    if (ends := limits(game, state, name)) and new not in ends:
        raise NotNow(f"`{key}` cannot be {new}", f"it may be {ends}")
    whole = with_item(state[at], track.per.index(word), new) if word else new
    return within_limits(game, with_item(state, at, whole))
