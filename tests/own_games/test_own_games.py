"""Three small games unlike the shipped ones, with odds that are counted here without the engine."""

from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

import rulepress
from rulepress.commands.main import main
from rulepress.pipeline.checking import check_game
from tests.support.builds import needs_pango
from tests.support.pdf import Pdf

HERE = Path(__file__).parent
WARD, KNIVES, BARROW = (str(HERE / n) for n in ("night-ward", "velvet-knives", "barrow-road"))
every_game = pytest.mark.parametrize("game", [WARD, KNIVES, BARROW], ids=lambda g: Path(g).name)


def shares(results):
    counts = Counter(results)
    return {value: Fraction(count, counts.total()) for value, count in counts.items()}


def d6s(count):
    return product(range(1, 7), repeat=count)


@every_game
def test_it_verifies_and_is_clean(game):
    assert all(example.claims for example in rulepress.verify(game))
    report = check_game(Path(game))
    assert report.complete
    assert report.problems == []


@every_game
def test_its_policy_plays(game, capsys):
    assert main(["simulate", game, "-n", "20", "--jobs", "1"]) == 0
    assert "Turns played" in capsys.readouterr().out


@needs_pango
@pytest.mark.parametrize(
    ("game", "sheet", "phrases"),
    [
        (WARD, "nurse", ["you hold 3 in 42%", "+2 Recovery on the chosen patient"]),
        (KNIVES, "thief", ["come up critical 7% of the time", "Full success"]),
        (BARROW, "digger", ["Roll on Curses", "A jewel from Jewels", "is worth 24 silver"]),
    ],
    ids=["night-ward", "velvet-knives", "barrow-road"],
)
def test_it_builds(game, sheet, phrases, tmp_path):
    folder = rulepress.build(game, out=tmp_path, strict=True).folder
    text = " ".join(Pdf((folder / f"{folder.name}.pdf").read_bytes()).text.split())
    assert [phrase for phrase in phrases if phrase not in text] == []
    assert "{{" not in text
    assert len(Pdf((folder / f"sheets/{sheet}.pdf").read_bytes()).pages) == 1
    assert (folder / "site/index.html").exists()


@pytest.mark.parametrize("sharp", [-1, 0, 3])
def test_two_dice_and_a_stat(sharp):
    totals = [sum(dice) + sharp for dice in d6s(2)]
    bands = ["10+" if total >= 10 else "7-9" if total >= 7 else "6-" for total in totals]
    stat = {"stat[Sharp]": sharp}
    assert rulepress.odds(WARD, "read_the_chart", stat).chances == shares(bands)
    held = [{"10+": 3, "7-9": 1, "6-": 0}[band] for band in bands]
    assert rulepress.odds(WARD, "read_the_chart", stat, by="hold").chances == shares(held)


def test_forward_counts_before_it_is_used_up():
    found = rulepress.odds(WARD, "hold_steady", {"forward": 1}, by="total + 100 * forward")
    assert found.chances == shares(sum(dice) + 1 for dice in d6s(2))


@pytest.mark.parametrize("size", range(6))
def test_a_pool_read_by_its_highest_die(size):
    def read(dice):
        best = max(dice) if size else min(dice)
        if size and dice.count(6) > 1:
            return "critical"
        return "success" if best == 6 else "partial" if best > 3 else "failure"

    found = rulepress.odds(KNIVES, "pool_roll", {"dice": size})
    assert found.chances == shares(map(read, d6s(size or 2)))


def test_resisting_costs_six_less_the_highest_die():
    found = rulepress.odds(KNIVES, "resist", {"character": "odile", "stress": 2}, by="stress")
    assert found.chances == shares(8 - max(dice) - (dice == (6, 6)) for dice in d6s(2))


@pytest.mark.parametrize(
    ("skill", "difficulty", "counts"),
    [(60, "normal", (6, 54, 35, 5)), (45, "hard", (2, 21, 72, 5)), (99, "normal", (9, 86, 0, 5))],
)
def test_rolling_under(skill, difficulty, counts):
    words = ("critical", "success", "failure", "fumble")
    expected = {word: Fraction(n, 100) for word, n in zip(words, counts, strict=True) if n}
    found = rulepress.odds(BARROW, "test", {"target": skill, "difficulty": difficulty})
    assert found.chances == expected


def test_a_table_that_is_rolled_twice_more():
    # No harm comes of 85 rolls, and of 6 of the 10 curses; 5 rolls need two harmless hoards.
    # So p = 0.91 + 0.05 p².
    exact = (1 - (1 - 4 * 0.05 * 0.91) ** 0.5) / (2 * 0.05)
    found = rulepress.odds(BARROW, "hoard", by="hp == 12")
    assert found.remainder < 1e-9
    assert found.chances[True] - 1e-12 <= exact <= found.chances[True] + found.remainder + 1e-12
