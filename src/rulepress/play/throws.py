"""Dice that were thrown on a real table."""

import re
from collections.abc import Sequence
from typing import Any

from rulepress.engine.answerers import possible_throws
from rulepress.language.dice import Dice, Throw
from rulepress.language.failures import RuleFailure
from rulepress.language.ranges import parse_number


class NoSuchThrow(Exception):
    """The dice cannot have fallen so. Its text says why."""


def read_throw(dice: Dice, typed: str, single_dice: bool) -> list[int] | int:
    """Faces, or a total. One number is a face where it can be one, unless it follows `=`."""
    text = typed.strip()
    words = re.sub(r"(?<=\d)\s*\+|[,;]", " ", text.removeprefix("=")).split()
    numbers = [n for n in map(parse_number, words) if n is not None]
    if not numbers or len(numbers) < len(words):
        raise NoSuchThrow(f"type what {dice} shows, in numbers")
    if words == ["00"] or (words == ["0"] and str(dice) == "d10"):
        numbers = [{"d10": 10, "d100": 100}.get(str(dice), 0)]
    value: list[int] | int = numbers
    if len(numbers) == 1:
        face = dice.size == 1 and numbers[0] in dice.terms[0].faces and not text.startswith("=")
        value = numbers if face else numbers[0]
    throw_of(dice, value, single_dice)
    return value


def throw_of(dice: Dice, value: Any, single_dice: bool) -> Throw:
    """`single_dice` is whether the rule looks at more than the total."""
    if not isinstance(value, list):
        return _with_total(dice, value, single_dice)
    faces = value[::-1]

    def face_of(possible: Sequence[int]) -> int:
        if not faces:
            raise NoSuchThrow(f"that is too few dice for {dice}: type every throw, in order")
        if not isinstance(face := faces.pop(), int) or face not in possible:
            raise NoSuchThrow(f"a die of {dice} cannot show {face}")
        return face

    throw = dice.throw(face_of)
    if faces:
        raise NoSuchThrow(f"that is too many dice for {dice}")
    return throw


def _with_total(dice: Dice, total: Any, single_dice: bool) -> Throw:
    try:
        fitting = [throw for throw in possible_throws(dice, single_dice) if throw.total == total]
    except RuleFailure:
        raise NoSuchThrow(f"type each die of {dice}, not their total") from None
    if not fitting:
        raise NoSuchThrow(f"{dice} cannot come to {total}")
    if len(fitting) > 1:
        raise NoSuchThrow(f"this rule looks at single dice: type each die of {dice}")
    return fitting[0]
