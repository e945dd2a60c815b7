"""Searching one routine for the values that can reach some probes."""

from __future__ import annotations

import gc
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rulepress.analysis.check.code import code_of
from rulepress.analysis.check.findings import CUT_SHORT, Finding
from rulepress.analysis.check.inlining import Inliner
from rulepress.analysis.check.probes import Probe, Survey
from rulepress.analysis.check.samples import Samples, unknown_slot
from rulepress.analysis.check.steps import Planner, Step, Workshop, names_of
from rulepress.analysis.check.sweep import Pass, Sightings, Sweep
from rulepress.analysis.check.unknowns import Unknown
from rulepress.diagnostics import GameError
from rulepress.language.failures import OverLimit
from rulepress.language.program import Ask, reads, walk, writes
from rulepress.model.rules import Input

#: Cases that one pass may look at.
MAX_CASES = 1_500_000
#: Once a game's passes have looked at this many more, the rest get only `_LEAST_CASES` each.
_GAME_CASES = 8_000_000
_LEAST_CASES = 30_000

PEEK = Pass(30, lavish=False)
GLANCE = Pass(150, lavish=True)
WIDE = Pass(2_000, lavish=True)
PLAIN = Pass(10_000, lavish=False)
FULL = Pass(100_000, lavish=False)


@dataclass
class Result:
    seen: Sightings = field(default_factory=dict)
    #: Whether one pass left no way untried.
    complete: bool = False
    #: What that pass tried at only some of its endless values.
    sampled: tuple[str, ...] = ()


class Searcher:
    """What the searches of one game share."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self.game = survey, survey.game
        self.workshop = Workshop(survey.game)
        self._spare = _GAME_CASES

    def attempt(self, work: Callable[[], object]) -> bool:
        """Do the work, and tell whether it stayed within the limits."""
        budget = self.workshop.budget
        budget.left = limit = min(MAX_CASES, _LEAST_CASES + self._spare)
        # States hold no cycles, and looking for some in so many tuples takes a third of the time.
        collecting = gc.isenabled()
        gc.disable()
        try:
            work()
        except (OverLimit, RecursionError, GameError):
            return False
        finally:
            if collecting:
                gc.enable()
            self._spare = max(0, self._spare - max(0, limit - budget.left - _LEAST_CASES))
        return True

    def cut_short(self, root: str, sought: str) -> Finding:
        return Finding(
            CUT_SHORT,
            root,
            f"the search of `{root}` was cut short, so it may have {sought}",
            self.survey.program.routines[root].span,
            "narrow the ranges that it reads, or keep or count a pool's dice inside `roll`",
        )


class Search:
    inliner, sweeper = Inliner, Sweep

    def __init__(self, searcher: Searcher, root: str, probes: Sequence[Probe]) -> None:
        self.searcher, self.root, self.probes = searcher, root, probes
        self.steps: list[Step] | None = None
        #: The inputs that the probes can depend on, and those that their values are made from.
        self.inputs: set[str] = set()
        self.ingredients: dict[Probe, list[str]] = {}
        self.has_dice = False
        searcher.attempt(self._prepare)

    def _prepare(self) -> None:
        game, workshop = self.searcher.game, self.searcher.workshop
        slicer = self.inliner(game, self.probes, workshop.budget.tick)
        body, needs = slicer.whole(self.root)
        names = names_of(needs)
        self.start = tuple(
            unknown_slot(game, name[2:]) if name[0] == "t" else slicer.unknowns.get(name)
            for name in names
        )
        statements = list(walk(body))
        code = " ".join(code for statement in statements for code in code_of(statement))
        marks = [mark for probe in self.probes for mark in probe.marks]
        self.samples = Samples(game, code, marks)
        asked = [one.site for one in statements if isinstance(one, Ask)]
        self.has_dice = any(site.role in ("roll", "draw") for site in asked)
        asked += [one.site for one in self.start if isinstance(one, Unknown) and one.site]
        self.inputs = {site.name for site in asked if isinstance(site.detail, Input)}
        prefix, takes = slicer.prefixes.get(self.root), game.program.routines[self.root].takes
        sources: dict[str, set[str]] = {}
        for statement in statements:
            for target in writes(statement):
                sources.setdefault(target, set()).update(reads(statement))
        self.inputs |= {name for name in takes if f"{prefix}{name}" in sources}
        for ask in statements:
            if isinstance(ask, Ask) and isinstance(probe := ask.site.detail, Probe):
                flowing = _made_from(reads(ask), sources)
                found = (name for name in takes if f"{prefix}{name}" in flowing)
                self.ingredients[probe] = sorted({*self.ingredients.get(probe, ()), *found})
        self.steps = Planner(workshop, slicer).plan(body, names, ())

    def sweep(self, sweep: Sweep, trail: Any = None) -> bool:
        steps = self.steps
        return steps is not None and self.searcher.attempt(
            lambda: sweep.run(steps, {self.start: trail})
        )

    def run(
        self,
        passes: Sequence[Pass],
        enough: Callable[[Sightings], bool],
        given: Mapping[str, Any] | None = None,
        seen: Sightings | None = None,
    ) -> Result:
        """Make these passes in turn, until one is complete or they have seen `enough`."""
        result = Result(seen or {})
        for shape in passes if self.steps is not None else ():
            budget = self.searcher.workshop.budget
            sweep = self.sweeper(self.samples, budget, shape, given or {}, result.seen)
            # Few values for what is open are enough only after many have been tried.
            thorough = shape.lavish or shape is passes[-1]
            if self.sweep(sweep) and sweep.complete and (thorough or not sweep.sampled):
                return Result(result.seen, True, tuple(sweep.sampled))
            if enough(result.seen):
                break
        return result


def _made_from(variables: set[str], sources: dict[str, set[str]]) -> set[str]:
    """The variables that these are worked out from, leaving aside conditions."""
    found, waiting = set(variables), list(variables)
    for name in waiting:
        waiting += (fresh := sources.get(name, found) - found)
        found |= fresh
    return found
