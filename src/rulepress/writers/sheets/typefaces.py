"""The families of type that a sheet needs."""

from collections.abc import Iterable
from unicodedata import category

from rulepress.document.tree import Book
from rulepress.model.game import Game
from rulepress.writers.fonts import BookFonts, Family, book_fonts, shipped_family

# Between them they add Greek, Cyrillic, arrows and signs to the other shipped families.
_SPARES = ("Alegreya Sans", "Spectral", "Space Mono", "Chakra Petch", "Barlow")


def game_fonts(game: Game) -> BookFonts:
    design = game.info.design
    files = {str(path): game.folder.read_bytes(path, path.span) for path in design.fonts.files}
    return book_fonts(Book(game.name, game.title, (), design, {}, files=files))


def _is_drawn(character: str) -> bool:
    unseen = category(character) in ("Zs", "Zl", "Zp", "Cf") or "\ufe00" <= character <= "\ufe0f"
    return not unseen and character not in "\t\n\r"


def families_for(fonts: BookFonts, characters: Iterable[str]) -> tuple[list[Family], set[str]]:
    """The spare families that these characters need, and the characters that none has."""
    lacking = set(filter(_is_drawn, characters))
    lacking = {c for c in lacking if not (fonts.text.covers(c) and fonts.display.covers(c))}
    spares = []
    for family in (*fonts.fallbacks, *filter(None, map(shipped_family, _SPARES)), *fonts.families):
        if lacking and (found := set(filter(family.covers, lacking))):
            spares.append(family)
            lacking -= found
    return spares, lacking


def every_family(fonts: BookFonts) -> str:
    """A value for `font-family` that reaches all that a Press may load, the text's first."""
    return ", ".join(f"family-{number}" for number in range(len(fonts.families) + len(_SPARES)))
