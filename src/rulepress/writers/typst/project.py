"""A book as the files of a Typst project."""

import re

from msgspec import Struct
from msgspec.structs import replace

from rulepress.diagnostics import Span, error
from rulepress.document import tree as t
from rulepress.document.compose import rewrite
from rulepress.writers.drawing.palette import palette
from rulepress.writers.settings import Files, Settings
from rulepress.writers.templates import render, template_path
from rulepress.writers.typst.art import cover_art, opener_art, tailpiece_art
from rulepress.writers.typst.blocks import BlockWriter
from rulepress.writers.typst.index import Piece, in_columns
from rulepress.writers.typst.inlines import tidy, words
from rulepress.writers.typst.metrics import PITCH, Room, height
from rulepress.writers.typst.syntax import Raw, call, joined, points, value
from rulepress.writers.typst.theme import GUTTER, MM, Theme, theme_for

TEMPLATES = ("theme.typ", "blocks.typ", "boxes.typ", "pages.typ", "cover.typ")
_IMPORTS = "".join(f'#import "/{name}": *\n' for name in TEMPLATES)
#: Ends `main.typ`. Without it, pages get no numbers, and so Typst lays them out only once.
FINAL = "#metadata(none)<rulepress:final>\n"
_PACKAGE = re.compile(r'\b(?:import|include)\s*"@')
#: Millimetres of spine for each page, on common 60 lb paper.
_PAGE_THICKNESS = 0.0572


class Project(Struct, frozen=True):
    #: `main.typ` and all that it reads, except the fonts.
    files: Files
    theme: Theme
    #: The author's name for each of their pictures among the files.
    origins: dict[str, str]


def chapter_file(at: int) -> str:
    return f"chapters/{at + 1}.typ"


def with_slack(chapter: bytes, slack: float) -> bytes:
    """A chapter's file, set tighter (below 0) or with that share of each page left empty."""
    return f"#let slack = {slack:g}\n".encode() + chapter.partition(b"\n")[2]


def book_project(book: t.Book, settings: Settings, steady: bool = False) -> Project:
    """With `steady`, page numbers in the text have a fixed width and cannot move anything."""
    theme = theme_for(book, settings.profile)
    writer = BlockWriter(book, theme)
    files: Files = {}
    contents: list[tuple[t.Chapter, list[tuple[str, str]]]] = []
    for chapter in book.chapters:
        writer.text.claim(chapter.anchor)
    for number, chapter in enumerate(book.chapters, 1):
        source = _chapter(book, chapter, number - 1, theme, writer)
        files[chapter_file(number - 1)] = f"#let slack = 0\n{_IMPORTS}#{source}\n".encode()
        contents.append((chapter, writer.sections))
    small = theme.page.inset(0, 0.88)
    on_screen = theme.profile == "screen"
    front = [call("front-cover", **_front(book, theme, writer))]
    if book.credits or (book.blurb and not on_screen):
        blurb = writer.write(book.blurb, theme.page) if book.blurb and not on_screen else None
        credits = writer.write(book.credits, small) if book.credits else None
        title = words(book.title, theme.displayed(theme.page, 2.4))
        front.append(call("credits-page", title, blurb, credits))
    front += [_contents(contents, theme)] if contents else []
    back = [call("back-cover", **_back(book, theme, writer))] if on_screen and book.blurb else []
    writer.text.check_targets()
    bleed = theme.bleed
    art = opener_art(theme, book.title, theme.width + 2 * bleed, theme.opener + bleed)
    pages = [*front, *(f'include "{name}"' for name in files), *back]
    files["opener.svg"] = art.encode()
    files["tailpiece.svg"] = tailpiece_art(theme, book.title).encode()
    return _project(book, settings, theme, writer, pages, files, steady)


def cover_project(book: t.Book, settings: Settings, pages: int) -> Project:
    """The back, spine and front of a printed book, on one sheet."""
    theme = theme_for(book, "print")
    theme = replace(theme, colours=palette(book.design.colours, ink_light=False))
    book = replace(book, chapters=(), credits=(), blurb=_unlinked(book.blurb))
    writer = BlockWriter(book, theme)
    spine = (book.design.spine or pages * _PAGE_THICKNESS + 1.5) * MM
    front = _front(book, theme, writer, printed=True)
    lettering = theme.displayed(replace(theme.page, width=theme.height * 0.8), 1.3)
    size = min(lettering.fitted(book.title, lettering.size * 1.2).size, spine * 0.5)
    sheet = call("wraparound", points(spine), points(size), front, _back(book, theme, writer))
    return _project(book, settings, theme, writer, [sheet], {}, False)


def _unlinked(blocks: t.Blocks) -> t.Blocks:
    """Links into the book as their words, since a cover cannot point there."""
    return rewrite(blocks, lambda node: node.children if isinstance(node, t.Ref) else (node,))


def _project(
    book: t.Book,
    settings: Settings,
    theme: Theme,
    writer: BlockWriter,
    pages: list[str],
    files: Files,
    steady: bool,
) -> Project:
    about = {
        "title": tidy(book.title).strip() or book.name,
        "subtitle": tidy(book.subtitle),
        "authors": [tidy(author) for author in book.authors],
        "edition": tidy(book.edition),
        "words": book.words,
    }
    values = {"theme": value({**theme.values(), "steady": steady}), "book": value(about)}
    for name in TEMPLATES:
        source = render(f"typst/{name}", settings, **values)
        if package := _PACKAGE.search(source):
            line = source.count("\n", 0, package.start()) + 1
            raise error(
                "a template cannot use a Typst package, since a build fetches nothing",
                Span(str(template_path(f"typst/{name}", settings)), line),
                "copy the functions that you need into the template",
            )
        files[name] = source.encode()
    main = _IMPORTS + "#show: styled\n" + "".join(f"#{page}\n" for page in pages) + FINAL
    return Project(
        {"main.typ": main.encode(), **files, **writer.text.files}, theme, writer.text.origins
    )


def _chapter(book: t.Book, chapter: t.Chapter, at: int, theme: Theme, writer: BlockWriter) -> Raw:
    title = chapter.title.strip() or chapter.number or chapter.anchor
    face = theme.displayed(theme.page.inset(theme.page.width * 0.26), 2.6 * theme.display_scale)
    face = face.fitted(title, theme.opener - theme.top - 3.4 * theme.size)
    kind = book.words["appendix" if chapter.appendix else "chapter"]
    body, columns = writer.chapter(chapter.children)
    return call(
        "chapter",
        body,
        title=words(title, face),
        size=points(face.size),
        anchor=chapter.anchor,
        number=chapter.number,
        kicker=f"{kind} {chapter.number}" if chapter.number else None,
        heads=[_shortened(book.title, theme), _shortened(title, theme)],
        place_in_book=round(at / max(len(book.chapters), 12), 4),
        columns=columns,
        slack=Raw("slack"),
    )


def _shortened(title: str, theme: Theme) -> str:
    """A title that fits the running head."""
    room, title = theme.displayed(theme.page, 0.95 * theme.display_scale), tidy(title)[:200]
    while room.text_width(title) > room.width * 0.85:
        title = title[:-2] + "…"
    return title


def _contents(chapters: list[tuple[t.Chapter, list[tuple[str, str]]]], theme: Theme) -> Raw:
    def pieces(room: Room) -> list[Piece]:
        room = room.inset(5 * room.size)
        face = theme.displayed(room, 1.1 * theme.display_scale)
        found = []
        for chapter, sections in chapters:
            rows = [
                call("contents-chapter", chapter.anchor, chapter.number, words(chapter.title, face))
            ]
            rows += [call("contents-section", at, words(title, room)) for at, title in sections]
            lines = 0.75 + face.lines(chapter.title) + sum(room.lines(s) for _, s in sections)
            found.append((joined(rows, "\n"), lines * room.size * PITCH))
        return found

    space = theme.height - theme.opener - theme.bottom - 3 * theme.size
    for scale in (1.25, 1.12, 1) if theme.width > 500 else (1.08, 1, 0.94):
        single = pieces(theme.page.inset(0, scale))
        if sum(length for _, length in single) <= space:
            return call("contents", in_columns(single, 1, space), scale=scale)
    half = theme.page.inset((theme.page.width + GUTTER) / 2)
    return call("contents", in_columns(pieces(half), 2, space), scale=1)


def _front(
    book: t.Book, theme: Theme, writer: BlockWriter, printed: bool = False
) -> dict[str, object]:
    measure = replace(theme.page, width=theme.width * 0.78, size=theme.width / 6.4)
    face = theme.displayed(measure, theme.display_scale).fitted(book.title, theme.height * 0.23)
    below = replace(measure, size=theme.width / 31).fitted(book.subtitle, theme.height * 0.08, 1.3)
    # The title page inside a printed book keeps the drawn motif, which takes little ink.
    own = bool(book.design.cover) and (printed or theme.profile == "screen")
    size = (theme.width + 2 * theme.bleed, theme.height + 2 * theme.bleed)
    if own:
        art = writer.text.picture(book.design.cover)
    else:
        art = writer.text.store(cover_art(theme, book.title, *size).encode())
    return {
        "art": art,
        "own": own,
        "title": words(book.title, face),
        "size": points(face.size),
        "subtitle": words(book.subtitle, below),
        "subtitle-size": points(below.size),
    }


def _back(book: t.Book, theme: Theme, writer: BlockWriter) -> dict[str, object]:
    room = replace(theme.page, width=theme.width * 0.72, size=theme.width / 34)
    while height(book.blurb, room) > theme.height * 0.42 and room.size > 6:
        room = room.inset(0, 0.95)
    if height(book.blurb, room) > theme.height * 0.6:
        raise error("the blurb is too long for the back cover", hint="move most of it to a chapter")
    size = (theme.width + 2 * theme.bleed, theme.height + 2 * theme.bleed)
    face = theme.displayed(replace(room, size=theme.width / 16), theme.display_scale)
    face = face.fitted(book.title, theme.height * 0.1)
    writer.text.ink = "on-ground"
    return {
        "art": writer.text.store(cover_art(theme, book.title, *size, back=True).encode()),
        "title": words(book.title, face),
        "title-size": points(face.size),
        "blurb": writer.write(book.blurb, room),
        "size": points(room.size),
    }
