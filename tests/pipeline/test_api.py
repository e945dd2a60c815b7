from fractions import Fraction

import pytest

import rulepress
from rulepress.diagnostics import GameError, UsageError


def test_load_verify_and_odds(game):
    assert [replay.name for replay in rulepress.verify(game)] == ["first_crossing"]
    with pytest.raises(GameError, match=r"first\.yaml:5"):
        rulepress.verify(rulepress.load(game, {"storm": True}))
    assert rulepress.odds(game, "2d6").chances[7] == Fraction(1, 6)


def test_build(game, tmp_path):
    out = str(tmp_path / "out")
    built = rulepress.build(game, to="latex", out=out)
    assert "Night Ferry" in (built.folder / "latex/ferry.tex").read_text()
    with pytest.raises(GameError, match="fuel"):
        rulepress.build(game, {"storm": True}, to=["latex"], out=out)
    with pytest.raises(UsageError, match="did you mean `latex`"):
        rulepress.build(game, to=["ltex"], out=out)
