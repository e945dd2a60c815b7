"""Checks that a picture is one, is of a sane size, and refers to nothing outside itself."""

import hashlib
import io
import re
import warnings
from collections import Counter
lazy from binascii import Error, a2b_base64
lazy from urllib.parse import unquote_to_bytes
lazy from xml.parsers import expat

lazy from PIL import Image, ImageFile

from rulepress.diagnostics import Span, error

MAX_PIXELS = 80_000_000
MAX_SVG_ELEMENTS = 500_000
MAX_SVG_DEPTH = 100

_FORMATS = {"png": "PNG", "jpg": "JPEG", "jpeg": "JPEG", "svg": "SVG"}
_ACTIVE = {"script", "foreignobject", "iframe", "embed", "object", "handler", "include"}
_ANIMATED = {"set", "animate"}
_OUTWARD_STYLE = re.compile(
    r"""@import|\\|(?:image-set|src)\(|url\((?!\s*['"]?\s*(?:#|data:(?:font/|image/(?:png|jpe?g))))""",
    re.I,
)
_EMBEDDED = re.compile(r"data:image/(png|jpe?g);base64,", re.I)
_PLAIN_SVG = "export it as a plain SVG with everything embedded, or as a PNG"
#: Digests of the pictures that have passed, so that a preview decodes each once.
_passed: set[tuple[str, bytes]] = set()


class _RefusedError(Exception):
    """The reason, worded to follow the file's name, and a hint."""


def check_image(name: str, data: bytes, span: Span | None) -> None:
    kind = _FORMATS.get(name.rpartition(".")[2].lower())
    if not kind:
        hint = "save it as PNG, JPEG or SVG"
        raise error(f"`{name}` is not a kind of picture that every output can show", span, hint)
    key = kind, hashlib.sha256(data).digest()
    if key not in _passed:
        try:
            _Svg().check(data) if kind == "SVG" else _check_raster(data, kind)
        except _RefusedError as refusal:
            raise error(f"`{name}` {refusal.args[0]}", span, refusal.args[1]) from None
        _passed.add(key)


def _check_raster(data: bytes, kind: str) -> None:
    too_large = _RefusedError(f"is over the limit of {MAX_PIXELS:,} pixels", "scale it down")
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP"])
        # Cameras write JPEGs with further frames, which Pillow calls MPO.
        if (found := str(picture.format).replace("MPO", "JPEG")) != kind:
            hint = f"save it as {kind} in a picture editor"
            raise _RefusedError(f"is a {found} picture, despite its name", hint)
        if picture.width * picture.height > MAX_PIXELS:
            raise too_large
        picture.draft(None, (1, 1))
        # WeasyPrint turns this on for the whole process.
        ImageFile.LOAD_TRUNCATED_IMAGES = False
        picture.load()
    except Image.DecompressionBombError:
        raise too_large from None
    except OSError, ValueError, SyntaxError, EOFError:
        raise _RefusedError(f"is not a whole {kind} picture", "export it again") from None


class _Svg:
    def __init__(self) -> None:
        #: For each open element, its name and id. The document itself has the id `#`.
        self.open: list[tuple[str, str]] = [("", "#")]
        self.sizes: Counter[str] = Counter()
        #: The ids that the element with an id holds or repeats.
        self.uses: dict[str, list[str]] = {}
        self.style: list[str] = []

    def check(self, data: bytes) -> None:
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.StartElementHandler = self._start
        parser.EndElementHandler = lambda name: self.open.pop()
        parser.CharacterDataHandler = self._text
        parser.StartDoctypeDeclHandler = self._doctype
        parser.ProcessingInstructionHandler = self._instruction
        try:
            parser.Parse(data, True)
        except (expat.ExpatError, ValueError, LookupError) as failure:
            raise _RefusedError(f"is not a valid SVG: {failure}", _PLAIN_SVG) from None
        self._check_style("".join(self.style))
        if self._drawn("#", 0, {}) > MAX_SVG_ELEMENTS:
            raise _RefusedError(f"is over the limit of {MAX_SVG_ELEMENTS:,} shapes", _PLAIN_SVG)

    def _doctype(self, name: str, system: str | None, public: str | None, subset: bool) -> None:
        if subset:
            raise _RefusedError("declares XML entities", _PLAIN_SVG)

    def _instruction(self, target: str, data: str) -> None:
        if target.lower() == "xml-stylesheet":
            raise _RefusedError("refers to a style sheet outside itself", _PLAIN_SVG)

    def _text(self, text: str) -> None:
        if any(name == "style" for name, _ in self.open):
            self.style.append(text)

    def _start(self, qualified: str, attributes: dict[str, str]) -> None:
        name = qualified.rpartition(" ")[2].lower()
        if len(self.open) == 1 and name != "svg":
            raise _RefusedError("is not an SVG picture", _PLAIN_SVG)
        if name in _ACTIVE | _ANIMATED or "/1999/xhtml" in qualified:
            raise _RefusedError(f"has a script or other active content (`<{name}>`)", _PLAIN_SVG)
        self._check_depth(len(self.open))
        parent = self.open[-1][1]
        owner = attributes.get("id", parent)
        if owner != parent:
            self.uses.setdefault(parent, []).append(owner)
        self.open.append((name, owner))
        self.sizes[owner] += 1
        for key, value in attributes.items():
            namespace, _, attribute = key.lower().rpartition(" ")
            if attribute.startswith("on") and not namespace:
                raise _RefusedError(f"has a script (`{attribute}`)", _PLAIN_SVG)
            if attribute in ("href", "src", "base"):
                self._check_reference(value.strip(), owner if name == "use" else None)
            elif not namespace:
                self._check_style(value)

    def _check_reference(self, address: str, user: str | None) -> None:
        if embedded := _EMBEDDED.match(address):
            try:
                data = a2b_base64(unquote_to_bytes(address[embedded.end() :]))
            except Error:
                data = b""
            _check_raster(data, _FORMATS[embedded[1].lower()])
        elif not address.startswith("#"):
            raise _RefusedError(f"refers to `{address[:60]}`, outside itself", _PLAIN_SVG)
        elif user:
            self.uses.setdefault(user, []).append(address[1:])

    def _check_style(self, style: str) -> None:
        if _OUTWARD_STYLE.search(style):
            raise _RefusedError("has a style that may refer to something outside it", _PLAIN_SVG)

    def _check_depth(self, depth: int) -> None:
        if depth > MAX_SVG_DEPTH:
            raise _RefusedError(f"is nested past the limit of {MAX_SVG_DEPTH} levels", _PLAIN_SVG)

    def _drawn(self, owner: str, depth: int, known: dict[str, int]) -> int:
        """How many elements this one stands for, once every `<use>` is written out."""
        self._check_depth(depth)
        if owner not in known:
            inner = (self._drawn(used, depth + 1, known) for used in self.uses.get(owner, ()))
            known[owner] = self.sizes[owner] + sum(inner)
        return known[owner]
