"""All that a player may see, as plain data: `msgspec.to_builtins` makes JSON of it."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from rulepress.diagnostics import Source
from rulepress.engine.machine import Machine
from rulepress.language.ranges import Range
from rulepress.language.symbols import Domain
from rulepress.play.lines import Line
from rulepress.play.sight import (
    HIDDEN,
    describe_record,
    describe_value,
    field_label,
    is_quiet,
    records_of,
    visible_fields,
)
from rulepress.play.stored import limits, plain


class Option(Struct, frozen=True):
    #: What `Session.answer` or `Session.adjust` takes.
    value: Any
    label: str
    #: What it does, as the book says.
    text: str = ""


class Question(Struct, frozen=True):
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


class TrackView(Struct, frozen=True):
    """A track, one word's part of a track that is kept per word, or a record's field."""

    #: What `Session.adjust` takes: `health`, `skill[climb]` or `bag#3.uses`.
    key: str
    name: str
    label: str
    #: The label of its word; empty for a track with one value.
    part: str
    kind: Literal["number", "flag", "word", "text", "dice", "record"]
    value: Any
    shown: str
    #: Whether a track is as empty as it started, or a field has its default.
    blank: bool
    low: int | None
    high: int | None
    options: tuple[Option, ...]
    #: Whether it is bookkeeping, to be shown only on request.
    quiet: bool
    #: A hidden field has the value None, and is shown as `?`.
    hidden: bool = False


class RecordView(Struct, frozen=True):
    serial: int
    #: What `Session.adjust` takes to strike it out.
    key: str
    summary: str
    fields: tuple[TrackView, ...]


class ListView(Struct, frozen=True):
    name: str
    label: str
    records: tuple[RecordView, ...]


class MoveView(Struct, frozen=True):
    name: str
    label: str
    text: str
    free: bool


class MoveGroup(Struct, frozen=True):
    #: Empty for the moves that have no group.
    label: str
    moves: tuple[MoveView, ...]


class JournalEntry(Struct, frozen=True):
    #: Its position in the journal, which never changes.
    number: int
    kind: str
    turn: int
    title: str
    lines: tuple[Line, ...]
    undone: bool = False


class View(Struct, frozen=True):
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
        spec, kind = game.rules.tracks[Source(name)], track.domain.kind
        ends = limits(game, machine.state, name) or Range(None, None)
        sort, options = _offered(machine, track.domain)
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
                quiet=spec.quiet,
            )


def _offered(machine: Machine, domain: Domain) -> tuple[Any, tuple[Option, ...]]:
    """The `kind` of a TrackView, and its options."""
    kind, listed = domain.kind, domain.values if isinstance(domain.values, tuple) else ()
    sort = "dice" if kind.item else "text" if kind.sort == "word" else kind.sort
    options = tuple(Option(plain(value), str(machine.game.show(value))) for value in listed)
    return "word" if listed and sort != "flag" else sort, options


def lists_of(machine: Machine) -> Iterator[ListView]:
    game = machine.game
    for name in game.symbols.lists:
        records = records_of(machine, name).items()
        views = tuple(_record(machine, name, serial, row) for serial, row in records)
        yield ListView(str(name), str(game.title_of(name, game.rules.lists[Source(name)])), views)


def _record(machine: Machine, owner: str, serial: int, row: tuple[Any, ...]) -> RecordView:
    game = machine.game
    symbol, known = game.symbols.lists[owner], visible_fields(machine, owner, serial, row)
    key, fields = f"{owner}#{serial}", []
    for name, domain in symbol.fields.items():
        seen = name in known
        ends = domain.values if isinstance(domain.values, Range) else Range(None, None)
        sort, options = _offered(machine, domain)
        field = TrackView(
            key=f"{key}.{name}",
            name=str(name),
            label=field_label(game, owner, name),
            part="",
            kind=sort,
            value=plain(known.get(name)),
            shown=str(game.show(known[name])) if seen else HIDDEN,
            blank=seen and name in symbol.defaults and known[name] == symbol.defaults[name],
            low=ends.low,
            high=ends.high,
            options=options,
            quiet=is_quiet(game, owner, name, seen),
            hidden=not seen,
        )
        fields.append(field)
    return RecordView(serial, key, describe_record(machine, owner, serial, row), tuple(fields))
