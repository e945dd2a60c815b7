import re

import pytest

from rulepress.analysis.replay import replay, verify
from rulepress.diagnostics import GameError
from rulepress.engine.state import named
from rulepress.model.load import load_game
from tests.support.games import copy_of, replace_in, shipped
from tests.support.play import Table

GAME = shipped("orbitfall")
STRONG, MISS = [6, 1, 1], [1, 10, 10]


def table(**tracks):
    return Table(GAME, **tracks)


def item(theme="void", severity=1, fuse=0, origin=5, **more):
    fields = {"theme": theme, "severity": severity, "fuse": fuse, "origin": origin}
    return {**fields, "fresh": False, **more}


def queued(at, *fields):
    return [tuple(record[field] for field in fields) for record in at["queue"]]


def test_both_examples_replay():
    assert [(one.name, one.problems) for one in verify(GAME)] == [
        ("black_choir_rock", ()),
        ("first_fuse", ()),
    ]


def test_prep_that_queues_fails_black_choir_rock_at_turn_5():
    [problem] = replay(shipped("orbitfall", prep_queues="true"), "black_choir_rock").problems
    assert problem.message.startswith("The Black Choir Rock, turn 5: ")
    assert problem.span.file.endswith("black_choir_rock.yaml")


def claims():
    """Every claimed value that follows from the others, with its place."""

    def scalars(value, name):
        if isinstance(value, dict):
            return [found for key, part in value.items() for found in scalars(part, key)]
        if isinstance(value, list):
            return [found for part in value for found in scalars(part, name)]
        return [(name, value)]

    for example, spec in GAME.rules.examples.items():
        for step in spec.steps:
            for name, value in scalars(step.says, "") + scalars(step.adds, ""):
                # Where only the score of a hit is told, a better die would explain it too.
                if name not in ("score", "ch1", "ch2") or "s1" in step.says or step.dice:
                    yield pytest.param(example, value, id=f"{example}-{value.span.line}-{name}")


OTHER_WORDS = {"strong": "weak", "weak": "miss", "miss": "weak", "true": "false"}
OTHER_WORDS |= {"void": "human", "external": "human", "hostile_clause": "obligation"}


@pytest.mark.parametrize(("example", "value"), list(claims()))
def test_changing_any_claim_fails_its_example(example, value, tmp_path):
    folder = copy_of("orbitfall", tmp_path)
    path = folder / "examples" / f"{example}.yaml"
    lines = path.read_text(encoding="utf-8").split("\n")
    line, column = lines[value.span.line - 1], value.span.column - 1
    other = OTHER_WORDS.get(value) or str(int(value) + 1)
    lines[value.span.line - 1] = line[:column] + other + line[column + len(value) :]
    path.write_text("\n".join(lines), encoding="utf-8")
    [problem] = replay(load_game(folder), example).problems
    assert re.search(r", turn \d: ", problem.message)


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("action", "action_die: d6", "action_die: d4"),
        ("action", "challenge_die: d10", "challenge_die: d8"),
        ("action", "0-4: 0", "0-4: -1"),
        ("action", "2: strong, 1: weak", "2: weak, 1: strong"),
        ("queue", "0-2: [1,", "0-2: [2,"),
        ("queue", "5+: [3,", "5+: [2,"),
        ("queue", "3-4: [2, Serious]\n      5+", "3-5: [2, Serious]\n      6+"),
        ("queue", "{1-2: 1, 3-5: 2", "{1-2: 2, 3-5: 2"),
        ("queue", "{1-2: 1, 3-5: 2", "{1-2: 1, 3-5: 3"),
        ("queue", "{1-2: 1, 3-5: 2", "{1: 1, 2-5: 2"),
        ("queue", "tick: 1", "tick: 2"),
        ("queue", "base: 4", "base: 5"),
        ("queue", "cap: 10", "cap: 6"),
        ("queue", "strong_relief: 2", "strong_relief: 0"),
        ("queue", "weak_relief: 1", "weak_relief: 2"),
        ("queue", "weak_relief: 1, strain: 1", "weak_relief: 1, strain: 2"),
        ("queue", "prep_spent: 0-3", "prep_spent: 0-2"),
        ("queue", "1: [0, 1]", "1: [0, 2]"),
        ("queue", "2: [1, 0, 2]", "2: [2, 0, 2]"),
        ("consequences", "rival_clock += 1", "rival_clock += 2"),
        ("moves", "do: leverage += 1", "do: leverage += 2"),
        ("moves", "instability: instability += 1", "instability: instability += 2"),
        ("moves", "cargo: cargo += 2", "cargo: cargo += 3"),
        ("moves", "do: instability += 1\n        name", "do: instability += 2\n        name"),
        ("moves", "exposure += 1\n          cargo", "exposure += 2\n          cargo"),
        ("moves", "- prep[theme] += 2", "- prep[theme] += 3"),
        ("moves", "weak: prep[theme] += 1", "weak: prep[theme] += 2"),
        ("moves", "+= 2\n        exposure -= 1", "+= 3\n        exposure -= 1"),
        ("moves", "exposure -= 1", "exposure -= 2"),
        ("moves", "do: prep[theme] += 1", "do: prep[theme] += 2"),
        ("moves", "exposure += 1\n          momentum", "exposure += 2\n          momentum"),
        ("moves", "full_value: 100", "full_value: 90"),
        ("prospector", "max: 4", "max: 2"),
        ("prospector", "nerve: 2}", "nerve: 3}"),
    ],
)
def test_changing_a_number_that_the_examples_pin_fails_them(file, old, new, tmp_path):
    folder = copy_of("orbitfall", tmp_path)
    replace_in(folder / "rules" / f"{file}.yaml", old, new)
    game = load_game(folder)
    assert any(replay(game, name).problems for name in game.rules.examples)


@pytest.mark.parametrize(("pressure", "score"), [(0, 6), (4, 6), (5, 5), (7, 5), (8, 4), (10, 4)])
def test_pressure_lowers_the_score(pressure, score):
    assert table(pressure=pressure).run("action_roll", [4, 1, 1], stat=2)["score"] == score


def test_assets_and_sparks_raise_the_score_and_sparks_are_spent():
    at = table(character="sera", sparks=3)
    assert at.run("fracture_the_vein", STRONG, sparks_spent=2)["score"] == 6 + 2 + 1 + 2
    assert at["sparks"] == 1


@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        ([4, 4, 5], [("external", 1, 1, 5)]),
        ([5, 9, 3], [("extraction", 2, 2, 9)]),
        ([6, 1, 10], [("external", 2, 3, 10)]),
        ([1, 2, 8], [("extraction", 1, 1, 2), ("external", 3, 3, 8)]),
        ([1, 5, 7], [("extraction", 2, 2, 5), ("external", 3, 2, 7)]),
    ],
)
def test_spreads_make_the_queue(dice, expected):
    at = table()
    at.run("scan_the_body", dice)
    assert queued(at, "theme", "severity", "fuse", "origin") == expected
    assert at["pressure"] == len(expected)


@pytest.mark.parametrize(
    ("dice", "hidden_by_turn"),
    [
        ([4, 4, 5], [set()]),
        ([5, 9, 3], [{"family"}, set()]),
        ([6, 1, 10], [{"severity", "family"}] * 3),
    ],
)
def test_a_fuse_gives_that_many_actions_and_sets_what_is_seen(dice, hidden_by_turn):
    at = table()
    at.run("scan_the_body", dice)
    for hidden in hidden_by_turn:
        assert {f for f in ("severity", "family") if at.machine.hidden("queue", f, 1)} == hidden
        at.run("harden_operations", STRONG)
    assert queued(at, "fuse") == [(0,)]
    at.run("start_of_turn", dampen=False)
    assert at["queue"] == []


def test_a_forecast_reveals_a_hidden_family():
    at = table(queue=[item(fuse=3, visibility="faint")])
    at.run("forecast_risk", STRONG)
    assert not at.machine.hidden("queue", "family", 1)
    assert at.machine.hidden("queue", "severity", 1)


@pytest.mark.parametrize(
    ("move", "dice", "answers", "changes"),
    [
        ("forecast_risk", MISS, {}, {"pressure": 2}),
        ("harden_operations", STRONG, {"theme": "systems"}, {"instability": 1}),
        ("harden_operations", MISS, {}, {"instability": 3}),
        ("shape_stakeholders", [3, 1, 9], {"cost": "momentum"}, {"momentum": 1, "exposure": 2}),
        ("shape_stakeholders", MISS, {}, {"exposure": 3}),
    ],
)
def test_prep_moves_use_only_their_own_outcomes(move, dice, answers, changes):
    at = table(instability=2, exposure=2)
    at.run(move, dice, **answers)
    assert {name: at[name] for name in changes} == changes
    assert at["queue"] == []


def test_prep_stops_at_four():
    at = table(prep=3)
    at.run("harden_operations", STRONG)
    assert at["prep"]["extraction"] == 4


def test_the_penalty_is_worked_out_anew_between_complications():
    at = table(pressure=4, queue=[item(origin=10), item(origin=5)])
    at.run("start_of_turn", [1, 5], dampen=True, consequence="touched")
    assert (at["pressure"], at["legacy"]) == (6, 2)


@pytest.mark.parametrize(
    ("severity", "tier", "legacy", "instability"),
    [(1, None, 1, 0), (2, "minor", 2, 0), (2, "major", 1, 1), (3, None, 2, 1), (4, None, 3, 1)],
)
def test_the_severity_budget(severity, tier, legacy, instability):
    at = table(queue=[item(severity=severity)])
    picks = ["marked"] * instability + ["touched"] * (legacy - instability)
    at.run("start_of_turn", consequence=picks, **({"tier": tier} if tier else {}))
    assert (at["legacy"], at["instability"]) == (legacy, instability)


def suffering(consequence):
    """A table at which this consequence has just struck, and how it stood before."""
    rows = GAME.symbols.tables["consequences"]
    theme, tier = rows.rows[rows.positions[consequence]].cells
    due = item(theme, severity=1 if tier == "minor" else 2)
    at = table(character="sera", cargo=3, quality=2, queue=[due, item(fuse=2)])
    before = named(GAME, at.machine.state)
    at.run("start_of_turn", consequence=consequence, **({"tier": tier} if tier == "major" else {}))
    return at, {**before, "queue": before["queue"][1:]}


COUNTED = {
    "spilled_ore": {"cargo": -1},
    "tremor": {"instability": 1},
    "tainted_seam": {"quality": -1},
    "lost_load": {"cargo": -2},
    "cave_in": {"instability": 2},
    "barren_cut": {"reserve": -1},
    "noticed": {"exposure": 1},
    "price_haircut": {"haircut": 10},
    "rival_gains": {"rival_clock": 1},
    "flagged": {"exposure": 2},
    "out_of_favor": {"faction_favor": -1},
    "short_tempers": {"crew_tension": 1},
    "second_thoughts": {"momentum": -1},
    "sleepless_watch": {"pressure": 1},
    "panic": {"pressure": 2},
    "alarms": {"pressure": 1},
    "hull_stress": {"repair_cost": 1},
    "reactor_instability": {"pressure": 2},
    "emergency_burn": {"cargo": -1},
    "touched": {"legacy": 1},
    "route_drift": {"travel_risk": 1},
    "strange_echo": {"echo": 1},
    "marked": {"legacy": 1, "instability": 1},
}


@pytest.mark.parametrize("consequence", GAME.symbols.tables["consequences"].words)
def test_every_consequence_acts(consequence):
    at, before = suffering(consequence)
    changed = {name for name in before if at[name] != before[name]}
    assert changed
    if consequence in COUNTED:
        assert {name: at[name] - before[name] for name in changed} == COUNTED[consequence]


def test_there_are_37_consequences():
    assert len(GAME.symbols.tables["consequences"].rows) == 37


@pytest.mark.parametrize(
    ("consequence", "move", "scores"),
    [
        ("blunted_tools", "fracture_the_vein", [8, 9]),
        ("sensor_blackout", "scan_the_body", [8, 9]),
        ("route_drift", "ride_the_transfer_window", [6, 7]),
        ("power_reroute", "fracture_the_vein", [9, 8]),
        ("wrecked_rig", "fracture_the_vein", [8, 8]),
        ("breakdown", "fracture_the_vein", [8, 8]),
    ],
)
def test_lasting_consequences_bend_the_rolls_that_they_name(consequence, move, scores):
    at, _ = suffering(consequence)
    assert [at.run(move, STRONG)["score"] for _ in scores] == scores


def test_repairs_bring_an_asset_back():
    at, _ = suffering("wrecked_rig")
    at.run("make_repairs")
    assert at.run("fracture_the_vein", STRONG)["score"] == 9


def test_a_lockout_lasts_until_a_prep_move():
    at, _ = suffering("locked_out")
    with pytest.raises(GameError, match="not available"):
        at.run("fracture_the_vein")
    at.run("forecast_risk", MISS)
    assert at.machine.available("fracture_the_vein")


def test_a_handoff_delay_bars_one_action_for_the_next_turn():
    at, _ = suffering("handoff_delay")
    offered = []
    for _ in range(3):
        offered.append(at.machine.available("scan_the_body"))
        at.run("harden_operations", STRONG, **({"dampen": False} if len(offered) == 3 else {}))
    assert offered == [True, False, True]


def test_a_temporal_delay_holds_a_fuse_for_one_turn():
    at, _ = suffering("temporal_delay")
    at.run("harden_operations", STRONG)
    assert queued(at, "fuse") == [(2,)]


def test_an_echo_goes_to_the_next_complication_alone():
    at = table(echo=1)
    at.run("scan_the_body", MISS)
    assert queued(at, "severity") == [(4,), (3,)]


def test_a_haircut_comes_off_one_sale():
    at = table(cargo=2, delivered=True, haircut=10)
    at.run("close_the_contract", STRONG)
    assert (at["credits"], at["haircut"], at["cargo"]) == (180, 0, 0)


def test_a_new_prospector_shares_out_the_five_values():
    at = table()
    at.run("make_a_prospector", stat=["nerve", "haul"], name="Ada")
    assert at["rating"] == {"nerve": 3, "haul": 2, "survey": 2, "breach": 1, "process": 1}
    assert [at[name] for name in ("name", "momentum", "pressure", "sparks")] == ["Ada", 2, 1, 0]
