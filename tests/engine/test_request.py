import pytest

from rulepress.analysis.odds import odds
from rulepress.diagnostics import UsageError
from rulepress.model.load import load_game
from tests.support.games import write_game

RULES = """
procedures:
  haggle: {gives: {bid: number}, do: "bid = choose([1, 2])"}
  trade: {gives: {price: number}, do: price = haggle() + 1}
  wager: {gives: {bid: [low, high]}, do: "bid = choose([low, high])"}
"""


@pytest.fixture
def game(tmp_path):
    return load_game(write_game(tmp_path, {"game.yaml": RULES}))


def test_an_answer_reaches_only_the_rules_that_are_rolled(game):
    assert odds(game, "trade", {"bid": 2}).chances == {3: 1}
    assert odds(game, "wager", {"bid": "high"}).chances == {"high": 1}


def test_a_faulty_answer_is_refused_each_time(game):
    for _ in range(2):
        with pytest.raises(UsageError, match="no name `nothing`"):
            odds(game, "trade", {"bid": "1 + nothing"})


def test_what_a_book_compiles_is_no_rule_of_the_game(game):
    names = list(game.program.routines)
    odds(game, "d6 + haggle()")
    assert list(game.program.routines) == list(game.program.routines.compiled()) == names
