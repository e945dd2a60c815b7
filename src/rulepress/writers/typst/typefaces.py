"""Handing a book's fonts to Typst, and naming them as Typst does."""

from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

import typst

from rulepress.diagnostics import error
from rulepress.writers.fonts import BookFonts, Family, shipped_family
from rulepress.writers.typst.syntax import Raw

#: Letters charts and dice, whose labels are placed for a plain sans.
LABEL_FAMILY = "Barlow"
# Built into Typst. Between them they have Greek, Cyrillic, arrows and many symbols.
_BUILT_IN = ("Libertinus Serif", "DejaVu Sans Mono", "New Computer Modern Math")
# Stands in for the Greek and Cyrillic that the other shipped sans families lack.
_SANS_FALLBACK = "Alegreya Sans"
_SANS = ("Barlow", "Barlow Condensed", "Chakra Petch", "Space Mono")


class Typefaces:
    def __init__(self, fonts: BookFonts) -> None:
        self._fallbacks = fonts.fallbacks
        self._sans = shipped_family(_SANS_FALLBACK)
        extra = filter(None, (shipped_family(LABEL_FAMILY), self._sans))
        self.families = (*fonts.families, *(f for f in extra if f not in fonts.families))
        self._folders, self.fonts, self._names = _load(self.families)

    def selector(self, *families: Family) -> dict[str, object]:
        """Arguments for Typst's `text` that try these families first."""
        first = families[0]
        sans = [self._sans] if self._sans and first.name in _SANS else []
        order = [self._names[f.name][0] for f in (first, *self._fallbacks, *sans, *families)]
        return {
            "font": list(dict.fromkeys([*order, *_BUILT_IN])),
            "stretch": Raw(f"{self._names[first.name][1]:.1%}"),
        }


@lru_cache(maxsize=8)
def _load(
    families: tuple[Family, ...],
) -> tuple[TemporaryDirectory[str], typst.Fonts, dict[str, tuple[str, float]]]:
    """Typst reads fonts from folders, and late, so the folder lives as long as they do."""
    own = TemporaryDirectory(prefix="rulepress-fonts-")
    folders: dict[Path, None] = {}
    regular = {}
    for family in families:
        for face in family.faces:
            if isinstance(face.source, bytes):
                # A folder each keeps their order the same on every file system.
                path = Path(own.name, face.name, face.name)
                path.parent.mkdir()
                path.write_bytes(face.source)
            else:
                path = face.source
            folders[path.parent] = None
            if face is family.face():
                regular[family.name] = path.resolve()
    fonts = typst.Fonts(False, True, list(folders))
    # Typst files "Barlow Condensed" under "Barlow", with a narrower stretch.
    known = {Path(f.path).resolve(): (f.family, f.stretch) for f in fonts.fonts() if f.path}
    for name, path in regular.items():
        if path not in known:
            hint = "use another TrueType (.ttf) or OpenType (.otf) file"
            raise error(f"the font `{name}` cannot be used in a PDF", hint=hint)
    return own, fonts, {name: known[path] for name, path in regular.items()}
