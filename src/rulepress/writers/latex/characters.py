"""Turning any text into TeX that prints that text, under every engine."""

import re
import string
import unicodedata
from collections.abc import Callable

from rulepress.document.tree import Die
from rulepress.writers.fonts import BookFonts
from rulepress.writers.latex.outlines import find_outlines
from rulepress.writers.latex.typefaces import faces_in_use

#: Nothing but a real word runs longer than this without a place to break.
LONGEST_RUN = 18

_SPECIAL = {
    **{character: "\\" + character for character in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "'": r"\textquotesingle{}",
    "`": r"\textasciigrave{}",
    '"': r"\textquotedbl{}",
    "\u00a0": "~",
    "\u00ad": r"\-",
    "\u2007": "~",
    "\u2009": r"\,",
    "\u200b": r"\wb ",
    "\u2011": r"\mbox{-}",
    "\u202f": r"\,",
}
# What TeX's own fonts hold, in text, headings and code alike.
_COMMON = frozenset(
    string.printable
    + "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿŒœŠšŽž–—‘’“”«»·×±°§©£"
)
_FACES = "⚀⚁⚂⚃⚄⚅"
# The pairs that TeX would join into another character.
_LIGATURE = re.compile(r"(?<=([-<>,‘’]))(?=\1)|(?<=[!?])(?=‘)|(?<=–)(?=-)")
_LONG_RUN = re.compile(rf"[^ ]{{{LONGEST_RUN + 1},}}")
# Words in the Latin, Greek and Cyrillic alphabets, which TeX hyphenates by its own rules.
_WORDS = re.compile(r"\W{0,2}(?:[A-Z]?[a-z\u00c0-\u052f]{1,27}(?:[-–—]|\W{0,3}$))+")
_PIECE = re.compile(r"[\u2e80-\ud7ff][、。，！？」』）]*|.{1,4}")
_WHITESPACE = re.compile(r"[ \t\n\r\f\v]+")


class Characters(dict[int, str]):
    """Escapes text, and remembers the characters that some engine's font may lack."""

    def __init__(self, fonts: BookFonts) -> None:
        super().__init__({ord(character): tex for character, tex in _SPECIAL.items()})
        self._fonts = fonts
        self._faces = faces_in_use(fonts)
        self._rare: set[str] = set()
        for character in filter(str.isascii, _SPECIAL):
            if not self._is_common(character):
                self[ord(character)] = self._by_number(character)

    def _is_common(self, character: str) -> bool:
        return character in _COMMON and all(face.covers(character) for face in self._faces)

    def _by_number(self, character: str) -> str:
        self._rare.add(character)
        return rf"\character{{{ord(character):04X}}}"

    def __missing__(self, code: int) -> str:
        tex = character = chr(code)
        if character.isspace():
            tex = " "
        elif _is_invisible(character):
            tex = ""
        elif not self._is_common(character):
            by_number = self._by_number(character)
            tex = by_number if character.isascii() else character
        self[code] = tex
        return tex

    def escape(self, text: str) -> str:
        text = _WHITESPACE.sub(" ", unicodedata.normalize("NFC", text))
        text = _with_breaks(text)
        return _LIGATURE.sub("{}", text.translate(self))

    def definitions(self, die: Callable[[Die], str]) -> tuple[list[str], list[str]]:
        """A stand-in for each rare character so far, and the characters that no font has."""
        drawings = {"☐": r"\emptybox"} | {
            face: die(Die(number)) for number, face in enumerate(_FACES, 1) if face in self._rare
        }
        drawings |= find_outlines(sorted(self._rare - drawings.keys()), self._fonts)
        lines = [
            rf"\DefineCharacter{{{ord(character):04X}}}"
            f"{{{character.encode('utf-16-be').hex().upper()}}}{{{drawings[character]}}}"
            for character in sorted(self._rare & drawings.keys())
        ]
        return lines, sorted(self._rare - drawings.keys())


def unbreakable_pieces(text: str) -> list[str]:
    return re.split("[ \u200b]", _with_breaks(text))


def _with_breaks(text: str) -> str:
    """Places to break in web addresses, scripts without spaces and the like."""

    def broken(run: re.Match[str]) -> str:
        if _WORDS.fullmatch(run[0]):
            return re.sub(r"(?<=\w[-–—])(?=\w)", "\u200b", run[0])
        return "\u200b".join(_PIECE.findall(run[0]))

    return _LONG_RUN.sub(broken, text)


def _is_invisible(character: str) -> bool:
    variation = "\ufe00" <= character <= "\ufe0f"
    return variation or unicodedata.category(character) in ("Cc", "Cf", "Cs")
