"""The server as a program, and whom it answers."""

import io
import signal
import socket
import subprocess
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from rulepress.diagnostics import GameError
from rulepress.web.server import listen
from tests.support.server import COMMAND, serving
from tests.support.small_game import ferry


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    (folder / "saves").mkdir()
    (folder / "private.json").write_text("PRIVATE")
    (folder / "saves/linked.json").symlink_to(folder / "private.json")
    picture = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    files = {"private.txt": "PRIVATE", "map.svg": picture, "book/3.md": "# Map\n\n![Map](map.svg)"}
    with serving(ferry(folder, files)) as server:
        yield server


def test_it_listens_on_loopback_only():
    with listen(range(1)) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_busy_port_is_passed_over_or_named(server):
    with pytest.raises(GameError, match="in use"):
        listen(range(server.port, server.port + 1))
    with listen(range(server.port, server.port + 20)) as listener:
        assert listener.getsockname()[1] > server.port
    call = [*COMMAND, server.game, "--port", str(server.port)]
    done = subprocess.run(call, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert f"cannot listen on port {server.port}: it is in use" in done.stderr


def test_an_unknown_option_is_a_wrong_call(server):
    call = [*COMMAND, server.game, "--port", "0", "--option", "ruogh=true"]
    done = subprocess.run(call, capture_output=True, text=True, timeout=60)
    assert (done.returncode, "did you mean `rough`?" in done.stderr) == (2, True)


def test_ctrl_c_stops_it_although_a_page_is_waiting(tmp_path):
    with serving(ferry(tmp_path)) as server:
        request = f"GET /status?seen={server.status()['seen']} HTTP/1.1\r\n"
        with socket.create_connection(("127.0.0.1", server.port)) as waiting:
            waiting.sendall(f"{request}Host: 127.0.0.1:{server.port}\r\n\r\n".encode())
            server.status()
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(15) == 130
            assert b"503" in waiting.recv(100)
    assert (tmp_path / "stderr.txt").read_text().strip() == "stopped"


@pytest.mark.parametrize("host", ["other.test:{}", "localhost.other.test:{}", "localhost:1"])
def test_other_hosts_are_refused(server, host):
    assert server.ask("/site/", host=host.format(server.port)).status == 403
    assert server.ask("/site/", host=f"localhost:{server.port}").status == 200


@pytest.mark.parametrize("origin", ["http://other.test", "http://127.0.0.1:1", "null", ""])
def test_only_its_own_pages_may_change_anything(server, origin):
    assert server.ask("/play", {"name": "foreign"}, origin=origin).status == 403
    assert server.ask("/options", {"rough": "true"}, origin=origin).status == 403
    assert server.ask("/status", origin=origin).status == (403 if origin else 200)
    assert not (server.game.parent / "saves/foreign.json").exists()


def test_other_sites_may_link_but_not_embed(server):
    for use, status in (("script", 403), ("iframe", 403), ("document", 200)):
        assert (
            server.ask("/site/", sec_fetch_site="cross-site", sec_fetch_dest=use).status == status
        )


def test_reading_changes_nothing(server):
    assert server.ask("/options?rough=true").status == 405
    table = server.ask("/play", {"name": "still", "character": "wren"}).headers["location"]
    before = (server.game.parent / "saves/still.json").read_bytes()
    assert server.ask(f"{table}?note=Hello").status == 200
    assert (server.game.parent / "saves/still.json").read_bytes() == before


@pytest.mark.parametrize(
    "path",
    [
        "/private.txt",
        "/site/private.txt",
        "/site/../private.txt",
        "/site/%2e%2e/%2e%2e/private.json",
        "/site/downloads/../../private.txt",
        "/site/{game}/private.txt",
        "/pictures/private.txt",
        "/looks/../private.txt",
        "/static/../frame.html",
        "/static/{game}/private.txt",
        "/static/%00",
        "/play/..%2Fprivate",
        "/play/linked",
        "/pdf/999.png",
    ],
)
def test_no_file_outside_the_build_is_served(server, path):
    response = server.ask(path.format(game=server.game))
    assert response.status in (404, 422)
    assert "PRIVATE" not in response.text


def test_a_new_save_stays_in_its_folder_and_replaces_none(server):
    places = [server.ask("/play", {"name": "../linked"}).headers["location"] for _ in range(2)]
    assert places == ["/play/linked-2", "/play/linked-3"]
    assert (server.game.parent / "private.json").read_text() == "PRIVATE"


def test_every_answer_has_a_strict_policy(server):
    for path in ("/", "/site/", "/odds", "/play", "/status", "/static/live.js", "/nothing"):
        policy = server.ask(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
    assert "sandbox" in server.ask("/pictures/map.svg").headers["content-security-policy"]


def test_bad_forms_are_explained(server):
    assert server.ask("/play", {}, content_length="9999999").status == 413
    assert server.ask("/options", {"rough": "very"}).status == 400
    assert "there is no character" in server.ask("/play", {"character": "nobody"}).text
    table = server.ask("/play", {"character": "wren"}).headers["location"]
    for form, words in [
        ({"revision": 0, "move": "cross"}, "moved on"),
        ({"revision": 1, "move": "fly"}, "there is no move"),
        ({"revision": 1, "option": "7"}, "not on offer"),
        ({"revision": 1}, "nothing to do"),
        ({"track": "fuel", "value": "99"}, "cannot be 99"),
        ({"note": " "}, "needs some words"),
    ]:
        assert words in server.ask(table, form).text


def test_requests_at_once_are_taken_in_turn(server):
    table = server.ask("/play", {"character": "wren"}).headers["location"]
    with ThreadPoolExecutor(6) as pool:
        odds = pool.map(lambda n: server.ask(f"/odds?:roll={n}d6").status, range(1, 9))
        list(pool.map(lambda _: server.ask(table, {"track": "fares", "step": 1}), range(12)))
    assert set(odds) == {200}
    assert 'aria-valuenow="12"' in server.ask(table).text


def test_downloads_are_made_on_request(server):
    start = server.ask("/site/").text
    for name in ("ferry.pdf", "sheets/log.pdf"):
        assert f'"downloads/{name}"' in start
        assert server.ask(f"/site/downloads/{name}").data.startswith(b"%PDF")
    archive = zipfile.ZipFile(io.BytesIO(server.ask("/site/downloads/latex.zip").data))
    assert "latex/ferry.tex" in archive.namelist()
    assert not (server.game.parent / "build").exists()
