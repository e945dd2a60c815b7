"""Where each anchor of the book lands. On a wiki, only a heading can be linked to."""

import re
from collections.abc import Callable

from msgspec import Struct

from rulepress.diagnostics import Span, error
from rulepress.writers.dokuwiki.escape import escape, link, one_line

# Pages are written before every place is known. No text holds this control character.
_STAND_IN = re.compile("\x01([0-9]+)\x01")
# What DokuWiki turns into `_`: ASCII punctuation, and that of typeset prose.
_SEPARATORS = re.compile(r"[\x00-,/<-@\[-`{-\xbf×–—‘’“”„…•←→−≤≥≠]+")


class Place(Struct, frozen=True):
    page: str
    #: Empty for the top of the page.
    section: str
    title: str

    def address(self, from_page: str = "") -> str:
        if not self.section:
            return self.page
        return f"{'' if self.page == from_page else self.page}#{self.section}"


class Places:
    def __init__(self) -> None:
        self.by_anchor: dict[str, Place] = {}
        self._pending: list[Callable[[str], str]] = []

    def address(self, anchor: str, span: Span | None = None) -> str:
        """A stand-in for a link's address, until `resolve`."""
        return self._later(lambda page: self._find(anchor, span).address(page))

    def named_links(self, anchors: tuple[str, ...], term: str = "") -> str:
        """A stand-in for links named after the headings they land on, led by an index's `term`."""

        def write(page: str) -> str:
            places = list(dict.fromkeys(map(self._find, anchors)))
            namesake = next((one for one in places if one.title.lower() == term.lower()), None)
            lead = link(namesake.address(page), term) if namesake else escape(term)
            others = (link(one.address(page), one.title) for one in places if one != namesake)
            return " — ".join(filter(None, (lead, ", ".join(others))))

        return self._later(write)

    def resolve(self, text: str, page: str) -> str:
        return _STAND_IN.sub(lambda found: self._pending[int(found[1])](page), text)

    def _later(self, write: Callable[[str], str]) -> str:
        self._pending.append(write)
        return f"\x01{len(self._pending) - 1}\x01"

    def _find(self, anchor: str, span: Span | None = None) -> Place:
        if anchor not in self.by_anchor:
            raise error(f"nothing in the book has the anchor `{anchor}`", span)
        return self.by_anchor[anchor]


class Outline:
    """The headings of one page so far. An anchor lands on the last of them."""

    def __init__(self, page: str, places: Places) -> None:
        self.page = page
        self._places = places
        self._here = Place(page, "", page)
        self._taken: set[str] = set()
        self._repeats: dict[str, int] = {}

    def heading(self, level: int, text: str) -> str:
        text = one_line(text).strip(" ")
        if not text:
            return ""
        section = self._claim(text)
        self._here = Place(self.page, section if level > 1 else "", text)
        rule = "=" * (7 - min(level, 5))
        return f"{rule} {text} {rule}"

    def mark(self, anchor: str) -> None:
        if anchor:
            self._places.by_anchor[anchor] = self._here

    def _claim(self, text: str) -> str:
        """The id that DokuWiki will give the heading, or words that it will turn into that id.

        Accents stay: each wiki has its own setting for them, and treats a link as it does a
        heading.
        """
        name = _SEPARATORS.sub("_", text.replace(";", ":")).strip(":._-")
        if not all(character.isascii() or character.isalpha() for character in name):
            # Which rarer symbols a wiki drops varies, so a repeat of this leads to the first.
            return re.sub(r"[#?|\[\]@]", "_", text)
        name = re.sub("[:._-]*:[:._-]*", "", name)
        name = "".join(letter.lower() if letter.isascii() else letter for letter in name)
        # A dot between underscores stays, or the wiki would merge them in a link.
        name = re.sub(r"(?<!_)\.|\.(?!_)", "", re.sub(r"\.+", ".", name))
        name = name.lstrip("0123456789._-") or "section" + re.sub("[^0-9]", "", name)
        key, suffix = name.lower().replace(".", ""), ""
        while key + suffix in self._taken:
            self._repeats[key] = self._repeats.get(key, 0) + 1
            suffix = str(self._repeats[key])
        self._taken.add(key + suffix)
        return name + suffix
