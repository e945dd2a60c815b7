"""The steps, outcomes and choices of a procedure, in words."""

import re
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rulepress.diagnostics import Source
from rulepress.document import tree as t
from rulepress.document.blocks.common import either, tag, written_value
from rulepress.document.blocks.effects import needs_text, table_roll, word_effects
from rulepress.document.compose import lead_with, line, paragraph, run_on, separated, strong
from rulepress.document.markdown.reader import Reader
from rulepress.document.numbers import range_text
from rulepress.document.places import Wanted
from rulepress.language.ranges import parse_range
from rulepress.model.rules import Procedure, Slot, Step, steps_of


def roll_link(reader: Reader, roll: Source) -> t.Inlines:
    """The title of the procedure that a `roll:` names, as a link if the book prints it."""
    if not roll:
        return ()
    name = re.split(r"\W", roll.strip())[0]
    routine = reader.game.routines.get(Source(name))
    if not (routine and has_words(routine)):
        return ()
    kind = "move" if name in reader.game.rules.moves else "procedure"
    wanted = Wanted(name, rule=(kind, name), optional=True)
    return (reader.draft.places.refer(wanted, line(reader.game.label(name)), False, roll.span),)


def has_words(procedure: Procedure) -> bool:
    """Whether it is written for readers, and not only for other rules to call."""
    return any(step.title or step.text or step.outcomes for step in steps_of(procedure))


def _has_text(step: Step) -> bool:
    """An empty `text` counts: it asks for silence."""
    return "text" in step.model_fields_set


class Wording(Struct, frozen=True):
    reader: Reader
    inputs: dict[str, Slot | None]
    marker: Literal["number", "bullet", "check"]
    #: What becomes of rule lines without `text`. Below an `if` that nothing explains, wording
    #: them would mislead; in an outcome or a choice, leaving them out would.
    lines: Literal["word if able", "word or fail", "leave out"] = "word if able"

    def step(self, step: Step) -> t.Blocks:
        """Everything that a step prints but its title."""
        inner = replace(self, reader=self.reader.within(step.numbers))
        if step.if_ and not _has_text(step):
            if self.lines == "word or fail":
                self.reader.problems.add(*needs_text(step.if_).problems)
            inner = replace(inner, lines="leave out")
        elif _has_text(step) and not step.text and not isinstance(step, Procedure):
            inner = replace(inner, lines="leave out")
        with self.reader.deeper(step.text.span if step.text else None):
            parts = inner._own_words(step), inner._steps(step), inner._outcomes(step)
            return inner._run_on(*parts, inner._choices(step))

    def _own_words(self, step: Step) -> t.Blocks:
        if step.text and not isinstance(step, Procedure):
            return self.reader.blocks(step.text)
        blocks = self.reader.blocks(step.text)
        if _has_text(step) or self.lines == "leave out":
            return blocks
        effects = word_effects(self.reader, step.do, self.inputs)
        if effects:
            blocks += (paragraph(separated(effects, ", "), "."),)
        elif effects is None and self.lines == "word or fail":
            self.reader.problems.add(*needs_text(step.do).problems)
        if not isinstance(step, Procedure) and (link := roll_link(self.reader, step.roll)):
            blocks += (t.Paragraph(self.reader.draft.words.fill("make_roll", roll=link)),)
        elif step.roll and step.roll not in self.reader.game.routines:
            rolled = table_roll(self.reader, step.roll, step.roll.span)
            blocks += (paragraph(rolled, "."),) if rolled else ()
        return blocks

    def _titled(self, step: Step, blocks: t.Blocks) -> t.Blocks:
        title = self.reader.within(step.numbers).line(step.title)
        if title:
            stop = "." if blocks and t.plain_text(title)[-1:].isalnum() else ""
            blocks = lead_with(blocks, strong(title, stop))
        return _tagged(self.reader, blocks, step.added)

    def _steps(self, step: Step) -> t.Blocks:
        # A step's own `text` speaks for the plain rule lines below it.
        covered = step.text and not isinstance(step, Procedure)
        wording = replace(self, lines="leave out") if covered else self
        items = [self._titled(inner, wording.step(inner)) for inner in step.steps]
        items = [item for item in items if item]
        if self.lines == "word or fail" or len(items) < 2:
            return self._run_on(*items)
        marker = self.marker if isinstance(step, Procedure) else "bullet"
        # Bands need the card's whole width, so those of the last step follow the list.
        bands = next((at for at, b in enumerate(items[-1]) if isinstance(b, t.Band)), None)
        if bands is None or not isinstance(step, Procedure):
            return (t.Items(marker, tuple(items)),)
        last, rest = items[-1][:bands], items[-1][bands:]
        return (t.Items(marker, tuple(filter(None, [*items[:-1], last]))), *rest)

    def _run_on(self, *parts: t.Blocks) -> t.Blocks:
        """The parts of an outcome read as one paragraph."""
        if self.lines == "word or fail":
            return run_on(*parts)
        return tuple(block for part in parts for block in part)

    def _branch(self) -> Wording:
        return self if self.lines == "leave out" else replace(self, lines="word or fail")

    def _outcomes(self, step: Step) -> t.Blocks:
        bands = []
        for key, outcome in step.outcomes.items():
            blocks = self._branch().step(outcome)
            if not blocks and self.lines != "leave out" and _does_nothing(outcome):
                blocks = (paragraph(self.reader.draft.words["no_effect"], "."),)
            title = self.reader.within(outcome.numbers).line(outcome.title)
            if blocks or title:
                label = written_value(self.reader, key)
                if numbers := parse_range(key):
                    label = separated((range_text(key, numbers), title), " · ")
                elif title:
                    label = title
                tone = self.reader.game.tone(key)
                bands.append(t.Band(label, tone, _tagged(self.reader, blocks, outcome.added)))
        return tuple(bands)

    def _choices(self, step: Step) -> t.Blocks:
        items, phrases = [], []
        for key, choice in step.choose.items():
            blocks = self._branch().step(choice)
            if not blocks and not choice.title and self.lines != "leave out":
                plain = _does_nothing(choice) and not step.text
                blocks = (paragraph(written_value(self.reader, key), "."),) if plain else ()
            if blocks := self._titled(choice, blocks):
                items.append(blocks)
                phrases.append(self._short(choice))
        if not items:
            return ()
        lead = self.reader.draft.words["choose_one"]
        if len(items) == len(step.choose) <= 3 and all(phrases):
            return (paragraph(lead, " ", either(self.reader, phrases), "."),)
        # The author's own "Pick one of these:" needs no second introduction.
        introduced = step.text.rstrip().endswith(":") and not (step.steps or step.outcomes)
        return (*(() if introduced else (paragraph(lead),)), t.Items("bullet", tuple(items)))

    def _short(self, choice: Step) -> t.Inlines:
        """A choice that is one effect and no more, to run on in a sentence."""
        if choice.model_fields_set - {"do", "when", "numbers"}:
            return ()
        effects = word_effects(self.reader.within(choice.numbers), choice.do, self.inputs) or []
        return effects[0] if len(effects) == 1 else ()


def _does_nothing(step: Step) -> bool:
    parts = step.steps or step.roll or step.outcomes or step.choose or _has_text(step)
    return not parts and step.do.strip() in ("", "pass")


def _tagged(reader: Reader, blocks: t.Blocks, added: bool) -> t.Blocks:
    if not (added and blocks):
        return blocks
    if isinstance(blocks[0], t.Paragraph):
        return (paragraph(blocks[0].children, tag(reader, True)), *blocks[1:])
    return (t.Paragraph(tag(reader, True)[1:]), *blocks)
