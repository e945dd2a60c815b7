import io
import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest
from PIL import Image

from rulepress.model.folder import GAME_FILES, RULE_FOLDERS, GameFolder
from rulepress.pipeline import fingerprints, job, parts
from rulepress.resources import TEMPLATES
from tests.support.builds import SHEETS, contents, needs_pango, rulepress, run_build
from tests.support.games import replace_in, write_game


def picture(colour):
    data = io.BytesIO()
    Image.new("RGB", (8, 8), colour).save(data, "PNG")
    return data.getvalue()


def assert_same_as_cold(game, built, *to, **request):
    cold, _ = run_build(game, *to, **request | {"out": game.parent / "cold"})
    assert cold.ok, cold.problems
    assert contents(built.folder) == contents(cold.folder)


def test_nothing_runs_when_nothing_has_changed(game):
    first, ran = run_build(game)
    assert ran == ["verifying", "latex", "wiki"]
    (game / "game.yaml").touch()
    (game / "notes.txt").write_text("not part of the game")
    again, ran = run_build(game)
    assert (ran, again.written) == ([], [])
    assert (again.outputs, again.examples, again.claims) == (first.outputs, 1, 1)
    assert run_build(game, "wiki")[1] == []


def test_an_unchanged_build_imports_no_heavy_library(game):
    arguments = ("build", game, "--to", "latex", "--out", game.parent / "out")
    rulepress(*arguments)
    imported = rulepress(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "rulepress.pipeline.target" in imported
    for heavy in ("pydantic", "yaml", "jinja2", "markdown_it", "typst", "multiprocessing"):
        assert f" {heavy}" not in imported


def test_an_edit_that_leaves_the_book_alone_runs_no_writer(game):
    run_build(game)
    replace_in(game / "game.yaml", "title:", "# A comment.\ntitle:")
    built, ran = run_build(game)
    assert ran == ["verifying"]
    assert_same_as_cold(game, built)


EDITS = {
    "rule": lambda game, out: replace_in(game / "game.yaml", "max: 9", "max: 8"),
    "prose": lambda game, out: replace_in(game / "book/2-banks.md", "Nobody", "Someone"),
    "new chapter": lambda game, out: write_game(game, {"book/3-sea.md": "# The Sea\n\nSalt.\n"}),
    "long suffix": lambda game, out: write_game(game, {"book/3.markdown": "# The Sea\n\nSalt.\n"}),
    "lost chapter": lambda game, out: (game / "book/2-banks.md").unlink(),
    "chapter order": lambda game, out: (game / "book/2-banks.md").rename(game / "book/0-banks.md"),
    "picture": lambda game, out: (game / ".art/map.png").write_bytes(picture("blue")),
    "deleted output": lambda game, out: (out / "wiki/start.txt").unlink(),
    "edited output": lambda game, out: (out / "latex/ferry.tex").write_text("mine"),
    "deleted folder": lambda game, out: (out / "wiki").rename(out.parent / "x"),
}


@pytest.mark.parametrize("edit", EDITS)
def test_each_edit_gives_what_a_cold_build_gives(game, edit):
    chapter = "# The Map\n\n![A map](../.art/map.png)\n"
    write_game(game, {".art/map.png": picture("red"), "book/1-map.md": chapter})
    first, _ = run_build(game)
    assert first.ok, first.problems
    EDITS[edit](game, first.folder)
    built, _ = run_build(game)
    assert built.written
    assert_same_as_cold(game, built)


@pytest.mark.parametrize(
    "change", [{"size": "a4"}, {"columns": 2}, {"profile": "print"}, {"options": {"storm": "true"}}]
)
def test_the_request_is_part_of_the_key(game, change):
    (game / "examples/first.yaml").unlink()
    run_build(game, "latex")
    built, _ = run_build(game, "latex", **change)
    assert "latex/ferry.tex" in built.written
    assert_same_as_cold(game, built, "latex", **change)


def test_an_edited_template_takes_effect(game, tmp_path):
    own = tmp_path / "templates"
    shutil.copytree(TEMPLATES / "dokuwiki", own / "dokuwiki")
    run_build(game, "wiki", templates=own)
    (own / "dokuwiki/sidebar.txt").write_text("My sidebar\n")
    built, _ = run_build(game, "wiki", templates=own)
    assert (built.folder / "wiki/sidebar.txt").read_text().strip() == "My sidebar"


def test_other_code_and_other_libraries_make_another_key(tmp_path, monkeypatch):
    package = shutil.copytree(Path(fingerprints.__file__).parent, tmp_path / "rulepress/pipeline")
    monkeypatch.setattr(fingerprints, "__file__", str(package / "fingerprints.py"))
    monkeypatch.syspath_prepend(tmp_path)
    key = fingerprints._of_program.__wrapped__
    keys = [key(), key()]
    (package / "job.py").write_text("")
    keys.append(key())
    (tmp_path / "typst-99.dist-info").mkdir()
    keys.append(key())
    assert keys[0] == keys[1]
    assert len(set(keys)) == 3


def test_the_key_covers_every_file_that_the_loader_reads(tmp_path):
    names = [*GAME_FILES, *(f"{folder}/a.yml" for folder in RULE_FOLDERS), "book/a.markdown"]
    folder = GameFolder(write_game(tmp_path, dict.fromkeys(names, "")))
    assert fingerprints.source_names(folder) == names


@needs_pango
@pytest.mark.parametrize(
    ("old", "new", "proofs"),
    [
        ("lines: 4", "lines: 6", 0),
        ("log:", "log:\n    title: Diary", 1),  # The wiki names its downloads.
        ("sheets:", "labels: {fuel: Coal}\nsheets:", 1),
    ],
)
def test_a_sheet_makes_the_book_again_only_if_it_must(game, monkeypatch, old, new, proofs):
    write_game(game, {**SHEETS, "book/3-tank.md": "# The Tank\n\n{{ tracks() }}\n"})
    run_build(game, downloads=True)
    replace_in(game / "sheets/aids.yaml", old, new)
    monkeypatch.setattr(job, "proven_book", spy := Mock(wraps=job.proven_book))
    built, _ = run_build(game, downloads=True)
    assert spy.call_count == proofs
    assert_same_as_cold(game, built, downloads=True)


def test_a_save_during_a_build_is_not_cached(game, monkeypatch):
    chapter, open_game = game / "book/2-banks.md", parts.open_game

    def save_then_open(*arguments):
        replace_in(chapter, "Nobody", "Someone")
        return open_game(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(parts, "open_game", save_then_open)
        run_build(game)
    replace_in(chapter, "Someone", "Nobody")
    assert_same_as_cold(game, run_build(game)[0])


def test_warnings_are_repeated_and_strict_refuses_them(game):
    replace_in(game / "game.yaml", "title:", "design: {language: xx}\ntitle:")
    refused, _ = run_build(game, strict=True)
    assert not refused.ok
    assert not refused.folder.exists()
    first, _ = run_build(game)
    again, ran = run_build(game)
    assert (ran, again.problems) == ([], first.problems)
    assert [problem.severity for problem in again.problems] == ["warning"]
    assert run_build(game, strict=True)[0].problems == refused.problems


@needs_pango
def test_only_the_changed_sheet_is_set_again(game):
    write_game(game, SHEETS)
    everything = ("pdf,latex,sheets,wiki",)
    run_build(game, *everything, downloads=True)
    replace_in(game / "sheets/aids.yaml", "lines: 4", "lines: 6")
    built, ran = run_build(game, *everything, downloads=True)
    assert ran == ["verifying", "sheets"]
    assert {"sheets/log.pdf", "wiki/media/sheets/log.pdf"} <= set(built.written)
    assert all(name.endswith("/log.pdf") for name in built.written)
    assert_same_as_cold(game, built, *everything, downloads=True)

    replace_in(game / "book/2-banks.md", "Nobody", "Someone")
    assert run_build(game, "sheets")[1] == ["verifying"]
    replace_in(game / "game.yaml", "max: 9", "max: 8")
    assert "sheets/pilot.pdf" in run_build(game, "sheets")[0].written
