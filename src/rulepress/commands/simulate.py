"""Play many seeded games under a policy, and report how they end, with 95% confidence intervals."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
lazy import csv
lazy import sys

from rulepress.commands.arguments import add_game, add_json, assignment, game_and_rest, whole_number
lazy import rulepress
lazy from rulepress.analysis.simulation.study import Arm, Study, simulate
lazy from rulepress.analysis.simulation.tally import Measure
lazy from rulepress.commands.progress import progress_bar
lazy from rulepress.commands.terminal import paint, print_columns, print_json
lazy from rulepress.diagnostics import Problems, Source, blaming_the_call, wrong_call
lazy from rulepress.document.blocks.studies import estimate_text, shown_measures, study_chart
lazy from rulepress.document.words import load_words
lazy from rulepress.model.game import Game
lazy from rulepress.writers.drawing import draw_chart, to_svg

_HEADINGS = {"report": "", "game": "", "track": "At the end", "outcome": "Times in a game"}


def add_arguments(parser: ArgumentParser) -> None:
    add_game(parser)
    add = parser.add_argument
    add("policies", metavar="POLICY", nargs="*",
        help="several are compared (default: all, or with --versus the first)")  # fmt: skip
    add("--versus", metavar="NAME=VALUE", type=assignment, action="append", default=[],
        help="add a side that plays under this option; may be repeated")  # fmt: skip
    add("--roll", metavar="ROLL", help="repeat one roll instead; give its inputs as NAME=VALUE")
    add("-n", "--games", type=whole_number(1), default=2000, help="for each side (default: 2000)")
    add("--seed", default="1", help="any number or word (default: 1)")
    add("--jobs", type=whole_number(1), help="cores to use (default: all)")
    add("--show", metavar="NAME,...", help="report only these measures")
    add("--chart", metavar="FILE.svg", type=Path, help="also draw a chart")
    add("--csv", action="store_true", help="print CSV, for a spreadsheet")
    add_json(parser)


def run(args: Namespace) -> int:
    if args.chart and args.chart.suffix.lower() != ".svg":
        raise wrong_call(
            "a chart is an SVG file", f"write {args.chart.parent / args.chart.stem}.svg"
        )
    arms = _arms(args)
    total, played = args.games * len(arms), 0
    with progress_bar() as show:

        def count(games: int) -> None:
            nonlocal played
            played += games
            show(played, total, "rolls" if args.roll else "games")

        study = simulate(arms, args.games, args.seed, args.jobs, count)
    with blaming_the_call():
        wanted = [Source(name.strip()) for name in args.show.split(",")] if args.show else []
        picked = shown_measures(study, wanted)
    measures = picked if wanted else list(study.rows)
    if args.chart:
        _draw(args.chart, arms[0].game, study, picked)
    if args.json or args.csv:
        _print_data(study, measures, as_csv=args.csv)
    else:
        # What stayed at nothing in every game says nothing.
        measures = [m for m in measures if wanted or any(e and e.value for e in study.rows[m])]
        _print_table(arms[0].game, study, measures, "rolls" if args.roll else "games")
    return 0


def _arms(args: Namespace) -> list[Arm]:
    args.game, args.policies = game_and_rest(args.game, args.policies)
    variants = [rulepress.load(args.game, dict(args.options))]
    variants += [rulepress.load(args.game, dict([*args.options, pair])) for pair in args.versus]
    varied = dict(args.versus)
    games = {
        ", ".join(f"{name}={game.symbols.options[name].written}" for name in varied): game
        for game in variants
    }
    if args.roll:
        try:
            inputs = dict(map(assignment, args.policies))
        except ArgumentTypeError as failure:
            raise wrong_call(str(failure), "`--roll` takes no policy") from None
        return [Arm(key or args.roll, game, "", args.roll, inputs) for key, game in games.items()]
    shared = [
        name
        for name in next(iter(games.values())).rules.policies
        if all(name in game.rules.policies for game in games.values())
    ]
    names = args.policies or (shared[:1] if args.versus else shared)
    if not names:
        hint = "declare one under `policies`, or repeat one roll with `--roll`"
        raise wrong_call("this game has no policy to play by", hint)
    return [
        Arm(
            ", ".join(filter(None, [game.label(name) if not key or names[1:] else "", key])),
            game,
            name,
        )
        for name in names
        for key, game in games.items()
    ]


def _print_table(game: Game, study: Study, measures: list[Measure], what: str) -> None:
    words, compared = load_words(game.info, Problems()), len(study.labels) == 2
    rows, marks, group = [["", *study.labels, *(["Difference"] if compared else [])]], [""], ""
    for measure in measures:
        if _HEADINGS[measure.group] != group:
            group = _HEADINGS[measure.group]
            rows += [[heading, *[""] * (len(rows[0]) - 1)] for heading in ("", group)]
            marks += ["", ""]
        cells = [estimate_text(estimate, measure.share, words) for estimate in study.rows[measure]]
        gap = study.difference(measure)
        cells += [estimate_text(gap, measure.share, words, signed=True)] if compared else []
        rows.append([f"{'  ' * bool(group)}{measure.label}", *cells])
        marks.append(paint("*", "bold") if gap and not gap.low <= 0 <= gap.high else "")
    print_columns(rows, marks)
    clear = "; * marks a difference beyond it" if compared else ""
    note = (
        f"{study.games:,} {what} each, seed {study.seed}; ± is the 95% confidence interval{clear}."
    )
    print(f"\n{paint(note, 'dim')}")


def _print_data(study: Study, measures: list[Measure], as_csv: bool) -> None:
    records = [
        {
            "side": side,
            "group": measure.group,
            "measure": measure.name,
            "kind": "share" if measure.share else "mean",
            **estimate._asdict(),
        }
        for measure in measures
        for side, estimate in (
            *zip(study.labels, study.rows[measure], strict=True),
            ("difference", study.difference(measure)),
        )
        if estimate
    ]
    if not as_csv:
        print_json({"games": study.games, "seed": study.seed, "estimates": records})
        return
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["side", "group", "measure", "kind", "value", "low", "high"])
    # A spreadsheet would run a name that starts like a formula.
    table.writerows(
        [f"'{v}" if isinstance(v, str) and v[:1] in "=+-@" else v for v in record.values()]
        for record in records
    )


def _draw(path: Path, game: Game, study: Study, measures: list[Measure]) -> None:
    chart = study_chart(study, measures, ", ".join(study.labels))
    drawing = draw_chart(chart, game.info.design.colours, width=480)
    path.write_text(to_svg(drawing, background="#ffffff"), encoding="utf-8")
