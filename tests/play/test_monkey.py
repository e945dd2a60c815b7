"""Random legal play of every shipped game."""

import json
import shutil
from random import Random

import pytest
from msgspec import to_builtins

from rulepress.analysis.replay import replay
from rulepress.diagnostics import Problems
from rulepress.document.book import make_book
from rulepress.document.plain import PlainWords
from rulepress.model.load import load_game
from rulepress.pipeline.games import games_in
from rulepress.play.export import example_of
from rulepress.play.questions import NotNow
from rulepress.play.session import Session
from rulepress.resources import SHIPPED_GAMES
from tests.support.games import copy_of, shipped, write_game

GAMES = [game.name for game in games_in(SHIPPED_GAMES)]
WORDS = ["Juno", "", "no", "07", "a: b, #c", "*{{ x }}* [^1]", "1. Ünïcode ’"]


def answer(session, question, random):
    if question.kind == "roll":
        try:
            return session.answer(str(random.randint(1, 12)))
        except NotNow:
            return session.answer()
    if question.kind == "number":
        near = question.default + random.choice([0, 0, 0, 1, 2, -1])
        low, high = (near if end is None else end for end in (question.low, question.high))
        return session.answer(min(high, max(low, near)) if low <= high else None)
    return session.answer(random.choice([o.value for o in question.options] or WORDS))


def act(session, random):
    view, luck = session.view(), random.random()
    assert not view.problem
    records = [record for one in view.lists for record in one.records]
    if luck < 0.05 and view.can_undo:
        session.undo()
    elif luck < 0.06 and view.can_cancel:
        session.cancel()
    elif luck < 0.10:
        session.note(f"{random.choice(WORDS)} happens.")
    elif luck < 0.12:
        session.use_own_dice(not view.own_dice)
    elif view.question:
        answer(session, view.question, random)
    elif luck < 0.135 and records:
        session.adjust(random.choice(records).key)
    elif luck < 0.25 or not view.moves:
        parts = [*view.tracks, *(field for record in records for field in record.fields)]
        track = random.choice([one for one in parts if one.kind == "number" and not one.hidden])
        value = track.value + random.choice([1, -1])
        if (track.low is None or value >= track.low) and (
            track.high is None or value <= track.high
        ):
            session.adjust(track.key, value)
    else:
        session.move(random.choice([move for group in view.moves for move in group.moves]).name)


def play(name, seed, path, actions):
    random, plain = Random(seed), shipped(name)
    options = {key: random.choice(o.choices) for key, o in plain.info.options.items() if seed % 2}
    game = shipped(name, **{str(key): str(value) for key, value in options.items()})
    character = random.choice(["", *game.rules.characters])
    session = Session.start(game, path, PlainWords, character=character, seed=seed)
    for count in range(actions):
        act(session, random)
        if count % 37 == 36:
            again = Session.open(game, path, PlainWords)
            assert (again.view(), again.journal()) == (session.view(), session.journal())
            assert json.dumps(to_builtins(again.view()))
            assert again.state == session.state
            session = again
    return session


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("name", GAMES)
def test_any_legal_play_reopens_exports_and_verifies(name, seed, tmp_path):
    session = play(name, seed, tmp_path / "save.json", 120)
    folder = copy_of(name, tmp_path)
    for title, last in (("whole", None), ("end", 3)):
        text = example_of(session.game, session.save, title, last=last)
        (folder / f"examples/{title}.yaml").write_text(text, encoding="utf-8")
    shutil.rmtree(folder / "book")
    write_game(folder, {"book/played.md": "# Played\n\n{{ example(whole) }}\n"})
    game = load_game(folder)
    tracks = dict(zip(session.game.symbols.tracks, session.state, strict=False))
    for title in ("whole", "end"):
        played = replay(game, title)
        assert not played.problems
        end = played.steps[-1].state
        assert {
            k: tuple(end[k].values()) if isinstance(end[k], dict) else end[k] for k in tracks
        } == tracks
    problems = Problems()
    make_book(game, problems)
    assert not problems.failed, list(problems)
