"""Working out the odds that a call asks for, once for each combination of its inputs."""

from __future__ import annotations  # Or a field would load its lazily imported type.

from fractions import Fraction
from itertools import product
from math import prod
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rulepress.diagnostics import GameError, Source, error
from rulepress.document import tree as t
from rulepress.document.blocks.common import labelled, track_value, written_value
from rulepress.document.blocks.conditions import condition_text
from rulepress.document.calls import Call, is_quoted, listed, paired, unquoted
from rulepress.document.compose import line, separated
from rulepress.document.markdown.reader import Reader
from rulepress.document.words import Words
from rulepress.language.python import RuleError
from rulepress.language.ranges import Range, swept_range
from rulepress.language.values import spelt
from rulepress.model.load import with_options
lazy from rulepress.analysis.odds import Odds, in_order, odds

MAX_CASES = 500
#: An endless result is listed until what is left is less than this.
_TAIL = Fraction(1, 200)


class Choice(NamedTuple):
    """One value of an input: as the rules read it, and as the book prints it."""

    written: Any
    label: str


class Case(NamedTuple):
    labels: tuple[str, ...]
    odds: Odds


class Result(NamedTuple):
    label: str
    values: tuple[Any, ...]
    tone: t.Tone = "neutral"
    #: It also takes whatever could not be counted.
    rest: bool = False

    def chance(self, case: Case) -> Fraction:
        start = case.odds.remainder if self.rest else Fraction(0)
        return sum((case.odds.chances.get(value, Fraction(0)) for value in self.values), start)


class Sweep(Struct):
    title: t.Inlines
    #: What is counted, in full and as a column's heading.
    subject: t.Inlines
    heading: str
    #: The labels of the inputs that take several values.
    axes: list[str]
    cases: list[Case]
    results: list[Result]
    is_flag: bool
    is_numeric: bool
    words: Words

    def name(self, case: Case) -> str:
        return ", ".join(map(self._named, self.axes, case.labels, strict=True))

    def _named(self, axis: str, label: str) -> str:
        """As "Bonus 2" or "Stance: Bold"."""
        if label[:1].isalpha():
            return self.words.text("labelled", Label=axis, value=label)
        return f"{axis} {label}"

    def by_last_axis(self) -> dict[str, list[Case]]:
        groups: dict[str, list[Case]] = {}
        for case in self.cases:
            groups.setdefault(self._named(self.axes[-1], case.labels[-1]), []).append(case)
        return groups


def read_sweep(call: Call, reader: Reader, by: Source, *settings: str) -> Sweep:
    game, words, roll = reader.game, reader.draft.words, unquoted(call.arguments[0])
    given = call.others("options", *settings)
    inputs = {name: _choices(reader, name, argument) for name, argument in given.items()}
    options = {
        name: [Choice(unquoted(one), game.label(unquoted(one))) for one in listed(argument)]
        for name, argument in (paired(call.get("options")) if call.get("options") else {}).items()
    }
    columns = [*inputs.values(), *options.values()]
    if prod(map(len, columns)) > MAX_CASES:
        raise _too_many(call.written)
    cases = []
    for picked in product(*columns):
        values = [choice.written for choice in picked]
        variant = with_options(game, dict(zip(options, values[len(inputs) :], strict=True)))
        try:
            found = odds(variant, roll, dict(zip(inputs, values, strict=False)), by)
        except RuleError as failure:
            raise _met_at(call, failure) from None
        swept = (c.label for c, column in zip(picked, columns, strict=True) if len(column) > 1)
        cases.append(Case(tuple(swept), found))

    names = [_input_label(reader, roll, name) for name in (*inputs, *options)]
    pairs = list(zip(names, columns, strict=True))
    fixed = separated((f"{name} {one[0].label}" for name, one in pairs if len(one) == 1), ", ")
    rolled = line(game.label(roll)) if roll.isidentifier() else condition_text(reader, roll)
    title = words.fill("odds_of", Roll=labelled(reader, rolled, condition_text(reader, by)))
    counted = cases[0].odds.by
    values = in_order(game, roll, counted, {v for case in cases for v in case.odds.chances})
    is_flag = all(type(value) is bool for value in values)
    is_numeric = all(type(value) is int for value in values)
    return Sweep(
        line(title, *((" (", fixed, ")") if fixed else ())),
        condition_text(reader, by or roll),
        game.label(counted)
        if by.isidentifier() or (roll in game.routines and not by)
        else words["result"],
        [name for name, column in pairs if len(column) > 1],
        cases,
        [Result(words["chance"], (True,))] if is_flag else _results(reader, roll, values, cases),
        is_flag,
        is_numeric,
        words,
    )


def _too_many(written: Source) -> GameError:
    return error(f"this sweep is over the limit of {MAX_CASES} cases", written.span)


def _input_label(reader: Reader, roll: Source, name: Source) -> str:
    procedure = reader.game.routines.get(roll)
    spec = (procedure and procedure.takes.get(name)) or reader.game.info.options.get(name)
    part = name.partition("[")[2].rstrip("]").strip("\"'")
    return spec.title if spec and spec.title else reader.game.label(part or name)


def _choices(reader: Reader, name: Source, argument: Source) -> list[Choice]:
    def choice(value: Any) -> Choice:
        return Choice(
            Source(spelt(value), argument.span), track_value(reader, name.partition("[")[0], value)
        )

    found: list[Choice] = []
    for item in listed(argument):
        value = _value(reader, item)
        if isinstance(value, Range):
            if not 0 < (value.size or 0) <= MAX_CASES:
                hint = f"give both ends, the low one first, and at most {MAX_CASES} values"
                raise error("this range cannot be swept", item.span, hint)
            found += map(choice, value)
        elif isinstance(value, Source):
            found.append(Choice(value, reader.game.label(value)))
        else:
            plus = item.startswith("+") and type(value) is int
            each = map(choice, value if isinstance(value, tuple) else (value,))
            found += (one._replace(label="+" * plus + one.label) for one in each)
    if not found:
        hint = "`between(1, 3)` takes the low end first"
        raise error("there are no values here", argument.span, hint)
    return list(dict.fromkeys(found))


def _value(reader: Reader, item: Source) -> Any:
    if is_quoted(item):
        return unquoted(item)
    if ends := swept_range(item):
        return ends
    if item in reader.game.symbols.words and item in reader.game.symbols.options:
        return item  # An input is given a word far more often than an option's value.
    try:
        return reader.evaluate(item)
    except GameError:
        if not item.isidentifier():
            raise
        return item  # A character, say; the engine knows what else it could be.


def _shown(reader: Reader, roll: Source, value: Any) -> str:
    """A table's cell is Markdown, and reads here as it does in its table."""
    game = reader.game
    if isinstance(value, str) and (table := game.symbols.tables.get(roll)):
        for row in table.rows:
            if value in row.written:
                numbers = table.numbers, game.rules.tables[roll].rows[row.key].numbers
                written = row.written[row.written.index(value)]
                return t.plain_text(written_value(reader.within(*numbers), written))
    return game.show(value)


def _met_at(call: Call, failure: RuleError) -> GameError:
    """A rule that fails may be sound, and only asked for with the wrong start."""
    [problem] = failure.problems
    if not problem.span or problem.span[:2] == call.span[:2]:
        return failure
    note = f"in the odds at {call.span}, which start as a new game does unless given `character=`"
    return GameError(replace(problem, notes=(*problem.notes, note)))


def _results(reader: Reader, roll: Source, values: list[Any], cases: list[Case]) -> list[Result]:
    game = reader.game
    results = [Result(_shown(reader, roll, v), (v,), game.tone(str(v))) for v in values]
    if not any(case.odds.remainder for case in cases):
        return results
    if not all(type(value) is int for value in values):
        return [*results, Result(reader.draft.words["other_results"], (), rest=True)]
    left, cut = [Fraction(1)] * len(cases), 0
    while cut < len(values) - 1 and max(left) >= _TAIL:
        left = [part - results[cut].chance(case) for part, case in zip(left, cases, strict=True)]
        cut += 1
    return [*results[:cut], Result(f"{results[cut].label}+", tuple(values[cut:]), rest=True)]
