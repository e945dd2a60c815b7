"""The work of building one game: each writer is called only if what it is given has changed."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import cache, cached_property, partial
from pathlib import PurePosixPath

from msgspec import Struct
from msgspec.structs import replace

from rulepress.diagnostics import GameError, Problems
from rulepress.document.tree import Book
from rulepress.model.game import Game
from rulepress.pipeline import parts
from rulepress.pipeline.fingerprints import digest, digest_of, of_document, of_sources
from rulepress.pipeline.manifest import Outline, Part, Record, Verdict
from rulepress.pipeline.outline import book_key
from rulepress.pipeline.outputs import SHEETS, Output, writer
from rulepress.pipeline.progress import Progress
from rulepress.pipeline.proof import proven_book
from rulepress.pipeline.result import Built, refuse_warnings
from rulepress.pipeline.target import Target
from rulepress.pipeline.workers import Workers
from rulepress.writers.downloads import latex_download, pdf_download
from rulepress.writers.settings import Download, Files, Settings

_Work = Callable[[], parts.Made]


class _Call(Struct, frozen=True):
    output: str
    key: str
    #: What a download link calls it.
    title: str
    future: Future[parts.Made]

    @property
    def made(self) -> parts.Made:
        return self.future.result()


class Job:
    """Call `start`, `offer` and `finish` in turn. Each raises GameError if the build fails."""

    def __init__(self, target: Target, workers: Workers, progress: Progress) -> None:
        self._target, self._request = target, target.request
        self._workers, self._progress = workers, progress
        self._calls: list[_Call] = []
        self._missing: dict[str, parts.Unavailable] = {}
        self._downloads: tuple[Download, ...] = ()

    def start(self) -> None:
        """Verify the game, and set going the writers that wait for no other."""
        target = self._target
        with self._progress.step(f"{target.folder.name}: verifying"):
            game, self._reads = parts.open_game(target.folder.path, self._request)
            self._game = game
            # The sheets need no book, so another core can set them while this one makes it.
            if self._workers.parallel:
                self._start_sheets(game)
            self._verdict = self._prove()
            if self._request.strict:
                refuse_warnings(self._verdict)
        self._start_books()
        if not self._workers.parallel:
            self._start_sheets(game)

    def offer(self) -> None:
        """Wait for those, and set going the writers that offer their files for download."""
        if self._request.downloads:
            self._rehearse_downloads()
        self._wait()
        if self._request.downloads:
            order = list(self._request.needed)
            calls = sorted(self._calls, key=lambda call: order.index(call.output))
            self._downloads = tuple(link for call in calls for link in self._links(call))
        settings = replace(self._request.settings, downloads=self._downloads)
        for name, output in self._request.needed.items():
            if output.attach:
                self._start_book(name, output, settings)

    def finish(self) -> Built:
        """Wait for the rest, and only then touch the output folder."""
        self._wait()
        # A file saved during the build may have reached some writers and not others.
        steady = self._target.sources == of_sources(self._target.folder)
        records: dict[str, Record] = {}
        files: Files = {}
        for name, output in self._request.wanted.items():
            if name not in self._missing:
                own, record = self._gather(name, output)
                records[name] = record if steady else Record(record.files)
                files |= own
        destination, verdict = self._target.destination, self._verdict
        written, removed = destination.update(records, files) if records else ([], [])
        missing = (problem for failure in self._missing.values() for problem in failure.problems)
        return Built(
            destination.folder,
            (*verdict.warnings, *missing),
            verdict.examples,
            verdict.claims,
            {name: sorted(record.files) for name, record in records.items()},
            written,
            removed,
        )

    def cancel(self) -> None:
        for call in self._calls:
            call.future.cancel()

    @cached_property
    def _book(self) -> Book:
        return proven_book(self._game)[0]

    def _prove(self) -> Verdict:
        key = book_key(self._target)
        if not self._game.warnings and (known := self._target.recall_book(key)):
            self._outline, verdict = known
            self._reads |= self._outline.reads
            return verdict

        def take(book: Book) -> None:
            self._book, reads = book, {**self._reads}
            self._outline = Outline(key, of_document(book), reads, book.title, {**book.words})
            if self._workers.parallel:
                self._start_books()

        return proven_book(self._game, early=take)[1]

    def _start_books(self) -> None:
        started = {call.output for call in self._calls}
        for name, output in self._request.needed.items():
            if name not in (SHEETS, *started) and not output.attach:
                self._start_book(name, output, self._request.settings)

    def _start_sheets(self, game: Game) -> None:
        if SHEETS not in self._request.needed:
            return
        rules = game.rules.model_copy(update={"sheets": dict.fromkeys(game.rules.sheets)})
        rest = digest_of(game.name, game.info, game.options, rules)

        @cache
        def handed_over() -> Callable[[], Game]:
            return parts.packed(game) if self._workers.parallel else lambda: game

        def work(name: str) -> _Work:
            return partial(parts.write_sheet, handed_over(), self._request.settings, name)

        for name, sheet in game.rules.sheets.items():
            key, title = digest_of(rest, name, sheet), game.title_of(name, sheet)
            self._start(SHEETS, key, title, partial(work, str(name)))

    def _start_book(self, name: str, output: Output, settings: Settings) -> None:
        def work() -> _Work:
            return partial(parts.write_book, output.write, self._book, settings)

        engine = name == "pdf" and self._target.engine
        key = digest_of(self._outline.digest, settings.downloads, engine)
        self._start(name, key, self._outline.title, work)

    def _start(self, output: str, key: str, title: str, work: Callable[[], _Work]) -> None:
        """`work` is asked for only if the output folder lacks its result."""
        key = digest_of(self._target.tools, output, key)
        if known := self._target.recall(key):
            future: Future[parts.Made] = Future()
            future.set_result(parts.Made(*known))
        else:
            done = self._progress.begin(f"{self._target.folder.name}: {output}")
            future = self._workers.submit(work())
            future.add_done_callback(lambda _: done())
        self._calls.append(_Call(output, key, title, future))

    def _rehearse_downloads(self) -> None:
        """While a writer is still at work, import what offers the others' files, and zip those."""
        ready = [call for call in self._calls if call.future.done() and not call.future.exception()]
        links = [link for call in ready for link in self._links(call)]
        for output in self._request.needed.values():
            if output.attach:
                writer(output.attach)(links, _files_of(ready))

    def _wait(self) -> None:
        problems = Problems()
        for call in self._calls:
            failure = call.future.exception()
            if isinstance(failure, parts.Unavailable):
                self._missing[call.output] = failure
            elif isinstance(failure, GameError):
                problems.add(*failure.problems)
            elif failure:
                raise failure
        if problems.failed:
            raise GameError(*self._verdict.warnings, *problems)
        self._calls = [call for call in self._calls if call.output not in self._missing]

    def _links(self, call: _Call) -> list[Download]:
        """Each PDF of a writer, or else its main source file."""
        if call.output == "latex":
            return [latex_download(call.title, self._game.name)]
        main, *others = sorted(map(PurePosixPath, call.made.files), key=lambda p: (len(p.name), p))
        links = [pdf_download(call.title, str(main))]
        for path in others:
            word = path.stem.removeprefix(main.stem).strip("-")
            title = f"{call.title}: {self._outline.words.get(word, word)}"
            links.append(pdf_download(title, str(path)))
        return links

    def _gather(self, name: str, output: Output) -> tuple[Files, Record]:
        own = [call for call in self._calls if call.output == name]
        files = _files_of(own)
        offered = []
        if output.attach and self._downloads:
            offered = [c for c in self._calls if not self._request.needed[c.output].attach]
            files |= writer(output.attach)(self._downloads, _files_of(offered))
        used = {c.key: Part(_digests(c.made.files), c.made.reads) for c in (*own, *offered)}
        reads = self._reads | {n: seen for part in used.values() for n, seen in part.reads.items()}
        # Without a download that this machine cannot make, the output is not yet as it should be.
        stamp = "" if output.attach and self._missing else self._target.stamp
        return files, Record(_digests(files), stamp, reads, used, self._verdict, self._outline)


def _files_of(calls: list[_Call]) -> Files:
    return {name: data for call in calls for name, data in call.made.files.items()}


def _digests(files: Files) -> dict[str, str]:
    return {name: digest(data) for name, data in files.items()}
