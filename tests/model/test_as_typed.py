"""YAML as authors type it, through the real command."""

import json
import re

import pytest

from rulepress.commands.main import main
from rulepress.diagnostics import GameError
from rulepress.model.folder import GameFolder
from rulepress.model.load import load_game
from rulepress.resources import SHIPPED_GAMES
from tests.support.games import copy_of, problems_of, write_game

TABLES = """
    tables:
      fate:
        roll: d100
        columns: [d100, Fate, Bonus]
        rows:
          1 - 2: [Yes, +2]
          3–4: [No, -1]
          5-6: [Off, 2D6]
          07: [3:1, 3d6 - 3]
          08: [Eight, 0]
          09: [Nine, 0]
          010: [Ten, 0]
          11-99: [Most, 0]
          00: [Top, 0]
          Special: [Never, 0]
      edge:
        roll: d6 - 3
        rows: {−2: Worst, -1: Bad, 0+: Fine}
      size:
        roll: d6
        rows: {..4: Small, 5+: Large}
    """


def odds(capsys, game, roll):
    assert main(["odds", str(game), roll, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_rows_are_rolled_and_printed_as_they_were_typed(tmp_path, capsys):
    game = write_game(tmp_path / "odd", {"game.yaml": TABLES})
    pairs = dict.fromkeys(["Yes", "No", "Off"], "1/50")
    singles = dict.fromkeys(["3:1", "Eight", "Nine", "Ten", "Top"], "1/100")
    assert odds(capsys, game, "roll(fate)") == pairs | singles | {"Most": "89/100"}
    assert odds(capsys, game, "roll(edge)") == {"Worst": "1/6", "Bad": "1/6", "Fine": "2/3"}
    assert odds(capsys, game, "roll(size)") == {"Small": "2/3", "Large": "1/3"}
    assert odds(capsys, game, "2D6")["7"] == "1/6"
    assert odds(capsys, game, "3d6 - 3")["0"] == "1/216"
    main(["build", str(game), "--to", "wiki", "--no-downloads", "--out", str(tmp_path / "out")])
    printed = "".join(page.read_text() for page in tmp_path.glob("out/odd/wiki/*.txt"))
    cells = {cell.strip(" %") for cell in printed.split("|")}
    assert {"Yes", "No", "Off", "3:1", "+2", "−1", "07", "00", "3–4", "Special", "Never"} <= cells


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("title: A\ntitle: B", "repeated"),
        ("titel: A", "not a key"),
        ("tracks:\n\thp: {}", "tab"),
        ("blurb: {{ 1 }} more", "`{{`"),
        ("tracks:\n  hp:\n    min: {{ 1 }}", "`{{`"),
        ("blurb: Note: this", "`:`"),
        ("blurb: Rule #1", "cuts this text short"),
        ("moves:\n  go:\n    do: note(“Hello”)", "curly"),
        ("moves:\n  go:\n    if: 1 == ‘a’", "curly"),
        ("tracks:\n  hp:\n    start:3", "space after"),
        ("title:\xa0A\n\nblurb: B", "no-break space"),
        ("title: A\nblurb:\xa0B\nversion: 1", "no-break space"),
        ("```yaml\ntitle: A\n```", "fence"),
        ("tracks:\n  - hp: {}", "no `-`"),
        ("sets:\n  skills: climb, sneak", "`[ ]`"),
    ],
)
def test_a_mistake_is_one_message_with_its_line_a_caret_and_a_hint(tmp_path, capsys, text, cause):
    assert main(["verify", str(write_game(tmp_path, {"game.yaml": text}))]) == 1
    said = capsys.readouterr().err
    assert re.fullmatch(
        r".*game\.yaml:\d+:\d+: error: .+\n +\d+ \| .+\n +\| +\^+\n  hint: .+\n", said
    )
    assert cause in said


def test_one_file_reports_its_mistakes_of_every_kind():
    text = "title: A: B\nsubtitel: C\nblurb: Rule #1\ntracks: *Bold* x\nversion: 1\nversion: 2"
    assert sorted(problem.span.line for problem in problems_of(text)) == [1, 2, 3, 4, 6]


def test_mistakes_above_a_line_that_cannot_be_read_are_reported():
    problems = problems_of("title: A\ntitle: B\ntracks:\n\thp: {}")
    assert sorted(problem.span.line for problem in problems) == [2, 4]


def test_rules_are_checked_though_another_file_cannot_be_read():
    files = {
        "rules/a.yaml": "tracks:\n\thp: {}",
        "rules/b.yaml": "tracks: {luck: {}}\nmoves: {go: {do: hp -= 1}, stop: {do: lcuk -= 1}}",
    }
    tab, typo = problems_of("", files)
    assert "tab" in tab.message
    assert "`lcuk`" in typo.message


def test_any_mistake_in_the_rules_is_reported_beside_one_in_a_sheet():
    files = {
        "sheets/a.yaml": "sheets:\n\tlog: {}",
        "rules/b.yaml": "tracks: {hp: {min: 3, max: 1}}",
    }
    assert len(problems_of("", files)) == 2


def test_a_line_that_is_no_rule_is_reported_beside_a_file_that_cannot_be_read():
    files = {"rules/a.yaml": "tracks:\n\thp: {}", "rules/b.yaml": "moves: {go: {do: hp -= (1}}"}
    assert [problem.span.line for problem in problems_of("", files)] == [2, 1]


def test_a_list_with_a_mistake_is_the_only_problem_of_a_move_that_takes_its_record():
    [problem] = problems_of("""
        lists: {bag: {fields: {size: tiny}}}
        moves: {drop: {takes: {item: bag}, do: item.size -= 1}}
    """)
    assert "`tiny`" in problem.message


@pytest.mark.parametrize("name", sorted(path.name for path in SHIPPED_GAMES.iterdir()))
def test_a_file_that_cannot_be_read_has_no_echo_in_the_others(tmp_path, name):
    game = copy_of(name, tmp_path)
    for file in ("game.yaml", *GameFolder(game).files("rules", ".yaml")):
        before = (game / file).read_bytes()
        (game / file).write_bytes(before + b"\n\toops: 1\n")
        with pytest.raises(GameError) as failure:
            load_game(game)
        assert len(failure.value.problems) == 1, failure.value
        (game / file).write_bytes(before)


def test_files_from_any_system_in_any_script_build(tmp_path):
    files = {
        "game.yml": "title: Café Δράκος\n",
        "rules/règles de base.yml": "tracks:\n  сила: {start: 2}\n",
        "book/1 été.md": "# Привет\n\n## Été\n\nΔύναμη {{ сила.start }}.\n\n##\xa0Été\n\nEncore.\n",
    }
    saved = {name: text.replace("\n", "\r\n").encode("utf-8-sig") for name, text in files.items()}
    game = write_game(tmp_path / "mon café", saved)
    built = []
    for out in (tmp_path / "one", tmp_path / "two"):
        assert (
            main(["build", str(game), "--to", "pdf,site", "--no-downloads", "--out", str(out)]) == 0
        )
        built.append(next(out.glob("*/site/privet.html")).read_text())
    assert "Δύναμη 2." in built[0]
    assert len(set(re.findall(r'<h2[^>]* id="([^"]*ete[^"]*)"', built[0]))) == 2
    assert built[0] == built[1]
