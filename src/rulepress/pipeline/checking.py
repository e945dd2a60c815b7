"""Checking a whole game: its rules under each option, its book, and what it accepts."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from rulepress.analysis.check import check_rules
from rulepress.analysis.check.findings import (
    CUT_SHORT,
    Finding,
    plain_name,
    unexplained,
    with_reasons,
)
from rulepress.analysis.check.likeness import likenesses
from rulepress.analysis.check.usage import printable, unprinted, unused, used_names
from rulepress.analysis.check.wording import listing
from rulepress.analysis.simulation.player import PolicyPlayer
from rulepress.diagnostics import GameError, Problem, Problems, Source, has_errors, suggest
from rulepress.document.book import make_book
from rulepress.language.constants import holds
from rulepress.language.values import read_scalar
from rulepress.model.game import Game
from rulepress.model.load import load_game, with_options


class Report(Struct):
    #: Accepted ones too.
    findings: list[Finding] = field(default_factory=list)
    #: What stands in the way of loading the game or of making its book, such as a dead link.
    obstacles: list[Problem] = field(default_factory=list)
    #: How many settings of the options were checked.
    settings: int = 0

    @property
    def problems(self) -> list[Problem]:
        return [*self.obstacles, *(one.problem for one in self.findings if not one.accepted)]

    @property
    def complete(self) -> bool:
        """Whether the game loaded, and no search was cut short."""
        return bool(self.settings) and not any(one.kind == CUT_SHORT for one in self.findings)

    def passes(self, strict: bool = False) -> bool:
        if any(one.kind == CUT_SHORT and not one.accepted for one in self.findings):
            return False
        return not any(strict or problem.severity == "error" for problem in self.problems)


def check_game(path: Path, options: Mapping[str, str] | None = None) -> Report:
    """Check the game under these options, and with each other option changed in turn."""
    problems = Problems()
    with problems.collect():
        return _Check(load_game(path, options), options or {}).report()
    return Report(obstacles=list(problems))


class _Check:
    def __init__(self, game: Game, fixed: Mapping[str, str]) -> None:
        self.game, self.fixed = game, fixed
        #: Each finding and obstacle, with the changes of an option under which it arises.
        self.findings: dict[tuple[str, bool], tuple[Finding, list[str]]] = {}
        self.obstacles: dict[Problem, list[str]] = {}
        #: The rules that have been looked for in a book.
        self.declared: set[tuple[str, Source]] = set()
        self.used: set[str] = set()
        self.searched: set[object] = set()

    def report(self) -> Report:
        games = []
        for setting, game in self._settings():
            games.append(game)
            self._meet(game.warnings, setting)
            self._meet(_about_the_policies(game), setting)
            found = self._about_the_rules(game)
            found += with_reasons(game, self._about_the_book(game, setting))
            self.used |= used_names(game)
            for finding in found:
                key = finding.name, bool(finding.accepted)
                self.findings.setdefault(key, (finding, []))[1].append(setting)
        findings = [
            replace(finding, notes=(*finding.notes, *_under(settings)))
            for finding, settings in self.findings.values()
            if finding.kind != "unused" or finding.subject not in self.used
        ]
        obstacles = [
            replace(problem, notes=(*problem.notes, *_under(self.obstacles[problem])))
            for problem in unexplained(self.obstacles, findings)
        ]
        report = Report(findings, obstacles, len(games))
        # What was not looked at may be just what an acceptance is for.
        failed = has_errors(obstacles) or any(
            finding.kind == "gap" and not finding.accepted for finding in findings
        )
        if report.complete and not self.fixed and not failed:
            report.findings += _stale(games, findings)
        return report

    def _settings(self) -> Iterator[tuple[str, Game]]:
        yield "", self.game
        options = self.game.info.options
        changes = [
            {name: choice}
            for name, option in options.items()
            for choice in option.choices[1:]
            if name not in self.fixed
        ]
        for change in changes:
            # An option that matters only under another is checked together with that one.
            when = options[next(iter(change))].when
            whole = (change | other for other in ({}, *changes) if not other.keys() & change)
            if both := next((one for one in whole if self._holds(when, one)), None):
                setting = " ".join(f"--option {name}={choice}" for name, choice in both.items())
                try:
                    yield setting, with_options(self.game, both)
                except GameError as failure:
                    self._meet(failure.problems, setting)

    def _holds(self, when: Source, change: Mapping[Source, Source]) -> bool:
        options = dict(self.game.symbols.options)
        for name, choice in change.items():
            options[name] = replace(options[name], value=read_scalar(choice))
        return not when or holds(when, options)

    def _meet(self, problems: Iterable[Problem], setting: str) -> None:
        for problem in problems:
            self.obstacles.setdefault(problem, []).append(setting)

    def _about_the_rules(self, game: Game) -> list[Finding]:
        alike = likenesses(game) if game.info.options else {}
        settled = {name for name, likeness in alike.items() if likeness in self.searched}
        self.searched.update(alike.values())
        return check_rules(game, settled)

    def _about_the_book(self, game: Game, setting: str) -> list[Finding]:
        """A book is slow to make, so another is made only where an option brings in new rules."""
        rules = game.rules
        declared = {*printable(game), *(("state", name) for name in (*rules.tracks, *rules.lists))}
        if setting and declared <= self.declared:
            return []
        self.declared |= declared
        problems = Problems()
        found: list[Finding] = []
        with problems.collect():
            printed, used = make_book(game, problems).printed, used_names(game)
            found += unused(game, used, printed)
            if game.folder.files("book", ".md", ".markdown"):
                found += unprinted(game, used, printed)
        self._meet(problems, setting)
        return found


def _about_the_policies(game: Game) -> Problems:
    """Nothing else reads a policy's expressions until it is simulated."""
    problems = Problems()
    for name in game.rules.policies:
        with problems.collect():
            player = PolicyPlayer(game, name)
            # So that the search finds the gaps of its lookups too.
            game.program.routines.adopt([player.turn, *player.reporting.values()])
    return problems


def _under(settings: list[str]) -> tuple[str, ...]:
    return () if "" in settings else (f"only with {listing(dict.fromkeys(settings))}",)


def _stale(games: list[Game], findings: list[Finding]) -> Iterator[Finding]:
    matched = {finding.name for finding in findings if finding.accepted}
    others = [finding.name for finding in findings if not finding.accepted]
    for written in dict.fromkeys(name for game in games for name in game.rules.accept):
        if (name := plain_name(written)) not in matched:
            hint = suggest(name, others, "remove it")
            yield Finding("stale", name, "this accepts nothing that is found", written.span, hint)
