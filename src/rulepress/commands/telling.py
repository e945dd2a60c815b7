"""What happened in a roll or a game, as the terminal shows it."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from rulepress.commands.terminal import TONES, print_run_on, print_wrapped
lazy from rulepress.play.lines import Line
lazy from rulepress.play.view import JournalEntry

_INDENTS = {"title": 0, "rule": 2, "outcome": 2}
_STYLES = {"title": "bold", "rule": "dim", "roll": "cyan", "change": "bold"}
#: Lines of one family share a row.
_FAMILIES = {"roll": "dice", "result": "dice", "change": "change", "choice": "choice"}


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
