"""The arguments that `odds` and `roll` share: `[GAME] ROLL [NAME=VALUE...]`."""

from __future__ import annotations

import re
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from rulepress.commands.arguments import add_json, add_options

if TYPE_CHECKING:
    from rulepress.model.game import Game

_ASSIGNMENT = re.compile(r"\s*([^\W\d][\w.]*(?:\[[^\]]+\])?)\s*=(?!=)\s*(.*?)\s*")


def add_roll(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [GAME] ROLL [NAME=VALUE ...] [OPTIONS]"
    parser.add_argument(
        "words",
        metavar="[GAME] ROLL [NAME=VALUE ...]",
        nargs="+",
        help='ROLL is a move, a procedure, a table or an expression such as "2d6 + 1 >= 8"; '
        "NAME is an input, a track, a choice on the way, or `character`",
    )
    add_options(parser)
    add_json(parser)


def read_roll(args: Namespace) -> tuple[Game, str, dict[str, str]]:
    import rulepress
    from rulepress.diagnostics import Problem, UsageError
    from rulepress.model.load import blank_game

    pairs = [(word, _ASSIGNMENT.fullmatch(word)) for word in args.words]
    names = [word for word, pair in pairs if not pair]
    inputs = {pair[1]: pair[2] for _, pair in pairs if pair}
    if len(inputs) + len(names) < len(pairs):
        raise UsageError(Problem("a name is given twice", hint="for several, write `stat=1..3`"))
    if len(names) not in (1, 2):
        hint = 'put an expression in quotes, as in "2d6 + 1"; give inputs as NAME=VALUE'
        raise UsageError(Problem("expected a game and one roll", hint=hint))
    if len(names) == 2:
        return rulepress.load(names[0], dict(args.options)), names[1], inputs
    if not re.fullmatch(r"[\w./\\-]+", names[0]) or re.fullmatch(
        r"[\d+-]*[dD][\dF][\w-]*", names[0]
    ):
        return blank_game(), names[0], inputs
    try:
        game = rulepress.load(names[0], dict(args.options))
    except UsageError:
        return rulepress.load(None, dict(args.options)), names[0], inputs
    rolls = [name for name, spec in game.routines.items() if spec.text or spec.steps]
    raise UsageError(Problem("say what to roll", hint=f"choose from {', '.join(rolls)}"))
