"""Work out exact odds. A range, as in `stat=1..3`, gives a row for each value."""

from argparse import ArgumentParser, Namespace
from typing import Any
lazy import sys
lazy from fractions import Fraction

from rulepress.commands.rolls import add_roll, read_roll
from rulepress.commands.terminal import TONES, paint, print_columns, print_json
lazy from rulepress.analysis.odds import Odds, assumed, in_order, odds, sweep
lazy from rulepress.document.numbers import percent
lazy from rulepress.document.results import result_text
lazy from rulepress.language.values import spelt
lazy from rulepress.model.game import Game

_BAR_WIDTH = 30
_LONGEST_FRACTION = 30
_MOST_COLUMNS = 7


def add_arguments(parser: ArgumentParser) -> None:
    add_roll(parser)
    parser.add_argument(
        "--by",
        metavar="RESULT",
        default="",
        help="a result, a track, or an expression on them (default: the first result)",
    )


def run(args: Namespace) -> int:
    sys.set_int_max_str_digits(0)  # An exact fraction can be longer than Python prints by default.
    game, roll, inputs = read_roll(args)
    cases = [(case, odds(game, roll, case, args.by)) for case in sweep(inputs)]
    swept = [name for name, value in cases[0][0].items() if value != inputs[name]]
    if args.json and swept:
        print_json([{"inputs": {n: case[n] for n in swept}, "odds": _data(r)} for case, r in cases])
    elif args.json:
        print_json(_data(cases[0][1]))
    else:
        _print_heading(game, roll, inputs, cases[0][1])
        _print_sweep(game, roll, swept, cases) if swept else _print_one(game, cases[0][1])
    return 0


def _data(result: Odds) -> dict[str, str]:
    data = {spelt(value): str(chance) for value, chance in result.chances.items()}
    return data | ({"(remainder)": str(result.remainder)} if result.remainder else {})


def _print_heading(game: Game, roll: str, inputs: dict[str, str], result: Odds) -> None:
    name = game.label(roll) if roll.isidentifier() and roll in game.symbols.names() else roll
    title = name if result.by == roll else f"{game.label(roll)}, by {result.by}"
    given = ", ".join(f"{name}={value}" for name, value in inputs.items())
    print(paint(title, "bold") + (paint(f" with {given}") if given else ""))
    if defaults := assumed(game, roll, inputs):
        listed = ", ".join(f"{name}={value}" for name, value in defaults.items())
        print(paint(f"by default: {listed}", "dim"))
    print()


def _percent(chance: Fraction) -> str:
    return percent(chance, 2) if 0 < chance < 1 else f"{float(chance):.2%}"


def _bar(game: Game, value: Any, share: float) -> str:
    whole, eighths = divmod(round(share * _BAR_WIDTH * 8), 8)
    bar = "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()
    return paint(bar, TONES.get(game.tone(value), "cyan"))


def _print_one(game: Game, result: Odds) -> None:
    top = max(result.chances.values(), default=1)
    # Of an endless result, the long thin tail goes with the remainder.
    shown = {v: c for v, c in result.chances.items() if not result.remainder or c * 10**6 > 1}
    exact = all(len(str(chance)) <= _LONGEST_FRACTION for chance in shown.values())
    rows = [
        [result_text(game, value), str(chance) if exact else "", _percent(chance)]
        for value, chance in shown.items()
    ]
    bars = [_bar(game, value, float(chance / top)) for value, chance in shown.items()]
    print_columns(rows, after=bars)
    if result.remainder:
        print(f"\nAll other results together: {float(1 - sum(shown.values())):.3g}")
    if result.mean is not None and len(shown) > 2 and result.remainder * 10**9 < 1:
        print(f"\nMean: {float(result.mean):.3f}")
    if not exact:
        print("\nThe exact fractions are long; --json prints them.")


def _print_sweep(
    game: Game, roll: str, swept: list[str], cases: list[tuple[dict[str, Any], Odds]]
) -> None:
    values = in_order(game, roll, cases[0][1].by, {v for _, one in cases for v in one.chances})
    if len(values) > _MOST_COLUMNS or any(result.remainder for _, result in cases):
        for case, result in cases:
            print(paint(", ".join(f"{name}={case[name]}" for name in swept), "bold"))
            _print_one(game, result)
            print()
        return
    rows, bars = [[*swept, *(result_text(game, value) for value in values)]], [""]
    for case, result in cases:
        chances = [result.chances.get(value, Fraction(0)) for value in values]
        rows.append([*(str(case[name]) for name in swept), *map(_percent, chances)])
        ends = [round(sum(chances[:at]) * _BAR_WIDTH) for at in range(len(values) + 1)]
        bars.append(
            "".join(_band(game, v, at, ends[at + 1] - ends[at]) for at, v in enumerate(values))
        )
    print_columns(rows, after=bars)


def _band(game: Game, value: Any, position: int, width: int) -> str:
    return paint("█▒░▓"[position % 4] * width, TONES.get(game.tone(value), "cyan"))
