"""Telling open pages of each save, and switching the game's options."""

import asyncio
from contextlib import suppress
from secrets import token_hex

from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from rulepress.pipeline.fingerprints import digest_of
from rulepress.web.controls import option_controls
from rulepress.web.pages import Pages, read_form
from rulepress.web.workshop import State

#: Seconds after which a waiting page is answered although nothing has changed.
_PATIENCE = 25


class Status:
    def __init__(self, pages: Pages) -> None:
        self._pages, self._workshop = pages, pages.workshop
        self._waiting: set[asyncio.Future[None]] = set()
        # A page that outlives one server must not take the next one's numbers for its own.
        self._run = token_hex(4)
        self._told = 0, self._workshop.state
        self._workshop.listeners.append(self._tell)
        self.routes = [Route("/status", self.wait), Route("/options", self.set, methods=["POST"])]

    def _tell(self, state: State) -> None:
        """Any thread may call this."""
        self._told = self._told[0] + 1, state
        for future in list(self._waiting):
            with suppress(RuntimeError):  # The server has stopped.
                future.get_loop().call_soon_threadsafe(future.cancel)

    async def wait(self, request: Request) -> Response:
        """Answers as soon as there is news for a page that has `seen` an earlier answer."""
        news = asyncio.get_running_loop().create_future()
        self._waiting.add(news)
        try:
            if request.query_params.get("seen") == f"{self._run}-{self._told[0]}":
                await asyncio.wait([news], timeout=_PATIENCE)
        finally:
            self._waiting.remove(news)
        number, state = self._told
        options = option_controls(state.game, state.options) if state.game else []
        errors = sum(problem.severity == "error" for problem in state.problems)
        design = state.book and (state.book.design, state.book.title)
        return JSONResponse(
            {
                "seen": f"{self._run}-{number}",
                "rules": f"{self._run}-{state.loads}",
                "book": f"{self._run}-{state.edition}",
                "site": f"{self._run}-{state.edition}-{bool(state.glimpse)}",
                "looks": digest_of(self._run, design, state.refits),
                "errors": errors,
                "warnings": len(state.problems) - errors,
                "problems": self._pages.problems(state.problems) if state.problems else "",
                "options": self._pages.part("options", options=options) if options else "",
            }
        )

    async def set(self, request: Request) -> Response:
        wanted, game = await read_form(request), self._workshop.state.game
        offered = {
            (control.name, choice.value)
            for control in (option_controls(game, {}) if game else ())
            for choice in control.choices
        }
        if not offered.issuperset(wanted.items()):
            return PlainTextResponse("The game has no such option.", 400)
        await self._workshop.lane.run(lambda: self._workshop.switch(wanted))
        return Response(status_code=204)
