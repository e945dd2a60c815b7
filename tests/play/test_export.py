import pytest
import yaml

from rulepress.diagnostics import GameError
from rulepress.play.export import example_of
from rulepress.play.session import Session
from tests.support.games import game_of
from tests.support.sessions import begin, heist


def exported(session, **more):
    text = example_of(session.game, session.save, "run", **more)
    return yaml.safe_load(text)["examples"]["run"]


def test_notes_are_the_story_adjustments_are_set_and_undone_steps_are_left_out(path):
    session = begin(path, own_dice=True)
    session.note("Night falls.")
    session.move("stir")
    session.undo()
    session.adjust("gold", 7)
    session.adjust("skill[sneak]", 1)
    session.move("scale")
    session.answer("3 4")
    session.note("The wall is wet.")
    session.answer("hurt")
    session.answer(9)
    session.note("Over.")
    session.move("scale")
    assert exported(session) == {
        "text": "Night falls.",
        "options": {"pace": "slow"},
        "character": "wren",
        "steps": [
            {"set": {"gold": 7, "skill": {"sneak": 1}}},
            {
                "move": "scale",
                "with": {"cost": "hurt"},
                "dice": {"total": [3, 4], "gold": 9},
                "says": {"hp": 5, "gold": 16},
                "story": "The wall is wet.\n\nOver.",
            },
        ],
    }


def test_a_made_character_is_the_start_and_totals_invent_no_faces(path):
    game = heist(("total = roll(2d6) + skill[climb]", "gold += roll(2d6)"))
    session = begin(path, game, character="", own_dice=True)
    session.answer("Kit")
    session.move("scale")
    for answer in ("7", "seen", "=9"):
        session.answer(answer)
    example = exported(session)
    assert example["start"] == {"name": "Kit"}
    assert example["steps"][0]["dice"] == {"gold": ["=7", "=9"]}


def test_twin_records_are_told_apart(path):
    game = game_of("""
        lists: {bag: {fields: {name: text}}}
        tracks: {last: {of: text}}
        moves:
          pack: {takes: {called: text}, do: "add(bag, name=called)"}
          drop: {takes: {item: bag}, do: remove(item)}
          look: {available: len(bag) > 0, do: "last = bag[0].name"}
        """)
    session = begin(path, game, character="")
    for called in ("Rope", "Lamp", "Rope"):
        session.move("pack")
        session.answer(called)
    session.move("drop")
    session.answer(3)
    session.move("look")
    assert exported(session)["steps"][-1]["says"] == {"last": "Rope"}


def test_play_that_changed_rules_no_longer_give_is_refused_but_what_follows_exports(path):
    session = begin(path)
    session.move("scale")
    session.answer("hurt")
    session = Session.open(heist(("hurt: hp -= 1", "hurt: hp -= 2")), path)
    session.move("stir")
    with pytest.raises(GameError, match="turn 1, Scale"):
        exported(session)
    example = exported(session, last=1)
    assert (example["start"]["hp"], len(example["steps"])) == (5, 1)
