"""What one reading of a book keeps for the next, so that it redoes only what an edit affects."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rulepress.diagnostics import GameError, Problem, Problems, Source
from rulepress.document import tree as t
from rulepress.document.chapters import OpenChapter, read_file
from rulepress.document.compose import rewrite
from rulepress.document.draft import MAX_REPEATED, Draft
lazy from rulepress.analysis.replay import Replay
lazy from rulepress.model.game import Game
lazy from rulepress.model.reloading import Affected


class _Reading(Struct, frozen=True):
    """All that one file added to a draft."""

    text: str
    #: What it learnt of the files before it: where they ended, and which things they had not met.
    start: object
    answers: dict[Hashable, bool]
    entries: list[dict[Any, Any]]
    terms: list[t.Definition]
    marks: list[tuple[str, str, str]]
    printed: set[tuple[str, str]]
    repeated: int
    warnings: list[Problem]
    #: Blocks that carry on the chapter before.
    continued: list[t.Block]
    chapters: list[OpenChapter]
    #: Of all the chapters that it has a part in.
    titles: list[str]
    ending: tuple[tuple[int, ...], str]


class _Resolved(Struct, frozen=True):
    blocks: t.Blocks
    #: Each anchor and link in them, and what it became.
    settled: list[tuple[t.Node, tuple[t.Node, ...]]]
    result: t.Blocks


class Memory:
    """Serves one game, through its reloads. The book is the same with it as without it."""

    def __init__(self) -> None:
        #: The examples that are known to hold.
        self.replays: dict[str, Replay] = {}
        self._results: dict[Hashable, Any] = {}
        self._readings: dict[str, _Reading] = {}
        #: Readings that an edit to the rules may have outdated.
        self._outdated: dict[str, _Reading] = {}
        self._resolved: dict[str, _Resolved] = {}

    def once[Result](self, work: Callable[..., Result], *arguments: Any) -> Result:
        """For work that depends on the rules alone."""
        if work not in self._results:
            self._results[work] = work(*arguments)
        result: Result = self._results[work]
        return result

    def revise(self, game: Game, affected: Affected | None) -> None:
        """Go on with the game as it has been loaded again."""
        replays, readings = self.replays.items(), self._readings.items()
        self._outdated = self._readings
        self._results, self.replays, self._readings = {}, {}, {}
        if affected:
            same = ((name, one) for name, one in replays if name not in affected.examples)
            self.replays = {name: replace(one, game=game) for name, one in same}
            self._readings = {f: r for f, r in readings if not affected.shown_in(r.text)}

    @contextmanager
    def caring_only_for(self, title: str) -> Iterator[None]:
        """In this block, files without that chapter may stay as they were before `revise`."""
        lent = {
            file: reading
            for file, reading in self._outdated.items()
            if file not in self._readings and title not in reading.titles
        }
        self._readings |= lent
        try:
            yield
        finally:
            self._readings = {f: r for f, r in self._readings.items() if r is not lent.get(f)}

    def forget_chapters(self) -> None:
        self._readings, self._outdated = {}, {}

    def read_file(
        self, draft: Draft, file: str, source: Source, chapters: list[OpenChapter]
    ) -> None:
        start = bool(chapters) and (chapters[-1].appendix, draft.places.chapter, *draft.headings)
        known = self._readings.get(file)
        if known and (known.text, known.start) == (source, start) and _still_fits(known, draft):
            _repeat(known, draft, chapters)
            return
        outer, draft.problems = draft.problems, Problems()
        draft.places.problems = draft.problems
        try:
            reading = _record(start, draft, file, source, chapters)
            if not draft.problems.failed:
                self._readings[file] = reading
        finally:
            outer.add(*draft.problems)
            draft.problems = draft.places.problems = outer

    def resolve(self, draft: Draft, chapter: OpenChapter) -> t.Blocks:
        """As `Places.resolve`, but without walking a chapter whose links lead where they did."""
        places, blocks = draft.places, tuple(chapter.blocks)
        known, hints = self._resolved.get(chapter.anchor), places.hints
        if known and _identical(known.blocks, blocks):
            if all(places.settle(node) == result for node, result in known.settled):
                return known.result
            places.hints = hints
        settled = []

        def settle(node: t.Node) -> tuple[t.Node, ...]:
            result = places.settle(node)
            if isinstance(node, t.Ref) or getattr(node, "anchor", None):
                settled.append((node, result))
            return result

        result = rewrite(blocks, settle)
        self._resolved[chapter.anchor] = _Resolved(blocks, settled, result)
        return result


def _identical(old: t.Blocks, new: t.Blocks) -> bool:
    # Equal blocks may stand on other lines, and messages name those.
    return len(old) == len(new) and all(a is b for a, b in zip(old, new, strict=True))


def _registers(draft: Draft) -> list[dict[Any, Any]]:
    """Dictionaries that reading only adds to."""
    places = draft.places
    return [draft.files, places.rules, places.files, places.places, places.wanted]


def _still_fits(reading: _Reading, draft: Draft) -> bool:
    if draft.repeated + reading.repeated > MAX_REPEATED:
        return False
    if any((key in draft.seen) == new for key, new in reading.answers.items()):
        return False
    try:
        return all(draft.read_file(name, None) == data for name, data in reading.entries[0].items())
    except GameError:
        return False


def _record(
    start: object, draft: Draft, file: str, source: Source, chapters: list[OpenChapter]
) -> _Reading:
    sizes = [len(register) for register in _registers(draft)]
    terms, marks, count = len(draft.terms), len(draft.marks), len(chapters)
    printed, repeated = draft.printed, draft.repeated
    draft.printed, draft.answers = set(), {}
    last = chapters[-1].blocks if chapters else []
    length = len(last)
    with draft.problems.collect():
        read_file(draft, file, source, chapters)
    entries = [
        dict(islice(register.items(), size, None))
        for register, size in zip(_registers(draft), sizes, strict=True)
    ]
    own, answers = draft.printed, draft.answers
    printed |= own
    draft.printed, draft.answers = printed, {}
    return _Reading(
        str(source),
        start,
        answers,
        entries,
        draft.terms[terms:],
        draft.marks[marks:],
        own,
        draft.repeated - repeated,
        list(draft.problems),
        last[length:],
        _copies(chapters[count:]),
        [chapter.title for chapter in chapters[count - (len(last) > length) :]],
        (tuple(draft.headings), draft.places.chapter),
    )


def _repeat(reading: _Reading, draft: Draft, chapters: list[OpenChapter]) -> None:
    for register, entries in zip(_registers(draft), reading.entries, strict=True):
        register.update(entries)
    draft.terms += reading.terms
    draft.marks += reading.marks
    draft.printed |= reading.printed
    draft.seen.update(reading.answers)
    draft.repeated += reading.repeated
    draft.problems.add(*reading.warnings)
    if reading.continued:
        chapters[-1].blocks += reading.continued
    chapters += _copies(reading.chapters)
    headings, draft.places.chapter = reading.ending
    draft.headings = list(headings)


def _copies(chapters: list[OpenChapter]) -> list[OpenChapter]:
    return [replace(chapter, blocks=list(chapter.blocks)) for chapter in chapters]
