"""The stages of the solver, which run a step over weighted states and merge the equal ones."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from operator import itemgetter
from typing import Any

from rulepress.analysis.odds.weights import Weights, merged
from rulepress.analysis.slicing import Layout, State
from rulepress.language.distribution import added
from rulepress.language.unbounded import Undecided

#: Each outcome with its weight, and the weight of certainty.
Outcomes = tuple[Collection[tuple[Any, int]], int]
Stage = Callable[[Weights], Weights]
#: Parts states by the way that each of them takes.
Split = Callable[[dict[State, int]], dict[int, dict[State, int]]]
Tick = Callable[[int], None]

#: Weights of this many bits make a case cost double.
_LONG_BITS = 2_000
#: Fewer totals than this are quicker to add to one by one.
_MANY_TOTALS = 10


def mapping(step: Callable[[State], State], tick: Tick, cost: int) -> Stage:
    """Each state becomes one other."""

    def stage(weights: Weights) -> Weights:
        states, total = weights
        tick(len(states) * cost)
        out: dict[State, int] = {}
        for state, weight in states.items():
            try:
                after = step(state)
            except Undecided:
                continue
            out[after] = out.get(after, 0) + weight
        return out, total

    return stage


def sorting(step: Callable[[State], tuple[int, State]], tick: Tick, cost: int) -> Split:
    """`step` gives the way that a state takes, and the state that it becomes."""

    def split(states: dict[State, int]) -> dict[int, dict[State, int]]:
        tick(len(states) * cost)
        parts: dict[int, dict[State, int]] = defaultdict(dict)
        for state, weight in states.items():
            try:
                way, after = step(state)
            except Undecided:
                continue
            out = parts[way]
            out[after] = out.get(after, 0) + weight
        return parts

    return split


def spreading(
    spread: Callable[[State], Outcomes], step: Callable[[State, Any], State], tick: Tick, cost: int
) -> Stage:
    """Each state goes on with each of its outcomes."""

    def stage(weights: Weights) -> Weights:
        states, total = weights
        # All is paid for first, so that too much is refused before it is begun.
        paid = []
        for state, weight in states.items():
            try:
                outcomes, whole = spread(state)
            except Undecided:
                continue
            tick(cost * len(outcomes) * (1 + (weight * whole).bit_length() // _LONG_BITS))
            paid.append((state, weight, outcomes, whole))
        by_total: dict[int, dict[State, int]] = defaultdict(dict)
        for state, weight, outcomes, whole in paid:
            out = by_total[whole]
            for outcome, ways in outcomes:
                try:
                    after = step(state, outcome)
                except Undecided:
                    continue
                out[after] = out.get(after, 0) + weight * ways
        return merged([(out, total * whole) for whole, out in by_total.items()])

    return stage


def sharing(
    stage: Stage, entry: Layout, end: Layout, used: set[str], tick: Tick, cost: int
) -> Stage:
    """Runs the stage once for all the states that differ only in variables that it leaves alone."""
    seen_of, alone = picker(entry, [name for name in entry if name in used]), set(entry) - used
    # From a result and then a state, each variable that is left alone is the state's.
    joined = picker([*("" if name in alone else name for name in end), *entry], end)

    def shared(weights: Weights) -> Weights:
        states, total = weights
        groups = defaultdict(list)
        for state in states:
            groups[seen_of(state)].append(state)
        if 2 * len(groups) > len(states):
            return stage(weights)
        by_total: dict[int, dict[State, int]] = defaultdict(dict)
        for group in groups.values():
            results, whole = stage(({group[0]: 1}, 1))
            out = by_total[whole]
            for state in group:
                weight = states[state]
                tick(cost * len(results) * (1 + (weight * whole).bit_length() // _LONG_BITS))
                for result, ways in results.items():
                    after = joined(result + state)
                    out[after] = out.get(after, 0) + weight * ways
        return merged([(out, total * whole) for whole, out in by_total.items()])

    return shared


def adding(stage: Stage, before: int, after: int, tick: Tick, cost: int) -> Stage:
    """For a stage that only adds to one number, whose places in the states are given.

    It runs for the least total alone, and what it adds to that is added to all the others.
    """

    def added_up(weights: Weights) -> Weights:
        if len(weights[0]) < _MANY_TOTALS:
            return stage(weights)
        groups = _numbers_at(before, weights[0])
        plain = all(type(state[before]) is int for state in weights[0])
        if not plain or _MANY_TOTALS * len(groups) > len(weights[0]):
            return stage(weights)
        parts = []
        for (left, right), totals in groups.items():
            least = min(totals)
            results, whole = stage(({(*left, least, *right): 1}, 1))
            # If any total passes the limit on numbers, the least or the greatest does.
            stage(({(*left, max(totals), *right): 1}, 1))
            bits = sum((weight * whole).bit_length() // _LONG_BITS for weight in totals.values())
            tick(cost * len(results) * (len(totals) + bits))
            for (start, end), sums in _numbers_at(after, results).items():
                amounts = [(number - least, ways) for number, ways in sums.items()]
                found = added(totals.items(), amounts).items()
                parts.append(({(*start, n, *end): ways for n, ways in found}, weights[1] * whole))
        return merged(parts)

    return added_up


def _numbers_at(at: int, states: dict[State, int]) -> dict[tuple[State, State], dict[Any, int]]:
    """The weights of one variable's values, by what states hold to its left and to its right."""
    groups: dict[tuple[State, State], dict[Any, int]] = defaultdict(dict)
    for state, weight in states.items():
        groups[state[:at], state[at + 1 :]][state[at]] = weight
    return groups


def picker(held: Sequence[str], wanted: Iterable[str]) -> Callable[[State], State]:
    """From a tuple of what is held to a tuple of what is wanted. The first of a name counts."""
    position = {name: at for at, name in reversed([*enumerate(held)])}
    positions = [position[name] for name in wanted]
    if len(positions) > 1:
        return itemgetter(*positions)
    return itemgetter(slice(positions[0], positions[0] + 1) if positions else slice(0))
