"""Find the holes in a game: values with no row, rows that nothing reaches, rules left unprinted."""

from argparse import ArgumentParser, Namespace

from rulepress.commands.arguments import add_games, add_json
lazy from rulepress.commands.problems import report, to_json, totals
lazy from rulepress.commands.terminal import paint, print_json, safe
lazy from rulepress.pipeline.checking import Report, check_game
lazy from rulepress.pipeline.games import find_games


def add_arguments(parser: ArgumentParser) -> None:
    add_games(parser)
    parser.add_argument("--strict", action="store_true", help="fail at warnings too")
    add_json(parser)


def run(args: Namespace) -> int:
    games = [
        (path.resolve().name, check_game(path, dict(args.options)))
        for path in find_games(args.games)
    ]
    problems = [problem for _, found in games for problem in found.problems]
    ok = all(found.passes(args.strict) for _, found in games)
    if args.json:
        data = [_data(name, found, args.strict) for name, found in games]
        print_json({"ok": ok, "problems": to_json(problems), "games": data})
    else:
        report(problems)
        for name, found in games:
            _summarise(name, found, args.strict)
    return 0 if ok else 1


def _data(name: str, found: Report, strict: bool) -> dict[str, object]:
    findings = [
        {"name": one.name, "kind": one.kind, "accepted": one.accepted or None}
        | to_json([one.problem])[0]
        for one in found.findings
    ]
    return {
        "name": name,
        "ok": found.passes(strict),
        "complete": found.complete,
        "settings": found.settings,
        "findings": findings,
    }


def _summarise(name: str, found: Report, strict: bool) -> None:
    parts = totals(found.problems)
    if not found.complete:
        parts.append("not searched in full" if found.settings else "not checked")
    colour = "red" if not found.passes(strict) else "yellow" if parts else "green"
    under = f" (under {found.settings} settings of its options)" if found.settings > 1 else ""
    print(paint(f"{name}:", "bold"), paint(", ".join(parts) or "clean", colour) + under)
    for finding in found.findings:
        if finding.accepted:
            print(f"  {paint('accepted', 'dim')} {safe(finding.name)}: {safe(finding.accepted)}")
