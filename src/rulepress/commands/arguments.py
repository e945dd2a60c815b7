"""Arguments that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path

lazy import rulepress
lazy from rulepress.diagnostics import UsageError
lazy from rulepress.model.game import Game
lazy from rulepress.pipeline.games import find_game, is_game

_GAME = "a folder, a name under ./content, or a shipped game"


def add_game(parser: ArgumentParser) -> None:
    """`args.game` and `args.options`, which `load` reads."""
    parser.add_argument("game", metavar="GAME", nargs="?", help=_GAME)
    add_options(parser)


def add_games(parser: ArgumentParser) -> None:
    """`args.games`, for `pipeline.games.find_games`, and `args.options`."""
    parser.add_argument(
        "games", metavar="GAME", nargs="*", help=f"{_GAME} (default: all that are found here)"
    )
    add_options(parser)


def add_options(parser: ArgumentParser) -> None:
    """`args.options`, as pairs for `dict`."""
    parser.add_argument(
        "--option",
        dest="options",
        metavar="NAME=VALUE",
        type=assignment,
        action="append",
        default=[],
        help="set one of the game's options; may be repeated",
    )


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, for other programs")


def add_templates(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--templates", metavar="DIR", type=Path, help="files to use in place of shipped templates"
    )


def add_building(parser: ArgumentParser) -> None:
    """`args.out`, `args.templates` and `args.no_downloads`."""
    add = parser.add_argument
    add("--out", metavar="DIR", type=Path, default="build", help="(default: %(default)s)")
    add_templates(parser)
    add("--no-downloads", action="store_true", help="offer no PDF, sheets or LaTeX for download")


def whole_number(low: int, high: int | None = None) -> Callable[[str], int]:
    """An argument type."""

    def read(text: str) -> int:
        if text.isdecimal() and low <= int(text) and (high is None or int(text) <= high):
            return int(text)
        allowed = f"{low} up" if high is None else f"{low} to {high}"
        raise ArgumentTypeError(f"give a number from {allowed}, not {text!r}")

    return read


def assignment(text: str) -> tuple[str, str]:
    """The argument type of NAME=VALUE."""
    name, _, value = (part.strip() for part in text.partition("="))
    if not name or not value:
        raise ArgumentTypeError(f"write NAME=VALUE, not {text!r}")
    return name, value


def names_a_game(word: str) -> bool:
    """Tells a game from what follows it, where the game that is here may go unnamed."""
    try:
        return bool(find_game(word))
    except UsageError, OSError:  # An expression can be too long for a file's name.
        return False


def game_and_rest(game: str | None, rest: list[str]) -> tuple[str | None, list[str]]:
    """In a game's own folder, a first word that names no game is one of the rest."""
    if game and is_game(Path()) and not names_a_game(game):
        return None, [game, *rest]
    return game, rest


def load(args: Namespace) -> Game:
    """The game that the arguments of `add_game` name."""
    return rulepress.load(args.game, dict(args.options))
