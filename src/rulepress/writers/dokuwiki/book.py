"""A book as a start page, a sidebar and one page for each chapter."""

from msgspec import Struct

from rulepress.document import tree as t
from rulepress.writers.dokuwiki.blocks import PageWriter
from rulepress.writers.dokuwiki.escape import embed, escape, link, one_line
from rulepress.writers.dokuwiki.media import Media, download_path, source_of
from rulepress.writers.dokuwiki.places import Places
from rulepress.writers.settings import Files, Settings
from rulepress.writers.templates import render

_START, _SIDEBAR = "start", "sidebar"


class _Entry(Struct, frozen=True):
    """A chapter in the contents. Like every value that a template gets, these are markup."""

    link: str
    sections: list[str]


def write(book: t.Book, settings: Settings) -> Files:
    """The pages and their pictures. For what the download links lead to, see `download_files`."""
    places, media = Places(), Media(book)
    names = _page_names(book.chapters)
    titles = [_title(chapter, book) for chapter in book.chapters]
    links = [link(name, title) for name, title in zip(names, titles, strict=True)]
    shared = {
        "words": {key: _text(word) for key, word in book.words.items()},
        "home": link(_START, one_line(book.title)),
        "chapters": [
            _Entry(to_chapter, _sections(chapter, places))
            for to_chapter, chapter in zip(links, book.chapters, strict=True)
        ],
        "downloads": [
            embed(source_of(download_path(download)), download.label)
            for download in settings.downloads
        ],
    }
    front = _front_matter(book, PageWriter(_START, places, media), media, bool(settings.downloads))
    pages = {
        _START: render("dokuwiki/start.txt", settings, **shared, **front),
        _SIDEBAR: render("dokuwiki/sidebar.txt", settings, **shared),
    }
    for at, chapter in enumerate(book.chapters):
        page = PageWriter(names[at], places, media)
        heading = page.outline.heading(1, titles[at])
        page.outline.mark(chapter.anchor)
        pages[names[at]] = render(
            "dokuwiki/chapter.txt",
            settings,
            **shared,
            heading=heading,
            body=page.write(chapter.children),
            previous=links[at - 1] if at else "",
            next=links[at + 1] if at + 1 < len(links) else "",
        )
    files = {
        f"wiki/{name}.txt": places.resolve(text, name).encode() for name, text in pages.items()
    }
    return files | media.files


def _front_matter(book: t.Book, page: PageWriter, media: Media, downloads: bool) -> dict[str, str]:
    """In the order of the page, since that decides the ids of headings that are alike."""
    heading, cover = page.outline.heading, book.design.cover
    return {
        "heading": heading(1, book.title),
        "subtitle": page.text.bold((t.Text(book.subtitle),)),
        "authors": _text(", ".join(book.authors)),
        "edition": page.text.italic((t.Text(book.edition),)),
        "cover": embed(f"{media.image(cover)}?280&direct", book.words["cover"]) if cover else "",
        "blurb": page.write(book.blurb),
        "downloads_heading": heading(2, book.words["downloads"]) if downloads else "",
        "contents_heading": heading(2, book.words["contents"]),
        "credits_heading": heading(2, book.words["credits"]) if book.credits else "",
        "credits": page.write(book.credits),
    }


def _page_names(chapters: tuple[t.Chapter, ...]) -> list[str]:
    """Each chapter's anchor, unless the wiki would trim it or has another use for it."""
    taken = {_START, _SIDEBAR}
    names = []
    for chapter in chapters:
        name = chapter.anchor.strip("-") or "chapter"
        while name in taken:
            name += "_chapter"
        taken.add(name)
        names.append(name)
    return names


def _title(chapter: t.Chapter, book: t.Book) -> str:
    if not chapter.number:
        return one_line(chapter.title)
    if chapter.appendix:
        return one_line(f"{book.words['appendix']} {chapter.number}: {chapter.title}")
    return one_line(f"{chapter.number}. {chapter.title}")


def _sections(chapter: t.Chapter, places: Places) -> list[str]:
    headings = (block for block in chapter.children if isinstance(block, t.Heading))
    return [places.named_links((one.anchor,)) for one in headings if one.level == 2 and one.anchor]


def _text(text: str) -> str:
    return escape(one_line(text).strip(" "))
