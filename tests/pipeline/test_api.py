from fractions import Fraction

import pytest

import rulepress
from rulepress.diagnostics import GameError, UsageError
from tests.support.builds import rulepress as run_command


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


def test_several_jobs_do_not_hang_a_process_that_has_set_a_book(game, tmp_path):
    out = str(tmp_path / "first")
    first = f"import rulepress; rulepress.build({str(game)!r}, to='pdf', out={out!r})"
    words = ("build", game, "--to", "pdf", "--jobs", 2, "--out", tmp_path / "again")
    assert run_command(*words, before=first).returncode == 0
