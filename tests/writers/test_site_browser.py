"""The site, opened from its folder in Chromium."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rulepress.document import tree as t
from rulepress.pipeline.proof import proven_book
from rulepress.resources import SHIPPED_GAMES
from rulepress.writers.html import Site
from rulepress.writers.settings import Settings
from tests.support.browser import PHONE, scrolls_sideways, visit
from tests.support.games import shipped
from tests.support.sample_book import book_of, line, para, sample_book, table
from tests.support.site import site_url

GAMES = sorted(path.parent.name for path in SHIPPED_GAMES.glob("*/game.yaml"))


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    return site_url(sample_book(), tmp_path_factory.mktemp("é 1"))


def is_dark(page):
    return page.evaluate("getComputedStyle(document.documentElement).colorScheme") == "dark"


def search(page, query):
    page.keyboard.press("Control+k")
    page.keyboard.insert_text(query)
    page.wait_for_selector("#site_results a, [role=status]:not(:empty)")
    return page.locator(".result-title").all_text_contents()


def section(title, text, anchor):
    return t.Heading(2, line(title), anchor), para(text)


@pytest.mark.parametrize("name", ["sample", *GAMES])
def test_every_page_loads_whole_and_fits_a_phone(browser, tmp_path, name):
    book = sample_book() if name == "sample" else proven_book(shipped(name))[0]
    site = site_url(book, tmp_path)
    with visit(browser, site + "index.html", viewport=PHONE) as page:
        for path in Site(book, Settings()).pages:
            page.goto(site + path)
            fonts = page.evaluate("document.fonts.ready.then(all => [...all].map(f => f.status))")
            assert "loaded" in fonts and "error" not in fonts, path
            assert page.evaluate("[...document.images].every(image => image.naturalWidth)"), path
            assert not scrolls_sideways(page), path


def test_wide_things_stay_inside_a_phone(browser, tmp_path):
    word = "Donaudampfschifffahrt" * 6
    wide = table([f"Column {n}" for n in range(14)], [[word] * 14], caption=word)
    card = t.Box("card", line(word), (t.Band(line(word), "good", (wide,)),), line(word), "card")
    blocks = (*section(word, word, "top"), t.CodeBlock(word), card, para(t.Boxes(60)))
    book = replace(book_of(), title=word, chapters=(t.Chapter(word, "one", blocks, "1"),))
    site = site_url(book, tmp_path)
    with visit(browser, site + "index.html", viewport=PHONE) as page:
        assert not scrolls_sideways(page)
        page.goto(site + "one.html")
        assert not scrolls_sideways(page)
        page.focus(".table .permalink")
        page.keyboard.press("Tab")
        page.keyboard.press("ArrowRight")
        page.wait_for_function("document.querySelector('.scroll').scrollLeft > 0")


def test_it_follows_the_system_until_the_switch_is_used(browser, sample):
    with visit(browser, sample + "index.html", color_scheme="dark") as page:
        assert is_dark(page)
        page.get_by_role("button", name="Dark pages", pressed=True).click()
        page.get_by_role("link", name="Start reading").click()
        page.wait_for_url("**/road.html")
        assert not is_dark(page)
        page.get_by_role("button", name="Dark pages", pressed=False).click()
        assert is_dark(page)
        page.emulate_media(color_scheme="light")
        assert not is_dark(page)


def test_paper_gets_the_text_alone_and_light(browser, sample):
    with visit(browser, sample + "moves.html", color_scheme="dark") as page:
        page.emulate_media(media="print")
        assert not is_dark(page) and page.is_visible("article")
        assert page.is_hidden(".top-bar") and page.is_hidden("#site_menu")


def test_the_keyboard_skips_to_the_text(browser, sample):
    with visit(browser, sample + "moves.html") as page:
        page.keyboard.press("Tab")
        assert page.locator(":focus").text_content() == "Skip to the text"
        assert page.locator(":focus").bounding_box()["y"] >= 0
        page.keyboard.press("Enter")
        page.keyboard.press("Tab")
        assert page.locator("main :focus").count() == 1


def test_a_phone_needs_no_script_to_get_around(browser, sample):
    with visit(browser, sample + "road.html", viewport=PHONE, java_script_enabled=False) as page:
        assert page.is_hidden("#site_menu") and page.is_hidden(".search-button")
        page.get_by_role("button", name="Contents").click()
        page.locator("#site_menu").get_by_role("link", name="The Marsh").click()
        page.wait_for_url("**/marsh.html")
        assert page.is_visible("table >> nth=0") and page.is_hidden(".roll")
        page.click("[rel=next]")
        page.wait_for_url("**/odds.html")
        assert page.is_visible(".chart .narrow svg >> nth=0")


def test_a_section_is_shown_below_the_bar_and_marked_in_the_menu(browser, sample):
    with visit(browser, sample + "marsh.html", viewport=PHONE) as page:
        page.get_by_role("button", name="Contents").click()
        page.click(".sections a >> nth=0")
        assert page.is_hidden("#site_menu")
        assert 56 < page.locator(":target").bounding_box()["y"] < 120
        page.wait_for_selector(".sections li:first-child [aria-current]", state="attached")


def test_a_table_picks_rows_by_their_chances(browser, tmp_path):
    rows = [["1", "Fog"], ["", "Never"], ["2–4", "Rain"]]
    book = book_of(table(["d4", "Sky"], rows, chances=(0.25, 0, 0.75)), table(["a"], [["b"]]))
    with visit(browser, site_url(book, tmp_path) + "one.html") as page:
        for luck, row in ((0, 0), (0.249, 0), (0.25, 2), (0.999, 2)):
            page.evaluate("luck => { Math.random = () => luck }", luck)
            page.get_by_role("button", name="Roll").click()
            assert page.locator(".picked td").all_text_contents() == rows[row]
            assert page.text_content("output") == " · ".join(rows[row])


def test_search_ranks_and_forgives(browser, tmp_path):
    blocks = (
        *section("Weather", "A parry, then a parry. " + "Rain falls. " * 40 + "Hail hurts.", "a"),
        *section("Parrying dagger", "A short blade.", "b"),
        t.Box("card", line("Parry"), (para("Turn a blade ", t.Code("a"), "side."),), anchor="c"),
        *section("Épée", "Große Klinge, ΟΔΌΣ, 骰子游戏.", "d"),
        *section("Ёлка", "Бросок кубика.", "e"),
        table(["Loot", "Worth"], [["rope", "ladder"]], caption="Finds", anchor="f"),
    )
    with visit(browser, site_url(book_of(*blocks), tmp_path) + "index.html") as page:
        assert search(page, "parry") == ["Parry", "Parrying dagger", "Weather"]
        for query, title, shown in (
            ("EPEE", "Épée", ["Épée"]),
            ("grosse οδος", "Épée", ["Große", "ΟΔΌΣ"]),
            ("游戏", "Épée", ["游戏"]),
            ("елка", "Ёлка", ["Ёлка"]),
            ("КУБИКИ", "Ёлка", ["кубик"]),
            ("blade short", "Parrying dagger", ["short", "blade"]),
            ("dgager", "Parrying dagger", ["dagger"]),
            ("aside", "Parry", ["aside"]),
            ("lad", "Finds", ["lad"]),
            ("hail", "Weather", ["Hail"]),
        ):
            assert search(page, query) == [title], query
            assert page.locator("mark").all_text_contents() == shown, query
        assert search(page, "zzz (*") == []
        assert page.text_content("[role=status]") == "Nothing found"
        page.keyboard.press("Escape")
        page.keyboard.press("/")
        page.keyboard.type("parry")
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
        page.wait_for_url("**/one.html#b")


def test_scripts_go_on_after_the_page_is_swapped(browser, tmp_path):
    with visit(browser, site_url(book_of(para("old")), tmp_path) + "one.html") as page:
        assert search(page, "old") == ["One"]
        page.keyboard.press("Escape")
        book = book_of(table(["d1"], [["fresh"]], caption="New", anchor="new", chances=(1,)))
        site_url(book, tmp_path)
        page.evaluate(
            """html => {
                const fresh = new DOMParser().parseFromString(html, "text/html");
                document.getElementById("site_page").replaceWith(fresh.getElementById("site_page"));
                document.dispatchEvent(new Event("rulepress:swapped"));
            }""",
            Site(book, Settings()).page("one.html").decode(),
        )
        page.get_by_role("button", name="Roll").click()
        assert page.text_content("output") == "fresh"
        page.get_by_role("button", name="Dark pages", pressed=False).click()
        assert is_dark(page)
        search(page, "fresh")
        page.wait_for_selector("#site_results a[href='one.html#new']")


_MARKUP = ["<b>", "</script>", "</title>", "<!--", "&amp;", "{{ 1 }}", '"', "'", "\\", "\r", "$&"]
_TEXT = st.lists(
    st.sampled_from(_MARKUP) | st.text(st.characters(codec="utf-8", min_codepoint=1), max_size=4),
    max_size=8,
).map("".join)


@settings(max_examples=8)
@given(text=_TEXT)
@example(text='"><img src=x onerror=alert(1)>\u2028İﬃ𝔸' + "".join(_MARKUP))
def test_any_text_stays_text(browser, tmp_path_factory, text):
    text = f"needle {text} end"
    blocks = (
        *section(text, text, "a"),
        t.CodeBlock(text),
        table([text], [[text]], caption=text, chances=(1,)),
        t.Box("card", line(text), (t.Band(line(text), "good", ()),), line(text), "b"),
        t.Definition(line(text), (para(t.Footnote((para(text),))),), "c"),
        t.Figure(t.Image("images/map.svg", text)),
        t.Index((t.IndexEntry(text, ("a",)),)),
    )
    book = book_of()
    words = {**book.words, "roll": text, "search": text}
    book = replace(book, title=text, words=words, chapters=(t.Chapter(text, "one", blocks),))
    places = (
        ".brand span, h1, #a, article > p:not([class]), pre, th, td, .table-title, .roll, output,"
        ".box-title, .box-subtitle, .band-label, dt, .footnotes p, .index b, .index a,"
        ".sections a, .search-button span"
    )
    with visit(browser, site_url(book, tmp_path_factory.mktemp("text")) + "one.html") as page:
        page.dispatch_event(".roll", "click")
        assert page.locator(places).all_text_contents() == [text] * (places.count(",") + 1)
        assert page.text_content("title") == f"{text} · {text}"
        assert page.get_attribute("figure img", "alt") == text
        assert page.get_attribute("[property='og:title']", "content") == f"{text} · {text}"
        assert set(search(page, "needle")) == {text}
        assert page.text_content("[href='one.html#c'] .result-text") == " ".join(text.split())
        assert page.locator("#site_results :not(a, span, mark)").count() == 0
