"""Print the journal of a saved game."""

from __future__ import annotations

import shutil
import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from itertools import groupby

from rulepress.commands.arguments import add_json, load
from rulepress.commands.saved import add_save, open_save
from rulepress.commands.terminal import paint, print_json, safe

TYPE_CHECKING = False  # Importing `typing` would slow down every --help.
if TYPE_CHECKING:
    from rulepress.play.lines import Line
    from rulepress.play.view import JournalEntry

_WIDEST = 90
_INDENTS = {"title": 0, "rule": 2, "outcome": 2}
_STYLES = {"title": "bold", "rule": "dim", "roll": "cyan", "change": "bold"}
#: Lines of one family share a row.
_FAMILIES = {"roll": "dice", "result": "dice", "change": "change", "choice": "choice"}
TONES = {"good": "green", "mixed": "yellow", "bad": "red"}


def add_arguments(parser: ArgumentParser) -> None:
    add_save(parser)
    add_json(parser)


def run(args: Namespace) -> int:
    session = open_save(load(args), args)
    entries, under_way = session.journal(), session.view().under_way
    if args.json:
        from dataclasses import asdict

        told = [
            asdict(e) | {"lines": [{"kind": line.kind, "text": line.text} for line in e.lines]}
            for e in entries
        ]
        print_json({"journal": told})
        return 0
    print_entries(entries)
    if under_way and under_way.lines:
        print_title(under_way, " (under way)")
        print_compactly(under_way.lines)
    return 0


def width() -> int:
    return max(24, min(shutil.get_terminal_size().columns - 1, _WIDEST))


def print_wrapped(text: str, style: str = "", indent: int = 0, hang: int = 0) -> None:
    for paragraph in text.splitlines():
        parts = textwrap.wrap(safe(paragraph), width() - indent, subsequent_indent=" " * hang)
        for part in parts:
            print(" " * indent + paint(part, style))


def print_run_on(items: Iterable[tuple[str, str]], indent: int = 2, between: str = " · ") -> None:
    """Texts, each with its style, as many to a row as fit."""
    row: list[str] = []
    used, room = 0, width() - indent
    for text, style in items:
        size = len(safe(text))
        if row and used + size > room:
            print(" " * indent + paint(between, "dim").join(row))
            row, used = [], 0
        if size > room:
            print_wrapped(text, style, indent, 2)
        else:
            row.append(paint(text, style))
            used += size + len(between)
    if row:
        print(" " * indent + paint(between, "dim").join(row))


def _style(line: Line) -> str:
    return TONES.get(line.tone) or _STYLES.get(line.kind, "")


def print_lines(lines: Iterable[Line]) -> None:
    for line in lines:
        print_wrapped(line.text, _style(line), _INDENTS.get(line.kind, 4))


def print_compactly(lines: Sequence[Line]) -> None:
    for family, group in groupby(lines, lambda line: _FAMILIES.get(line.kind)):
        if family:
            print_run_on((line.text, _style(line)) for line in group)
        else:
            for line in group:
                print_wrapped(line.text, TONES.get(line.tone, ""), 2)


def print_title(entry: JournalEntry, remark: str = "") -> None:
    turn = f"Turn {entry.turn}: " if entry.turn and entry.kind in ("move", "opening") else ""
    print_wrapped(f"{turn}{entry.title}{remark}", "dim" if entry.undone else "bold")


def print_entries(entries: Iterable[JournalEntry]) -> None:
    for entry in entries:
        print_title(entry, " (undone)" if entry.undone else "")
        print_compactly(entry.lines)
