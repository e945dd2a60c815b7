"""What happened in a run of the rules, told in lines that keep hidden facts hidden."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any, Protocol

from rulepress.diagnostics import Source
from rulepress.engine.machine import Events, Machine
from rulepress.language.compiled import Log, Site, walk
from rulepress.language.dice import Dice, Throw
from rulepress.language.runtime import Missing
from rulepress.model.game import Game
from rulepress.model.rolls import OUTCOME
from rulepress.model.rules import Numbers, Step, steps_of
from rulepress.play.lines import (
    Line,
    adds_up_pools,
    describe_throw,
    field_line,
    removal_line,
    track_line,
)
from rulepress.play.secrets import is_backstage, secrets_of
from rulepress.play.sight import (
    HIDDEN,
    describe_record,
    describe_value,
    is_quiet,
    record_name,
    records_of,
    visible_fields,
)

#: A line of the first kind says nothing if one of the second follows it, with the same label.
_SUPERSEDED = {("result", "result"), ("choice", "change")}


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


def narrate(
    machine: Machine, events: Events, wording: Wording | None = None, brief: bool = False
) -> list[Line]:
    """`machine` is as the run left it.

    With `wording`, the book's text of each step is told too; if `brief`, only that of outcomes.
    """
    lines = list(_Narrator(machine, wording, brief).lines(list(events)))
    return [a for a, b in zip_longest(lines, lines[1:]) if not (b and _supersedes(b, a))]


def _supersedes(later: Line, line: Line) -> bool:
    labels = {one.text.partition(": ")[0] for one in (line, later)}
    return (line.kind, later.kind) in _SUPERSEDED and len(labels) == 1


def question_label(game: Game, site: Site) -> str:
    return str(getattr(site.detail, "title", "") or game.label(site.name))


class _Narrator:
    def __init__(self, machine: Machine, wording: Wording | None, brief: bool) -> None:
        self.machine = machine
        self.game = machine.game
        self.routines = machine.game.routines
        self.wording = wording
        self.brief = brief
        #: For each procedure under way, its results so far.
        self.results: list[dict[str, tuple[Site, Any]]] = []
        #: And those that it has set before rolling, and may yet set again.
        self.drafts: list[dict[str, tuple[Site, Any]]] = []
        #: The routine that was run, and what it must not tell.
        self.start = ""
        self.secrets: frozenset[Site] = frozenset()
        #: Results that their own roll has just told.
        self.rolled: list[tuple[str, Any]] = []
        #: How many of those procedures have rolled, and what has been told since the last roll.
        self.rollers = 0
        self.told: set[Any] = set()
        #: The last answer, and every result that has been told.
        self.verdicts: set[Any] = set()
        self.chosen: Any = None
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
        if site.kind.sort == "record" and value is not None:
            row = self.removed.get((site.kind.owner, value), ())
            return record_name(self.machine, site.kind.owner, value, row)
        return describe_value(self.machine, site.kind, value)

    def _is_told(self, name: str) -> bool:
        """Helpers that the book has no words for have no results to tell."""
        steps = steps_of(self.routines[Source(name)])
        return len(self.results) <= 1 or any(step.text for step in steps)

    def _enter(self, site: Site, _: None) -> Iterator[Line]:
        if not self.results:
            self.start, self.secrets = site.name, secrets_of(self.game, site.name)
        self.results.append({})
        self.drafts.append({})
        if self.wording and not self.brief and self._is_told(site.name):
            yield Line("title", self.game.label(site.name))

    def _leave(self, site: Site, _: None) -> Iterator[Line]:
        drafts = self.drafts.pop()
        if len(self.results) == 1:
            self.results[0] = drafts
            yield from self._results()
        self.results.pop()
        self.rollers = min(self.rollers, len(self.results))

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
        elif len(self.results) == 1 and self.tone != "neutral" and key not in self.verdicts:
            # A helper without words has decided it, so no result has said how the move went.
            yield Line("result", f"{self.game.label(OUTCOME)}: {self.game.show(key)}", self.tone)

    def _value(self, site: Site, value: Any) -> Iterator[Line]:
        signature = self.game.symbols.procedures.get(site.procedure)
        if not (signature and site.name in signature.gives and self._is_told(site.procedure)):
            return
        self.drafts[-1].pop(site.name, None)
        # That a flag is off is news only if it is what the procedure is for.
        idle = value is False and site.name != next(iter(signature.gives))
        if not (idle or (site.name, value) in self.rolled or site in self.secrets):
            draft = self.rollers < len(self.results) and self._is_set_again(site)
            (self.drafts if draft else self.results)[-1][site.name] = site, value
        elif idle:
            self.results[-1].pop(site.name, None)
        yield from ()

    def _is_set_again(self, site: Site) -> bool:
        body = self.machine.program.routines[site.procedure].body
        logs = [s.site for s in walk(body) if isinstance(s, Log) and s.site.role == "value"]
        return site in [log for log in logs if log.name == site.name][:-1]

    def _is_news(self, site: Site, value: Any, tone: str) -> bool:
        """Nothing twice; and in brief, of a helper's results only those that come of its dice."""
        fact = value if site.kind.pool else (self.game.label(site.name), value)
        helper = len(self.results) > (1 if value is False else max(1, self.rollers))
        if self.told & {fact, value if isinstance(value, str) else fact}:
            return False
        if self.brief and helper and tone == "neutral":
            return False
        self.told.add(fact)
        self.verdicts.add(value)
        return True

    def _results(self) -> Iterator[Line]:
        for site, value in self.results[-1].values() if self.results else ():
            tone = self.game.tone(value)
            if self._is_news(site, value, tone):
                label = self.game.label(site.name)
                yield Line("result", f"{label}: {self._describe(site, value)}", tone)
        self.rolled.clear()
        if self.results:
            self.results[-1].clear()

    def _roll(self, site: Site, value: tuple[Dice, Throw]) -> Iterator[Line]:
        self.rollers, self.told, self.chosen = len(self.results), {value[1].pool}, None
        self.rolled.append((site.name, value[1].pool if site.faces else value[1].total))
        named = "" if site.name == "roll" else f"{self.game.label(site.name)}, "
        summed = not site.faces or adds_up_pools(self.machine.program, self.start)
        if site in self.secrets:
            yield Line("roll", f"{named}{value[0]}: {HIDDEN}")
        else:
            yield Line("roll", named + describe_throw(*value, summed), dice=value[1].shown)

    def _choice(self, site: Site, value: Any) -> Iterator[Line]:
        self.told.add((self.game.label(site.name), value))
        self.chosen = value
        if value != "":
            yield Line(
                "choice", f"{question_label(self.game, site)}: {self._describe(site, value)}"
            )

    _words = _choice

    def _draw(self, site: Site, value: Any) -> Iterator[Line]:
        # A draw that only suggests an answer is told by the answer.
        if not site.name.endswith("_default"):
            text = HIDDEN if site in self.secrets else self._describe(site, value)
            yield Line("roll", f"{self.game.label(site.name)}: {text}")

    def _row(self, site: Site, position: int) -> Iterator[Line]:
        if site in self.secrets:
            return
        table = self.game.symbols.tables[site.name]
        row, spec = table.rows[position], self.game.rules.tables[Source(site.name)]
        numbers = [spec.numbers, spec.rows[row.key].numbers]
        name = row.written[0] if row.range and row.written else row.key
        worded = self.wording(name, numbers) if self.wording and " " in name else name
        self.told.add(str(name))
        self.verdicts.add(name)
        if name != self.chosen:
            yield Line("result", f"{self.game.label(site.name)}: {self.game.show(worded)}")
        if self.wording and (text := spec.rows[row.key].text):
            yield Line("rule", self.wording(text, numbers))

    def _note(self, site: Site, text: str) -> Iterator[Line]:
        yield Line("note", text)

    def _track(self, site: Site, change: tuple[str | None, Any, Any]) -> Iterator[Line]:
        if change[1] != change[2] and not self.game.rules.tracks[Source(site.name)].quiet:
            yield track_line(self.machine, site.name, *change)

    def _add(self, site: Site, record: tuple[int, Sequence[Any]]) -> Iterator[Line]:
        serial, row = record
        self.added.add((site.name, serial))
        row = self.removed.get((site.name, serial)) or records_of(self.machine, site.name)[serial]
        text = describe_record(self.machine, site.name, serial, row)
        yield Line("change", f"{self.game.label(site.name)}: + {text}")

    def _remove(self, site: Site, record: tuple[int, Sequence[Any]]) -> Iterator[Line]:
        yield removal_line(self.machine, site.name, *record)

    def _field(self, site: Site, change: tuple[int, Any, Any]) -> Iterator[Line]:
        (serial, before, after), owner, field = change, site.name, site.detail
        row = records_of(self.machine, owner).get(serial)
        # A new record is told as the run leaves it.
        if before == after or row is None or (owner, serial) in self.added:
            return
        if is_quiet(self.game, owner, field):
            return
        if field in visible_fields(self.machine, owner, serial, row):
            hides = self.game.rules.lists[Source(owner)].fields[field].hidden
            unknown = hides or before is Missing.UNDRAWN
            old = "" if unknown else self.game.show(before)
            yield field_line(self.machine, owner, serial, field, old, after)
