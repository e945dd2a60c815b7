"""Publishing to a throw-away wiki, directly or through a relay that can misbehave."""

import http.client
import threading
import xmlrpc.client
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from rulepress.publish.access import Login, parse_address
from rulepress.publish.client import Client
from rulepress.publish.connection import Connection
from rulepress.publish.run import Edition, Wishes, publish
from tests.support.builds import contents
from tests.support.dokuwiki import EDITOR, EDITOR_PASSWORD, PASSWORD, USER

BOT = Login(USER, PASSWORD)
WRITES = ("wiki.putPage", "wiki.putAttachment", "wiki.deleteAttachment")
#: As a relay's reply: close the connection without a word.
HANG_UP = object()


def svg(mark):
    return f'<svg xmlns="http://www.w3.org/2000/svg"><title>{mark}</title></svg>'.encode()


FIRST = {
    "wiki/start.txt": b"Welcome.\n",
    "wiki/river.txt": b"The tank holds 9.\n",
    "wiki/banks.txt": b"Nobody waits.\n",
    "wiki/media/art/map.svg": svg("map"),
    "wiki/media/old.svg": svg("old"),
}
#: Adds, changes and removes both a page and a file.
SECOND = {
    "wiki/start.txt": b"Welcome.\n",
    "wiki/river.txt": "The tank holds ≤ 12 & <more>.\n".encode(),
    "wiki/locks.txt": b"Mind the gates.\n",
    "wiki/media/art/map.svg": svg("better map"),
    "wiki/media/new.svg": svg("new"),
}


def connect(url, namespace, login=BOT, timeout=60):
    client = Client(Connection(parse_address(url), login, timeout), namespace)
    client.log_in()
    return client


def send(url, namespace, files, name="ferry", title="Night Ferry", login=BOT, **wishes):
    """Each call starts afresh, as on a machine that has never published."""
    return publish(connect(url, namespace, login), Edition(name, title, files), Wishes(**wishes))


def editor(url, namespace):
    """Someone else at the wiki."""
    return connect(url, namespace, Login(EDITOR, EDITOR_PASSWORD))


def stored(wiki, namespace, record=False):
    """What the wiki's disk holds, by the paths of a build."""
    files = {}
    for store, prefix in (("pages", "wiki/"), ("media", "wiki/media/")):
        found = contents(wiki.data.joinpath(store, *namespace.split(":")))
        files |= {prefix + name: data for name, data in found.items()}
    return {name: data for name, data in files.items() if record or "/rulepress/" not in name}


def said(outcome):
    return "\n".join(map(str, outcome.problems))


def fault(code, text, status=200):
    return status, {}, xmlrpc.client.dumps(xmlrpc.client.Fault(code, text)).encode()


def answer(value):
    return 200, {}, xmlrpc.client.dumps((value,), methodresponse=True).encode()


class Call:
    def __init__(self, number, headers, body, upstream):
        self.number, self.headers, self._body, self._upstream = number, headers, body, upstream
        self.arguments, self.method = xmlrpc.client.loads(body)

    def forward(self, **headers):
        """The real wiki's reply."""
        with closing(http.client.HTTPConnection(self._upstream.removeprefix("http://"))) as link:
            link.request("POST", "/lib/exe/xmlrpc.php", self._body, dict(self.headers) | headers)
            response = link.getresponse()
            cookies = [pair for pair in response.getheaders() if pair[0] == "Set-Cookie"]
            return response.status, cookies, response.read()


@contextmanager
def relay(upstream="", reply=lambda call: None, tls=None):
    """Gives its loopback address and the calls so far.

    `reply(call)` gives a status, headers and a body, or HANG_UP, or None to ask the real wiki.
    """
    calls = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            calls.append(call := Call(len(calls), self.headers, body, upstream))
            result = reply(call) or call.forward()
            if result is not HANG_UP:
                status, headers, body = result
                self.send_response(status)
                for pair in headers.items() if isinstance(headers, dict) else headers:
                    self.send_header(*pair)
                self.end_headers()
                with suppress(ConnectionError):  # The client may have given up.
                    self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http{'s' if tls else ''}://127.0.0.1:{server.server_port}", calls
        finally:
            server.shutdown()
