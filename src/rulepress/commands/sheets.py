"""Write a game's sheets and cards for one paper size, blank or filled in."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from rulepress.commands.arguments import add_game, add_json, load
from rulepress.commands.terminal import print_json, safe


def add_arguments(parser: ArgumentParser) -> None:
    add_game(parser)
    add = parser.add_argument
    add("names", metavar="SHEET", nargs="*", help="the sheets to write (default: all)")
    add("--character", metavar="NAME", help="fill them in for one of the game's characters")
    add("--paper", choices=("letter", "a4"), type=str.lower, help="default: as the book suggests")
    add("--templates", metavar="DIR", type=Path, help="templates to use before the shipped ones")
    add("--out", metavar="DIR", type=Path, default=Path("build"), help="write to DIR/<game>/print")
    add_json(parser)


def run(args: Namespace) -> int:
    from rulepress.diagnostics import Problem, UsageError, suggest
    from rulepress.document.places import slug
    from rulepress.engine.state import new_state
    from rulepress.writers import sheets
    from rulepress.writers.settings import Settings

    game = load(args)
    if not game.rules.sheets:
        raise UsageError(Problem("this game has no sheets", hint="describe one under `sheets:`"))
    if args.templates and not args.templates.is_dir():
        raise UsageError(Problem(f"there is no folder `{args.templates}`"))
    state, title, ending = None, "", ""
    if args.character:
        characters = game.rules.characters
        name = next((key for key in characters if key == args.character), None)
        if name is None:
            hint = suggest(args.character, characters) or "this game has no characters"
            raise UsageError(Problem(f"there is no character `{args.character}`", hint=hint))
        state, title = new_state(game, name), game.title_of(name, characters[name])
        ending = f"-{slug(name)}"
    settings = Settings(templates=args.templates)
    files = sheets.write(game, settings, args.names or None, args.paper, state, title)
    folder = args.out / game.name / "print"
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"{Path(file).stem}{ending}.pdf" for file in files]
    for path, data in zip(paths, files.values(), strict=True):
        # A link in its place is replaced, never followed.
        path.unlink(missing_ok=True)
        path.write_bytes(data)
    if args.json:
        print_json({"files": list(map(str, paths))})
    else:
        print("\n".join(safe(f"wrote {path}") for path in paths))
    return 0
