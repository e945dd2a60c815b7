"""Replaying worked examples, step by step.

1. `search` tries the dice that a step leaves unstated. `stated_answers` answers the rules for it,
   `bundles` follows many throws at once, and `origins` tells where a claim can first be tested.
2. `claims` and `chances` test what the step says, and `furthest` explains a failure.
3. `agreement` keeps what all surviving ways share, and `coverage` what the examples show.
"""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from rulepress.analysis.replay.agreement import AgreedState, Change, StepReplay, Ways, agreed
from rulepress.analysis.replay.search import StepSearch, Work
from rulepress.diagnostics import GameError, Problem, Problems, Source, error, suggest
from rulepress.engine.answerers import Answerer
from rulepress.engine.machine import Machine
from rulepress.engine.state import Snapshot, new_state, with_stated
from rulepress.model.examples import Example, ExampleStep
from rulepress.model.game import Game
from rulepress.model.load import with_options
lazy from rulepress.analysis.replay.chances import checked_chances

__all__ = ["Change", "Replay", "StepReplay", "replay", "verify"]


class Replay(Struct, frozen=True):
    name: str
    title: str
    #: The game under the example's own options.
    game: Game
    start: Mapping[str, Any] = field(default_factory=dict)
    steps: tuple[StepReplay, ...] = ()
    claims: int = 0
    problems: tuple[Problem, ...] = ()


def verify(
    game: Game, lookups: bool = False, known: Mapping[str, Replay] | None = None
) -> list[Replay]:
    """Replay every example that is not `known`, and make sure that the characters fit the rules.

    With `lookups`, the events also hold the rows that rules only read.
    """
    problems = Problems()
    for name in game.rules.characters:
        with problems.collect():
            new_state(game, name)
    problems.raise_errors()
    known = known or {}
    return [known.get(name) or replay(game, name, lookups) for name in game.rules.examples]


def replay(game: Game, name: str, lookups: bool = False) -> Replay:
    example = game.rules.examples[Source(name)]
    title = game.title_of(name, example)
    replayer = None
    try:
        game = with_options(game, example.options) if example.options else game
        example = game.rules.examples.get(Source(name), example)
        replayer = _Replayer(game, example, lookups)
        steps = replayer.run()
    except GameError as failure:
        where = f", {'turn' if game.rules.turn else 'step'} {replayer.number}" if replayer else ""
        problems = (replace(p, message=f"{title}{where}: {p.message}") for p in failure.problems)
        return Replay(str(name), title, game, problems=tuple(problems))
    start = AgreedState(game, [replayer.start])
    return Replay(str(name), title, game, start, steps, replayer.claims)


class _Replayer:
    def __init__(self, game: Game, example: Example, lookups: bool) -> None:
        self.game = game
        self.example = example
        self.start = with_stated(game, new_state(game, example.character), example.start)
        self.machine = Machine(game, Answerer(), self.start, lookups=lookups)
        self.number = self.claims = 0
        self.work = Work()
        self.turn_open = False

    def run(self) -> tuple[StepReplay, ...]:
        states = [self.start]
        history: list[tuple[StepReplay, Ways]] = []
        for step in self.example.steps:
            turn_before = self.number, self.turn_open
            routines = self._begin(step)
            adjusted = {state: with_stated(self.game, state, step.set) for state in states}
            chances = {}
            if step.chance or step.always:
                chances = checked_chances(self.game, step, routines, adjusted.values())
                self.claims += len(step.chance) + bool(step.always)
                if not (step.says or step.dice or step.adds):
                    history.append((StepReplay(step, self.number, chances=chances), _idle(states)))
                    self.turn_open = turn_before[1]
                    self.number = turn_before[0] if self.game.rules.turn else self.number
                    continue
            search = StepSearch(self.machine, step, routines, self.work)
            ways = search.ways(adjusted)
            self.claims += sum(claim.said != "nothing" for claim in search.claims)
            history.append((StepReplay(step, self.number, chances=chances), ways))
            states = list(dict.fromkeys(end for _, end in ways))
        alive = set(states)
        steps = []
        for step_replay, ways in reversed(history):
            kept = {pair: facts for pair, facts in ways.items() if pair[1] in alive}
            alive = {start for start, _ in kept}
            steps.append(agreed(self.game, step_replay, kept))
        return tuple(reversed(steps))

    def _begin(self, step: ExampleStep) -> list[str]:
        """Count the turn, and name the routines that the step runs."""
        rules, turn = self.game.rules, self.game.rules.turn
        opens = bool(turn and step.run and step.run == turn.before)
        takes_turn = step.move in rules.moves and not rules.moves[step.move].free
        if not turn or ((opens or takes_turn) and not self.turn_open):
            self.number += 1
        acts = step.move or step.run
        stray: Any = step.with_ or step.dice or step.chance or step.always
        if stray and not (acts or step.reveal):
            span = getattr(stray, "span", None) or next(iter(stray)).span
            raise error("this step has nothing to roll or to answer", span, "add `move:` or `run:`")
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
        routines = [str(acts)] if acts else []
        if turn and takes_turn:
            routines = [*([] if self.turn_open else [turn.before]), *routines, turn.after]
        self.turn_open = (self.turn_open or opens) and not takes_turn
        return [name for name in routines if name]


def _idle(states: list[Snapshot]) -> Ways:
    """The ways through a what-if, which changes nothing."""
    return {(state, state): {} for state in states}
