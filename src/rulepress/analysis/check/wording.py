"""Values, lists and chances, as a finding puts them."""

from collections.abc import Iterable, Sequence

from rulepress.language.ranges import Range


def typed(value: object) -> str:
    """A value or a range as an author would type it."""
    match value:
        case Range(size=1):
            return str(value.low)
        case Range(low=low, high=high):
            return f"{'' if low is None else low}..{'' if high is None else high}"
        case tuple():
            return f"[{', '.join(map(typed, value))}]"
        case None | bool():
            return str(value).lower()
    return str(value) or '""'


def runs(numbers: Sequence[int]) -> str:
    """Numbers in words, with neighbours as ranges."""
    found: list[list[int]] = []
    for number in sorted(numbers):
        if found and found[-1][1] == number - 1:
            found[-1][1] = number
        else:
            found.append([number, number])
    shown = [str(Range(*run)) for run in found]
    return listing([*shown[:3], "further values"] if len(shown) > 4 else shown)


def listing(parts: Iterable[str], last: str = "or") -> str:
    *others, final = parts
    return f"{', '.join(others)} {last} {final}" if others else final


def percent(chance: float) -> str:
    if chance < 0.001:
        return "under 0.1%"
    return "over 99.9%" if 0.999 < chance < 1 - 1e-9 else f"{round(chance * 100, 9):.3g}%"
