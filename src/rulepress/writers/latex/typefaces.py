"""The game's fonts, as XeTeX and LuaTeX load them."""

from msgspec import Struct

from rulepress.writers.fonts import BookFonts, Face, Family
from rulepress.writers.settings import Files

_STYLES = {
    "Upright": (400, False),
    "Bold": (700, False),
    "Italic": (400, True),
    "BoldItalic": (700, True),
}


class FontChoice(Struct, frozen=True):
    """The arguments of a fontspec command."""

    file: str
    options: list[str]


def faces_in_use(fonts: BookFonts) -> list[Face]:
    families = (fonts.text, fonts.display)
    return list(dict.fromkeys(f.face(*style) for f in families for style in _STYLES.values()))


def font_files(fonts: BookFonts) -> Files:
    files = {f"fonts/{face.name}": face.data for face in faces_in_use(fonts)}
    for family in (fonts.text, fonts.display):
        if family.licence:
            files[f"fonts/{family.name.replace(' ', '')}-LICENSE.txt"] = family.licence.read_bytes()
    return files


def choose(family: Family) -> FontChoice:
    """A style that the family lacks is imitated, so that emphasis is never lost."""
    options = []
    for style, (weight, italic) in list(_STYLES.items())[1:]:
        face = family.face(weight, italic)
        fakes = ["FakeBold=2"] if weight > 400 and face.weight <= family.face().weight else []
        fakes += ["FakeSlant=0.2"] if italic and not face.italic else []
        options.append(f"{style}Font={face.name}")
        if fakes:
            options.append(f"{style}Features={{{','.join(fakes)}}}")
    return FontChoice(family.face().name, options)
