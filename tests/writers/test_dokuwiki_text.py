"""Any text comes out of DokuWiki's own parser as that text."""

import os
import random
import re

import pytest

from rulepress.document import tree as t
from rulepress.writers.dokuwiki import write
from rulepress.writers.settings import Settings
from tests.support.dokuwiki import Wiki, needs_dokuwiki, rendered
from tests.support.sample_book import book_of, items, line, para, table

pytestmark = needs_dokuwiki

SYNTAX = r"""
** // __ '' [[ ]] {{ }} (( )) \\ %% % ~~NOTOC~~ ~~NOCACHE~~ == ====== ---- | ^ ::: > >> << <= => ->
<- <-> <=> -- --- ... (c) (tm) (r) " 6" 2x6 640X480 8-) 8-O :-( :-) =) :-/ :-\ :-? :-D :-| ;-) m(
^_^ :?: :!: LOL FIXME DELETEME HTML TL;DR WTF? <nowiki> </nowiki> <code> </code> <file> </file>
<del> </del> <sub> </sub> <html> </html> <php> </php> <b> &amp; &#65; <a@example.org> a@example.org
http://example.org/a www.example.org ftp.example.org file://a/b \\host\share {{rss>x}} {{a.png}}
[[a|b]] CamelCase http: :- 8- m www 0 1 x é ß Ж λ 日 🎲 → — ’ · İ
""".split()  # noqa: SIM905
PIECES = [*SYNTAX, *"*/_'[]{}()\\~=-<:;.#?@!&+,", *[" "] * 12, "  ", "\n", "\n  * ", "\t", "\u00a0"]
ROUNDS = int(os.environ.get("RULEPRESS_TEST_ROUNDS", "250"))
URL = "https://example.org/"


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    return Wiki(tmp_path_factory.mktemp("wiki"))


def texts(seed):
    """Each piece alone, then seeded mixtures."""
    dice = random.Random(seed)
    mixed = ("".join(dice.choices(PIECES, k=dice.randint(2, 7))) for _ in range(ROUNDS))
    return [text for text in (*SYNTAX, *mixed, "A <= CH1") if text.strip()]


def squeezed(text):
    return re.sub(r"[ \t\n]+", " ", text).strip(" ")


def pages_of(wiki, cases):
    """Each case's blocks on a page of their own."""
    book = book_of()
    chapters = tuple(t.Chapter("C", f"c{at}", blocks) for at, blocks in enumerate(cases))
    book = t.Book(book.name, book.title, chapters, book.design, book.words, files=book.files)
    pages = rendered(wiki, write(book, Settings()))
    return [pages[chapter.anchor] for chapter in chapters]


def batches(values, size=25):
    return [values[at : at + size] for at in range(0, len(values), size)]


PLACES = {
    "paragraph": (para, "//p[following::hr]"),
    "item": (lambda *x: items("bullet", (para(*x),)), "//li"),
    "cell": (lambda *x: table(["h", "h"], [(x, "z")]), "//td[1]"),
    "header": (lambda *x: table([x, "h"], [("y", "z")], ["right", "left"]), "//th[1]"),
    "quote": (lambda *x: t.Quote((para(*x),)), "//blockquote"),
    "footnote": (lambda *x: para(t.Footnote((para(*x),))), "//div[@class='content']"),
    "heading": (lambda *x: t.Heading(2, line(*x), ""), "//h2"),
    "link": (lambda *x: para(t.Link(URL, line(*x))), "//p[following::hr]"),
    "code": (lambda *x: para(*map(t.Code, x)), "//p[following::hr]"),
}


def check(wiki, place, cases):
    """Cases are pairs of inlines and the text to expect."""
    make, path = PLACES[place]
    if place == "footnote":
        # DokuWiki prints equal notes once.
        cases = list({squeezed(text): (parts, text) for parts, text in cases}.values())
    groups = batches(cases)
    pages = pages_of(wiki, [tuple(make(*parts) for parts, _ in group) for group in groups])
    for group, page in zip(groups, pages, strict=True):
        found = [squeezed(element.text_content()) for element in page.xpath(path)]
        assert found == [squeezed(text) for _, text in group]
        assert not page.xpath("//img | //pre | //sub | //a[@class='wikilink2' or @class='mail']")
        assert {a.get("href") for a in page.xpath("//a[@class='urlextern']")} <= {URL}
    return pages


@pytest.mark.parametrize("place", PLACES)
def test_text_split_over_nodes_stays_text(wiki, place):
    cases = [((text[: len(text) // 2], text[len(text) // 2 :]), text) for text in texts(place)]
    for page in check(wiki, place, cases):
        assert not page.xpath("//strong | //em | //del")


@pytest.mark.parametrize("place", ["paragraph", "item", "cell", "quote", "footnote"])
def test_text_beside_markup_stays_text(wiki, place):
    dice = random.Random(place)

    def dressed(depth):
        text = "".join(dice.choices(PIECES, k=dice.randint(1, 2)))
        kind = dice.choice(["text", "text", "code", "link", "strong", "emphasis", "strike", "tag"])
        if kind == "text" or depth > 2:
            return t.Text(text)
        if kind == "code":
            return t.Code(text)
        inside = tuple(dressed(depth + 1) for _ in range(dice.randint(1, 2)))
        return t.Link(URL, inside) if kind == "link" else t.Styled(kind, inside)

    lines = [tuple(dressed(0) for _ in range(3)) for _ in range(ROUNDS)]
    check(wiki, place, [(one, t.plain_text(one)) for one in lines if t.plain_text(one).strip()])


def test_text_runs_into_no_footnote_break_or_picture(wiki):
    cases = texts("edges")
    note = t.Footnote((para("note"),))
    blocks = [para(text, note, text, t.LineBreak(), text, t.Die(3), text) for text in cases]
    pages = pages_of(wiki, [tuple(group) for group in batches(blocks)])
    paragraphs = [p for page in pages for p in page.xpath("//p[following::hr]")]
    for text, found in zip(cases, paragraphs, strict=True):
        assert [child.tag for child in found if child.tag != "abbr"] == ["sup", "br", "img"], text
        found.find("sup").clear(keep_tail=True)
        assert "".join(found.text_content().split()) == "".join(text.split()) * 4


def test_a_code_block_keeps_every_character(wiki):
    cases = [f"  {text}\n\n* {text}" for text in texts("block")]
    cases = [text for text in cases if not ("</code>" in text and "</file>" in text)]
    pages = pages_of(wiki, [tuple(map(t.CodeBlock, group)) for group in batches(cases)])
    assert [pre.text_content() for page in pages for pre in page.xpath("//pre")] == cases


def test_a_code_block_may_hold_both_closing_tags(wiki):
    [page] = pages_of(wiki, [(t.CodeBlock("</code>\n  </file> **x**"),)])
    assert [code.text for code in page.xpath("//code")] == ["</code>", "\xa0\xa0</file>\xa0**x**"]


def test_a_link_to_any_heading_lands_on_it(wiki):
    alike = [
        "Hit",
        "hit!",
        "Hit 1",
        "Hit1",
        "Hit",
        "2d6 Table",
        "12",
        "1.2",
        "?",
        "!",
        "Turn 1: Go",
    ]
    alike += ["Déjà vu", "Déjà vu", "Бой", "бой", "It’s — late", "It’s — late", "Größe", "A → B"]
    alike += ["a . b", "a . b", *(f"a {sign} b" for sign in "×–—‘’“”„…•←→−≤≥≠«·½")]
    groups = [alike, *batches(texts("anchors"))]
    cases = []
    for page, group in enumerate(groups):
        headings = [t.Heading(2, line(text), f"h{page}-{at}") for at, text in enumerate(group)]
        refs = items("bullet", *((para(t.Ref(one.anchor, line("to"))),) for one in headings))
        cases += [(*headings, refs), (refs,)]
    pages = pages_of(wiki, cases)
    for group, page, other in zip(groups, pages[::2], pages[1::2], strict=True):
        ids = page.xpath("//h2/@id")
        for source in (page, other):
            landings = [href.partition("#")[2] for href in source.xpath("//li//a/@href")]
            for text, wanted, landing in zip(group, ids, landings, strict=True):
                assert landing in {*ids, "c"}, text
                if group is alike or all(map(str.isascii, group)):
                    assert landing == wanted, text


@pytest.mark.parametrize("linked", [False, True])
@pytest.mark.parametrize("place", ["paragraph", "cell", "footnote"])
def test_a_picture_keeps_its_alternative_text(wiki, place, linked):
    make, _ = PLACES[place]
    cases = list(dict.fromkeys(map(squeezed, ["{a} b", "a}", "}}}", "[[x]]", *texts("alt")])))
    pictures = [t.Image("images/dusk.png", text) for text in cases]
    blocks = [make(t.Link(URL, (one,)) if linked else one) for one in pictures]
    pages = pages_of(wiki, [tuple(group) for group in batches(blocks)])
    found = [squeezed(alt) for page in pages for alt in page.xpath("//img/@alt")]
    # Two closing braces would end the picture, and DokuWiki has no way to write them.
    assert found == [re.sub("}(?=})", "} ", text) for text in cases]
    assert sum(len(page.xpath("//a[@href=$to]", to=URL)) for page in pages) == linked * len(cases)


def test_a_band_label_keeps_its_spaces(wiki):
    [page] = pages_of(wiki, [(t.Band(line("Strong hit"), "neutral", (para("Go."),)),)])
    assert squeezed(page.xpath("//th")[0].text_content()) == "Strong hit"
