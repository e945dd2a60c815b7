"""Cases in which a plausible rule or claim could quietly give a wrong result."""

from fractions import Fraction
from textwrap import dedent, indent

import pytest

from rulepress.analysis.odds import assumed, odds
from rulepress.analysis.replay import replay
from rulepress.analysis.simulation.study import Arm, simulate
from rulepress.diagnostics import UsageError
from tests.support.games import game_of, problems_of, shipped
from tests.support.play import Table

WORLD = """\
options: {gritty: [off, on]}
sets: {gains: [cargo, quality]}
tracks: {cargo: {}, quality: {}, stance: {of: [calm, wary]}}
lists: {bag: {fields: {kind: [rope, lamp]}}}
tables: {arms: {columns: [Arm, Damage, Heavy], rows: {axe: [d8, Yes], dart: [d4, No]}}}
procedures:
  other: {do: total = 99}
  go:
    gives: {r: number}
    do: |
"""


def rules(lines, more=""):
    return WORLD + indent(dedent(lines).strip("\n"), " " * 6) + "\n" + dedent(more)


def chances(lines, **given):
    return odds(game_of(rules(lines)), "go", given).chances


@pytest.mark.parametrize(
    ("lines", "hint"),
    [
        ("r = highest(d6, d8)", "max(a, b)"),
        ("a = d20\nb = d20\nr = lowest(a, b)", "min(a, b)"),
        ("if stance == calm or wary: r = 1", " in ["),
        ("r = 1 if dart.heavy else 0", "`true` and `false`"),
        ("if gritty: r = 1", "gritty == off"),
        ("r = rope in bag.kind", "for one in bag"),
        ("size = d8\nr = roll(size)", "cannot hold dice"),
        ("size = axe.damage\nr = dice(2, size)", "cannot hold dice"),
        ("sides = 8\nr = roll(sides)", "d(sides)"),
        ("r = reroll(reroll(d6 == 1) == 2)", "one test"),
    ],
)
def test_a_line_that_would_mislead_is_refused(lines, hint):
    [problem] = problems_of(rules(lines))
    assert hint in problem.hint


def test_a_track_cannot_start_beyond_a_limit_that_moves():
    [problem] = problems_of("tracks: {vigor: {start: 2}, hp: {start: 10, max: 2 * vigor}}")
    assert problem.message == "`hp` starts at 10, but this limit starts at 4"


@pytest.mark.parametrize(
    ("lines", "dice", "expected"),
    [
        ("gain = choose([cargo, quality])\nr = gain == quality", [], 0),
        ("r = d6 > 3", [4], 1),
        ("hand = 2d6\nhand = hand + [d6]\nr = hand[-1]", [5, 6, 1], 6),
        ("hand = roll(2d6)\nr = sum(hand)", [5, 6], 11),
        ("r = roll(d6 + (d4 if cargo else 0))", [3], 3),
    ],
)
def test_a_line_means_what_it_seems_to(lines, dice, expected):
    result = Table(game_of(rules(lines))).run("go", dice)["r"]
    assert (result, type(result)) == (expected, int)


def test_loops_within_each_other_may_share_a_name():
    lines = "r = 0\nfor _ in range(2):\n  for _ in range(2): r += d2"
    assert list(chances(lines)) == [4, 5, 6, 7, 8]


def test_a_result_that_one_throw_sets_is_not_set_for_the_next():
    found = chances("x = d6\nif x == 1: r = 1\nif x == 6: r = go()")
    assert float(found[None]) == pytest.approx(4 / 5)


def test_a_stated_answer_is_taken_or_refused():
    assert chances("stance = choose([calm, wary])\nr = stance == wary", stance="wary") == {1: 1}
    with pytest.raises(UsageError, match="cannot be 7"):
        chances("r = choose(between(0, 3), name=n)", n=7)


def test_an_answer_is_not_forced_on_a_number_of_the_same_name():
    found = odds(shipped("orbitfall"), "start_of_turn", {"stat": "nerve"}, "pressure")
    assert found.chances == {1: Fraction(1)}


def test_odds_name_the_choices_that_they_assume():
    assert assumed(shipped("orbitfall"), "fracture_the_vein", {})["gain"] == "cargo"
    game = game_of("procedures: {go: {takes: {n: 1-3}, do: n += 5}}")
    assert assumed(game, "go", {}) == {"n": "1"}


def problems(steps, lines="total = 1\nother()"):
    more = f"""
        turn: {{before: eat}}
        moves:
          eat: {{do: cargo -= 1}}
          weigh: {{available: cargo > -3, gives: {{w: number}}, do: w = cargo}}
        examples: {{one: {{steps: [{steps}]}}}}
    """
    return [p.message for p in replay(game_of(rules(lines, more)), "one").problems]


def test_a_claim_is_about_the_steps_own_variable():
    assert problems("{run: go, says: {total: 1, other.total: 99}}") == []
    assert problems("{run: go, says: {total: 99}}")


def test_dice_may_be_claimed_in_the_order_in_which_they_fell():
    step = "{run: go, dice: {hand: [4, 2]}, says: {hand: [4, 2]}}"
    assert problems(step, "hand = 2d6\nr = hand[0]") == []


def test_a_claim_about_every_throw_sees_the_start_of_the_turn():
    assert problems("{move: weigh, always: w == -1}") == []
    assert problems("{move: weigh, always: w == 0}")
    assert "not available" in problems("{move: weigh, set: {cargo: -2}, always: w < 9}")[0]


def test_a_what_if_changes_nothing():
    what_if = "{move: weigh, set: {cargo: 7}, always: w == 7}"
    assert problems(f"{{run: eat}}, {what_if}, {{move: weigh, says: {{w: -1}}}}") == []


def test_dice_need_something_to_roll_them():
    assert "nothing to roll" in problems("{dice: [3]}")[0]


def test_a_measure_that_is_sometimes_none_or_that_one_side_lacks():
    more = """
        moves: {toss: {do: cargo = d100}}
        policies:
          one: {turns: 1, moves: [toss], report: {v: 10 if cargo > 1 else none, mood: stance}}
          two: {turns: 1, moves: [toss]}
    """
    game = game_of(rules("pass", more))
    study = simulate([Arm(name, game, name) for name in ("one", "two")], 2000, jobs=1)
    rows = {measure.name: row for measure, row in study.rows.items()}
    assert rows["v"][0].value == 10
    assert rows["v=none"][0].low < 0.01 < rows["v=none"][0].high
    assert rows["mood=calm"][1] is None


def test_a_track_that_holds_a_record_reaches_its_fields():
    game = game_of("""
        lists: {foes: {fields: {hp: 0-9}}}
        tracks: {foe: {of: foes}}
        procedures: {hit: {do: "foe = add(foes, hp=5); foe.hp -= foe.hp // 2"}}
    """)
    table = Table(game)
    table.run("hit")
    assert table["foes"] == [{"hp": 3}]


def test_a_limit_must_be_a_number():
    text = "lists: {bag: {fields: {n: 0-1}}}\ntracks: {most: {of: bag}, hp: {max: most}}"
    assert "must be a number" in problems_of(text)[0].message
