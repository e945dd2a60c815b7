"""An author's text reaches the page as that text, in any script and font."""

import io

import pytest
from fontTools.ttLib import TTFont
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rulepress.diagnostics import GameError, Source, Span
from rulepress.document import tree as t
from rulepress.writers.fonts import SHIPPED, book_fonts, shipped_family
from rulepress.writers.settings import Settings
from rulepress.writers.typst import write
from tests.support.pdf import Pdf, squeezed
from tests.support.sample_book import book_of, items, line, para, table

MARKUP = ["#panic()", "$x$", "*a*", "_a_", "<b>", "@c", "//", "/*", "--", "---", "...", "= ", "- "]
MARKUP += ["\\", '"', "'", "\\u{41}", "`", "[", "]", "{", "}", "~", "<<", "<%", "1.", "\n", "\t"]
LETTERS = [chr(point) for point in range(32, 127)] + list("éñßøŁλΩжЯ→−≤×—“”")
TEXT = st.lists(st.sampled_from(MARKUP) | st.sampled_from(LETTERS), max_size=12).map("".join)


def typeset(book):
    return Pdf(write(book, Settings())["test.pdf"])


@settings(max_examples=20)
@given(st.lists(TEXT, min_size=1, max_size=3))
def test_any_text_stays_text(texts):
    blocks = []
    for text in texts:
        blocks += [
            para(f"P({text})"),
            items("bullet", f"L({text})"),
            table(["Head"], [[f"C({text})"]]),
            t.Heading(3, line(f"H({text})"), ""),
            para(t.Code(f"K({text})")),
        ]
    printed = squeezed(typeset(book_of(*blocks)).text).replace("-", "")
    for text in texts:
        for place in "PLCHK":
            assert squeezed(f"{place}({text})").replace("-", "") in printed


def test_dashes_and_quotes_are_not_reinterpreted():
    text = "a -- b --- c 'd' \"e\" -1 f...g A <= CH1"
    assert text in typeset(book_of(para(text))).text


def test_titles_are_text_too():
    text = '#a "b" \\ $c <<d>> <% e'
    chapter = t.Chapter(text, "one", (), "1")
    book = replace(book_of(), title=text, subtitle=text, authors=(text,), chapters=(chapter,))
    pdf = typeset(book)
    assert squeezed(pdf.pages[0].text) == squeezed(text) * 3
    assert pdf.bookmarks()[-1][1] == text


@pytest.mark.parametrize("family", SHIPPED)
def test_greek_and_cyrillic(family):
    text = "Ρίξε τα ζάρια. Бросьте кости."
    blocks = (t.Heading(2, line(text), "a"), para(text), table([text], [[text]]))
    pdf = typeset(book_of(*blocks, fonts={"text": family, "display": family}))
    assert squeezed(pdf.pages[-1].text).count(squeezed(text)) == 4


@pytest.mark.parametrize("profile", ["screen", "print"])
def test_a_character_with_no_font_is_an_error_at_its_line(profile):
    span = Span("book/one.md", 7, 1)
    with pytest.raises(GameError) as raised:
        write(book_of(para("Fine."), para(t.Text("Roll 骰 now", span))), Settings(profile))
    (problem,) = raised.value.problems
    assert problem.span == span
    assert "骰 (U+9AB0)" in problem.message
    assert "design.fonts.files" in problem.hint


def test_a_character_with_no_font_in_a_chart_is_an_error():
    chart = t.Chart("bars", ("骰", "b"), (t.Series("c", (0.5, 0.5)),), "A chart")
    with pytest.raises(GameError, match="U\\+9AB0"):
        write(book_of(t.Figure(chart)), Settings())


def own_font(family, extra=None):
    """A shipped font under another name, perhaps with one more character."""
    font = TTFont(io.BytesIO(shipped_family("Space Mono").face().data))
    for record in font["name"].names:
        if record.nameID in (1, 4, 6, 16):
            record.string = family
    for subtable in font["cmap"].tables if extra else ():
        if subtable.isUnicode():
            subtable.cmap[ord(extra)] = "A"
    font.save(data := io.BytesIO())
    return {"fonts/my font.ttf": data.getvalue()}


def test_a_games_own_font_sets_the_text():
    book = replace(book_of(para("iii mmm"), fonts={"text": "marsh"}), files=own_font("Marsh"))
    thin, wide = (word.right - word.left for word in typeset(book).pages[-1].words[-2:])
    assert thin > 0.85 * wide


def test_a_games_own_font_supplies_a_missing_character():
    book = replace(book_of(para("Roll 骰")), files=own_font("Extra", "骰"))
    assert book_fonts(book).covers("骰")
    assert "Roll 骰" in typeset(book).text


def test_an_unknown_family_is_an_error_with_a_suggestion():
    name = Source("Spectrl", Span("game.yaml", 4, 11))
    with pytest.raises(GameError, match=r"game.yaml:4:11(.|\n)*did you mean `Spectral`"):
        write(book_of(fonts={"text": name}), Settings())


def test_a_damaged_font_is_named():
    with pytest.raises(GameError, match=r"`a\.ttf` is not a font"):
        write(replace(book_of(), files={"a.ttf": b"no"}), Settings())


def test_language_sets_hyphenation_and_generated_words():
    book = book_of(para("Würfelergebnis Geschwindigkeit " * 40), language="de-AT", columns=2)
    pdf = typeset(replace(book, words={**book.words, "contents": "Inhalt", "chapter": "Kapitel"}))
    assert str(pdf.objects.Root.Lang) == "de-AT"
    assert "Inhalt" in pdf.text
    assert "KAPITEL" in pdf.text
    starts = {squeezed(word.text) for word in pdf.pages[-1].words}
    assert starts & {"Würfel", "Würfeler", "Würfelergeb", "Geschwin", "Geschwindig"}


def test_a_language_must_be_a_code():
    with pytest.raises(GameError, match="`German` is not a language code"):
        write(book_of(language="German"), Settings())
