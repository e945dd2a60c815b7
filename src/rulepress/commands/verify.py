"""Replay each game's worked examples, and fail if the rules cannot give what one claims."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from rulepress.commands.arguments import add_games, add_json

if TYPE_CHECKING:
    from rulepress.analysis.replay import Replay
    from rulepress.diagnostics import Problems


def add_arguments(parser: ArgumentParser) -> None:
    add_games(parser)
    parser.add_argument("--strict", action="store_true", help="fail at warnings too")
    add_json(parser)


def run(args: Namespace) -> int:
    from rulepress.commands.problems import report, to_json
    from rulepress.commands.terminal import print_json
    from rulepress.diagnostics import Problems
    from rulepress.pipeline.games import find_games

    games = []
    for path in find_games(args.games):
        found = Problems()
        replays = _replay(path, dict(args.options), found)
        ok = not (found.failed or (args.strict and any(found)))
        games.append((path.resolve().name, ok, replays, found))
    problems = [problem for *_, found in games for problem in found]
    all_ok = all(ok for _, ok, *_ in games)
    if args.json:
        data = [
            {"name": name, "ok": ok, "examples": list(map(_data, replays))}
            for name, ok, replays, _ in games
        ]
        print_json({"ok": all_ok, "problems": to_json(problems), "games": data})
    else:
        report(problems)
        for name, ok, replays, _ in games:
            _summarise(name, ok, replays)
    return 0 if all_ok else 1


def _replay(path: Path, options: dict[str, str], problems: Problems) -> list[Replay]:
    from rulepress.analysis.replay import verify
    from rulepress.model.load import load_game

    replays = []
    with problems.collect():
        game = load_game(path, options)
        problems.add(*game.warnings)
        replays = verify(game)
    problems.add(*(problem for replay in replays for problem in replay.problems))
    return replays


def _holds(replay: Replay) -> bool:
    return not any(problem.severity == "error" for problem in replay.problems)


def _data(replay: Replay) -> dict[str, object]:
    return {
        "name": replay.name,
        "title": replay.title,
        "ok": _holds(replay),
        "claims": replay.claims,
    }


def _summarise(name: str, ok: bool, replays: list[Replay]) -> None:
    from rulepress.commands.terminal import count, paint, safe

    failed = sum(not _holds(replay) for replay in replays)
    examples = count(len(replays), "example")
    if failed:
        state = paint(f"{failed} of {examples} failed", "red")
    elif not ok:
        state = paint("not verified", "red")
    else:
        state = paint(f"{examples} verified", "green") if replays else "no examples to verify"
    print(paint(f"{name}:", "bold"), state)
    for replay in replays:
        if _holds(replay):
            claims = count(replay.claims, "claim")
            print(f"  {paint('ok    ', 'green')} {safe(replay.title)} ({claims})")
        else:
            print(f"  {paint('failed', 'red')} {safe(replay.title)}")
