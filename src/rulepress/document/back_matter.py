"""The glossary and the index."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from rulepress.document import tree as t
from rulepress.document.alphabet import alphabetical
from rulepress.document.blocks.common import title_of
from rulepress.document.chapters import OpenChapter, open_chapter
from rulepress.document.compose import rewrite
from rulepress.document.draft import Draft
from rulepress.document.markdown.reader import Reader
from rulepress.document.places import Rank, Wanted

_SINGULARS = ((r"s\b", ""), (r"es\b", ""), (r"ies\b", "y"))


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
    if isinstance(node, (t.Anchor, t.Footnote)):
        return ()
    if isinstance(node, t.Heading):
        return (t.Paragraph((t.Styled("strong", node.children),)),)
    if isinstance(node, (t.Table, t.Figure, t.Box, t.Definition)):
        return (replace(node, anchor=""),)
    return (node,)


def _filed(title: str, articles: list[str]) -> str:
    """A title such as "The Long Road" is looked up as "Long Road, The"."""
    first, _, rest = title.partition(" ")
    return (
        f"{rest[:1].upper()}{rest[1:]}, {first}"
        if rest and first.casefold() in articles
        else str(title)
    )


def _join_plurals(targets: dict[str, dict[str, dict[str, None]]], draft: Draft) -> None:
    """The table "Abilities" joins the entry of the term "Ability"."""
    rules = draft.places.rules.items()
    tables = {draft.places.anchor(key) for (kind, _), key in rules if kind in ("table", "list")}
    terms = {term.casefold(): term for term in targets}
    for term, below in list(targets.items()):
        if set(below) == {""} and tables.issuperset(below[""]):
            singulars = (re.sub(*rule, term.casefold(), count=1) for rule in _SINGULARS)
            single = next((terms[s] for s in singulars if terms.get(s, term) != term), None)
            if single in targets:
                targets[single].setdefault("", {}).update(targets.pop(term)[""])


def make_index(draft: Draft, present: set[str]) -> t.Index:
    """Entries that differ only in case are one. Call it once the anchors are named."""
    articles = draft.words["articles"].casefold().replace(",", " ").split()
    spelled: dict[str, str] = {}
    targets: dict[str, dict[str, dict[str, None]]] = {}
    for term, subentry, key in draft.marks:
        if (anchor := draft.places.anchor(key)) in present:
            term, subentry = (
                spelled.setdefault(w.casefold(), _filed(w, articles)) for w in (term, subentry)
            )
            targets.setdefault(term, {}).setdefault(subentry, {})[anchor] = None
    _join_plurals(targets, draft)

    def entry(term: str) -> t.IndexEntry:
        below = targets[term]
        subentries = (sub for sub in sorted(below, key=alphabetical) if sub)
        inner = tuple(t.IndexEntry(sub, tuple(below[sub])) for sub in subentries)
        return t.IndexEntry(term, tuple(below.get("", ())), inner)

    return t.Index(tuple(map(entry, sorted(filter(None, targets), key=alphabetical))))
