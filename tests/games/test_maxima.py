import re
from fractions import Fraction
from random import Random

import pytest

from rulepress.analysis.odds import odds
from rulepress.analysis.replay import verify
from rulepress.commands.main import main
from rulepress.diagnostics import GameError, Problems
from rulepress.document import tree as t
from rulepress.document.book import make_book
from rulepress.engine.answerers import SeededDice
from rulepress.engine.machine import Machine
from rulepress.engine.state import named, new_state
from tests.support.games import shipped
from tests.support.pdf import Pdf
from tests.support.play import Table

EDITIONS = ["health", "strain", "blunders"]
#: Words that belong to one edition alone.
OWN_WORDS = {
    "health": r"health|focus|catastroph",
    "strain": r"\bstrain",
    "blunders": r"blunder|willpower|vigil|cosmic",
}
#: Each option's other value, an edition that has it, and what its chapters then say.
OPTIONS = [
    ("lowest_die", "true", "strain", "the lowest die counts"),
    ("halved_boost", "true", "blunders", "half its face"),
    ("no_boost_from_zero", "true", "health", "unless your score is zero or less"),
    ("second_one_final", "false", "health", "never stop on a 1"),
    ("scaled_focus", "true", "health", "lose from 1 to 3 health"),
    ("skill_bounds", "true", "blunders", "raise a lower score to your experience"),
    ("components", "true", "strain", "your score is at most 3"),
    ("ten_is_immunity", "true", "blunders", "a resistance of 10 stops all of it"),
    ("collapse_heals", "2", "health", "regain 2 health"),
    ("collapse_heals", "3", "strain", "shed 3 strain"),
    ("doubled_work_cost", "true", "strain", "double your strain"),
    ("recovery_by_comforts", "true", "blunders", "whether it is recreational"),
    ("strain_below_zero", "true", "strain", "go on below zero"),
]
EVERYTHING = {name: value for name, value, _, _ in OPTIONS}


def maxima(edition="health", **options):
    return shipped("maxima", edition=edition, **options)


def table(edition="health", options=None, who="tamsin", **tracks):
    return Table(maxima(edition, **(options or {})), who, **tracks)


def lines(at, source):
    return {m["name"]: m["value"] for m in at["modifiers"] if m["source"] == source}


def serial(at, owner, name):
    return 1 + [record["name"] for record in at[owner]].index(name)


def solved(game, roll, by="", **inputs):
    return odds(game, roll, inputs, by).chances


def rated(game, dice=(), **inputs):
    at = Table(game)
    return at.run("rate", dice, boosting=bool(dice), **inputs)["rating"]


# The sheet


def test_a_baseline_character_has_a_profession_and_no_racial_boilerplate():
    at = table(who=None)
    at.run("make_a_character", name="Dov", value=[8, 2], people="human", trade="medic")
    assert [source["kind"] for source in at["sources"]] == ["innate", "profession"]
    assert list(lines(at, "Self").values()) == [8, 2, 3, 3, 3]
    assert lines(at, "Medic") == {"Medicine": 1, "Strength": -1}


def test_another_race_has_plus_one_on_its_scale_and_minus_one():
    at = table(who=None)
    at.run("make_a_character", people="android")
    boilerplate = [(m["value"], m["scale"]) for m in at["modifiers"] if m["source"] == "Android"]
    assert boilerplate == [(1, "android"), (-1, "baseline")]


def test_a_name_stands_once_in_its_source():
    at = table()
    at.run("add_a_modifier", source=serial(at, "sources", "Crowbar"), trait="Prying", value=3)
    assert [m["value"] for m in at["modifiers"] if m["name"] == "Prying"] == [3]
    with pytest.raises(GameError, match="already has a modifier"):
        at.machine.run("write_modifier", {"owner": "Self", "trait": "Wits", "value": 1})


def test_a_check_takes_one_modifier_from_each_source():
    at = table()
    assert at.run("add_up", trait="Empathy")["base"] == 2 - 1
    both = ["Prying (Crowbar)", "Repair (Mechanic)"]
    assert at.run("add_up", trait="Strength", also=both)["base"] == 3 + 2 + 1
    with pytest.raises(AssertionError, match="not on offer"):
        at.run("add_up", trait="Strength", also=["Wits (Self)"])


def test_a_source_leaves_with_its_modifiers_and_balance_counts_only_the_permanent():
    at = table()
    assert at.run("find_your_balance")["balance"] == 18
    at.run("drop_a_source", source=serial(at, "sources", "Crowbar"))
    assert lines(at, "Crowbar") == {}
    assert at.run("find_your_balance")["balance"] == 18


# Checks


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_rating_stays_within_0_and_10_and_passes_at_the_difficulty(edition):
    game = maxima(edition)
    assert [rated(game, base=-3), rated(game, base=12), rated(game, [6], base=7)] == [0, 10, 10]
    outcomes = [table(edition).run("check", base=5, difficulty=d, boosting=False) for d in (5, 6)]
    assert [one["outcome"] for one in outcomes] == ["passed", "failed"]


@pytest.mark.parametrize(("mood", "harder"), [("calm", 0), ("tense", 1), ("hazardous", 2)])
def test_intricacy_adds_1_when_tense_and_2_when_hazardous(mood, harder):
    def outcome(difficulty):
        intricate = {"intricate": True} if harder else {}
        answers = {"difficulty": difficulty, "trait": "Toughness", "boosting": False, **intricate}
        return table(mood=mood).run("make_a_check", **answers)["outcome"]

    assert [outcome(5 - harder), outcome(6 - harder)] == ["passed", "failed"]


def test_a_check_needs_no_difficulty():
    assert table().run("show_your_skill", [5], trait="Wits")["rating"] == 9


# The three prices of a 1


@pytest.mark.parametrize(
    ("dice", "again", "result", "bonus"),
    [
        ([6, 2], [True, False], "clean", 2),
        ([1], [False], "failure", 0),
        ([1, 4], [True, False], "clean", 4),
        ([1, 3, 1], True, "catastrophe", 0),
    ],
)
def test_health_uses_the_latest_die_for_free(dice, again, result, bonus):
    at = table()
    boost = at.run("boost", dice, again=again)
    assert (boost["result"], boost["bonus"], at["health"]) == (result, bonus, 0)


def test_a_used_1_fails_however_good_the_score():
    check = table().run("check", [1], base=9, difficulty=0, boosting=True, again=False)
    assert (check["outcome"], check["rating"]) == ("failed", 0)


def test_only_a_final_second_1_makes_boosting_a_risk():
    assert solved(maxima(), "boost", until=5) == {
        "clean": Fraction(8, 9),
        "catastrophe": Fraction(1, 9),
    }
    assert solved(maxima(second_one_final="false"), "boost", "bonus", until=6) == {6: 1}


def test_focus_costs_1_gives_2_and_lasts_until_a_reprieve():
    at = table()
    at.run("find_focus", trait="Wits")
    assert (at["health"], at.run("add_up", trait="Wits")["base"]) == (-1, 4 + 2)
    assert not at.machine.available("find_focus")
    at.run("take_heart")
    assert (at["health"], lines(at, "Focus")) == (0, {})


def test_only_a_marked_reprieve_lifts_health_above_0_and_only_to_3():
    at = table()
    at.run("reprieve", points=2, marked=False)
    assert at["health"] == 0
    at.run("reprieve", points=2, marked=True)
    at.run("reprieve", points=1, marked=False)
    assert at["health"] == 2
    at.run("reprieve", points=3, marked=True)
    assert at["health"] == 3


def test_strain_rises_with_each_1_and_the_best_die_counts():
    at = table("strain")
    boost = at.run("boost", [1, 5, 1, 2], again=[True, True, True, False])
    assert (boost["bonus"], at["strain"]) == (5, 2)


def test_the_blunder_roll():
    results = [table("blunders").run("blunder_roll", [n])["result"] for n in range(2, 7)]
    assert results == ["mundane"] * 3 + ["harmless", "skipped"]
    assert table("blunders").run("blunder_roll", [1, 3])["result"] == "cosmic"


def test_a_blunder_ends_the_boost_unless_it_is_skipped():
    at = table("blunders", willpower=0)
    boosts = [at.run("boost", dice, again=True) for dice in ([3, 1, 5], [1, 6, 6])]
    assert [(one["result"], one["bonus"]) for one in boosts] == [("harmless", 3), ("clean", 6)]


def test_willpower_skips_a_blunder_before_it_is_rolled():
    at = table("blunders", willpower=1)
    assert at.run("boost", [1, 1, 2], averted=True, again=True)["result"] == "mundane"
    assert at["willpower"] == 0


# Scales


@pytest.mark.parametrize(
    ("rating", "scale", "amount"),
    [
        (8, "baseline", 8),
        (4, "android", 32),
        (1, "starship", 1000),
        (3, "starship", 2000),
        (0, "starship", 0),
        (-2, "android", -2),
    ],
)
def test_absolute_values(rating, scale, amount):
    assert table().run("absolute_value", rating=rating, scale=scale)["amount"] == amount


def test_conversion_rounds_down_and_clamps():
    def converted(rating, own, task):
        answers = {"rating": rating, "own_scale": own, "task_scale": task}
        return table().run("convert_a_rating", **answers)["converted"]

    assert [converted(n, "baseline", "android") for n in (0, 7, 8, 10)] == [0, 0, 1, 1]
    assert converted(4, "android", "baseline") == 10
    assert converted(10, "android", "starship") == 0
    assert converted(3, "starship", "starship") == 3


def test_an_android_of_4_is_stronger_than_a_human_of_8_but_not_than_its_own_kind():
    at = table(who="bellwether")
    contest = at.run("measure_up", their_rating=8, their_scale="baseline", trait="Strength")
    assert (contest["yours"], contest["standing"]) == (32, "ahead")
    answers = {"difficulty": 5, "trait": "Strength", "boosting": False}
    assert at.run("make_a_check", task_scale="baseline", **answers)["outcome"] == "passed"
    assert at.run("make_a_check", task_scale="android", **answers)["outcome"] == "failed"


# Harm


@pytest.mark.parametrize(
    ("damage", "resistance", "taken"), [(4, 3, 4), (4, 4, 4), (4, 6, 2), (4, 10, 1), (0, 5, 0)]
)
def test_resistance(damage, resistance, taken):
    assert table().run("resist", damage=damage, resistance=resistance)["taken"] == taken


def test_an_immunity_blocks_damage_entirely():
    at = table(who="bellwether")
    assert at.run("take_damage", damage=9, immune=True)["taken"] == 0
    assert "injury" not in [source["kind"] for source in at["sources"]]


@pytest.mark.parametrize(
    ("edition", "track", "after"),
    [("health", "health", -3), ("strain", "strain", 3), ("blunders", "willpower", 3)],
)
def test_an_injury_is_a_source_whose_level_is_the_difficulty_of_its_cure(edition, track, after):
    at = table(edition)
    at.run("take_damage", damage=4, trait=["Toughness", "Agility"], wound="Sprain", penalty=2)
    assert (at["sources"][-1]["level"], lines(at, "Sprain")) == (3, {"Agility": -2})
    assert at[track] == after
    assert at.run("shake_it_off", trait="Empathy", boosting=False)["outcome"] == "failed"
    assert at.run("shake_it_off", trait="Strength")["outcome"] == "passed"
    assert lines(at, "Sprain") == {}


def test_a_curse_cannot_just_be_dropped():
    at = table(who=None)
    at.run("gain_a_source", called="Hex", kind="curse", level=4)
    assert [at.machine.available(m) for m in ("drop_a_source", "shake_it_off")] == [False, True]


def worn(edition, load, options=None):
    if edition != "blunders":
        return table(edition, options, **{edition: -load if edition == "health" else load})
    wounds = [{"name": n, "kind": "injury", "level": v} for n, v in [("A", 5), ("B", load - 5)]]
    return table(edition, options, sources=wounds)


@pytest.mark.parametrize("edition", EDITIONS)
def test_collapse_starts_at_8_with_a_difficulty_7_less(edition):
    assert not worn(edition, 7).machine.available("collapse_check")
    assert worn(edition, 8).run("collapse_check", trait="Toughness")["difficulty"] == 1
    at = worn(edition, 13)
    assert at.run("collapse_check", [4], trait="Toughness")["outcome"] == "passed"
    assert at.run("collapse_check", trait="Toughness", boosting=False)["outcome"] == "failed"
    assert not at.machine.available("make_a_check")
    at.run("take_heart")
    assert at.machine.available("make_a_check")


# Work and reprieve


def test_ratings_that_meet_the_minimum_add_up_to_the_work():
    at = table()
    at.run("begin_a_project", called="Wall", work=9, skill=4)
    steps = [
        at.run("work_check", trait=trait, boosting=False)["progress"]
        for trait in ("Strength", "Wits", "Toughness")
    ]
    assert (steps, len(at["projects"])) == (["stalled", "advanced", "finished"], 0)


def test_a_project_ties_you_down_until_time_skips():
    at = table()
    at.run("begin_a_project")
    assert not at.machine.available("make_a_check")
    at.run("skip_ahead")
    assert at.machine.available("make_a_check")
    assert at.machine.available("work_check")


@pytest.mark.parametrize(
    ("edition", "track", "start", "step"),
    [("health", "health", -5, 1), ("strain", "strain", 5, -1), ("blunders", "willpower", 0, 1)],
)
def test_each_step_toward_calm_is_worth_1(edition, track, start, step):
    at, seen = table(edition, **{track: start}), []
    for mood in ("hazardous", "tense", "calm", "hazardous", "calm"):
        at.run("change_the_scene", new_mood=mood)
        seen.append((at[track] - start) * step)
    assert seen == [0, 1, 2, 2, 4]
    at.run("change_the_scene", new_mood="tense")
    at.run("change_the_scene", new_mood="calm", points=0)
    assert at[track] == start + 4 * step


# Options in the engine


@pytest.mark.parametrize("edition", EDITIONS)
def test_lowest_die(edition):
    at = table(edition, {"lowest_die": "true"})
    assert at.run("boost", [4, 2, 5], again=[True, True, False])["bonus"] == 2


@pytest.mark.parametrize("edition", EDITIONS)
def test_halved_boost(edition):
    at = table(edition, {"halved_boost": "true"})
    assert [at.run("boost", [n], until=1)["bonus"] for n in range(2, 7)] == [1, 1, 2, 2, 3]


def test_no_boost_from_zero():
    game = maxima(no_boost_from_zero="true")
    assert solved(game, "check", base=0, difficulty=2) == {"failed": 1}
    assert "passed" in solved(game, "check", base=1, difficulty=2)
    assert "passed" in solved(maxima(), "check", base=0, difficulty=2)


def test_scaled_focus():
    at = table(options={"scaled_focus": "true"})
    at.run("find_focus", paid=3, trait="Wits")
    assert (at["health"], lines(at, "Focus")) == (-3, {"Wits": 4})


def test_experience_is_a_floor_and_knowledge_a_ceiling():
    at = table(options={"skill_bounds": "true"})
    at.run("learn_a_skill", called="Surgery", experience=5, knowledge=7)
    answers = {"trait": "Empathy", "skilled": True}
    assert at.run("show_your_skill", boosting=False, **answers)["rating"] == 5
    assert at.run("show_your_skill", [6], boosting=True, **answers)["rating"] == 7
    assert at.run("show_your_skill", boosting=False, held_to=2, **answers)["rating"] == 2


def test_a_damaged_component_caps_the_score_at_3_and_a_disabled_one_fails():
    at = table(options={"components": "true"})
    at.run("mark_a_component", called="Arm", condition="damaged")
    answers = {"trait": "Toughness", "needs_part": True}
    assert at.run("show_your_skill", [6], **answers)["rating"] == 3 + 6
    at.run("mark_a_component", called="Arm", condition="disabled")
    assert at.run("make_a_check", difficulty=0, **answers)["outcome"] == "failed"
    at.run("mark_a_component", called="Arm", condition="sound")
    assert not at["parts"]


def test_ten_is_immunity():
    at = table(options={"ten_is_immunity": "true"})
    assert [at.run("resist", damage=9, resistance=r)["taken"] for r in (9, 10)] == [9, 0]
    assert at.run("resist", damage=9, resistance=10, plausible=False)["taken"] == 8


@pytest.mark.parametrize("heals", [0, 2, 3])
def test_passing_a_collapse_check_heals(heals):
    for edition, sign in (("health", -1), ("strain", 1)):
        at = worn(edition, 9, {"collapse_heals": str(heals)})
        at.run("collapse_check", trait="Toughness")
        assert at[edition] == sign * (9 - heals)


@pytest.mark.parametrize(("edition", "sign"), [("health", -1), ("strain", 1)])
def test_doubled_work_cost(edition, sign):
    at, seen = table(edition, {"doubled_work_cost": "true"}), []
    at.run("begin_a_project", work=99)
    for _ in range(4):
        at.run("work_check", boosting=False)
        seen.append(at[edition] * sign)
    assert seen == [1, 2, 4, 8]


def test_recovery_by_comforts_replaces_the_steps_toward_calm():
    at = table("blunders", {"recovery_by_comforts": "true"}, willpower=0, mood="hazardous")
    at.run("change_the_scene", new_mood="calm")
    assert at["willpower"] == 0
    at.run("take_comfort", safe=True, comfortable=True, recreational=False)
    assert at["willpower"] == 2


def test_strain_dips_below_zero_until_the_scene_changes():
    plain, at = table("strain", strain=1), table("strain", {"strain_below_zero": "true"}, strain=1)
    plain.run("reprieve", points=3)
    at.run("reprieve", points=3)
    assert (plain["strain"], at["strain"]) == (0, -2)
    at.run("boost", [1, 6])
    assert at["strain"] == -1
    at.run("change_the_scene", new_mood="tense")
    assert at["strain"] == 0


# Play


class Whimsical(SeededDice):
    def choice(self, site, options, default, prompt):
        few = isinstance(options, tuple | list)
        return self.random.choice(options) if few and self.random.random() < 0.5 else default


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("options", [{}, EVERYTHING], ids=["plain", "every option"])
def test_every_move_that_is_on_offer_can_be_played(edition, options):
    game, pick, played = maxima(edition, **options), Random(1), set()
    for seed in range(5):
        machine = Machine(game, Whimsical(seed), new_state(game))
        machine.run(game.rules.setup)
        for _ in range(80):
            move = pick.choice([name for name in game.rules.moves if machine.available(name)])
            machine.make_move(move)
            played.add(move)
        state = named(game, machine.state)
        written = [(m["source"], m["name"]) for m in state["modifiers"]]
        assert len(set(written)) == len(written)
        assert {owner for owner, _ in written} <= {s["name"] for s in state["sources"]}
    assert played == set(game.rules.moves)


# The books


def book_of(game):
    problems = Problems()
    book = make_book(game, problems)
    assert list(problems) == []
    assert [one.problems for one in verify(game) if one.problems] == []
    return book


def words_of(blocks):
    parts = []
    for node in t.walk(tuple(blocks)):
        if isinstance(node, t.Text | t.Code):
            parts.append(node.text)
        elif isinstance(node, t.Figure | t.Index):
            parts.append(repr(node))
        elif not isinstance(node, t.Styled):
            parts.append(" ")
    return " ".join("".join(parts).lower().split())


def rules_of(game):
    return words_of(b for c in book_of(game).chapters if not c.appendix for b in c.children)


def assert_only_its_own_words(edition, text):
    for other, pattern in OWN_WORDS.items():
        found = re.findall(rf".{{0,30}}(?:{pattern}).{{0,30}}", text, re.IGNORECASE)
        assert bool(found) == (other == edition), (other, found)


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("options", [{}, EVERYTHING], ids=["plain", "every option"])
def test_a_book_has_nothing_left_over_from_the_other_editions(edition, options):
    book = book_of(maxima(edition, **options))
    [lineage] = [chapter for chapter in book.chapters if chapter.anchor == "lineage"]
    rest = [block for c in book.chapters if c is not lineage for block in c.children]
    titles = " ".join(chapter.title for chapter in book.chapters)
    text = " ".join([book.edition, titles, words_of([*book.blurb, *book.credits, *rest])])
    assert_only_its_own_words(edition, text)
    assert all(re.search(own, words_of(lineage.children)) for own in OWN_WORDS.values())


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_book_prints_every_move_table_and_example(edition):
    for game in (maxima(edition), maxima(edition, **EVERYTHING)):
        rules = game.rules
        kinds = {"move": rules.moves, "table": rules.tables, "example": rules.examples}
        wanted = {(kind, name) for kind, names in kinds.items() for name in names}
        assert wanted <= book_of(game).printed


@pytest.mark.parametrize(("option", "value", "edition", "phrase"), OPTIONS)
def test_an_option_changes_the_chapters(option, value, edition, phrase):
    assert phrase in rules_of(maxima(edition, **{option: value}))
    assert phrase not in rules_of(maxima(edition))


def test_every_option_is_tested():
    assert EVERYTHING.keys() | {"edition"} == maxima().options.keys()


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_sheets_have_nothing_left_over_from_the_other_editions(edition, tmp_path):
    call = ["build", "maxima", "--to", "sheets", "--option", f"edition={edition}"]
    assert main([*call, "--out", str(tmp_path)]) == 0
    sheets = sorted(tmp_path.glob("maxima/sheets/*.pdf"))
    assert [sheet.stem for sheet in sheets] == ["character", "reference", "sources-and-modifiers"]
    for sheet in sheets:
        assert_only_its_own_words(edition, Pdf(sheet.read_bytes()).text)
