"""Carrying a document's pictures over into the game."""

import hashlib
import io
import re
import unicodedata
from base64 import b64decode
from pathlib import PurePosixPath
from urllib.parse import unquote

lazy from PIL import Image

from rulepress.authoring.importing.document import Document
from rulepress.diagnostics import GameError, Problems, error
from rulepress.document.images import MAX_PIXELS, check_image
from rulepress.document.places import slug


class Pictures:
    def __init__(self, document: Document) -> None:
        self._document = document
        #: By their path in the game.
        self.files: dict[str, bytes] = {}

    def carry(self, address: str) -> str | None:
        """Carry a picture over, and give its path in the game, if a book can show it."""
        try:
            name, data = self._find(address)
            path = PurePosixPath(name)
            # The digest keeps namesakes apart, within one import and among several.
            stem = f"images/{slug(path.stem)}-{hashlib.sha256(data).hexdigest()[:6]}"
            name = f"{stem}.{slug(path.suffix)}"
            try:
                check_image(name, data, None)
            except GameError:
                if not (converted := _as_png(data)):
                    self.files[name] = data
                    raise
                name, data = f"{stem}.png", converted
        except GameError as failure:
            message = f"a picture is only named in the text: {failure.problems[0].message}"
            hint = "put a PNG, JPEG or SVG in images/, and write `![words](images/name.png)`"
            self._document.problems.warn(message, self._document.span, hint)
            return None
        self.files[name] = data
        return name

    def _find(self, address: str) -> tuple[str, bytes]:
        if inline := re.fullmatch(r"data:image/(\w+)[^,]*;base64,([\w+/]*)=*", address, re.A):
            digits = inline[2].replace("_", "/")
            return f"picture.{inline[1]}", b64decode(
                digits[: len(digits) - (len(digits) % 4 == 1)] + "=="
            )
        if re.match(r"\w+://|//", address):
            raise error(f"`{address}` is on the web, and nothing is downloaded")
        name = unicodedata.normalize("NFC", unquote(address))
        if self._document.kind == "word":
            for member in (f"word/{name}", name.lstrip("/")):
                if member in self._document.members:
                    return name, self._document.members[member]
            raise error(f"`{name}` is not stored in the Word file")
        places = [name]
        if self._document.kind == "dokuwiki":
            name = name.replace(":", "/").lstrip("/")
            places = [name, f"media/{name}", PurePosixPath(name).name]
        for place in places:
            with Problems().collect():
                return name, self._document.folder.read_bytes(place)
        raise error(f"`{name}` is not in the document's folder or below it")


def _as_png(data: bytes) -> bytes | None:
    try:
        picture = Image.open(
            io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF"]
        )
        if picture.width * picture.height > MAX_PIXELS:
            return None
        picture.convert("RGBA").save(saved := io.BytesIO(), "PNG")
    except OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError:
        return None
    return saved.getvalue()
