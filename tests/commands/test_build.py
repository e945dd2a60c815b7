import json
import os
import pty
import shutil
import signal
import subprocess
import zipfile
from contextlib import suppress

import pypdfium2
import pytest

from tests.support.builds import COMMAND, SHEETS, contents, ferry, needs_pango, rulepress
from tests.support.games import replace_in, write_game

NO_PANGO = """
import cffi
dlopen = cffi.FFI.dlopen
def refuse(self, name, *flags):
    if "pango" in name:
        raise OSError(f"cannot load library {name}")
    return dlopen(self, name, *flags)
cffi.FFI.dlopen = refuse
"""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def wiki_start():
    return contents("build/ferry")["wiki/start.txt"].decode()


@needs_pango
def test_every_output_and_the_same_bytes_anywhere_with_any_number_of_jobs(tmp_path):
    ferry("ferry", SHEETS)
    result = rulepress("build", "--jobs", 2, env={"PYTHONHASHSEED": "1"})
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.startswith("ferry: built; 1 example verified (1 claim)\n")
    files = contents("build/ferry")
    for name in ("ferry.pdf", "sheets/pilot.pdf", "sheets/log.pdf"):
        assert files[name].startswith(b"%PDF")
        assert files[f"wiki/media/{name}"] == files[name]
        assert name.replace("/", ":") in wiki_start()
    with zipfile.ZipFile("build/ferry/wiki/media/latex.zip") as source:
        assert source.read("latex/ferry.tex") == files["latex/ferry.tex"]
    assert "up to date" in rulepress("build").stdout

    moved = ferry(tmp_path / "año nuevo/ferry", SHEETS)
    rulepress("build", "--jobs", 1, cwd=moved, env={"PYTHONHASHSEED": "2", "TZ": "Asia/Tokyo"})
    assert contents(moved / "build/ferry") == files


def test_without_pango_the_rest_is_written():
    ferry("ferry", SHEETS)
    for _ in range(2):
        result = rulepress("build", "--json", before=NO_PANGO)
        assert result.returncode == 1
        data = json.loads(result.stdout)
        [problem] = data["problems"]
        assert "apt install libpango-1.0-0" in problem["hint"]
        assert {"pdf", "latex", "wiki"} <= data["games"][0]["outputs"].keys()
    assert {"ferry.pdf", "latex/ferry.tex"} <= contents("build/ferry").keys()
    assert "ferry.pdf" in wiki_start()
    assert "sheets" not in wiki_start()


def test_the_wiki_alone_has_its_downloads_and_prose_alone_is_a_game():
    write_game("tale", {"book/one.md": "# One\n\nOnce upon a time.\n"})
    assert rulepress("build", "tale", "--to", "wiki", "--size", "A5").returncode == 0
    assert {name.split("/")[0] for name in contents("build/tale")} == {"wiki", ".rulepress.json"}
    book = pypdfium2.PdfDocument("build/tale/wiki/media/tale.pdf")
    assert [round(side) for side in book[0].get_size()] == [420, 595]


def test_one_broken_game_does_not_stop_another():
    ferry("good")
    replace_in(ferry("bad") / "game.yaml", "start: 7", "start: 6")
    result = rulepress("build", "--to", "latex")
    assert result.returncode == 1
    assert result.stderr.startswith("bad/examples/first.yaml:5:")
    assert "bad: not built" in result.stdout
    assert {name.split("/")[0] for name in contents("build")} == {"good"}


def test_a_problem_that_two_writers_find_prints_once():
    ferry("ferry", {"book/3.md": "# Marks\n\nA 𓀀 here.\n"})
    result = rulepress("build", "--to", "pdf,latex", "--jobs", 2)
    assert (result.returncode, result.stderr.count("error:")) == (1, 1)
    assert result.stderr.startswith("ferry/book/3.md:3:")
    assert contents("build") == {}


def test_two_games_of_one_name_are_refused():
    result = rulepress("build", ferry("a/ferry"), ferry("b/ferry"))
    assert (result.returncode, "would both be written" in result.stderr) == (2, True)


def test_an_unusable_output_folder():
    write_game(".", {"taken": ""})
    result = rulepress("build", ferry("ferry"), "--to", "latex", "--out", "taken")
    assert (result.returncode, "cannot use `taken/ferry`" in result.stderr) == (1, True)


@pytest.mark.skipif(not shutil.which("xelatex"), reason="needs TeX: apt install texlive-xetex")
def test_the_latex_engine_replaces_the_typst_pdf():
    makers = []
    for engine in ("typst", "latex"):
        rulepress("build", ferry("ferry"), "--to", "pdf", "--pdf-engine", engine)
        makers.append(str(pypdfium2.PdfDocument("build/ferry/ferry.pdf").get_metadata_dict()))
    assert ["Typst" in maker for maker in makers] == [True, False]


@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_progress_shows_on_a_terminal_and_a_stopped_build_leaves_no_process(number, code):
    ferry("ferry", {"book/3.md": "# Long\n\n" + "The river runs on and on.\n\n" * 2000})
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        [*COMMAND, "build", "--jobs", "2"],
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        seen = b""
        while b"1/3 ferry: pdf" not in seen:
            seen += os.read(screen, 4096)
        process.send_signal(number)
        # Reading ends only when every worker has let go of the terminal.
        with suppress(OSError):
            while more := os.read(screen, 4096):
                seen += more
    os.close(screen)
    assert process.returncode == code
    assert b"Traceback" not in seen
    assert contents("build") == {}


@needs_pango
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_build_leaves_no_temporary_file(jobs, tmp_path):
    game, scratch = ferry(tmp_path / "ferry", SHEETS), tmp_path / "scratch"
    scratch.mkdir()
    command = ["build", game, "--to", "pdf,sheets", "--jobs", jobs]
    assert rulepress(*command, cwd=tmp_path, env={"TMPDIR": str(scratch)}).returncode == 0
    assert list(scratch.iterdir()) == []


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_gap_stops_writers_that_have_started(jobs, tmp_path):
    gap = {"rules/sky.yaml": "tables:\n  sky: {roll: d6, rows: {1-3: Clear, 5-6: Rain}}\n"}
    game, scratch = ferry(tmp_path / "ferry", gap), tmp_path / "scratch"
    scratch.mkdir()
    command = ["build", game, "--to", "pdf,wiki", "--jobs", jobs]
    result = rulepress(*command, cwd=tmp_path, env={"TMPDIR": str(scratch)})
    assert (result.returncode, result.stderr.count("error:")) == (1, 1)
    assert "sky.yaml:2" in result.stderr
    assert (contents(tmp_path / "build"), list(scratch.iterdir())) == ({}, [])
