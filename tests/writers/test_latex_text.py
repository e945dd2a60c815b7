"""An author's text reaches the PDF as that text, under each engine."""

import string
from functools import cache

import pikepdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rulepress.diagnostics import GameError, Span
from rulepress.document import tree as t
from rulepress.writers import latex
from rulepress.writers.settings import Settings
from tests.support.pdf import squeezed
from tests.support.sample_book import book_of, items, line, para, table
from tests.support.tex import ENGINES, compile_book, needs_tex

RARE = "− ≤ ≥ × → ± ☐ ⚀⚁⚂⚃⚄⚅ éñßøłčőğ Ωμέγα Жребий ▲ … † € ½ ¿¡ „“ ‘’ – —"
TRICKY = (
    *(r"\input{secret}", r"\end{document}", r"\par", "^^41", "\\\\", "%", "#1", "$x$", "~", "}{"),
    *("--", "---", "<<", ">>", ",,", "''", "``", "!`", "?`", "!‘", "‘‘", "–-", "[1]", "*", "&"),
    *("<% x %>", "<< x >>", "a  b", "a\n\nb", "a\tb", "e\u0301", "a\u00a0b", "A <= CH1"),
)
URL = "https://example.org/~a_b/(c)%20d?e=1&f=2#g"


@cache
def any_texts():
    found = [*TRICKY, *RARE.split()]
    piece = st.sampled_from(TRICKY) | st.text(string.punctuation + "aZ1 " + RARE, max_size=4)

    @settings(max_examples=120)
    @given(st.lists(piece, min_size=1, max_size=4).map("".join))
    def collect(text):
        found.append(text)

    collect()
    return found


@needs_tex
@pytest.mark.parametrize("engine", ENGINES)
def test_any_text_stays_that_text(engine, tmp_path):
    def marked(kind):
        return [f"{text} {kind}{number}." for number, text in enumerate(any_texts())]

    def started(kind):
        return [f"{kind}{number}: {text} ." for number, text in enumerate(any_texts())]

    hostile = r"\x {%} #1 & ≤ Ω -- ' ]"
    book = book_of(
        *map(para, marked("p") + started("q")),
        items("bullet", *marked("i")),
        table(["Text"], [[text] for text in marked("c")]),
        *(para(t.Code(text)) for text in started("m")),
        t.Heading(2, line(hostile), "hostile"),
        para(t.Link(URL, line("a link")), " a-", "-b"),
        size="a4",
    )
    result = compile_book(replace(book, title=hostile), tmp_path, engine, runs=2)

    printed = squeezed(result.text)
    wanted = [*marked("p"), *started("q"), *marked("i"), *marked("c"), *started("m"), "a--b"]
    assert [text for text in wanted if squeezed(text) not in printed] == []
    with pikepdf.open(result.pdf) as pdf, pdf.open_outline() as outline:
        assert str(pdf.docinfo.Title) == hostile
        assert outline.root[-1].children[0].title == hostile
        links = [note.A.get("/URI") for page in pdf.pages for note in page.get("/Annots", [])]
        assert URL in map(str, links)


@needs_tex
@pytest.mark.parametrize("engine", ["xelatex", "lualatex"])
def test_the_source_compiles_with_nothing_beside_it(engine, tmp_path):
    book = book_of(para(RARE), t.Heading(2, line(RARE), "rare"), language="ru")
    result = compile_book(book, tmp_path, engine, alone=True)
    assert squeezed(result.text).count(squeezed(RARE)) == 2


def test_a_character_that_no_font_has_is_an_error_at_its_place():
    book = book_of(para("Fine."), para(t.Text("A dragon: 龍", Span("book/one.md", 7))))
    with pytest.raises(GameError, match=r"(?s)book/one.md:7.*U\+9F8D.*design.fonts.files"):
        latex.write(book, Settings())


def own_font(characters):
    """A font in which each of the characters is a triangle."""
    import io

    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((300, 700))
    pen.lineTo((600, 0))
    pen.closePath()
    glyph = pen.glyph()
    codes = {ord(character): f"uni{ord(character):04X}" for character in characters}
    names = [".notdef", *codes.values()]
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(codes)
    builder.setupGlyf(dict.fromkeys(names, glyph))
    builder.setupHorizontalMetrics(dict.fromkeys(names, (600, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Own", "styleName": "Regular", "psName": "Own"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(output := io.BytesIO())
    return output.getvalue()


@needs_tex
@pytest.mark.parametrize("engine", ["pdflatex", "xelatex"])
def test_a_games_own_font_supplies_characters_and_may_lack_others(engine, tmp_path):
    title = "Dragon & 龍 @ café"
    book = book_of(para("Text 龍."), t.Heading(2, line(title), "h"), fonts={"display": "Own"})
    font = own_font("龍 ." + string.ascii_letters + string.digits)
    result = compile_book(replace(book, files={"own.ttf": font}), tmp_path, engine)
    assert squeezed(f"Text 龍. {title}") in squeezed(result.text)
