"""Showing problems: the place, the source line, a caret and the hint."""

import sys
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from rulepress.commands.terminal import count, paint, print_json, safe
from rulepress.diagnostics import Problem, Span, has_errors, source_lines

#: How much of a long source line is shown.
_WIDTH = 100
_TAB = "    "


def in_order(problems: Iterable[Problem]) -> list[Problem]:
    """Each problem once, by file and line. Those without a place come last."""
    return sorted(dict.fromkeys(problems), key=lambda p: (not p.span, (p.span or Span(""))[:3]))


def to_json(problems: Iterable[Problem]) -> list[dict[str, object]]:
    return [
        {
            "severity": problem.severity,
            "message": problem.message,
            "file": (span := problem.span or Span("")).file or None,
            "line": span.line or None,
            "column": span.column or None,
            "notes": list(problem.notes),
            "hint": problem.hint,
        }
        for problem in in_order(problems)
    ]


def totals(problems: Sequence[Problem]) -> list[str]:
    """Such as "1 error" and "2 warnings"."""
    found = Counter(problem.severity for problem in problems)
    return [count(found[severity], severity) for severity in sorted(found)]


def report(problems: Iterable[Problem], as_json: bool = False) -> None:
    """Print problems to stderr, or as JSON to stdout."""
    problems = in_order(problems)
    if as_json:
        print_json({"ok": not has_errors(problems), "problems": to_json(problems)})
        return
    sys.stdout.flush()
    files = {p.span.file for p in problems if p.span and p.span.line}
    sources = {file: source_lines(Path(file)) for file in files}
    paragraphs = ["\n".join(_describe(problem, sources)) for problem in problems]
    if len(problems) > 1:
        paragraphs.append(_paint(", ".join(totals(problems)), "bold"))
    if paragraphs:
        print("\n\n".join(paragraphs), file=sys.stderr)


def _paint(text: str, style: str) -> str:
    return paint(text, style, sys.stderr)


def _describe(problem: Problem, sources: dict[str, list[str]]) -> list[str]:
    span = problem.span or Span("")
    colour = "red" if problem.severity == "error" else "yellow"
    place = _paint(f"{span}: ", "bold") if span.file else ""
    lines = [f"{place}{_paint(f'{problem.severity}:', colour)} {safe(problem.message)}"]
    source = sources.get(span.file, [])
    if 0 < span.line <= len(source):
        text, start, length = _excerpt(source[span.line - 1], span)
        gutter = f"  {span.line} | "
        lines.append(_paint(gutter, "dim") + text)
        caret = " " * start + _paint("^" * length, colour)
        lines.append(_paint("| ".rjust(len(gutter)), "dim") + caret)
    lines += [f"  {safe(line)}" for note in problem.notes for line in note.split("\n")]
    if problem.hint:
        hint = "\n  ".join(map(safe, problem.hint.split("\n")))
        lines.append(f"  {_paint('hint:', 'cyan')} {hint}")
    return lines


def _excerpt(line: str, span: Span) -> tuple[str, int, int]:
    """The part of the line around the span, and the caret's offset and width on a terminal."""
    start, end = span.within(line)
    first = max(0, min(start - _WIDTH // 2, len(line) - _WIDTH))
    last = first + _WIDTH
    parts = (line[first:start], line[start : min(end, last)], line[end:last])
    before, marked, after = (safe(part.replace("\t", _TAB)) for part in parts)
    before = "…" * (first > 0) + before
    text = before + marked + after + "…" * (last < len(line))
    return text, _cells(before), max(1, _cells(marked))


def _cells(text: str) -> int:
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in text
        if unicodedata.category(character) not in ("Mn", "Cf")
    )
