"""The shapes of characters as PDF paths, so that TeX needs no font to print them."""

import re
from functools import lru_cache
from typing import Any

lazy import typst
lazy from fontTools.pens.basePen import BasePen  # type: ignore[import-untyped,unused-ignore]
lazy from fontTools.pens.transformPen import TransformPen  # type: ignore[import-untyped,unused-ignore]
lazy from fontTools.svgLib.path import parse_path  # type: ignore[import-untyped,unused-ignore]

from rulepress.writers.fonts import BookFonts, Face, open_font

_UNASSIGNED = "\U0010fffd"
_ONE_TO_A_PAGE = b"""
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#set text(size: 1000pt)
#for character in sys.inputs.characters.codepoints() { page(character) }
"""
_opened = lru_cache(maxsize=8)(open_font)


def find_outlines(characters: list[str], fonts: BookFonts) -> dict[str, str]:
    """TeX that draws each character, from the book's fonts or else from Typst's built-in ones."""
    found = {}
    for character in characters:
        if family := next((f for f in fonts.families if f.covers(character)), None):
            found[character] = _from_face(character, family.face())
    if others := [character for character in characters if character not in found]:
        found |= _from_typst(others)
    return found


def _from_face(character: str, face: Face) -> str:
    font = _opened(face.source)
    path: list[str] = []
    if "glyf" in font or "CFF " in font or "CFF2" in font:
        glyphs = font.getGlyphSet()
        scale = 1000 / font["head"].unitsPerEm
        pen = TransformPen(_pen(path, glyphs), (scale, 0, 0, scale, 0, 0))
        glyphs[font.getBestCmap()[ord(character)]].draw(pen)
    if not path:  # A colour emoji has no outline. Its number stands in for it.
        return rf"\fbox{{\tiny\ttfamily U+{ord(character):04X}}}"
    return _outline(face.advances[character] * 1000, path)


def _from_typst(characters: list[str]) -> dict[str, str]:
    inputs = {"characters": "".join([_UNASSIGNED, *characters])}
    pages: Any = typst.compile(
        _ONE_TO_A_PAGE, format="svg", ignore_system_fonts=True, sys_inputs=inputs
    )
    missing, *shapes = (re.findall(r'<path d="([^"]*)"', page.decode()) for page in pages)
    found = {}
    for character, page, shape in zip(characters, pages[1:], shapes, strict=True):
        if shape and shape != missing:
            path: list[str] = []
            for part in shape:
                parse_path(part, _pen(path, None))
            width = float(re.findall(r'width="([\d.]+)pt"', page.decode())[0])
            found[character] = _outline(width, path)
    return found


def _outline(width: float, path: list[str]) -> str:
    return rf"\outline{{{width:.0f}}}{{{' '.join(path)}}}"


def _pen(path: list[str], glyphs: Any) -> Any:
    """A fontTools pen that adds PDF operators to `path`."""

    def operator(name: str) -> Any:
        return lambda *points: path.extend([*(f"{x:.0f} {y:.0f}" for x, y in points), name])

    pen = BasePen(glyphs)
    pen._moveTo, pen._lineTo, pen._curveToOne, pen._closePath = map(operator, "mlch")
    return pen
