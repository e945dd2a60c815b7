"""The game's pictures, in formats and under names that every TeX engine reads."""

import io
import re
import tempfile
from pathlib import Path, PurePosixPath

from msgspec import Struct
lazy import pikepdf
lazy import typst
lazy from PIL import Image, ImageOps

from rulepress.diagnostics import Span, error
from rulepress.document.tree import Book
from rulepress.writers.fonts import BookFonts
from rulepress.writers.latex.typefaces import faces_in_use
from rulepress.writers.settings import Files

_POINTS_PER_PIXEL = 0.75
_EXIF_ORIENTATION = 0x0112
_SVG_AS_PAGE = '#set page(width: auto, height: auto, margin: 0pt, fill: none)\n#image("in.svg")'


class Picture(Struct, frozen=True):
    """A file beside the source, with its natural size in points."""

    file: str
    width: float
    height: float


class Pictures:
    def __init__(self, book: Book, fonts: BookFonts) -> None:
        self.files: Files = {}
        self._book = book
        self._fonts = fonts
        self._known: dict[str, Picture] = {}

    def get(self, path: str) -> Picture:
        if path not in self._known:
            data, suffix, width, height = self._convert(path)
            stem = re.sub(r"[^a-z0-9]+", "-", PurePosixPath(path).stem.lower()).strip("-")
            file = f"images/{len(self._known) + 1}-{stem[:40]}.{suffix}"
            self.files[file] = data
            self._known[path] = Picture(file, width, height)
        return self._known[path]

    def _convert(self, path: str) -> tuple[bytes, str, float, float]:
        data = self._book.files[path]
        try:
            return _from_svg(data, self._fonts) if path.lower().endswith(".svg") else _raster(data)
        except Exception as failure:  # Pillow and Typst raise many kinds for a damaged file.
            reason = re.sub(r" <_io.*", "", str(failure).partition("\n")[0])
            hint = "save it again as PNG, JPEG or SVG"
            raise error(f"this picture cannot be read: {reason}", Span(path), hint) from None


def _raster(data: bytes) -> tuple[bytes, str, float, float]:
    image: Image.Image = Image.open(io.BytesIO(data))
    image.load()
    suffix = "png" if image.format == "PNG" else "jpg"
    # TeX takes no notice of the way that a camera was held.
    if image.getexif().get(_EXIF_ORIENTATION, 1) != 1:
        image = ImageOps.exif_transpose(image)
        output = io.BytesIO()
        image.save(output, "PNG" if suffix == "png" else "JPEG", quality=95)
        data = output.getvalue()
    return data, suffix, image.width * _POINTS_PER_PIXEL, image.height * _POINTS_PER_PIXEL


def _from_svg(data: bytes, fonts: BookFonts) -> tuple[bytes, str, float, float]:
    # Alone in an empty folder, the picture has nothing else to refer to.
    with tempfile.TemporaryDirectory(prefix="rulepress-") as name:
        folder = Path(name)
        (folder / "in.svg").write_bytes(data)
        (folder / "page.typ").write_text(_SVG_AS_PAGE, encoding="utf-8")
        for face in faces_in_use(fonts) if b"<text" in data else ():
            (folder / face.name).write_bytes(face.data)
        pdf = typst.compile(
            str(folder / "page.typ"),
            root=name,
            font_paths=[name],
            ignore_system_fonts=True,
            timestamp=0,
            pdf_tags=False,
        )
    assert isinstance(pdf, bytes)
    with pikepdf.open(io.BytesIO(pdf)) as document:
        box = pikepdf.Rectangle(document.pages[0].mediabox)
    return pdf, "pdf", box.width, box.height
