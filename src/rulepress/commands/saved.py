"""Finding and opening the save that a command's arguments name."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from rulepress.commands.arguments import add_game
lazy from rulepress.diagnostics import wrong_call
lazy from rulepress.model.game import Game
lazy from rulepress.play.session import Session, Words


def add_save(parser: ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument(
        "--save", metavar="FILE", type=Path, help="the saved game (default: saves/<game>.json)"
    )


def save_path(game: Game, args: Namespace) -> Path:
    path: Path = args.save or Path("saves", f"{game.name}.json")
    return path


def open_save(game: Game, args: Namespace, words: Words | None = None) -> Session:
    session = Session.open(game, save_path(game, args), words)
    for name, _ in args.options:
        if (kept := session.game.symbols.options[name]).value != game.options[name]:
            message = f"this save is played with `{name}={kept.written}`"
            raise wrong_call(message, "begin another game with `--save FILE`")
    return session
