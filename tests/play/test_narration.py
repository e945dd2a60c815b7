import pytest

from rulepress.play.narration import narrate
from tests.support.games import game_of, shipped
from tests.support.play import Table


def told(at):
    return [line.text for line in narrate(at.machine, at.machine.events)]


def test_dice_results_and_changes_are_told_in_order():
    at = Table(shipped("orbitfall"))
    at.run("harden_operations", [6, 2, 3], theme="systems")
    wanted = ["Theme: Systems", "Action die, d6: 6", "Score: 7", "CH1, d10: 2", "Hit: Strong hit"]
    assert [line for line in told(at) if line in wanted] == wanted
    assert told(at)[-1] == "Prep (Systems): 0 → 2"


def test_a_hidden_field_is_not_told_even_when_a_rule_draws_it():
    at = Table(
        game_of("""
        lists:
          threats: {fields: {name: text, size: {range: 1-99, draw: d99, hidden: "true"}}}
        moves:
          stir:
            do: |
              threat = add(threats, name="Bear")
              threat.size += 1
        """)
    )
    at.run("stir", [76])
    assert told(at) == ["Threats: + Bear"]


SECRETS = """
tracks: {health: {start: 500, max: 500}}
numbers: {size_die: d100}
tables:
  bulk: {roll: d100, columns: [Roll, Size], rows: {1-76: 1, 77-100: 77}}
lists:
  threats: {fields: {name: text, size: {range: 1-999, hidden: "true"}}}
procedures:
  sizing:
    gives: {big: number}
    steps: [{text: Size it., do: big = roll(d100)}]
  able: {gives: {fit: flag}, do: fit = health > 0}
moves:
  stir:
    available: able()
    do: |
"""


def stirred(*lines):
    at = Table(game_of(SECRETS + "".join(f"      {line}\n" for line in lines)))
    at.run("stir", [77])
    return told(at)


@pytest.mark.parametrize(
    "lines",
    [
        ['add(threats, name="Bear", size=roll(d100))'],
        ['add(threats, name="Bear", size=1 + roll(size_die))'],
        ['add(threats, name="Bear", size=sizing())'],
        ['add(threats, name="Bear", size=roll(bulk))'],
        ["n = roll(d100)", 'add(threats, name="Bear", size=n)'],
        ['bear = add(threats, name="Bear", size=1)', "if roll(d100) > 50:", "  bear.size += 1"],
    ],
)
def test_a_roll_that_only_decides_a_hidden_field_is_not_told(lines):
    said = stirred(*lines)
    assert [line for line in said if line.endswith("d100: ?")]
    assert "77" not in " ".join(said)


def test_a_roll_that_also_decides_something_in_sight_is_told():
    said = stirred("n = roll(d100)", "health -= n", 'add(threats, name="Bear", size=n)')
    assert said[0] == "N, d100: 77"


def test_bookkeeping_working_values_and_repeats_are_left_out():
    at = Table(
        game_of("""
        tracks: {tally: {quiet: true}}
        tables:
          mishaps: {columns: [Mishap], rows: {slip: {do: tally += 1}, fall: {do: tally += 2}}}
        lists:
          bag: {fields: {name: text, new: {of: flag, default: false, quiet: true}}}
        moves:
          climb:
            gives: {height: number, spoiled: flag}
            do: |
              height, spoiled = 0, false
              mishap = choose(mishaps)
              apply(mishaps[mishap])
              height = roll(d6) + 1
              add(bag, name="Rope", new=true)
        """)
    )
    at.run("climb", [4])
    assert told(at) == ["Mishap: Slip", "Height, d6: 4", "Height: 5", "Bag: + Rope"]


@pytest.mark.parametrize(
    ("rule", "line"),
    [
        ("luck = roll(2d6 - 2d6)", "Luck, 2d6 − 2d6: 4 + 4 − 1 − 6 = 1"),
        ("pool = roll(4d6); best = max(pool)", "Pool, 4d6: 4, 4, 1, 6"),
        ("pool = roll(4d6); best = max(pool) + pool", "Pool, 4d6: 4, 4, 1, 6 = 15"),
    ],
)
def test_dice_are_added_up_as_the_rule_adds_them(rule, line):
    at = Table(game_of(f"moves:\n  throw:\n    do: {rule}"))
    at.run("throw", [4, 4, 1, 6])
    assert told(at) == [line]


def test_a_moves_outcome_is_told_though_a_helper_without_words_decides_it():
    at = Table(shipped("maxima"), "tamsin")
    at.run("make_a_check", difficulty=10, boosting=False)
    assert "Outcome: Fail" in told(at)
