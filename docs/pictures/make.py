"""Draws the README's pictures from a build: `python docs/pictures/make.py build`."""

import sys
from pathlib import Path

import pypdfium2
from PIL import Image, ImageDraw, ImageFilter

GAMES = ("2d6core", "salvage-space", "orbitfall", "orbit", "maxima")
#: The bookmarks of the pages in the spread.
SPREAD = ("Main moves", "In Play", "The Odds")
SHEETS = (("orbitfall", "character"), ("orbitfall", "move-cards"), ("salvage-space", "character"))
GROUND = "#e9e7e2"
GAP = 28


def picture(pdf: Path, height: int, bookmark: str = "") -> Image.Image:
    """The page of this bookmark, or else the first."""
    with pypdfium2.PdfDocument(pdf) as document:
        marks = (mark for mark in document.get_toc() if mark.get_title().endswith(bookmark))
        page = document[next(marks).get_dest().get_index() if bookmark else 0]
        large = page.render(scale=2 * height / page.get_height()).to_pil()
    size = (round(large.width * height / large.height), height)
    return large.resize(size, Image.Resampling.LANCZOS)


def save_row(name: str, pages: list[Image.Image]) -> None:
    size = (sum(page.width + GAP for page in pages) + GAP, pages[0].height + 2 * GAP)
    lefts = [GAP + sum(page.width + GAP for page in pages[:at]) for at in range(len(pages))]
    row = Image.new("RGB", size, GROUND)
    for left, page in zip(lefts, pages, strict=True):
        shadow = (left, GAP + 4, left + page.width, GAP + page.height + 4)
        ImageDraw.Draw(row).rectangle(shadow, fill="#9d9a94")
    row = row.filter(ImageFilter.GaussianBlur(5))
    for left, page in zip(lefts, pages, strict=True):
        row.paste(page, (left, GAP))
    small = row.quantize(256, Image.Quantize.MEDIANCUT, kmeans=4, dither=Image.Dither.NONE)
    small.save(Path(__file__).with_name(name), optimize=True)


def main(build: Path) -> None:
    save_row("covers.png", [picture(build / game / f"{game}.pdf", 460) for game in GAMES])
    book = build / "orbitfall" / "orbitfall.pdf"
    save_row("pages.png", [picture(book, 840, bookmark) for bookmark in SPREAD])
    sheets = (build / game / "sheets" / f"{sheet}.pdf" for game, sheet in SHEETS)
    save_row("sheets.png", [picture(sheet, 740) for sheet in sheets])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
