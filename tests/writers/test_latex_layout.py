"""Whatever the tree holds lands on a page, inside the margins."""

import re

import pytest
from msgspec.structs import replace

from rulepress.document import tree as t
from tests.support.pdf import squeezed
from tests.support.sample_book import book_of, items, line, para, sample_book, table
from tests.support.tex import compile_book, needs_tex

pytestmark = needs_tex
MARGIN = 20


@pytest.mark.parametrize(
    ("engine", "design"),
    [
        ("xelatex", {"size": "6x9", "motif": "orbits"}),
        ("lualatex", {"size": "letter", "columns": 2, "motif": "circuit", "language": "de"}),
        ("pdflatex", {"size": "a4", "motif": "grid", "cover": "images/dusk.png"}),
        ("pdflatex", {"size": "a5", "columns": 2, "motif": "contours", "language": "el"}),
        ("pdflatex", {"size": "5.5x8.5", "colours": {"paper": "#f8f0e0"}}),
    ],
)
def test_the_sample_book_is_whole_and_its_page_numbers_are_true(engine, design, tmp_path):
    book = sample_book(**design)
    result = compile_book(book, tmp_path, engine, runs=2)

    blocks = (*book.credits, *book.blurb, *(b for c in book.chapters for b in c.children))
    texts = [node.text for node in t.walk(blocks) if isinstance(node, t.Text | t.Code)]
    printed = squeezed(result.text)
    assert [word for text in texts for word in text.split() if squeezed(word) not in printed] == []
    assert result.overfull == []
    assert result.words_outside(MARGIN) == []
    assert "undefined" not in result.log

    roll, card = result.page_with("Making a roll The roll"), result.page_with("Press On Move")
    assert f"Makingaroll(page{roll})" in printed
    index = result.pages[-2]
    assert f"Rolling, {roll}\n" in index
    assert f"Press On, {card}\n" in index
    assert result.page_with("You reach the next") == result.page_with("where you left") == card


def words(kind, count):
    return " ".join(f"{kind}{number}q" for number in range(count))


def note(text):
    return t.Footnote((para(text),))


def long_table(kind):
    rows = [
        (f"{kind}{n}q", ("Some words", note(f"n{kind}{n}q")) if n % 9 == 0 else "Other words")
        for n in range(90)
    ]
    return table((f"Head{kind}", "Text"), rows, caption="A long table")


def box(role, *blocks):
    return t.Box(role, line("A title"), blocks)


def awkward_blocks():
    deep = (para("deep0q"),)
    for level in range(1, 10):
        deep = (para(f"deep{level}q"), items("number", deep) if level % 3 else t.Quote(deep))
    two_notes = t.Footnote((para("first0q", note("inner0q")), para("second0q")))
    return (
        long_table("a"),
        box("example", para("Before."), long_table("b"), para("After.")),
        box("card", t.Band(line("Band"), "good", (long_table("c"),))),
        table(("Key", "Essay"), [("key0q", words("d", 700)), ("key1q", "Short")]),
        table([f"Column{n}" for n in range(12)], [words(k, 12).split() for k in "ef"]),
        t.Beside(line("Tall story"), (para("panel0q"),), (para(words("g", 600)),)),
        t.Beside(line("Tall panel"), (para(words("h", 400)),), (para("story0q"),)),
        box("note", para(words("i", 600), note("boxed0q"))),
        t.Box("card", line("Noted ", note("title0q")), ()),
        t.Heading(2, line("A heading", note("heading0q")), "noted"),
        para(t.Styled("strong", line("Bold", two_notes))),
        para(t.Link("https://example.org/", line("https://example.org/" + "W" * 120))),
        para(t.Styled("strike", line(words("j", 40))), " ", t.Styled("tag", line(words("k", 20)))),
        para(t.LineBreak(), t.Boxes(60, 7), t.LineBreak(), t.LineBreak()),
        t.CodeBlock("\n".join([words("l", 30), "", *words("m", 70).split()])),
        items("bullet", (box("tip", para("listed0q")),), (table(["A"], [["listed1q"]]),), ()),
        table([], []),
        table(["only0q"], []),
        table(["", ""], [["bare0q", ""], [""]]),
        t.Definition(line("term0q"), (box("warning"),)),
        *deep,
    )


@pytest.mark.parametrize(("engine", "columns"), [("pdflatex", 1), ("xelatex", 2)])
def test_long_wide_and_nested_things_lose_nothing(engine, columns, tmp_path):
    blocks = awkward_blocks()
    book = book_of(*blocks, size="a5", columns=columns)
    book = replace(book, title="The Extraordinarily Incomprehensible Title of a Very Long Book")
    result = compile_book(book, tmp_path, engine)

    texts = [n.text for n in t.walk(blocks) if isinstance(n, t.Text | t.CodeBlock)]
    wanted = set(re.findall(r"[a-z]+\d+q", " ".join(texts)))
    printed = squeezed(result.text)
    assert len(wanted) > 2500
    assert [word for word in wanted if word not in printed] == []
    assert result.overfull == []
    assert result.words_outside(MARGIN) == []
    for kind in "abc":
        for page in result.pages:
            rows = re.findall(rf"\b{kind}(\d+)q", page)
            assert bool(rows) == (f"Head{kind}" in page)
            noted = [row for row in rows if int(row) % 9 == 0]
            assert re.findall(rf"n{kind}(\d+)q", page) == noted


def test_a_heading_stays_with_what_follows_it(tmp_path):
    blocks = []
    for n in range(36):
        after = (
            para(f"start{n}q {words('w', 40)}"),
            box("card", para(f"start{n}q {words('w', 60)}")),
            box("example", para(f"start{n}q {words('w', 200)}")),
            table(["Head"], [[f"start{n}q"], *[["row"]] * 25]),
        )
        blocks += [t.Heading(2, line(f"Title{n}q"), f"title-{n}"), after[n % 4]]
    result = compile_book(book_of(*blocks, size="a5"), tmp_path)
    for n in range(36):
        assert result.page_with(f"Title{n}q") == result.page_with(f"start{n}q")
    assert result.overfull == []


def test_a_table_taller_than_tex_can_measure_is_whole(tmp_path):
    rows = [[word] for word in words("r", 2600).split()]
    result = compile_book(book_of(box("example", table(["Head"], rows))), tmp_path)
    assert re.findall(r"r\d+q", result.text) == [row[0] for row in rows]
    assert result.words_outside(MARGIN) == []
