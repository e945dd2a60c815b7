"""Dice as values: their notation, and throwing them."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rulepress.language.failures import OverLimit, RuleFailure
from rulepress.language.limits import MAX_DICE, MAX_NUMBER, MAX_SIDES
from rulepress.language.ranges import signed

NOTATION = r"([0-9]*)[dD]([0-9]+|[fF]|%)(!?)(?:([kK][hHlL]?)([0-9]+))?"
_PART = re.compile(rf"\s*([-+−–]?)\s*(?:{NOTATION}|([0-9]{{1,15}}))\s*")
_MAX_TERMS = 20


class Term(NamedTuple):
    """Several dice of one kind."""

    amount: int
    faces: Sequence[int]
    #: How one die is written: `d6`, `dF`.
    die: str
    #: Keep this many of the highest dice or, if negative, of the lowest; None keeps all.
    keep: int | None = None
    #: Faces that are thrown again and added.
    explodes: frozenset[int] = frozenset()
    #: Faces that are thrown again, once.
    rerolls: frozenset[int] = frozenset()
    #: If given, the term is the number of dice that show one of these.
    successes: frozenset[int] | None = None
    scale: int = 1

    def score(self, face: int) -> int:
        return face if self.successes is None else int(face in self.successes)

    def kept_positions(self) -> range:
        """Which of the dice count, once they are sorted."""
        if self.keep is None:
            return range(self.amount)
        return range(-self.keep) if self.keep <= 0 else range(self.amount - self.keep, self.amount)

    def __str__(self) -> str:
        text = f"{self.amount if self.amount != 1 else ''}{self.die}"
        if self.rerolls:
            text += f" rerolling {_listed(self.rerolls)}"
        if self.explodes:
            on_highest = self.explodes == {max(self.faces)}
            text += "!" if on_highest else f" exploding on {_listed(self.explodes)}"
        if self.keep is not None:
            text += f" keep {'lowest' if self.keep < 0 else 'highest'} {abs(self.keep)}"
        if self.successes is not None:
            text += f" counting {_listed(self.successes)}"
        return text if abs(self.scale) == 1 else f"{text} × {abs(self.scale)}"


def _listed(faces: frozenset[int]) -> str:
    ordered = sorted(faces)
    if len(ordered) > 2 and ordered[-1] - ordered[0] == len(ordered) - 1:
        return f"{ordered[0]}–{ordered[-1]}"
    return ", ".join(map(signed, ordered)) or "nothing"


class Face(NamedTuple):
    """One die on the table."""

    value: int
    sides: int
    kept: bool = True


class Throw(NamedTuple):
    """The result of a roll. Only the total is known of some."""

    total: int
    #: The dice that count, in rising order.
    pool: tuple[int, ...] | None = None
    #: Every die that was thrown, in order.
    shown: tuple[Face, ...] = ()


class Dice:
    """A sum of terms and a bonus."""

    __slots__ = ("_hash", "bonus", "size", "terms")

    def __init__(self, terms: tuple[Term, ...], bonus: int = 0) -> None:
        self.terms = terms
        self.bonus = bonus
        self.size = sum(term.amount for term in terms)
        if self.size > MAX_DICE:
            raise OverLimit(f"{self.size:,} dice are over the limit of {MAX_DICE:,} in one roll")
        if len(terms) > _MAX_TERMS:
            raise OverLimit(f"a roll is over the limit of {_MAX_TERMS} groups of dice")
        if max([abs(bonus), *(abs(term.scale) for term in terms)]) > MAX_NUMBER:
            raise OverLimit(f"a number here is over the limit of {MAX_NUMBER:,}")
        self._hash = hash((terms, bonus))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dice) and (self.terms, self.bonus) == (other.terms, other.bonus)

    def __add__(self, other: Dice | int) -> Dice:
        other = as_dice(other)
        return Dice(self.terms + other.terms, self.bonus + other.bonus)

    def __radd__(self, other: int) -> Dice:
        return self + other

    def __mul__(self, factor: int) -> Dice:
        terms = tuple(term._replace(scale=term.scale * factor) for term in self.terms)
        return Dice(terms, self.bonus * factor)

    __rmul__ = __mul__

    def __neg__(self) -> Dice:
        return self * -1

    def __sub__(self, other: Dice | int) -> Dice:
        return self + -other

    def __rsub__(self, other: int) -> Dice:
        return -self + other

    def __str__(self) -> str:
        parts = [(term.scale < 0, str(term)) for term in self.terms]
        if self.bonus or not parts:
            parts.append((self.bonus < 0, str(abs(self.bonus))))
        text = "".join(f" {'−' if minus else '+'} {part}" for minus, part in parts)
        return text[3:] if text[1] == "+" else f"−{text[3:]}"

    def __repr__(self) -> str:
        return f"Dice({self})"

    def only_term(self) -> Term:
        """The single kind of dice, for whatever looks at the dice one by one."""
        if len(self.terms) != 1 or self.bonus or self.terms[0].scale != 1:
            raise RuleFailure(
                f"{self} is a sum, so it has no single dice to look at",
                "roll the dice by themselves, and add to them afterwards",
            )
        return self.terms[0]

    def keeping(self, amount: int, highest: bool) -> Dice:
        term = self.only_term()
        if term.keep is not None or term.successes is not None:
            raise RuleFailure(f"cannot keep dice of {self}", "keep dice once, before counting")
        if amount >= term.amount:
            return self
        return Dice((term._replace(keep=max(amount, 0) * (1 if highest else -1)),))

    def marking(self, effect: str, test: Callable[[int], bool] | None = None) -> Dice:
        """These dice with the faces that pass `test`, or else the highest, given an effect."""
        term = self.only_term()
        if getattr(term, effect):
            raise RuleFailure(f"{self} does this already", "name all the faces in one test")
        faces = frozenset(filter(test, term.faces) if test else [max(term.faces)])
        term = term._replace(**{effect: faces})  # type: ignore[arg-type]
        if term.explodes >= set(term.faces):
            raise RuleFailure(f"every face of {term.die} explodes, so the roll would never end")
        if term.explodes and (min(term.faces) < 0 or min(map(term.score, term.explodes)) < 1):
            raise RuleFailure("a face that explodes must add to the result, and none may subtract")
        if term.explodes and term.keep is not None and term.successes is not None:
            raise RuleFailure("one roll cannot explode, keep and count dice all at once")
        return Dice((term,))

    def throw(self, face_of: Callable[[Sequence[int]], int]) -> Throw:
        """Throw each die in turn. `face_of` picks one of the faces, as `Random.choice` does."""
        total = self.bonus
        pool: list[int] = []
        shown: list[Face] = []
        for term in self.terms:
            dice = [_throw_one(term, face_of) for _ in range(term.amount)]
            ranked = sorted(range(term.amount), key=lambda at: sum(dice[at][1]))
            kept = {ranked[position] for position in term.kept_positions()}
            for at, (discarded, faces) in enumerate(dice):
                shown += [Face(face, len(term.faces), False) for face in discarded]
                shown += [Face(face, len(term.faces), at in kept) for face in faces]
                if at in kept:
                    pool.append(sum(map(term.score, faces)))
                    total += pool[-1] * term.scale
        return Throw(total, tuple(sorted(pool)), tuple(shown))


def _throw_one(term: Term, face_of: Callable[[Sequence[int]], int]) -> tuple[list[int], list[int]]:
    """The faces that one die discards, and those that it adds up."""
    faces = [face_of(term.faces)]
    discarded = []
    if faces[0] in term.rerolls:
        discarded, faces = faces, [face_of(term.faces)]
    while faces[-1] in term.explodes:
        faces.append(face_of(term.faces))
    return discarded, faces


def as_dice(value: Dice | int) -> Dice:
    return value if isinstance(value, Dice) else Dice((), int(value))


@lru_cache(maxsize=1024)
def make_dice(amount: int, die: Dice | int) -> Dice:
    """`amount` dice with this many sides, or like this die."""
    if amount < 0:
        raise RuleFailure(f"cannot roll {amount} dice", "keep it at 0 or more with `max(0, …)`")
    if isinstance(die, Dice):
        term = die.only_term()
        if term.keep is not None:
            raise RuleFailure(f"cannot make several of {die}", "keep dice after multiplying")
        return Dice((term._replace(amount=term.amount * amount),))
    if die > MAX_SIDES:
        raise OverLimit(f"a d{die} is over the limit of {MAX_SIDES:,} sides")
    if die < 1:
        raise RuleFailure(f"a die cannot have {die} sides")
    return Dice((Term(int(amount), range(1, die + 1), f"d{die:d}"),))


def custom_die(faces: Iterable[int], name: str = "") -> Dice:
    ordered = tuple(sorted(map(int, faces)))
    if not ordered:
        raise RuleFailure("a die needs at least one face")
    return Dice((Term(1, ordered, name or f"d[{', '.join(map(signed, ordered))}]"),))


def _named_die(sides: str) -> Dice | int:
    if sides in "fF":
        return custom_die((-1, 0, 1), "dF")
    if sides == "66":
        return custom_die((10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)), "d66")
    return 100 if sides == "%" else _whole(sides)


def _whole(digits: str) -> int:
    if len(digits) > 15:
        raise OverLimit(f"a number here is over the limit of {MAX_NUMBER:,}")
    return int(digits)


def parse_dice(text: str) -> Dice | None:
    """The dice that `text` spells, such as `2D6`, `4d6kh3` or `3d6 - 3`, if it spells any."""
    total = Dice(())
    at = 0
    while at < len(text):
        part = _PART.match(text, at)
        if not part or (at and not part[1]):
            return None
        sign, amount, sides, explodes, keep, kept, number = part.groups()
        dice = (
            as_dice(int(number)) if number else make_dice(_whole(amount or "1"), _named_die(sides))
        )
        if explodes:
            dice = dice.marking("explodes")
        if keep:
            dice = dice.keeping(_whole(kept), highest=keep.lower() != "kl")
        total = total + dice if sign in "+" else total - dice
        at = part.end()
    return total if total.terms else None
