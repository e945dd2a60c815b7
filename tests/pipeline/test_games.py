from pathlib import Path

import pytest

from rulepress.diagnostics import UsageError
from rulepress.pipeline.games import find_game, find_games
from rulepress.resources import SHIPPED_GAMES
from tests.support.games import write_game


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_folder_comes_before_content_and_content_before_shipped_games():
    assert find_game("orbitfall") == SHIPPED_GAMES / "orbitfall"
    write_game(".", {"content/orbitfall/game.yml": "", "orbitfall/notes.txt": ""})
    assert find_game("orbitfall") == Path("content/orbitfall")
    write_game(".", {"orbitfall/book/only prose.md": ""})
    assert find_game("orbitfall") == Path("orbitfall")


def test_with_no_name_the_games_here_are_found():
    write_game(".", {"b/game.yaml": "", "a/game.yaml": "", "c/readme.md": ""})
    assert find_games() == [Path("a"), Path("b")]
    assert find_games(["a", "./a/"]) == [Path("a")]
    with pytest.raises(UsageError, match="name one: a, b"):
        find_game()
    write_game(".", {"content/d/game.yaml": ""})
    assert find_game() == Path("content/d")
    write_game(".", {"game.yaml": ""})
    assert find_games() == [Path()]


@pytest.mark.parametrize(
    ("names", "says"),
    [
        ([], "no game in this folder"),
        (["orbitfal"], "did you mean `orbitfall`"),
        (["./orbitfall"], "there is no game"),
        (["games/mine/game.yaml"], "name the game's folder, `games/mine`"),
        (["games"], "games in it: games/mine"),
        (["games/mien"], "did you mean `games/mine`"),
    ],
)
def test_a_wrong_name_gets_a_hint(names, says):
    write_game(".", {"games/mine/game.yaml": ""})
    with pytest.raises(UsageError, match=says):
        find_games(names)
