"""Odds as a chart and a table of exact fractions."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import count
from typing import Any, Literal, NamedTuple

from markupsafe import Markup
from msgspec.structs import replace

from rulepress.analysis.odds import Odds, in_order
from rulepress.document import tree as t
from rulepress.document.numbers import decimal, percent
from rulepress.document.results import result_text
from rulepress.language.ranges import Range
from rulepress.model.game import Game
from rulepress.web.controls import Choice, Control
from rulepress.writers.drawing import draw_chart, to_svg

#: With more results, numbers are counted in ranges, and of others only the likeliest are listed.
MOST_RESULTS = 120
_MOST_RANGES = 40
_MOST_STACKED = 6
_LONGEST_FRACTION_BITS = 100
_WIDTHS = {"wide": 440, "narrow": 215}


class Cell(NamedTuple):
    percent: str
    #: Empty if it is too long to read.
    fraction: str = ""


class Row(NamedTuple):
    label: str
    cells: list[Cell]
    tone: str = "neutral"


class Figures(NamedTuple):
    charts: dict[str, Markup]
    headings: list[str]
    rows: list[Row]
    mean: str = ""
    #: Whether each row is one of a few results, to be shown large.
    few: bool = False


def single(game: Game, roll: str, counted: str, found: Odds) -> Figures:
    mean, (found,) = _mean(found), _in_ranges([found])
    values = _listed(game, roll, [found])
    numeric = all(type(value) in (int, Range) for value in values)
    rows = []
    for value in values:
        chance = found.chances[value]
        cells = [_cell(chance)]
        if numeric:
            below = sum((c for v, c in found.chances.items() if _low(v) < _low(value)), Fraction(0))
            cells.append(_cell(1 - below))
        rows.append(Row(result_text(game, value), cells, game.tone(value)))
    if rest := Fraction(1) - sum(found.chances[value] for value in values):
        rows.append(Row("Anything else", [_cell(rest), *[Cell("")] * numeric]))
    few = not numeric and len(values) <= _MOST_STACKED
    if few:
        chart = t.Chart("stacked", ("",), _series(game, values, [found]), counted)
    else:
        series = t.Series("Chance", tuple(float(found.chances[value]) for value in values))
        chart = t.Chart("bars", _names(game, values), (series,), counted, counted)
    headings = [counted, "Chance", *["At least"] * numeric]
    return Figures(_drawn(game, chart), headings, rows, mean, few)


def compared(
    game: Game, roll: str, counted: str, across: Control, cases: Mapping[Choice, Odds]
) -> Figures:
    found, labels = _in_ranges(list(cases.values())), tuple(choice.label for choice in cases)
    values, alt = _listed(game, roll, found), f"{counted} by {across.label}"
    if len(values) <= _MOST_STACKED:
        flag = all(type(value) is bool for value in values)
        kind: Literal["bars", "stacked"] = "bars" if flag else "stacked"
        series = _series(game, [True] if flag else values, found)
        chart = t.Chart(kind, labels, series, alt, across.label)
    else:
        lines = tuple(
            t.Series(f"{across.label} {label}", tuple(float(one.chances.get(v, 0)) for v in values))
            for label, one in zip(labels, found, strict=True)
        )
        chart = t.Chart("lines", _names(game, values), lines, alt, counted)
    means = [[Cell(_mean(one))] if one.mean is not None else [] for one in cases.values()]
    rows = [
        Row(label, [_cell(one.chances.get(v, Fraction(0))) for v in values] + mean)
        for label, one, mean in zip(labels, found, means, strict=True)
    ]
    headings = [across.label, *_names(game, values), *["Mean"] * any(means)]
    return Figures(_drawn(game, chart), headings, rows)


def _in_ranges(found: list[Odds]) -> list[Odds]:
    values: set[Any] = {value for one in found for value in _likely(one)}
    if len(values) <= MOST_RESULTS or any(type(value) is not int for value in values):
        return found
    first = min(values)
    widths = (step * 10**power for power in count() for step in (1, 2, 5))
    width = next(width for width in widths if max(values) - first < width * _MOST_RANGES)
    grouped = []
    for one in found:
        chances: dict[Any, Fraction] = {}
        for value, chance in one.chances.items():
            low = first + (_low(value) - first) // width * width
            key = Range(low, low + width - 1)
            chances[key] = chances.get(key, 0) + chance
        grouped.append(replace(one, chances=chances))
    return grouped


def _low(value: Any) -> int:
    return int(value.low or 0 if isinstance(value, Range) else value)


def _likely(found: Odds) -> dict[Any, Fraction]:
    """Without the thin tail of an endless result."""
    return {v: c for v, c in found.chances.items() if not found.remainder or c * 10**5 > 1}


def _listed(game: Game, roll: str, found: list[Odds]) -> list[Any]:
    best: dict[Any, Fraction] = {}
    for one in found:
        for value, chance in _likely(one).items():
            best[value] = max(chance, best.get(value, chance))
    kept = set(sorted(best, key=best.__getitem__, reverse=True)[:MOST_RESULTS])
    if all(isinstance(value, (int, Range)) for value in kept):
        return sorted(kept, key=_low, reverse=all(type(value) is bool for value in kept))
    return in_order(game, roll, found[0].by, kept)


def _names(game: Game, values: Iterable[Any]) -> tuple[str, ...]:
    return tuple(result_text(game, value) for value in values)


def _series(game: Game, values: Iterable[Any], found: list[Odds]) -> tuple[t.Series, ...]:
    return tuple(
        t.Series(
            result_text(game, v), tuple(float(one.chances.get(v, 0)) for one in found), game.tone(v)
        )
        for v in values
    )


def _cell(chance: Fraction) -> Cell:
    short = 0 < chance < 1 and chance.denominator.bit_length() <= _LONGEST_FRACTION_BITS
    return Cell(percent(chance, 2), str(chance) if short else "")


def _mean(found: Odds) -> str:
    mean = found.mean
    return "" if mean is None or found.remainder * 10**9 > 1 else decimal(mean, 2)


def _drawn(game: Game, chart: t.Chart) -> dict[str, Markup]:
    colours = game.info.design.colours
    return {
        kind: Markup(to_svg(draw_chart(chart, colours, width), inline=True))
        for kind, width in _WIDTHS.items()
    }
