"""A large roll of single dice, of which a search settles only what the rules ask.

Ten d10s can fall in 92,378 ways, but `count(pool >= 8)` tells only eleven of them apart.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, combinations_with_replacement, filterfalse, product
from math import comb, factorial, prod
from typing import Any

from msgspec import Struct

from rulepress.analysis.check.unknowns import Needed, Unknown
from rulepress.language import runtime
from rulepress.language.dice import Dice
from rulepress.language.distribution import pools
from rulepress.language.failures import RuleFailure

Faces = tuple[int, ...]
#: Some faces, and how many dice show one of them.
Group = tuple[Faces, int]
Test = Callable[[int], bool]


#: A roll that can fall in no more ways than this is simply listed.
_FEW_WAYS = 60
#: Past this many dice, the chances of a pool are too small for a float.
_MOST_DICE = 60


def ways_to_fall(faces: int, dice: int) -> int:
    return comb(faces + dice - 1, dice)


class Pool(Unknown):
    """Unlike other unknowns, it can give way to another that is only a little better known."""

    __slots__ = ("chances", "groups")

    def __init__(self, label: str, chances: dict[int, float], groups: Iterable[Group]) -> None:
        super().__init__(label, None)
        #: Of each face, on one die.
        self.chances = chances
        self.groups = [group for group in groups if group[1]]

    def __len__(self) -> int:  # type: ignore[override]
        return sum(dice for _, dice in self.groups)

    def count(self, test: Test) -> int:
        if any(len(set(map(test, faces))) > 1 for faces, _ in self.groups):
            raise Needed(self, test)
        return sum(dice for faces, dice in self.groups if test(faces[0]))

    def best(self, amount: int, highest: bool) -> Faces:
        """Asks about one face at a time, from the best down, until enough dice are known."""
        kept: list[int] = []
        group_of = {face: group for group in self.groups for face in group[0]}
        for face in sorted(group_of, reverse=highest):
            if len(kept) >= amount:
                break
            if group_of[face][0] != (face,):
                raise Needed(self, face.__eq__)
            kept += [face] * group_of[face][1]
        return runtime.best(kept, amount, highest)

    def throw(self, face_of: Callable[[Faces], int] = min) -> Faces:
        return tuple(sorted(face_of(faces) for faces, dice in self.groups for _ in range(dice)))

    def share(self, part: Pool | Faces) -> float:
        """The chance that it turns out as one of the pools or throws that it gives way to."""
        if isinstance(part, Pool):
            return self._weight(part.groups) / self._weight(self.groups)
        return self._weight(((f,), n) for f, n in Counter(part).items()) / self._weight(self.groups)

    def _weight(self, groups: Iterable[Group]) -> float:
        return prod(sum(self.chances[f] for f in faces) ** n / factorial(n) for faces, n in groups)


class Question(Struct):
    """What a rule wants to know of a pool: how many dice pass a test or, with none, every die."""

    pool: Pool
    test: Test | None = None

    def size(self) -> int:
        """How many answers it has."""
        if self.test:
            return prod(map(len, self._splits(self.test)))
        return prod(ways_to_fall(len(faces), dice) for faces, dice in self.pool.groups)

    def answers(self) -> list[Any]:
        pool = self.pool
        if self.test:
            splits = product(*self._splits(self.test))
            return [Pool(pool.label, pool.chances, chain(*groups)) for groups in splits]
        parts = [combinations_with_replacement(*group) for group in pool.groups]
        if len(parts) == 1:
            return list(parts[0])
        return [tuple(sorted(chain(*throw))) for throw in product(*parts)]

    def _splits(self, test: Test) -> Iterator[list[tuple[Group, Group]]]:
        """For each group, the ways in which its dice can fail and pass."""
        for faces, dice in self.pool.groups:
            yes, no = tuple(filter(test, faces)), tuple(filterfalse(test, faces))
            passing = range(0 if no else dice, dice + 1 if yes else 1)
            yield [((no, dice - some), (yes, some)) for some in passing]


def pool_maker(label: str, dice: Dice) -> Callable[[], Pool] | None:
    """Makes these dice with nothing known of them yet, if they are many and none is dropped."""
    try:
        term = dice.only_term()
        if term.keep is not None or term.amount > _MOST_DICE:
            return None
        outcomes, whole = pools(Dice((term._replace(amount=1),)))
    except RuleFailure:
        return None
    chances = {face: ways / whole for (face,), ways in outcomes}
    if ways_to_fall(len(chances), term.amount) <= _FEW_WAYS:
        return None
    return lambda: Pool(label, chances, [(tuple(sorted(chances)), term.amount)])


def _best(items: Any, amount: int, highest: bool) -> Faces:
    return (Pool.best if type(items) is Pool else runtime.best)(items, amount, highest)


def _extreme(plain: Any) -> Any:
    def extreme(first: Any, *others: Any, **default: Any) -> Any:
        first = first.best(1, plain is max) if type(first) is Pool else first
        return plain(first, *others, **default)

    return extreme


#: These take the place of the functions that compiled rules call.
POOL_FUNCTIONS = {
    "map": lambda test, items: [items.count(test)] if type(items) is Pool else map(test, items),
    "best": _best,
    "max": _extreme(max),
    "min": _extreme(min),
}
