"""Questions made of independent parts, which are solved apart and then put together."""

import json
from fractions import Fraction
from textwrap import dedent

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from icepool import d, d6, d8, d20

from rulepress.analysis.odds import odds
from rulepress.analysis.subtotals import adds_to, with_subtotals
from rulepress.diagnostics import GameError
from tests.analysis.small_rules import WORLD, brute_force, game_with
from tests.support.games import game_of

own = st.sampled_from(
    ["d2", "d2 + k", "max(d2, d2)", "(d2 > d2)", "bump(1)", "roll(luck)", "y + d2", "1"]
)
comprehension = st.builds(
    "[{} for i in {}{}]".format,
    own,
    st.sampled_from(["range(2)", "range(k)"]),
    st.sampled_from(["", " if d2 == 1", " if i > 0"]),
)
use = st.sampled_from(
    [
        "x += sum(found)",
        "x += max(found, default=7)",
        "x += min(found, default=len(found))",
        "x += sum(found) + len(found)",
        "x += max(found, default=0) - min(found, default=0)",
        "if all(found): t += 1",
        "if any(found): x += len(found)",
        "if d2 == 1: found = [4, 5]\nx += sum(found)",
        "same = found\nx += sum(same)\nt += len(found)",
    ]
)
change = st.builds(
    "{} {}".format, st.sampled_from(["x +=", "x -=", "t -=", "y =", "x = 2 * x +", "x ="]), own
)
line = st.one_of(
    change,
    st.builds("if {} > 1: {}".format, own, change),
    st.builds("y = d3\nif y == 3: {}\nelif y == 2: {}".format, change, change),
    st.builds("if d2 == 1:\n  y = d2\n  if y > 1: {}\nelse:\n  {}\n  {}".format, *[change] * 3),
    st.builds("for i in [2, 1]:\n  if d2 < i: {}".format, change),
    st.builds("found = {}\n{}".format, comprehension, use),
)


@settings(max_examples=120)
@given(st.sampled_from(["x = d2", "x, t = d2, d2", "x = d12"]), st.lists(line, max_size=2))
def test_parts_come_to_the_odds_of_brute_force(start, lines):
    game = game_with("\n".join([start, *lines]))
    for inputs in ({"k": 0}, {"k": 2}):
        expected = brute_force(game, inputs)
        assume(expected)
        assert odds(game, "main", inputs, "[x, t]").chances == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            "for i in range(9):\n  y = d100\n  if y > 95: x += 2d8\n  elif y > 45: x += d8 + k",
            9 @ d20.map(lambda face: 2 @ d8 if face == 20 else d8 + 1 if face > 9 else 0),
        ),
        (
            "x = 99\nfor i in range(9):\n  if d100 + 5 > d100 + 55: x = max(0, x - d20)",
            (99 - 9 @ (d(100) > d(100) + 50).if_else(d20, 0)).clip(0, None),
        ),
        (
            "x = max(d200, d200) - min(d200, d200)",
            d(200).highest(2) - d(200).lowest(2),
        ),
        ("x = max([roll(4d6kh3) for i in range(6)])", d6.highest(4, 3).highest(6)),
        ("scores = [roll(4d6kh3) for i in range(6)]\nx = sum(scores)", 6 @ d6.highest(4, 3)),
        ("x = d200\nfor i in range(3): x -= d200", d(200) - 3 @ d(200)),
    ],
)
def test_questions_with_too_many_ways_to_list_equal_icepool(lines, expected):
    chances = {v: Fraction(w, expected.denominator()) for v, w in expected.items()}
    assert odds(game_with(lines), "main").chances == chances


def test_exploding_dice_leave_the_same_remainder_in_a_running_total():
    added, multiplied = (
        odds(game_with(f"x = d20\nfor i in range(2): x = {total} + d4!"), "main")
        for total in ("x", "x * 1")
    )
    assert added == multiplied
    assert added.remainder


@pytest.mark.parametrize("sign", ["+", "-"])
def test_only_the_furthest_total_may_pass_the_limit_on_numbers(sign):
    def furthest(gap):
        lines = f"x = {sign}({10**15 - gap} + d20)\ny = d2\nx {sign}= y"
        return max(map(abs, odds(game_with(lines), "main").chances))

    assert furthest(22) == 10**15
    with pytest.raises(GameError, match="a number here is over the limit"):
        furthest(21)


def test_a_list_is_not_folded_for_a_use_that_may_not_come():
    result = odds(
        game_with("rolls = [d4! for i in range(2)]\nx = k and max(rolls)"), "main", {"k": 0}
    )
    assert (result.chances, result.remainder) == ({0: 1}, 0)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("x = d6\nif d2 == 1: x += 6 // (d2 - 1)", "divides by zero"),
        ("if d2 == 1: z = d6\nif d2 == 1: z += d2\nx = z", "no value"),
        ("x = d6\nrequire(d2 + d2 > 2, 'Too low')", "Too low"),
        ("rolls = [d2 for i in range(2) if d2 == 1]\nx = max(rolls)", "empty"),
    ],
)
def test_a_failure_in_a_part_names_its_line(lines, cause):
    with pytest.raises(GameError, match=cause) as failure:
        odds(game_with(lines), "main")
    assert failure.value.problems[0].span.line == WORLD.count("\n") + 2


def test_parts_leave_room_for_the_longest_chain_of_calls():
    def procedure(lines):
        return {"gives": {"x": "number"}, "do": lines}

    lines = dedent("""
        x = d2
        for i in range(1):
          y = d2
          for j in range(1):
            if d2 == 1:
              if p{}() > d2: y -= 1
          x -= y
    """)
    chain = {f"p{n}": procedure(lines.format(n + 1)) for n in range(49)}
    game = game_of(json.dumps({"procedures": chain | {"p49": procedure("x = 1")}}))
    assert sum(odds(game, "p0").chances.values()) == 1


def test_a_running_total_is_only_added_to():
    assert adds_to("v_x", "bounded(((v_x + v_1) - (v_2 * 3)))")
    others = "(v_x + v_x)", "(v_1 - v_x)", "((v_x + 1) % 3)", "max(v_x + 1, 0)", "(v_1 + 1)"
    assert not any(adds_to("v_x", code) for code in others)


def test_no_subtotal_is_taken_from_a_comparison_that_may_not_be_made():
    assert with_subtotals("(0 < v_a < ((v_b + (6 // v_a)) + v_c))")[0] == ()
    assert with_subtotals("(0 < ((v_b + v_a) + v_c))")[0] == (("v_0sum", "v_b + v_a"),)
