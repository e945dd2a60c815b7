"""The measurements of the page."""

from msgspec import Struct

from rulepress.model.design import PAGE_SIZES, Design
from rulepress.writers.settings import Profile

POINTS_PER_MM = 72.27 / 25.4
_BLEED = 3.175
_GUTTER = 5


class Page(Struct, frozen=True):
    """Lengths are in millimetres, and the type size is in points."""

    width: float
    height: float
    bleed: float
    inner: float
    outer: float
    top: float
    bottom: float
    columns: int
    column_gap: float
    type_size: float
    opener_scale: float

    @property
    def text_width(self) -> float:
        """In points."""
        return (self.width - self.inner - self.outer) * POINTS_PER_MM

    @property
    def column_width(self) -> float:
        """In points."""
        gaps = (self.columns - 1) * self.column_gap * POINTS_PER_MM
        return (self.text_width - gaps) / self.columns

    @property
    def lines(self) -> float:
        """About how many lines of text a column holds."""
        return (self.height - self.top - self.bottom) * POINTS_PER_MM / (self.type_size * 1.33)

    @property
    def trim_box(self) -> str:
        corners = (self.bleed, self.bleed, self.bleed + self.width, self.bleed + self.height)
        return " ".join(f"{length * 72 / 25.4:.2f}" for length in corners)


def page_of(design: Design, profile: Profile) -> Page:
    width, height = PAGE_SIZES[design.size]
    large = width > 200
    margin, type_size = {
        (True, 1): (32, 11),
        (True, 2): (18, 10),
        (False, 1): (16, 10),
        (False, 2): (13, 9),
    }[large, design.columns]
    return Page(
        width=width,
        height=height,
        bleed=_BLEED if profile == "print" else 0,
        inner=margin + (0 if profile == "screen" else _GUTTER),
        outer=margin,
        top=24 if large else 21,
        bottom=24 if large else 20,
        columns=design.columns,
        column_gap=7 if large else 5,
        type_size=type_size,
        opener_scale=3 if large else 2.5,
    )
