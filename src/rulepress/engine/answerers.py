"""Who answers the rules' questions. That alone tells rolling from verifying from playing."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from random import Random
from typing import Any

from rulepress.language.compiled import Site
from rulepress.language.dice import Dice, Throw
from rulepress.language.distribution import pools, totals
from rulepress.language.ranges import Range

Options = Sequence[Any] | Range
Thrower = Callable[[], Throw]


class Answerer:
    """Takes the default of every choice. Subclasses supply the dice."""

    def roll(self, site: Site, dice: Dice) -> Throw:
        """The throw needs its `pool` only where `site.faces` is set."""
        raise NotImplementedError

    def thrower(self, site: Site, dice: Dice) -> Thrower:
        """Does what `roll` does, for a place whose dice never change."""
        return partial(self.roll, site, dice)

    def draw(self, site: Site, options: Sequence[Any]) -> Any:
        raise NotImplementedError

    def choice(self, site: Site, options: Options, default: Any, prompt: str | None) -> Any:
        """Must return one of the options. A record is offered as its serial number."""
        return default

    def words(self, site: Site, options: None, default: str, prompt: str | None) -> str:
        return default


class SeededDice(Answerer):
    def __init__(self, seed: int | str | None = None) -> None:
        self.random = Random(seed)

    def roll(self, site: Site, dice: Dice) -> Throw:
        return dice.throw(self.random.choice)

    def draw(self, site: Site, options: Sequence[Any]) -> Any:
        return self.random.choice(options)


class EveryThrow(Answerer):
    """Gives each combination of dice and draws in turn, one for each round of `rounds`."""

    def __init__(self) -> None:
        #: For each question of this round: the place of the answer taken, and all its answers.
        self.path: list[list[Any]] = []
        self.asked = 0

    def rounds(self) -> Iterator[None]:
        path = self.path = []
        while True:
            self.asked = 0
            yield
            while path and path[-1][0] + 1 == len(path[-1][1]):
                path.pop()
            if not path:
                return
            path[-1][0] += 1

    def pick(self, answers: Sequence[Any]) -> Any:
        if self.asked == len(self.path):
            self.path.append([0, answers])
        self.asked += 1
        return answers[self.path[self.asked - 1][0]]

    def pick_from_own(self, make: Callable[[], list[Any]]) -> Any:
        """Pick from a list that is made once, and that may grow between the rounds."""
        return self.pick(make() if self.asked == len(self.path) else self.path[self.asked][1])

    def roll(self, site: Site, dice: Dice) -> Throw:
        at = self.asked
        if at == len(self.path):
            self.path.append([0, possible_throws(dice, site.faces)])
        self.asked = at + 1
        taken, throws = self.path[at]
        throw: Throw = throws[taken]
        return throw

    def draw(self, site: Site, options: Sequence[Any]) -> Any:
        return self.pick(options)


@lru_cache(maxsize=256)
def possible_throws(dice: Dice, faces: bool) -> tuple[Throw, ...]:
    if faces:
        return tuple(Throw(sum(pool), pool) for pool, _ in pools(dice).outcomes)
    return tuple(Throw(total) for total, _ in totals(dice).outcomes if isinstance(total, int))
