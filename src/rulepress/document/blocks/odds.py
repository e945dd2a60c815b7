"""Exact odds as a number in a sentence, a table or a chart."""

from fractions import Fraction
from itertools import accumulate
from typing import Literal

from rulepress.diagnostics import Source, error
from rulepress.document import tree as t
from rulepress.document.blocks.common import table_of
from rulepress.document.blocks.sweep import Case, Sweep, read_sweep
from rulepress.document.calls import Call, unquoted
from rulepress.document.compose import line
from rulepress.document.inline_calls import whole
from rulepress.document.markdown.reader import Reader
from rulepress.document.numbers import decimal, percent

MAX_CELLS = 5_000
MAX_CHART_POINTS = 1_000
#: With more results than this, a table lists them downwards.
_MOST_COLUMNS = 7
_Column = tuple[str, t.Align, list[t.Inlines]]


def chance(call: Call, reader: Reader) -> t.Inlines:
    call.expect(f'{call.name}(roll, "total >= 7", bonus=1)', 1, 2, "*")
    test = unquoted(call.arguments[1]) if call.arguments[1:] else Source("")
    sweep = read_sweep(call, reader, _as_condition(call, reader, test), "digits")
    if sweep.axes:
        hint = "give each input one value, or use `odds(...)` for a table"
        raise error(f"`{call.name}` prints one number", call.span, hint)
    if not sweep.is_flag:
        hint = f'say what should happen, as in `{call.name}(roll, "total >= 7")`'
        raise error("this is not a condition, so it has no single chance", call.span, hint)
    found = sweep.cases[0].odds
    value = found.chances.get(True, Fraction(0))
    if call.name == "chance":
        digits = _digits(call, reader, 0)
        _check_certain(call, reader, sweep, digits)
        return (t.Text(percent(value, digits, reader.draft.words), call.span),)
    if found.remainder or value.denominator.bit_length() > 200:
        hint = "use `chance(...)`"
        raise error("this chance has no fraction short enough to print", call.span, hint)
    return (t.Text(str(value), call.span),)


def average(call: Call, reader: Reader) -> t.Inlines:
    call.expect("average(roll, damage, bonus=1)", 1, 2, "*")
    by = unquoted(call.arguments[1]) if call.arguments[1:] else call.get("by")
    sweep = read_sweep(call, reader, by, "by", "digits")
    found = sweep.cases[0].odds
    if sweep.axes:
        raise error("`average` prints one number", call.span, "give each input one value")
    if found.mean is None:
        hint = "name a number to count, as in `average(roll, damage)`"
        raise error("this is not a number, so it has no average", call.span, hint)
    if found.remainder * 10**9 >= 1:
        raise error("these rules are too long to count", call.span, "estimate it with `study(...)`")
    digits = _digits(call, reader, int(found.mean.denominator > 1))
    return (t.Text(decimal(found.mean, digits, reader.draft.words), call.span),)


def _as_condition(call: Call, reader: Reader, test: Source) -> Source:
    """A word that the roll's first result can be stands for its being that."""
    signature = reader.game.symbols.procedures.get(unquoted(call.arguments[0]))
    for name, domain in list(signature.gives.items())[:1] if signature else ():
        if test in domain.kind.words and signature and test not in signature.gives:
            return Source(f"{name} == {str(test)!r}", test.span)
    return test


def _check_certain(call: Call, reader: Reader, sweep: Sweep, digits: int) -> None:
    """What could not be counted must be too little to change a condition's printed chance."""
    for case in sweep.cases if sweep.is_flag else ():
        least, left = case.odds.chances.get(True, Fraction(0)), case.odds.remainder
        if left * 10 ** (digits + 2) >= Fraction(1, 10):
            ends = (percent(end, digits + 1, reader.draft.words) for end in (least, least + left))
            message = "these rules are too long to count: the chance is between {} and {}"
            raise error(message.format(*ends), call.span, "estimate it with `study(...)`")


def _digits(call: Call, reader: Reader, default: int) -> int:
    return whole(call.get("digits"), reader, 0, 10) if call.get("digits") else default


def _read(call: Call, reader: Reader, limit: int) -> tuple[Sweep, t.Inlines]:
    call.expect(f"{call.name}(roll, bonus=between(0, 3))", 1, 1, "*")
    sweep = read_sweep(call, reader, call.get("by"), "by", "title", "digits")
    if len(sweep.cases) * len(sweep.results) > limit:
        hint = 'sweep fewer values, or count a condition, as in `by="total >= 10"`'
        raise error(f"these odds are over the limit of {limit:,} figures", call.span, hint)
    caption = reader.line(call.get("title")) if "title" in call.keywords else sweep.title
    return sweep, caption


def place_odds(call: Call, reader: Reader) -> t.Blocks:
    sweep, caption = _read(call, reader, MAX_CELLS)
    words, digits, cases = reader.draft.words, _digits(call, reader, 1), sweep.cases
    _check_certain(call, reader, sweep, digits)

    def figures(heading: str, chances: list[Fraction]) -> _Column:
        return heading, "right", [line(percent(c, digits, words) if c else "–") for c in chances]

    def inputs(rows: list[Case], count: int) -> list[_Column]:
        found: list[_Column] = []
        for at, axis in enumerate(sweep.axes[:count]):
            labels = [case.labels[at] for case in rows]
            worded = any(label[:1].isalpha() for label in labels)
            found.append((axis, "left" if worded else "center", list(map(line, labels))))
        return found

    if sweep.is_flag and len(sweep.axes) > 1 and len(sweep.by_last_axis()) <= _MOST_COLUMNS:
        groups = sweep.by_last_axis()
        columns = inputs(next(iter(groups.values())), len(sweep.axes) - 1)
        for name, group in groups.items():
            columns.append(figures(name, [sweep.results[0].chance(case) for case in group]))
    elif sweep.axes and len(sweep.results) <= max(_MOST_COLUMNS, len(cases)):
        columns = inputs(cases, len(sweep.axes))
        lead = f"{sweep.heading} " if sweep.is_numeric and len(sweep.results) <= 4 else ""
        columns += [figures(lead + r.label, list(map(r.chance, cases))) for r in sweep.results]
        means = [case.odds.mean for case in cases]
        shown = [() if mean is None else line(decimal(mean, 1, words)) for mean in means]
        columns.append((words["average"], "right", shown))
    else:
        align: t.Align = "center" if sweep.is_numeric else "left"
        names = [sweep.subject] if sweep.is_flag else [line(r.label) for r in sweep.results]
        columns = [(sweep.heading, align, names)]
        for case in cases:
            chances = [result.chance(case) for result in sweep.results]
            columns.append(figures(sweep.name(case) or words["chance"], chances))
        if sweep.is_numeric and not sweep.axes:
            below = accumulate(chances[:-1], initial=Fraction(0))
            columns.append(figures(words["at_least"], [1 - part for part in below]))
    return (table_of(columns, call, caption),)


def place_chart(call: Call, reader: Reader) -> t.Blocks:
    sweep, caption = _read(call, reader, MAX_CHART_POINTS)
    cases, results = sweep.cases, sweep.results
    kind: Literal["bars", "stacked", "lines"]
    if sweep.is_flag and len(sweep.axes) > 1:
        groups = sweep.by_last_axis()
        kind, label = "lines", ", ".join(sweep.axes[:-1])
        categories = [", ".join(case.labels[:-1]) for case in next(iter(groups.values()))]
        series = [
            t.Series(name, tuple(float(results[0].chance(case)) for case in group))
            for name, group in groups.items()
        ]
    elif sweep.axes and not (sweep.is_numeric and len(results) > 4):
        kind, label = "bars" if sweep.is_flag else "stacked", ", ".join(sweep.axes)
        categories = [", ".join(case.labels) for case in cases]
        series = [
            t.Series(r.label, tuple(float(r.chance(c)) for c in cases), r.tone) for r in results
        ]
    else:
        kind, label = "lines" if sweep.axes else "bars", sweep.heading
        categories = [result.label for result in results]
        chance_word = reader.draft.words["chance"]
        series = [
            t.Series(sweep.name(case) or chance_word, tuple(float(r.chance(case)) for r in results))
            for case in cases
        ]
    alt = t.plain_text(caption or sweep.title)
    return (t.Figure(t.Chart(kind, tuple(categories), tuple(series), alt, label), caption),)
