"""Turn a played game into a worked example, in the game's examples/ or on standard output."""

from argparse import ArgumentParser, Namespace
lazy import re

from rulepress.commands.arguments import load, whole_number
from rulepress.commands.saved import add_save, open_save, save_path
lazy from rulepress.commands.terminal import safe
lazy from rulepress.diagnostics import Source, Span, blaming_the_call, error, wrong_call
lazy from rulepress.model.written import check_name
lazy from rulepress.play.export import example_of
lazy from rulepress.resources import SHIPPED_GAMES


def add_arguments(parser: ArgumentParser) -> None:
    add_save(parser)
    add = parser.add_argument
    add("--name", help="what the book calls it in {{ example(NAME) }} (default: from the save)")
    add("--title", default="", help="its heading")
    add(
        "--last",
        metavar="MOVES",
        type=whole_number(1),
        help="keep only so many moves, from the end",
    )
    add("--stdout", action="store_true", help="print it, and write no file")


def run(args: Namespace) -> int:
    session = open_save(load(args), args)
    game = session.game
    stem = re.sub(r"[^a-z0-9]+", "_", save_path(game, args).stem.lower()).strip("_")
    name = args.name or f"played_{stem or 'game'}"
    with blaming_the_call():
        check_name(Source(name))
    text = example_of(game, session.save, name, args.title, args.last)
    if args.stdout:
        print(text, end="")
        return 0
    folder = game.folder.path / "examples"
    path, another = folder / f"{name}.yaml", "choose another with `--name NAME`"
    if game.folder.path.parent == SHIPPED_GAMES and game.folder.path.is_absolute():
        hint = f"use `--stdout`, or copy it with `rulepress new DIR --from {game.name}`"
        raise wrong_call("a shipped game cannot be changed", hint)
    if name in game.rules.examples or name in game.symbols.excluded:
        raise error(f"the game has an example `{name}` already", hint=another)
    if not folder.resolve().is_relative_to(game.folder.path.resolve()):
        raise error("this leads out of the game's folder", Span(str(folder)), "use `--stdout`")
    folder.mkdir(exist_ok=True)
    try:
        with path.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
    except FileExistsError:
        raise error(
            "this file exists, so it was not overwritten", Span(str(path)), another
        ) from None
    print(safe(f"wrote {path}"))
    print(f"Print it in a chapter with {{{{ example({name}) }}}}")
    return 0
