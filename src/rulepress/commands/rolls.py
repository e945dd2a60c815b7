"""The arguments that `odds` and `roll` share: `[GAME] ROLL [NAME=VALUE...]`."""

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from rulepress.commands.arguments import add_json, add_options, names_a_game
lazy import rulepress
lazy from rulepress.diagnostics import wrong_call
lazy from rulepress.model.game import Game
lazy from rulepress.model.load import blank_game
lazy from rulepress.pipeline.games import games_in, is_game

_DICE = re.compile(r"\d+|\d*[dD](F|\d+)[a-z\d]*")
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
    pairs = [(word, _ASSIGNMENT.fullmatch(word)) for word in args.words]
    names = [word for word, pair in pairs if not pair]
    inputs = {pair[1]: pair[2] for _, pair in pairs if pair}
    if len(inputs) + len(names) < len(pairs):
        raise wrong_call("a name is given twice", "for several, write `stat=1..3`")
    if len(names) not in (1, 2):
        hint = 'put an expression in quotes, as in "2d6 + 1"; give inputs as NAME=VALUE'
        raise wrong_call("expected a game and one roll", hint)
    if len(names) == 2:
        return rulepress.load(names[0], dict(args.options)), names[1], inputs
    if not names_a_game(names[0]):
        words = set(re.findall(r"\w+", names[0])) - inputs.keys()
        if all(map(_DICE.fullmatch, words)) or not (names[0].isidentifier() or is_game(Path())):
            return blank_game(), names[0], inputs
        # With no game here, the word is more likely a game's name, misspelt.
        if is_game(Path()) or games_in(Path("content")) or games_in(Path()):
            return rulepress.load(None, dict(args.options)), names[0], inputs
    game = rulepress.load(names[0], dict(args.options))
    rolls = [name for name, spec in game.routines.items() if spec.text or spec.steps]
    raise wrong_call("say what to roll", f"choose from {', '.join(rolls)}")
