"""Awkward content still makes good pages."""

import pytest
from msgspec.structs import replace

from rulepress.diagnostics import GameError, Span
from rulepress.document import tree as t
from rulepress.writers.settings import Settings
from rulepress.writers.typst import write
from tests.support.pdf import Pdf, squeezed
from tests.support.sample_book import book_of, items, line, para, table

MM = 72 / 25.4
SENTENCE = "The courier walks on and the tide comes in behind her. "


def typeset(*blocks, **design):
    return Pdf(write(book_of(*blocks, **design), Settings())["test.pdf"])


def body(page):
    """The words below the running head and clear of the thumb tab."""
    return [w for w in page.words if w.top > 19 * MM and 8 * MM < w.left < page.width - 8 * MM]


def assert_within_margins(pdf):
    for page in pdf.pages[1:]:
        assert {word.text for word in page.outside(10 * MM)} <= {"1"}, page.number


def assert_no_overlap(page):
    words = page.words
    for at, a in enumerate(words):
        for b in words[:at]:
            across = min(a.right, b.right) - max(a.left, b.left)
            assert across < 0.5 or min(a.bottom, b.bottom) - max(a.top, b.top) < 1.5, (a, b)


def test_a_long_table_repeats_its_header():
    pdf = typeset(table(["Roll", "Omen"], [[f"r{n}x", SENTENCE] for n in range(90)]))
    pages = pdf.pages[2:]
    assert len(pages) >= 3
    assert all(page.text.count("Roll Omen") == 1 for page in pages)
    assert all(f"r{n}x" in pdf.text for n in range(90))


def test_a_narrow_d100_table_folds():
    pdf = typeset(table(["d100", "Name"], [[str(n), f"n{n}x"] for n in range(1, 101)]))
    (page,) = pdf.pages[2:]
    folds = page.text.count("d100 Name")
    assert folds >= 3
    places = {word.text: word for word in page.words}
    first, second = places["n1x"], places[f"n{-(-100 // folds) + 1}x"]
    assert first.top == pytest.approx(second.top, abs=1)
    assert first.right < second.left
    assert places["n2x"].top > first.bottom


@pytest.mark.parametrize("columns", [1, 2])
def test_twelve_short_columns_fit_a5(columns):
    rows = [[f"{row}{column:02}%" for column in range(12)] for row in range(1, 6)]
    wide = table([f"Col{n}" for n in range(12)], rows)
    pdf = typeset(para(SENTENCE * 9), wide, para("After."), size="a5", columns=columns)
    assert_within_margins(pdf)
    (page,) = pdf.pages[2:]
    assert_no_overlap(page)
    assert all(" ".join(row) in page.text for row in rows)
    assert page.text.endswith("After.")


def test_twelve_long_columns_are_refused_at_their_line():
    wide = replace(table(["Consequence"] * 12, [["Catastrophic"] * 12]), span=Span("a.md", 9))
    with pytest.raises(GameError, match=r"a\.md:9: error: this table's 12 columns do not fit"):
        typeset(wide, size="a5")


@pytest.mark.parametrize("columns", [1, 2])
def test_very_long_words_stay_on_the_page(columns):
    word = "W" * 150
    text = (para(word),)
    blocks = (
        t.Heading(2, line(word), "a"),
        para(word, " ", t.Code(word), " ", t.Link("https://example.org", line(word))),
        para(t.Styled("tag", line(word)), t.Boxes(60, 3), t.Footnote(text)),
        items("number", word),
        t.CodeBlock(word),
        table([word, "b"], [[word, "c"]], caption=word),
        t.Box("card", line(word), (t.Band(line(word), "good", text),), line(word)),
        t.Box("example", line("a"), (t.Beside(line(word), text, text),)),
        t.Box("tip", line(word), text),
        t.Definition(line(word), text),
        t.Index((t.IndexEntry(word, ("a",)),)),
    )
    book = book_of(*blocks, size="a5", columns=columns)
    book = replace(book, title=word, chapters=(replace(book.chapters[0], title=word),))
    pdf = Pdf(write(book, Settings())["test.pdf"])
    assert_within_margins(pdf)
    assert pdf.pages[0].outside(5 * MM) == []
    assert sum(word.text.count("W") for page in pdf.pages[2:] for word in body(page)) >= 23 * 150


@pytest.mark.parametrize("columns", [1, 2])
def test_what_is_taller_than_a_page_runs_on(columns):
    def long(name):
        return (para(SENTENCE * 90 + name),)

    pdf = typeset(
        t.Box("card", line("Card"), (t.Band(line("Hit"), "good", long("end1")),)),
        t.Box("example", line("Play"), (t.Beside(line("Turn"), long("end2"), long("end3")),)),
        t.Box("note", line("Note"), long("end4")),
        table(["a", "b"], [["c", SENTENCE * 90 + "end5"]]),
        t.Figure(t.Image("images/dusk.png", "x"), line(SENTENCE * 90 + "end6")),
        para("a", t.Footnote(long("end7"))),
        size="a5",
        columns=columns,
    )
    assert_within_margins(pdf)
    assert all(pdf.pages_with(f"end{n}") for n in range(1, 8))


def test_columns_that_start_below_a_wide_table_lose_nothing():
    wide = table([f"Col{n}" for n in range(12)], [["100%"] * 12] * 3)
    blocks = []
    for n in range(16):
        card = t.Box(
            "card", line("Card"), (t.Band(line("Hit"), "good", (para(SENTENCE * 4),)),) * 2
        )
        figure = t.Figure(t.Image("images/dusk.png", "x"), line(f"end{n}x"))
        blocks += [wide, *(para(SENTENCE * n), card, figure) * 3]
    pdf = typeset(*blocks, size="a4", columns=2)
    assert_within_margins(pdf)
    assert squeezed(pdf.text).count("courier") == 3 * sum(n + 8 for n in range(16))
    for page in pdf.pages[2:]:
        assert max(word.bottom for word in page.words) < page.height - 17 * MM
        assert any(word.left < page.width / 2 for word in body(page))


def test_deep_nesting_stays_on_the_page():
    block = para("Innermost text.")
    for depth in range(12):
        block = t.Quote((block,)) if depth % 3 == 0 else items("bullet", (para("Level."), block))
    pdf = typeset(block, size="a5")
    assert_within_margins(pdf)
    assert pdf.pages_with("Innermost text.")


def test_cards_stay_whole_and_headings_stay_with_their_text():
    blocks = []
    for n in range(24):
        content = (para(SENTENCE * 3),) * (1 + n % 8) + (para(f"end{n}x"),)
        follower = (
            t.Box("card", line(f"start{n}x"), content),
            table([f"start{n}x"], [[SENTENCE]] * 5 + [[f"end{n}x"]]),
            t.Box("example", line("Play"), (t.Beside(line(f"start{n}x"), (), content[-1:]),) * 9),
        )[n % 3]
        blocks += [para(SENTENCE * (2 + n)), t.Heading(2, line(f"Title{n}x"), f"h{n}"), follower]
    pdf = typeset(*blocks)
    for n in range(24):
        page = pdf.pages_with(f"Title{n}x")[-1]
        assert f"start{n}x" in page.text
        assert f"end{n}x" in page.text


@pytest.mark.parametrize("columns", [1, 2])
def test_no_chapter_ends_on_a_nearly_empty_page(columns):
    def content(n):
        rows = table(["Roll", "Omen"], [[str(row), SENTENCE] for row in range(n)])
        return (rows,) if n % 2 else (para(SENTENCE * 2),) * n

    chapters = tuple(t.Chapter(f"Part {n}", f"c{n}", content(n), str(n)) for n in range(8, 44))
    book = replace(book_of(size="a5", columns=columns), chapters=chapters)
    pdf = Pdf(write(book, Settings())["test.pdf"])
    openers = [page for _, _, page in pdf.bookmarks()]
    later = [page for page in pdf.pages[openers[1] :] if page.number not in openers]
    assert len(later) > 10
    for page in later:
        assert max(word.bottom for word in body(page)) > 0.24 * page.height, page.number


def test_dice_stand_beside_their_story():
    turn = t.Beside(line("Turn"), (para(t.Die(7, 10), " facts"),), (para("story"),))
    page = typeset(t.Box("example", line("Play"), (turn,))).pages[-1]
    words = {squeezed(word.text): word for word in page.words}
    assert words["7"].right < words["facts"].right < words["story"].left
    assert words["facts"].top < words["story"].bottom
