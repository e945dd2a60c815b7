"""Exact odds of a procedure, a move, a table or a bare expression.

1. `questions` turns a request into a goal: a routine, and what is wanted of it.
2. `rewriting` slices the routine down to that. `folding`, `hoisting` and `narrowing` make its
   states fewer, and `parts` sets apart the lines that need solving only once.
3. `plans` cuts the slice into `stages`, whose lines `steps` compiles. A stage runs over all states
   at once, with their `weights`; `markov` solves loops, and `views` counts pools of dice.
4. `solver` runs the plans within limits, and remembers what they come to.
"""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any

from msgspec import Struct

from rulepress.analysis.odds.questions import question_of
from rulepress.diagnostics import Source, as_source, blaming_the_call, error
from rulepress.engine.answerers import SeededDice
from rulepress.engine.machine import Machine
from rulepress.engine.request import read_request
from rulepress.engine.state import Snapshot
from rulepress.language.python import RuleError
from rulepress.language.ranges import swept_range
from rulepress.language.unbounded import AtLeast
from rulepress.language.values import Value, spelt
from rulepress.model.game import Game

MAX_SWEEP = 2_000
_SAMPLE_RUNS = 20

#: A sweep comes to the same few fractions again and again, and they are slow to make.
_chance = lru_cache(maxsize=256)(Fraction)


class Odds(Struct, frozen=True):
    #: The result that was asked about.
    by: str
    #: Each possible value with its chance, in rising or declared order.
    chances: dict[Value, Fraction]
    #: The chance that is not counted, if the result has endlessly many values or cases.
    remainder: Fraction = Fraction(0)

    @property
    def mean(self) -> Fraction | None:
        if not self.chances or any(type(value) is not int for value in self.chances):
            return None
        return sum((value * chance for value, chance in self.chances.items()), Fraction(0))  # type: ignore[operator]


def odds(
    game: Game,
    roll: str,
    inputs: Mapping[str, Any] | None = None,
    by: str = "",
    state: Snapshot | None = None,
    policy: Mapping[str, Source] | None = None,
) -> Odds:
    """`inputs` names inputs, tracks and choices. `by` is any expression on the roll's variables."""
    with blaming_the_call():
        request = read_request(game, as_source(roll), inputs or {}, state, policy)
        question = question_of(game, request, by)
        weights, total = question.answer(request)
    counted = {value: weight for (value,), weight in weights.items() if _exact(value)}
    if question.is_number and bool in map(type, counted):
        # States merge `true` with 1, under whichever came first.
        counted = {int(v) if type(v) is bool else v: weight for v, weight in counted.items()}
    ordered = in_order(game, roll, question.words, counted)
    chances = {value: _chance(counted[value], total) for value in ordered}
    missing = total - sum(counted.values())
    if missing:
        return Odds(question.words, chances, Fraction(missing, total))
    return Odds(question.words, chances)


def assumed(game: Game, roll: str, given: Mapping[str, Any]) -> dict[str, str]:
    """The inputs and choices that were left to their defaults, as a few sample runs take them."""
    if roll not in game.symbols.procedures:
        return {}
    request = read_request(game, as_source(roll), next(sweep(given)))
    machine = Machine(game, SeededDice(0), request.state, program=request.program)
    taken: dict[str, list[Any]] = {}
    for _ in range(_SAMPLE_RUNS):
        machine.state = request.state
        machine.events.clear()
        with suppress(RuleError):
            machine.run(roll, request.inputs)
        run: dict[str, list[Any]] = {}
        for site, value in machine.events:
            if site.role == "choice" and site.kind.sort != "record":
                run.setdefault(site.name, []).append(value)
        taken |= {name: [*taken.get(name, ()), *values] for name, values in run.items()}
    takes = game.symbols.procedures[roll].takes
    shown = {}
    for name, values in taken.items():
        if name in takes and takes[name].count > 1:
            shown[name] = spelt(values[: takes[name].count])
        else:
            shown[name] = spelt(values[0]) if len(set(values)) == 1 else "(varies)"
    return {name: text for name, text in shown.items() if name not in given}


def sweep(inputs: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """Every combination of the inputs, where one is a list, a range, or text such as `1..3`."""
    choices: list[Any] = []
    for value in inputs.values():
        found = swept_range(value) if isinstance(value, str) else None
        if found and found.low is not None and found.high is not None:
            value = range(found.low, found.high + 1) or range(found.low, found.high - 1, -1)
        choices.append(value if isinstance(value, (list, range)) else [value])
    if prod(map(len, choices)) > MAX_SWEEP:
        with blaming_the_call():
            raise error(f"this sweep is over the limit of {MAX_SWEEP:,} cases")
    return (dict(zip(inputs, values, strict=True)) for values in product(*choices))


def _exact(value: object) -> bool:
    return AtLeast not in (map(type, value) if isinstance(value, tuple) else (type(value),))


def in_order(game: Game, roll: str, by: str, values: Collection[Any]) -> list[Any]:
    """Results as the rules list them, or else rising."""
    signature, table = game.symbols.procedures.get(roll), game.symbols.tables.get(roll)
    declared = signature.gives[by].values if signature and by in signature.gives else None
    if not signature and table and table.columns:
        declared = tuple(dict.fromkeys(row.cells[0] for row in table.rows))
    if isinstance(declared, tuple) and set(map(type, values)) != {int}:
        listed = [value for value in declared if value in values]
        if len(listed) == len(values):
            return listed
    try:
        return sorted(values)
    except TypeError:
        return sorted(values, key=lambda v: (0, v, "") if isinstance(v, int) else (1, 0, str(v)))
