"""From chapter files, or from the rules alone, to numbered chapters."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from pathlib import PurePosixPath

from msgspec import Struct, field

from rulepress.diagnostics import Source, Span
from rulepress.document import tree as t
from rulepress.document.blocks.steps import has_words
from rulepress.document.compose import settle_marks
from rulepress.document.draft import Draft
from rulepress.document.markdown.front_matter import FrontMatter, read_front_matter
from rulepress.document.markdown.parsing import Element
from rulepress.document.markdown.reader import Reader
from rulepress.document.places import Rank


class OpenChapter(Struct):
    title: str
    anchor: str
    appendix: bool = False
    blocks: list[t.Block] = field(default_factory=list)
    #: The glossary and the index have no number.
    numbered: bool = True


FileReader = Callable[[Draft, str, Source, list[OpenChapter]], None]


def read_chapters(draft: Draft, read: FileReader) -> list[OpenChapter]:
    chapters: list[OpenChapter] = []
    folder = draft.game.folder
    files = folder.chapter_files()
    outside = draft.places.scope
    for file in files:
        draft.places.scope = file, count()
        with draft.problems.collect():
            read(draft, file, folder.read_text(file), chapters)
    draft.places.scope = outside
    if not files:
        for key, appendix, calls in _outline(draft):
            chapter = open_chapter(draft, draft.words[key], appendix)
            source = Source("\n\n".join(f"{{{{ {call} }}}}" for call in calls), Span(""))
            chapter.blocks += Reader(draft).blocks(source)
            chapters += [chapter] if chapter.blocks else []
    return chapters


def open_chapter(
    draft: Draft, title: str, appendix: bool = False, file: str = "", heading: Element | None = None
) -> OpenChapter:
    draft.headings = []
    span, chosen = (heading.span, heading.token.meta.get("id")) if heading else (None, None)
    return OpenChapter(title, draft.places.add(title, Rank.CHAPTER, file, span, chosen), appendix)


def read_file(draft: Draft, file: str, source: Source, chapters: list[OpenChapter]) -> None:
    front = read_front_matter(source, draft.problems)
    if not draft.game.holds(front.when):
        return
    parsed = Reader(draft).parse(source, front.lines)
    reader = Reader(draft, file=file, footnotes=parsed.footnotes)
    starts = [at for at, element in enumerate(parsed.elements) if _is_heading(element, "h1")]
    lead = parsed.elements[: starts[0] if starts else None]
    if lead:
        continues = chapters and chapters[-1].appendix == front.appendix and not front.title
        if not (continues and _is_heading(lead[0])):
            chapters.append(open_chapter(draft, _title(reader, front), front.appendix, file))
        chapters[-1].blocks += reader.read(lead)
    elif front.title and starts and front.title != parsed.elements[0].children[0].token.content:
        hint = "remove `title`, or the `#` heading"
        draft.problems.error("this chapter has two titles", front.title.span, hint)
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        heading = parsed.elements[start]
        words: t.Inlines = ()
        marks: t.Blocks = ()
        with draft.problems.collect():
            words, marks = reader.title(heading)
        if any(isinstance(node, t.Footnote) for node in t.walk(words)):
            hint = "move it to the first paragraph"
            draft.problems.error("a chapter's title cannot have a footnote", heading.span, hint)
        chapter = open_chapter(draft, t.plain_text(words), front.appendix, file, heading)
        chapter.blocks += settle_marks((*marks, *reader.read(parsed.elements[start + 1 : end])))
        chapters.append(chapter)


def _is_heading(element: Element, tag: str = "h") -> bool:
    return element.token.type == "heading_open" and element.token.tag.startswith(tag)


def _title(reader: Reader, front: FrontMatter) -> str:
    """For text that no `#` heading stands over: `01-how-to-play.md` gives "How to play"."""
    stem = PurePosixPath(reader.file).stem
    name = re.sub(r"[-_\s]+", " ", re.sub(r"^[\d\W_]+", "", stem) or stem).strip()
    return t.plain_text(reader.line(front.title)) or name[:1].upper() + name[1:]


def _outline(draft: Draft) -> Iterator[tuple[str, bool, list[str]]]:
    """The book of a game that has rules but no chapters yet."""
    rules = draft.game.rules

    def each(block: str, names: Iterable[str]) -> list[str]:
        return [f'{block}("{name}")' for name in names]

    yield "tracks", False, ["tracks()", *each("fields", rules.lists)]
    yield "characters", False, each("character", rules.characters)
    told = (name for name, procedure in rules.procedures.items() if has_words(procedure))
    yield "rules", False, each("procedure", told)
    yield "moves", False, ["moves()"]
    yield "tables", False, each("table", rules.tables)
    yield "examples", False, each("example", rules.examples)
    yield "options", True, ["options()"]
    yield "rulings", True, ["rulings()"]


def numbered(chapters: list[OpenChapter]) -> Iterator[tuple[OpenChapter, str]]:
    """Chapters, then appendices, then the glossary and the index."""
    counted = [chapter for chapter in chapters if chapter.numbered]
    for number, chapter in enumerate((c for c in counted if not c.appendix), 1):
        yield chapter, str(number)
    for number, chapter in enumerate((c for c in counted if c.appendix), 1):
        letters = ""
        while number:
            number, letter = divmod(number - 1, 26)
            letters = chr(ord("A") + letter) + letters
        yield chapter, letters
    yield from ((chapter, "") for chapter in chapters if not chapter.numbered)
