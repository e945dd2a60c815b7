"""Finding the holes in a game's rules. docs/check.md says what is searched, and how far.

What is looked for: `tables` (faults of a table by itself), `gaps`, `reach` and `usage`. Each gives
`findings`, with the help of `wording`, and `witness` tells how a gap comes about.

How a routine is searched:

1. `survey` reads the rules and sets `probes` at lookups and calls, except where `bounds` proves
   them safe. `likeness` tells which routines another option has left as they were.
2. `inlining` writes out the routine's calls, and keeps only what the probes can depend on.
3. `steps` compiles that to functions from one state to the next.
4. `sweep` runs them over all states at once. Values stay `unknowns` or `pools` until a rule looks
   at them, and `samples` picks those to try.

`search` holds steps 2 to 4 together, within limits. `code` reads pieces of Python for all of them.
"""

from collections.abc import Container

from rulepress.analysis.check.findings import CUT_SHORT, FAULTS, Finding, with_reasons
from rulepress.analysis.check.gaps import GapFinder
from rulepress.analysis.check.search import Searcher
from rulepress.analysis.check.survey import Survey
from rulepress.analysis.check.tables import table_faults
from rulepress.model.game import Game
lazy from rulepress.analysis.check.reach import ReachFinder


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
    findings = [finding for rows in searcher.survey.rows.values() for finding in table_faults(rows)]
    gaps = GapFinder(searcher)
    gaps.find_gaps()
    if thorough:
        reach = ReachFinder(searcher, gaps.failing())
        reach.find(settled)
        findings += reach.findings
        gaps.find_loose_arguments(settled)
    named: dict[str, Finding] = {}
    for finding in (*gaps.findings.values(), *findings):
        named.setdefault(finding.name, finding)
    return with_reasons(game, named.values())
