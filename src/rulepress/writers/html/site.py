"""A book as a start page, one page for each chapter, and the files that they share."""

import json
from functools import cached_property
from pathlib import PurePosixPath
from urllib.parse import quote

from markupsafe import Markup
from msgspec import Struct

from rulepress.document import tree as t
from rulepress.writers.html import assets
from rulepress.writers.html.page import PageRenderer, encoded
from rulepress.writers.html.passages import title_of
from rulepress.writers.html.places import START, Places, anchored_blocks
from rulepress.writers.settings import Files, Settings
from rulepress.writers.templates import render

SEARCH_INDEX = "assets/search-index.js"
# If every page listed every chapter, a site would grow with the square of its book.
_MENU_CHAPTERS = 40
_RIGHT_TO_LEFT = ("ar", "fa", "he", "ur", "yi")


class _Link(Struct, frozen=True):
    href: str
    title: str
    #: A chapter's number, a section's depth or a download's format.
    mark: str = ""


def write(book: t.Book, settings: Settings) -> Files:
    """For what the download links lead to, see `download_files`."""
    site = Site(book, settings)
    files = {name: site.page(name) for name in site.pages}
    files |= {**site.assets, **site.images, SEARCH_INDEX: site.search_index}
    return {assets.FOLDER + path: content for path, content in files.items()}


class Site:
    """Makes each file only when it is asked for. Paths are relative to the site's folder."""

    def __init__(self, book: t.Book, settings: Settings) -> None:
        self._book, self._settings = book, settings
        self._places = Places(book)
        self._links = [_Link(page, c.title, c.number) for page, c in self._places.chapters.items()]
        self._positions = {link.href: at for at, link in enumerate(self._links)}
        self.pages = (START, *self._positions)

    def file(self, path: str) -> bytes | None:
        """Any file of the site but a download, or None if it has no such file."""
        if path == START or path in self._positions:
            return self.page(path)
        if path == SEARCH_INDEX:
            return self.search_index
        return (self.images if path.startswith("images/") else self.assets).get(path)

    def page(self, name: str) -> bytes:
        book, text = self._book, PageRenderer(self._book, self._places, name)
        values = self._start(text) if name == START else self._chapter(name, text)
        language = book.design.language.replace("_", "-")
        html = render(
            "site/start.html" if name == START else "site/chapter.html",
            self._settings,
            **values,
            book=book,
            words=book.words,
            language=language,
            direction="rtl" if language.lower().partition("-")[0] in _RIGHT_TO_LEFT else "ltr",
            downloads=self._downloads,
            footnotes=Markup(text.footnotes()),
        )
        return encoded(html)

    @cached_property
    def assets(self) -> Files:
        """Styles, scripts, fonts and drawn motifs. Of the book's text they use only the title."""
        return assets.shared_files(self._book, self._settings)

    @cached_property
    def images(self) -> Files:
        return assets.images(self._book)

    @cached_property
    def search_index(self) -> bytes:
        """A script, since a page that is opened from a folder may not fetch data."""
        pages = [
            [[p.anchor, p.title, p.kind, p.section, _spaced(p.parts)] for p in found]
            for found in self._places.passages.values()
        ]
        data = json.dumps(dict(zip(self.pages, pages, strict=True)), ensure_ascii=False)
        return f"rulepress.searchIn({data});\n".encode(errors="backslashreplace")

    def _start(self, text: PageRenderer) -> dict[str, object]:
        book, chapters = self._book, self._places.chapters
        return {
            "description": _summary(book.blurb) or book.subtitle,
            "cover": book.design.cover and text.image_url(book.design.cover),
            "blurb": Markup(text.blocks(book.blurb)),
            "credits": Markup(text.blocks(book.credits)),
            "chapters": [(link, _sections(chapters[link.href])) for link in self._links],
        }

    def _chapter(self, name: str, text: PageRenderer) -> dict[str, object]:
        chapter, at, links = self._places.chapters[name], self._positions[name], self._links
        first = max(0, min(at - _MENU_CHAPTERS // 2, len(links) - _MENU_CHAPTERS))
        return {
            "description": _summary(chapter.children),
            "name": name,
            "chapter": chapter,
            "body": Markup(text.blocks(chapter.children)),
            "sections": _sections(chapter),
            "menu": links[first : first + _MENU_CHAPTERS],
            "more_before": first > 0,
            "more_after": first + _MENU_CHAPTERS < len(links),
            "previous": links[at - 1] if at else _Link(START, self._book.title),
            "next": links[at + 1] if at + 1 < len(links) else None,
        }

    @cached_property
    def _downloads(self) -> list[_Link]:
        links = []
        for download in self._settings.downloads:
            path = assets.download_path(download)
            kind = PurePosixPath(path).suffix[1:].upper()
            links.append(_Link(quote(path), download.label.removesuffix(f" ({kind})"), kind))
        return links


def _sections(chapter: t.Chapter) -> list[_Link]:
    """The headings of two levels, the cards and the examples."""
    links: list[_Link] = []
    under = "section"
    for block in anchored_blocks(chapter.children):
        level = block.level if isinstance(block, t.Heading) else 0
        if level in (2, 3) or (isinstance(block, t.Box) and not block.is_callout):
            title, depth = title_of(block), "section" if level == 2 else under
            if title and not (links and links[-1].title == title):
                links.append(_Link(f"#{block.anchor}", title, depth))
            under = "subsection" if level == 2 else under
    return links


def _summary(blocks: t.Blocks) -> str:
    """The first paragraph, as a link's preview shows it."""
    words = next((t.plain_text(b.children) for b in blocks if isinstance(b, t.Paragraph)), "")
    return words if len(words) <= 200 else words[:200].rsplit(" ", 1)[0] + "…"


def _spaced(parts: list[str]) -> str:
    return " ".join("".join(parts).split()).removesuffix(" ·")
