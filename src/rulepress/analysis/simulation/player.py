"""Playing a batch of games under a policy, or making a batch of rolls."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from rulepress.analysis.simulation.dice import QuickDice
from rulepress.analysis.simulation.policy import compile_policy
from rulepress.analysis.simulation.tally import Measure, Tally
from rulepress.diagnostics import Source, blaming_the_call, error, suggest
from rulepress.engine.hurried import HurriedMachine
from rulepress.engine.request import read_request
from rulepress.engine.state import new_state, with_stated
from rulepress.language.kinds import FLAG, TEXT, Kind
from rulepress.language.runtime import Missing
from rulepress.language.values import spelt
from rulepress.model.compiler import ANSWER
from rulepress.model.game import Game

_TONES = ("good", "mixed", "neutral", "bad")
_TURNS = Measure("game", "turns", "Turns played")


class Player:
    """A batch's games depend only on its seed."""

    #: Games in a batch. It is part of what a seed means, so changing it changes every result.
    batch_size = 100
    machine: HurriedMachine

    def __init__(self, game: Game) -> None:
        self.game = game
        self.dice = QuickDice()

    def play(self, seed: str, games: int) -> Tally:
        self.dice.random.seed(seed)
        tally = Tally(games)
        self._play(tally)
        return tally

    def _play(self, tally: Tally) -> None:
        raise NotImplementedError

    def _count(self, tally: Tally, measure: Measure, kind: Kind, values: Sequence[Any]) -> None:
        """Numbers give a mean, flags a share, and words a share for each."""
        if kind.numeric:
            tally.count(measure._replace(share=kind == FLAG), values)
            values = [None] * values.count(None)
        if values and kind != TEXT and kind.sort not in ("list", "record"):
            for value, times in Counter(values).items():
                tally.sums[self._of_value(measure, value)._replace(share=True)] += times

    def _of_value(self, measure: Measure, value: Any, order: Sequence[Any] = ()) -> Measure:
        name, label = f"{measure.name}={spelt(value)}", f"{measure.label}: {self.game.show(value)}"
        tone = self.game.tone(value)
        rank = order.index(value) if value in order else _TONES.index(tone)
        return Measure(measure.group, name, label, rank=(rank, name))


class Roller(Player):
    batch_size = 5_000

    def __init__(self, game: Game, roll: str, inputs: Mapping[str, Any]) -> None:
        super().__init__(game)
        with blaming_the_call():
            self.request = request = read_request(game, Source(roll), inputs)
            if not request.routine.gives:
                raise error(f"`{roll}` gives no result to count", hint="simulate a policy instead")
        self.machine = HurriedMachine(
            game, self.dice, request.state, request.program, request.routine.name
        )

    def _play(self, tally: Tally) -> None:
        routine, state = self.request.routine, self.request.state
        arguments = [self.request.inputs.get(name, Missing.ASK) for name in routine.takes]
        results = self.machine.repeat(tally.games, state, routine.name, *arguments)
        for name, values in zip(routine.gives, results, strict=False):
            shown = "result" if name == ANSWER else name
            measure = Measure("report", shown, self.game.label(shown))
            self._count(tally, measure, routine.variables[name], values)


class PolicyPlayer(Player):
    def __init__(self, game: Game, name: Source) -> None:
        super().__init__(game)
        if name not in game.rules.policies:
            hint = suggest(name, game.rules.policies) or "declare one under `policies`"
            with blaming_the_call():
                raise error(f"there is no policy `{name}`", name.span, hint)
        self.policy = policy = game.rules.policies[name]
        self.start = with_stated(game, new_state(game, policy.character), policy.start)
        self.setup = "" if policy.character else game.rules.setup
        program = compile_policy(game, name, policy)
        self.turn = f"turn of {name}"
        self.reporting = {key: f"report {name}.{key}" for key in policy.report}
        self.acting = [self.turn, *([self.setup] if self.setup else [])]
        roots = (*self.acting, *self.reporting.values())
        self.machine = HurriedMachine(game, self.dice, self.start, program, *roots)

    def _play(self, tally: Tally) -> None:
        machine, policy, turn, reporting = self.machine, self.policy, self.turn, self.reporting
        ends, reports, turns, moves = [], [], [], []
        for _ in range(tally.games):
            machine.state = self.start
            if self.setup:
                machine.run(self.setup)
                machine.state = with_stated(self.game, machine.state, policy.start)
            made: list[tuple[Any, ...]] = []
            played = 0
            while played < policy.turns:
                acted, those = machine.call(turn)
                made += those
                if not acted:
                    break
                played += 1
            reports.append([machine.call(name)[0] for name in reporting.values()])
            ends.append(machine.state)
            turns.append(played)
            moves.append(Counter(made))
        for key, values in zip(policy.report, zip(*reports, strict=True), strict=True):
            kind = machine.program.routines[reporting[key]].variables[ANSWER]
            self._count(tally, Measure("report", str(key), self.game.label(key)), kind, values)
        tally.count(_TURNS, turns)
        self._count_tracks(tally, ends)
        self._count_moves(tally, moves)

    def _count_tracks(self, tally: Tally, ends: list[tuple[Any, ...]]) -> None:
        game, program = self.game, self.machine.program
        written = set().union(*(program.effects(name).writes for name in self.acting))
        for name, values in zip(program.slots, zip(*ends, strict=True), strict=True):
            if f"t_{name}" not in written:
                continue
            measure = Measure("track", name, game.label(name))
            if name in game.symbols.lists:
                tally.count(measure, [len(records.rows) for records in values])
            elif (track := game.symbols.tracks[name]).per:
                for word, parts in zip(track.per, zip(*values, strict=True), strict=True):
                    part = Measure(
                        "track", f"{name}[{word}]", f"{measure.label} ({game.label(word)})"
                    )
                    self._count(tally, part, track.domain.kind, parts)
            else:
                self._count(tally, measure, track.domain.kind, values)

    def _count_moves(self, tally: Tally, games: list[Counter[Any]]) -> None:
        order = [preference.move for preference in self.policy.moves]
        seen = sorted(set().union(*games), key=lambda made: (order.index(made[0]), str(made[1])))
        for move, result in seen:
            measure = Measure("outcome", move, self.game.label(move))
            if result is not None:
                declared: Any = next(iter(self.game.symbols.procedures[move].gives.values())).values
                measure = self._of_value(measure, result, declared)
            tally.count(measure, [made[move, result] for made in games])
