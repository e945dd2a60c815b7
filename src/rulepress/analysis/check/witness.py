"""Telling an author how the rules come to a value: the inputs, the dice, and how often."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from rulepress.analysis.check.findings import percent
from rulepress.analysis.check.probes import Probe
from rulepress.analysis.check.search import FULL, PLAIN, Search
from rulepress.analysis.check.sweep import Fork, States, Sweep, Trail
from rulepress.analysis.check.tables import typed
from rulepress.analysis.check.unknowns import Unknown
from rulepress.analysis.weights import State
from rulepress.language.dice import Dice
from rulepress.language.distribution import NEGLIGIBLE, pools, totals
from rulepress.language.program import Site
from rulepress.language.ranges import Range
from rulepress.model.rules import Input

#: With more values than this to tell, the plain ones are left out.
_MOST_SHOWN = 8
#: How many unusual values the search for a plain example allows, at most.
_MOST_UNUSUAL = 4

Picks = list[tuple[Site | Unknown, Any]]
#: Whether a probe ought not to see a value.
Judge = Callable[[Probe, Any], bool]


def _is_luck(source: Site | Unknown) -> bool:
    return isinstance(source, Site) and source.role in ("roll", "draw")


def plainest(search: Search, probe: Probe, is_wrong: Judge) -> tuple[Any, Trail] | None:
    """A wrong value, and a way to it that strays as little as it can from the first values."""
    for unusual in range(_MOST_UNUSUAL + 1):
        sweep = _Plainest(search, unusual)
        finished = search.sweep(sweep)
        ways = [way for way in sweep.seen.get(probe, {}).items() if is_wrong(probe, way[0])]
        if ways or not finished:
            return min(ways, key=lambda way: _strays(way[1]), default=None)
    return None


def _strays(trail: Trail) -> int:
    """How many unusual values a trail of `_Plainest` holds."""
    count: int = trail[3] if trail else 0
    return count


class _PlainestWays(dict[State, Trail]):
    def setdefault(self, state: State, trail: Trail = None, /) -> Trail:
        if state not in self or _strays(trail) < _strays(self[state]):
            self[state] = trail


class _Plainest(Sweep):
    """A pass in which only so many inputs, tracks and choices take other than their first value."""

    def __init__(self, search: Search, unusual: int) -> None:
        super().__init__(search.samples, search.searcher.workshop.budget, PLAIN, {}, {})
        self.unusual = unusual

    def new_states(self) -> States:
        return _PlainestWays()

    def extend(self, fork: Fork, value: Any) -> Trail:
        plain = _is_luck(fork.source) or value is fork.values[0]  # type: ignore[index]
        return fork.trail, fork.source, value, _strays(fork.trail) + (not plain)

    def spread(self, forks: list[Fork]) -> States:
        return super().spread([self._narrowed(fork) for fork in forks])

    def _narrowed(self, fork: Fork) -> Fork:
        if _is_luck(fork.source) or _strays(fork.trail) < self.unusual:
            return fork
        return fork._replace(values=fork.values[:1])  # type: ignore[index]


def _said(source: Site | Unknown, value: Any) -> str:
    if isinstance(source, Site):
        name, kind = source.name, source.kind
    elif source.domain:
        name, kind = source.label, source.domain.kind
    else:
        return f"len({source.label})={len(value[0])}"
    return f"{name}={f'{kind.owner}[{value - 1}]' if kind.sort == 'record' else typed(value)}"


def evidence(search: Search, trail: Trail, is_wrong: Judge) -> list[str]:
    """Lines that tell the way along the trail, and how often the dice then go wrong."""
    dice: Picks = []
    given: Picks = []
    telling: Picks = []
    while trail:
        before, source, value, *counted = trail
        (dice if _is_luck(source) else given).insert(0, (source, value))
        site = source.site if isinstance(source, Unknown) else source
        is_input = site and isinstance(site.detail, Input)
        plain = counted and counted[0] == _strays(before)
        if not _is_luck(source) and (is_input or not plain):
            telling.insert(0, (source, value))
        trail = before
    shown = given if len(given) <= _MOST_SHOWN else telling
    said = [*dict.fromkeys(_said(*pick) for pick in shown)]
    said += ["the rest as at the start"] * (len(shown) < len(given))
    notes = [f"in `{search.root}`" + (f", with {', '.join(said)}" if said else "")]
    if dice:
        rolls = [_said(*pick) for pick in dice[: 2 * _MOST_SHOWN]]
        notes.append(f"when the dice give {', '.join(rolls)}{', …' * (len(rolls) < len(dice))}")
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
