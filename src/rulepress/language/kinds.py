"""What sort of value an expression has, as far as loading can tell."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from rulepress.language.dice import Dice
from rulepress.language.ranges import Range


class Kind(NamedTuple):
    sort: Literal["number", "flag", "word", "dice", "list", "record", "range", "none", "any"]
    #: The words that it is known to hold, and whether it can hold no other.
    words: frozenset[str] = frozenset()
    closed: bool = False
    #: For a record, its list's name.
    owner: str = ""
    #: For a list, what it holds, and whether those are rolled dice, which read as their sum.
    item: Kind | None = None
    pool: bool = False
    #: For a word, whether it can be any text at all.
    free: bool = False

    @property
    def numeric(self) -> bool:
        return self.sort in ("number", "flag")

    @property
    def vague(self) -> bool:
        """Whether a later assignment may still tell what it holds."""
        return self.sort == "none" or (self.item is not None and self.item.vague)

    def __str__(self) -> str:
        if self.pool:
            return "rolled dice"
        return {
            "flag": "true or false",
            "dice": "dice",
            "none": "`none`",
            "any": "a value",
            "record": f"a record of `{self.owner}`",
        }.get(self.sort, f"a {self.sort}")


NUMBER = Kind("number")
FLAG = Kind("flag")
TEXT = Kind("word", free=True)
DICE = Kind("dice")
RANGE = Kind("range")
NONE = Kind("none")
ANY = Kind("any")
POOL = Kind("list", item=NUMBER, pool=True)


def list_of(item: Kind) -> Kind:
    return Kind("list", item=item)


def record_of(owner: str) -> Kind:
    return Kind("record", owner=owner)


def one_of(words: Iterable[str]) -> Kind:
    return Kind("word", frozenset(words), closed=True)


def join(first: Kind, second: Kind) -> Kind | None:
    """The kind that covers both, if there is one."""
    if first == second or second.sort == "none":
        return first
    if first.sort == "none":
        return second
    if "any" in (first.sort, second.sort):
        return None if "list" in (first.sort, second.sort) else ANY
    if first.numeric and second.numeric:
        return NUMBER
    if first.sort == second.sort == "word":
        closed, free = first.closed and second.closed, first.free or second.free
        return Kind("word", first.words | second.words, closed, free=free)
    if first.item and second.item and (item := join(first.item, second.item)):
        return Kind("list", item=item, pool=first.pool or second.pool)
    return None


def kind_of(value: object) -> Kind:
    match value:
        case None:
            return NONE
        case bool():
            return FLAG
        case int():
            return NUMBER
        case str():
            return one_of([value])
        case Dice():
            return DICE
        case Range():
            return RANGE
    assert isinstance(value, tuple)
    return list_of(common_kind(value))


def common_kind(values: Iterable[object]) -> Kind:
    """The kind of any one of these values. Numbers among dice count as dice."""
    words = []
    kinds = set()
    for value in values:
        if isinstance(value, str):
            words.append(value)
        elif value is not None:
            kinds.add(kind_of(value))
    if words:
        return ANY if kinds else one_of(words)
    if len(kinds) > 1:
        return NUMBER if kinds == {NUMBER, FLAG} else DICE if kinds == {NUMBER, DICE} else ANY
    return kinds.pop() if kinds else NONE
