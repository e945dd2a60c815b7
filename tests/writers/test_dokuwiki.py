import io
import urllib.request
import zipfile

import lxml.html
import pytest
from msgspec.structs import replace

from rulepress.document import tree as t
from rulepress.writers.dokuwiki import download_files, download_path, wiki_id, write
from rulepress.writers.settings import Download, Settings
from tests.support.dokuwiki import Wiki, needs_dokuwiki, rendered
from tests.support.sample_book import book_of, items, line, para, sample_book, table

DOWNLOADS = (
    Download("The book", "game.pdf"),
    Download("Sheet {A4}", "sheets/Fiche d'été.pdf"),
    Download("LaTeX", "latex/game.tex"),
)
OUTPUTS = {one.path: one.label.encode() for one in DOWNLOADS} | {"latex/images/a.png": b"png"}


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    return Wiki(tmp_path_factory.mktemp("wiki"), public=True)


def page_of(wiki, *blocks):
    return rendered(wiki, write(book_of(*blocks), Settings()))["one"]


def words(element):
    return " ".join(element.text_content().split())


def test_a_page_is_plain_wiki_markup():
    book = book_of(
        t.Heading(2, line("2d6 Rolls"), "rolls"),
        para("If A <= CH1, see ", t.Styled("strong", (t.Ref("rolls", line("rolls")),)), "."),
        items("number", "Roll.", (para("Read:"), items("bullet", "high"))),
        table(["d6", "Find"], [("1", "")], ["center", "left"]),
    )
    assert write(book, Settings())["wiki/one.txt"].decode().split("\n\n") == [
        "====== 1. One ======",
        "===== 2d6 Rolls =====",
        "If A %%<=%% CH1, see **[[#d6_rolls|rolls]]**.",
        "  - Roll.\n  - Read:\n    * high",
        "^  d6  ^ Find ^\n|  1  |  |",
        "----",
        "[[start|Test]]\n",
    ]


def test_a_chapter_does_not_take_the_place_of_the_start_page():
    chapters = tuple(t.Chapter(name, name, ()) for name in ("start", "sidebar", "a", "a-"))
    files = write(replace(book_of(), chapters=chapters), Settings())
    assert len(files) == 6
    assert b"[[start_chapter|start]]" in files["wiki/start.txt"]


def test_an_author_may_replace_a_template(tmp_path):
    (tmp_path / "dokuwiki").mkdir()
    (tmp_path / "dokuwiki/chapter.txt").write_text("{{ body }}\n~~DISCUSSION~~")
    files = write(book_of(para("Hello")), Settings(templates=tmp_path))
    assert files["wiki/one.txt"] == b"Hello\n~~DISCUSSION~~"


def test_downloads_have_ids_and_latex_is_a_zip():
    ids = [wiki_id(download_path(one), "games:x") for one in DOWNLOADS]
    assert ids[0::2] == ["games:x:game.pdf", "games:x:latex.zip"]
    assert ids[1].startswith("games:x:sheets:fiche_d_t-")
    archive = zipfile.ZipFile(
        io.BytesIO(download_files(DOWNLOADS, OUTPUTS)["wiki/media/latex.zip"])
    )
    assert archive.namelist() == ["latex/game.tex", "latex/images/a.png"]
    assert {entry.date_time[0] for entry in archive.infolist()} == {1980}


def test_pictures_with_names_alike_stay_apart_and_inside_the_folder():
    pictures = {name: name.encode() for name in ("a b.png", "a_b.png", "A_B.png", "../a_b.png")}
    pictures["dice/d6-1.svg"] = b"my own"
    book = book_of(para(t.Die(1), *(t.Image(name, "") for name in pictures)))
    files = write(replace(book, files=pictures), Settings())
    assert set(pictures.values()) < set(files.values())
    assert not any(".." in path for path in files)


@needs_dokuwiki
def test_every_link_and_picture_of_a_served_book_lands(wiki):
    files = write(sample_book(cover="images/dusk.png"), Settings(downloads=DOWNLOADS))
    wiki.copy_in(files | download_files(DOWNLOADS, OUTPUTS), "games:any")
    ids = [wiki_id(path, "games:any") for path in files if path.endswith(".txt")]
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with wiki.serve() as url:

        def fetch(path):
            with opener.open(url + path) as response:
                return response.read()

        pages = {f"/doku.php?id={name}": None for name in ids}
        pages = {path: lxml.html.fromstring(fetch(path)) for path in pages}
        media, sections = set(), 0
        for path, page in pages.items():
            assert not page.find_class("wikilink2")
            assert len(page.xpath("//*[@id='dokuwiki__aside']//a[@class='wikilink1']")) == 9
            for href in page.xpath("//a[@class='wikilink1']/@href"):
                target, _, section = href.partition("#")
                landing = pages[target or path]
                assert not section or len(landing.xpath("//*[@id=$id]", id=section)) == 1
                sections += bool(section)
            media |= {to for to in page.xpath("//img/@src | //a/@href") if "fetch.php" in to}
        assert sections > 15
        expected = {content for path, content in files.items() if path.startswith("wiki/media/")}
        assert set(map(fetch, media)) == expected | {*download_files(DOWNLOADS, OUTPUTS).values()}


NESTS = {
    "page": lambda blocks: blocks,
    "list": lambda blocks: (items("number", blocks, "last"),),
    "quote": lambda blocks: (t.Quote(blocks),),
    "footnote": lambda blocks: (para("see", t.Footnote(blocks)),),
    "band": lambda blocks: (t.Band(line("label"), "good", blocks),),
    "panel": lambda blocks: (t.Beside(line("title"), blocks, ()),),
    "tip": lambda blocks: (t.Box("tip", line("title"), blocks),),
}


@needs_dokuwiki
@pytest.mark.parametrize("nest", NESTS)
def test_nothing_is_dropped_however_it_is_nested(wiki, nest):
    book = sample_book()
    chapters = tuple(
        replace(one, children=tuple(b for block in one.children for b in NESTS[nest]((block,))))
        for one in book.chapters
    )
    pages = rendered(wiki, write(replace(book, chapters=chapters), Settings()))
    for chapter in book.chapters:
        page, nodes = pages[chapter.anchor], list(t.walk(chapter.children))
        shown = words(page)
        for node in nodes:
            if isinstance(node, t.Text | t.Code | t.CodeBlock):
                assert " ".join(node.text.split()) in shown
        assert not any(markup in shown for markup in ("**", "\\\\", "[[", "{{", "((", "%%", "|"))
        pictures = [node for node in nodes if isinstance(node, t.Image | t.Die)]
        charts = [n for n in nodes if isinstance(n, t.Figure) and isinstance(n.content, t.Chart)]
        assert len(page.xpath("//img[@class='media']")) == len(pictures) + len(charts)
        for href in page.xpath("//a[@class='wikilink1']/@href"):
            target, _, section = href.partition("#")
            landing = pages[target.rpartition(":")[2] or chapter.anchor]
            assert not section or landing.xpath("//*[@id=$id]", id=section)


@needs_dokuwiki
def test_a_ref_lands_on_its_block_or_the_heading_above(wiki):
    targets = ("card", "table", "term", "word", "tip")
    page = page_of(
        wiki,
        para(*(t.Ref(target, line(target)) for target in targets)),
        t.Box("card", line("Hit"), (), anchor="card"),
        table(["a"], [("b",)], caption="Hit", anchor="table"),
        t.Definition(line("Hit"), (), "term"),
        t.Heading(2, line("Later"), "later"),
        para(t.Anchor("word"), "word"),
        t.Box("tip", line("Tip"), (), anchor="tip"),
    )
    assert page.xpath("(//p)[1]/a/@href") == ["#hit", "#hit1", "#hit2", "#later", "#later"]
    assert page.xpath("//h3/@id | //h4/@id | //h5/@id") == ["hit", "hit1", "hit2"]


@needs_dokuwiki
def test_a_list_keeps_its_numbers(wiki):
    page = page_of(
        wiki,
        items("number", "a", "b", start=7),
        items("number", (para("c"), table(["d"], [("e",)])), "f"),
        items("number", (para("g"), items("number", "h", start=3), t.CodeBlock("i")), "j"),
    )
    assert "7. a 8. b 1. c d e 2. f g 3. h i j" in words(page)
    assert len(page.xpath("//table")) == 1
    assert len(page.xpath("//ol/li")) == 2


@needs_dokuwiki
def test_a_heading_keeps_its_note_and_link(wiki):
    title = line("See ", t.Link("https://example.org/", line("this")), t.Footnote((para("why"),)))
    page = page_of(wiki, t.Heading(6, title, "see"))
    assert words(page.find(".//h5")) == "See this"
    assert page.xpath("//a[@class='urlextern']/@href") == ["https://example.org/"]
    assert words(page.find_class("content")[0]) == "why"


@needs_dokuwiki
def test_an_address_cannot_become_markup(wiki):
    urls = ("https://example.org/a|b]]{{c}} d]", "mailto:gm@example.org", "javascript:alert(1)")
    page = page_of(wiki, para(*(t.Link(url, line("go")) for url in urls)))
    assert page.xpath("(//p)[1]/a/@href") == [
        "https://example.org/a%7Cb%5D%5D%7B%7Bc%7D%7D%20d]",
        "mailto:gm@example.org",
    ]
    assert words(page.find(".//p")) == "gogogo (javascript:alert(1))"
