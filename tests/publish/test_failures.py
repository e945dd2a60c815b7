"""Each failure names its cause. The faults of later releases are played by a relay."""

import socket
import ssl
import subprocess
import threading
from base64 import b64encode

import pytest

from rulepress.diagnostics import GameError
from rulepress.publish.access import Login
from tests.support.dokuwiki import EDITOR, EDITOR_PASSWORD, PASSWORD, USER, needs_dokuwiki
from tests.support.publishing import (
    BOT,
    FIRST,
    SECOND,
    answer,
    connect,
    editor,
    fault,
    relay,
    said,
    send,
    stored,
)

pytestmark = needs_dokuwiki


def failure_of(url, ns, files=FIRST, **options):
    try:
        outcome = send(url, ns, files, **options)
    except GameError as failure:
        return str(failure)
    assert not outcome.ok
    return said(outcome)


@pytest.mark.parametrize("remoteuser", ["@user", ""])
def test_a_wrong_login(wiki, url, ns, remoteuser):
    wiki.configure(remoteuser=remoteuser)
    assert "wrong user name or password" in failure_of(url, ns, login=Login(USER, "guess"))


def test_a_password_may_hold_any_character(url, ns):
    assert send(url, ns, FIRST, login=Login(EDITOR, EDITOR_PASSWORD)).ok


def test_a_wiki_without_logins_takes_any(wiki, url, ns):
    wiki.configure(useacl=0)
    assert send(url, ns, FIRST, login=Login("anyone", "anything")).ok


def test_a_host_may_drop_the_authorization_header(url, ns):
    with relay(url, lambda call: call.forward(Authorization="")) as (address, _):
        assert send(address, ns, FIRST).ok


@pytest.mark.parametrize(
    ("settings", "words"),
    [({"remote": 0}, "remote API is turned off"), ({"remoteuser": "@admin"}, "`remoteuser`")],
)
def test_a_closed_api(wiki, url, ns, settings, words):
    wiki.configure(**settings)
    assert words in failure_of(url, ns)


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("* @user 0", "right to read"),
        ("* @user 8", "right to delete"),
        ("{ns}:river @user 1", "right to edit in the page"),
        ("{ns}:river @user 0", "right to edit in the page"),
    ],
)
def test_missing_rights_are_found_before_anything_is_written(wiki, url, ns, rule, words):
    send(url, ns, FIRST)
    wiki.set_rights(rule.format(ns=ns), *["games:* @user 16"] * ("*" not in rule))
    assert words in failure_of(url, ns, SECOND)
    assert stored(wiki, ns) == FIRST


def test_a_locked_page(wiki, url, ns):
    send(url, ns, FIRST)
    with editor(url, ns).locking([f"{ns}:river"]):
        assert f"`{ns}:river` is locked" in failure_of(url, ns, SECOND, force=True)
        with pytest.raises(GameError, match="is locked"):
            connect(url, ns).save(f"{ns}:river", b"Text")
        assert stored(wiki, ns) == FIRST
    assert not list((wiki.data / "locks").glob("*.lock"))
    assert send(url, ns, SECOND).ok


def test_a_blocked_word(wiki, url, ns):
    (wiki.conf / "wordblock.local.conf").write_text("tank\n")
    assert f"`{ns}:river`: its spam filter" in failure_of(url, ns)


def test_a_refused_upload(wiki, url, ns):
    message = failure_of(url, ns, FIRST | {"wiki/media/book.tex": b"text"})
    assert f"refused to upload the file `{ns}:book.tex`" in message and "allow `tex`" in message
    assert send(url, ns, FIRST).ok
    assert stored(wiki, ns) == FIRST


def test_a_namespace_that_the_wiki_respells_gets_nothing(wiki, url):
    assert "changes the name of a page to `cafe:" in failure_of(url, "café")
    assert not stored(wiki, "cafe", record=True)
    assert send(url, "игра", FIRST).ok and not send(url, "игра", FIRST).changes


@pytest.mark.parametrize(
    ("method", "reply", "words"),
    [
        ("dokuwiki.login", fault(-32605, "not enabled", 404), "turned off"),
        ("wiki.aclCheck", fault(-32603, "not authorized", 401), "did not accept the login"),
        ("wiki.putPage", fault(-32604, "forbidden", 403), "lacks the rights to save"),
        ("wiki.putPage", fault(133, "locked"), "is locked"),
        ("wiki.putPage", fault(134, "blocked", 400), "spam filter"),
        ("wiki.putPage", answer(True), "does not show it"),
        ("wiki.putAttachment", fault(236, "Failed: no such type"), "svg`: Failed: no such type"),
        ("wiki.putAttachment", answer(True), "does not show it"),
        ("wiki.putAttachment", (413, {}, b"<html>"), "too large"),
        ("wiki.putAttachment", fault(-32700, "parse error"), "too large"),
        ("wiki.putAttachment", (500, {}, b""), "failed with HTTP 500"),
        ("wiki.getAttachments", (200, {"Content-Length": "999"}, b"<methodR"), "was lost"),
        ("wiki.getAttachments", answer([1]), "not DokuWiki's"),
        ("dokuwiki.login", (200, {}, b"<html><body>Hello</body></html>"), "not DokuWiki's"),
        ("dokuwiki.login", (404, {}, b"Not found"), "not DokuWiki's"),
    ],
)
def test_other_answers(url, ns, method, reply, words):
    with relay(url, lambda call: reply if call.method == method else None) as (address, _):
        assert words in failure_of(address, ns)


def test_a_later_release_takes_a_token_and_answers_with_faults(wiki, url, ns):
    def later(call):
        if call.headers["Authorization"] != "Bearer a.b.c":
            return fault(-32603, "not authorized", 401)
        if call.method == "wiki.deleteAttachment":
            return fault(232, "still referenced")
        reply = call.forward(Authorization=BOT.authorization)
        return fault(121, "no such page") if b"<string></string>" in reply[2] else reply

    with relay(url, later) as (address, _):
        assert "token in DOKUWIKI_TOKEN" in failure_of(address, ns, login=Login(token="other"))
        assert send(address, ns, FIRST, login=Login(token="a.b.c")).ok
        assert "the wiki keeps it" in said(send(address, ns, SECOND, login=Login(token="a.b.c")))
    assert "token in DOKUWIKI_TOKEN" in failure_of(url, ns, login=Login(token="a.b.c"))


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_a_login_follows_no_redirect(ns, status):
    with (
        relay(reply=lambda _: answer(True)) as (elsewhere, calls),
        relay(reply=lambda _: (status, {"Location": elsewhere}, b"")) as (address, _),
    ):
        assert f"redirects to `{elsewhere}`" in failure_of(address, ns)
    assert not calls


def test_a_server_that_quotes_the_login_is_not_repeated(ns):
    def quote(call):
        return fault(1, f"bad call {call.arguments} with {call.headers['Authorization']}")

    with relay(reply=quote) as (address, _):
        message = failure_of(address, ns)
    assert "bad call" in message and PASSWORD not in message
    assert b64encode(f"{USER}:{PASSWORD}".encode()).decode() not in message


def test_a_silent_server_and_a_closed_port(ns):
    release = threading.Event()
    with relay(reply=lambda _: release.wait(30) and (500, {}, b"")) as (address, _):
        with pytest.raises(GameError, match=r"did not answer within 0\.2 seconds"):
            connect(address, ns, timeout=0.2)
        release.set()
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        message = failure_of(f"http://127.0.0.1:{unused.getsockname()[1]}", ns)
    assert "refused the connection" in message


def test_https_needs_a_trusted_certificate(url, ns, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=wiki"
    where = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*make.split(), *where], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with relay(url, tls=tls) as (address, calls):
        assert "is not trusted" in failure_of(address, ns)
        assert not calls
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert send(address, ns, FIRST).ok
