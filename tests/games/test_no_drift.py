"""A number stands once: changing it in the rules changes every output."""

import html
import re

import pytest

import rulepress
from rulepress.pipeline.outputs import OUTPUTS
from rulepress.resources import SHIPPED_GAMES
from tests.support.builds import contents, needs_pango
from tests.support.games import copy_of, replace_in
from tests.support.pdf import Pdf

#: The file, the rule before and after, and the book's words before and after.
EDITS = [
    ("queue", "cap: 10", "cap: 14", "never more than 10", "never more than 14"),
    ("moves", "load_price: 100", "load_price: 475", "brings 100 Credits", "brings 475 Credits"),
    ("moves", "reserve += 2", "reserve += 7", "Leverage, +2 Reserve", "Leverage, +7 Reserve"),
    ("consequences", "percent: 10", "percent: 35", "pays 10% less", "pays 35% less"),
    ("action", "5-7: -1, 8-10: -2", "5-6: -1, 7-10: -2", "8–10 −2", "7–10 −2"),
]
#: The printed books run a small table across the page, so a range's neighbour is another range.
ACROSS = {"8–10 −2": "5–7 8–10", "7–10 −2": "5–6 7–10"}


def letters(text):
    """Only letters and digits, which no format's markup or line breaks can change."""
    return "".join(filter(str.isalnum, text))


def text_of(name, data):
    if name.endswith(".pdf"):
        return " ".join(page.text for page in Pdf(data).pages)
    if name.endswith(".html"):
        return html.unescape(re.sub(r"<[^>]*>", " ", data.decode()))
    if name.endswith(".tex"):
        return re.sub(r"\\[a-zA-Z]+", " ", data.decode())
    return data.decode() if name.endswith(".txt") else ""


@needs_pango
def test_changed_numbers_reach_every_output(tmp_path):
    folder = copy_of("orbitfall", tmp_path)
    for file, old, new, *_ in EDITS:
        replace_in(folder / "rules" / f"{file}.yaml", old, new)
    rulepress.build(folder, out=tmp_path / "out", downloads=False)
    texts = dict.fromkeys(OUTPUTS, "")
    for name, data in contents(tmp_path / "out" / "orbitfall").items():
        output = "pdf" if name == "orbitfall.pdf" else name.split("/")[0]
        if output in texts:
            texts[output] += letters(text_of(name, data))
    for output, text in texts.items():
        for *_, old, new in EDITS:
            if output in ("pdf", "latex"):
                old, new = ACROSS.get(old, old), ACROSS.get(new, new)
            assert letters(new) in text, f"{output} lacks {new}"
            assert letters(old) not in text, f"{output} still has {old}"


@pytest.mark.parametrize("game", sorted(path.name for path in SHIPPED_GAMES.iterdir()))
def test_no_number_is_typed_into_a_chapter(game):
    # Names and years may have digits, and so may Markdown's own marks.
    allowed = (
        r"\{\{.*?\}\}|^ *\d+\. |2d6CORE|ARG23|\b(19|20)\d\d(-\d\d-\d\d)?\b|\[\^\w+\]|\(#[\w-]+\)"
    )
    for path in (SHIPPED_GAMES / game / "book").iterdir():
        prose = re.sub(allowed, "", path.read_text(encoding="utf-8"), flags=re.S | re.M)
        assert re.findall(r".*\d.*", prose) == [], path
