"""Show a game in the browser as you edit it, with an odds explorer and a play table."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
lazy import webbrowser
lazy from contextlib import suppress
lazy from threading import Thread

from rulepress.commands.arguments import add_game, add_templates, whole_number
lazy from rulepress.commands.problems import report
lazy from rulepress.commands.terminal import paint, safe
lazy from rulepress.pipeline.games import find_game
lazy from rulepress.pipeline.outputs import Request
lazy from rulepress.web.server import listen, serve
lazy from rulepress.web.workshop import State, Workshop

_PORTS = range(8420, 8440)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_game(parser)
    add(
        "--port",
        type=whole_number(0, 65535),
        help=f"0 picks any (default: the first free one from {_PORTS[0]})",
    )
    add("--open", action="store_true", help="open the preview in your browser")
    add_templates(parser)
    add(
        "--saves",
        metavar="DIR",
        type=Path,
        default=Path("saves"),
        help="where the play table keeps its games (default: %(default)s)",
    )


def run(args: Namespace) -> int:
    request = Request(options=dict(args.options), templates=args.templates)
    workshop = Workshop(find_game(args.game), request)
    with listen(_PORTS if args.port is None else range(args.port, args.port + 1)) as listener:
        workshop.listeners.append(_Reporter())
        workshop.start()
        address = "http://{}:{}/".format(*listener.getsockname())
        name = safe(workshop.folder.name)
        print(f"Serving {name} at {paint(address, 'bold')} until Ctrl-C.", flush=True)
        if args.open:
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        serve(workshop, args.saves, listener)
    return 0


class _Reporter:
    """Prints problems when they change, and not at every save."""

    def __init__(self) -> None:
        self._last: object = ()

    def __call__(self, state: State) -> None:
        with suppress(OSError):  # The preview needs no terminal.
            if state.problems != self._last:
                report(state.problems)
            if self._last and not state.problems:
                print("Mended.", flush=True)
        self._last = state.problems
