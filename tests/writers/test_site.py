"""The site's files."""

import io
import json
import os
import zipfile
from functools import cache
from urllib.parse import unquote, urlsplit

import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rulepress.document import tree as t
from rulepress.model.design import Colours
from rulepress.pipeline.proof import proven_book
from rulepress.resources import SHIPPED_GAMES
from rulepress.writers.drawing.palette import contrast
from rulepress.writers.html import Site, write
from rulepress.writers.html.colours import site_colours
from rulepress.writers.settings import Settings
from tests.support import books
from tests.support.builds import SHEETS, contents, ferry, rulepress, run_build
from tests.support.games import shipped, write_game
from tests.support.sample_book import book_of, line, para, sample_book, table

GAMES = sorted(path.parent.name for path in SHIPPED_GAMES.glob("*/game.yaml"))


@cache
def book_named(name):
    return sample_book() if name == "sample" else proven_book(shipped(name))[0]


def pages_of(files):
    found = {name: data for name, data in files.items() if name.endswith(".html")}
    return {name.removeprefix("site/"): lxml.html.fromstring(data) for name, data in found.items()}


def site_of(book):
    return pages_of(write(book, Settings()))


def assert_links_land(files):
    pages = pages_of(files)
    ids = {name: page.xpath("//@id") for name, page in pages.items()}
    for name, page in pages.items():
        assert len(ids[name]) == len(set(ids[name])), name
        for address in page.xpath("//@href | //@src"):
            to = urlsplit(address)
            if not to.scheme:
                target = unquote(to.path) or name
                assert f"site/{target}" in files, (name, address)
                assert not to.fragment or to.fragment in ids[target], (name, address)


@pytest.mark.parametrize("name", ["sample", *GAMES])
def test_every_link_lands_and_every_rule_has_one(name):
    book = book_named(name)
    files = write(book, Settings())
    assert_links_land(files)
    pages = list(pages_of(files).values())
    assert len(pages) == len(book.chapters) + 1
    for chapter, page in zip(book.chapters, pages[1:], strict=True):
        nodes = list(t.walk(chapter.children))
        rules = [
            node
            for node in nodes
            if isinstance(node, t.Heading | t.Table)
            or (isinstance(node, t.Box) and node.role in ("card", "example"))
        ]
        offered = page.xpath("//a[@class='permalink']/@href")
        assert {f"#{rule.anchor}" for rule in rules if rule.anchor} <= set(offered)
        assert len(offered) >= len(rules)
        links = page.xpath("//article//a[not(@class)]")
        assert len(links) >= sum(isinstance(node, t.Ref | t.Link) for node in nodes)


@pytest.mark.parametrize("name", ["sample", *GAMES])
def test_every_word_can_be_searched_for(name):
    book = book_named(name)
    script = Site(book, Settings()).search_index.decode()
    _, *pages = json.loads(script[script.index("(") + 1 : script.rindex(")")]).values()
    for chapter, passages in zip(book.chapters, pages, strict=True):
        known = " ".join(f"{title} {text}" for _, title, _, _, text in passages)
        texts = (node.text for node in t.walk(chapter.children) if isinstance(node, t.Text))
        assert [word for text in texts for word in text.split() if word not in known] == []


def test_one_file_alone_is_the_same_as_in_the_whole_site():
    book = sample_book()
    for path, content in write(book, Settings()).items():
        assert Site(book, Settings()).file(path.removeprefix("site/")) == content
    for path in ("", "nothing.html", "../game.yaml", "images/dusk.png", "assets/../index.html"):
        assert Site(book, Settings()).file(path) is None


def test_a_build_carries_its_downloads(tmp_path):
    built, _ = run_build(ferry(tmp_path / "ferry", SHEETS), "site", downloads=True)
    files = contents(built.folder)
    assert_links_land(files)
    offered = pages_of(files)["index.html"].xpath("//ul[@class='downloads']//@href")
    book, source, *sheets = (files[f"site/{unquote(path)}"] for path in offered)
    assert sheets and all(pdf.startswith(b"%PDF") for pdf in (book, *sheets))
    assert "latex/ferry.tex" in zipfile.ZipFile(io.BytesIO(source)).namelist()


def test_the_same_sources_give_the_same_bytes(tmp_path):
    game = ferry(tmp_path / "ferry")
    for seed in "12":
        arguments = ("build", game, "--to", "site", "--no-downloads", "--out", tmp_path / seed)
        assert rulepress(*arguments, env={"PYTHONHASHSEED": seed}).returncode == 0
    first, second = (contents(tmp_path / seed / "ferry" / "site") for seed in "12")
    assert first and first == second
    assert not any(os.fsencode(tmp_path) in content for content in first.values())


def test_no_chapter_takes_the_start_page_or_a_device_name():
    names = ("index", "con", "lpt1", "contents")
    chapters = tuple(t.Chapter(name, name, (para(t.Ref("index", line("x"))),)) for name in names)
    pages = site_of(replace(book_of(), chapters=chapters))
    wanted = ["index", "book_index", "book_con", "book_lpt1", "contents"]
    assert list(pages) == [f"{name}.html" for name in wanted]
    assert pages["contents.html"].xpath("//article//@href") == ["book_index.html"]


def test_links_reach_anchors_in_cells_notes_titles_and_the_blurb():
    inner = t.Footnote((para("inner", t.Anchor("c")),))
    blocks = (
        t.Heading(2, line("Top", t.Anchor("a"), t.Footnote((para("outer", inner),))), "top"),
        table(["x"], [[("y", t.Anchor("b"))]], anchor="d"),
        t.Box("note", (), (para("z"),), anchor="e"),
    )
    links = t.Chapter("Two", "two", (para(*(t.Ref(to, line(to)) for to in "abcdef")),))
    book = book_of(*blocks)
    book = replace(book, chapters=(*book.chapters, links), blurb=(para("z", t.Anchor("f")),))
    files = write(book, Settings())
    assert_links_land(files)
    pages = pages_of(files)
    assert len(pages["two.html"].xpath("//article//a")) == 6
    assert pages["one.html"].xpath("//ol[@class='footnotes']/li/p/text()") == ["outer", "inner"]


def test_the_index_names_the_places_that_it_links_to():
    entry = t.IndexEntry("Ёж", ("first", "again", "one"), (t.IndexEntry("tides", ("tides",)),))
    text = (t.Heading(2, line("Tides"), "tides"), para(t.Anchor("first"), t.Anchor("again")))
    page = site_of(book_of(*text, t.Index((entry,))))["one.html"]
    assert page.xpath("//ul[@class='index']//a/text()") == ["Tides", "One", "tides"]


def test_it_speaks_the_language_of_the_book():
    page = site_of(books.book_of("# Eins\nText.", "design: {language: de_CH}"))["eins.html"]
    assert page.get("lang") == "de-CH"
    assert all(word in page.text_content() for word in ("Suchen", "Kapitel 1", "Zum Text"))


def test_own_styles_come_last(tmp_path):
    write_game(tmp_path, {"site/custom.css": "\ufeffp { color: red }"})
    styles = write(book_of(), Settings(templates=tmp_path))["site/assets/site.css"]
    assert styles.endswith(b"\np { color: red }")


def test_ten_times_the_chapters_make_at_most_twelve_times_the_pages():
    def size(count):
        chapters = tuple(t.Chapter(f"C{n}", f"c{n}", (para("x"),), str(n)) for n in range(count))
        files = write(replace(book_of(), chapters=chapters), Settings())
        return sum(len(data) for name, data in files.items() if name.endswith(".html"))

    assert size(500) <= 12 * size(50)


_COLOUR = st.tuples(*[st.sampled_from([0, 40, 119, 160, 255]) | st.integers(0, 255)] * 3).map(
    lambda parts: "#" + bytes(parts).hex()
)


@settings(max_examples=200)
@given(st.fixed_dictionaries(dict.fromkeys(Colours.model_fields, _COLOUR)), st.booleans())
def test_text_can_be_read_in_any_design(chosen, dark):
    colours = site_colours(Colours(**chosen), dark)
    grounds = [name for name in colours if name in ("paper", "raised") or name.endswith("tint")]
    inks = ("ink", "muted", "accent", "good", "mixed", "bad")
    pairs = [(ink, ground) for ink in inks for ground in grounds]
    pairs += [("on-ground", "ground"), ("glow", "ground"), ("on-glow", "glow")]
    for ink, ground in (*pairs, ("on-bar", "bar"), ("bar-glow", "bar")):
        assert contrast(colours[ink], colours[ground]) >= 4.5, (ink, ground)
