"""The values that rules work with. All are immutable and hashable."""

from typing import Any, NamedTuple

from rulepress.language.dice import Dice, parse_dice
from rulepress.language.ranges import Range, parse_number

type Value = int | bool | str | Dice | Range | tuple[Any, ...] | None

#: The ways to state a flag outside a rule line, in lower case.
FLAG_WORDS = {"true": True, "yes": True, "false": False, "no": False}


class Records(NamedTuple):
    """A list's contents. Rules refer to a record by its serial number, which is never reused."""

    serials: tuple[int, ...] = ()
    #: Each record's values, in the order of the list's fields.
    rows: tuple[tuple[Any, ...], ...] = ()
    last_serial: int = 0


def read_scalar(text: str) -> Value:
    """A cell or a listed value: a number, dice, `true` or `false`, or else the text itself."""
    number = parse_number(text)
    if number is not None:
        return number
    if text in ("true", "false"):
        return text == "true"
    return parse_dice(text) or str(text)


def spelt(value: Any) -> str:
    """A value as an author would state it."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {spelt(part)}" for key, part in value.items()) + "}"
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(spelt, value))}]"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)
