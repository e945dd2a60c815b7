"""Replaying worked examples: searching the dice that they leave unstated."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, NamedTuple

from rulepress.analysis.claims import NOT_REACHED, Claim, Outcome, added_rows, claims_of
from rulepress.analysis.stated_answers import Mismatch, StatedAnswers
from rulepress.diagnostics import GameError, Problem, Problems, Source, error, suggest
from rulepress.engine.machine import Events, Machine
from rulepress.engine.state import Snapshot, named, new_state, with_stated
from rulepress.language.failures import OverLimit
from rulepress.language.python import RuleError
from rulepress.language.runtime import Missing, row_of
from rulepress.language.values import Value
from rulepress.model.examples import Example, ExampleStep
from rulepress.model.game import Game
from rulepress.model.load import with_options

#: Questions answered and lines run while searching one example.
MAX_SEARCH = 1_500_000


class Change(NamedTuple):
    track: str
    word: str | None
    before: Value
    after: Value


@dataclass(frozen=True)
class StepReplay:
    """Only what all the ways through the example agree on."""

    spec: ExampleStep
    #: The turn that it belongs to, or its position in a game without turns. From 1.
    number: int
    events: Events = field(default_factory=list)
    #: Each added record's list, and its fields.
    added: tuple[tuple[str, dict[str, Value]], ...] = ()
    #: The tracks that end up different, but for `quiet` ones.
    changes: tuple[Change, ...] = ()
    #: Tracks and lists afterwards, as `engine.state.named` gives them.
    state: dict[str, Any] = field(default_factory=dict)
    #: The exact value of each condition under `chance`.
    chances: dict[Source, Fraction] = field(default_factory=dict)


@dataclass(frozen=True)
class Replay:
    name: str
    title: str
    #: The game under the example's own options.
    game: Game
    start: dict[str, Any] = field(default_factory=dict)
    steps: tuple[StepReplay, ...] = ()
    claims: int = 0
    problems: tuple[Problem, ...] = ()


def verify(game: Game) -> list[Replay]:
    """Replay every example, and make sure that the ready-made characters fit the rules."""
    problems = Problems()
    for name in game.rules.characters:
        with problems.collect():
            new_state(game, name)
    problems.raise_errors()
    return [replay(game, name) for name in game.rules.examples]


def replay(game: Game, name: str) -> Replay:
    example = game.rules.examples[Source(name)]
    title = game.title_of(name, example)
    search = None
    try:
        game = with_options(game, example.options)
        example = game.rules.examples.get(Source(name), example)
        search = _Search(game, example)
        steps = search.run()
    except GameError as failure:
        where = f", {'turn' if game.rules.turn else 'step'} {search.number}" if search else ""
        problems = (replace(p, message=f"{title}{where}: {p.message}") for p in failure.problems)
        return Replay(str(name), title, game, problems=tuple(problems))
    return Replay(str(name), title, game, named(game, search.start), steps, search.claims)


Facts = dict[Any, Any]
#: For one step, what is certain on the way from each state to each later one.
Ways = dict[tuple[Snapshot, Snapshot], Facts]


class _Search:
    def __init__(self, game: Game, example: Example) -> None:
        self.game = game
        self.example = example
        self.start = with_stated(game, new_state(game, example.character), example.start)
        self.number = self.claims = self.work = 0
        self.turn_open = False

    def run(self) -> tuple[StepReplay, ...]:
        states = [self.start]
        history: list[tuple[StepReplay, Ways]] = []
        for step in self.example.steps:
            routines = self._begin(step)
            adjusted = {state: with_stated(self.game, state, step.set) for state in states}
            chances = self._chances(step, set(adjusted.values()))
            if not routines or ((step.chance or step.always) and not (step.says or step.dice)):
                routines = []
            ways = self._ways(step, routines, adjusted)
            history.append((StepReplay(step, self.number, chances=chances), ways))
            states = list(dict.fromkeys(end for _, end in ways))
        alive = set(states)
        steps = []
        for step_replay, ways in reversed(history):
            kept = {pair: facts for pair, facts in ways.items() if pair[1] in alive}
            alive = {start for start, _ in kept}
            steps.append(_agreed(self.game, step_replay, kept))
        return tuple(reversed(steps))

    def _begin(self, step: ExampleStep) -> list[str]:
        """Count the turn, and name the routines that the step runs."""
        rules, turn = self.game.rules, self.game.rules.turn
        opens = bool(turn and step.run and step.run == turn.before)
        takes_turn = step.move in rules.moves and not rules.moves[step.move].free
        if not turn or ((opens or takes_turn) and not self.turn_open):
            self.number += 1
        if step.move and step.run:
            raise error("a step has `move` or `run`, not both", step.run.span)
        for name, known, what in (
            (step.move, rules.moves, "move"),
            (step.run, self.game.routines, "procedure"),
        ):
            if name and name not in known:
                other = "for a procedure, write `run:`" if name in rules.procedures else ""
                if when := self.game.symbols.excluded.get(name):
                    other = f"it needs `{when}`; give this the same `when:`"
                raise error(
                    f"there is no {what} `{name}`", name.span, other or suggest(name, known)
                )
        routines = [str(step.move or step.run)] if step.move or step.run else []
        if turn and takes_turn:
            routines = [*([] if self.turn_open else [turn.before]), *routines, turn.after]
        self.turn_open = (self.turn_open or opens) and not takes_turn
        return [name for name in routines if name]

    def _chances(self, step: ExampleStep, states: set[Snapshot]) -> dict[Source, Fraction]:
        stated = {
            **step.chance,
            **({step.always: Source("1", step.always.span)} if step.always else {}),
        }
        if not stated:
            return {}
        from rulepress.analysis.odds import odds

        if not (step.move or step.run):
            raise error("a chance needs a `move` or a `run`", next(iter(stated)).span)
        found = {}
        for test, said in stated.items():
            self.claims += 1
            for state in states:
                result = odds(self.game, step.move or step.run, step.with_, test, state)  # type: ignore[arg-type]
                found[test] = sum((c for value, c in result.chances.items() if value), Fraction(0))
                if test is step.always and not all(result.chances):
                    message = f"the book says that `{test}` always holds, but its chance is"
                    raise error(f"{message} {found[test]}", test.span)
                if test is not step.always and not _spells_chance(said, found[test]):
                    given = f"{found[test]} ({float(found[test]):.2%})"
                    message = f"the book says that the chance of `{test}` is {said}"
                    raise error(f"{message}, but the rules give {given}", said.span)
        return {test: found[test] for test in step.chance}

    def _ways(
        self, step: ExampleStep, routines: list[str], starts: dict[Snapshot, Snapshot]
    ) -> Ways:
        game = self.game
        reachable = set(routines).union(*(game.program.effects(name).calls for name in routines))
        claims = list(claims_of(game, step, reachable))
        self.claims += sum(claim.said != "nothing" for claim in claims)

        def record_of(owner: str, serial: int) -> Any:
            records = machine.state[game.program.slots.index(owner)]
            return list(game.symbols.lists[owner].fields), row_of(records, serial)

        answers = StatedAnswers(step, record_of)
        answers.check_names(game.program, reachable)
        machine = Machine(game, answers, self.start)
        undrawn = _claimed_draws(game, step)
        ways: Ways = {}
        failure = _Furthest(claims)
        for origin, state in starts.items():
            for _ in answers.rounds():
                machine.state = state
                machine.events.clear()
                answers.restart()
                end, stopped = self._attempt(machine, answers, step, routines, undrawn)
                if failure.passes(end, stopped):
                    assert end.state is not None
                    _narrow(ways, (origin, end.state), _facts(game, machine.events))
        if not ways:
            raise failure.explained()
        return ways

    def _attempt(
        self,
        machine: Machine,
        answers: StatedAnswers,
        step: ExampleStep,
        routines: list[str],
        undrawn: list[tuple[str, str]],
    ) -> tuple[Outcome, Problem | None]:
        results: dict[str, Any] = {}
        state = stopped = None
        worked = machine.steps_taken
        try:
            for name in routines:
                if name == step.move:
                    machine.require_available(name)
                found = machine.run(name)
                results = found if name in (step.move, step.run) else results
            for owner, name in undrawn:
                machine.draw_field(owner, name)
            state = machine.state
            if routines:
                answers.check_all_used()
        except Mismatch as mismatch:
            stopped = mismatch.problem
        except RuleError as broken:
            if isinstance(broken.failure, OverLimit) and answers.path:
                raise self._too_open(step, answers) from None
            stopped = broken.problems[0]
            note = f"while replaying the step at {(step.move or step.run).span}"
            stopped = replace(stopped, notes=(note,))
        self.work += 10 + answers.asked + machine.steps_taken - worked
        if self.work > MAX_SEARCH:
            raise self._too_open(step, answers)
        return Outcome(machine.events, results, state), stopped

    def _too_open(self, step: ExampleStep, answers: StatedAnswers) -> GameError:
        names = ", ".join(sorted(answers.searched))
        hint = f"state some of these rolls under `dice`: {names}" if names else "state more results"
        message = f"searching the unstated dice is over the limit of {MAX_SEARCH:,} steps"
        return error(message, (step.move or step.run).span, hint)


class _Furthest:
    """Keeps the failure of the ways that bore out the most claims."""

    def __init__(self, claims: list[Claim]) -> None:
        self.claims = claims
        self.held = -1
        self.values: dict[Any, None] = {}
        self.stopped: Problem | None = None

    def passes(self, end: Outcome, stopped: Problem | None) -> bool:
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
        if claim.subject.endswith("gains") and claim.said == "nothing":
            hint = "a step lists every record that it adds, under `adds`; or else mend the rule"
        return error(message, claim.span, hint)


def _claimed_draws(game: Game, step: ExampleStep) -> list[tuple[str, str]]:
    """The drawn fields that the step makes a claim about, which is reading them."""
    return [
        (owner, name)
        for owner, records in (*step.says.items(), *step.adds.items())
        if owner in game.symbols.lists
        for name in sorted(game.symbols.lists[owner].drawn)
        if any(isinstance(record, dict) and name in record for record in records)
    ]


def _spells_chance(said: Source, chance: Fraction) -> bool:
    if rounded := re.fullmatch(r"(\d{1,3}(?:\.(\d{1,15}))?) ?%", said):
        last_digit = Fraction(1, 10 ** len(rounded[2] or ""))
        return abs(chance * 100 - Fraction(rounded[1])) <= last_digit / 2
    if not re.fullmatch(r"[01]|\d{1,999} ?/ ?[1-9]\d{0,999}", said):
        raise error(
            "write a chance as a fraction or a percentage", said.span, "as in 5/12 or 41.7%"
        )
    return Fraction(said.replace(" ", "")) == chance


def _facts(game: Game, events: Events) -> Facts:
    seen: Counter[Any] = Counter()
    facts: Facts = {}
    for site, value in events:
        seen[site] += 1
        facts["event", site, seen[site]] = value
    for at, (owner, row) in enumerate(added_rows(events)):
        for name, value in zip(game.symbols.lists[owner].fields, row, strict=True):
            if value is not Missing.UNDRAWN:
                facts["added", (at, owner), name] = value
    return facts


def _narrow(known: dict[Any, Facts], key: Any, facts: Facts) -> None:
    """Keep under `key` only what it agrees on with these facts."""
    before = known.get(key)
    if before is not None:
        facts = {name: value for name, value in before.items() if facts.get(name, before) == value}
    known[key] = facts


def _agreed(game: Game, step: StepReplay, ways: Ways) -> StepReplay:
    agreed: dict[str, Facts] = {}
    for (start, end), facts in ways.items():
        _narrow(agreed, "facts", facts)
        _narrow(agreed, "state", named(game, end))
        _narrow(agreed, "before", _parts(game, start))
        _narrow(agreed, "after", _parts(game, end))
    added: dict[tuple[int, str], dict[str, Value]] = {}
    events = []
    for (sort, where, name), value in agreed["facts"].items():
        if sort == "event":
            events.append((where, value))
        else:
            added.setdefault(where, {})[name] = value
    before = agreed["before"]
    changes = tuple(
        Change(place[0], place[1], before[place], value)
        for place, value in agreed["after"].items()
        if before.get(place, value) != value and not game.rules.tracks[Source(place[0])].quiet
    )
    records = tuple((owner, fields) for (_, owner), fields in added.items())
    return replace(step, events=events, added=records, changes=changes, state=agreed["state"])


def _parts(game: Game, state: Snapshot) -> Facts:
    return {
        (str(name), word): value
        for (name, track), whole in zip(game.symbols.tracks.items(), state, strict=False)
        for word, value in (zip(track.per, whole, strict=True) if track.per else [(None, whole)])
    }
