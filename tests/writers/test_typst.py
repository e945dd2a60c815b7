"""The book as a whole: its parts, its references, its profiles."""

import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
import typst
from msgspec.structs import replace

from rulepress.diagnostics import GameError
from rulepress.document import tree as t
from rulepress.document.book import make_book
from rulepress.model.design import PAGE_SIZES
from rulepress.resources import TEMPLATES
from rulepress.writers.imposition import folding_order
from rulepress.writers.settings import Settings
from rulepress.writers.typst import sources, write
from tests.support.games import game_of
from tests.support.pdf import Pdf, squeezed
from tests.support.sample_book import book_of, line, para, sample_book

MM = 72 / 25.4
MOTIFS = ("orbits", "grid", "circuit", "rays", "contours")
FONTS = (
    {"text": "Spectral", "display": "Chakra Petch"},
    {"text": "Barlow", "display": "Barlow Condensed"},
    {"text": "Barlow", "display": "Space Mono"},
    {"text": "Alegreya Sans", "display": "Alegreya Sans"},
    {"text": "Spectral", "display": "Spectral"},
)


@cache
def sample(profile="screen", name="lantern-road.pdf", **design):
    return Pdf(write(sample_book(**design), Settings(profile))[name])


@pytest.mark.parametrize("columns", [1, 2])
@pytest.mark.parametrize(
    ("size", "motif", "fonts"), list(zip(PAGE_SIZES, MOTIFS, FONTS, strict=True))
)
def test_all_text_is_on_a_page(size, motif, fonts, columns):
    book = sample_book(size=size, columns=columns, motif=motif, fonts=fonts)
    pdf = Pdf(write(book, Settings())["lantern-road.pdf"])
    width, height = PAGE_SIZES[size]
    assert (pdf.pages[0].width, pdf.pages[0].height) == pytest.approx(
        (width * MM, height * MM), abs=0.01
    )
    printed = squeezed(pdf.text)
    blocks = (*book.blurb, *book.credits, *(b for c in book.chapters for b in c.children))
    texts = [node.text for node in t.walk(blocks) if isinstance(node, t.Text | t.Code)]
    assert [w for text in texts for w in text.split() if squeezed(w) not in printed] == []
    numbers = {chapter.number for chapter in book.chapters}
    for page in pdf.pages:
        assert page.outside(2) == []
        # Only a thumb tab's number stands in the margin.
        assert {word.text for word in page.outside(8 * MM)} <= numbers


def test_front_matter():
    cover, credits, contents = sample().pages[:3]
    for text in ("Lantern Road", "night couriers", "The Lantern Road project", "Version 1.2"):
        assert text in cover.text
    assert "Credits This book is a sample" in credits.text
    assert contents.text.count("Contents") == 1
    assert "The causeway drowns" in sample().pages[-1].text


def test_contents_and_bookmarks_name_the_true_pages():
    pdf = sample()
    marks = [mark for mark in pdf.bookmarks() if mark[0] < 2 and mark[1] != "Contents"]
    assert [title for depth, title, _ in marks if not depth] == [
        chapter.title for chapter in sample_book().chapters
    ]
    for _, title, page in marks:
        assert title in pdf.pages[page - 1].text
        assert str(page) in pdf.pages[page - 1].text.split()
        assert squeezed(f"{title}{page}") in squeezed(pdf.pages[2].text)
    assert set(pdf.links(3)) == {page for _, _, page in marks}


def test_page_references_are_true_for_every_kind_of_target():
    filler = para("The tide comes in over the stones and goes out again. " * 14)
    kinds = (
        lambda name: t.Heading(2, line(name), name),
        lambda name: para(t.Anchor(name), name),
        lambda name: t.Box("card", line(name), (filler,), anchor=name),
        lambda name: t.Box("note", line(name), (filler,), anchor=name),
        lambda name: t.Table(
            (line("a"),), ((line(name),),) + ((line("b"),),) * 16, ("left",), (), name
        ),
        lambda name: t.Figure(t.Image("images/dusk.png", ""), line(name), name),
        lambda name: t.Definition(line(name), (filler,), name),
    )
    names = [f"place-{number}x" for number in range(28)]
    blocks = [para(*(t.Ref(name, line(f" go{n}"), True) for n, name in enumerate(names)))]
    for number, name in enumerate(names):
        blocks += [filler, kinds[number % len(kinds)](name)]
    pdf = Pdf(write(book_of(*blocks), Settings())["test.pdf"])
    (source,) = pdf.pages_with("go0 (page")
    for number, name in enumerate(names):
        page = pdf.pages_with(name)[-1].number
        assert f"go{number}(page{page})" in squeezed(source.text)
        assert page in pdf.links(source.number)


def test_index_gives_each_page_once_and_in_order():
    pdf = sample()
    page = {title: number for _, title, number in pdf.bookmarks()}
    index = pdf.pages[page["Index"] - 1].text
    (card,) = pdf.pages_with("When you stop to study the channels")
    assert f"Read the Water {card.number}" in index
    assert f"Tide {page['Oil and tide']}, {page['A Crossing']}, {page['Glossary']}" in index


def test_running_heads_alternate():
    pdf = Pdf(write(book_of(*[para("Water and reeds. " * 60)] * 14), Settings())["test.pdf"])
    for page in pdf.pages[3:]:
        head = " ".join(word.text for word in page.words if word.top < 19 * MM)
        assert head == (f"One {page.number}" if page.number % 2 else f"{page.number} Test")


def test_screen_is_tagged():
    objects = sample().objects
    assert objects.Root.MarkInfo.Marked
    assert str(objects.Root.Lang) == "en"
    assert objects.open_metadata()["pdfuaid:part"] == "1"
    assert "https://example.org/licence?id=by_4.0&lang=en#terms" in sample().links(2)


def test_tagging_survives_untidy_books():
    header = (line(t.Link("https://example.org", line("Roll")), t.Footnote((para("Twice."),))),)
    book = book_of(
        t.Heading(5, line("Deep"), "deep"),
        t.Heading(3, line("Less deep"), "less"),
        t.Heading(6, line("Deeper"), "deeper"),
        t.Heading(2, (), "empty"),
        t.Heading(2, line(t.Die(3)), "die"),
        t.Figure(t.Image("images/dusk.png", "")),
        para(t.Ref("empty", line(t.Image("images/map.svg", " "))), t.Boxes(0), "a\ufeffb"),
        t.Table(header, ((line("a long row " * 9),),) * 60, ("left",)),
        t.Table((), (), ()),
        t.Items("bullet", ()),
        t.Box("card", (), ()),
        t.Box("example", (), (t.Beside((), (), ()), t.Band((), "good", ()))),
        t.Index(()),
        t.CodeBlock(""),
    )
    pdf = Pdf(write(book, Settings())["test.pdf"])
    marks = [mark[:2] for mark in pdf.bookmarks()[1:]]
    assert marks == [(0, "One"), (1, "Deep"), (1, "Less deep"), (2, "Deeper")]
    assert pdf.text.count("Twice.") == 1


def test_each_motif_and_title_has_its_own_picture():
    books = [book_of(motif=motif) for motif in MOTIFS]
    books.append(replace(books[0], title="Another"))
    assert len({sources(book, Settings())["opener.svg"] for book in books}) == len(books)


def test_cover_art_replaces_the_motif():
    pdf = Pdf(write(book_of(cover="images/dusk.png"), Settings())["test.pdf"])
    assert [image.Width for image in pdf.objects.pages[0].get_images().values()] == [600]
    assert pdf.pages[0].text == "Test"


@pytest.mark.parametrize(("bleed", "at_spine"), [("all", 9), ("outer", 0)])
def test_print_has_bleed_gutter_and_padding(bleed, at_spine):
    pdf = sample("print", bleed=bleed)
    assert len(pdf.pages) % 4 == 0
    assert pdf.pages[-1].words == ()
    for page, raw in zip(pdf.pages, pdf.objects.pages, strict=True):
        left, bottom, right, top = map(float, raw.trimbox)
        assert (right - left, top - bottom) == pytest.approx((432, 648), abs=0.01)
        assert (page.width, page.height) == pytest.approx((441 + at_spine, 666), abs=0.01)
        left -= float(raw.mediabox[0])
        assert left == pytest.approx(at_spine if page.number % 2 else 9, abs=0.01)
        for word in page.words:
            near, far = word.left - left, left + 432 - word.right
            inside, outside = (near, far) if page.number % 2 else (far, near)
            assert inside > (42 if page.number == 1 else 50)
            assert min(outside, word.top - 9, 657 - word.bottom) > 35.5


def test_print_is_light_on_ink():
    assert sample().ink(1) > 0.5
    assert max(sample("print", bleed="all").ink(page) for page in (1, 3, 6, 8)) < 0.1


def test_print_cover_wraps_around_the_spine():
    (sheet,) = sample("print", "lantern-road-cover.pdf", spine=12).pages
    assert sheet.width == pytest.approx(2 * 441 + 12 * MM, abs=0.05)
    middles = sorted((w.left + w.right) / 2 for w in sheet.words if w.text == "Lantern")
    assert middles[0] < 441 < middles[1] < 441 + 12 * MM < middles[2]
    assert "The causeway drowns" in sheet.text


def test_folding_order():
    assert folding_order(7) == [(7, 0), (1, 6), (5, 2), (3, 4)]


@pytest.mark.parametrize(("size", "sheet"), [("a4", (297, 210)), ("6x9", (279.4, 215.9))])
def test_booklet_fills_home_paper_in_folding_order(size, sheet):
    pdf = sample("booklet", size=size)
    first, second, third = pdf.pages[:3]
    assert (first.width / MM, first.height / MM) == pytest.approx(sheet, abs=0.1)
    assert len(pdf.pages) % 2 == 0
    for side, word, right in (
        (first, "couriers", 1),
        (second, "Credits", 0),
        (third, "Contents", 1),
    ):
        assert [w.left > side.width / 2 for w in side.words if w.text == word] == [right]


@pytest.mark.parametrize("profile", ["screen", "print", "booklet"])
def test_same_bytes_in_another_process(profile):
    write(sample_book(motif="grid"), Settings(profile))
    script = (
        "import sys; from tests.support.sample_book import sample_book;"
        "from rulepress.writers.typst import *; from rulepress.writers.settings import *;"
        f"sys.stdout.buffer.write(b''.join(write(sample_book(), Settings({profile!r})).values()))"
    )
    root = Path(__file__).parents[2]
    cold = subprocess.run([sys.executable, "-c", script], cwd=root, capture_output=True, check=True)
    assert cold.stdout == b"".join(write(sample_book(), Settings(profile)).values())


def test_sources_compile_by_themselves(tmp_path):
    for name, data in sources(sample_book(), Settings()).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    fonts = [tmp_path / "fonts"]
    pdf = typst.compile(tmp_path / "main.typ", font_paths=fonts, ignore_system_fonts=True)
    assert Pdf(pdf).pages[3].words == sample().pages[3].words


def overriding(folder, old, new):
    (folder / "typst").mkdir()
    source = (TEMPLATES / "typst" / "pages.typ").read_text(encoding="utf-8")
    (folder / "typst" / "pages.typ").write_text(source.replace(old, new, 1), encoding="utf-8")
    return Settings(templates=folder)


def test_a_template_can_be_replaced(tmp_path):
    settings = overriding(tmp_path, "upper(kicker)", "[Part the #kicker]")
    assert "Part the Chapter 1" in Pdf(write(book_of(), settings)["test.pdf"]).text


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("#nonsense()", "unknown variable: nonsense"),
        ('#import "@local/absent:0.1.0"', "cannot use a Typst package"),
        ('#read("../secret.txt")', "Typst cannot use this template"),
    ],
)
def test_a_faulty_template_is_named_with_its_line(tmp_path, code, message):
    with pytest.raises(GameError, match=message) as raised:
        write(book_of(), overriding(tmp_path, "#import", code + "\n#import"))
    assert raised.value.problems[0].span[:2] == (str(tmp_path / "typst" / "pages.typ"), 2)


def test_page_numbers_that_never_settle_are_refused(tmp_path):
    restless = 'context if calc.odd(page-of("end")) { colbreak() }; [#[x]<end>]; place(['
    settings = overriding(tmp_path, "place([#metadata", restless + "#metadata")
    with pytest.raises(GameError, match="do not settle"):
        write(book_of(para(t.Ref("one", line("Here"), True))), settings)


@pytest.mark.parametrize("name", ["bad.png", "bad.svg"])
def test_a_damaged_picture_is_named(name):
    book = replace(book_of(t.Figure(t.Image(name, "x"))), files={name: b"not a picture"})
    with pytest.raises(GameError, match=f"the picture `{name}` cannot be shown"):
        write(book, Settings())


def test_a_picture_cannot_read_a_file(tmp_path):
    secret = tmp_path / "secret.png"
    secret.write_bytes(book_of().files["images/dusk.png"])
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90">'
        f'<image href="{secret}" width="90" height="90"/></svg>'
    )
    book = replace(book_of(t.Figure(t.Image("a.svg", "x"))), files={"a.svg": svg.encode()})
    with pytest.raises(GameError, match=r"`a\.svg` cannot be shown"):
        write(book, Settings())


def test_a_printed_cover_keeps_all_of_a_blurb_that_points_into_the_book():
    yaml = 'blurb: "See [the start](#one).\\n\\n| Players |\\n|---|\\n| Three |"'
    book = make_book(game_of(yaml, {"book/1.md": "# One"}))
    cover = Pdf(write(book, Settings("print"))["game-cover.pdf"]).text
    assert "See the start" in cover and "Three" in cover
