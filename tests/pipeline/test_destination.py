import errno
import json
import os
import signal
from pathlib import Path

import pytest

from rulepress.diagnostics import GameError, UsageError
from rulepress.pipeline.destination import MANIFEST, Destination
from rulepress.pipeline.fingerprints import digest
from rulepress.pipeline.manifest import Record
from tests.support.builds import contents, rulepress, run_build
from tests.support.games import replace_in, write_game


def put(folder, output="wiki", /, **texts):
    files = {f"{output}/{name}": text.encode() for name, text in texts.items()}
    record = Record({name: digest(data) for name, data in files.items()})
    return Destination(folder).update({output: record}, files)


def outputs(folder):
    return {name: data.decode() for name, data in contents(folder).items() if name != MANIFEST}


def test_a_rebuild_removes_its_own_stale_files_and_nothing_else(tmp_path):
    put(tmp_path, "latex", book="kept")
    put(tmp_path, same="1", stale="2", edited="3", **{"deep/er/stale": "4"})
    write_game(tmp_path, {"wiki/edited": "my work", "wiki/mine": "notes"})
    assert put(tmp_path, same="1", new="5") == (["wiki/new"], ["wiki/deep/er/stale", "wiki/stale"])
    assert outputs(tmp_path) == {
        "latex/book": "kept",
        "wiki/same": "1",
        "wiki/new": "5",
        "wiki/edited": "my work",
        "wiki/mine": "notes",
    }
    assert not (tmp_path / "wiki/deep").exists()


def test_a_changed_manifest_removes_nothing_outside(tmp_path):
    folder, outside = tmp_path / "out", write_game(tmp_path / "home", {"diary": "dear"})
    put(folder, page="1")
    (folder / "link").symlink_to(outside)
    (folder / "leaf").symlink_to(outside / "diary")
    manifest = json.loads((folder / MANIFEST).read_text())
    for name in ("../home/diary", str(outside / "diary"), "link/diary", "leaf", "", "a\0b"):
        manifest["outputs"]["wiki"]["files"][name] = digest(b"dear")
    (folder / MANIFEST).write_text(json.dumps(manifest))
    assert put(folder, page="2") == (["wiki/page"], [])
    assert contents(outside) == {"diary": b"dear"}


@pytest.mark.parametrize(
    "text", ["", "[]", "\xff", "[" * 10**5, '{"format": 1, "outputs": {"wiki": 3}}'], ids=len
)
def test_a_damaged_manifest_is_ignored(tmp_path, text):
    put(tmp_path, old="1")
    (tmp_path / MANIFEST).write_text(text, encoding="latin-1")
    put(tmp_path, new="2")
    assert outputs(tmp_path) == {"wiki/old": "1", "wiki/new": "2"}


@pytest.mark.parametrize("link", ["out", "out/wiki"])
def test_nothing_is_written_through_a_linked_folder(tmp_path, link):
    outside = write_game(tmp_path / "home", {"page": "dear"})
    (tmp_path / link).parent.mkdir(exist_ok=True)
    (tmp_path / link).symlink_to(outside)
    with pytest.raises(GameError, match="is a link"):
        put(tmp_path / "out", page="1")
    assert contents(outside) == {"page": b"dear"}


def test_a_linked_file_is_replaced_and_its_target_kept(tmp_path):
    write_game(tmp_path, {"diary": "dear", "out/wiki/other": ""})
    for name in ("wiki/page", MANIFEST):
        (tmp_path / "out" / name).symlink_to(tmp_path / "diary")
    put(tmp_path / "out", page="1")
    assert (tmp_path / "diary").read_text() == "dear"
    assert (tmp_path / "out/wiki/page").read_text() == "1"


@pytest.mark.parametrize("name", ["folder", "file/page", "../../up"])
def test_a_path_that_cannot_be_written_changes_nothing(tmp_path, name):
    put(tmp_path, a="old")
    write_game(tmp_path, {"wiki/folder/mine": "", "wiki/file": ""})
    before = contents(tmp_path)
    with pytest.raises(GameError):
        put(tmp_path, a="new", **{name: "x"})
    assert contents(tmp_path) == before


def test_a_full_disk_changes_nothing(game, monkeypatch):
    before = contents(run_build(game)[0].folder)
    replace_in(game / "game.yaml", "max: 9", "max: 8")
    write_bytes = Path.write_bytes

    def fill_up(path, data):
        if path.name == "2":
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(path))
        return write_bytes(path, data)

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    built, _ = run_build(game)
    assert [problem.hint for problem in built.problems] == ["free some disk space"]
    assert contents(built.folder) == before


def test_a_failed_example_changes_nothing(game):
    chapter = "# Play\n\nSee {{ ref(first_crossing) }}.\n\n{{ example(first_crossing) }}\n"
    write_game(game, {"book/3-play.md": chapter})
    before = contents(run_build(game)[0].folder)
    replace_in(game / "game.yaml", "start: 7", "start: 6")
    built, ran = run_build(game)
    assert ([problem.severity for problem in built.problems], ran) == (["error"], ["verifying"])
    assert contents(built.folder) == before


SIGNAL_AT = """
import itertools, os, sys
calls = itertools.count(1)
def watch(event, arguments):
    if event == "os.rename" and ".rulepress-new" in str(arguments[0]) and next(calls) == {}:
        os.kill(os.getpid(), {})
sys.addaudithook(watch)
"""


@pytest.mark.parametrize(
    ("rename", "number", "state"),
    [(1, signal.SIGKILL, "old"), (4, signal.SIGKILL, "mixed"), (3, signal.SIGTERM, "new")],
)
def test_a_killed_build_leaves_whole_files_and_the_next_tidies_up(game, rename, number, state):
    def pages(folder):
        return contents(folder / "wiki")

    folder = run_build(game, "wiki")[0].folder
    old = pages(folder)
    write_game(game, {"book/0-a.md": "# Aboard\n\nWelcome.\n"})
    new = pages(run_build(game, "wiki", out=game.parent / "cold")[0].folder)
    arguments = ("build", game, "--to", "wiki", "--no-downloads", "--out", folder.parent)
    assert rulepress(*arguments, before=SIGNAL_AT.format(rename, number)).returncode == -number

    left = pages(folder)
    assert old.keys() <= left.keys()
    assert all(data in (old.get(name), new.get(name)) for name, data in left.items())
    assert state == ("old" if left == old else "new" if left == new else "mixed")
    (game / "book/0-a.md").unlink()
    run_build(game, "wiki")
    assert pages(folder) == old
    assert sorted(path.name for path in folder.iterdir()) == [MANIFEST, "wiki"]


def test_a_game_is_not_built_over_itself(game):
    with pytest.raises(UsageError, match="holds the game itself"):
        run_build(game, out=game.parent)


def test_a_link_that_a_game_brings_is_not_followed(game, tmp_path):
    (tmp_path / "home").mkdir()
    (game / "build").symlink_to(tmp_path / "home")
    with pytest.raises(UsageError, match="is a link"):
        run_build(game, out=game / "build")
