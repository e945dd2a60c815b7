"""Replay each game's worked examples, and fail if the rules cannot give what one claims."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from rulepress.commands.arguments import add_games, add_json
lazy from rulepress.analysis.replay import Replay, verify
lazy from rulepress.analysis.replay.coverage import Case, coverage
lazy from rulepress.commands.problems import report, to_json
lazy from rulepress.commands.terminal import count, paint, print_json, safe
lazy from rulepress.diagnostics import Problems, has_errors
lazy from rulepress.model.load import load_game
lazy from rulepress.pipeline.games import find_games


def add_arguments(parser: ArgumentParser) -> None:
    add_games(parser)
    parser.add_argument("--strict", action="store_true", help="fail at warnings too")
    parser.add_argument(
        "--coverage", action="store_true", help="list the outcomes and rows that no example shows"
    )
    add_json(parser)


def run(args: Namespace) -> int:
    games = []
    for path in find_games(args.games):
        found = Problems()
        replays, cases = _replay(path, dict(args.options), args.coverage, found)
        ok = not (found.failed or (args.strict and any(found)))
        games.append((path.resolve().name, ok, replays, cases, found))
    problems = [problem for *_, found in games for problem in found]
    all_ok = all(ok for _, ok, *_ in games)
    if args.json:
        data = [
            {"name": name, "ok": ok, "examples": list(map(_data, replays))}
            | ({"coverage": list(map(_case_data, cases))} if args.coverage else {})
            for name, ok, replays, cases, _ in games
        ]
        print_json({"ok": all_ok, "problems": to_json(problems), "games": data})
    else:
        report(problems)
        for name, ok, replays, cases, _ in games:
            _summarise(name, ok, replays)
            _list_unshown(cases)
    return 0 if all_ok else 1


def _replay(
    path: Path, options: dict[str, str], covering: bool, problems: Problems
) -> tuple[list[Replay], list[Case]]:
    replays, cases = [], []
    with problems.collect():
        game = load_game(path, options)
        problems.add(*game.warnings)
        replays = verify(game, lookups=covering)
        cases = coverage(game, replays) if covering else []
    problems.add(*(problem for replay in replays for problem in replay.problems))
    return replays, cases


def _holds(replay: Replay) -> bool:
    return not has_errors(replay.problems)


def _data(replay: Replay) -> dict[str, object]:
    return {
        "name": replay.name,
        "title": replay.title,
        "ok": _holds(replay),
        "claims": replay.claims,
    }


def _case_data(case: Case) -> dict[str, object]:
    return case._asdict() | {"file": case.key.span.file, "line": case.key.span.line}


def _list_unshown(cases: list[Case]) -> None:
    for kind in dict.fromkeys(case.kind for case in cases):
        alike = [case for case in cases if case.kind == kind]
        unshown: dict[str, list[Case]] = {}
        for case in alike:
            if not case.shown:
                unshown.setdefault(case.owner, []).append(case)
        shown = f"{sum(case.shown for case in alike):,} of {count(len(alike), kind)}"
        print(f"  the examples show {shown}{', and not these:' if unshown else ''}")
        for owner, (first, *others) in unshown.items():
            place = paint(f"{first.key.span.file}:{first.key.span.line}:", "dim")
            keys = ", ".join(case.key for case in (first, *others))
            print(f"    {place} {paint(owner, 'bold')}: {safe(keys)}")


def _summarise(name: str, ok: bool, replays: list[Replay]) -> None:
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
