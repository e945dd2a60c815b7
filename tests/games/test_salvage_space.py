"""Salvage Space against its source: the checklist, the scale, ties and both examples."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rulepress.analysis.odds import odds
from rulepress.analysis.replay import verify
from tests.support.games import shipped
from tests.support.play import Table

TIES = ["reroll", "adventurer", "opponent"]
LUCK = Counter(a + b - c - d for a, b, c, d in product(range(1, 7), repeat=4))
PISTOL_SHOT = {"attribute": 1, "skill": -4, "opponent_attribute": -1, "opponent_skill": 2}
EVEN_MATCH = dict.fromkeys(PISTOL_SHOT, 0)


def game(**options):
    return shipped("salvage-space", **options)


def luck(*totals):
    """Faces of 2d6 - 2d6 for each of these totals."""
    throws = list(product(range(1, 7), repeat=4))
    return [f for n in totals for f in next(t for t in throws if sum(t[:2]) - sum(t[2:]) == n)]


def degrees(modifier):
    chances = Counter()
    for total, ways in LUCK.items():
        chances[max(-10, min(10, modifier + total))] += Fraction(ways, 1296)
    return chances


@pytest.mark.parametrize("ties", TIES)
def test_examples_hold(ties):
    problems = [replay.problems for replay in verify(game(ties=ties))]
    assert problems == [()] * (6 if ties == "reroll" else 5)


@pytest.mark.parametrize("roll", range(-10, 11))
def test_the_somersault_needs_three_or_more(roll):
    done = Table(game()).run("task", luck(roll), attribute=1, skill=-4)
    assert done["result"] == ("success" if roll >= 3 else "failure")
    assert done["degree"] == max(-10, roll - 3)


@pytest.mark.parametrize(
    ("attribute", "skill", "difficulty", "ability"),
    [(1, -4, 0, 0), (0, 0, -3, 0), (2, 6, 3, 1), (-5, -10, -5, 0), (5, 10, 5, 3)],
)
def test_every_modifier_is_added_and_the_total_held_to_the_scale(
    attribute, skill, difficulty, ability
):
    inputs = {"attribute": attribute, "skill": skill, "difficulty": difficulty, "ability": ability}
    assert odds(game(), "task", inputs, "degree").chances == degrees(sum(inputs.values()))


def test_the_pistol_shot_is_dodged():
    done = Table(game()).run("opposed_task", luck(1, 5), **PISTOL_SHOT)
    assert (done["degree"], done["opponent_degree"], done["winner"]) == (-2, 6, "opponent")
    assert not done["both_failed"]


@pytest.mark.parametrize(
    ("ties", "chance"), [("reroll", "42922/225829"), ("adventurer", "44363/186624")]
)
def test_odds_of_the_pistol_shot(ties, chance):
    chances = odds(game(ties=ties), "opposed_task", PISTOL_SHOT, "winner").chances
    assert chances["adventurer"] == Fraction(chance)


@pytest.mark.parametrize("ties", TIES)
def test_each_side_has_its_own_modifiers_and_is_held_before_comparing(ties):
    inputs = {"attribute": 2, "skill": 8, "ability": 1, "difficulty": -2}
    inputs |= {"opponent_attribute": -1, "opponent_skill": 4}
    inputs |= {"opponent_ability": 2, "opponent_difficulty": 1}
    pairs = list(product(degrees(9).items(), degrees(6).items()))
    win = sum(p * q for (ours, p), (theirs, q) in pairs if ours > theirs)
    tie = sum(p * q for (ours, p), (theirs, q) in pairs if ours == theirs)
    expected = {"reroll": win / (1 - tie), "adventurer": win + tie, "opponent": win}[ties]
    assert odds(game(ties=ties), "opposed_task", inputs).chances["adventurer"] == expected


@pytest.mark.parametrize("side", ["adventurer", "opponent"])
def test_a_tie_can_go_to_either_side(side):
    assert Table(game(ties=side)).run("opposed_task", luck(2, 2), **EVEN_MATCH)["winner"] == side


def test_ties_are_rolled_until_they_break():
    done = Table(game()).run("opposed_task", luck(2, 2, -1, -1, 0, 1), **EVEN_MATCH)
    assert (done["degree"], done["opponent_degree"], done["winner"]) == (0, 1, "opponent")


@pytest.mark.parametrize("sign", [1, -1])
def test_a_tie_that_no_roll_can_break_ends(sign):
    side = {"attribute": 5 * sign, "skill": 10 * sign, "difficulty": 5 * sign}
    inputs = side | {f"opponent_{name}": value for name, value in side.items()}
    assert odds(game(), "opposed_task", inputs).chances == {"adventurer": 1}
    inputs["difficulty"] = 4 * sign
    winner = "opponent" if sign > 0 else "adventurer"
    assert odds(game(), "opposed_task", inputs).chances == {winner: 1}


@pytest.mark.parametrize(("ours", "both_failed"), [(-1, True), (0, False)])
def test_the_higher_of_two_failures_wins(ours, both_failed):
    done = Table(game()).run("opposed_task", luck(ours, -4), **EVEN_MATCH)
    assert (done["winner"], done["both_failed"]) == ("adventurer", both_failed)


RANKS = {"unskilled": -10, "novice": -4, "hobbyist": -2, "trained": 0, "bachelor": 2}
RANKS |= {"professional": 4, "expert": 6, "doctorate": 8, "grand_master": 10}


@pytest.mark.parametrize(("rank", "modifier"), RANKS.items())
def test_a_skill_brings_its_rank_and_its_attribute(rank, modifier):
    table = Table(game(), rating={"reflexes": 1})
    table.run("learn_a_skill", called="Piloting", attribute="reflexes", rank=rank)
    assert table.run("attempt_a_task", luck(-1), using="Piloting")["degree"] == modifier


def test_without_a_skill_you_are_unskilled():
    table = Table(game(), rating={"will": 3})
    assert table.run("attempt_a_task", luck(5), drawing_on="will")["degree"] == -2


def test_an_ability_helps_only_when_it_is_named():
    table = Table(game(), "ines")
    table.run("gain_an_ability", called="Ear for engines", modifier=3)
    assert len(table["abilities"]) == 1
    assert table.run("attempt_a_task", luck(0), using="Salvage")["degree"] == 4
    helped = table.run("attempt_a_task", luck(0), using="Salvage", helped_by="Ear for engines")
    assert helped["degree"] == 7


def test_learning_a_skill_again_changes_its_rank():
    table = Table(game(), "ines")
    table.run("learn_a_skill", called="G-Movement", attribute="agility", rank="trained")
    assert len(table["skills"]) == 3
    assert table.run("attempt_a_task", luck(0), using="G-Movement")["degree"] == 1


def test_making_an_adventurer():
    table = Table(game())
    answers = {"called": ["Welding", "Cards"], "rank": ["expert", "hobbyist"]}
    table.run("make_an_adventurer", name="Bo", value=[2, -1], skill_count=2, **answers)
    others = "agility dexterity speed appearance intelligence will awareness ingenuity reflexes"
    ordinary = dict.fromkeys([*others.split(), "charisma"], 0)
    assert table["rating"] == {"strength": 2, "endurance": -1, **ordinary}
    assert [(s["name"], s["rank"]) for s in table["skills"]] == [
        ("Welding", "expert"),
        ("Cards", "hobbyist"),
    ]
