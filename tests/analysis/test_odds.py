from collections import Counter
from fractions import Fraction
from math import sqrt

import icepool
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rulepress.analysis.odds import odds, sweep
from rulepress.diagnostics import GameError, UsageError
from rulepress.engine.answerers import SeededDice
from rulepress.engine.machine import Machine
from rulepress.engine.state import new_state
from rulepress.model.load import blank_game
from tests.analysis.small_rules import WORLD, brute_force, game_with
from tests.support.games import game_of, shipped

plain = st.sampled_from(["x", "y", "t", "k", "1", "2", "len(bag)", "sum([b.n for b in bag])"])
chancy = st.sampled_from(["d2", "d3", "highest(2d2)", "bump(y)", "roll(luck)", "draw([x, 1, 1])"])
value = st.one_of(
    plain,
    chancy,
    st.builds("{} {} {}".format, plain, st.sampled_from("+-*"), plain | chancy),
    st.builds("({} if {} > {} else {})".format, chancy, plain, plain, plain),
    st.builds("max({}, {}) - ({} > {})".format, chancy, plain, chancy, plain | chancy),
    st.sampled_from(["half()", "half(abs(x))", "d2 + x + d2 - d2", "(y and 4 // y) + d2"]),
)
simple = st.one_of(
    st.builds("{} {} {}".format, st.sampled_from("xyt"), st.sampled_from(["=", "+="]), value),
    st.builds("add(bag, n={})".format, value),
)
line = st.one_of(
    simple,
    st.builds("if {} > 1 and {} < 3: {}\nelse: {}".format, plain, value, simple, simple),
    st.builds("if {} > 2: {}\nelif {} > 1: {}".format, plain, simple, value, simple),
    st.builds("x, y = {}, {}".format, value, value),
    st.builds("for y in [2, 0]: {}".format, simple),
    st.builds("for i in range(k): {}".format, simple),
    st.builds("for b in bag: b.n += {}".format, plain),
    st.builds("n = 0\nwhile n < 2 and d2 == 1:\n  n += 1\n  {}".format, simple),
)


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(line, min_size=1, max_size=3))
def test_the_solver_equals_brute_force(lines):
    game = game_with("\n".join(lines))
    # One game answers them all, so that what it remembers of one question meets the next.
    for inputs in ({"k": 0}, {"k": 2}, {}):
        expected = brute_force(game, inputs)
        assume(expected)
        assert odds(game, "main", inputs, "[x, t]").chances == expected
        alone = Counter()
        for (x, _), chance in expected.items():
            alone[x] += chance
        assert odds(game, "main", inputs).chances == alone


pool = st.sampled_from(
    [
        "4d3",
        "dice(k + 3, dF)",
        "highest(4d3, 3)",
        "lowest(4d3, 3)",
        "reroll(3d3 == 1)",
        "dice(3, die(-9, 1, 1, 3))",
    ]
)
look = st.one_of(
    st.sampled_from(["p", "q[0]", "p[1]", "p[-2]", "p[y]", "max(p)", "lowest(q)", "len(p)"]),
    st.sampled_from(["highest(p, 2)", "lowest(p, 2)[1]", "highest(p, k)", "(2 in p)", "bump(p)"]),
    st.builds(
        "count(p {} {})".format,
        st.sampled_from(["==", "!=", "<", ">="]),
        st.sampled_from(["2", "-1", "k", "y", "t", "k + 1", "max(p)"]),
    ),
    st.builds(
        "{}([{} for n in {}]){}".format,
        st.sampled_from(["max", "sum", "min"]),
        st.sampled_from(["count(p == n) ** 2", "count(p == n) * n", "count(p >= n)"]),
        st.sampled_from(["p", "q", "between(1, 3)", "[1, 1, 2]"]),
        st.sampled_from(["", " + [count(p == n) for n in p][0]"]),
    ),
)
looking = st.one_of(
    st.builds("{} += {}".format, st.sampled_from("xxt"), look),
    st.builds("if {} > 1: y = 2".format, look),
    st.builds("for i in range(2):\n  x += {}\n  y = 2 - y".format, look),
    st.just("if d2 == 1: q = roll(3d2)"),
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(pool, st.lists(looking, min_size=1, max_size=3))
def test_pools_that_look_alike_merge_to_the_odds_of_brute_force(dice, lines):
    game = game_with("\n".join([f"p = roll({dice})", "q = p", *lines]))
    for inputs in ({"k": 0}, {"k": 1}):
        expected = brute_force(game, inputs)
        assume(expected)
        assert odds(game, "main", inputs, "[x, t]").chances == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("p = 30d10\nx = p[0] + p[-1]", icepool.d10.pool(30)[1, ..., 1].sum()),
        ("p = 15d10\nx = max([count(p == n) for n in p])", icepool.d10.pool(15).largest_count()),
        (
            "p = 20d10\nif k > 0: x = count(p >= t) - count(p == k)",
            20 @ icepool.d10.map(lambda face: (face >= 2) - (face == 1)),
        ),
        (
            "for i in range(2):\n  p = 25d12\n  x += highest(p, 2)",
            2 @ icepool.d12.highest(25, 2),
        ),
    ],
)
def test_pools_with_too_many_ways_to_list_equal_icepool(lines, expected):
    chances = {v: Fraction(w, expected.denominator()) for v, w in expected.items()}
    assert odds(game_with(lines), "main").chances == chances


def test_exploding_pools_leave_the_same_remainder_however_they_are_looked_at():
    viewed = odds(game_with("p = roll(lowest(4d12!, 2))\nx = count(p > 12) + min(p[0], 3)"), "main")
    listed = odds(
        game_with("p = roll(lowest(4d12!, 2))\nx = count(p > 12) + min(p[y - 1], 3)"), "main"
    )
    assert viewed == listed
    assert viewed.remainder


def test_a_count_that_is_never_made_needs_no_limit():
    game = game_with("if k > 1: n = 2\np = roll(3d2)\nif k > 1: x = count(p >= n)")
    assert odds(game, "main", {"k": 0}).chances == {0: 1}


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("2d6-2d6 >= 3", 2 @ icepool.d6 - 2 @ icepool.d6 >= 3),
        ("highest(30d10, 3)", icepool.d10.highest(30, 3)),
        ("count(40d6 >= 5)", 40 @ icepool.Die([0, 0, 0, 0, 1, 1])),
        ("max(d8, d6) * 2", icepool.highest(icepool.d8, icepool.d6) * 2),
        ("dice(d3, 6)", icepool.d3 @ icepool.d6),
        ("reroll(3d6 <= 2)", 3 @ icepool.d6.reroll([1, 2], depth=1)),
        (
            "10d6 + 10d8 + 10d12 - 10d20",
            10 @ icepool.d6 + 10 @ icepool.d8 + 10 @ icepool.d12 - 10 @ icepool.d20,
        ),
        ("max(d99, d99) > min(d99, d99)", icepool.d(99).highest(2) > icepool.d(99).lowest(2)),
        ("2d6! >= 15", 2 @ icepool.d6.explode(depth=5) >= 15),
        ("min(d4!, 9)", icepool.d4.explode(depth=5).clip(None, 9)),
    ],
)
def test_expressions_equal_icepool(expression, expected):
    result = odds(blank_game(), expression)
    assert result.chances == {v: Fraction(w, expected.denominator()) for v, w in expected.items()}
    assert result.remainder == 0


@pytest.mark.parametrize(
    ("game", "roll", "inputs", "by"),
    [
        (shipped("orbitfall"), "action_roll", {"stat": 2}, "hit"),
        (game_with("while t > 0 and x < 4:\n  x += d2 - 1\n  t -= d2 - 1"), "main", {}, "x"),
        (game_with("x = count(explode(3d6) >= 5) + lowest(reroll(2d4 == 1))"), "main", {}, "x"),
    ],
)
def test_seeded_rolling_agrees_with_the_solver(game, roll, inputs, by):
    rolls, seen = 6000, Counter()
    machine = Machine(game, SeededDice(7), new_state(game), logging=False)
    for _ in range(rolls):
        machine.state = new_state(game)
        seen[machine.run(roll, inputs)[by]] += 1
    chances = odds(game, roll, inputs).chances
    assert seen.keys() <= chances.keys()
    for result, chance in chances.items():
        assert abs(seen[result] - rolls * chance) <= 4 * sqrt(rolls * chance) + 1


@pytest.mark.parametrize(
    "aside",
    ["t += d2", "t = 1 // (t - t)", "t += d999 * d999 * d999", "while d2 == 1: t += 1"],
)
def test_what_another_call_wants_of_a_procedure_does_not_change_its_odds(aside):
    game = game_of(f"""
        tracks: {{t: {{start: 2}}}}
        procedures:
          part:
            gives: {{r: number}}
            do: |
              r = t + d2
              {aside}
          main:
            takes: {{k: {{range: 0-1, default: 0}}}}
            gives: {{x: number}}
            do: |
              if k == 1:
                x = part()
                x += t
              else: x = part()
    """)
    result = odds(game, "main", {"k": 0})
    assert (result.chances, result.remainder) == ({3: Fraction(1, 2), 4: Fraction(1, 2)}, 0)


def test_a_refusal_comes_before_the_failure_that_it_guards_against():
    game = game_of("""
        procedures:
          pay:
            takes: {n: number}
            gives: {r: number}
            do: |
              require(n > 0, "Nobody is left")
              r = d2
          main:
            gives: {x: number}
            do: |
              crew = d2 - 1
              x = pay(crew) + 6 // crew
    """)
    with pytest.raises(GameError, match="Nobody is left"):
        odds(game, "main")


def test_text_tells_a_flag_from_a_number():
    game = game_with('a, b = d2, d2\ny = max(a > 1, 1)\nx = text(y, b) == "11"')
    assert odds(game, "main", by="[x, t]").chances == brute_force(game, {})


@pytest.mark.parametrize(
    "lines",
    [
        "p = roll(dice(k, 10000))\nx = p[{}] > 9",
        "n = d100\np = roll(highest(200d20, 3))\nx = count(p >= n) + p[{}]",
    ],
)
def test_pools_that_can_be_listed_are_not_refused_for_their_view(lines):
    viewed, listed = (odds(game_with(lines.format(at)), "main") for at in ("0", "y - 1"))
    assert viewed == listed


def test_a_variable_that_mixes_flags_and_numbers_comes_out_as_numbers():
    result = odds(game_with("if d2 == 1: y = d2 > 1"), "main", by="y")
    assert (repr([*result.chances]), result.mean) == ("[0, 1]", Fraction(3, 4))


def test_a_loop_that_can_go_back_is_solved_exactly():
    walk = game_with("x = 3\nwhile 0 < x < 10:\n  x += 1 if d3 == 1 else -1")
    ruin = Fraction(2**3 - 1, 2**10 - 1)
    assert odds(walk, "main").chances == {0: 1 - ruin, 10: ruin}


def test_endless_results_state_their_remainder():
    for result in (odds(game_with("while d6 < 6: x += 1"), "main"), odds(blank_game(), "d6! - 1")):
        assert result.chances[0] == Fraction(1, 6)
        assert 0 < result.remainder < 1e-11
        assert sum(result.chances.values()) + result.remainder == 1


def test_a_rule_that_calls_itself_states_its_remainder():
    result = odds(game_with("x = 1\nif d6 == 1: x = main() + main()"), "main")
    assert result.chances[2] == Fraction(25, 216)
    assert 0 < result.remainder < 1e-4


def test_a_rule_may_call_itself_nearly_to_the_limit():
    game = game_of("""
        procedures:
          count_up:
            takes: {n: number}
            gives: {x: number}
            do: |
              x = 0
              for _ in range(1):
                if n > 0: x = count_up(n - 1) + 1
    """)
    assert odds(game, "count_up", {"n": 45}).chances == {45: 1}


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("y = d2 - 1\nx = d2 + 1 // y + d2", "divides by zero"),
        ("y = 2\nx = sum(sorted(40d20))", "limit"),
        ("y = 2\nx = sum(sorted(highest(1000d10000, 1)))", "limit"),
    ],
)
def test_a_failure_names_its_line(lines, cause):
    with pytest.raises(GameError, match=cause) as failure:
        odds(game_with(lines), "main")
    assert failure.value.problems[0].span.line == WORLD.count("\n") + 2


@pytest.mark.parametrize("lines", ["while x < 9: x = d2", "while true: x += 1", "x = main()"])
def test_rules_that_never_end_are_refused(lines):
    with pytest.raises(GameError, match="limit") as failure:
        odds(game_with(lines), "main")
    assert failure.value.problems[0].span.line


def test_choices_take_their_default_or_what_is_stated():
    def chance_of_two_cargo(**choices):
        return odds(shipped("orbitfall"), "fracture_the_vein", choices, "cargo").chances[2]

    strong, weak = Fraction(91, 600), Fraction(238, 600)
    assert chance_of_two_cargo() == strong + weak
    assert chance_of_two_cargo(gain="quality") == strong


@pytest.mark.parametrize(
    ("roll", "inputs", "hint"),
    [
        ("action_rol", {}, "`action_roll`"),
        ("action_roll", {"stats": 1}, "`stat`"),
        ("action_roll", {"stat": 9}, "1–3"),
        ("action_roll", {"pressure": 11}, "0–10"),
        ("fracture_the_vein", {"gain": "void"}, "cargo"),
    ],
)
def test_a_wrong_call_is_the_callers(roll, inputs, hint):
    with pytest.raises(UsageError) as failure:
        odds(shipped("orbitfall"), roll, inputs)
    assert hint in failure.value.problems[0].hint


def test_a_sweep_is_every_combination():
    assert list(sweep({"a": "1..2", "b": "x", "c": [5, 6]})) == [
        {"a": a, "b": "x", "c": c} for a in (1, 2) for c in (5, 6)
    ]
