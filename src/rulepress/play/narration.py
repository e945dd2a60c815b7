"""What happened in a run of the rules, told in lines that keep hidden facts hidden."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from rulepress.diagnostics import Source
from rulepress.engine.machine import Events, Machine
from rulepress.language.dice import Dice, Face, Throw
from rulepress.language.kinds import Kind
from rulepress.language.program import Site
from rulepress.language.ranges import signed
from rulepress.language.runtime import Missing
from rulepress.model.rules import Numbers, steps_of

#: Turns a rule's Markdown, with the numbers that it sees, into plain text.
Wording = Callable[[Source, Sequence[Numbers]], str]

HIDDEN = "?"


class Line(NamedTuple):
    kind: Literal["title", "rule", "outcome", "roll", "choice", "result", "change", "note"]
    text: str
    tone: str = "neutral"
    dice: tuple[Face, ...] = ()


def narrate(machine: Machine, events: Events, wording: Wording | None = None) -> list[Line]:
    """With `wording`, the book's text of each step is told too. `machine` is as the run left it."""
    return list(_Narrator(machine, wording).lines(list(events)))


def visible_fields(machine: Machine, owner: str, serial: int, row: Sequence[Any]) -> dict[str, Any]:
    """What players know of a record. Of one that has left its list, only what can never be hidden."""
    game = machine.game
    present = serial in machine.state[game.program.slots.index(owner)].serials
    fields = game.rules.lists[Source(owner)].fields
    return {
        str(name): value
        for (name, spec), value in zip(fields.items(), row, strict=True)
        if value is not Missing.UNDRAWN
        and not (spec.hidden and (not present or machine.hidden(owner, name, serial)))
    }


def describe_record(machine: Machine, owner: str, serial: int, row: Sequence[Any] = ()) -> str:
    """Its first field, and then those that are known and differ from their default."""
    game = machine.game
    if not row:
        records = machine.state[game.program.slots.index(owner)]
        if serial not in records.serials:
            return f"{game.label(owner)} #{serial}"
        row = records.rows[records.serials.index(serial)]
    symbol, known = game.symbols.lists[owner], visible_fields(machine, owner, serial, row)
    first, *others = symbol.fields
    parts = [
        game.label(name).lower()
        if known[name] is True
        else f"{game.label(name)} {game.show(known[name])}"
        for name in others
        if name in known and known[name] != symbol.defaults.get(name)
    ]
    name = game.show(known[first]) if first in known else HIDDEN
    return f"{name} ({', '.join(parts)})" if parts else name


def describe_value(machine: Machine, kind: Kind, value: Any) -> str:
    if kind.sort == "record" and value is not None:
        return describe_record(machine, kind.owner, value)
    if kind.item and kind.item.sort == "record":
        return ", ".join(describe_value(machine, kind.item, part) for part in value)
    return machine.game.show(value)


def describe_throw(dice: Dice, throw: Throw) -> str:
    """`4d6 keep highest 3: 5, (1), 4, 4 = 13`, with the dice that do not count in brackets."""
    faces = [signed(face.value) if face.kept else f"({signed(face.value)})" for face in throw.shown]
    total = signed(throw.total)
    return f"{dice}: {total}" if faces in ([], [total]) else f"{dice}: {', '.join(faces)} = {total}"


class _Narrator:
    def __init__(self, machine: Machine, wording: Wording | None) -> None:
        self.machine = machine
        self.game = machine.game
        self.routines = machine.game.routines
        self.wording = wording
        #: For each procedure under way, its results so far.
        self.results: list[dict[str, tuple[Site, Any]]] = []
        #: Results that their own roll has just told.
        self.rolled: list[tuple[str, Any]] = []

    def lines(self, events: Events) -> Iterator[Line]:
        # Drawing a field, or testing a condition, is the rules' own business.
        behind_the_scenes = 0
        for site, value in events:
            if site.role in ("enter", "leave") and site.name not in self.routines:
                if site.name.startswith(("draw ", "hidden ", "available ")):
                    behind_the_scenes += 1 if site.role == "enter" else -1
            elif not behind_the_scenes:
                if site.role not in ("value", "input", "roll"):
                    yield from self._results()
                yield from getattr(self, f"_{site.role}", lambda *_: ())(site, value)

    def _is_told(self, name: str) -> bool:
        """Helpers that the book has no words for have no results to tell."""
        steps = steps_of(self.routines[Source(name)])
        return len(self.results) <= 1 or any(step.text for step in steps)

    def _enter(self, site: Site, _: None) -> Iterator[Line]:
        self.results.append({})
        if self.wording and self._is_told(site.name):
            yield Line("title", self.game.label(site.name))

    def _leave(self, site: Site, _: None) -> Iterator[Line]:
        self.results.pop()
        yield from ()

    def _step(self, site: Site, _: None) -> Iterator[Line]:
        step, numbers = site.detail
        if self.wording:
            yield Line("rule", self.wording(step.text, numbers))

    def _outcome(self, site: Site, key: str) -> Iterator[Line]:
        if self.wording:
            yield Line("outcome", f"{self.game.show(key)}:", self.game.tone(key))

    def _value(self, site: Site, value: Any) -> Iterator[Line]:
        signature = self.game.symbols.procedures.get(site.procedure)
        is_result = signature and site.name in signature.gives and self._is_told(site.procedure)
        if is_result and (site.name, value) not in self.rolled:
            self.results[-1][site.name] = site, value
        yield from ()

    def _results(self) -> Iterator[Line]:
        for site, value in self.results[-1].values() if self.results else ():
            text = f"{self.game.label(site.name)}: {describe_value(self.machine, site.kind, value)}"
            yield Line(
                "result", text, self.game.tone(value) if isinstance(value, str) else "neutral"
            )
        self.rolled.clear()
        if self.results:
            self.results[-1].clear()

    def _roll(self, site: Site, value: tuple[Dice, Throw]) -> Iterator[Line]:
        self.rolled.append((site.name, value[1].pool if site.faces else value[1].total))
        named = "" if site.name == "roll" else f"{self.game.label(site.name)}, "
        yield Line("roll", named + describe_throw(*value), dice=value[1].shown)

    def _choice(self, site: Site, value: Any) -> Iterator[Line]:
        if value != "":
            label = getattr(site.detail, "title", "") or self.game.label(site.name)
            yield Line("choice", f"{label}: {describe_value(self.machine, site.kind, value)}")

    _words = _choice

    def _draw(self, site: Site, value: Any) -> Iterator[Line]:
        # A draw that only suggests an answer is told by the answer.
        if not site.name.endswith("_default"):
            text = describe_value(self.machine, site.kind, value)
            yield Line("roll", f"{self.game.label(site.name)}: {text}")

    def _row(self, site: Site, position: int) -> Iterator[Line]:
        table = self.game.symbols.tables[site.name]
        row, spec = table.rows[position], self.game.rules.tables[Source(site.name)]
        numbers = [spec.numbers, spec.rows[row.key].numbers]
        name = row.written[0] if row.range and row.written else row.key
        for text in (name, spec.rows[row.key].text):
            worded = self.wording(text, numbers) if self.wording and " " in text else text
            if text is name:
                yield Line("result", f"{self.game.label(site.name)}: {self.game.show(worded)}")
            elif text and self.wording:
                yield Line("rule", worded)

    def _note(self, site: Site, text: str) -> Iterator[Line]:
        yield Line("note", text)

    def _track(self, site: Site, change: tuple[str | None, Any, Any]) -> Iterator[Line]:
        word, before, after = change
        if before != after:
            label = self.game.label(site.name) + (f" ({self.game.label(word)})" if word else "")
            old, new = (describe_value(self.machine, site.kind, v) for v in (before, after))
            yield Line("change", f"{label}: {old} → {new}" if old else f"{label}: {new}")

    def _add(self, site: Site, record: tuple[int, Sequence[Any]]) -> Iterator[Line]:
        sign = "+" if site.role == "add" else "−"
        text = describe_record(self.machine, site.name, *record)
        yield Line("change", f"{self.game.label(site.name)}: {sign} {text}")

    _remove = _add

    def _field(self, site: Site, change: tuple[int, Any, Any]) -> Iterator[Line]:
        serial, before, after = change
        records = self.machine.state[self.game.program.slots.index(site.name)]
        if before == after or serial not in records.serials:
            return
        row = records.rows[records.serials.index(serial)]
        known = visible_fields(self.machine, site.name, serial, row)
        if site.detail in known:
            first = next(iter(self.game.symbols.lists[site.name].fields))
            name = self.game.show(known[first]) if first in known else HIDDEN
            old = "" if before in ("", Missing.UNDRAWN) else f"{self.game.show(before)} → "
            yield Line(
                "change", f"{name}, {self.game.label(site.detail)}: {old}{self.game.show(after)}"
            )
