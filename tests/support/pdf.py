"""Reading a PDF as a reader meets it: its words and where they stand, links, bookmarks."""

import io
import unicodedata
from functools import cached_property

import pikepdf
import pypdfium2
from msgspec import Struct

_HYPHENS = dict.fromkeys(map(ord, "\x02\xad\ufffe"))


class Word(Struct, frozen=True):
    """Points from the top left of the page's media box."""

    text: str
    left: float
    top: float
    right: float
    bottom: float


class Page(Struct, frozen=True):
    number: int
    width: float
    height: float
    #: In the order in which they are drawn, those off the page included.
    words: tuple[Word, ...]

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    def outside(self, margin: float = 0) -> list[Word]:
        """The words that come nearer than `margin` to an edge."""
        return [
            word
            for word in self.words
            if min(word.left, word.top, self.width - word.right, self.height - word.bottom) < margin
        ]


def squeezed(text: str) -> str:
    """Without white space and soft hyphens, so that line breaks make no difference."""
    return "".join(unicodedata.normalize("NFKC", text).translate(_HYPHENS).split())


class Pdf:
    def __init__(self, data: bytes):
        self.data = data
        self.objects = pikepdf.open(io.BytesIO(data))

    @cached_property
    def pages(self) -> list[Page]:
        with pypdfium2.PdfDocument(self.data) as document:
            return [
                Page(number, *page.get_size(), tuple(_words(page)))
                for number, page in enumerate(document, 1)
            ]

    @property
    def text(self) -> str:
        return "\n".join(page.text for page in self.pages)

    def pages_with(self, text: str) -> list[Page]:
        return [page for page in self.pages if squeezed(text) in squeezed(page.text)]

    def bookmarks(self) -> list[tuple[int, str, int]]:
        """Each one's depth from 0, title and page number."""
        with pypdfium2.PdfDocument(self.data) as document:
            return [
                (mark.level, mark.get_title(), mark.get_dest().get_index() + 1)
                for mark in document.get_toc()
            ]

    def links(self, page: int) -> list[int | str]:
        """Where the links on a page lead: a page number or an address."""
        return [self._target(link) for link in self.objects.pages[page - 1].get("/Annots", [])]

    def ink(self, page: int) -> float:
        """How dark the page is on average, from 0 to 1."""
        with pypdfium2.PdfDocument(self.data) as document:
            shades = document[page - 1].render(scale=0.3).to_pil().convert("L").tobytes()
        return 1 - sum(shades) / len(shades) / 255

    def _target(self, link) -> int | str:
        action = link.get("/A", {})
        if "/URI" in action:
            return str(action["/URI"])
        place = link.get("/Dest", action.get("/D"))
        if isinstance(place, pikepdf.String):
            place = pikepdf.NameTree(self.objects.Root.Names.Dests)[str(place)]
        place = place if isinstance(place, pikepdf.Array) else place.D
        return self.objects.pages.index(pikepdf.Page(place[0])) + 1


def _words(page):
    left, _, _, top = page.get_mediabox()
    characters = page.get_textpage()
    letters, boxes = [], []

    def word():
        lefts, bottoms, rights, tops = zip(*boxes, strict=True)
        text = "".join(letters).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        letters.clear()
        boxes.clear()
        return Word(
            text, min(lefts) - left, top - max(tops), max(rights) - left, top - min(bottoms)
        )

    for at in range(characters.count_chars()):
        letter = chr(pypdfium2.raw.FPDFText_GetUnicode(characters, at))
        if not letter.isspace():
            letters.append(letter)
            boxes.append(characters.get_charbox(at))
        if letters and (letter.isspace() or ord(letter) in _HYPHENS):
            yield word()
    if letters:
        yield word()
