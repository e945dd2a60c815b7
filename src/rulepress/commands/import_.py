"""Turn a DokuWiki page, a Markdown file or a Word file into chapters, with its pictures.

Tables that are read by a roll or a range become rules. No file is ever overwritten.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

lazy from rulepress.authoring.importing.book import import_document
lazy from rulepress.commands.new import show_next_steps
lazy from rulepress.commands.problems import report
lazy from rulepress.diagnostics import Problems, error
lazy from rulepress.document.places import slug
lazy from rulepress.pipeline.games import is_game


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a .txt, .md or .docx file")
    parser.add_argument(
        "folder",
        metavar="DIR",
        type=Path,
        nargs="?",
        help="a new folder, or a game to add chapters to (default: a new one named after FILE)",
    )
    parser.add_argument(
        "--format",
        choices=["dokuwiki", "markdown", "word"],
        help="what FILE is, if its name does not say",
    )


def run(args: Namespace) -> int:
    folder = args.folder or Path(slug(args.file.stem))
    if not args.folder and is_game(folder):
        hint = "name a new folder after the file's name, or that game to add the chapters to it"
        raise error(f"`{folder}` already holds a game", hint=hint)
    problems = Problems()
    written = import_document(args.file, folder, args.format, problems)
    report(problems)
    show_next_steps(folder, written)
    return 0
