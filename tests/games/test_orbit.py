"""Orbit against its source: both rolls, pushes, advantage, bargains and Dues."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rulepress.analysis.odds import odds
from rulepress.analysis.replay import verify
from rulepress.language.python import RuleError
from rulepress.model.load import load_game
from tests.support.games import copy_of, replace_in, shipped
from tests.support.play import Table

CORE = ["strength", "dexterity", "perception"]


def game(**options):
    return shipped("orbit", **options)


def counted(sides, dc, edge=0, push_dice=(), keep=2):
    """The odds of a roll, by trying every throw."""
    results, thrown = Counter(), keep + abs(edge)
    for faces in product(*(range(1, n + 1) for n in [sides] * thrown + list(push_dice))):
        kept = sorted(faces[:thrown], reverse=edge > 0)[:keep]
        passed = [face + sum(faces[thrown:]) >= dc for face in kept]
        result = "success" if all(passed) else "mixed" if any(passed) else "failure"
        results[f"strong_{result}" if len(set(kept)) == 1 else result] += 1
    return {result: Fraction(ways, results.total()) for result, ways in results.items()}


@pytest.mark.parametrize("setting", ["standard", "lean", "western"])
def test_examples_hold(setting):
    assert [replay.problems for replay in verify(game(setting=setting))] == [()] * 5


@pytest.mark.parametrize(
    ("faces", "result"),
    [
        ([4, 6], "success"),
        ([3, 4], "mixed"),
        ([1, 3], "failure"),
        ([4, 4], "strong_success"),
        ([3, 3], "strong_failure"),
    ],
)
def test_each_die_is_compared_with_the_dc(faces, result):
    assert Table(game()).run("main_roll", faces, die=6, dc=4)["result"] == result


@pytest.mark.parametrize(
    ("inputs", "sides", "edge", "push_dice"),
    [
        ({"die": 6}, 6, 0, []),
        ({"die": 4, "pushes": 1}, 6, 0, []),
        ({"die": 4, "pushes": 4}, 12, 0, []),
        ({"die": 12, "pushes": 1}, 12, 0, [4]),
        ({"die": 12, "pushes": 2}, 12, 0, [6]),
        ({"die": 12, "pushes": 5}, 12, 0, [12]),
        ({"die": 12, "pushes": 6}, 12, 0, [12, 4]),
        ({"die": 12, "pushes": 1, "buy": "larger_die"}, 12, 0, [4]),
        ({"die": 12, "pushes": 2, "buy": "larger_die"}, 20, 0, []),
        ({"die": 10, "pushes": 5, "buy": "larger_die"}, 20, 0, [6]),
        ({"die": 8, "advantage": 2}, 8, 2, []),
        ({"die": 8, "advantage": 2, "disadvantage": 2}, 8, 0, []),
        ({"die": 6, "advantage": 1, "disadvantage": 3}, 6, -2, []),
        ({"die": 8, "pushes": 1, "advantage": 2, "disadvantage": 1}, 10, 1, []),
        ({"die": 12, "pushes": 1, "disadvantage": 1}, 12, -1, [4]),
    ],
)
@pytest.mark.parametrize(("roll", "keep"), [("main_roll", 2), ("risk_roll", 1)])
def test_pushes_and_advantage_choose_the_dice(roll, keep, inputs, sides, edge, push_dice):
    for dc in (4, 10):
        expected = counted(sides, dc, edge, push_dice, keep)
        assert odds(game(), roll, {"dc": dc, **inputs}).chances == expected


@pytest.mark.parametrize(
    ("answers", "ready"),
    [
        ({"die": 4}, (6, 0, 0)),
        ({"die": 8}, (10, 0, 0)),
        ({"die": 10}, (12, 0, 1)),
        ({"die": 12}, (12, 0, 2)),
        ({"die": 8, "pushes": 1}, (12, 0, 1)),
        ({"die": 12, "pushes": 2, "buy": "larger_die"}, (20, 0, 3)),
        ({"die": 12, "pushes": 1, "buy": "larger_die"}, (20, 0, 1)),
        ({"die": 8, "advantage": 3, "converted": 2}, (12, 1, 1)),
        ({"die": 6, "advantage": 2, "disadvantage": 1}, (8, 0, 0)),
    ],
)
def test_advantage_converts_by_the_current_die(answers, ready):
    answers = {"pushes": 0, "advantage": 1, "disadvantage": 0, "converted": 1} | answers
    done = Table(game()).run("ready_the_dice", **answers)
    assert (done["sides"], done["edge"], done["spare"]) == ready


def test_a_cancelled_advantage_cannot_be_converted():
    table = Table(game())
    table.run("main_roll", [1, 2], die=6, dc=4, advantage=1, disadvantage=1)
    assert "converted" not in table.machine.answerer.asked


@pytest.mark.parametrize(("edge", "boost"), [(1, 9 + 3), (-1, 2 + 3)])
def test_the_gm_rules_on_each_push_die(edge, boost):
    answers = {"spare": 6, "edge": edge, "push_die_too": [True, False]}
    assert Table(game()).run("roll_push_dice", [2, 9, 3], **answers)["boost"] == boost


@pytest.mark.parametrize(
    ("difficulty", "dc"),
    [("easy", 2), ("pretty_hard", 4), ("oompfy", 6), ("incredibly_hard", 8), ("legendary", 10)],
)
@pytest.mark.parametrize(("move", "keep"), [("take_action", 2), ("risk_it_all", 1)])
def test_moves_roll_the_ability_against_the_difficulty(move, keep, difficulty, dc):
    inputs = {"character": "odile", "ability": "dexterity", "difficulty": difficulty}
    assert odds(game(), move, inputs, "result").chances == counted(10, dc, keep=keep)


def test_a_push_costs_a_point_and_lasts_one_roll():
    table = Table(game(), push_points=2)
    assert table.run("take_action", [8, 7], ability="luck", paid=1)["result"] == "success"
    assert (table["push_points"], table["ability_die"]["luck"], table["dues"]) == (1, 6, 0)
    with pytest.raises(AssertionError, match="not on offer"):
        table.run("take_action", paid=2)


@pytest.mark.parametrize(
    ("bargain", "pushes", "dues", "complications"),
    [("no_bargain", 3, 0, 0), ("complication", 6, 0, 1), ("due", 6, 1, 0)],
)
def test_a_bargain_doubles_the_push_for_one_price(bargain, pushes, dues, complications):
    table = Table(game(), push_points=3)
    assert table.run("push_yourself", paid=3, bargain=bargain)["pushes"] == pushes
    assert (table["push_points"], table["dues"]) == (0, dues)
    assert len(table["complications"]) == complications


def test_there_is_no_bargain_without_a_push():
    table = Table(game())
    assert table.run("push_yourself", paid=0)["pushes"] == 0
    assert "bargain" not in table.machine.answerer.asked


def test_dues_are_spent_one_at_a_time():
    table = Table(game(), dues=2)
    table.run("spend_a_due", spent_on="complication", trouble="Rain")
    assert (table["dues"], [c["trouble"] for c in table["complications"]]) == (1, ["Rain"])
    table.run("spend_a_due", spent_on="interruption")
    with pytest.raises(RuleError):
        table.run("spend_a_due")
    table.run("clear_a_complication")
    assert (table["dues"], table["complications"]) == (0, [])


@pytest.mark.parametrize(
    ("pool", "left", "night", "rested"),
    [(6, 0, "safe", 6), (6, 1, "unsafe", 4), (6, 5, "unsafe", 6), (1, 0, "unsafe", 1)],
)
def test_a_night_restores_all_or_half(pool, left, night, rested):
    table = Table(game(), pool=pool, push_points=left)
    table.run("rest", night=night)
    assert table["push_points"] == rested


@pytest.mark.parametrize(
    ("setting", "further"),
    [
        ("standard", ["charisma", "intelligence", "luck", "endurance"]),
        ("lean", []),
        ("western", ["gift_of_the_gab", "intelligence", "luck", "endurance", "aim"]),
    ],
)
def test_every_ability_of_the_setting_starts_at_d6(setting, further):
    assert Table(game(setting=setting))["ability_die"] == dict.fromkeys(CORE + further, 6)


def test_a_setting_renames_an_ability_in_one_place(tmp_path):
    folder = copy_of("orbit", tmp_path)
    replace_in(folder / "rules/character.yaml", "      luck:", "      fortune:")
    renamed = load_game(folder, {})
    assert odds(renamed, "take_action", {"ability": "fortune"}, "result").chances == counted(6, 4)


def test_making_a_character():
    table = Table(game(setting="lean"))
    table.run("make_a_character", name="Jo", sides=[4, 10], pool=6)
    assert table["ability_die"] == {"strength": 4, "dexterity": 10, "perception": 6}
    assert (table["name"], table["push_points"]) == ("Jo", 6)
