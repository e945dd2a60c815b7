"""What the server shows after files are saved as editors save them."""

import shutil

import pytest

import rulepress
from rulepress.pipeline import proof
from rulepress.pipeline.outputs import Request
from rulepress.resources import TEMPLATES
from rulepress.web.workshop import Workshop
from tests.support.games import replace_in, write_game
from tests.support.server import serving
from tests.support.small_game import FILES, GAME, ferry


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("watched")
    (folder / "own").mkdir()
    with serving(ferry(folder), "--templates", "own") as server:
        yield server


@pytest.fixture
def server(running):
    yield running
    write_game(running.game, FILES)
    shows(running, "rules.html", "A tank holds 5.")


def shows(server, page, words, present=True):
    def holds(status):
        return not status["errors"] and (words in server.ask(f"/site/{page}").text) == present

    server.until(holds)


def test_a_save_by_renaming(server):
    chapter, spare = server.game / "book/2-rules.md", server.game / "book/.2-rules.md.tmp"
    for words in ("First draft", "Second draft"):
        spare.write_text(f"# Rules\n\n{words}")
        spare.replace(chapter)
        shows(server, "rules.html", words)


def test_new_and_deleted_files_and_folders(server):
    write_game(server.game, {"book/more/3.md": "# Tolls\n\nA penny."})
    shows(server, "tolls.html", "A penny.")
    write_game(server.game, {"book/more/3.md": "# Tolls\n\nTuppence."})
    shows(server, "tolls.html", "Tuppence.")
    shutil.rmtree(server.game / "book/more")
    shows(server, "index.html", "Tolls", present=False)


def test_the_whole_folder_may_be_replaced(server):
    server.game.rename(server.game.with_name("old"))
    ferry(server.game.parent, {"book/2-rules.md": "# Rules\n\nAfresh."})
    shows(server, "rules.html", "Afresh.")


def test_a_new_template_takes_over(server):
    shipped = (TEMPLATES / "site/frame.html").read_text(encoding="utf-8")
    own = write_game(server.game.parent, {"own/site/frame.html": shipped + "Own frame"})
    shows(server, "rules.html", "Own frame")
    (own / "own/site/frame.html").unlink()
    shows(server, "rules.html", "Own frame", present=False)


def test_a_missing_picture_is_mended_by_adding_it(server):
    write_game(server.game, {"book/2-rules.md": "# Rules\n\n![A map](art/map.svg)"})
    server.until(lambda status: "map.svg" in status["problems"])
    picture = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    write_game(server.game, {"art/map.svg": picture})
    shows(server, "rules.html", "images/map-")


GAP = "tables:\n  tolls: {roll: d6, rows: {1-2: Low, 4-6: High}}\nlists:"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("fuel -= 1", "feul -= 1", "<mark>feul</mark>"),
        ("fares += 2", "fares += 3", "says: {result: across"),
        ("lists:", GAP, "tolls"),
        ("title: Ferry", "title: Ferry\ndesign: {fonts: {text: Nonesuch}}", "no font family"),
    ],
)
def test_a_mistake_leaves_the_last_good_page(server, old, new, words):
    write_game(server.game, {"game.yaml": GAME.replace(old, new).replace("max: 5", "max: 6")})
    server.until(lambda status: status["errors"] and words in status["problems"])
    assert "A tank holds 5." in server.ask("/site/rules.html").text


def test_a_switched_option_may_be_removed(tmp_path):
    workshop = Workshop(ferry(tmp_path), Request(options={"rough": "true"}))
    workshop.start()
    for name in ("game.yaml", "book/1-river.md"):
        write_game(workshop.folder.path, {name: FILES[name].replace("rough", "wild")})
    workshop.changed()
    assert (workshop.state.problems, workshop.state.game.options) == ((), {"wild": False})


def test_an_edit_to_prose_neither_loads_nor_verifies_again(tmp_path, monkeypatch):
    verified, verify = [], proof.verify
    monkeypatch.setattr(proof, "verify", lambda game, *a: verified.append(game) or verify(game, *a))
    workshop = Workshop(ferry(tmp_path), Request())
    workshop.start()
    replace_in(workshop.folder.path / "book/2-rules.md", "A tank", "The tank")
    workshop.changed()
    write_game(workshop.folder.path, {"book/2-rules.md~": "A backup"})
    workshop.changed()
    assert (workshop.state.loads, workshop.state.edition, len(verified)) == (1, 2, 1)


def test_pages_are_those_of_a_cold_build(server, tmp_path):
    replace_in(server.game / "book/1-river.md", "Paragraph 3 ", "## Cross\n\n{{ ref(cross) }} ")
    shows(server, "the-river.html", "<h2")
    built = rulepress.build(server.game, to=["site"], out=tmp_path)
    pages = sorted((built.folder / "site").glob("*.html"))
    assert len(pages) > 2
    for page in pages:
        assert server.ask(f"/site/{page.name}").data == page.read_bytes()
