"""What a game must pass before anything is written. A preview can call this directly."""

from rulepress.analysis.check import find_faults
from rulepress.analysis.check.findings import unexplained
from rulepress.analysis.replay import verify
from rulepress.diagnostics import GameError, Problems
from rulepress.document.book import make_book
from rulepress.document.memory import Memory
from rulepress.document.tree import Book
from rulepress.model.game import Game
from rulepress.pipeline.manifest import Verdict


def proven_book(game: Game, memory: Memory | None = None) -> tuple[Book, Verdict]:
    """The book of a game whose tables and examples hold. Otherwise raises GameError.

    A `memory` of the same game spares the work that an edit does not affect.
    """
    kept = memory or Memory()
    problems = Problems()
    problems.add(*game.warnings)
    faults = kept.once(find_faults, game)
    problems.add(*(finding.problem for finding in faults if not finding.accepted))
    with problems.collect():
        replays = kept.once(verify, game, False, kept.replays)
        kept.replays = {replay.name: replay for replay in replays if not replay.problems}
        problems.add(*(problem for replay in replays for problem in replay.problems))
        book = make_book(game, problems, {replay.name: replay for replay in replays}, memory)
    if problems.failed:
        # Many warnings only follow from an error, such as a link to an example that failed.
        raise GameError(*(p for p in unexplained(problems, faults) if p.severity == "error"))
    warnings = tuple(problems)
    place = game.folder.place("") if warnings else ""
    return book, Verdict(len(replays), sum(replay.claims for replay in replays), warnings, place)
