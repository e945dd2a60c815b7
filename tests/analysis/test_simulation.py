import csv
import json
import tracemalloc
from math import sqrt

import pytest

from rulepress.analysis.odds import odds
from rulepress.analysis.simulation.study import Arm, simulate
from rulepress.commands.main import main
from rulepress.diagnostics import GameError
from rulepress.document import tree as t
from rulepress.document.book import read_fragment
from rulepress.model.load import blank_game
from tests.support.games import game_of, shipped

WORLD = """
options: {sides: [6, 8]}
tracks: {gold: {}, hp: {start: 3, min: 0}, ticks: {}, potions: {start: 2}}
turn: {after: tick}
procedures: {tick: {do: ticks += 1}}
moves:
  dig:
    takes: {depth: 1-2}
    gives: {luck: [good, bad]}
    do: |
      gold += depth * d(sides)
      luck = good if d4 > 1 else bad
  bleed: {do: hp -= 1}
  drink: {free: true, available: potions > 0, do: potions -= 1}
policies:
  shallow: {turns: 4, moves: [drink, dig], report: {rich: gold >= 20}}
  deep: {turns: 4, moves: [dig], choose: {depth: max(options)}}
  doomed: {until: hp == 0, moves: [bleed]}
  idle: {moves: [{move: dig, if: ticks < 2}]}
"""
GAME = game_of(WORLD)


def estimates(study, side=0):
    return {measure.name: row[side] for measure, row in study.rows.items()}


def played(policy, games=1000, game=GAME, **more):
    return simulate([Arm(policy, game, policy)], games, **more)


def test_intervals_hold_the_true_values_and_have_the_right_width():
    found = estimates(played("shallow", 4000))
    assert found["gold"].low < 14 < found["gold"].high
    assert found["gold"].high - found["gold"].value == pytest.approx(
        1.96 * sqrt(4 * 35 / 12 / 4000), rel=0.05
    )
    assert found["dig=bad"].low < 1 < found["dig=bad"].high
    assert found["rich"].low < odds(blank_game(), "4d6 >= 20").chances[True] < found["rich"].high


def test_free_moves_take_no_turn_and_games_end_when_the_policy_says():
    found = estimates(played("shallow", 10))
    assert [found[name].value for name in ("drink", "ticks", "turns")] == [2, 4, 4]
    assert estimates(played("doomed", 10))["turns"].value == 3
    assert estimates(played("idle", 10))["turns"].value == 2


def test_a_seed_gives_the_same_result_on_any_number_of_cores():
    alone = played("shallow", 1250, jobs=1)
    assert played("shallow", 1250, jobs=3) == alone
    assert played("shallow", 1250, jobs=1, seed="2").rows != alone.rows


def test_memory_does_not_grow_with_the_count():
    def peak(games):
        tracemalloc.start()
        played("deep", games, jobs=1)
        highest = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return highest

    peak(100)
    assert peak(4000) < 1.5 * peak(400)


@pytest.mark.parametrize("roll", ["2d6 - d4 > 3", "3d6! > 14", "highest(9d8, 2) > 14"])
def test_repeated_rolls_agree_with_the_solver(roll):
    found = estimates(simulate([Arm(roll, blank_game(), roll=roll)], 10_000, jobs=1))["result"]
    exact = odds(blank_game(), roll).chances[True]
    assert abs(found.value - exact) < found.high - found.low


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        ("{moves: [dug]}", "no move `dug`"),
        ("{moves: [dig], choose: {dept: 1}}", "no rule has an input or choice `dept`"),
        ("{moves: [{move: dig, if: golf > 1}]}", "no name `golf`"),
        ("{moves: [dig], report: {ratio: 1 // (ticks - 20)}}", "divides by zero"),
    ],
)
def test_a_mistake_in_a_policy_has_its_line(policy, message):
    with pytest.raises(GameError) as failure:
        played("wrong", game=game_of(f"{WORLD}  wrong: {policy}"), jobs=2)
    [problem] = failure.value.problems
    assert message in problem.message
    assert problem.span.line == WORLD.count("\n")


def test_the_command_compares_policies_and_options(capsys, tmp_path):
    def call(*words):
        assert main(["simulate", str(GAME.folder.path), *words, "-n", "500"]) == 0
        return capsys.readouterr().out

    chart = tmp_path / "gold.svg"
    assert "Difference" in call("shallow", "deep", "--show", "gold", "--chart", str(chart))
    assert "Shallow" in chart.read_text(encoding="utf-8")
    gap = json.loads(call("shallow", "deep", "--show", "gold", "--json"))["estimates"][2]
    assert (gap["side"], gap["low"] < 14 < gap["high"]) == ("difference", True)
    rows = list(csv.DictReader(call("deep", "--versus", "sides=8", "--csv").splitlines()))
    means = {row["side"]: float(row["value"]) for row in rows if row["measure"] == "gold"}
    assert means == pytest.approx({"sides=6": 28, "sides=8": 36, "difference": 8}, abs=1.2)


def test_a_book_can_print_a_study():
    table, _, figure = read_fragment(
        GAME, "{{ study(shallow, deep, show=[ticks]) }}\n\n{{ study_chart(deep, show=gold) }}"
    )
    assert list(map(t.plain_text, table.rows[0])) == ["Ticks", "4.00", "4.00", "+0.00"]
    [(low, high)] = figure.content.series[0].intervals
    assert low < figure.content.series[0].values[0] < high


def test_the_orbitfall_study_bears_out_what_its_chapter_concludes():
    game = shipped("orbitfall")
    study = simulate([Arm(name, game, name) for name in game.rules.policies], 300, jobs=1)
    never, some, always = (estimates(study, side) for side in range(3))
    assert never["turns"].value == 20
    assert never["earned"].low > some["earned"].high > always["earned"].high
    assert always["trouble"].high < never["trouble"].low / 2
    assert all(side["under_strain"].low > 0.8 for side in (never, some, always))
