"""The entry point. It imports only the command that was asked for, so that it starts at once.

A command is a module beside this one with `add_arguments(parser)` and `run(args) -> int`.
"""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from keyword import iskeyword

from rulepress import __version__
lazy from rulepress.commands.problems import report
lazy from rulepress.diagnostics import GameError, Problem, UsageError, suggest
lazy from rulepress.pipeline.failures import system_errors

COMMANDS = {
    "new": "start a game of your own, from a small example or a copy of another",
    "import": "turn a DokuWiki page, a Markdown file or a Word file into a game",
    "build": "verify a game, then write its book, site, wiki and sheets",
    "sheets": "write play aids for a paper size, or filled in from a character or a save",
    "verify": "replay the worked examples against the rules",
    "check": "find gaps, dead rows and unprinted rules",
    "odds": "work out the exact odds of a roll, a move or a dice expression",
    "roll": "make one roll, and explain it step by step",
    "play": "play a game at the terminal, with saves and undo",
    "journal": "print the journal of a saved game",
    "export": "turn a played game into a worked example",
    "simulate": "play many games under a policy, and compare how they end",
    "schema": "give the JSON Schemas with which editors check a game's YAML",
    "serve": "preview a game in the browser as you edit, explore its odds and play it",
    "publish": "bring a DokuWiki up to date with a game",
}

# As a shell reports a program that SIGINT or SIGPIPE ended.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    # A command makes many objects and little garbage; collecting it less often saves a tenth.
    gc.set_threshold(100_000, 100)
    atexit.register(gc.freeze)
    # Otherwise pydantic reads the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Python gives None for a stream that the caller has closed.
    sys.stdout = sys.stdout or io.StringIO()
    sys.stderr = sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            return _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        print("\nstopped", file=sys.stderr)
        return _INTERRUPTED
    except OSError as failure:
        # Python flushes once more as it exits, and would complain of the same stream again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(failure, BrokenPipeError):
            return _PIPE_CLOSED
        print(f"error: cannot print the result: {failure.strerror}", file=sys.stderr)
        return 1


def _run(argv: list[str]) -> int:
    if not argv or argv[0] not in COMMANDS:
        return _overview(argv)
    name = argv[0]
    command = import_module(f"rulepress.commands.{name}{'_' * iskeyword(name)}")
    parser = argparse.ArgumentParser(
        f"rulepress {name}", description=command.__doc__, allow_abbrev=False
    )
    command.add_arguments(parser)
    try:
        args = parser.parse_intermixed_args(argv[1:])
    except SystemExit as done:
        return int(done.code or 0)

    try:
        with system_errors():
            return int(command.run(args))
    except GameError as failure:
        report(failure.problems, as_json=getattr(args, "json", False))
        return 2 if isinstance(failure, UsageError) else 1


def _overview(argv: list[str]) -> int:
    word = argv[0] if argv else "--help"
    if word in ("-V", "--version"):
        print(f"rulepress {__version__}")
    elif word == "help" and argv[1:]:
        return _run([argv[1], "--help"])
    elif word in ("-h", "--help", "help"):
        width = max(map(len, COMMANDS))
        print("usage: rulepress COMMAND [ARGUMENTS]\n\nA compiler for tabletop rulebooks.\n")
        for name, summary in COMMANDS.items():
            print(f"  {name:{width}}  {summary}")
        print("\n`rulepress COMMAND --help` explains one; `rulepress --version` names the release.")
    else:
        report([Problem(f"there is no command `{word}`", hint=suggest(word, COMMANDS))])
        return 2
    return 0
