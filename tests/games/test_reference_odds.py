"""Odds that were worked out apart from rulepress."""

import json
from pathlib import Path

import pytest

from rulepress.commands.main import main

CASES = json.loads(Path(__file__).with_name("reference_odds.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['game']}-{case['roll']}")
def test_the_command_gives_the_reference(case, capsys):
    inputs = [f"{name}={value}" for name, value in case["inputs"].items()]
    options = [f"--option={name}={value}" for name, value in case["options"].items()]
    call = ["odds", case["game"], case["roll"], *inputs, *options, "--by", case["by"], "--json"]
    assert main(call) == 0
    assert json.loads(capsys.readouterr().out) == case["odds"]
