"""Numbers as a book prints them. Without its `words`, they are in English."""

import re
from fractions import Fraction

from rulepress.language.dice import Dice
from rulepress.language.ranges import Range, signed
lazy from rulepress.document.words import Words

_PADDED_OR_SIGNED = re.compile(r"(\+\d+|0\d+)|([-+−]?\d+)\s*[-–—]\s*([-+−]?\d+)")


def with_sign(value: int | Dice) -> str:
    text = str(value) if isinstance(value, Dice) else signed(value)
    return text if text.startswith("−") else f"+{text}"


def range_text(written: str, meaning: Range) -> str:
    """A row's range, with the plus signs and leading zeros that its author typed."""
    found = _PADDED_OR_SIGNED.fullmatch(written.strip())
    ends = [end.replace("-", "−") for end in found.groups() if end] if found else []
    if not any(re.match(r"\+|0\d", end) for end in ends):
        return str(meaning)
    return ("–" if all(map(str.isdigit, ends)) else " to ").join(ends)


def decimal(value: Fraction, digits: int, words: Words | None = None) -> str:
    """Rounded half up, as readers expect."""
    whole, part = divmod(int(abs(value) * 10**digits + Fraction(1, 2)), 10**digits)
    sign = "−" if value < 0 and (whole or part) else ""
    mark = words["decimal_mark"] if words else "."
    return f"{sign}{whole}{mark}{part:0{digits}}" if digits else f"{sign}{whole}"


def percent(chance: Fraction, digits: int, words: Words | None = None) -> str:
    """Only what is impossible prints as 0%, and only what is certain as 100%."""
    least = Fraction(1, 10**digits)
    if chance in (0, 1):
        number = str(chance * 100)
    elif chance * 100 < least / 2:
        number = f"<{decimal(least, digits, words)}"
    elif chance * 100 >= 100 - least / 2:
        number = f">{decimal(100 - least, digits, words)}"
    else:
        number = decimal(chance * 100, digits, words)
    return words.text("percent", number=number) if words else f"{number}%"
