"""Verify each game's examples, then write its outputs to DIR/<game>/."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from rulepress.commands.arguments import add_building, add_games, add_json, whole_number
from rulepress.pipeline.outputs import OUTPUTS, PDF_ENGINES, PROFILES, Request
lazy from rulepress.commands.problems import report, to_json
lazy from rulepress.commands.progress import progress_bar
lazy from rulepress.commands.terminal import count, paint, print_json, safe
lazy from rulepress.pipeline.build import build, usual_jobs
lazy from rulepress.pipeline.games import find_games
lazy from rulepress.pipeline.result import Built


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_games(parser)
    add(
        "--to",
        metavar="OUTPUTS",
        action="extend",
        type=lambda text: text.lower().replace(",", " ").split(),
        help=f"any of {','.join(OUTPUTS)} (default: all)",
    )
    add_building(parser)
    add(
        "--pdf-engine",
        choices=PDF_ENGINES,
        default=Request().pdf_engine,
        help="what sets the book; latex needs TeX (default: %(default)s)",
    )
    add(
        "--profile",
        choices=PROFILES,
        default=Request().profile,
        help="a PDF to read, to send to a printer, or to fold (default: %(default)s)",
    )
    add("--size", type=str.lower, help="letter, a4, a5, 6x9 or 5.5x8.5 (default: the game's)")
    add("--columns", type=int, choices=(1, 2), help="columns on a page (default: the game's)")
    add("--strict", action="store_true", help="stop at warnings too")
    add(
        "--jobs",
        metavar="N",
        type=whole_number(1, 64),
        help="processes to use (default: one for each core, up to four)",
    )
    add_json(parser)


def run(args: Namespace) -> int:
    request = Request(
        to=tuple(OUTPUTS) if args.to is None else args.to,
        out=args.out,
        options=dict(args.options),
        pdf_engine=args.pdf_engine,
        profile=args.profile,
        templates=args.templates,
        strict=args.strict,
        size=args.size,
        columns=args.columns,
        downloads=not args.no_downloads,
    )
    with progress_bar() as show:
        results = build(find_games(args.games), request, args.jobs or usual_jobs(), show)
    ok = all(built.ok for built in results)
    problems = [problem for built in results for problem in built.problems]
    if args.json:
        print_json({"ok": ok, "problems": to_json(problems), "games": list(map(_data, results))})
    else:
        report(problems)
        for built in results:
            _summarise(built)
    return 0 if ok else 1


def _data(built: Built) -> dict[str, object]:
    return {
        "name": built.name,
        "ok": built.ok,
        "folder": str(built.folder),
        "examples": built.examples,
        "claims": built.claims,
        "outputs": built.outputs,
        "written": built.written,
        "removed": built.removed,
    }


def _summarise(built: Built) -> None:
    name = paint(f"{built.name}:", "bold")
    if not built.outputs:
        print(name, paint("not built;", "red"), safe(f"nothing in {built.folder} has changed"))
        return
    state = "built" if built.written or built.removed else "up to date"
    state = paint(state, "green") if built.ok else paint("built in part", "yellow")
    verified = f"; {count(built.examples, 'example')} verified ({count(built.claims, 'claim')})"
    print(f"{name} {state}{verified if built.examples else ''}")
    for output, files in built.outputs.items():
        if files and built.written:
            print(f"  {output:7}{safe(_where(built.folder, files))}")


def _where(folder: Path, files: list[str]) -> str:
    shared = os.path.commonpath(files)
    if len(files) == 1 or not shared:
        return ", ".join(str(folder / name) for name in files)
    return f"{folder / shared}{os.sep} ({len(files)} files)"
