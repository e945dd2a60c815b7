"""One pass over a routine's steps, with every die, choice and unknown taking each of its values.

Equal states merge, and each keeps the first way that led to it. Where more than `width` states
would branch off, a seeded sample of them goes on, and the pass is no longer `complete`.
"""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from rulepress.analysis.check.inlining import Deferred
from rulepress.analysis.check.pools import Pool, Question, pool_maker, ways_to_fall
from rulepress.analysis.check.probes import Probe
from rulepress.analysis.check.samples import Samples, is_open
from rulepress.analysis.check.steps import Step
from rulepress.analysis.check.unknowns import Fill, Needed, Unknown, filler
from rulepress.analysis.slicing import Repeat, State, is_random
from rulepress.language.compiled import Ask, If, Site
from rulepress.language.dice import Dice
from rulepress.language.distribution import pools, totals
from rulepress.language.failures import OverLimit
from rulepress.language.kinds import NUMBER
from rulepress.language.ranges import Range
from rulepress.language.runtime import Budget, as_failure
from rulepress.language.symbols import Domain
from rulepress.model.rules import Input

#: How far a loop that dice can keep going is followed.
MAX_ROUNDS = 100

#: The way to a state: the way before, a Site or an Unknown, and its value. None at the start.
Trail = Any
States = dict[State, Trail]
#: For each probe, the values that it saw, each with a way there.
Sightings = dict[Probe, dict[Any, Trail]]


class Pass(NamedTuple):
    width: int
    #: Whether open ranges and lists get many values, or a few.
    lavish: bool


class Fork(NamedTuple):
    place: Callable[[Any], State]
    trail: Trail
    source: Site | Unknown
    #: Dice stand for results that are too many to list. A question's are listed if there is room.
    values: Sequence[Any] | Dice | Question


class Sweep:
    def __init__(
        self,
        samples: Samples,
        budget: Budget,
        shape: Pass,
        given: Mapping[str, Any],
        seen: Sightings,
    ) -> None:
        self.samples, self.budget, self.given, self.seen = samples, budget, given, seen
        self.width, self.lavish = shape
        self.random = Random(shape.width)
        self.complete = True
        #: The names of what was tried at only some of its endless values.
        self.sampled: dict[str, None] = {}
        self._throws: dict[tuple[Dice, bool], Sequence[Any] | Dice] = {}
        self._ranges: dict[tuple[Site, Range], Unknown] = {}

    def new_states(self) -> States:
        return {}

    def extend(self, fork: Fork, value: Any) -> Trail:
        return fork.trail, fork.source, value

    def run(self, steps: list[Step], states: States) -> States:
        for step in steps:
            if not states:
                break
            found = self._apply(step, states)
            if step.last is None:
                states = found.get(None, {})
            elif isinstance(step.last, Ask):
                states = self._ask(step.last, found)
            elif isinstance(step.last, If):
                states = self.run(step.then[0], found.get(True, {}))
                states = self._joined(states, self.run(step.then[1], found.get(False, {})))
            else:
                states = self._loop(step, found.get(None, {}))
        return states

    def _joined(self, states: States, others: States) -> States:
        if not states:
            return others
        for state, trail in others.items():
            states.setdefault(state, trail)
        return states

    def _apply(self, step: Step, states: States) -> dict[Any, States]:
        """The states after the step's plain statements, grouped by the value that it gives."""
        found: dict[Any, States] = {}
        run = step.run
        while states:
            self.budget.tick(len(states))
            forks = []
            met: dict[int, dict[int, Fill | None]] = {}
            for state, trail in states.items():
                try:
                    value, after = run(state)
                except Needed as needed:
                    unknown = needed.args[0]
                    place = filler(state, unknown, met.setdefault(id(unknown), {}))
                    assert place
                    values = (
                        Question(*needed.args) if type(unknown) is Pool else self.values(unknown)
                    )
                    forks.append(Fork(place, trail, unknown, values))
                except Exception as failure:
                    self._stopped(failure)
                else:
                    if value not in found:
                        found[value] = self.new_states()
                    found[value].setdefault(after, trail)
            states = self.spread(forks)
        return found

    def _stopped(self, failure: Exception) -> None:
        """A refusal or a failure ends one way through the rules."""
        if self.budget.left < 0 or not as_failure(failure):
            raise failure
        if isinstance(failure, OverLimit):
            self.complete = False

    def spread(self, forks: list[Fork]) -> States:
        """The states that the forks lead to or, if those are too many, a sample of them."""
        states = self.new_states()
        size = sum(self._size(fork.values) for fork in forks)
        self.budget.tick(4 * len(forks) + min(size, self.width))
        self.complete &= size <= self.width
        if len(forks) > self.width:
            forks = [forks[0], *self.random.sample(forks, self.width)]
        for at, fork in enumerate(forks):
            values, share = fork.values, max(1, self.width // len(forks))
            if isinstance(values, Question) and self.complete:
                values = self.budget.each(values.answers(), 4 if values.test else 0)
            elif isinstance(values, (Dice, Question)):
                values = self._thrown(values, fork.source, min(share, self._size(values)))
            elif size > self.width and len(values) > share:
                # The plainest way always goes on, as it makes the clearest report.
                values = [*values[: at == 0], *self._some(values, share)]
            for value in values:
                states.setdefault(fork.place(value), self.extend(fork, value))
        return states

    def _size(self, values: Sequence[Any] | Dice | Question) -> int:
        if isinstance(values, Dice):
            return self.width + 1
        return values.size() if isinstance(values, Question) else len(values)

    def _some(self, values: Sequence[Any], times: int) -> list[Any]:
        """Half come from the ends, where the plainest and the most extreme values stand."""
        ends, chance = (values[0], values[0], values[-1], values[-2]), self.random.random
        pairs = ((ends if chance() < 0.5 else values, chance()) for _ in range(times))
        return [among[int(at * len(among))] for among, at in pairs]

    def _thrown(self, dice: Dice | Question, source: Any, times: int) -> list[Any]:
        """Some throws. Many are all low or all high, which fair dice would seldom give."""
        choice = self.random.choice
        pickers: list[Any] = [choice, choice, choice, choice, min, max]
        if isinstance(dice, Question):
            self.budget.tick(times * len(dice.pool))
            return [dice.pool.throw(choice(pickers)) for _ in range(times)]
        self.budget.tick(times * dice.size)
        if any(term.explodes for term in dice.terms):
            pickers = [choice]
        return [dice.throw(choice(pickers))[source.faces] for _ in range(times)]

    def values(self, unknown: Unknown) -> Sequence[Any]:
        if unknown.site and self._is_given(unknown.site):
            return [self.given[unknown.label]]
        if is_open(unknown.domain):
            self.sampled[unknown.slot or unknown.label] = None
        return self.samples.of(unknown, self.lavish)

    def _is_given(self, site: Site) -> bool:
        return site.name in self.given and isinstance(site.detail, Input)

    def _ask(self, ask: Ask, found: dict[Any, States]) -> States:
        site = ask.site
        if isinstance(site.detail, Probe):
            return self.watch(site.detail, found)
        forks: list[Fork] = []
        waiting = self.new_states()
        for offer, states in found.items():
            if site.faces and (pool := pool_maker(site.name, offer)):
                forks += (Fork(_followed_by(s), way, site, [pool()]) for s, way in states.items())
                continue
            answers = self.answers(site, offer)
            if isinstance(ask, Deferred) and not isinstance(answers, Dice) and len(answers) > 2:
                answer = Unknown(site.name, Domain(site.kind, tuple(answers)), site=site)
                waiting.update({(*state, answer): trail for state, trail in states.items()})
            else:
                forks += (
                    Fork(_followed_by(s), trail, site, answers) for s, trail in states.items()
                )
        return self._joined(waiting, self.spread(forks))

    def watch(self, probe: Probe, found: dict[Any, States]) -> States:
        seen, onward = self.seen.setdefault(probe, {}), self.new_states()
        for values, states in found.items():
            for value in values:
                seen.setdefault(value, next(iter(states.values())))
            onward = self._joined(onward, states)
        return onward

    def answers(self, site: Site, offer: Any) -> Sequence[Any] | Dice:
        if site.role == "roll":
            if (offer, site.faces) not in self._throws:
                self._throws[offer, site.faces] = self._results(offer, site.faces)
            return self._throws[offer, site.faces]
        if site.role == "words":
            self.sampled[site.name] = None
            return self.samples.texts(self.lavish)
        if self._is_given(site):
            return [self.given[site.name]] if self.given[site.name] in offer else []
        if isinstance(offer, Range):
            unknown = Unknown(site.name, Domain(NUMBER, offer))
            return self.values(self._ranges.setdefault((site, offer), unknown))
        return tuple(dict.fromkeys(offer))

    def _results(self, dice: Dice, faces: bool) -> Sequence[Any] | Dice:
        term = dice.terms[0] if dice.terms else None
        if faces and term:
            kept = len(term.kept_positions())
            if ways_to_fall(len(term.faces), kept) > self.width:
                return dice
        try:
            outcomes = (pools if faces else totals)(dice).outcomes
        except OverLimit:
            return dice
        except Exception as failure:
            self._stopped(failure)
            return ()
        self.budget.tick(len(outcomes))
        return [value for value, _ in outcomes if isinstance(value, (int, tuple))]

    def unvisited(self, states: States, visited: set[State]) -> States:
        fresh = {state: trail for state, trail in states.items() if state not in visited}
        visited.update(fresh)
        return fresh

    def _loop(self, step: Step, states: States) -> States:
        setup, test, body = step.then
        left = self.new_states()
        visited: set[State] = set()
        endless = not isinstance(step.last, Repeat) and is_random(step.last)
        rounds = 0
        while states := self.unvisited(states, visited):
            rounds += 1
            if endless and rounds > MAX_ROUNDS and left:
                self.sampled["a loop"] = None
                break
            found = self._apply(test, self.run(setup, states))
            left = self._joined(left, found.get(False, {}))
            states = self.run(body, found.get(True, {}))
        return left


def _followed_by(state: State) -> Callable[[Any], State]:
    return lambda value: (*state, value)
