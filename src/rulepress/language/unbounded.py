"""The endless upper tail of exploding dice, as one value."""

from functools import cache
from typing import NoReturn


class Undecided(Exception):
    """The answer differs within a tail."""


class AtLeast:
    """Some number from `low` up. Comparisons that hold for all of them stay exact.

    Made only by `at_least`, so that equal tails are one object and dictionaries never ask `==`.
    """

    __slots__ = ("low",)

    def __init__(self, low: int) -> None:
        self.low = low

    __hash__ = object.__hash__

    def __add__(self, other: AtLeast | int) -> AtLeast:
        return at_least(self.low + (other.low if isinstance(other, AtLeast) else other))

    __radd__ = __add__

    def __sub__(self, other: AtLeast | int) -> AtLeast:
        return self + -other

    def __mul__(self, factor: AtLeast | int) -> AtLeast:
        if isinstance(factor, AtLeast) or factor < 1:
            raise Undecided
        return at_least(self.low * factor)

    __rmul__ = __mul__

    def __floordiv__(self, divisor: AtLeast | int) -> AtLeast:
        if isinstance(divisor, AtLeast) or divisor < 1:
            raise Undecided
        return at_least(self.low // divisor)

    def __gt__(self, other: object) -> bool:
        if isinstance(other, int) and self.low > other:
            return True
        raise Undecided

    def __ge__(self, other: int) -> bool:
        return self > other - 1

    def __lt__(self, other: int) -> bool:
        return not self >= other

    def __le__(self, other: int) -> bool:
        return not self > other

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (int, AtLeast)) and not self > other

    def __bool__(self) -> bool:
        return self > 0

    def _undecided(self, *_: object) -> NoReturn:
        raise Undecided

    __neg__ = __abs__ = __index__ = __rsub__ = __mod__ = __rmod__ = __rfloordiv__ = _undecided
    __pow__ = __rpow__ = __str__ = _undecided


@cache
def at_least(low: int) -> AtLeast:
    return AtLeast(low)
