from rulepress.analysis.replay import replay
from tests.support.games import game_of, problems_of
from tests.support.play import Table


def test_a_track_can_take_its_limits_from_the_dice_that_roll_it():
    game = game_of("""
        numbers: {stamina_dice: 2d6 + 12}
        tracks:
          stamina: {start: 20, min: stamina_dice.min, max: stamina_dice.max}
        procedures:
          feast: {do: stamina += 99}
          starve: {do: stamina -= 99}
    """)
    table = Table(game)
    table.run("feast")
    assert table["stamina"] == 24
    table.run("starve")
    assert table["stamina"] == 14


def test_exploding_dice_have_no_highest_total():
    [problem] = problems_of("""
        numbers: {wild: d6!}
        procedures:
          best: {gives: {top: number}, do: top = wild.max}
    """)
    assert problem.message == "`wild` has no `max`"


def test_a_quiet_track_is_kept_but_not_listed_among_an_examples_changes():
    game = game_of("""
        tracks: {gold: {start: 0}, visits: {quiet: true}}
        moves:
          work: {steps: [gold += 1, visits += 1]}
        examples:
          a_day: {steps: [{move: work, says: {visits: 1}}]}
    """)
    [step] = replay(game, "a_day").steps
    assert [change.track for change in step.changes] == ["gold"]
    assert step.state["visits"] == 1
