"""The facts beside one step of an example.

The replay knows every variable of every rule. What the example itself states tells which of
them matter to a reader.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from rulepress.diagnostics import Source
from rulepress.document import tree as t
from rulepress.document.blocks.aftermath import aftermath, fact
from rulepress.document.blocks.common import labelled
from rulepress.document.blocks.conditions import condition_text
from rulepress.document.blocks.state import stated_value
from rulepress.document.compose import emphasis, line, separated, strong
from rulepress.document.markdown.reader import Reader
from rulepress.document.numbers import percent, range_text, with_sign
from rulepress.language.dice import Dice, Face, Throw
from rulepress.language.program import Site
from rulepress.language.ranges import parse_range, signed
from rulepress.model.rules import Step

if TYPE_CHECKING:
    from rulepress.analysis.replay import StepReplay

_NBSP = "\xa0"
_SETTLING = ("roll", "outcome")


@dataclass
class Panel:
    reader: Reader
    step: StepReplay
    #: Tracks and lists before the step, as far as they are certain.
    before: dict[str, Any]

    def groups(self) -> list[list[t.Inlines]]:
        """Lines for what is chosen and rolled, and for what comes of it."""
        early: list[t.Inlines] = []
        late: list[t.Inlines] = []
        settled = [at for at, (site, _) in enumerate(self.step.events) if site.role in _SETTLING]
        for at, choice in self._choices():
            (late if settled and at > settled[-1] else early).append(choice)
        groups = (
            (separated(early, " · "), *self._results(), *self._chances()),
            (*late, *aftermath(self.reader, self.step, self.before)),
        )
        return list(filter(None, ([fact for fact in group if fact] for group in groups)))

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
                yield at, line(emphasis(stated_value(self.reader, "", stated)))
            elif not (isinstance(stated, str) and stated in rows):
                shown = stated_value(self.reader, site.kind.owner if site else "", stated)
                label = self._label(name, site.procedure if site else "")
                plain = isinstance(stated, str) and not (site and site.kind.owner)
                yield at, fact(self.reader, label, value if plain else None, shown)

    def _claimed(self) -> tuple[dict[int, Source], list[Source]]:
        """The claims about results, by the event that settles each, and the others."""
        from rulepress.analysis.stated_answers import spells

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

    def _results(self) -> Iterator[t.Inlines]:
        """Dice and results in the order of play, a line for each step of the rules."""
        game, says = self.reader.game, self.step.spec.says
        placed, unplaced = self._claimed()
        routine = self.step.spec.move or self.step.spec.run
        gives = game.symbols.procedures[routine].gives if routine else {}
        # With no claims to go by, the rule's own results are what matters.
        results = () if placed or unplaced else gives
        facts: list[t.Inlines] = []
        drawn: dict[str, int] = {}
        announced: set[t.Inlines] = set()
        for at, (site, value) in enumerate(self.step.events):
            headline: t.Inlines = ()
            if site.role == "roll":
                facts.append(self._roll(site, *value))
                drawn[site.name] = value[1].total
            elif at in placed or (site.role == "value" and site.name in results):
                if isinstance(value, str) and value in game.symbols.words and self._is_result(site):
                    headline = line(game.label(value))
                elif facts and (roll := self._summed_roll(at, value)):
                    facts[-1] = self._roll(site, *roll)
                elif drawn.get(site.name) != (sum(value) if site.kind.pool else value):
                    plus = at in placed and str(says[placed[at]]).startswith("+")
                    shown = with_sign(value) if plus else game.show(value)
                    facts.append(
                        fact(self.reader, self._label(site.name, site.procedure), value, shown)
                    )
            elif site.role == "outcome":
                headline = self._outcome(site, value)
            if headline in announced:
                headline = ()
            if facts and (headline or site.role == "step"):
                yield separated(facts, " · ")
                facts = []
            if site.role == "roll":
                announced.clear()
            if headline:
                announced.add(headline)
                yield line(strong(headline))
        yield separated(facts, " · ")
        for key in unplaced:
            shown_claim = stated_value(self.reader, "", says[key])
            yield labelled(self.reader, self._label(key.rpartition(".")[2]), shown_claim)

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
        faces, total = _faces(dice, throw), self.reader.game.show(throw.total)
        if not faces:
            return line(f"{name} ({dice})" if name else f"{dice} =", _NBSP, total)
        alone = len(faces) == 1 and faces[0].value == throw.total
        summed = () if alone or site.faces else line(f" ={_NBSP}{total}")
        return line(name, _NBSP if name else "", _pictures(faces, dice), summed)

    def _chances(self) -> Iterator[t.Inlines]:
        words = self.reader.draft.words
        for test, chance in self.step.chances.items():
            shown = f"{percent(chance, 1, words)} ({chance})"
            yield labelled(
                self.reader, words.fill("chance_of", test=condition_text(self.reader, test)), shown
            )
        if always := self.step.spec.always:
            yield labelled(self.reader, words["always"], condition_text(self.reader, always))


def _faces(dice: Dice, throw: Throw) -> tuple[Face, ...]:
    """The faces, if they are stated or the total leaves no doubt."""
    if throw.shown or len(dice.terms) != 1:
        return throw.shown
    term = dice.terms[0]
    if term.successes is not None or term.explodes or term.scale != 1:
        return ()
    values = throw.pool or ((throw.total - dice.bonus,) if term.amount == 1 else ())
    return tuple(Face(value, len(term.faces)) for value in values)


def _pictures(faces: tuple[Face, ...], dice: Dice) -> t.Inlines:
    """The faces as a sum that a reader can check, with the signs and the bonus of the dice."""
    signs: dict[int, str] = {}
    if len(faces) == dice.size:
        starts = accumulate((term.amount for term in dice.terms), initial=0)
        for start, term in zip(starts, dice.terms, strict=False):
            factor = f"{abs(term.scale)} × " if abs(term.scale) != 1 else ""
            signs[start] = ("− " if term.scale < 0 else "+ " if start else "") + factor
    pictures = (line(signs.get(at, ""), _picture(face, dice)) for at, face in enumerate(faces))
    bonus = f"{'−' if dice.bonus < 0 else '+'}{_NBSP}{abs(dice.bonus)}" if dice.bonus else ""
    return separated((*pictures, bonus), " ")


def _picture(face: Face, dice: Dice) -> t.Inlines:
    numbered = any(term.faces == range(1, face.sides + 1) for term in dice.terms)
    picture = line(t.Die(face.value, face.sides) if numbered else f"[{signed(face.value)}]")
    return picture if face.kept else line("(", picture, ")")
