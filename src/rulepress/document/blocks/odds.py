"""Exact odds as a number in a sentence, a table or a chart."""

from fractions import Fraction
from itertools import accumulate
from typing import Literal, cast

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
    sweep = read_sweep(call, reader, test, "digits")
    if sweep.axes:
        hint = "give each input one value, or use `odds(...)` for a table"
        raise error(f"`{call.name}` prints one number", call.span, hint)
    if not sweep.is_flag:
        hint = f'say what should happen, as in `{call.name}(roll, "total >= 7")`'
        raise error("this is not a condition, so it has no single chance", call.span, hint)
    found = sweep.cases[0].odds
    value = found.chances.get(True, Fraction(0))
    if call.name == "chance":
        return (t.Text(percent(value, _digits(call, reader, 0), reader.draft.words), call.span),)
    if found.remainder or value.denominator.bit_length() > 200:
        hint = "use `chance(...)`"
        raise error("this chance has no fraction short enough to print", call.span, hint)
    return (t.Text(str(value), call.span),)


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
            t.Series(r.label, tuple(float(r.chance(c)) for c in cases), cast(t.Tone, r.tone))
            for r in results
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
