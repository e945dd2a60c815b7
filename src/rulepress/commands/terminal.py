"""Printing for people and for programs."""

import json
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from typing import TextIO

TONES = {"good": "green", "mixed": "yellow", "bad": "red"}
_WIDEST = 90
_BETWEEN = " · "
_STYLES = {"bold": "1", "dim": "2", "red": "1;31", "green": "32", "yellow": "1;33", "cyan": "36"}
# Control characters, line separators, and marks that reverse the direction of text.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def safe(text: str) -> str:
    """One line of someone's text, which can no longer command the terminal."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def paint(text: str, style: str = "", stream: TextIO | None = None) -> str:
    """The text made safe, and coloured if the stream (by default, stdout) shows colour."""
    shows = os.environ.get("FORCE_COLOR") or is_terminal(stream or sys.stdout)
    if style and shows and not os.environ.get("NO_COLOR"):
        return f"\x1b[{_STYLES[style]}m{safe(text)}\x1b[0m"
    return safe(text)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def print_columns(rows: Sequence[Sequence[str]], after: Sequence[str] = ()) -> None:
    """Rows in aligned columns, the first to the left. `after` ends each row, as it is."""
    cells = [[safe(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for at, (first, *rest) in enumerate(cells):
        parts = [cell.rjust(width) for cell, width in zip(rest, widths[1:], strict=True) if width]
        print("  ".join([first.ljust(widths[0]), *parts, *after[at : at + 1]]).rstrip())


def width() -> int:
    return max(24, min(shutil.get_terminal_size().columns - 1, _WIDEST))


def print_wrapped(text: str, style: str = "", indent: int = 0, hang: int = 0) -> None:
    for paragraph in text.splitlines():
        parts = textwrap.wrap(safe(paragraph), width() - indent, subsequent_indent=" " * hang)
        for part in parts:
            print(" " * indent + paint(part, style))


def print_run_on(items: Iterable[tuple[str, str]], indent: int = 2) -> None:
    """Texts, each with its style, as many to a row as fit."""
    row: list[str] = []
    used, room = 0, width() - indent
    for text, style in items:
        size = len(safe(text))
        if row and used + size > room:
            print(" " * indent + paint(_BETWEEN, "dim").join(row))
            row, used = [], 0
        if size > room:
            print_wrapped(text, style, indent, 2)
        else:
            row.append(paint(text, style))
            used += size + len(_BETWEEN)
    if row:
        print(" " * indent + paint(_BETWEEN, "dim").join(row))
