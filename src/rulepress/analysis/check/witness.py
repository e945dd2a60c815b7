"""Telling an author how the rules come to a value: the inputs, the dice, and how often."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from rulepress.analysis.check.findings import percent
from rulepress.analysis.check.probes import Probe
from rulepress.analysis.check.search import FULL, Search
from rulepress.analysis.check.sweep import Fork, States, Sweep, Trail
from rulepress.analysis.check.tables import typed
from rulepress.analysis.check.unknowns import Unknown
from rulepress.analysis.weights import State
from rulepress.language.dice import Dice
from rulepress.language.distribution import NEGLIGIBLE, pools, totals
from rulepress.language.program import Site
from rulepress.language.ranges import Range

_MOST_SHOWN = 14

Picks = list[tuple[Site | Unknown, Any]]
#: Whether a probe ought not to see a value.
Judge = Callable[[Probe, Any], bool]


def picks_of(trail: Trail) -> Picks:
    picks = []
    while trail:
        trail, source, value = trail
        picks.append((source, value))
    return picks[::-1]


def _is_luck(source: Site | Unknown) -> bool:
    return isinstance(source, Site) and source.role in ("roll", "draw")


def _said(source: Site | Unknown, value: Any) -> str:
    if isinstance(source, Site):
        name, kind = source.name, source.kind
    elif source.domain:
        name, kind = source.label, source.domain.kind
    else:
        return f"len({source.label})={len(value[0])}"
    return f"{name}={f'{kind.owner}[{value - 1}]' if kind.sort == 'record' else typed(value)}"


def _line(lead: str, picks: Picks) -> list[str]:
    said = [_said(*pick) for pick in picks]
    said[_MOST_SHOWN:] = ["…"] * (len(said) > _MOST_SHOWN)
    return [f"{lead} {', '.join(said)}"] if said else []


def evidence(search: Search, trail: Trail, is_wrong: Judge) -> list[str]:
    picks = picks_of(trail)
    dice = [pick for pick in picks if _is_luck(pick[0])]
    given = [pick for pick in picks if not _is_luck(pick[0])]
    notes = _line(f"in `{search.root}`, with", given) or [f"in `{search.root}`"]
    notes += _line("when the dice give", dice)
    counting = _Counting(search, given, is_wrong)
    if dice and search.sweep(counting, 1.0) and counting.complete and counting.chance:
        often = "every time" if counting.chance > 1 - 1e-9 else ""
        often = often or f"on {percent(counting.chance)} of rolls"
        notes.append(f"{'with those values, ' if given else ''}this happens {often}")
    return notes


class _Chances(dict[State, float]):
    def setdefault(self, state: State, chance: float = 0, /) -> float:
        self[state] = self.get(state, 0) + chance
        return self[state]


class _Counting(Sweep):
    """A pass in which only dice vary, and each state has a chance in the place of a way there."""

    def __init__(self, search: Search, given: Picks, is_wrong: Judge) -> None:
        super().__init__(search.samples, search.searcher.workshop.budget, FULL, {}, {})
        self.picked = dict(reversed(given))
        self.picked |= {one.site: v for one, v in given if isinstance(one, Unknown) and one.site}
        self.is_wrong = is_wrong
        self.chance = 0.0

    def new_states(self) -> States:
        return _Chances()

    def extend(self, fork: Fork, value: Any) -> Trail:
        return fork.trail * fork.values.shares[value] if type(fork.values) is _Odds else fork.trail

    def values(self, unknown: Unknown) -> Sequence[Any]:
        return [self.picked[unknown]] if unknown in self.picked else super().values(unknown)[:1]

    def answers(self, site: Site, offer: Any) -> Sequence[Any] | Dice:
        if site.role == "draw":
            return _Odds({item: offer.count(item) / len(offer) for item in offer})
        if site in self.picked and (offer is None or self.picked[site] in offer):
            return [self.picked[site]]
        if isinstance(offer, Range):
            return [offer.clamp(0)]
        answers = super().answers(site, offer)
        if isinstance(answers, Dice) or not answers:
            return answers
        if site.role != "roll":
            return answers[:1]
        outcomes, whole = (pools if site.faces else totals)(offer)
        ways = dict(outcomes)
        return _Odds({value: ways[value] / whole for value in answers})

    def watch(self, probe: Probe, found: dict[Any, States]) -> States:
        wrong = [keys for keys in found if any(self.is_wrong(probe, key) for key in keys)]
        self.chance += sum(sum(found.pop(keys).values()) for keys in wrong)
        return super().watch(probe, found)

    def unvisited(self, states: States, visited: set[State]) -> States:
        return states if sum(states.values()) > NEGLIGIBLE else {}


class _Odds(list[Any]):
    """The values of a roll or a draw, with the chance of each."""

    def __init__(self, shares: dict[Any, float]) -> None:
        super().__init__(shares)
        self.shares = shares
