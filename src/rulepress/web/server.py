"""Listening on loopback until Ctrl-C."""

import errno
import socket
from pathlib import Path
from threading import Event, Thread

import uvicorn
from anyio import CancelScope
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rulepress.diagnostics import error
from rulepress.web.app import make_app
from rulepress.web.guards import LOOPBACK, Guard
from rulepress.web.watching import follow
from rulepress.web.workshop import Workshop


def listen(ports: range) -> socket.socket:
    """On the first of these ports that is free."""
    for port in ports:
        try:
            listener = socket.create_server((LOOPBACK, port))
        except OSError as failure:
            reason = "it is in use" if failure.errno == errno.EADDRINUSE else "it is not allowed"
            continue
        # Or each small answer would wait 40 ms for the browser to acknowledge its headers.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    hint = "name another with --port, or let `--port 0` pick a free one"
    raise error(f"cannot listen on port {ports[-1]}: {reason}", hint=hint)


def serve(workshop: Workshop, saves: Path, listener: socket.socket) -> None:
    """Raises KeyboardInterrupt once it has stopped."""
    app, tidy = make_app(workshop, saves)
    stop, roots = Event(), [workshop.folder.path, *workshop.template_folders]
    watcher = Thread(target=follow, args=(roots, workshop.changed, stop), daemon=True)
    watcher.start()
    try:
        _Server(Guard(app, listener.getsockname()[1])).run([listener])
    finally:
        stop.set()
        watcher.join(1)
        if workshop.lane.lock.acquire(timeout=1):
            tidy()


class _Server(uvicorn.Server):
    """Stops at once, where uvicorn would wait for every page that is waiting for a save."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._requests: set[CancelScope] = set()
        config = uvicorn.Config(
            self._answer,
            interface="asgi3",
            log_level="error",
            ws="none",
            lifespan="off",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        sent = []

        async def note(message: Message) -> None:
            sent.append(message["type"])
            await send(message)

        with CancelScope() as request:
            self._requests.add(request)
            try:
                await self._app(scope, receive, note)
            finally:
                self._requests.remove(request)
        if not sent:
            await PlainTextResponse("The server has stopped.", 503)(scope, receive, send)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for request in self._requests:
            request.cancel()
        await super().shutdown(sockets)
