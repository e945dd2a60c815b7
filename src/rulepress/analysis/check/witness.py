"""Telling an author how the rules come to a value: the inputs, the dice, and how often."""

from collections.abc import Callable, Container, Sequence
from typing import Any

from rulepress.analysis.check.pools import Pool
from rulepress.analysis.check.probes import Probe
from rulepress.analysis.check.search import FULL, PLAIN, Search
from rulepress.analysis.check.sweep import Fork, States, Sweep, Trail
from rulepress.analysis.check.unknowns import Unknown
from rulepress.analysis.check.wording import percent, typed
from rulepress.analysis.slicing import State
from rulepress.language.compiled import Site
from rulepress.language.dice import Dice
from rulepress.language.distribution import NEGLIGIBLE, pools, totals
from rulepress.language.ranges import Range
from rulepress.model.rules import Input

_FEW_VALUES = 3
_MOST_DICE = 16
#: How many unusual values the search for a plain example allows, at most.
_MOST_UNUSUAL = 4

Picks = list[tuple[Site | Unknown, Any]]
#: Whether a probe ought not to see a value.
Judge = Callable[[Probe, Any], bool]


def _is_luck(source: Site | Unknown) -> bool:
    return source.role in ("roll", "draw") if isinstance(source, Site) else type(source) is Pool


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


def _picks(trail: Trail) -> Picks:
    """What was picked along the trail, in order. A pool gives one throw that fits it."""
    picks: Picks = []
    settled: dict[int, Any] = {}
    while trail:
        trail, source, value, *_ = trail
        if isinstance(value, Pool):
            value = settled.get(id(value)) or value.throw()
        if isinstance(source, Pool):
            settled[id(source)] = value
        else:
            picks.append((source, value))
    return picks[::-1]


def _said(source: Site | Unknown, value: Any) -> str:
    if isinstance(source, Site):
        name, kind = source.name, source.kind
    elif source.domain:
        name, kind = source.label, source.domain.kind
    else:
        return f"len({source.label})={len(value[0])}"
    return f"{name}={f'{kind.owner}[{value - 1}]' if kind.sort == 'record' else typed(value)}"


def _is_usual(source: Site | Unknown, value: Any) -> bool:
    """Whether it is what a new game has, or what a choice is when nobody makes it."""
    site = source.site if isinstance(source, Unknown) else source
    if site and isinstance(site.detail, Input):
        return bool(site.detail.default == typed(value))
    if isinstance(source, Site):
        return False
    return bool(value == source.usual) if source.domain else not value[0]


def _setting(given: Picks, tracks: Container[str]) -> str:
    """The values that an author needs. Usual ones are told only if a short key is made of them."""
    shown = [
        pick for pick in given if not _is_usual(*pick) or getattr(pick[0], "slot", 0) in tracks
    ]
    if len(shown) > _FEW_VALUES:
        shown = [pick for pick in shown if not _is_usual(*pick)]
    said = ", ".join(dict.fromkeys(_said(*pick) for pick in shown))
    if len(shown) == len(given):
        return said and f", with {said}"
    return f", with {said} and the rest as at the start" if said else ", as things are at the start"


def evidence(search: Search, probe: Probe, trail: Trail, is_wrong: Judge) -> list[str]:
    """Lines that tell the way along the trail, and how often the dice then go wrong."""
    picks = _picks(trail)
    dice = [_said(*pick) for pick in picks if _is_luck(pick[0])]
    given = [pick for pick in picks if not _is_luck(pick[0])]
    notes = [f"in `{search.root}`{_setting(given, search.tracks_in(probe))}"]
    if dice:
        more = ", …" if dice[_MOST_DICE:] else ""
        notes.append(f"when the dice give {', '.join(dice[:_MOST_DICE])}{more}")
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
        if isinstance(fork.source, Pool):
            return fork.trail * fork.source.share(value)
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
