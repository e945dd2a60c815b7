"""All the views as one application."""

from collections.abc import Callable
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from rulepress.diagnostics import GameError, Problem
from rulepress.web.explorer import Explorer
from rulepress.web.looks import Looks
from rulepress.web.pages import Pages
from rulepress.web.preview import Preview
from rulepress.web.proofs import Proofs
from rulepress.web.status import Status
from rulepress.web.table import PlayTable
from rulepress.web.workshop import Workshop


def make_app(workshop: Workshop, saves: Path) -> tuple[Starlette, Callable[[], None]]:
    """The application, and what tidies up after it."""
    pages = Pages(workshop)
    table, proofs = PlayTable(pages, saves), Proofs(pages)
    views = (Status(pages), Looks(workshop), Preview(pages, proofs), proofs, Explorer(pages), table)

    async def explain(request: Request, failure: Exception) -> Response:
        if isinstance(failure, GameError):
            return pages.page("bare", 422, problems=pages.problems(failure.problems))
        assert isinstance(failure, HTTPException)
        problems = pages.problems([Problem("there is nothing at this address")])
        return pages.page("bare", failure.status_code, problems=problems)

    routes = [route for view in views for route in view.routes]
    app = Starlette(routes=routes, exception_handlers={GameError: explain, 404: explain})
    return app, table.shelf.close
