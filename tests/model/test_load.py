"""Files as authors type them."""

import pytest

from rulepress.diagnostics import GameError, UsageError
from rulepress.language.dice import parse_dice
from rulepress.model.load import load_game
from tests.support.games import game_of, problems_of, write_game


def test_rows_mean_what_an_author_means():
    table = game_of("""
        tables:
          odd:
            rows:
              07: Yes
              08: +2
              010: 2D6
              00: 3d6 - 3
              3–4: 3:1
              −2: Off
              Yes: 1
              3:1: 2
    """).symbols.tables["odd"]
    cells = {key: table.rows[table.positions[key]].cells[0] for key in (7, 8, 10, 100, 4, -2)}
    dice = {10: parse_dice("2d6"), 100: parse_dice("3d6-3")}
    assert cells == {7: "Yes", 8: 2, 4: "3:1", -2: "Off", **dice}
    assert table.words == ("Yes", "3:1")
    assert table.rows[1].written == ("+2",)


@pytest.mark.parametrize(
    ("text", "line", "column", "message", "hint"),
    [
        ("title: A\ntitle: B", 2, 1, "repeated", "line 1"),
        ("titel: A", 1, 1, "`titel` is not a key", "`title`"),
        ("moves:\n  go:\n    outcomes:\n      hit: {txet: a}", 4, 13, "`txet`", "`text`"),
        ("tracks:\n\thp: {}", 2, 1, "tab", "spaces"),
        ("blurb: {{ a }} and more", 1, 8, "`{{`", "quotes"),
        ("blurb: {{ a }}", 1, 8, "`{{`", "quotes"),
        ("blurb: Note: this", 1, 12, "`:`", "quotes"),
        ("blurb: Rule #1 is easy", 1, 13, "cuts this text short", "quotes"),
        ("blurb: *Bold* start", 1, 13, "YAML", "quotes"),
        ('blurb: "never closed', 1, 8, "never closed", "closing"),
        ("tracks:\n  hp: {text: one, two three}", 2, 19, "not a key", "comma"),
        ("tracks:\n  hit points: {}", 2, 3, "letters, digits", "hit_points"),
        ("tracks:\n  hp: {start: 9, max: 5}", 2, 15, "9 is not allowed", "5"),
        ("tracks:\n  hp: {when: hard}", 2, 14, "no name `hard`", "options only"),
        ("tables:\n  t:\n    rows: {5-3: a}", 3, 12, "backwards", "low end"),
        ("numbers: {a: b, b: a}", 1, None, "made of itself", ""),
        ("design: {size: a6}", 1, 16, "cannot be `a6`", "a4"),
        ("format: 2", 1, 9, "format 2", "newer"),
        ("moves:\n  go:\n    if: >\n      1 > 0 and\n      typo", 5, 7, "`typo`", ""),
    ],
)
def test_a_mistake_gets_its_place_and_its_cause(text, line, column, message, hint):
    problem = problems_of(text)[0]
    assert (problem.span.line, column and problem.span.column) == (line, column)
    assert message in problem.message
    assert hint in problem.hint


def test_one_run_reports_the_mistakes_of_every_file():
    problems = problems_of(
        "title: A: B\nsubtitle: C: D\nblurb: Rule #1",
        {"rules/a.yaml": "trakcs: {}\nmoves: []", "examples/b.yml": "\texamples:"},
    )
    assert len(problems) == 6


def test_windows_files_load_like_any_other():
    text = "title: Δράκος\ntracks:\n  сила: {start: 2}\nmoves:\n  go:\n    do: |\n      сила += 1\n"
    game = game_of(files={"game.yaml": b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode()})
    assert (game.title, game.symbols.tracks["сила"].start) == ("Δράκος", 2)


def test_another_encoding_is_named():
    [problem] = problems_of(files={"game.yaml": "title: A\nblurb: café".encode("cp1252")})
    assert (problem.span.line, problem.message) == (2, "this file is not UTF-8 text")


def test_options_pick_among_declarations_of_one_name():
    files = {
        "rules/a.yaml": "tracks: {hp: {start: 1, when: edition == short}}",
        "rules/b.yaml": "tracks: {hp: {start: 9, when: edition == long}}",
    }
    yaml = "options: {edition: [short, long]}"
    assert game_of(yaml, files).symbols.tracks["hp"].start == 1
    assert game_of(yaml, files, edition="long").symbols.tracks["hp"].start == 9
    with pytest.raises(UsageError, match="short, long"):
        game_of(yaml, files, edition="epic")
    [problem] = problems_of(yaml + "\ntracks: {hp: {}}", files)
    assert "declared twice" in problem.message


@pytest.mark.parametrize("target", ["rules", "gone"])
def test_a_folder_that_cannot_be_read_is_not_passed_over(target, tmp_path):
    write_game(tmp_path, {"game.yaml": "title: Mine"})
    (tmp_path / "rules").symlink_to(target)
    with pytest.raises(GameError, match="cannot read the folder `rules`"):
        load_game(tmp_path)
