"""The measurements, type and colours of one book in one profile."""

import re
from collections.abc import Mapping
from functools import cached_property

from msgspec import Struct

from rulepress.diagnostics import error
from rulepress.document.tree import Book
from rulepress.model.design import PAGE_SIZES, Design, PageSize
from rulepress.writers.drawing.palette import palette
from rulepress.writers.fonts import Family, book_fonts
from rulepress.writers.settings import Profile
from rulepress.writers.typst.metrics import Room
from rulepress.writers.typst.syntax import Raw, points
from rulepress.writers.typst.typefaces import Typefaces

MM = 72 / 25.4
BLEED = 9.0
GUTTER = 6.5 * MM
_SAMPLE = "When you roll the dice, add one and read the result from the table."
# Side, top and bottom margins in millimetres, and the type size in points.
_PROPORTIONS: dict[PageSize, tuple[float, float, float, float]] = {
    "letter": (19, 24, 21, 9.9),
    "a4": (18, 25, 22, 9.8),
    "a5": (15, 21, 15.5, 9.5),
    "6x9": (16, 22, 17, 9.8),
    "5.5x8.5": (14.5, 21, 15.5, 9.4),
}


class Theme(Struct, frozen=True, dict=True):
    """Lengths are points."""

    design: Design
    profile: Profile
    width: float
    height: float
    inside: float
    outside: float
    top: float
    bottom: float
    columns: int
    size: float
    text: Family
    display: Family
    typefaces: Typefaces
    colours: dict[str, str]

    @property
    def bleed(self) -> float:
        return BLEED if self.profile == "print" else 0

    @property
    def body_height(self) -> float:
        return self.height - self.top - self.bottom

    @property
    def opener(self) -> float:
        """The depth of the picture at the head of a chapter."""
        return self.height * (0.225 if self.width < 500 else 0.2)

    @cached_property
    def page(self) -> Room:
        return Room(self.width - self.inside - self.outside, self.size, self.text.face().advances)

    @cached_property
    def column(self) -> Room:
        return self.page.inset((self.page.width + GUTTER) / 2 if self.columns == 2 else 0)

    def displayed(self, room: Room, scale: float) -> Room:
        """The same place, in the display face."""
        return Room(room.width, room.size * scale, self._display_advances)

    @cached_property
    def _display_advances(self) -> Mapping[str, float]:
        return self.display.face(700).advances

    def values(self) -> dict[str, object]:
        """What the templates know as `theme`."""
        lengths = ("width", "height", "inside", "outside", "top", "bottom", "size", "opener")
        language, region = _language(self.design)
        return {
            **{name: points(getattr(self, name)) for name in (*lengths, "bleed")},
            "spine-bleed": points(self.bleed if self.design.bleed == "all" else 0),
            "gutter": points(GUTTER),
            "profile": self.profile,
            "motif": self.design.motif,
            "columns": self.columns,
            "justify": self.column.width > 21 * self.size,
            "language": language,
            "region": region,
            "text": self.typefaces.selector(self.text) | _spacing(self.text),
            "display": self.typefaces.selector(self.display, self.text) | _spacing(self.display),
            "display-scale": round(self.display_scale, 3),
            "colours": {name: Raw(f'rgb("{colour}")') for name, colour in self.colours.items()},
        }

    @cached_property
    def display_scale(self) -> float:
        """Narrow display faces are set larger, and wide ones smaller."""
        return _scale(self.display, 700, 0.47, 0.55)


def theme_for(book: Book, profile: Profile) -> Theme:
    design = book.design
    name, columns = design.size, design.columns
    if profile == "booklet":
        # Set again at half a sheet, since shrinking the pages would shrink the type.
        name = "a5" if name in ("a4", "a5") else "5.5x8.5"
        columns = columns if name == design.size else 1
    width, height = (length * MM for length in PAGE_SIZES[name])
    side, top, bottom, size = _PROPORTIONS[name]
    if width > 500 and columns == 1:
        side, size = 33, 11.2
    elif width < 500 and columns == 2:
        side, size = 15.5, size - 0.8
    # The gutter comes out of the outer margin, as far as a printer's half inch allows.
    outside = max(13.5, side - 3) if profile == "print" else side
    inside = max(20.5, side + 3) if profile == "print" else side
    fonts = book_fonts(book)
    return Theme(
        design,
        profile,
        width,
        height,
        inside * MM,
        outside * MM,
        top * MM,
        bottom * MM,
        columns,
        round(size * _scale(fonts.text, 400, 0.425, 0.7), 1),
        fonts.text,
        fonts.display,
        Typefaces(fonts),
        palette(design.colours, ink_light=profile != "screen"),
    )


def _scale(family: Family, weight: int, usual: float, strength: float) -> float:
    """Evens out how large different families look at the same nominal size."""
    mean = Room(1, 1, family.face(weight).advances).text_width(_SAMPLE) / len(_SAMPLE)
    return min(1.2, max(0.85, float((usual / max(mean, 0.1)) ** strength)))


def _spacing(family: Family) -> dict[str, object]:
    """Opens up word spaces that are too tight for small type."""
    space = family.face().advances.get(" ") or 0.25
    return {"spacing": Raw(f"{min(1.22, max(1, 0.24 / space)):.0%}")}


def _language(design: Design) -> tuple[str, str | None]:
    pattern = r"([a-z]{2,3})(?:[-_][a-z]{4})?(?:[-_](?:([a-z]{2})|[0-9]{3}))?"
    if code := re.fullmatch(pattern, design.language.lower()):
        return code[1], code[2]
    raise error(
        f"`{design.language}` is not a language code",
        design.language.span,
        "write two letters, such as `en` or `de`, or add a region, as in `pt-BR`",
    )
