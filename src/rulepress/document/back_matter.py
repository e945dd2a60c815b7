"""The glossary and the index."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace

from rulepress.document import tree as t
from rulepress.document.blocks.common import title_of
from rulepress.document.chapters import OpenChapter, open_chapter
from rulepress.document.compose import rewrite
from rulepress.document.draft import Draft
from rulepress.document.markdown.reader import Reader
from rulepress.document.places import Rank, Wanted


def alphabetical(term: str) -> tuple[str, str]:
    """Without regard to case, accents or opening marks, and with 2 before 10."""
    letters = unicodedata.normalize("NFKD", term.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), re.sub(r"^\W+", "", bare)), term


def add_glossary(draft: Draft, chapters: list[OpenChapter]) -> None:
    """An author's own chapter called Glossary takes the other terms in among its own."""
    title = draft.words["glossary"]
    own = next((c for c in chapters if c.title.casefold() == title.casefold()), None)
    written = [block for block in own.blocks if isinstance(block, t.Definition)] if own else []
    known = {_key(entry.term) for entry in written}
    gathered = []
    for term, meaning, place in _terms(draft):
        if _key(term) not in known:
            known.add(_key(term))
            gathered.append((term, meaning, place))
    if not gathered and not own:
        return
    chapter = own or open_chapter(draft, title)
    chapter.numbered = chapter.appendix = False
    entries = []
    for term, meaning, place in gathered:
        words = t.plain_text(term)
        anchor = draft.places.add(words, Rank.TERM, wish=f"glossary-{words}")
        entries.append(t.Definition(place, rewrite(meaning, _as_copy), anchor))
    if not any(isinstance(block, t.Heading) for block in chapter.blocks):
        chapter.blocks = [block for block in chapter.blocks if not isinstance(block, t.Definition)]
        entries += written
    chapter.blocks += sorted(entries, key=lambda entry: alphabetical(t.plain_text(entry.term)))
    chapters += [] if own else [chapter]


def _key(term: t.Inlines) -> str:
    return t.plain_text(term).casefold()


def _terms(draft: Draft) -> Iterator[tuple[t.Inlines, t.Blocks, t.Inlines]]:
    """Each term with its meaning, and the term again as a link to where the book explains it."""
    reader = Reader(draft)
    for entry in list(draft.terms):
        yield entry.term, entry.children, (t.Ref(entry.anchor, _words(entry.term)),)
    for name, track in draft.game.rules.tracks.items():
        if track.text:
            title = _words(title_of(reader, name, track))
            wanted = Wanted(name, rule=("track", name), optional=True)
            yield (
                title,
                reader.blocks(track.text),
                (draft.places.refer(wanted, title, False, None),),
            )


def _words(term: t.Inlines) -> t.Inlines:
    return (t.Text(t.plain_text(term)),)


def _as_copy(node: t.Node) -> tuple[t.Node, ...]:
    """Anchors and footnotes stay with the original."""
    if isinstance(node, t.Anchor | t.Footnote):
        return ()
    if isinstance(node, t.Heading):
        return (t.Paragraph((t.Styled("strong", node.children),)),)
    if isinstance(node, t.Table | t.Figure | t.Box | t.Definition):
        return (replace(node, anchor=""),)
    return (node,)


def make_index(draft: Draft, present: set[str]) -> t.Index:
    """Entries that differ only in case are one. Call it once the anchors are named."""
    spelled: dict[str, str] = {}
    targets: dict[str, dict[str, dict[str, None]]] = {}
    for term, subentry, key in draft.marks:
        if (anchor := draft.places.anchor(key)) in present:
            term, subentry = (spelled.setdefault(w.casefold(), str(w)) for w in (term, subentry))
            targets.setdefault(term, {}).setdefault(subentry, {})[anchor] = None

    def entry(term: str) -> t.IndexEntry:
        below = targets[term]
        subentries = (sub for sub in sorted(below, key=alphabetical) if sub)
        inner = tuple(t.IndexEntry(sub, tuple(below[sub])) for sub in subentries)
        return t.IndexEntry(term, tuple(below.get("", ())), inner)

    return t.Index(tuple(map(entry, sorted(filter(None, targets), key=alphabetical))))
