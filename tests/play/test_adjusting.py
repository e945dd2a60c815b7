import pytest

from rulepress.play.export import example_of
from rulepress.play.questions import NotNow
from rulepress.play.session import Session
from tests.support.games import game_of

RULES = """
lists:
  threats:
    fields:
      name: text
      fuse: {range: 0-3, default: 3}
      size: {range: 1-9, default: 7, hidden: fuse > 0}
      mood: {range: 1-6, draw: roll(d6), hidden: fuse > 0}
tracks: {nemesis: {of: threats}}
moves:
  stir: {do: 'add(threats, name="Bear")'}
  resent: {takes: {foe: threats}, do: nemesis = foe}
"""


@pytest.fixture
def session(path):
    session = Session.start(game_of(RULES), path, seed="1")
    session.move("stir")
    return session


def last_lines(session):
    return [line.text for line in session.journal(last=1)[0].lines]


def test_a_record_is_changed_and_struck_out_and_all_of_it_exports_and_undoes(session):
    before = session.state
    session.adjust("threats#1.fuse", "0")
    assert last_lines(session)[:2] == ["Bear, Fuse: 3 → 0", "Bear, Size: ? → 7"]
    session.move("stir")
    session.adjust("threats#1")
    assert last_lines(session) == ["Threats: − Bear"]
    assert [record.serial for record in session.view().lists[0].records] == [2]
    assert "fuse: 0" in example_of(session.game, session.save, "run")
    for _ in range(3):
        session.undo()
    assert session.state == before


@pytest.mark.parametrize("guess", ["7", "6", "99"])
def test_a_hidden_field_cannot_be_found_out_by_setting_it(session, guess):
    with pytest.raises(NotNow, match="not a field that you can set"):
        session.adjust("threats#1.size", guess)


def test_what_would_break_the_rules_is_refused(session):
    session.move("resent")
    for key, message in [
        ("threats#1", "Nemesis still holds Bear"),
        ("threats#2", "not in the list"),
        ("threats#1.fuse", "cannot be 4"),
    ]:
        with pytest.raises(NotNow, match=message):
            session.adjust(key, "4")
