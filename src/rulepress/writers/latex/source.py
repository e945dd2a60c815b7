"""The whole .tex file, and the pictures and fonts that go beside it."""

import re

from rulepress.diagnostics import GameError
from rulepress.document import tree as t
from rulepress.writers.drawing.palette import palette
from rulepress.writers.drawing.text import text_width
from rulepress.writers.fonts import book_fonts, first_use, missing_glyph
from rulepress.writers.latex.blocks import BlockWriter
from rulepress.writers.latex.characters import unbreakable_pieces
from rulepress.writers.latex.page import Page, page_of
from rulepress.writers.latex.typefaces import choose, font_files
from rulepress.writers.settings import Files, Settings
from rulepress.writers.templates import render

_LINE = 92
_WORDS = ("contents", "credits", "page", "continued", "cover")


def write(book: t.Book, settings: Settings) -> Files:
    """`latex/<name>.tex` with its pictures and fonts. For print, the cover is a second file."""
    fonts = book_fonts(book)
    page = page_of(book.design, settings.profile)
    writer = BlockWriter(book, fonts, page)
    values = {
        **_look(book, page, writer, bound=settings.profile != "screen"),
        **_texts(book, writer),
        "fonts": {"setmainfont": choose(fonts.text), "setsansfont": choose(fonts.display)},
    }
    sections = (b for c in book.chapters for b in c.children if isinstance(b, t.Heading))
    listed = 1.7 * len(book.chapters) + sum(section.level == 2 for section in sections)
    values["long_contents"] = page.columns == 1 and listed > page.lines * 0.78
    values["definitions"] = _definitions(book, writer)

    def source(*, covers: bool, inside: bool) -> bytes:
        return render("latex/book.tex", settings, covers=covers, inside=inside, **values).encode()

    apart = settings.profile == "print"
    files = {f"{book.name}.tex": source(covers=not apart, inside=True)}
    if apart:
        files[f"{book.name}-cover.tex"] = source(covers=True, inside=False)
    files |= writer.pictures.files | font_files(fonts)
    return {f"latex/{path}": data for path, data in files.items()}


def _look(book: t.Book, page: Page, writer: BlockWriter, *, bound: bool) -> dict[str, object]:
    design = book.design
    cover = writer.pictures.get(design.cover) if design.cover else None
    wide = cover and cover.width / cover.height > page.width / page.height
    longest = max(text_width(word, 1.15) for word in unbreakable_pieces(f"{book.title} M"))
    three_lines = 3 * page.text_width / text_width(book.title or "M", 1.3)
    return {
        "page": page,
        "bound": bound,
        "colours": _colours(book, bound),
        "motif": design.motif,
        "language": re.sub(r"[^a-z]", "", re.split(r"[-_]", design.language.lower())[0]) or "en",
        "cover": cover.file if cover else "",
        "cover_fit": r"height=\paperheight" if wide else r"width=\paperwidth",
        "title_size": round(
            max(14, min(page.width * 0.28, page.text_width / longest, three_lines))
        ),
    }


def _colours(book: t.Book, bound: bool) -> dict[str, str]:
    inside, cover = palette(book.design.colours, bound), palette(book.design.colours, False)
    return {name.replace("-", ""): colour for name, colour in inside.items()} | {
        "link": inside["ink" if bound else "accent"],
        "cover": cover["ground"],
        "oncover": cover["on-ground"],
        "coverglow": cover["glow"],
    }


def _texts(book: t.Book, writer: BlockWriter) -> dict[str, object]:
    escape = writer.characters.escape
    return {
        "title": escape(book.title),
        "subtitle": escape(book.subtitle),
        "authors": escape(", ".join(book.authors)),
        "edition": escape(book.edition),
        "words": {word: escape(book.words[word]) for word in _WORDS},
        "credits": _wrapped(writer.blocks(book.credits)),
        "blurb": _wrapped(writer.blocks(book.blurb)),
        "body": _wrapped("\n\n".join(map(writer.chapter, book.chapters))),
    }


def _definitions(book: t.Book, writer: BlockWriter) -> str:
    # Numbered dice hold characters, and some characters are drawn as dice.
    writer.inlines.dice_definitions()
    characters, missing = writer.characters.definitions(writer.inlines.die)
    if missing:
        raise GameError(*(missing_glyph(c, first_use(c, book)) for c in missing))
    return _wrapped("\n".join([*writer.inlines.dice_definitions(), *characters]))


def _wrapped(tex: str) -> str:
    """Long lines broken at spaces, which TeX reads the same either way."""
    lines = []
    for line in tex.split("\n"):
        margin = " " * min(len(line) - len(line.lstrip(" ")), _LINE // 2)
        line = line.strip(" ")
        start, room = 0, _LINE - len(margin)
        while len(line) - start > room:
            end = line.rfind(" ", start, start + room + 1)
            end = end if end > start else line.find(" ", start + room)
            if end < 0:
                break
            if piece := line[start:end].strip(" "):
                lines.append(margin + piece)
            start = end + 1
        lines.append(margin + line[start:] if line else "")
    return "\n".join(lines)
