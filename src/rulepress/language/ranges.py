"""Ranges of whole numbers, as authors type them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

_NUMBER = r"([-+]?\d{1,15})"
_WHOLE = re.compile(_NUMBER, re.ASCII)
_FORMS = re.compile(
    rf"{_NUMBER}(?:\s*(?:-|\.\.\.?|to)\s*{_NUMBER})?"
    rf"|(?:\.\.\.?|<=|≤)\s*{_NUMBER}|{_NUMBER}\s*(?:-|or less|or lower)"
    rf"|(?:>=|≥)\s*{_NUMBER}|{_NUMBER}\s*(?:\+|\.\.\.?|or more|or higher)",
    re.ASCII,
)
_DASHES = str.maketrans({"−": "-", "–": "-", "—": "-", "‑": "-", "‐": "-", "…": "..", "\xa0": " "})


def signed(number: int) -> str:
    """A number with a true minus sign."""
    return str(number).replace("-", "−")


class Range(Struct, frozen=True):
    """Both ends belong to it; None leaves an end open."""

    low: int | None
    high: int | None

    def __contains__(self, value: object) -> bool:
        if type(value) is not int and (value is None or isinstance(value, (str, tuple))):
            return False
        number: int = value  # type: ignore[assignment]
        return (self.high is None or number <= self.high) and (
            self.low is None or number >= self.low
        )

    def __iter__(self) -> Iterator[int]:
        assert self.low is not None and self.high is not None
        return iter(range(self.low, self.high + 1))

    @property
    def size(self) -> int | None:
        """How many numbers it holds; None if it is open."""
        return None if self.low is None or self.high is None else self.high - self.low + 1

    def clamp(self, number: int) -> int:
        number = number if self.high is None else min(number, self.high)
        return number if self.low is None else max(number, self.low)

    def __str__(self) -> str:
        if self.low is None:
            return "any number" if self.high is None else f"≤{signed(self.high)}"
        if self.high is None:
            return f"{signed(self.low)}+"
        if self.low == self.high:
            return signed(self.low)
        return f"{signed(self.low)}{' to ' if self.low < 0 else '–'}{signed(self.high)}"


@lru_cache(maxsize=4096)
def parse_range(text: str) -> Range | None:
    """The range that `text` spells, if it spells one. `00` is 100, as on a d100."""
    found = _FORMS.fullmatch(text.translate(_DASHES).strip())
    if not found:
        return None
    low, high, at_most, or_less, at_least, or_more = (
        None if part is None else 10 ** len(part) if part in ("00", "000") else int(part)
        for part in found.groups()
    )
    if low is not None:
        # Before a dash, as in `00-09`, it is the zero of a die read from 0 to 99.
        if high is not None and not int(found[1]):
            low = 0
        return Range(low, low if high is None else high)
    if at_most is not None or or_less is not None:
        return Range(None, or_less if at_most is None else at_most)
    return Range(or_more if at_least is None else at_least, None)


def swept_range(text: str) -> Range | None:
    """`1..3` or `1-3` where one value could stand too. A lone number is no range."""
    found = parse_range(text)
    return found if found and (".." in text or (found.size or 0) > 1) else None


def parse_number(text: str) -> int | None:
    """The whole number that `text` spells, with any sign or leading zeros."""
    plain = (text if text.isascii() else text.translate(_DASHES)).strip()
    return int(plain) if _WHOLE.fullmatch(plain) else None
