"""The game being edited: its last good rules and book, and what is wrong with it now."""

import traceback
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from threading import Event

from msgspec import Struct, field
from msgspec.structs import replace

from rulepress.diagnostics import GameError, Problem, UsageError
from rulepress.document.book import make_book
from rulepress.document.memory import Memory
from rulepress.document.tree import Book
from rulepress.model.design import FONT_SUFFIXES
from rulepress.model.folder import MARKDOWN, RULE_FOLDERS, YAML, GameFolder
from rulepress.model.game import Game
from rulepress.model.load import compiled, load_game
from rulepress.model.reloading import Affected, Reloader
from rulepress.model.strays import stray_files
from rulepress.pipeline.failures import system_errors
from rulepress.pipeline.outputs import Request
from rulepress.pipeline.proof import proven_book
from rulepress.resources import TEMPLATES
from rulepress.web.lanes import Lane
from rulepress.web.watching import stamps
from rulepress.writers.fonts import book_fonts
from rulepress.writers.templates import forget_templates

_TEXTS = (*YAML, *MARKDOWN)
#: Seconds that a browser has for fetching a glimpse, before the rest of the work slows it.
_HEAD_START = 0.1
_ASSETS = (".png", ".jpg", ".jpeg", ".svg", *FONT_SUFFIXES)


class State(Struct, frozen=True):
    """It is replaced as a whole, so any thread may look at it."""

    #: The last rules that loaded, and the last book that had no error.
    game: Game | None = None
    book: Book | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    problems: tuple[Problem, ...] = ()
    #: These count the loads of the rules, and the good books.
    loads: int = 0
    edition: int = 0
    #: Counts the changes to templates, pictures and fonts.
    refits: int = 0
    #: While edited rules are still being proven: a book of which only the page on show is new.
    glimpse: Book | None = None


class Workshop:
    def __init__(self, path: Path, request: Request) -> None:
        self.folder = GameFolder(path)
        self.request = request
        self.lane = Lane()
        self.state = State(options=dict(request.options))
        #: Called with each new state.
        self.listeners: list[Callable[[State], None]] = []
        self.template_folders = [f.resolve() for f in (TEMPLATES, request.templates) if f]
        self._on_show, self._fetched = "", Event()
        self._rules: object = None
        self._chapters: object = None
        self._fittings = self._read_fittings()
        self._reloader, self._memory = Reloader(path), Memory()

    def start(self) -> None:
        """Raises UsageError for an option that the game does not have."""
        self._update(forget=True, forgiving=False)

    def changed(self) -> None:
        """Finds out by itself what has changed, since a watch can miss a file."""
        before, self._fittings = self._fittings, self._read_fittings()
        if before != self._fittings:
            forget_templates()
        self._update(forget=before != self._fittings)

    def switch(self, options: Mapping[str, str]) -> None:
        with self.lane.lock:
            self.state = replace(self.state, options={**self.state.options, **options})
            self._update(forget=False)

    def showing(self, title: str) -> None:
        """Any thread may tell which chapter a browser has just fetched."""
        self._on_show = title
        self._fetched.set()

    def _update(self, forget: bool, forgiving: bool = True) -> None:
        with self.lane.lock:
            saves = stamps([self.folder.path], _TEXTS)
            try:
                with system_errors():
                    if not self._remake(forget, forgiving):
                        return
            except GameError as failure:
                if isinstance(failure, UsageError) and not forgiving:
                    raise
                self._fail(failure.problems)
            except Exception as failure:  # The next save must still be seen.
                traceback.print_exc()
                self._fail([Problem(f"rulepress itself failed: {failure!r}")])
            if saves != stamps([self.folder.path], _TEXTS):
                self._rules = self._chapters = None  # It is in doubt which text was used.
            self._tell(glimpse=None)

    def _tell(self, glimpse: Book | None) -> None:
        self.state = replace(self.state, glimpse=glimpse)
        for listener in self.listeners:
            listener(self.state)

    def _fail(self, problems: Iterable[Problem]) -> None:
        self._chapters = None
        self.state = replace(self.state, problems=tuple(problems))

    def _remake(self, forget: bool, forgiving: bool) -> bool:
        """Whether anything had changed."""
        rules, chapters = self._read_rules(), self._read_chapters()
        if forget:
            self._memory.forget_chapters()
            self.state = replace(self.state, refits=self.state.refits + 1)
        elif (rules, chapters) == (self._rules, self._chapters):
            return False
        game = self.state.game
        if rules != self._rules or not game:
            self._rules = None
            game, affected = self._load(forgiving)
            self._memory.revise(game, affected)
            if self._on_show and self._chapters:
                self._show_first(game)
            self.state = replace(self.state, game=compiled(game), loads=self.state.loads + 1)
            self._rules = rules
        book, verdict = proven_book(game, self._memory)
        book_fonts(book)
        self._chapters = chapters
        edition = self.state.edition + 1
        self.state = replace(self.state, book=book, problems=verdict.warnings, edition=edition)
        return True

    def _show_first(self, game: Game) -> None:
        """Renew the page on show, with only the rules that it needs compiled and nothing proven."""
        # A faulty rule can fail here in any way. What follows reports it as it should be.
        with suppress(Exception), self._memory.caring_only_for(self._on_show):
            glimpse = make_book(game, None, self._memory.replays, self._memory)
            self._fetched.clear()
            self._tell(glimpse)
            if not self._fetched.wait(_HEAD_START):
                self._on_show = ""

    def _read_fittings(self) -> object:
        return stamps(self.template_folders), stamps([self.folder.path], _ASSETS)

    def _read_rules(self) -> object:
        contents = self._contents(self.folder.game_files(), RULE_FOLDERS)
        return contents, stray_files(self.folder), self.state.options

    def _read_chapters(self) -> object:
        return self._contents([], ["book"])

    def _contents(self, names: list[str], folders: Iterable[str]) -> object:
        try:
            names = [*names, *(name for f in folders for name in self.folder.files(f, *_TEXTS))]
            return {name: self.folder.read_bytes(name) for name in names}
        except GameError:
            return object()  # Equal to nothing. Loading will report it among any other problems.

    def _load(self, forgiving: bool) -> tuple[Game, Affected | None]:
        try:
            return self._reloader.load(self.state.options)
        except UsageError:
            if not forgiving:
                raise
        # An edit has removed or renamed an option that was switched.
        known = load_game(self.folder.path).info.options
        offered = {(str(n), c.lower()) for n, option in known.items() for c in option.choices}
        kept = {n: v for n, v in self.state.options.items() if (n, v.lower()) in offered}
        self.state = replace(self.state, options=kept)
        return self._reloader.load(kept)
