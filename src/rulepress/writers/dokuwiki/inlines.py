"""Running text, always as one line of markup."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple
from urllib.parse import quote

from msgspec import Struct

from rulepress.document import tree as t
from rulepress.writers.dokuwiki.escape import embed, escape, link, one_line
from rulepress.writers.dokuwiki.media import Media
from rulepress.writers.dokuwiki.places import Outline, Places

BREAK = "\\\\ "
_MONOSPACE = "''"
_MARKS = {"strong": "**", "emphasis": "//", "strike": "<del>", "tag": _MONOSPACE}
_MAIL = re.compile(
    r"mailto:([\w.+-]*[\w+-]@(?:[a-z0-9][a-z0-9-]*\.)+[a-z]{2,}(?:\?.*)?)", re.I | re.A
)


class _Run(NamedTuple):
    """A stretch with one set of styles and one link, since a link's label can hold no markup."""

    content: str
    marks: tuple[str, ...] = ()
    target: str = ""
    is_markup: bool = False


class InlineWriter(Struct):
    outline: Outline
    places: Places
    media: Media
    #: Writes a footnote's blocks as one line.
    flatten: Callable[[t.Blocks], str]
    _in_footnote: bool = False

    def write(self, inlines: t.Inlines) -> str:
        runs = _tidy(self._runs(inlines, (), ""))
        # Backwards, because how a word must be protected depends on the markup after it.
        pieces = ["))" if self._in_footnote else ""]
        open_marks: tuple[str, ...] = ()
        for run in reversed(runs):
            if change := _change_marks(run.marks, open_marks):
                pieces.append(change)
            pieces.append(_markup(run, pieces[-1]))
            open_marks = run.marks
        return _change_marks((), open_marks) + "".join(reversed(pieces[1:]))

    def bold(self, inlines: t.Inlines) -> str:
        return self.write((t.Styled("strong", inlines),))

    def italic(self, inlines: t.Inlines) -> str:
        return self.write((t.Styled("emphasis", inlines),))

    def _runs(self, inlines: t.Inlines, marks: tuple[str, ...], target: str) -> Iterator[_Run]:
        for node in inlines:
            match node:
                case t.Text():
                    yield _Run(node.text, marks, target)
                case t.Code():
                    yield _Run(node.text, _with(marks, _MONOSPACE), target)
                case t.Styled():
                    yield from self._runs(node.children, _with(marks, _MARKS[node.style]), target)
                case t.Ref():
                    address = self.places.address(node.target, node.span)
                    yield from self._runs(node.children, marks, address)
                case t.Link():
                    address = _address(node.url)
                    yield from self._runs(node.children, marks, address)
                    if not address:
                        yield _Run(f" ({node.url})", marks)
                case t.Anchor():
                    self.outline.mark(node.anchor)
                case t.Boxes():
                    yield _Run("☒" * node.filled + "☐" * (node.count - node.filled), marks, target)
                case t.LineBreak():
                    yield _Run(BREAK, marks, is_markup=True)
                case t.Footnote():
                    yield from self._footnote(node)
                case t.Die():
                    picture = embed(f"{self.media.die(node)}?22&nolink", str(node.face))
                    yield _Run(picture, marks, target, is_markup=True)
                case t.Image():
                    picture = embed(f"{self.media.image(node.path)}?0x22&nolink", node.alt)
                    yield _Run(picture, marks, target, is_markup=True)

    def _footnote(self, note: t.Footnote) -> Iterator[_Run]:
        nested, self._in_footnote = self._in_footnote, True
        text = self.flatten(note.children)
        self._in_footnote = nested
        if text:
            # A footnote cannot hold another, so the inner one stands in brackets.
            yield _Run(f" [ {text} ] " if nested else f"(({text}))", is_markup=True)


def _with(marks: tuple[str, ...], mark: str) -> tuple[str, ...]:
    return marks if mark in marks else (*marks, mark)


def _tidy(runs: Iterator[_Run]) -> list[_Run]:
    """Join neighbours, which could spell markup between them, and trim both ends."""
    tidy: list[_Run] = []
    for (marks, target, is_markup), alike in groupby((r for r in runs if r.content), _kind):
        if is_markup:
            tidy += alike
        else:
            tidy.append(_Run(one_line("".join(run.content for run in alike)), marks, target))
    for end, strip in ((0, str.lstrip), (-1, str.rstrip)):
        while tidy and tidy[end].content == (BREAK if tidy[end].is_markup else " "):
            del tidy[end]
        if tidy:
            tidy[end] = tidy[end]._replace(content=strip(tidy[end].content, " "))
    return tidy


def _kind(run: _Run) -> tuple[tuple[str, ...], str, bool]:
    return run.marks, run.target, run.is_markup


def _markup(run: _Run, following: str) -> str:
    if run.is_markup and not run.target:
        return run.content
    if run.is_markup:
        # A picture with these in its title cannot be a link's label, so the link follows it.
        if "}" in run.content[:-2] or "]]" in run.content:
            return run.content + link(run.target, "↗")
        return f"[[{run.target}|{run.content}]]"
    if run.target:
        return link(run.target, run.content)
    return escape(run.content, following, whole=_MONOSPACE in run.marks)


def _change_marks(old: tuple[str, ...], new: tuple[str, ...]) -> str:
    shared = 0
    while shared < min(len(old), len(new)) and old[shared] == new[shared]:
        shared += 1
    closing = (mark.replace("<", "</") for mark in reversed(old[shared:]))
    return "".join((*closing, *new[shared:]))


def _address(url: str) -> str:
    """The URL as a wiki link takes it, or nothing if the wiki would not follow it."""
    url = quote(url, safe="%/:?#[]@!$&'()*+,;=~", errors="replace").replace("]]", "%5D%5D")
    if mail := _MAIL.fullmatch(url):
        return mail[1]
    return url if url.lower().startswith(("http://", "https://")) else ""
