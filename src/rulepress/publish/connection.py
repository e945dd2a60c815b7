"""XML-RPC calls to one address, and what it means when one fails."""

import io
import re
import socket
import ssl
import urllib.request
import xmlrpc.client
from http.client import HTTPException, HTTPResponse
from typing import Any
from urllib.error import URLError
from xml.parsers.expat import ExpatError

from rulepress import __version__
from rulepress.diagnostics import GameError, Problem, error
from rulepress.publish.access import PASSWORD, TOKEN, USER, Address, Login

_MOST_BYTES = 64 << 20
_API_OFF, _NOT_PARSED = -32605, -32700
# A page may hold these, and DokuWiki sends them on, though XML forbids them.
_NOT_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")
_AGAIN = "run the command again: it goes on where this run stopped"


class Unreachable(GameError):
    """Another call would only fail in the same way."""


class Refused(GameError):
    """The wiki understood the call, and said no."""

    def __init__(self, doing: str, code: int, reason: str) -> None:
        super().__init__(Problem(f"the wiki refused to {doing}: {reason}"))
        self.code, self.reason = code, reason


class Connection:
    def __init__(self, address: Address, login: Login, timeout: float) -> None:
        self.address, self.login, self._timeout = address, login, timeout
        # With only these handlers, no redirect is followed and any status is an answer.
        self._opener = urllib.request.OpenerDirector()
        self._opener.add_handler(urllib.request.HTTPCookieProcessor())
        if address.encrypted:
            self._opener.add_handler(urllib.request.HTTPSHandler())
        else:
            self._opener.add_handler(urllib.request.HTTPHandler())

    def call(self, doing: str, method: str, *arguments: Any) -> Any:
        """`doing` completes "could not ...", for the message if the call fails."""
        response, body = self._post(doing, xmlrpc.client.dumps(arguments, method).encode())
        try:
            (answer,), _ = xmlrpc.client.loads(_NOT_XML.sub("\ufffd".encode(), body).lstrip())
        except xmlrpc.client.Fault as fault:
            if fault.faultCode == _API_OFF:
                hint = "an admin can turn on `remote` in its configuration, and set `remoteuser`"
                raise error("the wiki's remote API is turned off", hint=hint) from None
            if fault.faultCode == _NOT_PARSED:
                raise _too_large(doing) from None
            if response.status not in (401, 403):
                reason = self.login.hide(str(fault.faultString))[:300]
                raise Refused(doing, fault.faultCode, reason) from None
        except ExpatError, xmlrpc.client.Error, ValueError, TypeError, LookupError:
            pass
        else:
            if response.status == 200:
                return answer
        raise self._explain(doing, response)

    def wrong_login(self) -> GameError:
        if self.login.token:
            hint = (
                f"copy it again from your profile; DokuWiki 2022 takes only {USER} and {PASSWORD}"
            )
            return error(f"the wiki did not accept the login token in {TOKEN}", hint=hint)
        hint = f"check {USER} and {PASSWORD}"
        return error("the wiki did not accept the login: wrong user name or password", hint=hint)

    def not_a_wiki(self, doing: str) -> GameError:
        message = f"could not {doing}: the answer from {self.address.api} is not DokuWiki's"
        return error(message, hint="--url is the address of the folder that holds doku.php")

    def _post(self, doing: str, body: bytes) -> tuple[HTTPResponse, bytes]:
        headers = {
            "Authorization": self.login.authorization,
            "Content-Type": "text/xml",
            "Content-Length": str(len(body)),
            "User-Agent": f"rulepress/{__version__}",
        }
        # A stream goes in blocks, so the timeout limits a silence and not a slow upload.
        request = urllib.request.Request(self.address.api, io.BytesIO(body), headers)
        try:
            with self._opener.open(request, timeout=self._timeout) as response:
                answer = response.read(_MOST_BYTES)
                if len(answer) == _MOST_BYTES:
                    raise self.not_a_wiki(doing)
                if response.length:
                    raise ConnectionResetError
                return response, answer
        except (OSError, HTTPException) as failure:
            cause = failure.reason if isinstance(failure, URLError) else failure
            why, hint = self._why_unreachable(cause)
            raise Unreachable(Problem(f"could not {doing}: {why}", hint=hint)) from None

    def _why_unreachable(self, cause: object) -> tuple[str, str]:
        wiki = self.address.base
        match cause:
            case TimeoutError():
                silence = f"{wiki} did not answer within {self._timeout:g} seconds"
                return silence, f"{_AGAIN}; --timeout waits longer"
            case ssl.SSLCertVerificationError():
                hint = "for a private certificate, name its file in SSL_CERT_FILE"
                return f"the certificate of {wiki} is not trusted ({cause.verify_message})", hint
            case ssl.SSLError() if not isinstance(cause, ssl.SSLEOFError):
                return f"no encrypted connection to {wiki} ({cause.reason})", "check --url"
            case socket.gaierror():
                return f"the host of {wiki} was not found", "check --url, and your network"
            case ConnectionRefusedError():
                return f"{wiki} refused the connection", "check --url, and that the wiki is up"
        return f"the connection to {wiki} was lost", _AGAIN

    def _explain(self, doing: str, response: HTTPResponse) -> GameError:
        status = response.status
        if status == 401:
            return self.wrong_login()
        if status == 403:
            hint = "an admin can add it to `remoteuser`, and grant it rights in the access list"
            return error(f"this login lacks the rights to {doing} by the remote API", hint=hint)
        if status == 413:
            return _too_large(doing)
        if 300 <= status < 400:
            target = self.login.hide(response.headers.get("Location", "")).partition("?")[0]
            message = f"the wiki redirects to `{target[:200]}`, and a login follows no redirect"
            return error(message, hint="if that is your wiki, give its address as --url")
        if status == 429 or status >= 500:
            hint = f"its error log should say why; then {_AGAIN}"
            return error(f"could not {doing}: the server failed with HTTP {status}", hint=hint)
        return self.not_a_wiki(doing)


def _too_large(doing: str) -> GameError:
    hint = "an admin can raise PHP's post_max_size and the web server's limit; or --no-downloads"
    return error(f"could not {doing}: the request is too large for the server", hint=hint)
