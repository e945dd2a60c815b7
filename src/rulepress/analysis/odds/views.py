"""The ways for a pool of dice to fall, as far as a view tells them apart."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import accumulate, count, islice
from math import comb
from typing import Any, NamedTuple

from rulepress.analysis.odds.stages import Tick
from rulepress.analysis.odds.weights import Weights
from rulepress.language.dice import Dice, Term
from rulepress.language.distribution import check_pools, pools, sides_of, ways_around
from rulepress.language.failures import OverLimit
from rulepress.language.limits import MAX_ITEMS
from rulepress.language.runtime import compared

#: Weights of this many bits, or pools of this many dice, make a case cost double.
_LONG_BITS, _MANY_DICE = 500, 50
#: What it costs to count one way for the dropped dice to fall, and to mark a run of equal dice.
_CASES_PER_WAY, _CASES_PER_RUN = 3, 5


class View(NamedTuple):
    """What a rule looks at."""

    total: bool = False
    #: Positions in the sorted pool, which count from its end if negative.
    places: frozenset[int] = frozenset()
    #: The comparison of each count. The number that it compares to comes with the dice.
    counts: tuple[str, ...] = ()
    #: The sizes of the sets of equal dice, among these faces or else among all.
    sets: tuple[tuple[int, ...] | None, ...] = ()


def unlike_pools(dice: Dice, view: View, limits: Sequence[Any], tick: Tick) -> Weights:
    """One pool for all that look alike, with the weight of them all.

    Goes face by face, and merges the pools that have the same mark so far.
    """
    term = dice.only_term()
    kept = len(term.kept_positions())
    if not kept or term.successes is not None or not all(isinstance(n, int) for n in limits):
        return _listed(dice)
    sides, total, tail = sides_of(term)
    total **= term.amount
    cost = 1 + total.bit_length() // _LONG_BITS + kept // _MANY_DICE
    per_side = cost * _CASES_PER_WAY * kept * (1 + term.amount - kept) + len(sides) // 20
    # A view is counted again for each limit, and a list only once.
    if (limits or kept == 1) and comb(len(sides) + kept - 1, kept) <= per_side * len(sides):
        with suppress(OverLimit):
            return _listed(dice)
    mark_of = _marking(term, max(abs(side.score) for side in sides), view, limits)
    # For each number of dice, the weight of each mark.
    levels: list[dict[int, int]] = [{0: 1}, *({} for _ in range(kept))]
    pool_of: dict[int, tuple[int, ...]] = {0: ()}
    for edge, (_, face, each) in enumerate(sides):
        if face == tail:
            continue
        tick(per_side)
        ending = ways_around(term, sides, edge)
        for held in reversed(range(kept)):
            before, room = levels[held].items(), kept - held
            for times in range(1 if edge + 1 < len(sides) else room, room + 1) if before else ():
                tick(cost * (len(before) + _CASES_PER_RUN))
                ways = ending[held] if times == room else comb(held + times, times) * each**times
                more, run, out = mark_of(face, held, times), (face,) * times, levels[held + times]
                for mark, weight in before:
                    if (after := mark + more) in out:
                        out[after] += weight * ways
                    else:
                        out[after], pool_of[after] = weight * ways, pool_of[mark] + run
                check_pools(dice, len(out), held + times)
    return {tuple(sorted(pool_of[mark])): weight for mark, weight in levels[kept].items()}, total


def _listed(dice: Dice) -> Weights:
    outcomes, total = pools(dice)
    return dict(outcomes), total


def _marking(
    term: Term, largest: int, view: View, limits: Sequence[int]
) -> Callable[[int, int, int], int]:
    """A mark is one long number, with a slot for the number of dice and for each thing in view.

    This gives what a run of equal dice adds to it, from their face, their start and their number.
    """
    kept = len(term.kept_positions())
    width = (2 * kept * largest + MAX_ITEMS).bit_length()
    slots = (1 << width * slot for slot in count(1))
    total = next(slots) if view.total else 0
    places = [total + (next(slots) if {at, at - kept} & view.places else 0) for at in range(kept)]
    up_to = [0, *accumulate(places if (term.keep or 0) < 0 else reversed(places))]
    tests = [(compared(*test), next(slots)) for test in zip(view.counts, limits, strict=True)]
    sets = [(Counter(faces), [*islice(slots, kept)]) for faces in view.sets]

    def mark_of(face: int, start: int, times: int) -> int:
        mark = times + face * (up_to[start + times] - up_to[start])
        for passes, slot in tests:
            mark += slot * times * passes(face)
        for faces, sizes in sets:
            mark += sizes[times - 1] * (faces[face] if faces else 1)
        return mark

    return mark_of
