"""All that a player may see, as plain data: `dataclasses.asdict` makes JSON of it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from rulepress.diagnostics import Source
from rulepress.engine.machine import Machine
from rulepress.language.ranges import Range
from rulepress.play.narration import Line
from rulepress.play.sight import (
    HIDDEN,
    describe_field,
    describe_record,
    describe_value,
    visible_fields,
)
from rulepress.play.stored import limits, plain


@dataclass(frozen=True)
class Option:
    #: What `Session.answer` or `Session.adjust` takes.
    value: Any
    label: str
    #: What it does, as the book says.
    text: str = ""


@dataclass(frozen=True)
class Question:
    """`choice` has options; `number` has `low` and `high`; `roll` has `dice`; `words` is text."""

    kind: Literal["choice", "number", "words", "roll"]
    name: str
    prompt: str
    default: Any = None
    options: tuple[Option, ...] = ()
    low: int | None = None
    high: int | None = None
    dice: str = ""
    #: For a roll: whether the rule looks at single dice, so that a total will not do.
    faces: bool = False
    #: The book's words for the step that asks.
    rule: str = ""


@dataclass(frozen=True)
class TrackView:
    """A track, or one word's part of a track that is kept per word."""

    #: What `Session.adjust` takes: `health`, or `skill[climb]`.
    key: str
    name: str
    label: str
    #: The label of its word; empty for a track with one value.
    part: str
    kind: Literal["number", "flag", "word", "text", "dice", "record"]
    value: Any
    shown: str
    #: Whether it is still as empty as it started, so that a small screen may leave it out.
    blank: bool
    low: int | None
    high: int | None
    options: tuple[Option, ...]


@dataclass(frozen=True)
class FieldView:
    name: str
    label: str
    #: None, and shown as `?`, while it is hidden.
    value: Any
    shown: str
    hidden: bool
    is_default: bool


@dataclass(frozen=True)
class RecordView:
    serial: int
    summary: str
    fields: tuple[FieldView, ...]


@dataclass(frozen=True)
class ListView:
    name: str
    label: str
    records: tuple[RecordView, ...]


@dataclass(frozen=True)
class MoveView:
    name: str
    label: str
    text: str
    free: bool


@dataclass(frozen=True)
class MoveGroup:
    #: Empty for the moves that have no group.
    label: str
    moves: tuple[MoveView, ...]


@dataclass(frozen=True)
class JournalEntry:
    #: Its position in the journal, which never changes.
    number: int
    kind: str
    turn: int
    title: str
    lines: tuple[Line, ...]
    undone: bool = False


@dataclass(frozen=True)
class View:
    title: str
    #: 0 in a game without turns, and during the setup.
    turn: int
    tracks: tuple[TrackView, ...]
    lists: tuple[ListView, ...]
    #: Empty while a question is open.
    moves: tuple[MoveGroup, ...]
    question: Question | None
    #: What has happened so far in the step that asks the question.
    under_way: JournalEntry | None
    #: Why play cannot go on, if a rule fails before it has asked anything.
    problem: str
    #: What changed rules mean for this save.
    notices: tuple[str, ...]
    own_dice: bool
    can_undo: bool
    can_cancel: bool
    #: Rises with every step, so that a front end can tell a stale request.
    revision: int


def tracks_of(machine: Machine) -> Iterator[TrackView]:
    game = machine.game
    for (name, track), whole in zip(game.symbols.tracks.items(), machine.state, strict=False):
        spec, kind, values = game.rules.tracks[Source(name)], track.domain.kind, track.domain.values
        ends = limits(game, machine.state, name) or Range(None, None)
        listed = values if isinstance(values, tuple) else ()
        options = tuple(Option(plain(value), game.show(value)) for value in listed)
        sort: Any = "dice" if kind.item else "text" if kind.sort == "word" else kind.sort
        sort = "word" if listed and sort != "flag" else sort
        for word, value in zip(track.per, whole, strict=True) if track.per else [("", whole)]:
            shown = describe_value(machine, kind, value)
            yield TrackView(
                key=f"{name}[{word}]" if word else str(name),
                name=str(name),
                label=str(game.title_of(name, spec)),
                part=str(game.label(word)) if word else "",
                kind=sort,
                value=plain(value),
                shown=f"+{shown}"
                if spec.signed and isinstance(value, int) and value > 0
                else shown,
                blank=value == track.start and (not value or (sort == "word" and bool(track.per))),
                low=ends.low,
                high=ends.high,
                options=options,
            )


def lists_of(machine: Machine) -> Iterator[ListView]:
    game = machine.game
    for name in game.symbols.lists:
        records = machine.state[game.program.slots.index(name)]
        pairs = zip(records.serials, records.rows, strict=True)
        views = tuple(_record(machine, name, serial, row) for serial, row in pairs)
        yield ListView(str(name), str(game.title_of(name, game.rules.lists[Source(name)])), views)


def _record(machine: Machine, owner: str, serial: int, row: tuple[Any, ...]) -> RecordView:
    game = machine.game
    symbol, known = game.symbols.lists[owner], visible_fields(machine, owner, serial, row)
    fields = tuple(
        FieldView(
            str(name),
            str(game.title_of(name, spec)),
            plain(known.get(name)),
            describe_field(machine, owner, name, known[name]) if name in known else HIDDEN,
            hidden=name not in known,
            is_default=name in known
            and name in symbol.defaults
            and known[name] == symbol.defaults[name],
        )
        for name, spec in game.rules.lists[Source(owner)].fields.items()
    )
    return RecordView(serial, describe_record(machine, owner, serial, row), fields)
