"""The whole command, against a real wiki."""

import json
import urllib.request
from base64 import b64encode

import lxml.html
import pytest

from tests.support.builds import contents, ferry, needs_pango, rulepress
from tests.support.dokuwiki import PASSWORD, USER, needs_dokuwiki
from tests.support.publishing import editor, relay, stored

pytestmark = needs_dokuwiki


@pytest.fixture
def publish(url, ns, tmp_path):
    def run(game, *arguments, url=url, password=PASSWORD, **options):
        login = {"DOKUWIKI_USER": USER, "DOKUWIKI_PASSWORD": password, "DOKUWIKI_TOKEN": ""}
        where = ("--url", url, "--namespace", ns)
        result = rulepress("publish", game, *where, *arguments, cwd=tmp_path, env=login, **options)
        seen = [(result.stdout + result.stderr).encode(), *contents(tmp_path).values()]
        for secret in (password.encode(), b64encode(f"{USER}:{password}".encode())):
            assert not any(secret in data for data in seen)
        return result

    return run


def test_an_author_edits_previews_and_meets_an_edit(wiki, url, ns, tmp_path, publish):
    first = publish(ferry(tmp_path / "ferry"), "--no-downloads")
    assert first.returncode == 0 and f"at {url}/doku.php?id={ns}:start" in first.stdout

    clone = ferry(tmp_path / "clone", {"book/2-banks.md": "# The Banks\n\nA heron waits.\n"})
    before = stored(wiki, ns, record=True)
    preview = publish(clone, "--no-downloads", "--dry-run")
    assert preview.returncode == 0 and "+A heron waits." in preview.stdout
    assert stored(wiki, ns, record=True) == before

    editor(url, ns).save(f"{ns}:the-banks", b"A crow waits.")
    refused = publish(clone, "--no-downloads")
    assert refused.returncode == 1 and "-A crow waits." in refused.stdout
    assert "was edited on the wiki" in refused.stderr

    report = json.loads(publish(clone, "--no-downloads", "--force", "--json").stdout)
    [change] = report["changes"]
    assert report["ok"] and change["done"] and change["id"] == f"{ns}:the-banks"
    assert b"A heron waits." in stored(wiki, ns)["wiki/the-banks.txt"]


def test_a_wrong_login_or_a_broken_game_publishes_nothing(wiki, ns, tmp_path, publish):
    game = ferry(tmp_path / "ferry", {"book/2-banks.md": "# Banks\n\n{{ nothing }}\n"})
    refused = publish(game, "--json", password="a wrong guess")
    assert refused.returncode == 1
    assert "password" in json.loads(refused.stdout)["problems"][0]["message"]
    broken = publish(game, "--no-downloads")
    assert broken.returncode == 1 and "2-banks.md:3" in broken.stderr
    assert not stored(wiki, ns, record=True)


def test_plain_http_carries_no_login_unless_asked(url, tmp_path, publish):
    far = "from rulepress.publish import access; access._is_loopback = lambda host: False"
    game = ferry(tmp_path / "ferry")
    with relay(url) as (address, calls):
        assert publish(game, url=address, before=far).returncode == 2
        assert not calls
        allowed = publish(game, "--no-downloads", "--allow-http", url=address, before=far)
    assert allowed.returncode == 0


@needs_pango
def test_every_link_anchor_and_download_of_a_real_book_lands(wiki, url, ns, tmp_path, publish):
    result = publish("orbitfall")
    assert result.returncode == 0, result.stderr
    built = {
        f"wiki/{name}": data for name, data in contents(tmp_path / "build/orbitfall/wiki").items()
    }
    assert stored(wiki, ns) == built
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def fetch(path):
        assert path.startswith("/")
        with opener.open(url + path) as response:
            return response.read()

    paths = [f"/doku.php?id={ns}:{name[5:-4]}" for name in built if name.endswith(".txt")]
    pages = {path: lxml.html.fromstring(fetch(path)) for path in paths}
    media, anchors = set(), 0
    for path, page in pages.items():
        assert not page.find_class("wikilink2")
        for href in page.xpath("//a[@class='wikilink1']/@href"):
            target, _, anchor = href.partition("#")
            landing = pages[target or path]
            assert not anchor or len(landing.xpath("//*[@id=$id]", id=anchor)) == 1, href
            anchors += bool(anchor)
        media |= {to for to in page.xpath("//img/@src | //a/@href") if "fetch.php" in to}
    assert anchors > 100
    assert set(map(fetch, media)) == {data for name, data in built.items() if "/media/" in name}
    assert {"wiki/media/orbitfall.pdf", "wiki/media/latex.zip"} < set(built)
    assert "up to date" in publish("orbitfall").stdout
