"""The tree as HTML, read back by an HTML5 parser."""

import tinyhtml5
from hypothesis import given, settings
from hypothesis import strategies as st

from rulepress.document import tree as t
from rulepress.model.design import Colours
from rulepress.writers.html_nodes import HtmlRenderer
from tests.support.sample_book import sample_book


def parsed(blocks, renderer=None):
    renderer = renderer or HtmlRenderer(Colours())
    html = renderer.blocks(blocks) + renderer.footnotes()
    return tinyhtml5.parse(html, namespace_html_elements=False).find("body")


def test_a_whole_book_keeps_its_text_and_its_links_land():
    book = sample_book()
    blocks = tuple(block for chapter in book.chapters for block in chapter.children)
    body = parsed(blocks)
    text = "".join(body.itertext())
    assert [n.text for n in t.walk(blocks) if isinstance(n, t.Text) and n.text not in text] == []
    ids = [element.get("id") for element in body.iter() if element.get("id")]
    assert len(ids) == len(set(ids))
    targets = {a.get("href")[1:] for a in body.iter("a") if a.get("href").startswith("#")}
    assert targets and targets <= {*ids, *(chapter.anchor for chapter in book.chapters)}


@settings(max_examples=60)
@given(st.text(st.sampled_from("<>&\"'/=;#! abp-é"), min_size=1))
def test_any_text_stays_text(text):
    body = parsed((t.Paragraph((t.Text(text), t.Image("a b.png", text), t.Code(text))),))
    (paragraph,) = body
    assert paragraph.text == paragraph[1].text == paragraph[0].get("alt") == text
    assert paragraph[0].get("src") == "a%20b.png"


def test_a_subclass_decides_where_links_lead():
    class Site(HtmlRenderer):
        def href(self, target):
            return f"{target}.html" if target == "here" else ""

    refs = tuple(t.Ref(target, (t.Text(target),)) for target in ("here", "gone"))
    (paragraph,) = parsed((t.Paragraph(refs),), Site(Colours()))
    assert [(a.get("href"), a.tail) for a in paragraph] == [("here.html", "gone")]


def test_a_note_within_a_note_is_printed():
    def noted(words, *inner):
        return t.Footnote((t.Paragraph((t.Text(words), *inner)),))

    _, notes = parsed((t.Paragraph((noted("outer", noted("inner")),)),))
    assert ["".join(note.itertext()) for note in notes] == ["outer2", "inner"]
