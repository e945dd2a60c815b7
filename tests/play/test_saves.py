import json
import shutil
import subprocess
import time
from pathlib import Path
from random import Random

import pytest

from rulepress.diagnostics import GameError
from rulepress.document.plain import PlainWords
from rulepress.play import storage
from rulepress.play.session import Session
from rulepress.play.storage import SaveChanged
from tests.support.builds import COMMAND
from tests.support.games import shipped
from tests.support.sessions import begin, heist, moves, told, tracks


def played(path):
    """Turn 4, with a threat in sight and a move under way."""
    session = begin(path)
    session.adjust("mood", "wild")
    session.adjust("gold", 50)
    for move in ("wait", "stir", "wait", "scale"):
        session.move(move)
    return session


def stored(path):
    return json.loads(path.read_text(encoding="utf-8"))


CHANGES = {
    "added": [
        ("  gold:", "  luck: {start: 3}\n  gold:"),
        ("      fuse: 0-3", "      fuse: 0-3\n      loud: {of: flag, default: true}"),
    ],
    "reordered": [
        ("[climb, sneak]", "[sneak, swim, climb]"),
        ("[calm, wary, wild]", "[wild, calm, wary]"),
        ("      who: text\n      fuse: 0-3", "      fuse: 0-3\n      who: text"),
    ],
    "track removed": [
        ("  name: {of: text}\n", ""),
        ("name: Wren, ", ""),
        ("name = ask", "called = ask"),
    ],
    "field removed": [("      who: text\n", ""), ('who="Guard", ', "")],
    "list renamed": [("threats", "dangers")],
    "words removed": [("[climb, sneak]", "[climb]"), ("[calm, wary, wild]", "[calm, wary]")],
    "narrowed": [("max: 99", "max: 9"), ("range: 1000-9999", "range: 1-9")],
    "retyped": [
        ("  name: {of: text}", "  name: {per: skills}"),
        ("name: Wren, ", ""),
        ("name = ask", "called = ask"),
    ],
    "move removed": [("  scale:", "  clamber:"), ("  wait: {do: pass}\n", "")],
    "option removed": [("[slow, fast]", "[fast, faster]")],
}


@pytest.mark.parametrize("change", CHANGES)
def test_state_and_journal_outlive_a_change_of_the_rules(path, change):
    session = played(path)
    journal, before = session.journal(), stored(path)["now"]["state"]
    changed = Session.open(heist(*CHANGES[change]), path, PlainWords)
    assert changed.journal()[: len(journal)] == journal
    assert tracks(changed)["skill[climb]"] == 2
    assert bool(changed.view().notices) == (change not in ("added", "reordered"))
    if changed.view().question:
        changed.cancel()
    changed.adjust("skill[climb]", 3)
    back = Session.open(heist(), path)
    back.adjust("skill[climb]", 2)
    after = stored(path)["now"]["state"]
    assert (after["name"], after["mood"], after["gold"]) == ("Wren", "wild", 50)
    assert after["skill"].items() >= before["skill"].items()
    assert after["threats"] == before["threats"]
    assert back.state == session.state


def test_an_unknown_field_stays_with_a_record_that_changes(path):
    played(path).cancel()
    Session.open(heist(*CHANGES["field removed"]), path).move("wait")
    [threat] = stored(path)["now"]["state"]["threats"]
    assert (threat["who"], threat["fuse"]) == ("Guard", 0)


@pytest.mark.parametrize(
    "change", [("2d6", "3d6"), ("total = roll(2d6)", "total = 7"), ("  scale:", "  go:")]
)
def test_if_the_rules_reject_the_answers_only_that_step_restarts(path, change):
    session = played(path)
    changed = Session.open(heist(change), path)
    assert changed.state == session.state
    assert (changed.view().turn, changed.view().question) == (4, None)
    assert changed.journal()[-1].kind == "restart"
    assert "stir" in moves(changed)


def test_a_save_of_format_1_still_opens(path):
    shutil.copy(Path(__file__).with_name("format-1.json"), path)
    session = Session.open(shipped("orbitfall"), path, PlainWords)
    assert tracks(session).items() >= {"name": "Sera Kade", "pressure": 3, "leverage": 1}.items()
    assert session.view().lists[-1].records[0].fields[0].value == "void"
    assert "Juno turns the speaker down." in told(session)
    assert [entry.title for entry in session.journal() if entry.undone] == ["Look Outside"]
    assert session.view().question.name == "ch2"
    for _ in range(2):
        session.undo()
    assert session.view().question.name == "action_die"


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda text: text[:300], "damaged"),
        (lambda text: "", "not JSON"),
        (lambda text: "[" * 100_000, "not JSON"),
        (lambda text: '{"name": "left-pad"}', "not a saved game"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "format 2"),
        (lambda text: text.replace('"stage": "moves"', '"stage": 7'), "damaged at"),
        (
            lambda text: text.replace("Heist", "Other").replace('"game": "game"', '"game": "x"'),
            "of Other",
        ),
    ],
)
def test_a_damaged_foreign_or_newer_file_is_refused_and_left_alone(path, spoil, why):
    played(path)
    path.write_text(text := spoil(path.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(GameError, match=why):
        Session.open(heist(), path)
    with pytest.raises(GameError, match="not overwritten"):
        begin(path)
    assert path.read_text(encoding="utf-8") == text


def test_two_programs_do_not_overwrite_each_other(path):
    first, second = begin(path), Session.open(heist(), path)
    first.note("first")
    view = second.view()
    with pytest.raises(SaveChanged):
        second.move("stir")
    assert (second.view(), second.file.changed()) == (view, True)
    assert told(Session.open(heist(), path)) == ["first"]


def test_a_step_of_a_long_game_writes_only_what_is_new(path, monkeypatch):
    session = begin(path)
    for number in range(40):
        session.note(f"{number} " + "long " * 1000)
    encode, sizes = storage._json, []
    monkeypatch.setattr(
        storage, "_json", lambda value: sizes.append(len(encode(value))) or encode(value)
    )
    for number in range(20):
        session.move("shop" if number % 2 else "wait")
        if number % 2:
            session.cancel()
        assert Session.open(heist(), path).save == session.save
    assert sum(sizes) < path.stat().st_size / 5
    session.close()
    assert list(path.parent.iterdir()) == [path]


def test_a_linked_backup_of_a_long_game_is_never_changed(path):
    session = begin(path)
    for _ in range(40):
        session.note("long " * 1000)
    (backup := path.with_name("backup.json")).hardlink_to(path)
    kept = backup.read_bytes()
    for _ in range(3):
        session.note("more")
    assert backup.read_bytes() == kept


def test_a_kill_at_any_moment_loses_at_most_the_step_under_way(path):
    game, random, notes = heist(), Random(1), []
    begin(path, game)
    script = path.with_name("input.txt")
    for round_ in range(4):
        # Long notes soon take the save past the size at which it is written in another way.
        texts = [f"{round_}.{n} " + "word " * 400 + "end" for n in range(2000)]
        script.write_text("".join(f"note {text}\n" for text in texts))
        command = [*COMMAND, "play", str(game.folder.path), "--save", str(path)]
        with script.open() as lines:
            player = subprocess.Popen(
                [command[0], "-u", *command[1:]], stdin=lines, stdout=subprocess.PIPE, text=True
            )
        with player:
            done = 0
            while done < 20:
                line = player.stdout.readline()
                assert line
                done += line == "Noted.\n"
            time.sleep(random.random() / 20)
            player.kill()
            done += player.stdout.read().count("Noted.\n")
        found = told(Session.open(game, path))
        assert found in (notes + texts[:done], notes + texts[: done + 1])
        notes = found
