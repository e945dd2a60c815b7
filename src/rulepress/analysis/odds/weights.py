"""Sets of states with exact chances."""

from collections.abc import Iterable
from math import gcd, lcm

from rulepress.analysis.slicing import State

#: Each state's weight, and the weight of certainty. What they fall short of it is not counted.
Weights = tuple[dict[State, int], int]


def merged(parts: Iterable[Weights]) -> Weights:
    """The states of exclusive cases together."""
    filled = [part for part in parts if part[0]]
    if len(filled) < 2:
        return filled[0] if filled else ({}, 1)
    total = lcm(*[part[1] for part in filled])
    (weights, whole), *others = filled
    scale = total // whole
    states = {state: weight * scale for state, weight in weights.items()}
    for weights, whole in others:
        scale = total // whole
        for state, weight in weights.items():
            states[state] = states.get(state, 0) + weight * scale
    return states, total


def reduced(weights: Weights) -> Weights:
    states, total = weights
    common = gcd(total, *states.values())
    if common == 1:
        return weights
    return {state: weight // common for state, weight in states.items()}, total // common
