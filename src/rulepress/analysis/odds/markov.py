"""A `while` loop as a Markov chain over the states that enter its body, solved exactly."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from rulepress.analysis.odds.weights import Weights, merged
from rulepress.analysis.slicing import State
from rulepress.language.distribution import NEGLIGIBLE
from rulepress.language.failures import OverLimit

#: One round of the loop: the states that go round again, and those that leave.
Round = Callable[[Weights], tuple[Weights, Weights]]

_SMALL_CHAIN = 1_000
_START = sentinel("_START")


def solve_loop(start: Weights, go_round: Round, tick: Callable[[int], None]) -> Weights:
    """The states that leave. Of an endless chain, all but a negligible share is counted."""
    chain = _Chain(go_round, tick)
    states = chain.reachable(start[0], _SMALL_CHAIN)
    if states is None:
        likely = chain.likely(start)
        states = chain.reachable(start[0], 4 * len(likely)) or likely
    return chain.exits(start, states)


class _Chain:
    def __init__(self, go_round: Round, tick: Callable[[int], None]) -> None:
        self.go_round = go_round
        self.tick = tick
        self.rounds: dict[State, tuple[Weights, Weights]] = {}

    def step(self, state: State) -> tuple[Weights, Weights]:
        if state not in self.rounds:
            self.tick(20)
            self.rounds[state] = self.go_round(({state: 1}, 1))
        return self.rounds[state]

    def reachable(self, start: Iterable[State], limit: int) -> set[State] | None:
        waiting = list(start)
        seen = set(waiting)
        limit += len(seen)
        for state in waiting:
            fresh = self.step(state)[0][0].keys() - seen
            seen |= fresh
            waiting += fresh
            if len(seen) > limit:
                return None
        return seen

    def likely(self, start: Weights) -> set[State]:
        """The states visited until the chance of still looping is negligible."""
        seen: set[State] = set()
        wave = {state: weight / start[1] for state, weight in start[0].items()}
        while sum(wave.values()) > NEGLIGIBLE:
            seen.update(wave)
            following: dict[State, float] = {}
            for state, chance in wave.items():
                again, total = self.step(state)[0]
                self.tick(1 + len(again))
                for other, weight in again.items():
                    following[other] = following.get(other, 0) + chance * (weight / total)
            wave = following
        return seen

    def exits(self, start: Weights, states: set[State]) -> Weights:
        """Takes the states out one by one, sending whatever led to each straight on."""
        edges: dict[object, dict[object, Fraction]] = {}
        sources: dict[object, dict[object, None]] = {state: {} for state in states}
        order = self._ordered(start[0], states)
        for state in (_START, *order):
            again, out = (start, ({}, 1)) if state is _START else self.rounds[state]  # type: ignore[index]
            edges[state] = {s: Fraction(w, again[1]) for s, w in again[0].items() if s in states}
            for other in edges[state]:
                sources[other][state] = None
            if out[0]:
                edges[state][_Exit(out)] = Fraction(1)
        for state in order:
            onward = edges.pop(state)
            stays = onward.pop(state, 0)
            if stays == 1:
                raise OverLimit("this loop can go on for ever, past any limit", "give it a way out")
            for source in sources.pop(state):
                if source in edges:
                    row = edges[source]
                    share = row.pop(state) / (1 - stays) if stays else row.pop(state)
                    self.tick(len(onward) * (5 + (share.denominator.bit_length() // 800) ** 2))
                    for other, chance in onward.items():
                        if other in row:
                            row[other] += share * chance
                        else:
                            row[other] = share * chance
                            if other in sources:
                                sources[other][source] = None
        visits: dict[_Exit, Fraction] = edges[_START]  # type: ignore[assignment]
        return merged(way.scaled(times) for way, times in visits.items())

    def _ordered(self, start: Iterable[State], states: set[State]) -> list[State]:
        """Each state before those that it leads to, as far as cycles allow."""
        finished: list[State] = []
        seen = set()
        stack = [((), iter(start))]
        while stack:
            for state in stack[-1][1]:
                if state in states and state not in seen:
                    seen.add(state)
                    stack.append((state, iter(self.step(state)[0][0])))
                    break
            else:
                finished.append(stack.pop()[0])
        return finished[-2::-1]


class _Exit:
    """All that leaves the loop on one visit to a state."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights

    def scaled(self, visits: Fraction) -> Weights:
        (states, total), times = self.weights, visits.numerator
        return {state: w * times for state, w in states.items()}, total * visits.denominator
