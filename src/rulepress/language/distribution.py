"""Exact chances of dice, as whole-number weights.

A distribution of totals is a polynomial. Packed into one long integer, with a slot for each
total, Python's own multiplication convolves it.
"""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from math import ceil, comb, log
from typing import Any, NamedTuple

from rulepress.language.dice import Dice, Term
from rulepress.language.failures import OverLimit
from rulepress.language.limits import MAX_OUTCOMES
from rulepress.language.unbounded import at_least

#: What an endless result may leave uncounted.
NEGLIGIBLE = 1e-12
_MAX_BITS = 14_000_000
_MAX_PAIRS = 3_000_000


class Distribution(NamedTuple):
    """The weights fall short of `total` by whatever could not be counted."""

    outcomes: tuple[tuple[Any, int], ...]
    total: int


class Side(NamedTuple):
    """What one die can come to."""

    rank: int
    score: int
    weight: int


@lru_cache(maxsize=512)
def totals(dice: Dice) -> Distribution:
    """Each total with its weight. Exploding dice end in an `AtLeast`."""
    weights: dict[Any, int] = {dice.bonus: 1}
    whole = 1
    for term in dice.terms:
        outcomes, total = _term_totals(term._replace(scale=1))
        if len(weights) * len(outcomes) > _MAX_PAIRS:
            raise _too_many(dice)
        # A tail that is turned round has no least value, so it is not counted.
        counted = [one for one in outcomes if type(one[0]) is int or term.scale > 0]
        summed = added([(value * term.scale, ways) for value, ways in counted], weights.items())
        if len(summed) > MAX_OUTCOMES:
            raise _too_many(dice)
        weights, whole = summed, whole * total
    return Distribution(tuple(weights.items()), whole)


def added(
    first: Collection[tuple[Any, int]], second: Collection[tuple[Any, int]]
) -> dict[Any, int]:
    """The weight of each sum of two independent numbers."""
    sums: dict[Any, int] = {}
    for value, weight in first:
        for other, ways in second:
            both = value + other
            sums[both] = sums.get(both, 0) + weight * ways
    return sums


@lru_cache(maxsize=512)
def pools(dice: Dice) -> Distribution:
    """Each sorted tuple of kept dice with its weight."""
    term = dice.only_term()
    sides, total, tail = sides_of(term)
    kept = len(term.kept_positions())
    check_pools(dice, comb(len(sides) + kept - 1, kept), kept)
    if not kept:
        return Distribution((((), 1),), 1)
    total **= term.amount
    if len(sides) * kept * (term.amount - kept) * (1 + total.bit_length() // 500) > _MAX_PAIRS:
        raise _too_many(dice)
    ways = [ways_around(term, sides, edge) for edge in range(len(sides))]
    weights: dict[tuple[int, ...], int] = {}

    def complete(better: tuple[int, ...], weight: int, start: int) -> None:
        """Every pool that goes on from these dice with the sides from `start`."""
        held = len(better)
        for edge in range(start, len(sides)):
            _, score, each = sides[edge]
            pool = tuple(sorted(better + (score,) * (kept - held)))
            if pool[-1] != tail:
                weights[pool] = weights.get(pool, 0) + weight * ways[edge][held]
            for times in range(kept - held - 1, 0, -1) if edge + 1 < len(sides) else ():
                orders = comb(held + times, times) * each**times
                complete(better + (score,) * times, weight * orders, edge + 1)

    complete((), 1, 0)
    return Distribution(tuple(weights.items()), total)


def check_pools(dice: Dice, amount: int, size: int) -> None:
    if amount * max(1, size // 10) > MAX_OUTCOMES:
        hint = "keep or count inside the roll, as in `roll(highest(30d10, 3))` or `count(9d6 >= 5)`"
        raise _too_many(dice, hint)


def _too_many(dice: object, hint: str = "use fewer or smaller dice") -> OverLimit:
    limit = f"{MAX_OUTCOMES:,} results and {_MAX_PAIRS:,} steps"
    return OverLimit(f"counting every way for {dice} to fall is over the limit of {limit}", hint)


def sides_of(term: Term) -> tuple[list[Side], int, int | None]:
    """One die's results, the best to keep first; their total weight; and where its tail starts."""
    plain = Counter(term.faces)
    size = len(term.faces)
    first, total = plain, size
    if term.rerolls:
        again = sum(plain[face] for face in term.rerolls)
        first = Counter(
            {face: n * again + (face not in term.rerolls) * n * size for face, n in plain.items()}
        )
        total *= size
    tail = None
    if term.explodes:
        weights, total, tail = _exploded(term, first, total)
        sides = [Side(score, score, weight) for score, weight in weights.items()]
    else:
        sides = [Side(face, term.score(face), weight) for face, weight in first.items()]
    return sorted(sides, reverse=(term.keep or 0) >= 0), total, tail


def _exploded(term: Term, first: Counter[int], total: int) -> tuple[Counter[int], int, int]:
    plain = Counter(term.faces)
    size = len(term.faces)
    again = sum(plain[face] for face in term.explodes) / size
    depth = ceil(
        log(NEGLIGIBLE) / log(again) + 2 * len(term.kept_positions()) * again / (1 - again)
    )
    scores = [term.score(face) for face in term.explodes]
    tail = depth * max(scores) + len(term.kept_positions()) * max(map(term.score, term.faces))
    rounds = ceil(tail / min(scores))
    if rounds * rounds * len(plain) * len(set(scores)) > _MAX_PAIRS or tail > MAX_OUTCOMES:
        raise _too_many(term)
    done: Counter[int] = Counter()
    going = Counter({0: 1})
    for throw in range(rounds):
        still: Counter[int] = Counter()
        later = size ** (rounds - 1 - throw)
        for so_far, weight in going.items():
            for face, ways in (plain if throw else first).items():
                score = min(so_far + term.score(face), tail)
                if face in term.explodes and score < tail:
                    still[score] += weight * ways
                else:
                    done[score] += weight * ways * later
        going = still
    return done, total * size ** (rounds - 1), tail


def ways_around(term: Term, sides: list[Side], edge: int) -> list[int]:
    """For each number of better dice, the ways for the last kept die to show the side `edge`."""
    amount, kept = term.amount, len(term.kept_positions())
    equal = sides[edge].weight
    worse = sum(side.weight for side in sides[edge + 1 :]) if kept < amount else 0
    return [
        comb(amount, better)
        * sum(
            comb(amount - better, low) * worse**low * equal ** (amount - better - low)
            for low in range(amount - kept + 1)
        )
        for better in range(kept)
    ]


@lru_cache(maxsize=512)
def _term_totals(term: Term) -> Distribution:
    kept = len(term.kept_positions())
    if not kept:
        return Distribution(((0, 1),), 1)
    sides, total, tail = sides_of(term)
    if term.amount == 1 and tail is None:
        weights: Counter[int] = Counter()
        for side in reversed(sides):
            weights[side.score] += side.weight
        return Distribution(tuple(weights.items()), total)
    total **= term.amount
    least = min(side.score for side in sides)
    span = max(side.score for side in sides) - least
    slots = kept * span + 1 if tail is None else tail - kept * least
    width = total.bit_length() // 8 + 1
    bits = slots * width * 8
    if kept == term.amount:
        too_many = bits * (1 if tail is None else 4) > _MAX_BITS
    else:
        work = len(sides) * kept * (bits // 300 + term.amount * (1 + width // 30)) + len(sides) ** 2
        too_many = work > _MAX_PAIRS or bits > _MAX_BITS // 30
    if too_many or slots > MAX_OUTCOMES:
        raise _too_many(term)
    mask = (1 << bits) - 1
    shifts = [(side.score - least) * width * 8 for side in sides]
    if kept == term.amount:
        one = sum(side.weight << shift for side, shift in zip(sides, shifts, strict=True))
        packed = 1
        for bit in f"{kept:b}":
            packed = packed * packed & mask
            packed = packed * one & mask if bit == "1" else packed
    else:
        packed = better = 0
        for edge, shift in enumerate(shifts):
            part = 0
            for at_edge, ways in enumerate(reversed(ways_around(term, sides, edge)), 1):
                part = part * better + (ways << shift * at_edge) & mask
            packed += part
            better += sides[edge].weight << shift
    data = packed.to_bytes(slots * width, "little")
    outcomes: list[tuple[Any, int]] = [
        (kept * least + slot, weight)
        for slot in range(slots)
        if (weight := int.from_bytes(data[slot * width : (slot + 1) * width], "little"))
    ]
    if tail is not None:
        outcomes.append((at_least(tail), total - sum(weight for _, weight in outcomes)))
    return Distribution(tuple(outcomes), total)
