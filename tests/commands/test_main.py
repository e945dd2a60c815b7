import json
import os
import subprocess

import pytest

from rulepress import __version__
from rulepress.commands.main import COMMANDS, main
from tests.support.builds import COMMAND, ferry, rulepress
from tests.support.games import replace_in


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return ferry(tmp_path / "ferry")


@pytest.mark.parametrize("words", [[], *([name] for name in COMMANDS)], ids=str)
def test_help_imports_no_heavy_library(words):
    result = rulepress(*words, "--help", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert result.stdout.startswith(" ".join(["usage: rulepress", *words]))
    for heavy in ("pydantic", "yaml", "jinja2", "markdown_it", "rich."):
        assert f" {heavy}" not in result.stderr


def test_version(capsys):
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"rulepress {__version__}\n"


@pytest.mark.parametrize(
    ("call", "says"),
    [
        ("biuld", "did you mean `build`?"),
        ("build fery", "did you mean `ferry`?"),
        ("build --to pfd", "did you mean `pdf`?"),
        ("build --to ,", "no output is named"),
        ("build --size b5", "there is no page size `b5`"),
        ("build --templates nowhere", "no folder of templates"),
        ("build --jobs 0", "from 1 to 64"),
        ("build --option strom=true", "did you mean `storm`?"),
        ("verify --option storm", "write NAME=VALUE"),
        ("verify --option storm=maybe", "choose from false, true"),
    ],
)
def test_a_wrong_call_exits_2(game, capsys, call, says):
    assert main([*call.split(), *["--jobs=1"] * call.startswith("build")]) == 2
    assert says in capsys.readouterr().err


def test_verify(game, capsys):
    assert main(["verify"]) == 0
    assert capsys.readouterr().out.startswith("ferry: 1 example verified\n")
    assert main(["verify", "--option", "storm=true", "ferry"]) == 1
    out, err = capsys.readouterr()
    assert "1 of 1 example failed" in out
    assert err.startswith("ferry/examples/first.yaml:5:")
    assert "says: {fuel: 5}" in err


def test_verify_as_json_goes_on_after_a_broken_game(game, capsys):
    replace_in(ferry(game.parent / "broken") / "game.yaml", "fuel -=", "feul -=")
    assert main(["verify", "--json"]) == 1
    result = json.loads(capsys.readouterr().out)
    assert [(one["name"], one["ok"]) for one in result["games"]] == [
        ("broken", False),
        ("ferry", True),
    ]
    assert result["problems"][0]["file"] == "broken/game.yaml"


def test_a_closed_pipe_is_silent(game):
    read, write = os.pipe()
    os.close(read)
    result = subprocess.run([*COMMAND, "verify"], stdout=write, stderr=subprocess.PIPE)
    os.close(write)
    assert (result.returncode, result.stderr) == (141, b"")


def test_a_closed_stream_is_no_failure(game):
    assert (
        subprocess.run([*COMMAND, "verify"], preexec_fn=lambda: os.closerange(1, 3)).returncode == 0
    )


def test_a_terminal_that_lacks_a_letter_gets_an_escape(game):
    game.rename("паром")
    result = rulepress("verify", env={"PYTHONIOENCODING": "ascii"})
    assert (result.returncode, result.stdout[:6]) == (0, r"\u043f")


def test_a_half_is_rounded_up_as_in_the_book(capsys):
    assert main(["odds", "5d2 == 5"]) == 0
    assert "3.13%" in capsys.readouterr().out
