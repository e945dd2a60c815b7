import json

import pytest

from rulepress.commands.main import main
from tests.support.builds import rulepress
from tests.support.games import write_game


@pytest.fixture
def call(capsys):
    def run(*words, code=0):
        assert main(words) == code
        printed = capsys.readouterr()
        return printed.out + printed.err

    return run


def test_odds_print_as_a_table_with_bars(call):
    printed = call("odds", "orbitfall", "action_roll", "stat=2")
    assert "Weak hit    131/300  43.67%  ███" in printed
    assert "by default: assets=0" in printed


def test_a_range_sweeps(call):
    cases = json.loads(call("odds", "orbitfall", "action_roll", "stat=1..3", "--json"))
    assert [case["inputs"] for case in cases] == [{"stat": 1}, {"stat": 2}, {"stat": 3}]
    assert cases[1]["odds"]["weak"] == "131/300"
    assert "43.67%" in call("odds", "orbitfall", "action_roll", "stat=1..3")


def test_a_bare_expression_needs_no_game(call):
    assert json.loads(call("odds", "2d6-2d6 >= 3", "--json"))["true"] == "155/648"
    assert json.loads(call("odds", "d6 + x == 7", "x=2", "--json"))["true"] == "1/6"
    assert "(remainder)" in json.loads(call("odds", "d6!", "--json"))
    assert "Mean: 7.000" in call("odds", "2d6")


@pytest.mark.parametrize(
    "words", [["2d6 +"], ["orbitfall"], ["orbitfall", "action_roll", "--by", "hti"], ["d0"]]
)
def test_a_wrong_call_exits_2(call, words):
    assert "error:" in call("odds", *words, code=2)


def test_a_seed_repeats_a_roll_and_each_step_is_explained(call):
    words = ("roll", "orbitfall", "action_roll", "stat=2", "--seed", "5")
    printed = call(*words)
    assert printed == call(*words)
    results = json.loads(call(*words, "--json"))["results"]
    assert "Roll the action die, a d6." in printed
    assert f"Action die, d6: {results['score'] - 2}" in printed
    assert f"CH2, d10: {results['ch2']}" in printed
    assert len({call("roll", "10d100", "--seed", seed) for seed in "abc"}) == 3


def test_the_game_in_this_folder_needs_no_name(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "did you mean `orbitfall`?" in call("roll", "orbitfal", code=2)
    (tmp_path / "game.yaml").write_text(
        "format: 1\ntitle: Dig\nnumbers: {spade: d4}\ntracks: {ore: 0-99}\n"
        "moves: {dig: {do: ore += roll(spade)}}\n"
        "policies: {busy: {moves: [{move: dig}], turns: 2}}\n"
    )
    assert "Ore: 0 →" in call("roll", "dig")
    assert json.loads(call("odds", "spade + 2 > 5", "--json"))["true"] == "1/4"
    assert "Ore" in call("simulate", "-n", "5", "--jobs", "1")
    assert "Ore" in call("simulate", "busy", "-n", "5", "--jobs", "1")


def test_a_game_whose_name_begins_like_dice_is_a_game(call):
    assert "say what to roll" in call("roll", "2d6core", code=2)


@pytest.mark.parametrize("expression", ["[1, roll(d6)][none]", "[1, 2][none]"])
def test_python_adds_no_warning_of_its_own(expression, tmp_path):
    rules = f"procedures: {{pick: {{gives: {{x: number}}, do: 'x = {expression}'}}}}"
    result = rulepress("roll", write_game(tmp_path, {"game.yaml": rules}), "pick")
    assert result.returncode == 1
    assert "game.yaml:1" in result.stderr
    assert "Warning" not in result.stderr
