import io
import json
import os
import pty
import select
import shutil
import signal
import subprocess

import pytest

from rulepress.commands.main import main
from rulepress.play.session import Session
from tests.support.builds import COMMAND
from tests.support.games import copy_of, shipped, write_game
from tests.support.sessions import HEIST, tracks

BLACK_CHOIR_ROCK = """
    set pressure 2; set exposure 2; add instability 1; set quality 1
    scan; extraction; void; 4; 5; 8; instability
    note Each ping comes back as a chord.
    forecast; survey; void; 6; 1; 2; A storm of shards
    y; survey; 2; 4
    fracture; extraction; external; y; 2; 1; 10; cargo
    shape; nerve; external; 6; 3; 1
    forecast; survey; external; 3; 2; 10
    y; survey; 3; 3; major; hostile; Payment in escrow
    ride; external; systems; 3; 6; 2; exposure
    shape; nerve; external; 3; 2; 10; exposure
    y; survey; 1; 1; rival
    close; external; human; 6; 7; 5
"""


@pytest.fixture
def call(tmp_path, monkeypatch, capsys):
    """Run a command, with these lines as its input."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    write_game(tmp_path / "heist", {"game.yaml": HEIST})

    def run(command, typed="", code=0):
        lines = [part.strip() for line in typed.strip().splitlines() for part in line.split(";")]
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        found = main(command.split())
        printed = capsys.readouterr()
        assert found == code, printed.out + printed.err
        return printed.out + printed.err

    return run


def test_black_choir_rock_is_played_exported_and_printed(call, tmp_path):
    folder = copy_of("orbitfall", tmp_path / "content")
    printed = call("play orbitfall --character sera --dice own", BLACK_CHOIR_ROCK)
    assert "External (Severity 3, Fuse 2, Origin 10" in printed
    assert "Cargo: 2 → 0" in printed
    session = Session.open(shipped("orbitfall"), tmp_path / "saves/orbitfall.json")
    end = {"pressure": 3, "exposure": 3, "instability": 3, "leverage": 1, "rival_clock": 1}
    assert tracks(session).items() >= end.items()
    assert not any(value for key, value in tracks(session).items() if key.startswith("prep"))
    lists = {listed.name: listed.records for listed in session.view().lists}
    assert (lists["queue"], session.view().turn) == ((), 9)
    assert [tag.fields[0].value for tag in lists["tags"]] == ["hostile_clause"]

    call("export orbitfall --name my_rock")
    written = (folder / "examples/my_rock.yaml").read_text(encoding="utf-8")
    assert "already" in call("export orbitfall --name my_rock", code=1)
    assert call("export orbitfall --name my_rock --stdout") == written
    shutil.rmtree(folder / "book")
    write_game(folder, {"book/90-mine.md": "# Mine\n\n{{ example(my_rock) }}\n"})
    call("build orbitfall --to wiki --no-downloads --jobs 1")
    [page] = (tmp_path / "build/orbitfall/wiki").rglob("*mine.txt")
    assert "Each ping comes back as a chord." in page.read_text(encoding="utf-8")


def test_plot_armor_is_chosen_after_the_foes_total_is_seen(call):
    fight = "set up; thick; A lucky coat; face; Warden; 9; 6; trade; 4 5; 3 4; let it stand"
    printed = call("play 2d6core --character moth --dice own", fight)
    assert "Foe Attack is 18" in printed
    assert "Winner" not in printed
    printed = call("play 2d6core", "thick")
    assert printed.index("Foe Attack: 18") < printed.index("Plot Armor?") < printed.index("Winner")
    assert "Foe COHERENCE: 6 → 4" in printed


def test_the_same_command_goes_on_under_the_saved_options(call):
    call("play heist --option pace=fast", "; Kit; scale")
    printed = call("play heist", "seen; journal all")
    assert "Name: Kit" in printed
    assert "pace=fast" in call("play heist --option pace=slow", code=2)
    assert "another character" in call("play heist --character wren", code=2)
    journal = json.loads(call("journal heist --json"))["journal"]
    assert [entry["kind"] for entry in journal] == ["start", "setup", "move"]


def test_piped_input_stops_at_its_first_mistake(call):
    printed = call("play heist --character wren", "stir; dance; stir", code=2)
    assert "line 2 of the input" in printed
    assert call("journal heist").count("Stir") == 1


def test_words_are_not_commands_unless_they_begin_with_a_slash(call):
    printed = call("play heist --character new", "/note Who am I?; undo; sheet")
    assert "Name: undo" in printed


def test_a_note_cannot_command_the_terminal(call):
    call("play heist --character wren", "note \x1b[2Jgone")
    assert "\x1b" not in call("journal heist")


def test_sheets_are_filled_from_a_save(call, tmp_path):
    import pikepdf

    call("play orbitfall --character sera", "set ship The Slow Heron")
    call("sheets orbitfall character --save saves/orbitfall.json")
    with pikepdf.open(tmp_path / "build/orbitfall/print/character-orbitfall.pdf") as pdf:
        assert "The Slow Heron" in [str(field.get("/V")) for field in pdf.Root.AcroForm.Fields]


def test_nothing_is_written_over_another_file(call, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "left as it is" in call("play heist --save notes.txt", code=1)
    assert "no saved game" in call("export heist", code=1)
    call("play heist --character wren", "wait")
    write_game(tmp_path / "heist", {"examples/taken.yaml": "# mine\n"})
    assert "not overwritten" in call("export heist --name taken", code=1)
    assert (tmp_path / "notes.txt").read_text() == "mine"
    assert (tmp_path / "heist/examples/taken.yaml").read_text() == "# mine\n"


def test_records_are_changed_and_struck_out_by_place_or_name(call):
    typed = ["set assets 1 bonus 3", "add kit plasma cutter bonus -1", "strike assets 1"]
    printed = call("play orbitfall --character sera", "\n".join(typed))
    for line in ("Bonus: 1 → 3", "Bonus: 3 → 2", "Assets: − Plasma cutter"):
        assert line in printed


def test_a_terminal_forgives_mistakes_and_follows_another_program(call, tmp_path):
    ours, theirs = pty.openpty()
    command = [*COMMAND, "play", "heist", "--character", "wren"]
    player = subprocess.Popen(
        command,
        **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
        # A shell's background jobs ignore Ctrl-C, and would hand that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )

    def until(wanted, typed=None):
        if typed is not None:
            os.write(ours, f"{typed}\n".encode())
        seen = b""
        while wanted.encode() not in seen or (typed is not None and not seen.endswith(b"> ")):
            assert select.select([ours], [], [], 60)[0], seen
            seen += os.read(ours, 4096)

    try:
        until("> ")
        until("did you mean", "scael")
        until("not available", "hea\t")
        call("play heist", "stir")
        until("Another program", "wait")
        until("Turn 3", "wait")
        call("play heist", "note Elsewhere.")
        until("Noted", "note Here.")
        # Readline misses a signal that comes between its prompt and its wait for a key.
        while not select.select([ours], [], [], 0.2)[0] and player.poll() is None:
            player.send_signal(signal.SIGINT)
            select.select([ours], [], [], 5)
        until("Saved in")
        assert player.wait(60) == 130
    finally:
        player.kill()
        os.close(ours)
        os.close(theirs)
    journal = call("journal heist")
    assert all(text in journal for text in ("Turn 2: Wait", "Elsewhere.", "Here."))
