"""Finding a book's typefaces: the game's own font files first, then the shipped families."""

import io
import json
import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from msgspec import Struct
lazy from fontTools.ttLib import TTFont  # type: ignore[import-untyped,unused-ignore]

from rulepress.diagnostics import Problem, Source, Span, error, suggest
from rulepress.document import tree as t
from rulepress.model.design import FONT_SUFFIXES

SHIPPED = ("Alegreya Sans", "Barlow", "Barlow Condensed", "Chakra Petch", "Space Mono", "Spectral")
ADD_A_FONT = "put a .ttf or .otf file in the game's folder and list it under design.fonts.files"


class Face(Struct, frozen=True):
    """One font file."""

    family: str
    weight: int
    italic: bool
    #: A file name that is safe in any output, such as `Spectral-Bold.ttf`.
    name: str
    #: A shipped font's file, or the contents of the game's own.
    source: Path | bytes

    @property
    def data(self) -> bytes:
        return self.source if isinstance(self.source, bytes) else self.source.read_bytes()

    def covers(self, character: str) -> bool:
        return character in self.advances

    @property
    def advances(self) -> Mapping[str, float]:
        """The width of each character that the face has, in ems."""
        return _advances(self.source)


class Family(Struct, frozen=True):
    name: str
    faces: tuple[Face, ...]
    #: The licence that goes with copies of a shipped family.
    licence: Path | None = None

    def face(self, weight: int = 400, italic: bool = False) -> Face:
        """The nearest face that the family has."""
        return min(self.faces, key=lambda f: (f.italic != italic, abs(f.weight - weight)))

    def covers(self, character: str) -> bool:
        return self.face().covers(character)


class BookFonts(Struct, frozen=True):
    text: Family
    display: Family
    #: The game's other families, for characters that the first two lack.
    fallbacks: tuple[Family, ...]

    @property
    def families(self) -> tuple[Family, ...]:
        """Each family once, in the order in which to try them."""
        return tuple({f.name: f for f in (self.text, self.display, *self.fallbacks)}.values())

    def covers(self, character: str) -> bool:
        return any(family.covers(character) for family in self.families)


def book_fonts(book: t.Book) -> BookFonts:
    """The families that the book's design names. An unknown one is an error."""
    wanted = book.design.fonts
    own = _own_families(book)

    def find(name: Source) -> Family:
        if family := own.get(name.lower()) or shipped_family(name):
            return family
        known = [*(family.name for family in own.values()), *SHIPPED]
        hint = f"{suggest(name, known)} (to add a font, {ADD_A_FONT})"
        raise error(f"there is no font family called `{name}`", name.span, hint)

    text, display = find(wanted.text), find(wanted.display)
    return BookFonts(text, display, tuple(f for f in own.values() if f not in (text, display)))


@cache
def shipped_family(name: str) -> Family | None:
    """A family from an installed `fontpkg-*` package, which is read but never imported."""
    spec = find_spec("fontpkg_" + re.sub(r"[^a-z0-9]+", "_", name.lower()))
    if spec is None or spec.origin is None:
        return None
    root = Path(spec.origin).parent
    about = json.loads((root / "metadata.json").read_text(encoding="utf-8"))
    paths = ((file, root / file["path"]) for file in about["files"])
    faces = tuple(
        Face(about["family"], file["weight"], file["style"] == "italic", path.name, path)
        for file, path in paths
    )
    return Family(about["family"], faces, root / "LICENSE")


def missing_glyph(character: str, span: Span | None) -> Problem:
    """The error for a character that no font of the book can draw."""
    return Problem(
        f"no font of this book has the character {character} (U+{ord(character):04X})",
        span,
        f"find a font that has it, {ADD_A_FONT}",
    )


def first_use(character: str, book: t.Book) -> Span | None:
    return next((span for text, span in _texts(book) if span and character in text), None)


def _texts(book: t.Book) -> Iterator[tuple[str, Span | None]]:
    for text in (book.title, book.subtitle, *book.authors, *(c.title for c in book.chapters)):
        yield text, getattr(text, "span", None)
    for node in t.walk(book.blocks):
        if isinstance(node, t.Text):
            yield node.text, node.span or getattr(node.text, "span", None)
    for node in t.walk(book.blocks):
        if isinstance(node, t.Table):
            cells = (t.plain_text(cell) for row in (node.header, *node.rows) for cell in row)
            yield " ".join(cells), node.span


def _own_families(book: t.Book) -> dict[str, Family]:
    listed = {str(path): path.span for path in book.design.fonts.files}
    faces: dict[str, list[Face]] = {}
    paths = sorted(path for path in book.files if path.lower().endswith(FONT_SUFFIXES))
    for number, path in enumerate(paths, 1):
        try:
            family, weight, italic = _describe(book.files[path])
        except Exception:  # fontTools raises many kinds for a damaged file.
            hint = "use a TrueType (.ttf) or OpenType (.otf) file"
            raise error(
                f"`{path}` is not a font that can be read", listed.get(path), hint
            ) from None
        name = f"own-{number}{path[-4:].lower()}"
        face = Face(family, weight, italic, name, book.files[path])
        faces.setdefault(family.lower(), []).append(face)
    return {key: Family(found[0].family, tuple(found)) for key, found in faces.items()}


def open_font(source: Path | bytes) -> Any:
    return TTFont(io.BytesIO(source if isinstance(source, bytes) else source.read_bytes()))


@lru_cache(maxsize=32)
def _describe(data: bytes) -> tuple[str, int, bool]:
    font = open_font(data)
    style = font["OS/2"]
    _advances(data)
    return (
        font["name"].getBestFamilyName().strip(),
        style.usWeightClass,
        bool(style.fsSelection & 1),
    )


@lru_cache(maxsize=32)
def _advances(source: Path | bytes) -> dict[str, float]:
    font = open_font(source)
    # Numbering the glyphs spares fontTools the slow work of naming them.
    font.setGlyphOrder([str(number) for number in range(font["maxp"].numGlyphs)])
    metrics, em = font["hmtx"].metrics, font["head"].unitsPerEm
    glyphs = font.getBestCmap() or {}
    return {chr(point): metrics[glyph][0] / em for point, glyph in glyphs.items()}
