"""What is gathered while one book is read. `memory.py` must know all that a chapter adds."""

from __future__ import annotations  # Or a field would load its lazily imported type.

import os
import posixpath
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from msgspec import Struct, field

from rulepress.diagnostics import Problems, Source, Span, error
from rulepress.document import tree as t
from rulepress.document.calls import Call
from rulepress.document.images import check_image
from rulepress.document.markdown.syntax import Dialect
from rulepress.document.places import Places, Rank
from rulepress.document.words import Words
from rulepress.language.values import Value
from rulepress.model.game import Game
lazy from rulepress.analysis.replay import Replay
lazy from rulepress.document.markdown.reader import Reader

#: How many pieces of text, cells and so on a book may print for a second time.
MAX_REPEATED = 100_000


class Calls(Struct, frozen=True, dict=True):
    """What `{{ }}` can call besides the rules' own functions."""

    inlines: Mapping[str, Callable[[Call, Reader], t.Inlines]]
    blocks: Mapping[str, Callable[[Call, Reader], t.Blocks]]

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset([*self.inlines, *self.blocks])


class Draft(Struct, dict=True):
    game: Game
    words: Words
    calls: Calls
    problems: Problems
    replays: dict[str, Replay] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    terms: list[t.Definition] = field(default_factory=list)
    #: Term, subentry and anchor.
    marks: list[tuple[str, str, str]] = field(default_factory=list)
    #: The levels, as written, of the headings that the current one stands under.
    headings: list[int] = field(default_factory=list)
    #: Printed rules that have no anchor of their own, by kind and name.
    printed: set[tuple[str, str]] = field(default_factory=set)
    #: The expressions that have been worked out outside any rule.
    values: dict[str, Value] = field(default_factory=dict)
    depth: int = 0
    _open: set[str] = field(default_factory=set)
    #: The rules, blocks, footnotes and pictures met so far, and what `is_new` first said of each.
    seen: set[Hashable] = field(default_factory=set)
    answers: dict[Hashable, bool] = field(default_factory=dict)
    #: The size of all that has been printed for a second time.
    repeated: int = 0
    _overflow: Span | None = None

    @cached_property
    def places(self) -> Places:
        return Places(self.problems, [name for known in self.rules.values() for name in known])

    @cached_property
    def rules(self) -> dict[str, Mapping[Source, Any]]:
        """Everything that a block can print. Of several with one name, a link takes the first."""
        rules = self.game.rules
        return {
            "move": rules.moves,
            "procedure": rules.procedures,
            "table": rules.tables,
            "track": rules.tracks,
            "list": rules.lists,
            "example": rules.examples,
            "character": rules.characters,
            "option": self.game.info.options,
            "ruling": rules.rulings,
        }

    @cached_property
    def dialect(self) -> Dialect:
        marks = ("quote_open", "quote_close", "inner_quote_open", "inner_quote_close")
        return Dialect(tuple(self.words[mark] for mark in marks), frozenset(self.calls.blocks))

    def heading_level(self, written: int) -> int:
        """The level to print, with none skipped, as tagged PDFs and screen readers need."""
        self.headings = [*(level for level in self.headings if level < written), written]
        return len(self.headings) + 1

    def is_new(self, key: Hashable) -> bool:
        """Apart from headings, this is all that a chapter file learns of those before it."""
        new = key not in self.seen
        self.seen.add(key)
        self.answers.setdefault(key, new)
        return new

    def index(self, anchor: str, term: str, subentry: str = "") -> None:
        self.marks.append((term, subentry, anchor))

    def prints(self, kind: str, name: str, title: str, group: str = "", listed: bool = True) -> str:
        """Note that a rule is printed here, index it, also under a `group`, and anchor it."""
        anchor = self.places.add(title, Rank.RULE, wish=f"{kind}-{name}")
        if self.is_new((kind, str(name))):
            self.places.rules[kind, str(name)] = anchor
        if listed:
            self.index(anchor, title)
        if group:
            self.index(anchor, self.words[group], title)
        return anchor

    def add_image(self, path: str, span: Span | None, beside: str = "") -> str:
        """Take a picture from beside a chapter file, or else from the game's folder."""
        near = posixpath.normpath(posixpath.join(posixpath.dirname(beside), path))
        far, folder = posixpath.normpath(path), self.game.folder
        name = near if far.startswith("..") or os.path.lexists(folder.path / near) else far
        if name not in self.files:
            data = self.read_file(name, span)
            check_image(name, data, span)
            self.files[name] = data
        self.is_new(("picture", name))  # It matters which chapter file took it in.
        return name

    def read_file(self, name: str, span: Span | None) -> bytes:
        if posixpath.isabs(name) or name.startswith("../"):
            hint = "copy the file into the folder and give its path from there"
            raise error(f"`{name}` leads outside the game's folder", span, hint)
        return self.game.folder.read_bytes(name, span)

    @contextmanager
    def placing(self, call: Call) -> Iterator[list[t.Block]]:
        """Guards against blocks that place themselves, or each other without end."""
        key = f"{call.name}({', '.join(call.arguments)})"
        if key in self._open:
            hint = "use `ref(...)` to point to it"
            raise error(f"`{key}` is placed inside itself", call.span, hint)
        self.check_repeats(call.span)
        self._open.add(key)
        placed: list[t.Block] = []
        try:
            yield placed
        finally:
            self._open.remove(key)
        self.count_repeats(key, tuple(placed))

    def count_repeats(self, key: Hashable, blocks: t.Blocks) -> None:
        if not self.is_new(key):
            sizes = (len(n.text) // 80 if isinstance(n, t.Text) else 0 for n in t.walk(blocks))
            self.repeated += 1 + sum(size + 1 for size in sizes)

    def check_repeats(self, span: Span | None) -> None:
        if self.repeated > MAX_REPEATED:
            message = f"the book repeats more than {MAX_REPEATED:,} pieces, which is the limit"
            # One message is enough, however many blocks follow.
            self._overflow = self._overflow or span
            raise error(message, self._overflow, "print it once, and point to it with `ref(...)`")
