"""What a game must pass before anything is written. A preview can call this directly."""

from collections.abc import Callable

from rulepress.analysis.replay import verify
from rulepress.diagnostics import GameError, Problems
from rulepress.document.book import make_book
from rulepress.document.memory import Memory
from rulepress.document.tree import Book
from rulepress.model.game import Game
from rulepress.pipeline.manifest import Verdict
lazy from rulepress.analysis.check import find_faults
lazy from rulepress.analysis.check.findings import unexplained


def proven_book(
    game: Game, memory: Memory | None = None, early: Callable[[Book], None] | None = None
) -> tuple[Book, Verdict]:
    """The book of a game whose tables and examples hold. Otherwise raises GameError.

    A `memory` of the same game spares the work that an edit does not affect.
    `early` gets the book before the search for gaps, so that other cores can start on it.
    """
    kept = memory or Memory()
    found = Problems()
    with found.collect():
        replays = kept.once(verify, game, False, kept.replays)
        kept.replays = {replay.name: replay for replay in replays if not replay.problems}
        found.add(*(problem for replay in replays for problem in replay.problems))
        book = make_book(game, found, {replay.name: replay for replay in replays}, memory)
    if early and not found.failed:
        early(book)
    faults = kept.once(find_faults, game)
    problems = Problems()
    problems.add(*game.warnings, *(one.problem for one in faults if not one.accepted), *found)
    if problems.failed:
        # Many warnings only follow from an error, such as a link to an example that failed.
        raise GameError(*(p for p in unexplained(problems, faults) if p.severity == "error"))
    warnings = tuple(problems)
    place = game.folder.place("") if warnings else ""
    return book, Verdict(len(replays), sum(replay.claims for replay in replays), warnings, place)
