"""From a request to a goal for the solver, and to the values that the goal needs."""

from rulepress.analysis.odds.solver import Solver
from rulepress.analysis.odds.stages import picker
from rulepress.analysis.odds.weights import Weights
from rulepress.analysis.slicing import Goal
from rulepress.diagnostics import Source, as_source, error
from rulepress.engine.request import Request, query_once
from rulepress.language.kinds import NUMBER
from rulepress.language.program import Routine
from rulepress.language.runtime import Missing
from rulepress.model.compiler import ANSWER
from rulepress.model.game import Game


class Question:
    """What the requests of a sweep share, which differ only in their values."""

    def __init__(self, game: Game, request: Request, by: str) -> None:
        routine, result, words = _asked(game, request, by)
        program = request.program
        if Solver not in program.caches:
            program.caches[Solver] = Solver(program, game.symbols.show)
        self.words = str(words)
        self.is_number = routine.variables.get(result) == NUMBER
        self._solver: Solver = program.caches[Solver]
        self._goal = Goal(routine.name, (f"v_{result}",), frozenset(request.inputs))
        needs = self._solver.slicer.routine(self._goal).needs
        given = [f"t_{name}" for name in program.slots] + [f"v_{name}" for name in request.inputs]
        others = set(needs).difference(given)
        self._unset = [Missing.ASK if name[2:] in routine.takes else None for name in others]
        self._needed = picker([*given, *others], needs)

    def answer(self, request: Request) -> Weights:
        values = *request.state, *request.inputs.values(), *self._unset
        return self._solver.solve(self._goal, self._needed(values))


def question_of(game: Game, request: Request, by: str) -> Question:
    caches, key = (
        request.program.caches,
        (Question, request.roll, by, *request.inputs),
    )
    if key not in caches:
        caches[key] = Question(game, request, by)
    question: Question = caches[key]
    return question


def _asked(game: Game, request: Request, by: str) -> tuple[Routine, str, str]:
    """A routine, its variable that holds the asked value, and the words for that."""
    rolled = request.routine
    if not by and ANSWER in rolled.gives:
        return rolled, ANSWER, request.roll
    if not by and not rolled.gives:
        changed = sorted(name[2:] for name in request.program.effects(rolled.name).writes)
        hint = f"name a variable or a track with `by`, such as {changed[0]}" if changed else ""
        raise error(f"`{rolled.name}` gives no result", request.roll.span, hint)
    words = by or rolled.gives[0]
    if words in rolled.variables:
        return rolled, words, words
    source = as_source(by) if by else Source(words, rolled.span)
    signature = game.symbols.procedures.get(request.roll)
    numbers = signature.numbers if signature else None
    name = f"{rolled.name} by {words}"
    query = query_once(game, request.program, name, source, after=rolled, numbers=numbers)
    return query, ANSWER, words
