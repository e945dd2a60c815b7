"""The facts beside one step of an example.

The replay knows every variable of every rule. What the example itself states tells which of
them matter to a reader.
"""

from __future__ import annotations  # Or a field would load its lazily imported type.

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from msgspec import Struct

from rulepress.diagnostics import Source
from rulepress.document import tree as t
from rulepress.document.blocks.aftermath import aftermath, fact
from rulepress.document.blocks.common import labelled
from rulepress.document.blocks.conditions import condition_text
from rulepress.document.blocks.state import stated_value
from rulepress.document.blocks.throws import drawn_faces, known_faces
from rulepress.document.compose import emphasis, line, separated
from rulepress.document.markdown.reader import Reader
from rulepress.document.numbers import percent, range_text, with_sign
from rulepress.language.compiled import Site
from rulepress.language.dice import Dice, Throw
from rulepress.language.ranges import parse_range
from rulepress.model.rules import Step
lazy from rulepress.analysis.replay import StepReplay
lazy from rulepress.analysis.replay.stated_answers import spells

_NBSP = "\xa0"
#: About how many letters a line of the panel holds.
_LINE = 30
_SETTLING = ("roll", "outcome")


class Facts(NamedTuple):
    #: Short lines of choices, dice and numbers, and a band for each outcome, in the order of play.
    played: list[t.Inlines | t.Band]
    changed: t.Inlines


class Panel(Struct):
    reader: Reader
    step: StepReplay
    #: Tracks and lists before the step, as far as they are certain.
    before: Mapping[str, Any]

    def facts(self) -> Facts:
        early: list[t.Inlines] = []
        late: list[t.Inlines] = []
        settled = [at for at, (site, _) in enumerate(self.step.events) if site.role in _SETTLING]
        for at, choice in self._choices():
            (late if settled and at > settled[-1] else early).append(choice)
        return Facts(
            [*_packed(early), *_packed(self._results()), *self._chances()],
            separated((*late, *aftermath(self.reader, self.step, self.before)), " · "),
        )

    def _label(self, name: str, procedure: str = "") -> str:
        game = self.reader.game
        spec = game.routines.get(Source(procedure))
        slot = spec and (spec.gives.get(Source(name)) or spec.takes.get(Source(name)))
        return game.title_of(name, slot) if slot else game.label(name)

    def _choices(self) -> Iterator[tuple[int, t.Inlines]]:
        """The answers that the example states, each with the event that asked for it."""
        game, events = self.reader.game, self.step.events
        tables = game.symbols.tables
        rows = {tables[site.name].rows[at].key for site, at in events if site.role == "row"}
        for key, stated in self.step.spec.with_.items():
            procedure, _, name = key.rpartition(".")
            asked = [
                (at, site, value)
                for at, (site, value) in enumerate(events)
                if site.name == name
                and site.role in ("choice", "words", "input")
                and procedure in ("", site.procedure)
            ]
            at, site, value = asked[0] if asked else (0, None, Source(""))
            if site and isinstance(site.detail, Step) and site.role == "choice":
                # What the choice does is printed below, so only a title adds anything.
                choice = site.detail.choose[value]
                if choice.title or not self.step.changes:
                    yield at, self.reader.line(choice.title) or line(game.label(value))
            elif isinstance(stated, list) and isinstance(value, bool):
                continue  # "Again? Yes, yes, no" only steers the replay; the dice show it.
            elif site and site.role == "words":
                if not any(change.after == stated for change in self.step.changes):
                    yield at, line(emphasis(stated_value(self.reader, "", stated)))
            elif not (isinstance(stated, str) and stated in rows):
                shown = stated_value(self.reader, site.kind.owner if site else "", stated)
                label = self._label(name, site.procedure if site else "")
                plain = isinstance(stated, str) and not (site and site.kind.owner)
                yield at, fact(self.reader, label, value if plain else None, shown)

    def _claimed(self) -> tuple[dict[int, Source], list[Source]]:
        """The claims about results, by the event that settles each, and the others."""
        symbols, events = self.reader.game.symbols, self.step.events
        placed, unplaced = {}, []
        for key, stated in self.step.spec.says.items():
            if (head := key.partition("[")[0]) in symbols.tracks or head in symbols.lists:
                continue
            procedure, _, name = key.rpartition(".")
            fitting = [
                (site.role == "value", at)
                for at, (site, value) in enumerate(events)
                if site.name == name
                and site.role in ("value", "input")
                and procedure in ("", site.procedure)
                and spells(stated, value)
            ]
            if fitting:
                placed[max(fitting)[1]] = key
            else:
                unplaced.append(key)
        return placed, unplaced

    def _results(self) -> list[t.Inlines | t.Band]:
        """Dice, numbers and outcomes in the order of play."""
        game, says = self.reader.game, self.step.spec.says
        placed, unplaced = self._claimed()
        routine = self.step.spec.move or self.step.spec.run
        gives = game.symbols.procedures[routine].gives if routine else {}
        # With no claims to go by, the rule's own results are what matters.
        results = () if placed or unplaced else gives
        facts: list[t.Inlines | t.Band] = []
        drawn: dict[str, int] = {}
        announced: set[t.Inlines] = set()
        outcomes = [key for site, key in self.step.events if site.role == "outcome"]
        for at, (site, value) in enumerate(self.step.events):
            headline: t.Inlines = ()
            if site.role == "roll":
                roll = self._roll(site, *value)
                if facts and (again := _rolled_again(facts[-1], roll)):
                    facts[-1] = again
                else:
                    facts.append(roll)
                drawn[site.name] = value[1].total
                announced.clear()
            elif at in placed or (site.role == "value" and site.name in results):
                toned = game.tone(value) != "neutral"
                if (toned or value in outcomes) and self._is_result(site):
                    headline = line(game.label(value))
                elif facts and (summed := self._summed_roll(at, value)):
                    facts[-1] = self._roll(site, *summed)
                elif drawn.get(site.name) != (sum(value) if site.kind.pool else value):
                    plus = at in placed and str(says[placed[at]]).startswith("+")
                    shown = with_sign(value) if plus else game.show(value)
                    label = self._label(site.name, site.procedure)
                    facts.append(fact(self.reader, label, value, shown))
            elif site.role == "outcome":
                headline = self._outcome(site, value)
            if headline and headline not in announced:
                announced.add(headline)
                facts.append(t.Band(headline, game.tone(str(value)), ()))
        for key in (key for key in unplaced if says[key] not in outcomes):
            claim = stated_value(self.reader, "", says[key])
            facts.append(labelled(self.reader, self._label(key.rpartition(".")[2]), claim))
        return facts

    def _summed_roll(self, at: int, value: object) -> tuple[Dice, Throw] | None:
        """The roll just before an event, if the event only names its sum."""
        site, rolled = self.step.events[at - 1]
        sums = site.role == "roll" and not site.faces and rolled[0].size > 1
        return rolled if sums and rolled[1].total == value else None

    def _is_result(self, site: Site) -> bool:
        signature = self.reader.game.symbols.procedures.get(site.procedure)
        return bool(signature and site.name in signature.gives)

    def _outcome(self, site: Site, key: str) -> t.Inlines:
        title = self.reader.line(site.detail.outcomes[key].title)
        if numbers := parse_range(key):
            return title or line(range_text(key, numbers))
        return title or (() if key in ("true", "false") else line(self.reader.game.label(key)))

    def _roll(self, site: Site, dice: Dice, throw: Throw) -> t.Inlines:
        name = self._label(site.name, site.procedure) if site.name != "roll" else ""
        faces, total = known_faces(dice, throw), self.reader.game.show(throw.total)
        if not faces:
            return line(name or f"{dice} =", _NBSP, total)
        alone = len(faces) == 1 and faces[0].value == throw.total
        summed = () if alone or site.faces else line(f"{_NBSP}={_NBSP}{total}")
        return line(
            name, (_NBSP if len(faces) == 1 else " ") * bool(name), drawn_faces(faces, dice), summed
        )

    def _chances(self) -> Iterator[t.Inlines]:
        words = self.reader.draft.words
        for test, chance in self.step.chances.items():
            shown = f"{percent(chance, 1, words)} ({chance})"
            yield labelled(
                self.reader, words.fill("chance_of", test=condition_text(self.reader, test)), shown
            )
        if always := self.step.spec.always:
            yield labelled(self.reader, words["always"], condition_text(self.reader, always))


def _packed(facts: Iterable[t.Inlines | t.Band]) -> list[t.Inlines | t.Band]:
    """Short facts share a line, but dice start one unless they follow other dice."""
    lines: list[t.Inlines | t.Band] = []
    for one in filter(None, facts):
        last = lines[-1] if lines else None
        if isinstance(last, tuple) and isinstance(one, tuple) and _dice(one) <= _dice(last):
            both = line(last, " · ", one)
            fits = len(t.plain_text(both)) + 3 * _dice(both) <= _LINE
            if fits and (_dice(one) or _dice(last) <= 1):
                lines[-1] = both
                continue
        lines.append(one)
    return lines


def _dice(inlines: t.Inlines) -> int:
    return sum(isinstance(node, t.Die) for node in inlines)


def _rolled_again(last: t.Inlines | t.Band, roll: t.Inlines) -> t.Inlines:
    """One die that is thrown again and again is named once."""
    single = len(roll) == 2 and isinstance(roll[1], t.Die)
    if single and isinstance(last, tuple) and last[0] == roll[0] and isinstance(last[-1], t.Die):
        return line(last, ", ", roll[1])
    return ()
