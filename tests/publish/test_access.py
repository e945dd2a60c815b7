"""Reading what the author types. These functions open no connection."""

import pytest

from rulepress.diagnostics import UsageError
from rulepress.publish.access import parse_address, parse_namespace, read_login


@pytest.mark.parametrize("end", ["", "/", "/doku.php?id=a:b#c", "/lib/exe/xmlrpc.php", " "])
def test_an_address_may_be_pasted_from_the_browser(end):
    base = "https://wiki.invalid/w"
    assert parse_address(base + end).api == f"{base}/lib/exe/xmlrpc.php"


@pytest.mark.parametrize("host", ["localhost:8080", "127.0.0.1", "[::1]:80"])
def test_plain_http_is_for_loopback(host):
    assert parse_address(f"http://{host}").loopback


@pytest.mark.parametrize("host", ["wiki.invalid", "localhost.invalid", "127.0.0.1.invalid"])
def test_plain_http_elsewhere_must_be_asked_for(host):
    with pytest.raises(UsageError, match="--allow-http"):
        parse_address(f"http://{host}")
    assert not parse_address(f"http://{host}", allow_http=True).loopback


@pytest.mark.parametrize(
    "url",
    [
        *("https://me:secret@wiki.invalid", "https://me:secret/x@wiki.invalid", "secret.invalid"),
        *("https://me:secret", "file:///secret", "https://[secret", "https://a secret", ""),
    ],
)
def test_a_wrong_address_is_not_repeated(url):
    with pytest.raises(UsageError) as failure:
        parse_address(url)
    assert "secret" not in str(failure.value)


def test_namespaces():
    assert parse_namespace(":Games:My-Game:") == "games:my-game"
    for wrong in ("", ":", "a::b", "..", "a:../b", "my game", "a__b", "-a", "a/b"):
        with pytest.raises(UsageError):
            parse_namespace(wrong)


def test_logins():
    login = read_login({"DOKUWIKI_USER": "me", "DOKUWIKI_PASSWORD": " secret\r\n"})
    assert login.password == " secret" and "secret" not in repr(login)
    assert read_login({"DOKUWIKI_TOKEN": "a.b\n"}).authorization == "Bearer a.b"
    for wrong in ({}, {"DOKUWIKI_USER": "me"}, {"DOKUWIKI_TOKEN": "secret\nmore"}):
        with pytest.raises(UsageError) as failure:
            read_login(wrong)
        assert "secret" not in str(failure.value)
