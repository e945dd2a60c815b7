"""A rough search, to show that something is out of reach where the ways are too many to try."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from rulepress.analysis.check.inlining import Inliner
from rulepress.analysis.check.search import Search
from rulepress.analysis.check.sweep import Sweep
from rulepress.analysis.slicing import Live
from rulepress.language.dice import Dice, custom_die, make_dice
from rulepress.language.program import Block, Call, Site

#: How many of a large die's lowest faces, and of its highest, stand in for all of them.
_END_FACES = 3


class Outliner(Inliner):
    """A procedure that gives numbers is not run: it may give any that it declares."""

    def lines_of(self, call: Call, live: Live) -> Block:
        effects = self.program.effects(call.routine)
        wanted = (pair for pair in call.results if pair[0] in live)
        picks = [self.any_declared(call, *pair, bounded=False) for pair in wanted]
        numbers: Block = [pick for pick in picks if pick and pick.site.kind.numeric]
        watched = self.probed & {call.routine, *effects.calls}
        if watched or effects.writes & live or len(numbers) < len(picks):
            return super().lines_of(call, live)
        return numbers


class OutlineSweep(Sweep):
    """Where a rule looks at the single dice of a large roll, only their end faces come up."""

    def answers(self, site: Site, offer: Any) -> Sequence[Any] | Dice:
        if site.faces and len(offer.terms) == 1 and offer.size > 2:
            term = offer.terms[0]
            if offer == make_dice(term.amount, len(term.faces)) and term.faces[2 * _END_FACES :]:
                self.sampled[site.name] = None
                faces = (*term.faces[:_END_FACES], *term.faces[-_END_FACES:])
                offer = make_dice(term.amount, custom_die(faces))
        return super().answers(site, offer)


class Outline(Search):
    inliner, sweeper = Outliner, OutlineSweep
