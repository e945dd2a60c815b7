"""A rough search, to show that something is out of reach where the ways are too many to try."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from rulepress.analysis.check.inlining import Inliner
from rulepress.analysis.check.search import Search
from rulepress.analysis.check.sweep import Sweep
from rulepress.analysis.slicing import Live
from rulepress.language.dice import Dice, custom_die, make_dice
from rulepress.language.program import Ask, Block, Call, Site
from rulepress.language.ranges import Range

#: How many of a large die's lowest faces, and of its highest, stand in for all of them.
_END_FACES = 3


class Outliner(Inliner):
    """A procedure that gives numbers is not run: it may give any that it declares."""

    def lines_of(self, call: Call, live: Live) -> Block:
        signature = self.game.symbols.procedures.get(call.routine)
        effects = self.program.effects(call.routine)
        if not signature or effects.writes & live or self.probed & {call.routine, *effects.calls}:
            return super().lines_of(call, live)
        block: Block = []
        for ours, theirs in (pair for pair in call.results if pair[0] in live):
            domain = signature.gives.get(theirs[2:])
            if not domain or not domain.kind.numeric or domain.values == Range(None, None):
                return super().lines_of(call, live)
            site = Site("choice", theirs[2:], call.routine, call.span, domain.kind)
            block.append(Ask(ours, site, (self.program.constant(domain.values),), call.span))
        return block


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
