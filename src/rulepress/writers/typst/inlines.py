"""Running text as Typst code."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath

from rulepress.diagnostics import error
from rulepress.document import tree as t
from rulepress.writers.drawing import draw_die, to_svg
from rulepress.writers.settings import Files
from rulepress.writers.typst.guesses import guess_pages
from rulepress.writers.typst.metrics import Room
from rulepress.writers.typst.syntax import Raw, call, joined, labelled, string
from rulepress.writers.typst.theme import Theme
from rulepress.writers.typst.typefaces import LABEL_FAMILY

_SPACES = re.compile("[ \t\n\r\v\f\x85\u2028\u2029]{2,}|[\t\n\r\v\f\x85\u2028\u2029]")
_STYLES = {"emphasis": "emph", "strong": "strong", "strike": "strike", "tag": "badge"}
#: Bold and italic run wider than the regular face that is measured.
SAFETY = 1.1


def tidy(text: str) -> str:
    """One line, without the invisible mark that a tagged PDF forbids."""
    if text.isprintable() and "  " not in text:
        return text
    return _SPACES.sub(" ", text).replace("\ufeff", "")


def words(text: str, room: Room) -> Raw:
    """Text in which a word wider than the line may break anywhere."""
    text = tidy(text)
    shortest = max(2, int(room.width / room.size / 1.3))
    if len(text) < shortest or max(map(len, text.split(" "))) < shortest:
        return Raw(string(text))
    parts, done = [], 0
    for word in re.finditer(f"[^ ]{{{shortest},}}", text):
        if room.text_width(word[0]) * SAFETY > room.width:
            for at in range(word.start() + 1, word.end()):
                if unicodedata.category(text[at]) not in ("Mn", "Mc", "Me", "Cf"):
                    parts.append(text[done:at])
                    done = at
    if not parts:
        return Raw(string(text))
    return call("breakable", [*parts, text[done:]])


def index_targets(entries: tuple[t.IndexEntry, ...]) -> Iterator[str]:
    for entry in entries:
        yield from entry.targets
        yield from index_targets(entry.subentries)


class InlineWriter:
    """Also gathers the pictures and anchors that the text uses."""

    def __init__(self, book: t.Book, theme: Theme, notes: Callable[[t.Blocks], Raw]) -> None:
        self._book, self._theme, self._notes = book, theme, notes
        self.files: Files = {}
        #: The palette's name for the colour of ordinary text.
        self.ink = "ink"
        #: In the panel of an example, the dice are the point.
        self.large_dice = False
        #: The author's name for each of their pictures among `files`.
        self.origins: dict[str, str] = {}
        self._pictures: dict[object, str] = {}
        self._pages = guess_pages(book, theme)
        self._placed: set[str] = set()
        self._wanted: dict[str, t.Ref | None] = {}
        for node in t.walk(book.blocks):
            if type(node) is t.Ref:
                self._wanted.setdefault(node.target, node)
            elif type(node) is t.Index:
                self._wanted.update(dict.fromkeys(index_targets(node.entries)))

    def write(self, inlines: t.Inlines, room: Room, ink: str = "") -> Raw:
        """`ink` names the palette's colour for dice; links keep it too, unless it is `ink`."""
        return joined([self._inline(node, room, ink or self.ink) for node in inlines])

    def optional(self, inlines: t.Inlines, room: Room, ink: str = "") -> Raw | None:
        return self.write(inlines, room, ink) if inlines else None

    def claim(self, anchor: str) -> bool:
        """Whether the anchor is still free; from now on it is not."""
        free = bool(anchor) and anchor not in self._placed
        self._placed.add(anchor)
        return free

    def anchor(self, anchor: str) -> Raw:
        """An invisible mark, or nothing if no link leads here."""
        if anchor in self._wanted and self.claim(anchor):
            return labelled("metadata(none)", anchor)
        return Raw("")

    def check_targets(self) -> None:
        for target, ref in self._wanted.items():
            if target not in self._placed:
                message = f"nothing in the book has the anchor `{target}`"
                raise error(message, ref.span if ref else None)

    def picture(self, path: str) -> str:
        """Where the templates find one of the author's pictures."""
        if path not in self._book.files:
            raise error(f"the picture `{path}` is missing", getattr(path, "span", None))
        if path not in self._pictures:
            data = self._book.files[path]
            # Without a suffix, Typst goes by the contents: a JPEG named .png still shows.
            suffix = ".svg" if PurePosixPath(path).suffix.lower() == ".svg" else ""
            self._pictures[path] = self.store(data, suffix)
            self.origins[self._pictures[path]] = path
        return self._pictures[path]

    def store(self, data: bytes, suffix: str = ".svg") -> str:
        name = f"pictures/{hashlib.sha256(data).hexdigest()[:16]}{suffix}"
        self.files[name] = data
        return name

    def _inline(self, node: t.Inline, room: Room, ink: str) -> str:
        match node:
            case t.Text():
                return words(node.text, room)
            case t.Styled():
                return f"{_STYLES[node.style]}({self.write(node.children, room, ink)})"
            case t.Ref():
                body = self.write(node.children, room, ink)
                if node.page:
                    body = call(
                        "with-page", node.target, body, guess=self._pages.get(node.target, 1)
                    )
                return self._link(call("label", node.target), body, ink)
            case t.Link():
                body = self.write(node.children or (t.Text(node.url),), room, ink)
                return self._link(Raw(string(node.url)), body, ink) if node.url else body
            case t.Code():
                return call("code", words(node.text, Room(room.width, room.size * 0.75, {})))
            case t.LineBreak():
                return "linebreak()"
            case t.Anchor():
                return self.anchor(node.anchor)
            case t.Footnote():
                return call("footnote", self._notes(node.children))
            case t.Die():
                die = self._die(node, ink)
                return die.replace("die(", "large-die(", 1) if self.large_dice else die
            case t.Boxes():
                return call("boxes", max(0, node.count), node.filled)
            case t.Image():
                return call("icon", self.picture(node.path), describe(node))

    def _link(self, destination: Raw, body: Raw, ink: str) -> Raw:
        return call("see" if ink == "ink" else "link", destination, body)

    def _die(self, die: t.Die, ink: str) -> str:
        if (die, ink) not in self._pictures:
            drawing = draw_die(die, colour=self._theme.colours[ink])
            path = self.store(to_svg(drawing, LABEL_FAMILY).encode())
            self._pictures[die, ink] = call("die", path, drawing.alt)
        return self._pictures[die, ink]


def describe(image: t.Image, caption: t.Inlines = ()) -> str:
    """What a screen reader says for a picture."""
    return image.alt.strip() or t.plain_text(caption).strip() or PurePosixPath(image.path).name
