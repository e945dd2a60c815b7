"""What happened in a run of the rules, told in lines that keep hidden facts hidden."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, Literal, NamedTuple, Protocol

from rulepress.diagnostics import Source
from rulepress.engine.machine import Events, Machine
from rulepress.language.dice import Dice, Face, Throw
from rulepress.language.program import Site
from rulepress.language.ranges import signed
from rulepress.language.runtime import Missing
from rulepress.model.game import Game
from rulepress.model.rules import Numbers, Step, steps_of
from rulepress.play.sight import (
    HIDDEN,
    describe_field,
    describe_record,
    field_label,
    is_backstage,
    is_secret,
    lapses,
    record_name,
    records_of,
    visible_fields,
)
from rulepress.play.sight import describe_value as describe_value


class Wording(Protocol):
    """The book's words as plain text."""

    def __call__(self, text: Source, numbers: Sequence[Numbers] = ()) -> str:
        """A rule's Markdown, with the numbers that it sees."""

    def within(self, procedure: str, text: Source) -> str:
        """Markdown that sees a procedure's numbers."""

    def option(self, procedure: str, step: Step, key: Source) -> tuple[str, str]:
        """The title and the effect of one of a step's `choose`."""

    def card(self, procedure: str) -> list[str]:
        """The paragraphs of a move's card."""

    def row(self, table: str, key: Source) -> str:
        """What a table's row does."""


class Line(NamedTuple):
    kind: Literal["title", "rule", "outcome", "roll", "choice", "result", "change", "note"]
    text: str
    tone: str = "neutral"
    dice: tuple[Face, ...] = ()


def narrate(
    machine: Machine, events: Events, wording: Wording | None = None, brief: bool = False
) -> list[Line]:
    """`machine` is as the run left it.

    With `wording`, the book's text of each step is told too; if `brief`, only that of outcomes.
    """
    return list(_Narrator(machine, wording, brief).lines(list(events)))


def narrate_changes(before: Machine, after: Machine) -> list[Line]:
    """How the tracks of two states differ."""
    tracks = after.game.symbols.tracks.items()
    return [
        _track_line(after, name, word, old, new)
        for (name, track), was, now in zip(tracks, before.state, after.state, strict=False)
        for word, old, new in (
            zip(track.per, was, now, strict=True) if track.per else [("", was, now)]
        )
        if old != new
    ]


def narrate_revealed(before: Machine, after: Machine) -> Iterator[Line]:
    """What players now see of a record that they knew less of."""
    game = after.game
    for owner, spec in game.rules.lists.items():
        if not any(field.hidden or field.draw for field in spec.fields.values()):
            continue
        earlier = records_of(before, owner)
        for serial, row in records_of(after, owner).items():
            if serial not in earlier:
                continue
            known = visible_fields(before, owner, serial, earlier[serial])
            for field, value in visible_fields(after, owner, serial, row).items():
                if field not in known:
                    label = (
                        f"{record_name(after, owner, serial)}, {field_label(game, owner, field)}"
                    )
                    shown = describe_field(after, owner, field, value)
                    yield Line("change", f"{label}: {HIDDEN} → {shown}")


def question_label(game: Game, site: Site) -> str:
    return str(getattr(site.detail, "title", "") or game.label(site.name))


def describe_throw(dice: Dice, throw: Throw) -> str:
    """`4d6 keep highest 3: 5, (1), 4, 4 = 13`, with the dice that do not count in brackets."""
    faces = [signed(face.value) if face.kept else f"({signed(face.value)})" for face in throw.shown]
    total = signed(throw.total)
    if len(dice.terms) > 1 and len(faces) == dice.size:
        left = iter(faces)
        groups = (
            f"{'−' if t.scale < 0 else '+'} {', '.join(islice(left, t.amount))}" for t in dice.terms
        )
        faces = [" ".join(groups).removeprefix("+ ")]
    return f"{dice}: {total}" if faces in ([], [total]) else f"{dice}: {', '.join(faces)} = {total}"


def _track_line(machine: Machine, name: str, word: str | None, before: Any, after: Any) -> Line:
    game = machine.game
    label = game.label(name) + (f" ({game.label(word)})" if word else "")
    kind = game.symbols.tracks[name].domain.kind
    old, new = (describe_value(machine, kind, value) for value in (before, after))
    return Line("change", f"{label}: {old} → {new or 'none'}" if old else f"{label}: {new}")


class _Narrator:
    def __init__(self, machine: Machine, wording: Wording | None, brief: bool) -> None:
        self.machine = machine
        self.game = machine.game
        self.routines = machine.game.routines
        self.wording = wording
        self.brief = brief
        #: For each procedure under way, its results so far.
        self.results: list[dict[str, tuple[Site, Any]]] = []
        #: Results that their own roll has just told.
        self.rolled: list[tuple[str, Any]] = []
        #: How many of those procedures have rolled, and what has been told since the last roll.
        self.rollers = 0
        self.told: set[Any] = set()
        #: The outcome that has just been reached, and its tone.
        self.outcome: Step | None = None
        self.tone = "neutral"
        #: The records that the run removes, and those that it adds.
        self.removed: dict[tuple[str, int], Sequence[Any]] = {}
        self.added: set[tuple[str, int]] = set()

    def lines(self, events: Events) -> Iterator[Line]:
        self.removed = {(s.name, v[0]): v[1] for s, v in events if s.role == "remove"}
        backstage = 0
        for site, value in events:
            if is_backstage(site):
                backstage += 1 if site.role == "enter" else -1
            elif site.role in ("enter", "leave") and site.name not in self.routines:
                continue
            elif not backstage:
                if site.role not in ("value", "input", "roll"):
                    yield from self._results()
                yield from getattr(self, f"_{site.role}", lambda *_: ())(site, value)
        # A run that has stopped at a question has results to show for it.
        while self.results:
            yield from self._results()
            self.results.pop()

    def _describe(self, site: Site, value: Any) -> str:
        if site.kind.owner and (row := self.removed.get((site.kind.owner, value))):
            return describe_record(self.machine, site.kind.owner, value, row)
        return describe_value(self.machine, site.kind, value)

    def _is_told(self, name: str) -> bool:
        """Helpers that the book has no words for have no results to tell."""
        steps = steps_of(self.routines[Source(name)])
        return len(self.results) <= 1 or any(step.text for step in steps)

    def _enter(self, site: Site, _: None) -> Iterator[Line]:
        self.results.append({})
        if self.wording and not self.brief and self._is_told(site.name):
            yield Line("title", self.game.label(site.name))

    def _leave(self, site: Site, _: None) -> Iterator[Line]:
        self.results.pop()
        self.rollers = min(self.rollers, len(self.results))
        yield from ()

    def _step(self, site: Site, _: None) -> Iterator[Line]:
        step, numbers = site.detail
        # What a move's outcome says is part of the story; the rest is how to get there.
        told = not self.brief or (step is self.outcome and len(self.results) == 1)
        if self.wording and told and (text := self.wording(step.text, numbers)):
            yield Line("rule", text, self.tone if self.brief else "neutral")

    def _outcome(self, site: Site, key: str) -> Iterator[Line]:
        self.outcome, self.tone = site.detail.outcomes[key], self.game.tone(key)
        if self.wording and not self.brief:
            yield Line("outcome", f"{self.game.show(key)}:", self.game.tone(key))

    def _value(self, site: Site, value: Any) -> Iterator[Line]:
        signature = self.game.symbols.procedures.get(site.procedure)
        is_result = signature and site.name in signature.gives and self._is_told(site.procedure)
        if is_result and (site.name, value) not in self.rolled and not is_secret(self.game, site):
            self.results[-1][site.name] = site, value
        yield from ()

    def _is_news(self, site: Site, value: Any, tone: str) -> bool:
        """Of a helper's results, only those that come of its dice; and nothing twice."""
        fact = value if site.kind.pool else (self.game.label(site.name), value)
        helper = len(self.results) > (1 if value is False else max(1, self.rollers))
        if self.told & {fact, value if isinstance(value, str) else fact}:
            return False
        if helper and tone == "neutral":
            return False
        self.told.add(fact)
        return True

    def _results(self) -> Iterator[Line]:
        for site, value in self.results[-1].values() if self.results else ():
            tone = self.game.tone(value) if isinstance(value, str) else "neutral"
            if self.brief and not self._is_news(site, value, tone):
                continue
            yield Line(
                "result", f"{self.game.label(site.name)}: {self._describe(site, value)}", tone
            )
        self.rolled.clear()
        if self.results:
            self.results[-1].clear()

    def _roll(self, site: Site, value: tuple[Dice, Throw]) -> Iterator[Line]:
        self.rollers, self.told = len(self.results), {value[1].pool}
        self.rolled.append((site.name, value[1].pool if site.faces else value[1].total))
        named = "" if site.name == "roll" else f"{self.game.label(site.name)}, "
        if is_secret(self.game, site):
            yield Line("roll", f"{named}{value[0]}: {HIDDEN}")
        else:
            yield Line("roll", named + describe_throw(*value), dice=value[1].shown)

    def _choice(self, site: Site, value: Any) -> Iterator[Line]:
        self.told.add((self.game.label(site.name), value))
        if value != "":
            yield Line(
                "choice", f"{question_label(self.game, site)}: {self._describe(site, value)}"
            )

    _words = _choice

    def _draw(self, site: Site, value: Any) -> Iterator[Line]:
        # A draw that only suggests an answer is told by the answer.
        if not site.name.endswith("_default"):
            text = HIDDEN if is_secret(self.game, site) else self._describe(site, value)
            yield Line("roll", f"{self.game.label(site.name)}: {text}")

    def _row(self, site: Site, position: int) -> Iterator[Line]:
        table = self.game.symbols.tables[site.name]
        row, spec = table.rows[position], self.game.rules.tables[Source(site.name)]
        numbers = [spec.numbers, spec.rows[row.key].numbers]
        name = row.written[0] if row.range and row.written else row.key
        worded = self.wording(name, numbers) if self.wording and " " in name else name
        self.told.add(str(name))
        yield Line("result", f"{self.game.label(site.name)}: {self.game.show(worded)}")
        if self.wording and (text := spec.rows[row.key].text):
            yield Line("rule", self.wording(text, numbers))

    def _note(self, site: Site, text: str) -> Iterator[Line]:
        yield Line("note", text)

    def _track(self, site: Site, change: tuple[str | None, Any, Any]) -> Iterator[Line]:
        if change[1] != change[2]:
            yield _track_line(self.machine, site.name, *change)

    def _add(self, site: Site, record: tuple[int, Sequence[Any]]) -> Iterator[Line]:
        serial, row = record
        self.added.add((site.name, serial))
        row = self.removed.get((site.name, serial)) or records_of(self.machine, site.name)[serial]
        text = describe_record(self.machine, site.name, serial, row)
        yield Line("change", f"{self.game.label(site.name)}: + {text}")

    def _remove(self, site: Site, record: tuple[int, Sequence[Any]]) -> Iterator[Line]:
        text = record_name(self.machine, site.name, *record)
        yield Line("change", f"{self.game.label(site.name)}: − {text}")

    def _field(self, site: Site, change: tuple[int, Any, Any]) -> Iterator[Line]:
        (serial, before, after), owner, field = change, site.name, site.detail
        row = records_of(self.machine, owner).get(serial)
        # A new record is told as the run leaves it.
        if before == after or row is None or (owner, serial) in self.added:
            return
        if after is False and lapses(self.game, owner, field):
            return
        if field in visible_fields(self.machine, owner, serial, row):
            name, label = (
                record_name(self.machine, owner, serial),
                field_label(self.game, owner, field),
            )
            hides = self.game.rules.lists[Source(owner)].fields[field].hidden
            new = describe_field(self.machine, owner, field, after)
            if not hides and before not in ("", Missing.UNDRAWN):
                new = f"{describe_field(self.machine, owner, field, before)} → {new}"
            yield Line("change", f"{name}, {label}: {new}")
