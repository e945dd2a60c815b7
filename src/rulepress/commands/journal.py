"""Printing what happened in play."""

import shutil
import textwrap
from collections.abc import Iterable

from rulepress.commands.terminal import paint
from rulepress.play.narration import Line

_WIDEST = 90
_INDENTS = {"title": 0, "rule": 2, "outcome": 2}
_STYLES = {"title": "bold", "rule": "dim", "roll": "cyan", "change": "bold"}
TONES = {"good": "green", "mixed": "yellow", "bad": "red"}


def print_lines(lines: Iterable[Line]) -> None:
    width = min(shutil.get_terminal_size().columns, _WIDEST)
    for line in lines:
        indent = " " * _INDENTS.get(line.kind, 4)
        style = TONES.get(line.tone) or _STYLES.get(line.kind, "")
        for part in textwrap.wrap(line.text, max(20, width - len(indent))):
            print(indent + paint(part, style))
