"""Keeping other sites out of a server that any page in the author's browser can reach."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"
MAX_BODY = 2**20

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; frame-src 'self'; frame-ancestors 'self'; "
    "form-action 'self'; base-uri 'none'"
)
_HEADERS = {
    "content-security-policy": _POLICY,
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, port: int) -> None:
        self.app = app
        names = (LOOPBACK, "localhost")
        self.hosts = {f"{name}:{port}" for name in names} | (set(names) if port == 80 else set())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._refusal(scope["method"], Headers(scope=scope)) or self.app
        await app(scope, receive, send_guarded)

    def _refusal(self, method: str, headers: Headers) -> PlainTextResponse | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if host not in self.hosts:
            return PlainTextResponse(f"This server answers only as {min(self.hosts)}.", 403)
        reading = method in ("GET", "HEAD")
        # Another site may link here, but not load anything into a page of its own.
        embedded = (
            headers.get("sec-fetch-site") in ("cross-site", "same-site")
            and headers.get("sec-fetch-dest") != "document"
        )
        if embedded or (origin != f"http://{host}" and not (reading and origin is None)):
            return PlainTextResponse("This server answers only its own pages.", 403)
        length = headers.get("content-length", "0")
        if "transfer-encoding" in headers or len(length) > 9 or int(length) > MAX_BODY:
            return PlainTextResponse(f"A request may hold {MAX_BODY:,} bytes at most.", 413)
        return None
