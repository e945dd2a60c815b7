"""The only functions that compiled rules can reach."""

import operator
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from typing import Any, NoReturn

from rulepress.language.dice import Dice, as_dice, custom_die, make_dice
from rulepress.language.failures import OverLimit, Refusal, RuleFailure
from rulepress.language.limits import MAX_ITEMS, MAX_NUMBER, MAX_STEPS
from rulepress.language.ranges import Range
from rulepress.language.unbounded import AtLeast
from rulepress.language.values import Records


class Missing(Enum):
    """Stands for a value that is not there yet."""

    ASK = "an input that the player is asked for"
    DEFAULT = "an input that takes its default"
    UNDRAWN = "a field that is drawn when first read"

    # Enum's own hash is slow, and these are part of states.
    __hash__ = object.__hash__


class Positions(dict[Any, int]):
    """Where each word stands in a track that is kept per word."""

    def __init__(self, track: str, words: Iterable[str]) -> None:
        super().__init__((word, at) for at, word in enumerate(words))
        self.track = track

    def __missing__(self, word: object) -> NoReturn:
        raise RuleFailure(f"`{self.track}` has no value for {word}", f"it has {', '.join(self)}")


class Budget:
    """Counts the work of one run, so that no rule can go on for ever."""

    __slots__ = ("hint", "left", "limit", "what")

    def __init__(
        self,
        limit: int = MAX_STEPS,
        what: str = "steps in one move",
        hint: str = "look for a loop that never ends",
    ) -> None:
        self.left = self.limit = limit
        self.what = what
        self.hint = hint

    @property
    def spent(self) -> int:
        return self.limit - self.left

    def tick(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OverLimit(f"this is over the limit of {self.limit:,} {self.what}", self.hint)

    def each(self, items: Sequence[Any], steps: int = 1) -> Sequence[Any]:
        self.left = left = self.left - len(items) * steps
        if left < 0:
            self.tick(0)
        return items


def bounded(number: Any) -> Any:
    if type(number) is int and not -MAX_NUMBER <= number <= MAX_NUMBER:
        raise OverLimit(f"a number here is over the limit of {MAX_NUMBER:,}")
    return number


def power(base: int, exponent: int) -> Any:
    if exponent < 0:
        raise RuleFailure("a power cannot be negative, since rules use whole numbers")
    return bounded(bounded(base) ** min(exponent, 64 + exponent % 2))


def as_number(value: Any) -> Any:
    if not isinstance(value, (int, AtLeast)):
        raise RuleFailure(f"expected a number, but this is {'none' if value is None else value}")
    return value


def clamp(number: int, low: int | None, high: int | None) -> Any:
    if high is not None and number > high:
        number = high
    if low is not None and number < low:
        return low
    return number if type(number) is not int or abs(number) <= MAX_NUMBER else bounded(number)


def short(items: Sequence[Any]) -> Any:
    if len(items) > MAX_ITEMS:
        raise OverLimit(f"a list or text here is over the limit of {MAX_ITEMS:,} in length")
    return items


def between(low: int, high: int) -> tuple[int, ...]:
    numbers = range(low, high + 1)
    return tuple(numbers if high - low < MAX_ITEMS else short(numbers[: MAX_ITEMS + 1]))


def up_to(whole: Range, high: int) -> Range | tuple[()]:
    assert whole.low is not None
    return Range(whole.low, whole.clamp(high)) if high >= whole.low else ()


def listed(options: Range | tuple[Any, ...]) -> tuple[Any, ...]:
    if not isinstance(options, Range):
        return options
    if options.low is None or options.high is None:
        raise RuleFailure(f"the numbers {options} cannot be listed", "give the input a `max`")
    return between(options.low, options.high)


def best(items: Sequence[int], amount: int, highest: bool) -> tuple[int, ...]:
    ordered = sorted(items)
    amount = max(0, min(amount, len(ordered)))
    return tuple(ordered[len(ordered) - amount :] if highest else ordered[:amount])


def compared(name: str, limit: int) -> Callable[[int], bool]:
    compare = getattr(operator, name)
    return lambda face: bool(compare(face, limit))


def with_item(items: tuple[Any, ...], at: int, value: Any) -> tuple[Any, ...]:
    if items[at] is value:
        return items
    changed = [*items]
    changed[at] = value
    return tuple(changed)


def row_of(records: Records, serial: int | None) -> tuple[Any, ...]:
    return records[1][_position(records, serial)]


def with_record(records: Records, row: tuple[Any, ...]) -> Records:
    serials, rows, last = records
    return Records((*serials, last + 1), short((*rows, row)), last + 1)


def without_record(records: Records, serial: int) -> Records:
    (serials, rows, last), at = records, _position(records, serial)
    return Records(serials[:at] + serials[at + 1 :], rows[:at] + rows[at + 1 :], last)


def with_field(records: Records, serial: int, field: int, value: Any) -> Records:
    (serials, rows, last), at = records, _position(records, serial)
    return Records(serials, with_item(rows, at, with_item(rows[at], field, value)), last)


def _position(records: Records, serial: int | None) -> int:
    try:
        return records[0].index(serial)
    except ValueError:
        raise no_record(serial) from None


def no_record(serial: int | None) -> RuleFailure:
    if serial is None:
        return RuleFailure("there is no record here: this is `none`")
    hint = "read what you need from it before `remove`"
    return RuleFailure("this record has been removed from its list", hint)


def settle(options: Sequence[Any] | Range, name: str, *preferred: Any) -> Any:
    """The default of a choice: the first preference that is on offer, or the plainest option."""
    for value in preferred:
        if value in options:
            return value
    if isinstance(options, Range):
        return options.clamp(0)
    if not options:
        raise Refusal(f"there is nothing to choose for `{name}`")
    return options[0]


def drawable(options: Sequence[Any]) -> Sequence[Any]:
    if not options:
        raise RuleFailure("there is nothing to draw from: the list is empty")
    return options


def stays_in(value: Any, allowed: Sequence[Any], name: str) -> Any:
    if value is not None and value not in allowed:
        hint = f"it may be {', '.join(map(str, allowed))}"
        raise RuleFailure(f"`{name}` cannot be {value}", hint)
    return value


def namespace(budget: Budget, show: Callable[[Any], str]) -> dict[str, Any]:
    """The globals of compiled code, apart from its constants. Python's built-ins are not here."""

    def text(*parts: Any) -> Any:
        words = [show(part) for part in parts]
        budget.tick(sum(map(len, words)) // 100)
        return short("".join(words))

    def throwable(dice: Dice) -> Dice:
        budget.tick(dice.size)
        return dice

    def marked(dice: Dice, effect: str, test: Callable[[int], bool] | None) -> Dice:
        budget.tick(len(dice.only_term().faces) // 10)
        return dice.marking(effect, test)

    functions: list[Any] = [
        abs, all, any, bool, len, max, min, sorted, sum, tuple, map, zip,
        as_dice, as_number, best, between, bounded, clamp, compared, custom_die, drawable,
        listed, make_dice, marked, up_to, power, row_of, settle, short, stays_in, text, throwable,
        with_field, with_item, with_record, without_record, budget.tick, budget.each, Refusal,
    ]  # fmt: skip
    return {"__builtins__": {}, **Missing.__members__, **{f.__name__: f for f in functions}}


def as_failure(failure: Exception) -> RuleFailure | None:
    """What an exception from compiled code means to the author, if it is the rule's fault."""
    match failure:
        case RuleFailure():
            return failure
        case ZeroDivisionError():
            return RuleFailure("this divides by zero")
        case IndexError():
            return RuleFailure("the list has no item at this position", "positions count from 0")
        case ValueError() if "empty" in str(failure):
            return RuleFailure("the list is empty", "give a fallback, as in `max(…, default=0)`")
        case TypeError() | AttributeError() if "NoneType" in str(failure):
            hint = "give it a value on every path before this line"
            return RuleFailure("this uses something that has no value yet, or is `none`", hint)
        case TypeError() | AttributeError() | ValueError():
            return RuleFailure("these values cannot be used together in this way")
    return None
