"""The same questions, put to rulepress and written as an icepool user would."""

from collections.abc import Callable
from typing import Any, NamedTuple

import icepool
from icepool import Die, d, d6, d8, d10, d20


class Case(NamedTuple):
    game: str | None
    roll: str
    sweep: dict[str, Any]
    peer: Callable[..., Die[Any]]
    by: str = ""
    #: For a question that no shipped game asks, the lines of its procedure.
    do: str = ""


def _own(do: str, peer: Callable[..., Die[Any]]) -> Case:
    return Case(None, "main", {}, peer, "result", do)


def _hit(score: int, first: int, second: int) -> str:
    return ("miss", "weak", "strong")[(score > first) + (score > second)]


def _penalty(pressure: int) -> int:
    return (pressure >= 5) + (pressure >= 8)


def action_roll(stat: int, assets: int, pressure: int) -> Die[str]:
    return icepool.map(_hit, d6 + (stat + assets - _penalty(pressure)), d10, d10)


def dampen_roll(stat: int, prep_spent: int, severity: int, origin: int) -> Die[int]:
    def remaining(score: int) -> int:
        return max(0, severity - (score > min(4 + severity, 10)) - (score > origin))

    return (d6 + (stat + prep_spent)).map(remaining)


def task(attribute: int, skill: int) -> Die[int]:
    return (2 @ d6 - 2 @ d6 + (attribute + skill)).clip(-10, 10)


def opposed_task(attribute: int, skill: int, opponent_attribute: int, opponent_skill: int) -> Any:
    lead = task(attribute, skill) - task(opponent_attribute, opponent_skill)
    return lead.reroll([0], depth="inf").map(lambda by: "adventurer" if by > 0 else "opponent")


def resolve(layer: str, context: str) -> Die[str]:
    def band(total: int) -> str:
        if total <= (7 if context == "scope_mismatch" else 4):
            return "divergence"
        return "drift" if total <= 7 else "convergence" if total <= 9 else "lock"

    dice = d6.highest(2) if layer == "air_gapped" else 2 @ d6
    dice = dice.highest(2) if layer == "recursive" else dice
    up = (layer in ("self_correcting", "harmonizing")) + (context == "verified")
    down = (layer in ("retrocausal", "contradicting")) + (context in ("contested", "unclear"))
    return (dice + (up - down)).map(band)


def fight(skill: int, coherence: int, foe_skill: int, foe_coherence: int) -> Die[str]:
    lead = ((2 @ d6 + skill) - (2 @ d6 + foe_skill)).sign()

    def exchange(you: int, foe: int, sign: int) -> tuple[int, int]:
        if you <= 0 or foe <= 0:
            return you, foe
        return you - 2 * (sign < 0), foe - 2 * (sign > 0)

    end = Die([(coherence, foe_coherence)]).map(exchange, lead, star=True, repeat="inf")
    return end.map(lambda you, foe: "you" if you > 0 else "foe", star=True)


def main_roll(die: int, dc: int, advantage: int) -> Die[str]:
    def result(low: int, high: int) -> str:
        plain = "success" if low >= dc else "mixed" if high >= dc else "failure"
        return f"strong_{plain}" if low == high else plain

    return d(die).pool(2 + advantage).highest(2).expand().map(result, star=True)


def boost(until: int) -> Die[str]:
    def again(ones: int, result: str, face: int) -> tuple[int, str]:
        if result:
            return ones, result
        if face == 1 and ones:
            return 2, "catastrophe"
        if face < until:
            return ones + (face == 1), ""
        return ones, "clean" if face > 1 else "failure"

    return Die([(0, "")]).map(again, d6, star=True, repeat="inf").marginals[1]


def opposed_pools() -> Die[int]:
    best = d10.pool(5).highest_outcome_and_count()
    score = best.map(lambda face, times: face + times * (face == 10), star=True)
    return score - score


def attack(face: int) -> Die[int] | int:
    return 2 @ d8 + 3 if face == 20 else d8 + 3 if face + 5 >= 15 else 0


_LAYERS = "physical daemon_stack self_correcting retrocausal recursive air_gapped harmonizing"
_CONTEXTS = "stable contested verified unclear scope_mismatch"
_SUCCESS = Die([0, 0, 0, 0, 1, 1])

CASES = {
    "Orbitfall action rolls": Case(
        "orbitfall",
        "action_roll",
        {"stat": "1..3", "assets": "0..3", "pressure": [0, 5, 8]},
        action_roll,
    ),
    "Orbitfall dampening": Case(
        "orbitfall",
        "dampen_roll",
        {"stat": "1..3", "prep_spent": "0..3", "severity": "1..3", "origin": "1..10"},
        dampen_roll,
    ),
    "Salvage Space tasks": Case(
        "salvage-space", "task", {"attribute": "-3..3", "skill": "-10..10"}, task, "degree"
    ),
    "Salvage Space opposed tasks": Case(
        "salvage-space",
        "opposed_task",
        {
            "attribute": "-2..2",
            "skill": [-4, 0, 4],
            "opponent_attribute": 0,
            "opponent_skill": "0..2",
        },
        opposed_task,
    ),
    "2d6CORE resolver": Case(
        "2d6core", "resolve", {"layer": _LAYERS.split(), "context": _CONTEXTS.split()}, resolve
    ),
    "2d6CORE, one fight": Case(
        "2d6core",
        "fight",
        {"skill": 10, "coherence": 19, "foe_skill": 9, "foe_coherence": 6},
        fight,
    ),
    "2d6CORE fights": Case(
        "2d6core",
        "fight",
        {"skill": "7..12", "coherence": 24, "foe_skill": 9, "foe_coherence": [8, 16, 24]},
        fight,
    ),
    "Orbit main rolls": Case(
        "orbit",
        "main_roll",
        {"die": [4, 6, 8, 10, 12], "dc": [2, 4, 6, 8, 10], "advantage": "0..2"},
        main_roll,
    ),
    "Maxima boosts": Case("maxima", "boost", {"until": "1..6"}, boost),
    "30d10, keep 3": Case(None, "highest(30d10, 3)", {}, lambda: d10.highest(30, 3)),
    "50d20, keep 10": Case(None, "highest(50d20, 10)", {}, lambda: d20.highest(50, 10)),
    "Successes in 40d6": Case(None, "count(40d6 >= 5)", {}, lambda: 40 @ _SUCCESS),
    "Sum of 100d20": Case(None, "100d20", {}, lambda: 100 @ d20),
    "Four groups of ten dice": Case(
        None,
        "10d6 + 10d8 + 10d12 - 10d20",
        {},
        lambda: 10 @ d6 + 10 @ d8 + 10 @ d(12) - 10 @ d20,
    ),
    "Largest matching set in 8d10": _own(
        "pool = 8d10\nresult = max([count(pool == face) for face in pool])",
        lambda: d10.pool(8).largest_count(),
    ),
    "Lowest plus highest of 7d10": _own(
        "pool = 7d10\nresult = pool[0] + pool[-1]", lambda: d10.pool(7)[1, ..., 1].sum()
    ),
    "Two opposed pools of 5d10": _own(
        "ours = 5d10\ntheirs = 5d10\n"
        "result = max(ours) + count(ours == 10) - max(theirs) - count(theirs == 10)",
        opposed_pools,
    ),
    "Damage of 30 attacks": _own(
        "result = 0\nfor i in range(30):\n  face = d20\n"
        "  if face == 20: result += 2d8 + 3\n  elif face + 5 >= 15: result += d8 + 3",
        lambda: 30 @ d20.map(attack),
    ),
    "Margins of 20 contests with advantage": _own(
        "result = 0\nfor i in range(20): result += max(0, max(d20, d20) - d20)",
        lambda: 20 @ (d20.highest(2) - d20).clip(0, None),
    ),
    "Sum of 20 ability scores": _own(
        "result = sum([roll(4d6kh3) for i in range(20)])", lambda: 20 @ d6.highest(4, 3)
    ),
}
