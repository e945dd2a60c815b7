"""Playing a batch of games under a policy, or making a batch of rolls."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from rulepress.analysis.claims import spelt
from rulepress.analysis.simulation.dice import QuickDice
from rulepress.analysis.simulation.tally import Measure, Tally
from rulepress.diagnostics import Problems, Source, blaming_the_call, error, suggest
from rulepress.engine.machine import Machine
from rulepress.engine.request import choices_of, program_under, read_request
from rulepress.engine.state import new_state, with_stated
from rulepress.language.expressions import from_source
from rulepress.language.kinds import FLAG, TEXT, Kind
from rulepress.language.program import Block, Call, If, Program, Set, While
from rulepress.language.runtime import Missing
from rulepress.language.scope import Scope
from rulepress.model.compiler import ANSWER, Compiler
from rulepress.model.game import Game
from rulepress.model.policies import Policy

_TONES = ("good", "mixed", "neutral", "bad")
_TURNS = Measure("game", "turns", "Turns played")


class Player:
    """A batch's games depend only on its seed."""

    #: Games in a batch. It is part of what a seed means, so changing it changes every result.
    batch_size = 100
    machine: Machine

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
        self.machine = Machine(game, self.dice, request.state, False, request.program)
        self.machine.hurry()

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
        self.name = name
        self.policy = policy = game.rules.policies[name]
        self.start = with_stated(game, new_state(game, policy.character), policy.start)
        self.setup = "" if policy.character else game.rules.setup
        self.machine = Machine(game, self.dice, self.start, False, _compiled(game, name, policy))
        self.machine.hurry()

    def _play(self, tally: Tally) -> None:
        machine, policy = self.machine, self.policy
        turn = f"turn of {self.name}"
        reporting = {key: f"report {self.name}.{key}" for key in policy.report}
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
        roots = [f"turn of {self.name}", *([self.setup] if self.setup else [])]
        written = set().union(*(program.effects(name).writes for name in roots))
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


def _compiled(game: Game, name: str, policy: Policy) -> Program:
    """The rules under the policy's answers, with a routine for one turn and one for each report."""
    problems = Problems()
    for preference in policy.moves:
        if preference.move not in game.rules.moves:
            hint = suggest(preference.move, game.rules.moves)
            problems.error(f"there is no move `{preference.move}`", preference.move.span, hint)
    asked = choices_of(game.program, game.symbols.procedures)
    for key in policy.choose:
        if key not in asked:
            problems.error(f"no rule has an input or choice `{key}`", key.span, suggest(key, asked))
    problems.raise_errors()
    program = program_under(game, policy.choose)
    if (Policy, name) not in program.caches:
        compiler = Compiler(game.symbols, program, problems, {})
        span = next(key for key in game.rules.policies if key == name).span
        gives = ["_acted", "_made"]
        compiler.routine(f"turn of {name}", span, lambda s: _turn(s, game, policy), gives=gives)
        for key, expression in policy.report.items():
            compiler.query(f"report {name}.{key}", expression, summed=True)
        problems.raise_errors()
        program.caches[Policy, name] = True
    return program


def _turn(scope: Scope, game: Game, policy: Policy) -> None:
    """Open the turn, make free moves and then one that is not, and close it."""
    turn, span = game.rules.turn, next(iter(game.rules.policies)).span

    def call(name: str, result: str = "") -> Call:
        routine = scope.program.routines[name]
        results = (("v__result", f"v_{result}"),) if result else ()
        return Call(str(name), ("ASK",) * len(routine.takes), results, span)

    scope.block += [Set("v__acted", "False", span), Set("v__made", "()", span)]
    ended = from_source(scope, policy.until, FLAG).code if policy.until else "False"
    trying: Block = [Set("v__going", "False", span)]
    for preference in policy.moves:
        move, gives = (
            game.rules.moves[preference.move],
            game.symbols.procedures[preference.move].gives,
        )
        main = next((key for key in list(gives)[:1] if isinstance(gives[key].values, tuple)), "")
        made = f"({scope.known(str(preference.move)).code}, {'v__result' if main else None})"
        making: Block = [
            call(preference.move, main),
            Set("v__made", f"short((*v__made, {made}))", preference.move.span),
            Set("v__going" if turn and move.free else "v__acted", "True", span),
        ]
        if move.available:
            making = [
                call(f"available {preference.move}", ANSWER),
                If("v__result", making, [], span),
            ]
        with scope.nested() as block, scope.problems.collect():
            test = from_source(scope, preference.if_, FLAG).code if preference.if_ else "True"
            block.append(If(test, making, [], preference.move.span))
        trying.append(If("not (v__acted or v__going)", block, [], span))
    body: Block = [call(turn.before)] if turn and turn.before else []
    if turn and any(game.rules.moves[preference.move].free for preference in policy.moves):
        trying = [Set("v__going", "True", span), While([], "v__going", trying, span)]
    body += trying
    body += [If("v__acted", [call(turn.after)], [], span)] if turn and turn.after else []
    scope.block.append(If(f"not {ended}", body, [], span))
