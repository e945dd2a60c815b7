"""Searching the dice that one step of an example leaves unstated."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from rulepress.analysis.agreement import Ways, facts_of, narrow
from rulepress.analysis.bundles import Bundler, Hopeless, Split, Tests
from rulepress.analysis.claims import NOT_REACHED, Claim, Outcome, added_rows, claims_of
from rulepress.analysis.origins import origin_of
from rulepress.analysis.stated_answers import Mismatch, StatedAnswers
from rulepress.diagnostics import GameError, Problem, error
from rulepress.engine.machine import Machine
from rulepress.engine.state import Snapshot
from rulepress.language.failures import OverLimit
from rulepress.language.python import RuleError
from rulepress.language.runtime import row_of
from rulepress.model.examples import ExampleStep
from rulepress.model.game import Game

#: Questions answered and lines run while searching one example.
MAX_SEARCH = 1_500_000

#: What cut a run short, if anything did.
_Stop = Mismatch | Problem | None


class StepSearch:
    def __init__(
        self, machine: Machine, step: ExampleStep, routines: list[str], budget: int
    ) -> None:
        self.machine, self.step, self.routines, self.budget = machine, step, routines, budget
        game = self.game = machine.game
        self._work = 0
        draws = (name for name in game.program.routines if name.startswith("draw "))
        roots = [*routines, *(draws if step.reveal else ())]
        self.called = set().union(*(game.program.effects(name).calls for name in roots))
        reachable = self.called.union(roots)
        self.claims = list(claims_of(game, step, reachable))
        machine.answerer = self.answers = StatedAnswers(step, self._record)
        self.answers.check_names(game.program, reachable)
        self.undrawn = _claimed_draws(game, step)
        roots += [f"draw {owner}.{name}" for owner, name in self.undrawn]
        roots += {f"available {step.move}"} & game.program.routines.keys()
        if step.reveal:
            roots += (name for name in game.program.routines if name.startswith("hidden "))
        #: All that a run can change, and so all that is put back before the next.
        self.written = tuple(set().union(*(game.program.effects(name).writes for name in roots)))
        self.bundler = Bundler(machine, self.answers, self._early_tests())

    @property
    def work(self) -> int:
        return self._work + self.bundler.work

    def ways(self, starts: dict[Snapshot, Snapshot]) -> Ways:
        """`starts` gives, for each state before the step, the state after its `set`."""
        self.machine.watch({site: _or_give_up(test) for site, test in self.bundler.tests.items()})
        self.machine.stand_in(self.bundler.stand_ins(self.called))
        ways, _ = self._search(starts)
        if ways:
            return ways
        # Only whole runs, each with one throw, can tell what the rules give instead.
        self.machine.watch({})
        self.machine.stand_in({})
        failure = self._search(starts)[1]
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

    def _search(self, starts: dict[Snapshot, Snapshot]) -> tuple[Ways, _Furthest]:
        machine, answers = self.machine, self.answers
        ways: Ways = {}
        failure = _Furthest(self.claims)
        for origin, state in starts.items():
            machine.state = state
            before = machine.read(self.written)
            for _ in answers.rounds():
                while not self._run(origin, before, ways, failure):
                    pass
                if self.work > self.budget:
                    raise self._too_open()
        return ways, failure

    def _run(self, origin: Snapshot, before: Any, ways: Ways, failure: _Furthest) -> bool:
        """Try this round's throws. False if they have to be tried again, with fewer at once."""
        machine, worked = self.machine, self.machine.steps_taken
        machine.write(self.written, before)
        machine.events.clear()
        self.answers.restart()
        try:
            end, stopped = self._attempt()
            if failure.passes(end, stopped):
                narrow(ways, (origin, end.state), facts_of(self.game, end))
        except Split as split:
            self.bundler.split(*split.args)
            return False
        except Hopeless:
            pass
        self._work += 10 + self.answers.asked + machine.steps_taken - worked
        return True

    def _attempt(self) -> tuple[Outcome, _Stop]:
        machine, step = self.machine, self.step
        results: dict[str, Any] = {}
        state = None
        stopped: _Stop = None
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
            state = machine.state
            if self.routines or step.reveal:
                self.answers.check_all_used()
        except Mismatch as mismatch:
            stopped = mismatch
        except RuleError as broken:
            if isinstance(broken.failure, OverLimit) and self.answers.path:
                raise self._too_open() from None
            note = f"while replaying the step at {(step.move or step.run).span}"
            stopped = replace(broken.problems[0], notes=(note,))
        return Outcome(machine.events, results, state, added_rows(machine.events)), stopped

    def _record(self, owner: str, serial: int) -> Any:
        (records,) = self.machine.read([f"t_{owner}"])
        return list(self.game.symbols.lists[owner].fields), row_of(records, serial)

    def _too_open(self) -> GameError:
        names = ", ".join(sorted(self.answers.searched))
        hint = f"state some of these rolls under `dice`: {names}" if names else "state more results"
        message = f"searching the unstated dice is over the limit of {MAX_SEARCH:,} steps"
        return error(message, (self.step.move or self.step.run).span, hint)


class _Furthest:
    """Keeps the failure of the ways that bore out the most claims."""

    def __init__(self, claims: list[Claim]) -> None:
        self.claims = claims
        self.held = -1
        self.values: dict[Any, None] = {}
        self.stopped: _Stop = None

    def passes(self, end: Outcome, stopped: _Stop) -> bool:
        held, value = 0, NOT_REACHED
        for claim in self.claims:
            if not claim.accepts(value := claim.read(end)):
                break
            held += 1
        else:
            if stopped is None:
                return True
            value = NOT_REACHED
        if held > self.held:
            self.held, self.values, self.stopped = held, {}, None
        if held == self.held:
            if stopped and value is NOT_REACHED:
                self.stopped = self.stopped or stopped
            else:
                self.values[value] = None
        return False

    def explained(self) -> GameError:
        if isinstance(self.stopped, Mismatch):
            return GameError(self.stopped.problem())
        if self.stopped:
            return GameError(self.stopped)
        claim = self.claims[self.held]
        numeric = all(isinstance(value, int) for value in self.values)
        values = sorted(self.values) if numeric else self.values
        given = list(dict.fromkeys(map(claim.describe, values)))
        if numeric and len(given) > 3 and max(values) - min(values) == len(given) - 1:
            listed = f"{given[0]} to {given[-1]}"
        else:
            most = 8 if numeric else 2
            others = f" (or {len(given) - most} more)" if len(given) > most else ""
            listed = " or ".join(given[:most]) + others
        message = f"the book says that {claim.subject} {claim.said}, but the rules give {listed}"
        hint = "mend the example, or the rule that it shows"
        if spelling := next((v for v in given if v.lower() == claim.said.lower()), None):
            hint = f"write `{spelling}`, as the rules spell it"
        if claim.subject.endswith("gains") and claim.said == "nothing":
            hint = "a step lists every record that it adds, under `adds`; or else mend the rule"
        return error(message, claim.span, hint)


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
