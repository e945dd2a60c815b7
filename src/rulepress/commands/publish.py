"""Build a game and bring a DokuWiki up to date with it.

The login comes from DOKUWIKI_USER and DOKUWIKI_PASSWORD, or from DOKUWIKI_TOKEN.
"""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from rulepress.commands.arguments import add_building, add_game, add_json, load
lazy from rulepress.commands.problems import report, to_json
lazy from rulepress.commands.progress import progress_bar
lazy from rulepress.commands.terminal import count, paint, print_json, safe
lazy from rulepress.diagnostics import GameError, Problem
lazy from rulepress.pipeline.build import build, usual_jobs
lazy from rulepress.pipeline.games import find_game
lazy from rulepress.pipeline.outputs import Request
lazy from rulepress.pipeline.progress import Watcher
lazy from rulepress.publish.access import parse_address, parse_namespace, read_login
lazy from rulepress.publish.client import Client
lazy from rulepress.publish.connection import Connection
lazy from rulepress.publish.plan import Change
lazy from rulepress.publish.run import Edition, Outcome, Wishes, publish

_PAST = {"add": "added", "update": "updated", "remove": "removed"}
_NOTES = {None: "", "edited": "  (edited on the wiki)", "foreign": "  (not written by rulepress)"}
_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_game(parser)
    add("--url", required=True, help="the wiki's address")
    add("--namespace", metavar="NS", help="where the pages go (default: the game's name)")
    add("--dry-run", action="store_true", help="show the differences; change nothing on the wiki")
    add("--force", action="store_true", help="overwrite or remove what others have written")
    add("--take-over", action="store_true", help="replace the game that the namespace holds")
    add("--allow-http", action="store_true", help="send the login unencrypted to another machine")
    add(
        "--timeout",
        metavar="SECONDS",
        type=_seconds,
        default=60,
        help="how long the wiki may stay silent (default: %(default)s)",
    )
    add_building(parser)
    add_json(parser)


def run(args: Namespace) -> int:
    address = parse_address(args.url, args.allow_http)
    path = find_game(args.game)
    namespace = parse_namespace(path.resolve().name if args.namespace is None else args.namespace)
    client = Client(Connection(address, read_login(os.environ), args.timeout), namespace)
    with progress_bar() as show:
        # First, so that a wrong login does not wait for the build.
        show(0, 1, "logging in")
        client.log_in()
        edition, warnings = _build(path, args, show)
        outcome = publish(client, edition, Wishes(args.dry_run, args.force, args.take_over), show)
    problems, start = [*warnings, *outcome.problems], address.of_page(f"{namespace}:start")
    if args.json:
        print_json(
            {
                "ok": outcome.ok,
                "problems": to_json(problems),
                "game": edition.name,
                "url": start,
                "dry_run": args.dry_run,
                "unchanged": outcome.unchanged,
                "changes": list(map(_data, outcome.changes)),
            }
        )
    else:
        _list_changes(outcome, args.dry_run)
        report(problems)
        _summarise(edition.name, outcome, args.dry_run, start)
    return 0 if outcome.ok else 1


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) <= 3600:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"give a number above 0 and up to 3600, not {text!r}")


def _build(path: Path, args: Namespace, show: Watcher) -> tuple[Edition, tuple[Problem, ...]]:
    request = Request(
        to=("wiki",),
        out=args.out,
        options=dict(args.options),
        templates=args.templates,
        downloads=not args.no_downloads,
    )
    [built] = build([path], request, usual_jobs(), show)
    # A book built only in part would take its missing downloads off the wiki.
    if not built.ok:
        raise GameError(*built.problems)
    files = {name: (built.folder / name).read_bytes() for name in built.outputs["wiki"]}
    return Edition(built.name, str(load(args).title), files), built.problems


def _data(change: Change) -> dict[str, object]:
    return {
        "kind": change.item.kind,
        "id": change.item.id,
        "action": change.action,
        "conflict": change.conflict,
        "done": change.done,
        "diff": "\n".join(change.diff),
    }


def _list_changes(outcome: Outcome, dry_run: bool) -> None:
    for change in outcome.changes:
        if dry_run or change.done or change.conflict:
            verb = _PAST[change.action] if change.done else f"would {change.action}"
            note = paint(_NOTES[change.conflict], "yellow" if change.conflict else "")
            print(
                f"  {verb:{12 if dry_run else 7}} {change.item.kind} {safe(change.item.id)}{note}"
            )
            for line in change.diff:
                print(f"    {paint(line, _DIFF_STYLES.get(line[:1], ''))}")


def _summarise(name: str, outcome: Outcome, dry_run: bool, start: str) -> None:
    done, planned = sum(change.done for change in outcome.changes), len(outcome.changes)
    if not outcome.ok:
        state = paint("published in part" if done else "not published", "red")
        state += f" ({done} of {count(planned, 'change')} made)" if planned else ""
    elif dry_run and planned:
        state = f"{count(planned, 'change')} to make; this dry run made none"
    elif done:
        totals = f"{count(done, 'change')}, {outcome.unchanged} unchanged"
        state = f"{paint('published', 'green')} ({totals}) at {start}"
    else:
        state = f"{paint('up to date', 'green')} at {start}"
    print(paint(f"{name}:", "bold"), state)
