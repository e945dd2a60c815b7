"""`rulepress new`."""

import pytest

import rulepress
from rulepress.authoring.files import write_new
from rulepress.commands.main import main
from tests.support.builds import contents, needs_pango
from tests.support.games import write_game


@needs_pango
def test_a_new_game_builds_at_once_with_no_warning(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["new", "my games/night-lamp"]) == 0
    said = capsys.readouterr().out
    assert "cd 'my games/night-lamp'" in said
    monkeypatch.chdir("my games/night-lamp")
    assert main(["build", "--strict", "--jobs", "1"]) == 0
    assert "build/night-lamp/night-lamp.pdf" in said
    assert {"night-lamp.pdf", "sheets/character.pdf"} <= set(contents("build/night-lamp"))
    assert main(["check", "--strict"]) == 0
    assert main(["simulate", ".", "-n", "20", "--jobs", "1"]) == 0
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("name", "title"),
    [("night_lamp", "Night Lamp"), ("été: #1", "Été: #1"), ("no", "No"), ("[x]", "[x]")],
)
def test_the_title_comes_from_the_folder(tmp_path, name, title):
    main(["new", str(tmp_path / name)])
    assert rulepress.load(tmp_path / name).title == title


def test_a_copy_verifies_and_leaves_built_and_hidden_files_behind(tmp_path):
    assert main(["new", str(tmp_path / "one"), "--from", "orbit"]) == 0
    first = contents(tmp_path / "one")
    write_game(tmp_path / "one", {"build/one/one.pdf": "old", ".git/config": "private"})
    assert main(["new", str(tmp_path / "two"), "--from", str(tmp_path / "one")]) == 0
    assert contents(tmp_path / "two") == first
    assert rulepress.verify(tmp_path / "two")


def test_a_copy_takes_nothing_from_outside_the_game(tmp_path, capsys):
    write_game(tmp_path, {"secret.txt": "private", "game/game.yaml": "title: A"})
    (tmp_path / "game/notes.txt").symlink_to(tmp_path / "secret.txt")
    assert main(["new", str(tmp_path / "copy"), "--from", str(tmp_path / "game")]) == 1
    assert "outside" in capsys.readouterr().err
    assert not (tmp_path / "copy").exists()


@pytest.mark.parametrize("mine", ["game.yml", "book/mine.md", "sheets/character.yaml", "sheets"])
def test_nothing_is_overwritten_or_half_written(tmp_path, mine):
    write_game(tmp_path, {mine: "mine"})
    assert main(["new", str(tmp_path)]) == 1
    assert contents(tmp_path) == {mine: b"mine"}


def test_a_folder_with_other_files_will_do(tmp_path):
    write_game(tmp_path, {"notes.txt": "mine"})
    assert main(["new", str(tmp_path)]) == 0
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_failure_leaves_no_folder_behind(tmp_path):
    with pytest.raises(OSError, match="too long"):
        write_new(tmp_path / "game", {"book/a.md": b"", f"book/{'b' * 300}.md": b""})
    assert list(tmp_path.iterdir()) == []
