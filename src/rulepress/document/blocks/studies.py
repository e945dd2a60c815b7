"""A simulation as a table or a chart."""

from fractions import Fraction

from rulepress.analysis.simulation.tally import Estimate, Measure
from rulepress.diagnostics import Source, error, suggest
from rulepress.document import tree as t
from rulepress.document.blocks.common import table_of
from rulepress.document.calls import Call, listed, unquoted
from rulepress.document.compose import line
from rulepress.document.inline_calls import whole
from rulepress.document.markdown.reader import Reader
from rulepress.document.numbers import decimal
from rulepress.document.words import Words
lazy from rulepress.analysis.simulation.study import Arm, Study, simulate

MAX_GAMES = 10_000
#: Steps of the rules for one policy in one study.
MAX_STUDY_STEPS = 10_000_000


def _read(call: Call, reader: Reader) -> tuple[Study, list[Measure], t.Inlines]:
    usage = f"{call.name}(policy, other, games=500, show=[gold])"
    call.expect(usage, 1, 4, "games", "seed", "show", "title")
    game, names = reader.game, tuple(map(unquoted, call.arguments))
    games = whole(call.get("games"), reader, 2, MAX_GAMES) if call.get("games") else 500
    key = (Study, names, games, str(call.get("seed") or 1))
    if key not in game.program.caches:
        arms = [Arm(game.label(name), game, name) for name in names]
        game.program.caches[key] = simulate(arms, games, key[3], 1, most_steps=MAX_STUDY_STEPS)
    study: Study = game.program.caches[key]
    wanted = [unquoted(name) for name in listed(call.get("show"))] if call.get("show") else []
    return study, shown_measures(study, wanted), reader.line(call.get("title"))


def shown_measures(study: Study, wanted: list[Source]) -> list[Measure]:
    """Those named; by default the policies' reports, or else the tracks."""
    if not wanted:
        reports = [measure for measure in study.rows if measure.group == "report"]
        return reports or [measure for measure in study.rows if measure.group != "outcome"]
    found: list[Measure] = []
    for name in wanted:
        named = [m for m in study.rows if name in (m.name, m.name.partition("=")[0])]
        if not named:
            hint = suggest(name, [measure.name for measure in study.rows])
            raise error(f"this simulation does not measure `{name}`", name.span, hint)
        found += [measure for measure in named if measure.group == named[0].group]
    return found


def estimate_text(
    estimate: Estimate | None, share: bool, words: Words, signed: bool = False
) -> str:
    """`12.3 ± 0.4`, to the first digits that the interval leaves uncertain."""
    if estimate is None:
        return "–"
    scale = 100 if share else 1
    reach = max(estimate.high - estimate.value, estimate.value - estimate.low) * scale
    digits = 0 if reach >= 5 else 1 if reach >= 0.5 or share else 2
    value, margin = (decimal(Fraction(n), digits, words) for n in (estimate.value * scale, reach))
    value = f"+{value}" if signed and not value.startswith("−") else value
    value = words.text("percent", number=value) if share else value
    return f"{value} ± {margin}" if reach else value


def study_chart(study: Study, measures: list[Measure], alt: str) -> t.Chart:
    """Shares and means cannot use one axis, so the chart keeps the kind that comes first."""
    measures = [measure for measure in measures if measure.share == measures[0].share]
    series = []
    for at, label in enumerate(study.labels):
        estimates = [study.rows[measure][at] or Estimate(0, 0, 0) for measure in measures]
        values, ends = zip(*((e.value, (e.low, e.high)) for e in estimates), strict=True)
        series.append(t.Series(label, values, intervals=ends))
    categories = tuple(measure.label for measure in measures)
    return t.Chart("bars", categories, tuple(series), alt, percent=measures[0].share)


def place_study(call: Call, reader: Reader) -> t.Blocks:
    study, measures, caption = _read(call, reader)
    words = reader.draft.words
    columns: list[tuple[str, t.Align, list[t.Inlines]]] = [
        (words["per_game"], "left", [line(measure.label) for measure in measures])
    ]
    for at, label in enumerate(study.labels):
        cells = [estimate_text(study.rows[m][at], m.share, words) for m in measures]
        columns.append((label, "right", list(map(line, cells))))
    if len(study.labels) == 2:
        gaps = [estimate_text(study.difference(m), m.share, words, signed=True) for m in measures]
        columns.append((words["difference"], "right", list(map(line, gaps))))
    method = t.Styled("emphasis", line(words.text("study_method", games=str(study.games))))
    return table_of(columns, call, caption), t.Paragraph((method,))


def place_study_chart(call: Call, reader: Reader) -> t.Blocks:
    study, measures, caption = _read(call, reader)
    if len({measure.share for measure in measures}) > 1:
        hint = "pick those of one kind with `show=[…]`"
        raise error("one chart cannot show both means and shares", call.span, hint)
    alt = t.plain_text(caption) or ", ".join(study.labels)
    return (t.Figure(study_chart(study, measures, alt), caption),)
