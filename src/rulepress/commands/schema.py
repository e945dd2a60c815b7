"""Give the JSON Schemas with which an editor completes, explains and checks a game's YAML."""

from argparse import ArgumentParser, Namespace
lazy from pathlib import Path

lazy from rulepress.authoring.files import write_new
lazy from rulepress.authoring.schemas import FOLDER, pointed, schema_files, schema_text
lazy from rulepress.commands.terminal import safe
lazy from rulepress.pipeline.games import find_game


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "kind",
        nargs="?",
        choices=["game", "rules"],
        default="game",
        help="print the schema of game.yaml (the default), or of all the other files",
    )
    parser.add_argument(
        "--into", metavar="DIR", help="write both to DIR/.schemas, as after an upgrade"
    )


def run(args: Namespace) -> int:
    if not args.into:
        print(schema_text(args.kind), end="")
        return 0
    # With `./` in front, a name never means a shipped game.
    folder = find_game(args.into if Path(args.into).is_absolute() else f"./{args.into}")
    files = schema_files()
    if not (folder / FOLDER).is_symlink():
        for name in files:
            (folder / name).unlink(missing_ok=True)
    write_new(folder, files)
    print(f"Wrote the schemas to {safe(str(folder / FOLDER))}. A file names its own on line 1:")
    for name in ("game.yaml", "rules/*.yaml"):
        print(f"  {name:14}{pointed(name, b'').decode()}", end="")
    return 0
