"""The explorer's figures are the engine's, for every roll of every shipped game."""

from urllib.parse import urlencode

import pytest
from lxml import html

from rulepress.analysis.odds import odds
from rulepress.web.explorer import Exploration, explore
from tests.support.games import game_of, shipped
from tests.support.server import serving
from tests.support.small_game import ferry


@pytest.mark.parametrize("name", ["orbitfall", "2d6core", "maxima", "orbit", "salvage-space"])
def test_the_first_view_of_a_shipped_game_has_odds_and_controls(name):
    found = Exploration()
    explore(shipped(name), {}, found)
    assert len(found.figures.rows) > 1
    assert found.groups["Inputs"] or found.groups["Tracks"]


def test_only_the_tracks_that_matter_are_offered():
    game, found = shipped("orbitfall"), Exploration()
    explore(game, {":roll": "action_roll", "stat": "3", "pressure": "8"}, found)
    assert [one.name for one in found.groups["Tracks"]] == [":who", "pressure"]
    exact = odds(game, "action_roll", {"stat": 3, "pressure": 8}).chances.values()
    assert [row.cells[0].fraction for row in found.figures.rows] == list(map(str, exact))


def test_choices_on_the_way_and_inputs_of_several_words():
    game, found = shipped("orbitfall"), Exploration()
    given = {"gain": "quality", "use_asset": "false", "themes": "void, human"}
    explore(game, {":roll": "fracture_the_vein", ":by": "cargo", **given}, found)
    shown = {one.name: one.value for group in found.groups.values() for one in group}
    assert given.items() <= shown.items()
    exact = odds(game, "fracture_the_vein", {"character": "sera", **given}, "cargo").chances
    assert {row.label: row.cells[0].fraction for row in found.figures.rows} == {
        str(value): str(exact[value]) for value in (0, 1, 2)
    }


@pytest.fixture(scope="module")
def answer(tmp_path_factory):
    with serving(ferry(tmp_path_factory.mktemp("odds"))) as server:

        def answer(query):
            page = html.fromstring(server.ask(f"/odds?{urlencode(query)}").text)
            for cell in page.iter("td"):
                cell.tail = " "
            return " ".join(page.get_element_by_id("answer").text_content().split())

        yield answer


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({":roll": "2d6"}, "1/6 16.67% 7/12 58.33%"),
        ({":roll": "2d6 + fuel", "fuel": 5}, "Mean 12.00"),
        ({":roll": "d6!"}, "Anything else"),
        ({":roll": "d1000"}, "951–1000 1/20 5.00% 1/20 5.00%"),
        ({":by": "total >= 15"}, "Yes 2.78% 1/36"),
        ({":roll": "cross", ":by": "fares"}, "Mean 0.83"),
        ({":across": "option:rough"}, "Yes 1/6 16.67% 5/6 83.33%"),
        ({":across": "skill", ":by": "total"}, "13.00"),
        ({":roll": "2d"}, "2d"),
        ({":roll": "crosing"}, "did you mean crossing?"),
        ({"skill": 9}, "skill cannot be 9"),
        ({":who": "nobody"}, "there is no character nobody"),
        ({"option:rough": "very"}, "cannot be very"),
        ({":roll": "'<b>'"}, "<b>"),
    ],
)
def test_answers(answer, query, words):
    assert words in answer(query)


def test_a_rule_is_not_offered_if_no_character_has_the_record_that_it_takes():
    found = Exploration()
    explore(shipped("orbitfall"), {}, found)
    offered = {choice.value for group in found.rolls.values() for choice in group}
    assert "dampen_roll" in offered
    assert not offered & {"resolve_complication", "pay_the_price"}


def test_a_cell_reads_as_it_does_in_the_book():
    rows = '{1-3: "**{{ toll }}** coins", 4-6: Nothing}'
    game = game_of(f"numbers: {{toll: 3}}\ntables: {{finds: {{roll: d6, rows: {rows}}}}}")
    explore(game, {":roll": "finds"}, found := Exploration())
    assert [row.label for row in found.figures.rows] == ["3 coins", "Nothing"]
