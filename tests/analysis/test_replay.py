from textwrap import dedent, indent

import pytest

from rulepress.analysis.replay import Change, replay
from tests.support.games import game_of

WORLD = """\
options: {hard: [false, true]}
tracks: {hp: {start: 5, min: 0}}
lists: {scars: {fields: {size: 1-6}}}
procedures:
  duel:
    gives: {lead: number}
    do: |
      lead = 0
      while lead == 0:
        mine, theirs = d6, d6
        lead = mine - theirs
moves:
  climb:
    takes: {bonus: 0-2}
    gives: {result: [up, down], total: number}
    available: hp > 0
    do: |
      luck = roll(2d6)
      total = luck + bonus - hard
      result = up if total >= 8 else down
    by: result
    outcomes:
      down:
        name: cost
        choose:
          hurt: hp -= 1
          scarred: add(scars, size=d6)
examples:
  test:
"""
FIRST_STEP = WORLD.count("\n") + 2


def replayed(steps, more=""):
    text = WORLD + indent(f"steps:\n{dedent(steps).strip()}\n{more}", " " * 4)
    return replay(game_of(text), "test")


def values(step, role):
    return {site.name: value for site, value in step.events if site.role == role}


@pytest.mark.parametrize(
    "step",
    [
        "{move: climb, says: {result: up, hp: 5}}",
        "{move: climb, says: {total: 2, hp: 4}}",
        "{move: climb, with: {bonus: 2}, dice: {luck: [2, 4]}, says: {result: up, total: +8}}",
        "{move: climb, dice: [7], with: {cost: scarred}, adds: {scars: [{size: 6}]}}",
        "{move: climb, set: {hp: 1}, says: {result: down, hp: 0, scars: []}}",
        "{move: climb, chance: {result == up: 5/12, total < 3: 2.8%}, always: total == luck}",
        "{run: duel, dice: {mine: [3, 5], theirs: [3, 1]}, says: {lead: 4}}",
    ],
)
def test_claims_that_some_dice_explain_hold(step):
    result = replayed(f"- {step}")
    assert result.problems == ()
    assert result.claims > 0


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("{move: climb, says: {total: 13}}", "`total` is 13, but the rules give 2 to 12"),
        ("{move: climb, says: {total: 7, result: up}}", "`result` is up, but the rules give down"),
        ("{move: climb, says: {result: down, hp: 5}}", "`hp` is 5, but the rules give 4"),
        ("{move: climb, dice: [3], with: {cost: scarred}}", "`scars` gains nothing"),
        ("{move: climb, dice: [9], with: {cost: hurt}}", "do not ask for `cost`"),
        ("{move: climb, dice: [[7, 1]]}", "cannot show 7"),
        ("{move: climb, dice: [9, 4]}", "do not roll this"),
        ("{move: climb, with: {bonus: 3}}", "`bonus` cannot be 3"),
        ("{move: climb, says: {totl: 3}}", "no result or track `totl`"),
        ("{move: climb, chance: {result == up: 1/2}}", "the rules give 5/12"),
        ("{move: climb, chance: {result == up: 41%}}", "the rules give 5/12"),
        ("{move: climb, always: total > 2}", "its chance is 35/36"),
        ("{move: clim}", "no move `clim`"),
    ],
)
def test_the_first_claim_that_no_dice_explain_fails(step, message):
    [problem] = replayed(f"- {{story: Dawn.}}\n- {step}").problems
    assert problem.message.startswith("Test, step 2: ")
    assert message in problem.message
    assert problem.span.line == FIRST_STEP + 1


def test_a_move_must_be_available():
    [problem] = replayed("- {move: climb, set: {hp: 0}}").problems
    assert "not available" in problem.message


def test_only_what_all_surviving_throws_agree_on_is_kept():
    first, second = replayed("""
        - {move: climb}
        - {move: climb, says: {total: 9, hp: 4}}
    """).steps
    # Only the later claim about `hp` settles how the first climb went.
    assert values(first, "value") == {"result": "down"}
    assert values(first, "roll") == {}
    assert first.changes == (Change("hp", None, 5, 4),)
    assert values(second, "roll")["luck"][1].total == 9
    assert values(second, "roll")["luck"][1].shown == ()


def test_an_example_is_played_under_the_options_that_it_names():
    steps = "- {move: climb, says: {total: 1}}"
    assert replayed(steps).problems
    assert replayed(steps, "options: {hard: true}").problems == ()


def test_a_search_without_end_names_what_to_state():
    [problem] = replayed("- {run: duel, says: {lead: 1}}").problems
    assert "limit" in problem.message
    assert "mine, theirs" in problem.hint
