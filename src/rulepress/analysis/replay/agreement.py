"""What all the ways through an example agree on, which is all that a book may print."""

from __future__ import annotations  # Or a field would load its lazily imported type.

from collections.abc import Collection, Iterator, Mapping
from itertools import compress, count
from operator import itemgetter, ne
from typing import Any, NamedTuple
lazy from fractions import Fraction

from msgspec import Struct, field
from msgspec.structs import replace

from rulepress.analysis.replay.bundles import Varying
from rulepress.analysis.replay.claims import Outcome
from rulepress.diagnostics import Source
from rulepress.engine.machine import Events
from rulepress.engine.state import Snapshot, spelt_out
from rulepress.language.runtime import Missing
from rulepress.language.values import Value
from rulepress.model.examples import ExampleStep
from rulepress.model.game import Game

Facts = dict[Any, Any]
#: For one step, what is certain on the way from each state to each later one.
Ways = dict[tuple[Snapshot, Snapshot], Facts]


class Change(NamedTuple):
    track: str
    word: str | None
    before: Value
    after: Value


class AgreedState(Mapping[str, Any]):
    """The tracks and lists that these states agree on, as `engine.state.named` gives them.

    Each is worked out when it is asked for, since an example prints few of them.
    """

    def __init__(self, game: Game, states: Collection[Snapshot]) -> None:
        self._game, self._states = game, states

    def __getitem__(self, name: str) -> Any:
        slots = self._game.program.slots
        if name in slots:
            values = set(map(itemgetter(slots.index(name)), self._states))
            first, *others = (spelt_out(self._game, name, value) for value in values)
            if others.count(first) == len(others):
                return first
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return filter(self.__contains__, self._game.program.slots)

    def __len__(self) -> int:
        return sum(1 for _ in self)


class StepReplay(Struct, frozen=True):
    """Only what all the ways through the example agree on."""

    spec: ExampleStep
    #: The turn that it belongs to, or its position in a game without turns. From 1.
    number: int
    events: Events = field(default_factory=list)
    #: Each added record's list, and its fields.
    added: tuple[tuple[str, dict[str, Value]], ...] = ()
    #: The tracks that end up different, but for `quiet` ones.
    changes: tuple[Change, ...] = ()
    #: Tracks and lists afterwards.
    state: Mapping[str, Any] = field(default_factory=dict)
    #: The exact value of each condition under `chance`.
    chances: dict[Source, Fraction] = field(default_factory=dict)


def facts_of(game: Game, end: Outcome) -> Facts:
    seen: dict[Any, int] = {}
    facts: Facts = {}
    for site, value in end.events:
        nth = seen[site] = seen.get(site, 0) + 1
        if type(value) is not Varying:
            facts["event", site, nth] = value
    for at, (owner, row) in enumerate(end.added):
        for name, value in zip(game.symbols.lists[owner].fields, row, strict=True):
            if value is not Missing.UNDRAWN:
                facts["added", (at, owner), name] = value
    hash(tuple(facts.values()))  # A value that varies within one of these splits its bundle.
    return facts


def narrow(known: dict[Any, Facts], key: Any, facts: Facts) -> None:
    """Keep under `key` only what it agrees on with these facts."""
    before = known.setdefault(key, facts)
    if not before.items() <= facts.items():
        known[key] = {k: value for k, value in before.items() if facts.get(k, before) == value}


def agreed(game: Game, step: StepReplay, ways: Ways) -> StepReplay:
    common: dict[str, Facts] = {}
    moved = sorted({at for pair in ways for at in compress(count(), map(ne, *pair, strict=True))})
    for (start, end), facts in ways.items():
        narrow(common, "facts", facts)
        narrow(common, "before", _parts(game, start, moved))
        narrow(common, "after", _parts(game, end, moved))
    added: dict[tuple[int, str], dict[str, Value]] = {}
    events = []
    for (sort, where, name), value in common["facts"].items():
        if sort == "event":
            events.append((where, value))
        else:
            added.setdefault(where, {})[name] = value
    before = common["before"]
    changes = tuple(
        Change(place[0], place[1], before[place], value)
        for place, value in common["after"].items()
        if before.get(place, value) != value and not game.rules.tracks[Source(place[0])].quiet
    )
    records = tuple((owner, fields) for (_, owner), fields in added.items())
    state = AgreedState(game, [end for _, end in ways])
    return replace(step, events=events, added=records, changes=changes, state=state)


def _parts(game: Game, state: Snapshot, slots: list[int]) -> Facts:
    """The value of each track, or of each of its words, in these slots."""
    parts: Facts = {}
    for at in slots:
        name = game.program.slots[at]
        if track := game.symbols.tracks.get(name):
            values = zip(track.per, state[at], strict=True) if track.per else [(None, state[at])]
            parts |= {(name, word): value for word, value in values}
    return parts
