"""Files with mistakes in their YAML, and what can still be said of the other files."""

import re

from msgspec import Struct, field

from rulepress.diagnostics import Problem, Problems
from rulepress.language.parse import parse
from rulepress.model.files import Sections
from rulepress.model.rules import steps_of

#: The sections that no rule depends on.
_LEAVES = {"examples", "sheets", "policies", "rulings", "format", "title", "subtitle", "authors"}
_LEAVES |= {"version", "blurb", "credits", "design", "words"}
_TOP_LINE = r"(?m)^(?![\s#]|---)(\w*)"
_UNKNOWN_NAME = r"there is no [^`]*`([^`]*)`"


class Unread(Struct):
    words: set[str] = field(default_factory=set)
    may_hold_rules: bool = False
    #: Without the options, or a file's very text, any rule elsewhere might seem wrong.
    hides_too_much: bool = False

    def add(self, text: str | None, main: bool) -> None:
        words = set(re.findall(r"\w+", text or ""))
        self.words |= words
        sections = set(re.findall(_TOP_LINE, text or ""))
        self.may_hold_rules |= not sections or not sections <= _LEAVES
        self.hides_too_much |= text is None or (main and "options" in words)

    def without_echoes(self, found: list[Problem], files: list[Sections]) -> list[Problem]:
        """Of the problems in the other files, those that no mending of these would take away."""
        if not self.may_hold_rules:
            return [problem for problem in found if problem.span]
        misspelt = [
            problem
            for problem in found
            if (unknown := re.match(_UNKNOWN_NAME, problem.message))
            and problem.span
            and unknown[1] not in self.words
        ]
        return [*misspelt, *_unreadable_lines(files)]


def _unreadable_lines(files: list[Sections]) -> Problems:
    problems = Problems()
    for file in files:
        for routine in (*file.procedures.values(), *file.moves.values()):
            for lines in (part for step in steps_of(routine) for part in (step.if_, step.do)):
                with problems.collect():
                    parse(lines)
    return problems
