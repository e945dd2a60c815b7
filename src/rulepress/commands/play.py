"""Play a game at the terminal, or go on with a saved one. Every step is saved."""

from argparse import ArgumentParser, Namespace

from rulepress.commands.arguments import load
from rulepress.commands.saved import add_save, open_save, save_path
lazy from rulepress.commands.play_input import Keyboard, answer_to
lazy from rulepress.commands.play_loop import Conversation
lazy from rulepress.commands.play_screen import print_question
lazy from rulepress.commands.telling import print_entries
lazy from rulepress.commands.terminal import print_wrapped
lazy from rulepress.diagnostics import error, wrong_call
lazy from rulepress.document.plain import PlainWords
lazy from rulepress.model.game import Game
lazy from rulepress.play.questions import NotNow
lazy from rulepress.play.session import Session
lazy from rulepress.play.view import Option, Question

_NEW = "new"


def add_arguments(parser: ArgumentParser) -> None:
    add_save(parser)
    add = parser.add_argument
    add("--character", metavar="NAME", help=f"begin as a ready-made character, or `{_NEW}`")
    add("--dice", choices=("own", "auto"), help="type in your own dice, or have them rolled")
    add("--seed", help="for a new game: any number or word; the same seed gives the same dice")


def run(args: Namespace) -> int:
    game, keyboard = load(args), Keyboard()
    if not game.rules.moves:
        raise error("this game has no moves to play", hint="describe one under `moves:`")
    try:
        session = _session(game, args, keyboard)
    except EOFError:
        print()
        return 0
    conversation = Conversation(session, keyboard, lambda: open_save(game, args, PlainWords))
    try:
        conversation.run()
    except (EOFError, KeyboardInterrupt) as end:
        print()
        print_wrapped(f"Saved in {session.file.path}. The same command goes on from here.")
        if isinstance(end, KeyboardInterrupt):
            raise
    finally:
        conversation.session.close()
    return 0


def _session(game: Game, args: Namespace, keyboard: Keyboard) -> Session:
    path, own_dice = save_path(game, args), args.dice == "own"
    print_wrapped(game.title, "bold")
    if not path.exists():
        character = args.character or _ask_character(game, keyboard)
        character = "" if character == _NEW and _NEW not in game.rules.characters else character
        session = Session.start(
            game, path, PlainWords, character=character, seed=args.seed, own_dice=own_dice
        )
        print_wrapped(f"A new game, saved in {path}. Type `help` for the commands.", "dim")
        return session
    session = open_save(game, args, PlainWords)
    save = session.save
    if args.character not in (None, save.character or _NEW) or args.seed not in (None, save.seed):
        message = f"`{path}` holds a game with another character or seed"
        raise wrong_call(message, "begin a new one with `--save FILE`")
    if args.dice and own_dice != save.now.own_dice:
        session.use_own_dice(own_dice)
    print_wrapped(f"Going on with {path}. Type `help` for the commands.", "dim")
    print()
    print_entries(session.journal(last=2))
    return session


def _ask_character(game: Game, keyboard: Keyboard) -> str:
    characters = game.rules.characters.items()
    ready = [Option(str(name), game.title_of(name, spec)) for name, spec in characters]
    question = Question(
        "choice", "", "Who do you play?", "", (Option("", "A new character"), *ready)
    )
    while ready:
        typed = keyboard.read(print_question(question))
        if typed.lower() in ("q", "quit", "exit"):
            raise EOFError
        try:
            return str(answer_to(question, typed) or "")
        except NotNow as wrong:
            if not keyboard.live:
                raise
            print_wrapped(wrong.problems[0].message, "red")
    return ""
