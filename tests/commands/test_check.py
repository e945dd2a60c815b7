import json

import pytest

from rulepress.analysis.check import check_rules, search
from rulepress.commands.main import main
from rulepress.model.load import load_game
from rulepress.pipeline.games import games_in
from rulepress.resources import SHIPPED_GAMES
from tests.support.builds import rulepress
from tests.support.games import copy_of, replace_in, write_game

DICE = {
    "game.yaml": """
        options:
          heroic: [false, true]
        tables:
          bands:
            rows: {2-6: low, 7-12: high}
        moves:
          leap:
            do: band = bands[roll(2d6)]
            by: band
            outcomes: {low: {text: You fall.}, high: {text: You land.}}
        examples:
          first:
            steps: [{move: leap, says: {band: low}}]
        """,
    "book/1.md": "# Rules\n\n{{ table(bands) }}\n\n{{ move(leap) }}\n",
}


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path / "dice", DICE)


@pytest.fixture
def check(capsys):
    def run(*words):
        code = main(["check", "--json", *map(str, words)])
        data = json.loads(capsys.readouterr().out)
        assert data["ok"] == (code == 0)
        [game] = data["games"]
        open_ = {one["name"]: one for one in game["findings"] if not one["accepted"]}
        return code, open_, data

    return run


def test_a_clean_game(game, capsys):
    assert main(["check", "--strict", str(game)]) == 0
    assert capsys.readouterr().out == "dice: clean (under 2 settings of its options)\n"


@pytest.mark.parametrize("rows", ["3-6: low", "2-7: low"], ids=["gap", "overlap"])
def test_a_fault_fails_the_check_and_the_build_until_it_is_accepted(game, check, capsys, rows):
    replace_in(game / "game.yaml", "2-6: low", rows)
    out = game.parent / "out"
    build = ["build", str(game), "--to", "wiki", "--out", str(out), "--jobs", "1"]
    code, [name], _ = check(game)
    assert code == 1
    assert main(build) == 1
    assert f"`{name}: …`" in capsys.readouterr().err
    assert not list(out.rglob("*.txt"))
    write_game(game, {"rules/accepted.yaml": f"accept:\n  {name}: The referee decides."})
    assert check(game, "--strict")[:2] == (0, {})
    assert main(build) == 0


def test_each_option_is_tried(game, check):
    replace_in(game / "game.yaml", "roll(2d6)", "roll(2d6) + heroic")
    code, findings, _ = check(game)
    assert code == 1
    assert findings["gap bands 13.."]["notes"][-1] == "only with --option heroic=true"
    assert check(game, "--option", "heroic=false")[:2] == (0, {})


def test_an_option_is_tried_with_the_one_that_it_needs(game, check):
    more = "[false, true]\n  epic: {choices: [false, true], when: heroic}"
    replace_in(game / "game.yaml", "[false, true]", more)
    replace_in(game / "game.yaml", "roll(2d6)", "roll(2d6) + epic")
    notes = check(game)[1]["gap bands 13.."]["notes"]
    assert notes[-1] == "only with --option epic=true --option heroic=true"


def test_an_option_that_breaks_the_game_is_named(game, check):
    replace_in(game / "game.yaml", "  bands:\n", "  bands:\n    when: not heroic\n")
    code, _, data = check(game)
    assert code == 1
    assert data["problems"][0]["notes"] == ["only with --option heroic=true"]


def test_what_is_unused_or_unprinted_is_a_warning(game, check):
    more = """
        tracks: {idle: {}, noted: {}, drawn: {}, glory: {}}
        tables: {spare: {rows: {a: 1}}, prices: {rows: {rope: 1}}}
        procedures:
          helper: {do: "if heroic: glory += 1"}
          camp: {text: Make camp.}
        moves: {boast: {when: heroic, text: Say so.}}
        sheets: {hero: {parts: [{tracks: [drawn]}]}}
    """
    page = "# More\n\nIt starts at {{ noted.start }}.\n\n{{ table(prices) }}\n"
    write_game(game, {"rules/more.yaml": more, "book/2.md": page})
    code, findings, _ = check(game)
    assert set(findings) == {"unused idle", "unused spare", "unprinted camp", "unprinted boast"}
    assert findings["unused idle"]["file"].endswith("more.yaml")
    assert (code, check(game, "--strict")[0]) == (0, 1)


def test_a_link_to_nothing(game, check):
    write_game(game, {"book/2.md": "# More\n\nSee [there](#nowhere).\n"})
    code, _, data = check(game)
    [problem] = data["problems"]
    assert (code, problem["line"]) == (1, 3)
    assert "nothing called `nowhere`" in problem["message"]


@pytest.mark.parametrize(
    ("policy", "word"),
    [
        ("{moves: [laep]}", "laep"),
        ("{moves: [leap], choose: {wya: 1}}", "wya"),
        ("{moves: [leap], until: hpp == 0}", "hpp"),
    ],
)
def test_a_slip_in_a_policy(game, check, policy, word):
    write_game(game, {"rules/policies.yaml": f"policies:\n  bold: {policy}"})
    code, _, data = check(game)
    [problem] = data["problems"]
    assert (code, problem["line"]) == (1, 2)
    assert f"`{word}`" in problem["message"]


def test_an_acceptance_of_nothing_is_reported(game, check):
    write_game(game, {"rules/accepted.yaml": "accept:\n  gap bands 13..: It was so once."})
    code, findings, _ = check(game, "--strict")
    assert (code, findings["stale gap bands 13.."]["line"]) == (1, 2)


def test_a_search_that_is_cut_short_is_no_pass(game, check, capsys, monkeypatch):
    monkeypatch.setattr(search, "MAX_CASES", 5)
    code, findings, data = check(game)
    assert (code, list(findings), data["games"][0]["complete"]) == (1, ["unsearched leap"], False)
    write_game(game, {"rules/accepted.yaml": "accept:\n  unsearched leap: It is too large."})
    assert main(["check", str(game)]) == 0
    assert capsys.readouterr().out.startswith("dice: not searched in full")


def test_a_game_that_does_not_load(game, capsys):
    replace_in(game / "game.yaml", "bands[", "bends[")
    assert main(["check", str(game)]) == 1
    assert capsys.readouterr().out == "dice: 1 error, not checked\n"


def test_coverage_lists_what_no_example_shows(game, capsys):
    assert main(["verify", "--coverage", str(game)]) == 0
    assert capsys.readouterr().out.replace(f"{game}/", "").splitlines()[2:] == [
        "  the examples show 1 of 2 outcomes, and not these:",
        "    game.yaml:10: leap: high",
        "  the examples show 1 of 2 rows, and not these:",
        "    game.yaml:5: bands: 7-12",
    ]


def test_coverage_counts_nothing_that_unstated_dice_leave_open(game, capsys):
    replace_in(game / "game.yaml", ", says: {band: low}", "")
    assert main(["verify", "--coverage", "--json", str(game)]) == 0
    cases = json.loads(capsys.readouterr().out)["games"][0]["coverage"]
    assert [case["shown"] for case in cases] == [False] * 4


@pytest.mark.parametrize("path", games_in(SHIPPED_GAMES), ids=lambda path: path.name)
def test_the_shipped_games_are_clean_and_searched_in_full(path, check):
    code, _, data = check(path, "--strict")
    assert (code, data["problems"], data["games"][0]["complete"]) == (0, [], True)


def open_findings(game, **options):
    return {one.name: one for one in check_rules(load_game(game, options)) if not one.accepted}


def test_it_finds_that_an_orbitfall_tie_has_no_severity(tmp_path):
    game = copy_of("orbitfall", tmp_path)
    replace_in(game / "rules/queue.yaml", "0-2: [1, Minor]", "1-2: [1, Minor]")
    [gap] = open_findings(game).values()
    assert gap.message == "the table `severity` has no row for 0"
    assert "ch1=" in gap.notes[1]
    assert "19% of rolls" in gap.notes[2]


def test_it_finds_totals_beyond_the_2d6core_bands(tmp_path):
    game = copy_of("2d6core", tmp_path)
    replace_in(game / "rules/resolver.yaml", "..4: [", "2-4: [")
    replace_in(game / "rules/resolver.yaml", "10+: [", "10-12: [")
    assert set(open_findings(game)) == {"gap bands ..1", "gap bands 13.."}


def test_it_finds_that_an_air_gapped_roll_never_converges(tmp_path):
    game = copy_of("2d6core", tmp_path)
    (game / "rules/accepted.yaml").unlink()
    name = "unreachable resolve convergence lock with layer=air_gapped"
    assert name in open_findings(game)
    assert name not in open_findings(game, air_gapped="doubled")


def test_a_gap_in_a_policy_is_found_but_does_not_stop_a_build(tmp_path):
    rules = """
        tracks: {day: {start: 1, min: 1, max: 9}}
        tables: {pay: {rows: {1: 5, 2: 6, 3: 7}}}
        moves: {walk: {text: Walk., do: day += 1}}
        policies: {plain: {turns: 2, moves: [walk], report: {wage: "pay[day]"}}}
        """
    chapter = "# One\n\n{{ moves() }}\n\n{{ table(pay) }}\n\n{{ study(plain, games=2) }}\n"
    folder = write_game(tmp_path / "walk", {"game.yaml": rules, "book/1.md": chapter})
    checked = rulepress("check", folder)
    assert checked.returncode == 1
    assert "the table `pay` has no row for 4–9" in checked.stderr
    assert rulepress("build", folder, "--to", "latex", "--out", tmp_path / "out").returncode == 0
