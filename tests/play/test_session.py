import json

import pytest
from msgspec import to_builtins

from rulepress.diagnostics import GameError
from rulepress.document.plain import PlainWords
from rulepress.play.questions import NotNow
from rulepress.play.session import Session
from tests.support.games import game_of, shipped
from tests.support.sessions import begin, heist, moves, told, tracks


def test_the_setup_makes_a_character_before_any_move(path):
    session = begin(path, character="")
    assert (session.view().question.prompt, moves(session)) == ("Who are you?", [])
    session.answer(" Kit ")
    assert tracks(session)["name"] == "Kit"
    assert moves(session) == ["scale", "stir", "wait", "shop"]


def test_options_are_worded_as_in_the_book(path):
    session = begin(path)
    session.move("scale")
    question = session.view().question
    assert [option.label for option in question.options] == ["−1 Hp.", "You are seen."]
    assert question.default == "hurt"


def test_a_row_is_offered_with_its_effect(path):
    session = begin(path, shipped("orbitfall"), character="sera", own_dice=True)
    session.move("scan_the_body")
    for answer in ("extraction", "void", 4, 5, 8, None):
        session.answer(answer)
    session.move("harden_operations")
    for answer in (None, None, 1, 9, 9, False):
        session.answer(answer)
    texts = {option.label: option.text for option in session.view().question.options}
    assert texts["Touched"] == "+1 Legacy."
    assert "does not tick" in texts["Temporal delay"]


def test_only_legal_moves_and_choices_are_offered(path):
    session = begin(path)
    with pytest.raises(GameError, match="not available"):
        session.move("heal")
    session.move("shop")
    question = session.view().question
    assert (question.low, question.high) == (1, 2)
    with pytest.raises(NotNow):
        session.answer(3)
    session.answer(1)
    session.move("shop")  # One coin leaves one price, which answers itself.
    assert tracks(session)["gold"] == 0
    assert "shop" not in moves(session)


@pytest.mark.parametrize(
    ("line", "why"), [('require(n < 9, "too many")', "too many"), ("hp = 1 // (9 - n)", "zero")]
)
def test_a_refusal_or_a_broken_rule_in_mid_move_loses_nothing(path, line, why):
    game = game_of(f"""
        tracks: {{hp: {{start: 50}}}}
        procedures: {{pick: {{takes: {{n: 0+}}, do: '{line}'}}}}
        moves: {{go: {{steps: [hp -= roll(d20), pick()]}}}}
        """)
    session = begin(path, game, character="")
    session.move("go")
    view, saved = session.view(), path.read_bytes()
    with pytest.raises(GameError, match=why):
        session.answer(9)
    assert (session.view(), path.read_bytes()) == (view, saved)
    session.answer(8)
    assert moves(session) == ["go"]


def test_a_turn_that_cannot_open_says_why_and_can_be_mended_by_hand(path):
    session = begin(
        path, heist(("wake:\n    do: |\n", 'wake:\n    do: |\n      require(hp > 5, "Down")\n'))
    )
    session.move("scale")
    session.answer("hurt")
    assert (session.view().problem, moves(session)) == ("Down", [])
    session.adjust("hp", 6)
    assert "scale" in moves(session)


def test_the_turn_opens_before_moves_are_offered(path):
    session = begin(path)
    for move in ("stir", "wait", "wait"):
        session.move(move)
    view = session.view()
    assert (view.turn, view.question.prompt, view.moves) == (4, "Bribe?", ())


@pytest.mark.parametrize("typed", ["3 4", "3,4", "3+4", "7", "=7", [3, 4]])
def test_dice_are_typed_as_faces_or_as_a_total(path, typed):
    session = begin(path, own_dice=True)
    session.move("scale")
    assert session.view().question.dice == "2d6"
    session.answer(typed)
    assert told(session)[-1] in ("Total, 2d6: 7", "Total, 2d6: 3, 4 = 7")


@pytest.mark.parametrize("typed", ["13", "1", "3 7", "1 2 3", "seven", ""])
def test_dice_that_cannot_be_are_refused(path, typed):
    session = begin(path, own_dice=True)
    session.move("scale")
    with pytest.raises(NotNow, match="2d6"):
        session.answer(typed)
    assert session.view().question.kind == "roll"


def test_hidden_facts_are_in_no_view_until_they_show(path):
    game = heist(
        (
            'add(threats, who="Guard", fuse=3)',
            'add(threats, who="Guard", fuse=3, size=roll(d9000 + 999))',
        )
    )
    session = begin(path, game, own_dice=True)
    session.move("stir")
    secret = str(json.loads(path.read_text())["now"]["state"]["threats"][0]["size"])
    seen = json.dumps([to_builtins(session.view()), *map(to_builtins, session.journal())])
    assert secret not in seen
    assert session.view().lists[0].records[0].fields[2].shown == "?"
    session.move("wait")
    assert told(session)[-1] == f"Guard, Size: ? → {secret}"


def test_a_field_is_drawn_when_it_comes_into_sight_and_never_changes(path):
    session = begin(path, own_dice=True)
    session.move("stir")
    assert "size" not in path.read_text()
    session.move("wait")
    size = session.view().lists[0].records[0].fields[2].value
    assert 1000 <= size <= 9999
    assert Session.open(heist(), path).view().lists[0].records[0].fields[2].value == size


def test_undo_goes_back_an_answer_and_then_a_step_and_the_journal_shows_it(path):
    session = begin(path, own_dice=True)
    start = tracks(session)
    session.move("scale")
    session.answer("3 4")
    session.answer("hurt")
    session.undo()
    assert (session.view().question.name, tracks(session)) == ("cost", start)
    session.answer("seen")
    session.answer(9)
    session.adjust("skill[sneak]", 3)
    session.note("Oops")
    for _ in range(3):
        session.undo()
    assert (tracks(session), session.view().turn) == (start, 1)
    assert [(entry.title, entry.undone) for entry in session.journal(1)] == [
        ("Undo: part of Scale", False),
        ("Scale", True),
        ("By hand", True),
        ("Note", True),
        ("Undo: Note", False),
        ("Undo: By hand", False),
        ("Undo: Scale", False),
    ]
    with pytest.raises(NotNow, match="nothing to undo"):
        session.undo()


def test_neither_resuming_nor_undoing_brings_other_dice(path):
    session = begin(path, seed=None)
    session.move("scale")
    seen = session.view().under_way
    session = Session.open(heist(), path, PlainWords)
    assert session.view().under_way == seen
    session.cancel()
    assert session.journal()[-1].lines == seen.lines
    session.move("scale")
    assert session.view().under_way.lines == seen.lines


def test_tracks_are_adjusted_within_their_limits(path):
    session = begin(path)
    session.adjust("max_hp", 4)
    session.adjust("mood", "wild")
    assert told(session) == ["Max hp: 6 → 4", "Hp: 6 → 4", "Mood: Calm → Wild"]
    wrong = {"hp": 5, "gold": "lots", "mood": "sad", "skill": 1, "threats": 1, "luck": 1}
    for key, value in wrong.items():
        with pytest.raises(NotNow):
            session.adjust(key, value)
    session.move("scale")
    with pytest.raises(NotNow, match="under way"):
        session.adjust("gold", 9)


def test_a_save_remembers_its_options(path):
    begin(path, heist(pace="fast"))
    assert Session.open(heist(), path).game.options == {"pace": "fast"}


def test_each_of_several_picks_says_which_it_is(path):
    game = game_of("moves: {pack: {takes: {gear: {of: [rope, lamp, map], count: 2}}, do: note(1)}}")
    session = Session.start(game, path)
    session.move("pack")
    assert session.view().question.prompt == "Gear (1 of 2)"
    session.answer()
    assert session.view().question.prompt == "Gear (2 of 2)"


def test_words_typed_in_a_step_that_changed_rules_restart_stay_in_the_journal(path):
    rules = """moves: {vow: {do: 'oath = ask("What?"); sure = confirm("Sure?")'}}"""
    session = Session.start(game_of(rules), path)
    session.move("vow")
    session.answer("To find my brother")
    session = Session.open(game_of(rules.replace("oath", "pledge")), path)
    assert session.journal(last=1)[0].lines[0].text == "Oath: To find my brother"
