from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulepress.language.dice import custom_die, make_dice, parse_dice
from rulepress.language.distribution import pools, totals
from rulepress.language.failures import OverLimit, RuleFailure
from rulepress.language.ranges import Range, parse_range
from rulepress.language.unbounded import AtLeast

quick = settings(max_examples=120)


def chances(distribution):
    outcomes, total = distribution
    return {v: Fraction(w, total) for v, w in outcomes if not isinstance(v, AtLeast)}


def icepool_chances(die):
    return {v: Fraction(w, die.denominator()) for v, w in die.items() if w}


def every_throw(dice):
    """Each way in which the dice can fall, one face at a time, with its chance."""
    waiting = [()]
    while waiting:
        faces = waiting.pop()
        left, chance = list(faces), Fraction(1)

        def next_face(possible, faces=faces, left=left):
            nonlocal chance
            if not left:
                waiting.extend((*faces, face) for face in possible)
                raise LookupError
            chance /= len(possible)
            return left.pop(0)

        try:
            yield dice.throw(next_face), chance
        except LookupError:
            continue


@st.composite
def small_dice(draw):
    die = custom_die(draw(st.lists(st.integers(-2, 6), min_size=1, max_size=4)))
    dice = make_dice(draw(st.integers(0, 3)), die)
    if draw(st.booleans()):
        dice = dice.marking("rerolls", (draw(st.integers(-2, 3))).__ge__)
    if draw(st.booleans()):
        dice = dice.keeping(draw(st.integers(0, 4)), draw(st.booleans()))
    if draw(st.booleans()):
        dice = dice.marking("successes", (draw(st.integers(0, 5))).__le__)
    return dice


@quick
@given(small_dice())
def test_distributions_equal_brute_force(dice):
    by_total, by_pool = Counter(), Counter()
    for throw, chance in every_throw(dice):
        by_total[throw.total] += chance
        by_pool[throw.pool] += chance
    assert chances(totals(dice)) == by_total
    assert chances(pools(dice)) == by_pool


@quick
@given(st.integers(1, 30), st.integers(1, 12), st.integers(1, 5), st.booleans())
def test_kept_dice_equal_icepool(amount, sides, keep, highest):
    pool = icepool.d(sides).pool(amount)
    expected = (pool.highest(keep) if highest else pool.lowest(keep)).sum()
    dice = make_dice(amount, sides).keeping(keep, highest)
    assert chances(totals(dice)) == icepool_chances(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2D6", 2 @ icepool.d6),
        ("3d6 - 3", 3 @ icepool.d6 - 3),
        ("2d6−2d6", 2 @ icepool.d6 - 2 @ icepool.d6),
        ("d66", 10 * icepool.d6 + icepool.d6),
        ("d%", icepool.d100),
        ("4dF", 4 @ icepool.Die([-1, 0, 1])),
        ("2d20kl1", icepool.d20.lowest(2)),
        ("4d6k3+d4", icepool.d6.highest(4, 3) + icepool.d4),
    ],
)
def test_notation(text, expected):
    assert chances(totals(parse_dice(text))) == icepool_chances(expected)


@pytest.mark.parametrize(("amount", "sides", "keep"), list(product([1, 3], [2, 6], [1, 3])))
def test_exploding_dice_are_exact_below_their_tail(amount, sides, keep):
    ours = chances(totals(make_dice(amount, sides).marking("explodes").keeping(keep, True)))
    theirs = icepool_chances(icepool.d(sides).explode(depth=12).pool(amount).highest(keep).sum())
    assert all(ours.get(total) == theirs.get(total) for total in range(12 * sides))
    assert 1 - sum(ours.values()) < 1e-9


@pytest.mark.parametrize("text", ["", "7", "d", "2d", "dog", "2d6 7", "2d6 +", "3:1"])
def test_other_text_is_not_dice(text):
    assert parse_dice(text) is None


def test_impossible_dice_are_refused():
    with pytest.raises(OverLimit, match="1,000"):
        parse_dice("1000000d6")
    with pytest.raises(RuleFailure, match="never end"):
        parse_dice("d1!")
    with pytest.raises(OverLimit):
        totals(parse_dice("1000d1000"))


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("07", 7, 7),
        ("010", 10, 10),
        ("00", 100, 100),
        ("91-00", 91, 100),
        ("00-09", 0, 9),
        ("3–4", 3, 4),
        ("3 - 4", 3, 4),
        ("5+", 5, None),
        ("..4", None, 4),
        ("6-", None, 6),
        ("-1", -1, -1),
        ("−2", -2, -2),
        ("-3--1", -3, -1),
        ("-3..+3", -3, 3),
    ],
)
def test_ranges_as_authors_type_them(text, low, high):
    assert parse_range(text) == Range(low, high)
