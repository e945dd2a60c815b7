"""A step's claims about all throws at once: `chance` and `always`."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction

from rulepress.analysis.odds import odds
from rulepress.diagnostics import Source, error
from rulepress.engine.answerers import EveryThrow
from rulepress.engine.machine import Machine
from rulepress.engine.request import check_answers
from rulepress.engine.state import Snapshot
from rulepress.model.examples import ExampleStep
from rulepress.model.game import Game

#: The ways in which the start of a turn may go before a claim about its move.
MAX_OPENINGS = 200


def checked_chances(
    game: Game, step: ExampleStep, routines: list[str], states: Iterable[Snapshot]
) -> dict[Source, Fraction]:
    """The exact value of each `chance`. A claim must hold in each state that the step can meet."""
    roll = step.move or step.run
    takes = game.symbols.procedures[roll].takes
    inputs = {str(name): value for name, value in step.with_.items() if name in takes}
    answers = {name: value for name, value in step.with_.items() if name not in takes}
    check_answers(game, roll, answers)
    found = {}
    for state in set(_as_the_roll_begins(game, step, routines[: routines.index(roll)], states)):
        for test in (*step.chance, *filter(None, [step.always])):
            chances = odds(game, roll, inputs, test, state, answers).chances  # type: ignore[arg-type]
            found[test] = sum((c for value, c in chances.items() if value), Fraction(0))
            if test is step.always and not all(chances):
                message = f"the book says that `{test}` always holds, but its chance is"
                raise error(f"{message} {found[test]}", test.span)
            if test is not step.always and not _spells_chance(step.chance[test], found[test]):
                message = f"the book says that the chance of `{test}` is {step.chance[test]}"
                given = f"{found[test]} ({float(found[test]):.2%})"
                raise error(f"{message}, but the rules give {given}", step.chance[test].span)
    return {test: found[test] for test in step.chance}


def _as_the_roll_begins(
    game: Game, step: ExampleStep, opening: list[str], states: Iterable[Snapshot]
) -> Iterator[Snapshot]:
    throws = EveryThrow()
    for state in states:
        machine = Machine(game, throws, state, logging=False)
        for tried, _ in enumerate(throws.rounds()):
            if tried > MAX_OPENINGS:
                message = f"the turn can start in more ways than the limit of {MAX_OPENINGS}"
                hint = f"state how it goes in a step of its own, with `run: {opening[0]}`"
                raise error(message, step.move.span, hint)
            machine.state = state
            for name in opening:
                machine.run(name)
            if step.move:
                machine.require_available(step.move)
            yield machine.state


def _spells_chance(said: Source, chance: Fraction) -> bool:
    if rounded := re.fullmatch(r"(\d{1,3}(?:\.(\d{1,15}))?) ?%", said):
        last_digit = Fraction(1, 10 ** len(rounded[2] or ""))
        return abs(chance * 100 - Fraction(rounded[1])) <= last_digit / 2
    if not re.fullmatch(r"[01]|\d{1,999} ?/ ?[1-9]\d{0,999}", said):
        raise error(
            "write a chance as a fraction or a percentage", said.span, "as in 5/12 or 41.7%"
        )
    return Fraction(said.replace(" ", "")) == chance
