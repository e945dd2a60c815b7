"""Searching the dice that one step of an example leaves unstated."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rulepress.analysis.replay.agreement import Ways, facts_of, narrow
from rulepress.analysis.replay.bundles import Bundler, Hopeless, Split, Tests
from rulepress.analysis.replay.claims import Outcome, added_rows, claims_of
from rulepress.analysis.replay.furthest import Furthest, Stop
from rulepress.analysis.replay.origins import origin_of
from rulepress.analysis.replay.stated_answers import Mismatch, StatedAnswers
from rulepress.diagnostics import GameError, error
from rulepress.engine.machine import Machine
from rulepress.engine.state import Snapshot
from rulepress.language.failures import OverLimit
from rulepress.language.python import RuleError
from rulepress.language.runtime import row_of
from rulepress.model.examples import ExampleStep
from rulepress.model.game import Game

#: Questions answered and lines run while searching one example.
MAX_SEARCH = 1_500_000
#: Bundles have this much besides, so that trying them never takes an example over the limit.
_MOST_BUNDLED = MAX_SEARCH // 5


class Work(Struct):
    """What the steps of one example have taken so far."""

    plain: int = 0
    bundled: int = 0


class _Overworked(BaseException):
    """The step has to be searched again, throw by throw."""


class StepSearch:
    def __init__(
        self, machine: Machine, step: ExampleStep, routines: list[str], work: Work
    ) -> None:
        self.machine, self.step, self.routines, self.work = machine, step, routines, work
        game = self.game = machine.game
        self._bundling = False
        roots = [*routines, *(_named(game, "draw ") if step.reveal else ())]
        self.called = set().union(*(game.program.effects(name).calls for name in roots))
        reachable = self.called.union(roots)
        self.claims = list(claims_of(game, step, reachable))
        machine.answerer = self.answers = StatedAnswers(step, self._record)
        self.answers.check_names(game.program, reachable)
        self.undrawn = _claimed_draws(game, step)
        roots += [f"draw {owner}.{name}" for owner, name in self.undrawn]
        roots += {f"available {step.move}"} & game.program.routines.keys()
        roots += _named(game, "hidden ") if step.reveal else ()
        #: All that a run can change, and so all that is put back before the next.
        self.written = tuple(set().union(*(game.program.effects(name).writes for name in roots)))
        self._places = [game.program.slots.index(name[2:]) for name in self.written]
        self.bundler = Bundler(machine, self.answers, self._early_tests(), self._spend)

    def ways(self, starts: dict[Snapshot, Snapshot]) -> Ways:
        """`starts` gives, for each state before the step, the state after its `set`."""
        ways: Ways = {}

        def keep(origin: Snapshot, end: Outcome, stopped: Stop) -> None:
            if not stopped and all(claim.holds(end) for claim in self.claims):
                narrow(ways, (origin, end.state), facts_of(self.game, end))

        self.machine.watch({site: _or_give_up(test) for site, test in self.bundler.tests.items()})
        try:
            self._search(starts, keep, bundled=self.work.bundled <= _MOST_BUNDLED)
        except _Overworked:
            ways.clear()
            self._search(starts, keep)
        if ways:
            return ways
        # Only whole runs, each with one throw, can tell what the rules give instead.
        failure = Furthest(self.claims)
        self.machine.watch({})
        self._search(starts, lambda _, end, stopped: failure.note(end, stopped))
        too_many_totals = any(self.answers.dice_left.values())
        if too_many_totals and self.answers.read_as_faces():
            return self.ways(starts)
        raise failure.explained()

    def _early_tests(self) -> Tests:
        """The claims that one line settles, by the place that logs its value."""
        main = self.step.move or self.step.run
        origins = (
            (origin_of(self.game.program, self.routines, main, claim.variable), claim)
            for claim in self.claims
            if claim.variable
        )
        return {site: claim.accepts for site, claim in origins if site}

    def _search(
        self,
        starts: dict[Snapshot, Snapshot],
        judge: Callable[[Snapshot, Outcome, Stop], None],
        bundled: bool = False,
    ) -> None:
        machine, answers = self.machine, self.answers
        stand_ins = self.bundler.stand_ins(self.called) if bundled else {}
        machine.stand_in(stand_ins)
        self._bundling = bool(stand_ins)
        for origin, state in starts.items():
            machine.state = state
            before = machine.read(self.written)
            for _ in answers.rounds():
                unsettled = True
                while unsettled:
                    unsettled, worked = False, machine.steps_taken
                    machine.write(self.written, before)
                    machine.events.clear()
                    answers.restart()
                    try:
                        judge(origin, *self._attempt(state))
                    except Split as split:
                        self.bundler.split(*split.args)
                        unsettled = True
                    except Hopeless:
                        pass
                    self._spend(10 + answers.asked + machine.steps_taken - worked)

    def _spend(self, work: int) -> None:
        if self._bundling:
            self.work.bundled += work
            if self.work.bundled > _MOST_BUNDLED:
                raise _Overworked
        else:
            self.work.plain += work
            if self.work.plain > MAX_SEARCH:
                raise self._too_open()

    def _attempt(self, start: Snapshot) -> tuple[Outcome, Stop]:
        machine, step = self.machine, self.step
        results: dict[str, Any] = {}
        state = None
        stopped: Stop = None
        try:
            for name in self.routines:
                if name == step.move:
                    machine.require_available(name)
                found = machine.run(name)
                results = found if name in (step.move, step.run) else results
            if step.reveal:
                machine.reveal()
            for owner, name in self.undrawn:
                machine.draw_field(owner, name)
            state = self._end(start)
            if self.routines or step.reveal:
                self.answers.check_all_used()
        except Mismatch as mismatch:
            stopped = mismatch
        except RuleError as broken:
            if isinstance(broken.failure, OverLimit) and self.answers.path:
                raise self._too_open() from None
            note = f"while replaying the step at {(step.move or step.run).span}"
            stopped = replace(broken.problems[0], notes=(note,))
        added = [] if state is None else added_rows(machine.events)
        return Outcome(machine.events, results, state, added), stopped

    def _end(self, start: Snapshot) -> Snapshot:
        """The machine's state, without reading the tracks that the step cannot change."""
        state = [*start]
        for at, value in zip(self._places, self.machine.read(self.written), strict=True):
            state[at] = value
        return tuple(state)

    def _record(self, owner: str, serial: int) -> Any:
        (records,) = self.machine.read([f"t_{owner}"])
        return list(self.game.symbols.lists[owner].fields), row_of(records, serial)

    def _too_open(self) -> GameError:
        names = ", ".join(sorted(self.answers.searched))
        hint = f"state some of these rolls under `dice`: {names}" if names else "state more results"
        message = f"searching the unstated dice is over the limit of {MAX_SEARCH:,} steps"
        return error(message, (self.step.move or self.step.run).span, hint)


def _named(game: Game, start: str) -> list[str]:
    return [name for name in game.program.routines if name.startswith(start)]


def _or_give_up(test: Callable[[Any], bool]) -> Callable[[Any], None]:
    def watcher(value: Any) -> None:
        if not test(value):
            raise Hopeless

    return watcher


def _claimed_draws(game: Game, step: ExampleStep) -> list[tuple[str, str]]:
    """The drawn fields that the step makes a claim about, which is reading them."""
    return [
        (owner, name)
        for owner, records in (*step.says.items(), *step.adds.items())
        if owner in game.symbols.lists
        for name in sorted(game.symbols.lists[owner].drawn)
        if any(isinstance(record, dict) and name in record for record in records)
    ]
