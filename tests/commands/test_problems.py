import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulepress.commands.problems import report
from rulepress.commands.terminal import safe
from rulepress.diagnostics import Problem, Span


@pytest.fixture
def shown(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name in ("FORCE_COLOR", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)

    def show(text, *problems):
        (tmp_path / "a.yaml").write_bytes(text.encode())
        report(problems)
        return capsys.readouterr().err

    return show


def test_problems_print_once_in_order_with_line_caret_and_hint(shown):
    late = Problem("no such track", Span("a.yaml", 10, 5, 4), "did you mean `fuel`?")
    early = Problem("never used", Span("a.yaml", 2), severity="warning", notes=("one", "two"))
    text = "\ufeff\r\n  spare: 1\r\n" + "\r\n" * 7 + "do: feul -= 1\r\n"
    assert shown(text, Problem("no place"), late, early, late).splitlines() == [
        "a.yaml:2: warning: never used",
        "  2 |   spare: 1",
        "    |   ^^^^^^^^",
        "  one",
        "  two",
        "",
        "a.yaml:10:5: error: no such track",
        "  10 | do: feul -= 1",
        "     |     ^^^^",
        "  hint: did you mean `fuel`?",
        "",
        "error: no place",
        "",
        "2 errors, 1 warning",
    ]


@pytest.mark.parametrize(
    ("before", "column", "cells"),
    [("\t", 2, 4), ("名前", 3, 4), ("e\u0301", 2, 1), ("\x1b", 2, 4), ("a" * 500, 501, 51)],
    ids=["tab", "wide", "accent", "control", "long"],
)
def test_the_caret_stands_under_its_character(shown, before, column, cells):
    problem = Problem("here", Span("a.yaml", 1, column))
    _, source, caret = shown(before + "X" + "z" * 500, problem).splitlines()
    assert caret == "    | " + " " * cells + "^"
    assert "X" in source
    assert len(source) < 120


def test_no_part_of_a_problem_commands_the_terminal(shown):
    bell = "\x1b]0;title\x07\x9b\u202e"
    problems = (Problem(bell, Span("a.yaml", 1), bell, notes=(bell,)), Problem("x", Span(bell, 1)))
    assert shown(bell, *problems).replace("\n", "").isprintable()


def test_colour_is_for_terminals(shown, monkeypatch):
    assert "\x1b" not in shown("", Problem("x"))
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[1;31merror:" in shown("", Problem("x"))
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in shown("", Problem("x"))


def test_json(capsys):
    report([Problem("bad", Span("a.yaml", 3, 2), "mend it")], as_json=True)
    problem = {"severity": "error", "message": "bad", "notes": [], "hint": "mend it"}
    assert json.loads(capsys.readouterr().out) == {
        "ok": False,
        "problems": [problem | {"file": "a.yaml", "line": 3, "column": 2}],
    }


@given(st.text())
def test_safe_text_is_one_line_and_printable_text_is_kept(text):
    assert len(safe(text).splitlines()) <= 1
    assert safe(text) == text or not text.isprintable()
