"""The site, each file made when it is asked for."""

from functools import partial
from urllib.parse import quote

from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from rulepress.document.tree import Book
from rulepress.web.lanes import Lane
from rulepress.web.looks import send
from rulepress.web.pages import Pages
from rulepress.web.proofs import Proofs
from rulepress.writers.html import Site
from rulepress.writers.html.assets import download_path
from rulepress.writers.html.places import START


class Preview:
    def __init__(self, pages: Pages, proofs: Proofs) -> None:
        self._pages, self._workshop, self._proofs = pages, pages.workshop, proofs
        # Writing a page needs only the book, so it does not wait while the rules are proven.
        self._lane = Lane()
        self._made: tuple[Book, Site] | None = None
        #: Where each page that was ever shown stood in the book.
        self._positions: dict[str, int] = {}
        self.routes = [
            Route("/", self.frame),
            Route("/site/downloads/{name:path}", self.download),
            Route("/site/{name:path}", self.file),
        ]

    async def frame(self, request: Request) -> Response:
        return self._pages.page("site", view="site")

    async def file(self, request: Request) -> Response:
        return await self._lane.run(partial(self._file, request))

    async def download(self, request: Request) -> Response:
        name = f"downloads/{request.path_params['name']}"
        wanted = next((one for one in self._proofs.downloads() if download_path(one) == name), None)
        return send(request, name, await self._proofs.download(wanted) if wanted else None)

    def _file(self, request: Request) -> Response:
        name, state = request.path_params["name"] or START, self._workshop.state
        if not (book := state.glimpse or state.book):
            return self._pages.page("bare", problems="")
        if not self._made or self._made[0] is not book:
            settings = replace(self._workshop.request.settings, downloads=self._proofs.downloads())
            self._made = book, Site(book, settings)
        site = self._made[1]
        if name in site.pages:
            self._positions[name] = site.pages.index(name)
        elif name in self._positions:
            # A chapter's page is named after its title, which the author may just have changed.
            heir = site.pages[min(self._positions[name], len(site.pages) - 1)]
            return RedirectResponse(f"/site/{quote(heir)}")
        response = send(request, name, site.file(name))
        if name in site.pages[1:]:
            self._workshop.showing(book.chapters[self._positions[name] - 1].title)
        return response
