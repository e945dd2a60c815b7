"""How a game's book looks: the `design` part of game.yaml."""

from typing import Annotated, Literal

from pydantic import Field

from rulepress.model.base import NOTHING, Spec, Written, about

Colour = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]
Tone = Literal["good", "mixed", "bad", "neutral"]
PageSize = Literal["letter", "a4", "a5", "6x9", "5.5x8.5"]
FONT_SUFFIXES = (".ttf", ".otf")

#: Width and height in millimetres.
PAGE_SIZES: dict[PageSize, tuple[float, float]] = {
    "letter": (215.9, 279.4),
    "a4": (210, 297),
    "a5": (148, 210),
    "6x9": (152.4, 228.6),
    "5.5x8.5": (139.7, 215.9),
}


class Colours(Spec):
    accent: Colour = about("Headings, links and ornaments.", "#a8431f")
    dark: Colour = about("The cover, chapter openers and card titles.", "#1c2430")
    paper: Colour = about("The page, on screen. Print leaves it white.", "#ffffff")
    good: Colour = about("The best outcomes.", "#2c6e5a")
    mixed: Colour = about("Outcomes with a cost.", "#96660f")
    bad: Colour = about("The worst outcomes.", "#9c2f35")


class Fonts(Spec):
    text: Written = about("The family for running text.", "Spectral", validate_default=True)
    display: Written = about("The family for headings.", "Chakra Petch", validate_default=True)
    files: list[Written] = about("Font files (.ttf, .otf) in the game's folder.", [])


class Design(Spec):
    size: PageSize = about("The trimmed page.", "6x9")
    columns: int = about("Columns of text on a page.", 1, ge=1, le=2)
    language: Written = about(
        "A code such as `en` or `de`, for hyphenation and generated words.",
        "en",
        validate_default=True,
    )
    motif: Literal["orbits", "grid", "circuit", "rays", "contours"] = about(
        "The drawn pattern on the cover and chapter openers.", "rays"
    )
    cover: Written = about("A picture for the cover, in the game's folder.", NOTHING)
    colours: Colours = Field(default_factory=Colours, description="The book's palette.")
    fonts: Fonts = Field(default_factory=Fonts, description="The book's typefaces.")
    spine: float = about(
        "The printed cover's spine in millimetres, as the printer gives it; 0 estimates it.",
        0,
        ge=0,
        le=200,
    )
    bleed: Literal["all", "outer"] = about(
        "The edges that bleed in print: `outer` leaves out the spine.", "all"
    )
