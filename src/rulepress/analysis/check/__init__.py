"""Finding the holes in a game's rules. docs/check.md says what is searched, and how far."""

from __future__ import annotations

from collections.abc import Container

from rulepress.analysis.check.findings import CUT_SHORT, FAULTS, Finding, with_reasons
from rulepress.analysis.check.gaps import GapFinder
from rulepress.analysis.check.probes import Survey
from rulepress.analysis.check.search import Searcher
from rulepress.analysis.check.tables import table_faults
from rulepress.model.game import Game


def find_faults(game: Game) -> list[Finding]:
    """What stops a build: gaps and overlaps. Also any search for them that was cut short."""
    found = _search(game, thorough=False)
    return [finding for finding in found if finding.kind in (*FAULTS, CUT_SHORT)]


def check_rules(game: Game, settled: Container[str] = ()) -> list[Finding]:
    """All that is wrong with the rules under the game's present options.

    The outcomes and calls of the `settled` procedures are left out.
    """
    return _search(game, thorough=True, settled=settled)


def _search(game: Game, thorough: bool, settled: Container[str] = ()) -> list[Finding]:
    searcher = Searcher(Survey(game))
    layouts = searcher.survey.layouts.values()
    findings = [finding for layout in layouts for finding in table_faults(layout)]
    gaps = GapFinder(searcher)
    gaps.find_gaps()
    if thorough:
        from rulepress.analysis.check.reach import ReachFinder

        reach = ReachFinder(searcher)
        reach.find(settled)
        findings += reach.findings
        gaps.find_loose_arguments(settled)
    named: dict[str, Finding] = {}
    for finding in (*gaps.findings.values(), *findings):
        named.setdefault(finding.name, finding)
    return with_reasons(game, named.values())
