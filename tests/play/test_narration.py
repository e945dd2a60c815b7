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
