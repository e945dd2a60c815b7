"""Start a game of your own in a new folder. It builds at once, and no file is ever overwritten."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
lazy from shlex import quote

lazy from rulepress.authoring.starting import start_game
lazy from rulepress.commands.terminal import count, paint, safe
lazy from rulepress.pipeline.games import find_game


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="the game's folder")
    parser.add_argument(
        "--from",
        dest="original",
        metavar="GAME",
        help="copy this game, shipped or your own, in the place of the small example",
    )


def run(args: Namespace) -> int:
    original = find_game(args.original) if args.original else None
    show_next_steps(args.folder, start_game(args.folder, original))
    return 0


def show_next_steps(folder: Path, written: list[str]) -> None:
    print(paint(f"Wrote {count(len(written), 'file')} to {folder}", "bold"))
    for name in written:
        print(f"  {safe(name)}")
    steps = {
        "build": f"make the book: build/{folder.resolve().name}/{folder.resolve().name}.pdf",
        "serve": "see it in a browser, and see each edit as you save it",
    }
    print(f"\n{paint('Next', 'bold')}")
    if folder != Path():
        print(f"  cd {safe(quote(str(folder)))}")
    for command, effect in steps.items():
        print(f"  rulepress {command}   {paint(f'# {effect}', 'dim')}")
