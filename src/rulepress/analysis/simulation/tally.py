"""Whole-number sums over many games, and the estimates that they give.

Sums are exact, so the order in which batches arrive cannot change a result.
"""

from collections import Counter
from collections.abc import Sequence
from math import hypot, sqrt
from operator import mul
from typing import Any, Literal, NamedTuple

from msgspec import Struct, field

#: The normal quantile for 95% confidence.
_Z = 1.959963984540054


class Measure(NamedTuple):
    group: Literal["report", "game", "track", "outcome"]
    #: As files and programs spell it, and as a reader sees it.
    name: str
    label: str
    #: Whether it is a share of the games rather than a mean.
    share: bool = False
    #: Where it stands among the other words of its result.
    rank: tuple[int, str] = (0, "")


class Estimate(NamedTuple):
    """A mean or a share, with the ends of its 95% confidence interval."""

    value: float
    low: float
    high: float

    def minus(self, other: Estimate) -> Estimate:
        """Newcombe's interval, which for two means is the usual normal one."""
        gap = self.value - other.value
        below = hypot(self.value - self.low, other.high - other.value)
        above = hypot(self.high - self.value, other.value - other.low)
        return Estimate(gap, gap - below, gap + above)


class Tally(Struct):
    games: int = 0
    sums: Counter[Measure] = field(default_factory=Counter)
    squares: Counter[Measure] = field(default_factory=Counter)
    #: The games in which a number was `none`, which its mean leaves out.
    absent: Counter[Measure] = field(default_factory=Counter)

    def count(self, measure: Measure, values: Sequence[Any]) -> None:
        if None in values:
            self.absent[measure] += values.count(None)
            values = [value for value in values if value is not None]
        self.sums[measure] += sum(values)
        self.squares[measure] += sum(map(mul, values, values, strict=True))

    def add(self, other: Tally) -> None:
        self.games += other.games
        self.sums.update(other.sums)
        self.squares.update(other.squares)
        self.absent.update(other.absent)

    def estimate(self, measure: Measure) -> Estimate | None:
        n, total = self.games - self.absent[measure], self.sums[measure]
        if not n:
            return None
        mean = total / n
        if measure.share:  # Wilson's interval stays honest at 0% and 100%.
            centre = (total + _Z**2 / 2) / (n + _Z**2)
            reach = _Z * sqrt(total * (n - total) / n + _Z**2 / 4) / (n + _Z**2)
            return Estimate(
                mean, min(mean, max(0, centre - reach)), max(mean, min(1, centre + reach))
            )
        reach = _Z * sqrt((n * self.squares[measure] - total**2) / (n * n * max(1, n - 1)))
        return Estimate(mean, mean - reach, mean + reach)
