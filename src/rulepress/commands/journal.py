"""Print the journal of a saved game."""

from argparse import ArgumentParser, Namespace

lazy from msgspec import to_builtins

from rulepress.commands.arguments import add_json, load
from rulepress.commands.saved import add_save, open_save
from rulepress.commands.telling import print_compactly, print_entries, print_title
from rulepress.commands.terminal import print_json


def add_arguments(parser: ArgumentParser) -> None:
    add_save(parser)
    add_json(parser)


def run(args: Namespace) -> int:
    session = open_save(load(args), args)
    entries, under_way = session.journal(), session.view().under_way
    if args.json:
        told = [
            to_builtins(e) | {"lines": [{"kind": line.kind, "text": line.text} for line in e.lines]}
            for e in entries
        ]
        print_json({"journal": told})
        return 0
    print_entries(entries)
    if under_way and under_way.lines:
        print_title(under_way, " (under way)")
        print_compactly(under_way.lines)
    return 0
