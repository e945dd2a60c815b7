"""The PDF and the other downloads, made only when they are asked for."""

from functools import partial
from io import BytesIO
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
lazy from pypdfium2 import PdfDocument  # type: ignore[import-untyped,unused-ignore]

from rulepress.diagnostics import error
from rulepress.document.tree import Book
from rulepress.pipeline.fingerprints import digest
from rulepress.pipeline.outputs import OUTPUTS, SHEETS, writer
from rulepress.web.lanes import Lane
from rulepress.web.looks import send
from rulepress.web.pages import Pages
from rulepress.writers.downloads import latex_download, offered_file, pdf_download
from rulepress.writers.settings import Download, Files

#: Pixels across a page's picture: sharp at half a wide screen.
_PAGE_WIDTH = 1400


class Proofs:
    def __init__(self, pages: Pages) -> None:
        self._pages, self._workshop = pages, pages.workshop
        # Setting a book needs no game, so it holds up neither the site nor play.
        self._lane = Lane()
        self._made: dict[str, tuple[Book, Files]] = {}
        #: The PDF that is on show: its digest and pdfium's reading of it.
        self._shown: tuple[str, Any] = ("", [])
        self.routes = [
            Route("/pdf", self.frame),
            Route("/pdf/book.pdf", self.whole),
            Route("/pdf/pages", self.pages),
            Route("/pdf/{number:int}.png", self.picture),
        ]

    async def frame(self, request: Request) -> Response:
        return self._pages.page("pdf", view="pdf")

    async def whole(self, request: Request) -> Response:
        return send(request, "book.pdf", await self._lane.run(self._pdf))

    async def pages(self, request: Request) -> Response:
        """Pictures of pages, unlike a browser's own viewer, can be renewed where they stand."""
        return JSONResponse(await self._lane.run(self._open))

    async def picture(self, request: Request) -> Response:
        number = request.path_params["number"]
        return send(request, "page.png", await self._lane.run(partial(self._draw, number)))

    def downloads(self) -> tuple[Download, ...]:
        game, book = self._workshop.state.game, self._workshop.state.book
        if not (game and book):
            return ()
        sheets = game.rules.sheets.items()
        return (
            pdf_download(book.title, f"{book.name}.pdf"),
            latex_download(book.title, book.name),
            *(pdf_download(game.title_of(n, s), f"{SHEETS}/{n}.pdf") for n, s in sheets),
        )

    async def download(self, wanted: Download) -> bytes:
        folder, _, name = wanted.path.rpartition("/")
        if folder == SHEETS:
            write, game = OUTPUTS[SHEETS].write, self._workshop.state.game
            arguments = (game, self._workshop.request.settings, [name.removesuffix(".pdf")])
            files = await self._workshop.lane.run(lambda: writer(write)(*arguments))
        else:
            files = await self._lane.run(partial(self._write, folder or "pdf"))
        return offered_file(wanted, files)

    def _write(self, output: str) -> Files:
        if not (book := self._workshop.state.book):
            raise error("there is no book to show until the game's errors are mended")
        if output not in self._made or self._made[output][0] is not book:
            request = self._workshop.request
            self._made[output] = book, writer(request.wanted[output].write)(book, request.settings)
        return self._made[output][1]

    def _pdf(self) -> bytes:
        return self._write("pdf")[f"{self._made['pdf'][0].name}.pdf"]

    def _open(self) -> dict[str, object]:
        data = self._pdf()
        if (mark := digest(data)) != self._shown[0]:
            # Left to the garbage collector, it would be closed on any thread, which pdfium forbids.
            if self._shown[0]:
                self._shown[1].close()
            self._shown = mark, PdfDocument(data)
        document = self._shown[1]
        return {"mark": mark, "sizes": [document.get_page_size(n) for n in range(len(document))]}

    def _draw(self, number: int) -> bytes:
        if not 0 < number <= len(self._shown[1]):
            raise HTTPException(404)
        page, picture = self._shown[1][number - 1], BytesIO()
        bitmap = page.render(scale=_PAGE_WIDTH / page.get_width())
        bitmap.to_pil().save(picture, "PNG", compress_level=1)
        bitmap.close()
        page.close()
        return picture.getvalue()
