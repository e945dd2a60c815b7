"""Where the wiki is, and who logs in. Nothing here touches the network."""

import ipaddress
import re
from base64 import b64encode
from collections.abc import Mapping
from urllib.parse import quote, urlsplit

from msgspec import Struct

from rulepress.diagnostics import wrong_call

USER, PASSWORD, TOKEN = "DOKUWIKI_USER", "DOKUWIKI_PASSWORD", "DOKUWIKI_TOKEN"
_VARIABLES = f"set {USER} and {PASSWORD}, or {TOKEN}"
_SCRIPT = re.compile(r"/(doku\.php|index\.php|lib/exe/(xml|json)rpc\.php)(/.*)?$")
_NAME = re.compile(r"(?!.*__)[^\W_]([\w.-]*[^\W_])?")


class Address(Struct, frozen=True):
    #: The wiki's folder, with no slash at the end.
    base: str
    encrypted: bool
    loopback: bool

    @property
    def api(self) -> str:
        return f"{self.base}/lib/exe/xmlrpc.php"

    def of_page(self, page: str) -> str:
        return f"{self.base}/doku.php?id={quote(page, safe=':')}"


def parse_address(url: str, allow_http: bool = False) -> Address:
    """No message repeats the URL, since it may hold a password."""
    example = "write it as https://wiki.example.org/, or with the wiki's folder after that"
    if "@" in url:
        raise wrong_call(
            "the wiki's address may not hold a login", f"take it out, and {_VARIABLES}"
        )
    try:
        parts = urlsplit(url.strip())
        host, _ = parts.hostname or "", parts.port
        place = parts.netloc.encode("idna").decode()
        path = quote(_SCRIPT.sub("", parts.path).rstrip("/"), safe="/%~")
    except ValueError:
        raise wrong_call("--url is not a web address", example) from None
    if parts.scheme not in ("http", "https") or not host or re.search(r"[^!-~]|[%\\]", place):
        raise wrong_call("--url is not a web address", example)
    address = Address(
        f"{parts.scheme}://{place}{path}", parts.scheme == "https", _is_loopback(host)
    )
    if not (address.encrypted or address.loopback or allow_http):
        raise wrong_call(
            f"plain HTTP would carry your login to {host} unencrypted",
            "use the wiki's https:// address, or add --allow-http on a network that you trust",
        )
    return address


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def parse_namespace(text: str) -> str:
    namespace = text.strip().strip(":").lower()
    if not all(map(_NAME.fullmatch, namespace.split(":"))):
        raise wrong_call(
            f"`{text}` cannot be the name of a namespace on a wiki",
            "give --namespace letters, digits and `-`, with `:` between levels: `games:my-game`",
        )
    return namespace


class Login(Struct, frozen=True):
    user: str = ""
    password: str = ""
    token: str = ""

    def __repr__(self) -> str:
        return "Login(***)"

    @property
    def authorization(self) -> str:
        if self.token:
            return f"Bearer {self.token}"
        return f"Basic {b64encode(f'{self.user}:{self.password}'.encode()).decode()}"

    def hide(self, text: str) -> str:
        """For what a server says, which may quote the request."""
        secret = self.token or self.password
        for form in (self.authorization.split()[1], secret, quote(secret, safe="")):
            text = text.replace(form, "***")
        return text


def read_login(environment: Mapping[str, str]) -> Login:
    # A value read from a file often keeps the end of its line.
    user, password, token = (environment.get(n, "").strip("\r\n") for n in (USER, PASSWORD, TOKEN))
    if token := token.strip():
        if not re.fullmatch("[!-~]+", token):
            raise wrong_call(f"{TOKEN} holds characters that no token has", "copy it again")
        return Login(token=token)
    if not (user and password):
        missing = f"{PASSWORD} is not set" if user else f"{USER} is not set"
        raise wrong_call(f"there is no login for the wiki: {missing}", _VARIABLES)
    if re.search("[\x00-\x1f\ud800-\udfff]", user + password):
        raise wrong_call(f"{USER} or {PASSWORD} holds a control character, or is not UTF-8")
    return Login(user, password)
