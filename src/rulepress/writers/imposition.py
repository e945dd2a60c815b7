"""Arranging a finished PDF's pages for a printer, or for folding at home."""

import io

import pikepdf

_A4_LENGTH = 841.89
_PAGE_BOXES = ("/MediaBox", "/CropBox", "/BleedBox", "/TrimBox")


def padded(pdf: bytes) -> tuple[bytes, int]:
    """The PDF with a multiple of four pages, the last of them blank, and that number."""
    with pikepdf.open(io.BytesIO(pdf)) as book:
        count = len(book.pages)
        for at in range(count, count + 4 - count % 4):
            # Left and right pages may bleed on different sides.
            model = book.pages[max(0, at - 2)].obj
            blank = book.add_blank_page().obj
            for box in _PAGE_BOXES:
                if box in model:
                    blank[box] = pikepdf.Array(list(model[box].as_list()))
        return _saved(book), len(book.pages)


def folding_order(count: int) -> list[tuple[int, int]]:
    """The left and right page, from 0, on each side of each sheet. Some lie past `count`."""
    total = count + -count % 4
    pairs = ((total - 1 - side, side) for side in range(total // 2))
    return [pair[::-1] if side % 2 else pair for side, pair in enumerate(pairs)]


def booklet(pdf: bytes) -> bytes:
    """Two pages to a side, so that the sheets, stacked and folded once, read in order."""
    with pikepdf.open(io.BytesIO(pdf)) as book, pikepdf.new() as sheets:
        size = pikepdf.Rectangle(book.pages[0].mediabox)
        # Two A5 pages fall a millimetre short of A4, which a printer would call a custom size.
        width = _A4_LENGTH if 0 < _A4_LENGTH - 2 * size.width < 3 else 2 * size.width
        for pair in folding_order(len(book.pages)):
            sheet = sheets.add_blank_page(page_size=(width, size.height))
            forms, drawing = pikepdf.Dictionary(), []
            for half, number in enumerate(pair):
                if number < len(book.pages):
                    form = book.pages[number].as_form_xobject()
                    forms[f"/Page{half}"] = sheets.copy_foreign(form)
                    left = width / 2 - (1 - half) * size.width
                    drawing.append(f"q 1 0 0 1 {left:.3f} 0 cm /Page{half} Do Q")
            sheet.obj.Resources = pikepdf.Dictionary(XObject=forms)
            sheet.obj.Contents = sheets.make_stream("\n".join(drawing).encode())
        sheets.docinfo["/Title"] = str(book.docinfo.get("/Title", ""))
        sheets.Root.ViewerPreferences = pikepdf.Dictionary(
            Duplex=pikepdf.Name.DuplexFlipShortEdge, PrintScaling=pikepdf.Name("/None")
        )
        return _saved(sheets, min_version=book.pdf_version)


def _saved(pdf: pikepdf.Pdf, min_version: str = "") -> bytes:
    output = io.BytesIO()
    pdf.save(output, deterministic_id=True, min_version=min_version)
    return output.getvalue()
