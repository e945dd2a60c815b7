"""Anchors and the links to them.

While a book is read, both hold stand-ins. `resolve` names every anchor at once, so that an
author's own ids come first, and then points each link at one.
"""

import posixpath
import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import count

from msgspec import Struct, field
from msgspec.structs import replace
lazy from anyascii import anyascii

from rulepress.diagnostics import Problems, Span, suggest
from rulepress.document import tree as t
from rulepress.document.compose import line, rewrite

MAX_SLUG = 60
MAX_HINTS = 50
_ANCHORED = (t.Anchor, t.Heading, t.Table, t.Figure, t.Box, t.Definition)


def slug(title: str) -> str:
    if not title.isascii():
        title = anyascii(title)
    words = re.sub(r"[^a-z0-9]+", "-", title.lower().replace("'", ""))
    return words.strip("-")[:MAX_SLUG].rstrip("-") or "section"


class Rank(IntEnum):
    """Who keeps an anchor that several want."""

    CHOSEN = 0
    CHAPTER = 1
    RULE = 2
    HEADING = 3
    TERM = 4
    MARK = 5


class Place(Struct):
    title: str
    wish: str
    rank: Rank
    file: str
    span: Span | None
    chapter: str
    anchor: str = ""


class Wanted(Struct, frozen=True):
    """What a link asks for: a rule, or else a heading or a term by its anchor."""

    anchor: str
    file: str = ""
    #: The chapter file, if the link names one.
    path: str = ""
    rule: tuple[str, str] | None = None
    #: The book made this link by itself, so it is no fault if it leads nowhere.
    optional: bool = False


class Places(Struct):
    problems: Problems
    #: What a misspelt link may have meant, besides an anchor.
    rule_names: list[str]
    #: The anchor that the current chapter wishes for.
    chapter: str = ""
    #: Where each rule, by kind and name, is first printed.
    rules: dict[tuple[str, str], str] = field(default_factory=dict)
    #: Where each chapter file starts.
    files: dict[str, str] = field(default_factory=dict)
    #: The anchors that `resolve` has met.
    resolved: set[str] = field(default_factory=set)
    #: The file being read, and how many stand-ins it has. An edit renumbers no other file's.
    scope: tuple[str, Iterator[int]] = field(default_factory=lambda: ("", count()))
    places: dict[str, Place] = field(default_factory=dict)
    wanted: dict[str, Wanted] = field(default_factory=dict)
    _named: dict[tuple[str, str], Place] = field(default_factory=dict)
    hints: int = 0

    def add(
        self,
        title: str,
        rank: Rank,
        file: str = "",
        span: Span | None = None,
        chosen: str | None = None,
        wish: str = "",
    ) -> str:
        """A stand-in for the anchor of a new place."""
        key, wish = self._key("@"), slug(chosen or wish or title)
        if rank == Rank.CHAPTER:
            self.chapter = wish
        rank = Rank.CHOSEN if chosen else rank
        self.places[key] = Place(title, wish, rank, file, span, self.chapter)
        if file:
            self.files.setdefault(file, key)
        return key

    def refer(self, wanted: Wanted, words: t.Inlines, page: bool, span: Span | None) -> t.Ref:
        """A link; without `words`, it will print the title of what it finds."""
        key = self._key("?")
        self.wanted[key] = wanted
        return t.Ref(key, words, page, span)

    def _key(self, mark: str) -> str:
        file, numbers = self.scope
        return f"{mark}{next(numbers)} {file}"

    def link(self, file: str, path: str, anchor: str, words: t.Inlines, span: Span | None) -> t.Ref:
        return self.refer(Wanted(anchor, file, path), words, False, span)

    def anchor(self, key: str) -> str:
        return self.places[key].anchor

    def name_anchors(self) -> None:
        taken: dict[str, Place] = {}
        counts: dict[str, int] = {}
        ranked = sorted(self.places.values(), key=lambda place: place.rank)
        for place in ranked:
            place.anchor = ""
            if (first := taken.setdefault(place.wish, place)) is place:
                place.anchor = place.wish
            elif place.rank == Rank.CHOSEN and first.span != place.span:
                message = f"the id `#{place.wish}` is already used at {first.span}"
                self.problems.error(message, place.span, "give each heading an id of its own")
        for place in ranked:
            # Its chapter tells a namesake apart, so edits to other chapters do not renumber it.
            stem = "-".join(dict.fromkeys(filter(None, (place.chapter, place.wish))))
            while not place.anchor:
                number = counts[stem] = counts.get(stem, 0) + 1
                name = stem if number == 1 else f"{stem}-{number}"
                place.anchor = name if taken.setdefault(name, place) is place else ""
        for place in ranked:
            if place.rank != Rank.MARK:
                for name in (place.anchor, place.wish):
                    self._named.setdefault((place.file, name), place)
                self._named["", place.anchor] = place

    def resolve[Nodes: (t.Inlines, t.Blocks)](self, nodes: Nodes, strict: bool = True) -> Nodes:
        """Replace the stand-ins. Unless `strict`, a link that leads nowhere is just text."""
        return rewrite(nodes, lambda node: self.settle(node, strict))

    def settle(self, node: t.Node, strict: bool = True) -> tuple[t.Node, ...]:
        """What takes the place of one node."""
        if isinstance(node, t.Ref):
            return self._follow(node, strict)
        if isinstance(node, _ANCHORED) and node.anchor:
            self.resolved.add(self.anchor(node.anchor))
            return (replace(node, anchor=self.anchor(node.anchor)),)
        return (node,)

    def _follow(self, ref: t.Ref, strict: bool) -> t.Inlines:
        wanted = self.wanted.get(ref.target)
        place = self._find(wanted) if wanted else self.places[ref.target]
        if place:
            return (t.Ref(place.anchor, ref.children or line(place.title), ref.page, ref.span),)
        assert wanted
        if strict and not wanted.optional:
            self._report(wanted, ref.span)
        return ref.children or line(wanted.anchor)

    def _file(self, wanted: Wanted) -> str:
        beside = posixpath.join(posixpath.dirname(wanted.file) or "book", wanted.path)
        return posixpath.normpath(beside) if wanted.path else wanted.file

    def _find(self, wanted: Wanted) -> Place | None:
        if wanted.rule in self.rules:
            return self.places[self.rules[wanted.rule]]
        file, name = self._file(wanted), slug(wanted.anchor)
        if wanted.path and not wanted.anchor:
            return self.places.get(self.files.get(file, ""))
        here = self._named.get((file, name))
        return here if wanted.path else here or self._named.get(("", name))

    def _report(self, wanted: Wanted, span: Span | None) -> None:
        file = self._file(wanted)
        if wanted.rule:
            kind, name = wanted.rule
            message = f"the book never prints the {kind} `{name}`, so this cannot link to it"
            block = {"track": "tracks", "list": "fields"}.get(kind, kind)
            call = f"{kind}s()" if kind in ("ruling", "option") else f"{block}({name})"
            self.problems.warn(message, span, f"place it with `{{{{ {call} }}}}`")
        elif wanted.path and file not in self.files:
            folder = posixpath.dirname(wanted.file) or "book"
            known = (posixpath.relpath(other, folder) for other in self.files)
            message = f"the book has no chapter file `{wanted.path}`"
            self.problems.error(message, span, suggest(wanted.path, known))
        else:
            message = f"{wanted.path or 'the book'} has nothing called `{wanted.anchor}` to link to"
            self.problems.error(message, span, self._closest(wanted, file))

    def _closest(self, wanted: Wanted, file: str) -> str:
        # Each hint searches the whole book, so a book full of broken links gets only the first.
        self.hints += 1
        if self.hints > MAX_HINTS:
            return ""
        names = [name for at, name in self._named if at == (file if wanted.path else "")]
        return suggest(wanted.anchor, names if wanted.path else names + self.rule_names)
