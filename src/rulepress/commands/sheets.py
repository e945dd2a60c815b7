"""Write a game's sheets and cards for one paper size, blank or filled in."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from rulepress.commands.arguments import add_game, add_json, add_templates, game_and_rest, load
from rulepress.commands.terminal import print_json, safe
lazy from rulepress.diagnostics import Source, blaming_the_call, wrong_call
lazy from rulepress.document.places import slug
lazy from rulepress.engine.state import new_state
lazy from rulepress.pipeline.outputs import Request
lazy from rulepress.pipeline.target import Target
lazy from rulepress.play.session import Session
lazy from rulepress.writers import sheets


def add_arguments(parser: ArgumentParser) -> None:
    add_game(parser)
    add = parser.add_argument
    add("names", metavar="SHEET", nargs="*", help="the sheets to write (default: all)")
    fill = parser.add_mutually_exclusive_group().add_argument
    fill("--character", metavar="NAME", help="fill them in for one of the game's characters")
    fill("--save", metavar="FILE", type=Path, help="fill them in from a saved game")
    add("--paper", choices=("letter", "a4"), type=str.lower, help="default: as the book suggests")
    add_templates(parser)
    add("--out", metavar="DIR", type=Path, default=Path("build"), help="write to DIR/<game>/print")
    add_json(parser)


def run(args: Namespace) -> int:
    args.game, args.names = game_and_rest(args.game, args.names)
    game = load(args)
    if not game.rules.sheets:
        raise wrong_call("this game has no sheets", "describe one under `sheets:`")
    request = Request(out=args.out, templates=args.templates)
    destination = Target(game.folder.path, request, tools="").destination
    state, character, ending = None, args.character or "", ""
    if args.save:
        session = Session.open(game, args.save)
        game, state, character = session.game, session.state, session.save.character
        ending = f"-{slug(args.save.stem)}"
    elif character:
        with blaming_the_call():
            state, ending = new_state(game, Source(character)), f"-{slug(character)}"
    spec = game.rules.characters.get(Source(character))
    title = game.title_of(character, spec) if spec else ""
    made = sheets.write(game, request.settings, args.names or None, args.paper, state, title)
    files = {f"print/{Path(name).stem}{ending}.pdf": data for name, data in made.items()}
    destination.add(files)
    paths = [destination.folder / name for name in files]
    if args.json:
        print_json({"files": list(map(str, paths))})
    else:
        print("\n".join(safe(f"wrote {path}") for path in paths))
    return 0
