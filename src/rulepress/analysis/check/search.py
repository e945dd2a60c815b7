"""Searching one routine for the values that can reach some probes."""

import gc
from collections.abc import Callable, Container, Mapping, Sequence
from typing import Any

from msgspec import Struct, field

from rulepress.analysis.check.code import code_of
from rulepress.analysis.check.findings import CUT_SHORT, Finding
from rulepress.analysis.check.inlining import Inliner
from rulepress.analysis.check.probes import Probe
from rulepress.analysis.check.samples import Samples, is_open, unknown_slot
from rulepress.analysis.check.steps import Planner, Step, Workshop, layout_of
from rulepress.analysis.check.survey import Survey
from rulepress.analysis.check.sweep import Pass, Sightings, Sweep
from rulepress.analysis.check.unknowns import Unknown
from rulepress.diagnostics import GameError
from rulepress.language.compiled import Ask, Statement, reads, state_in, walk, writes
from rulepress.language.failures import OverLimit
from rulepress.model.rules import Input

#: Cases that one pass may look at.
MAX_CASES = 1_500_000
#: Once a game's passes have looked at this many more, the rest get only `_LEAST_CASES` each.
_GAME_CASES = 8_000_000
_LEAST_CASES = 30_000

#: From the cheapest pass to the dearest. A search makes some of them in turn.
PEEK = Pass(30, lavish=False)
GLANCE = Pass(150, lavish=True)
WIDE = Pass(2_000, lavish=True)
PLAIN = Pass(10_000, lavish=False)
DEEP = Pass(30_000, lavish=True)
FULL = Pass(250_000, lavish=False)


class Result(Struct):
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
        except OverLimit, RecursionError, GameError:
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
            "narrow the ranges that it reads, or use `count` in place of a loop over a pool",
        )


class Search:
    """One routine, cut down to what the probes can depend on, and ready to be swept."""

    def __init__(
        self, searcher: Searcher, root: str, probes: Sequence[Probe], rough: bool = False
    ) -> None:
        self.searcher, self.root, self.probes = searcher, root, probes
        #: None if the routine is too large even to write out.
        self.steps: list[Step] | None = None
        #: The inputs that the probes can depend on.
        self.inputs: set[str] = set()
        self.has_dice = False
        #: The variables that each probe's values are worked out from, and how the root's begin.
        self._made_from: dict[Probe, set[str]] = {}
        self._prefix = ""
        inliner = Inliner(searcher.game, probes, searcher.workshop.budget.tick, rough)
        searcher.attempt(lambda: self._prepare(inliner))

    def _prepare(self, inliner: Inliner) -> None:
        game = self.searcher.game
        body, needs = inliner.whole(self.root)
        layout = layout_of(needs)
        self.start = tuple(
            unknown_slot(game, name[2:]) if name[0] == "t" else inliner.unknowns.get(name)
            for name in layout
        )
        statements = list(walk(body))
        code = " ".join(code for statement in statements for code in code_of(statement))
        self.samples = Samples(game, code, [mark for probe in self.probes for mark in probe.marks])
        self._prefix = inliner.prefixes.get(self.root, "")
        self._trace(statements)
        self.steps = Planner(self.searcher.workshop, inliner).plan(body, layout, ())

    def _trace(self, statements: list[Statement]) -> None:
        sources: dict[str, set[str]] = {}
        for statement in statements:
            for target in writes(statement):
                sources.setdefault(target, set()).update(reads(statement))
        asks = [one for one in statements if isinstance(one, Ask)]
        self.has_dice = any(ask.site.role in ("roll", "draw") for ask in asks)
        sites = [ask.site for ask in asks]
        sites += [one.site for one in self.start if isinstance(one, Unknown) and one.site]
        self.inputs = {site.name for site in sites if isinstance(site.detail, Input)}
        self.inputs.update(self._inputs_among(sources))
        for ask in asks:
            if isinstance(probe := ask.site.detail, Probe):
                self._made_from.setdefault(probe, set()).update(_made_from(reads(ask), sources))

    def _inputs_among(self, variables: Container[str]) -> list[str]:
        takes = self.searcher.game.program.routines[self.root].takes
        return sorted(name for name in takes if f"{self._prefix}{name}" in variables)

    def inputs_in(self, probe: Probe) -> list[str]:
        """The root's inputs that the probe's values are worked out from."""
        return self._inputs_among(self._made_from.get(probe, ()))

    def tracks_in(self, probe: Probe) -> set[str]:
        """The same for tracks and lists."""
        return {name[2:] for name in state_in(self._made_from.get(probe, set()))}

    def open_inputs(self) -> list[str]:
        """The inputs that it reads, and whose values only the root's callers can tell."""
        game = self.searcher.game
        signature = game.symbols.procedures.get(self.root)
        if not signature or self.root in game.rules.moves:
            return []
        found = [name for name, d in signature.takes.items() if name in self.inputs and is_open(d)]
        return found if self.searcher.survey.callers(self.root) else []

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
        result = Result({} if seen is None else seen)
        for shape in passes if self.steps is not None else ():
            budget = self.searcher.workshop.budget
            sweep = Sweep(self.samples, budget, shape, given or {}, result.seen)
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
