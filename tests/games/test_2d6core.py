"""2d6CORE against its source. The expected values are the original's, not the YAML's."""

import json
from fractions import Fraction
from itertools import product
from math import comb
from random import Random

import pytest

from rulepress.analysis.odds import odds
from rulepress.analysis.replay import verify
from rulepress.commands.main import main
from rulepress.diagnostics import GameError
from rulepress.engine.answerers import SeededDice
from rulepress.engine.machine import Machine
from rulepress.engine.state import named, new_state
from rulepress.language.ranges import Range
from tests.support.games import shipped
from tests.support.play import Table

GAME = "2d6core"
VARIANTS = [{}, {"air_gapped": "doubled"}, {"plot_armor": "only_prevents"}]
THROWS = list(product(range(1, 7), repeat=2))


def branch(*devices, options=None, **tracks):
    """SKILL 10, COHERENCE 19 and ENTROPY 9, with these devices ready."""
    gear = {"gear": dict.fromkeys(devices, "ready")} if devices else {}
    return Table(shipped(GAME, **(options or {})), "moth", **gear, **tracks)


def duel(*devices, **tracks):
    """Against a foe of equal SKILL, so that the dice and the devices decide."""
    return branch(*devices, **{"foe_skill": 10, "foe_coherence": 6, **tracks})


def exchange(table, own, foe, then=(), **answers):
    return table.run("exchange", dice=[*foe, *own, *then], **answers)


def on_offer(table):
    return {move for move in table.game.rules.moves if table.machine.available(move)}


def journal(table):
    return " ".join(value for site, value in table.machine.events if site.role == "note")


def band_of(total):
    limits = {"divergence": 4, "drift": 7, "convergence": 9}
    return next((band for band, top in limits.items() if total <= top), "lock")


@pytest.mark.parametrize("options", VARIANTS)
def test_the_examples_replay_under_every_option(options):
    replays = verify(shipped(GAME, **options))
    assert {"first_stats", "clean_merge", "one_push_too_many"} <= {r.name for r in replays}
    assert [problem for replay in replays for problem in replay.problems] == []


def test_stats_are_rolled():
    table = Table(shipped(GAME))
    table.run("make_a_branch", dice=[6, 1, 1, 2], name="Wick")
    assert (table["skill"], table["coherence"], table["entropy"]) == (12, 14, 8)
    assert (table["name"], table["max_coherence"], table["max_entropy"]) == ("Wick", 14, 8)


def test_stats_are_imported():
    table = Table(shipped(GAME))
    table.run("make_a_branch", stats="imported", skill=7, max_coherence=24, max_entropy=12)
    assert (table["skill"], table["coherence"], table["entropy"]) == (7, 24, 12)


def test_a_new_session_rolls_again_and_starts_fresh():
    table = branch(coherence=3, stashes=1, rebased=True)
    table.run("new_session", dice=[1, 6, 6, 6])
    assert (table["skill"], table["coherence"], table["entropy"]) == (7, 24, 12)
    assert (table["stashes"], table["rebased"]) == (0, False)


LAYERS = {
    "physical": 0,
    "daemon_stack": 0,
    "self_correcting": 1,
    "retrocausal": -1,
    "harmonizing": 1,
    "contradicting": -1,
}
CONTEXTS = {"stable": 0, "contested": -1, "verified": 1, "unclear": -1, "scope_mismatch": 0}


@pytest.mark.parametrize(("layer", "context"), list(product(LAYERS, CONTEXTS)))
def test_every_throw_in_a_layer_and_a_context(layer, context):
    table = branch()
    for faces in THROWS:
        total = sum(faces) + LAYERS[layer] + CONTEXTS[context]
        band = "divergence" if context == "scope_mismatch" and total <= 7 else band_of(total)
        result = table.run("resolve", dice=faces, layer=layer, context=context)
        assert (result["total"], result["band"]) == (total, band)
        assert result["quarantined"] == (context == "unclear")
        shard = layer in ("harmonizing", "contradicting")
        assert result["valid_branch"] == (shard and faces == (6, 6))
        assert not result["dream"]


@pytest.mark.parametrize(("option", "total"), [("one_die", 5), ("doubled", 10)])
def test_an_air_gap_drops_the_lower_die(option, total):
    table = branch(options={"air_gapped": option})
    assert table.run("resolve", dice=[5, 3], layer="air_gapped")["total"] == total


def test_an_air_gap_drops_the_lower_die_of_the_cache_too():
    table = branch(cache=[5, 6])
    assert table.run("resolve", dice=[1, 2], layer="air_gapped", use_cache=True)["total"] == 6


def test_recursion_keeps_the_chosen_total_and_otherwise_the_higher():
    assert branch().run("resolve", dice=[1, 2, 5, 5], layer="recursive")["total"] == 10
    assert branch().run("resolve", dice=[1, 2, 5, 5], layer="recursive", kept_total=3)["total"] == 3


@pytest.mark.parametrize("faces", [[1, 1, 4, 4], [4, 4, 1, 1]])
def test_double_ones_on_either_recursive_roll_exit_to_dream(faces):
    table = branch(depth=1)
    assert table.run("resolve", dice=faces, layer="recursive")["dream"]
    assert table["depth"] == 0


def test_a_third_recursive_roll_needs_an_exit_anchor():
    table = branch()
    for _ in range(2):
        table.run("resolve", dice=[3, 3, 3, 3], layer="recursive")
    with pytest.raises(GameError, match="exit anchor"):
        table.machine.run("resolve", {"layer": "recursive", "context": "stable"})
    table.run("set_an_exit_anchor", anchor="a bell")
    assert table.run("resolve", dice=[3, 3, 3, 3], layer="recursive")["band"] == "drift"
    table.run("resolve", dice=[3, 3], layer="physical")
    assert (table["depth"], table["anchor"]) == (0, "")


@pytest.mark.parametrize("layer", ["self_correcting", "retrocausal", "air_gapped"])
def test_home_is_declared_before_a_virch_roll_and_no_other(layer):
    table = Table(shipped(GAME))
    table.run("resolve", dice=[3, 3], layer="harmonizing")
    assert table["home"] == ""
    table.run("resolve", dice=[3, 3], layer=layer, home="the porch")
    assert table["home"] == "the porch"


def test_exit_notes_go_into_the_journal():
    table = branch(home="the porch")
    table.run("resolve", dice=[1, 2])
    assert "the porch" in journal(table)
    assert "Consentual Reality" in journal(table)
    table.run("resolve", dice=[5, 6], sentence="It held.")
    assert "It held." in journal(table)


@pytest.mark.parametrize(
    ("entropy", "faces", "result", "left"),
    [(7, [3, 4], "resolved", 6), (6, [3, 4], "conflict", 5), (0, [1, 1], "conflict", 0)],
)
def test_the_entropy_test(entropy, faces, result, left):
    table = branch(entropy=entropy)
    assert table.run("entropy_test", dice=faces)["result"] == result
    assert table["entropy"] == left


def test_a_cherry_picked_die_is_reused_once():
    table = branch()
    assert "cherry_pick" not in on_offer(table)
    table.run("resolve", dice=[2, 6])
    table.run("cherry_pick", kept_die=6)
    assert table["entropy"] == 8
    assert table.run("resolve", dice=[3], use_kept_die=True)["total"] == 9
    assert table.run("resolve", dice=[1, 2])["total"] == 3


def test_a_kept_die_that_is_not_used_is_lost():
    table = branch(kept_die=6)
    table.run("entropy_test", dice=[1, 2])
    assert table["kept_die"] == 0


def test_rebase_is_free_binding_and_once_a_scene():
    table = branch()
    assert table.run("resolve", dice=[3, 4, 1, 2], second_try="rebase")["total"] == 3
    assert table["entropy"] == 9
    with pytest.raises(AssertionError, match="never asked"):
        table.run("resolve", dice=[3, 4], second_try="rebase")
    table.run("new_scene")
    assert table.run("entropy_test", dice=[6, 6, 1, 2], second_try="rebase")["total"] == 3


def test_the_cache_replaces_one_roll_before_its_modifiers():
    table = branch()
    table.run("fill_the_cache", dice=[4, 5])
    assert table["entropy"] == 8
    assert "fill_the_cache" not in on_offer(table)
    assert table.run("resolve", dice=[1, 2], context="verified", use_cache=True)["total"] == 10
    assert "fill_the_cache" in on_offer(table)


def test_unattended_the_cache_is_used_only_where_it_helps():
    table = branch(cache=[1, 6])
    assert table.run("resolve", dice=[4, 4])["total"] == 8
    assert table.run("entropy_test", dice=[3, 3])["total"] == 6
    assert table.run("entropy_test", dice=[4, 4])["total"] == 7


def test_the_cache_can_replace_the_foes_roll():
    assert exchange(duel(cache=[1, 2]), [3, 3], [6, 6])["foe_attack"] == 13


def test_nothing_is_bought_without_entropy():
    offered = on_offer(branch(entropy=0, last_roll=[3, 4]))
    assert not offered & {"cherry_pick", "stash", "fill_the_cache"}


@pytest.mark.parametrize(
    ("own", "winner", "left"),
    [([3, 4], "you", (19, 4)), ([3, 3], "tie", (19, 6)), ([2, 3], "foe", (17, 6))],
)
def test_the_higher_attack_deals_two_damage(own, winner, left):
    table = branch()
    table.run("face_a_foe", foe_name="Cron", foe_skill=8, foe_coherence=6)
    result = exchange(table, own, [4, 4])
    assert (result["attack"], result["foe_attack"]) == (sum(own) + 10, 16)
    assert (result["winner"], (table["coherence"], table["foe_coherence"])) == (winner, left)


def test_a_collapsed_foe_ends_the_fight():
    table = duel(foe_coherence=1)
    exchange(table, [6, 6], [1, 1])
    assert not on_offer(table) & {"exchange", "escape", "fight"}


def test_after_a_collapse_only_rest_is_left():
    table = duel(coherence=1)
    exchange(table, [1, 1], [6, 6])
    assert on_offer(table) == {"long_rest", "new_session"}
    table.run("long_rest")
    assert (table["coherence"], table["foe_coherence"]) == (19, 0)


def test_escape_costs_two_and_no_stash_pays_it():
    table = duel(stashes=1)
    table.run("escape")
    assert (table["coherence"], table["stashes"]) == (17, 1)
    assert "exchange" not in on_offer(table)


@pytest.mark.parametrize(("gun", "bonus"), [("wall_hanger", 1), ("smoking_gun", 2)])
def test_a_gun_fires_once_a_scene(gun, bonus):
    table = duel(foe_coherence=0)
    table.run("set_up_a_device", device=gun)
    table.run("face_a_foe", foe_coherence=4)
    assert exchange(table, [3, 3], [1, 1], weapon=gun)["attack"] == 16 + bonus
    assert exchange(table, [3, 3], [1, 1])["attack"] == 16
    table.run("new_scene")
    assert table["gear"][gun] == "ready"


@pytest.mark.parametrize(
    ("option", "armor", "behind", "winner"),
    [
        ("counts", "thin_armor", 1, "tie"),
        ("counts", "thin_armor", 0, "you"),
        ("counts", "thick_armor", 2, "tie"),
        ("counts", "thick_armor", 1, "you"),
        ("only_prevents", "thick_armor", 1, "tie"),
    ],
)
def test_plot_armor(option, armor, behind, winner):
    table = duel(armor, options={"plot_armor": option})
    assert exchange(table, [3, 3], [3, 3 + behind], armor=armor)["winner"] == winner
    assert table["gear"][armor] == "spent"


def test_plot_armor_is_offered_with_the_foes_total_in_view():
    prompts = {}

    class Watching(SeededDice):
        def roll(self, site, dice):
            return dice.throw(lambda faces: 4)

        def choice(self, site, options, default, prompt):
            prompts[site.name] = prompt
            return default

    table = duel("thin_armor", foe_skill=11)
    table.machine.answerer = Watching()
    table.machine.make_move("exchange")
    assert "Foe Attack is 19" in prompts["armor"]


def test_devices_add_at_most_two_to_a_roll():
    table = duel("wall_hanger", "thick_armor")
    assert exchange(table, [3, 3], [4, 4], armor="thick_armor")["attack"] == 18
    table = duel("smoking_gun", "thick_armor")
    assert exchange(table, [3, 3], [4, 5])["winner"] == "foe"
    assert table["gear"]["thick_armor"] == "ready"


def test_only_one_device_of_each_slot_is_used():
    table = duel("wall_hanger", "smoking_gun")
    exchange(table, [3, 3], [3, 3], weapon="wall_hanger")
    assert table["gear"]["smoking_gun"] == "ready"
    table = duel("red_herring", "thin_armor")
    result = exchange(table, [3, 3], [2, 6], then=[5], second_try=["stand", "red_herring"])
    assert (result["foe_attack"], result["winner"]) == (17, "foe")
    assert (table["gear"]["red_herring"], table["gear"]["thin_armor"]) == ("spent", "ready")


@pytest.mark.parametrize(("weapon", "attack"), [("foreshadow_token", 17), ("no_device", 16)])
def test_foreshadowing_serves_only_the_next_exchange(weapon, attack):
    table = duel("foreshadow_token")
    assert exchange(table, [3, 3], [3, 3])["attack"] == 16
    table.run("foreshadow")
    assert exchange(table, [3, 3], [3, 3], weapon=weapon)["attack"] == attack
    assert exchange(table, [3, 3], [3, 3])["attack"] == 16
    assert "foreshadow" not in on_offer(table)


@pytest.mark.parametrize(
    ("before", "own", "after", "coupon"),
    [(10, [6, 6], 11, "spent"), (19, [6, 6], 19, "ready"), (10, [3, 3], 10, "ready")],
)
def test_a_callback_heals_one_after_a_win(before, own, after, coupon):
    table = duel("callback_coupon", coherence=before)
    exchange(table, own, [3, 3])
    assert (table["coherence"], table["gear"]["callback_coupon"]) == (after, coupon)


def test_a_cliffhanger_leaves_you_at_one_and_out_of_the_scene():
    table = duel("cliffhanger_hook", coherence=2)
    exchange(table, [1, 1], [6, 6], use_hook=True)
    assert table["coherence"] == 1
    assert on_offer(table) == {"new_scene", "new_session"}
    table.run("new_scene")
    assert {"resolve", "short_rest"} <= on_offer(table)


def test_a_stash_ignores_one_hit_before_the_hook_is_needed():
    table = duel("cliffhanger_hook", coherence=2)
    table.run("stash")
    exchange(table, [1, 1], [6, 6], use_stash=True)
    assert (table["coherence"], table["entropy"], table["stashes"]) == (2, 8, 0)
    assert table["gear"]["cliffhanger_hook"] == "ready"


@pytest.mark.parametrize(
    ("tries", "attacks"), [(["deus_ex_patch"], (13, 18)), (["stand", "deus_ex_patch"], (16, 13))]
)
def test_the_patch_rerolls_either_side_once_per_long_rest(tries, attacks):
    table = duel("deus_ex_patch")
    result = exchange(table, [3, 3], [4, 4], then=[1, 2], second_try=tries)
    assert (result["attack"], result["foe_attack"]) == attacks
    table.run("escape")
    table.run("new_scene")
    assert table["gear"]["deus_ex_patch"] == "spent"
    table.run("long_rest")
    assert table["gear"]["deus_ex_patch"] == "ready"


@pytest.mark.parametrize(("before", "after"), [((10, 5), (14, 6)), ((17, 9), (19, 9))])
def test_a_short_rest_once_a_scene(before, after):
    table = branch(coherence=before[0], entropy=before[1])
    table.run("short_rest", dice=[4])
    assert (table["coherence"], table["entropy"]) == after
    assert "short_rest" not in on_offer(table)
    table.run("new_scene")
    assert "short_rest" in on_offer(table)


def test_a_long_rest_resets_and_clears():
    table = branch(coherence=3, entropy=1, stashes=2, kept_die=6, cache=[4, 4])
    table.run("long_rest")
    assert (table["coherence"], table["entropy"]) == (19, 9)
    assert (table["stashes"], table["kept_die"], table["cache"]) == (0, 0, ())


def test_a_fight_is_a_race_of_decisive_exchanges():
    """Three hits before ten, with ties left out, is a negative binomial."""
    leads = [sum(own) + 10 - sum(foe) - 9 for own, foe in product(THROWS, THROWS)]
    win = Fraction(sum(lead > 0 for lead in leads), sum(lead != 0 for lead in leads))
    race = sum((k + 1) * (k + 2) // 2 * win**3 * (1 - win) ** k for k in range(10))
    stats = {"skill": 10, "coherence": 19, "foe_skill": 9, "foe_coherence": 6}
    assert odds(shipped(GAME), "fight", stats, "winner").chances["you"] == race


def test_a_fight_uses_no_device():
    table = duel("smoking_gun", "cliffhanger_hook", coherence=2, stashes=1)
    assert table.run("fight", dice=[3, 3, 3, 3, 3, 3, 3, 4])["winner"] == "foe"
    assert (table["coherence"], table["stashes"]) == (0, 1)
    assert "spent" not in table["gear"].values()


@pytest.mark.parametrize(("policy", "hits"), [("bare_handed", 10), ("stash_first", 19)])
def test_a_policy_wins_a_duel_as_often_as_a_fair_race_predicts(policy, hits, capsys):
    # Ten hits fell either side, and each of her nine stashes cancels one.
    race = sum(comb(9 + lost, lost) / 2 ** (10 + lost) for lost in range(hits))
    call = ["simulate", GAME, policy, "-n", "200", "--jobs", "1", "--show", "standing", "--json"]
    assert main(call) == 0
    [standing] = json.loads(capsys.readouterr().out)["estimates"]
    assert standing["low"] < race < standing["high"]


class AnyChoice(SeededDice):
    def choice(self, site, options, default, prompt):
        return default if isinstance(options, Range) else self.random.choice(options)


@pytest.mark.parametrize("options", VARIANTS)
def test_random_play_always_has_a_move_and_is_never_refused(options):
    game, random = shipped(GAME, **options), Random(1)
    machine = Machine(game, AnyChoice(1), new_state(game), logging=False)
    machine.run("make_a_branch")
    made = set()
    for _ in range(3000):
        move = random.choice([move for move in game.rules.moves if machine.available(move)])
        machine.make_move(move)
        made.add(move)
        state = named(game, machine.state)
        assert 0 <= state["entropy"] <= state["max_entropy"]
    assert made == set(game.rules.moves)
