from benchmarks.games import write_game
from benchmarks.pdf import compare
from rulepress.pipeline.checking import check_game
from tests.support.builds import contents


def test_a_generated_game_is_sound_and_always_the_same(tmp_path):
    one, other = (write_game(tmp_path / name, 30) for name in ("one", "other"))
    assert contents(one) == contents(other)
    assert check_game(one).problems == []


def test_the_peers_still_set_the_same_book(tmp_path):
    """The comparison stops if their pages or words differ from ours."""
    *timed, profiled = compare(tmp_path, 30, rounds=1)
    assert "typst" in profiled.beside
    peers = [row.beside.rsplit(" ", 2)[0] for row in timed]
    assert peers == ["pandoc to Typst", "Typst alone"]
