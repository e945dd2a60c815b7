"""Escaped text, read back by the book's own reader."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulepress.diagnostics import Source
from rulepress.document import tree as t
from rulepress.document.book import read_fragment
from rulepress.model.escaping import escape_text
from tests.support.games import shipped

PIECES = [*"\\`*_[]<>{}&|~^#:=+-!()@; \n", "a", "1", "1. ", "amp;", ":::", "{{", "}}", "http://a"]


def printed(text):
    blocks = read_fragment(shipped("orbit"), Source(escape_text(text)))
    assert all(isinstance(node, t.Paragraph | t.Text | t.Link) for node in t.walk(blocks))
    return " ".join(t.plain_text(block.children) for block in blocks)


@pytest.mark.parametrize(
    "text",
    [
        "*a* _b_ `c` [d](e) <f> <1@g.h> &amp; {{ i }} [^1] \\",
        *("# h", "1. i", "- j", "::: k", "> l", "a | b\n- | -", "a\n===", "a\n: b"),
    ],
)
def test_markup_prints_as_it_was_typed(text):
    assert printed(text) == text.replace("\n", " ")


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_nothing_is_lost_but_to_typography(text):
    def bare(words):
        return "".join(words.split()).replace("—", "---").replace("–", "--").replace("−", "-")

    assert bare(printed(text)) == bare(text)


def test_ordinary_text_gets_no_backslash():
    text = "R&D rolls 2 < 3 on snake_eyes, {sic}\n-1 or +2 | ~5"
    assert escape_text(text) == text
