"""The server's own styles and scripts. Its pages wear the game's colours and fonts."""

from hashlib import sha256
from mimetypes import MimeTypes

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from rulepress.document.tree import Book
from rulepress.model.design import Design
from rulepress.resources import TEMPLATES
from rulepress.web.workshop import State, Workshop
from rulepress.writers.html.assets import shared_files
from rulepress.writers.settings import Files, Settings

# Python's own table, since the system's may call a script plain text.
_TYPES = MimeTypes()


def send(request: Request, name: str, data: bytes | None) -> Response:
    """A file that was made in memory. No address is ever looked up on the disk."""
    if data is None:
        raise HTTPException(404)
    headers = {"etag": f'"{sha256(data).hexdigest()[:32]}"'}
    kind = _TYPES.guess_type(name)[0] or "application/octet-stream"
    if kind == "image/svg+xml":
        # A game's picture may style itself, but opened alone it is no page of ours.
        policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"
        headers["content-security-policy"] = policy
    if request.headers.get("if-none-match") == headers["etag"]:
        return Response(status_code=304, headers=headers)
    return Response(data, headers=headers, media_type=kind)


class Looks:
    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._made: tuple[State, Files] | None = None
        self.routes: list[BaseRoute] = [
            Route("/looks/{name:path}", self.shared),
            Route("/pictures/{name:path}", self.picture),
            Mount("/static", StaticFiles(directory=TEMPLATES / "web" / "static")),
        ]

    async def shared(self, request: Request) -> Response:
        state, name = self._workshop.state, request.path_params["name"]
        if not self._made or self._made[0] is not state:
            book = state.book or Book("", "", (), Design(), {})
            self._made = state, shared_files(book, Settings())
        return send(request, name, self._made[1].get(f"assets/{name}"))

    async def picture(self, request: Request) -> Response:
        book, name = self._workshop.state.book, request.path_params["name"]
        return send(request, name, book.files.get(name) if book else None)
