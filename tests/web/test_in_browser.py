"""All the views in Chromium."""

import json
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from rulepress.model.load import load_game
from rulepress.play.session import Session
from tests.support.browser import PHONE, scrolls_sideways, visit
from tests.support.games import copy_of, replace_in, write_game
from tests.support.server import serving
from tests.support.small_game import FILES, ferry

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(ferry(tmp_path_factory.mktemp("browsed"))) as server:
        yield server


@pytest.fixture
def opened(browser, server):
    @contextmanager
    def opened(path, **options):
        with visit(browser, server.url + path, within=server.url, **options) as page:
            expect(page.locator("#health")).to_have_text("Up to date")
            yield page

    yield opened
    write_game(server.game, FILES)
    server.ask("/options", {"rough": "false"})


def press(page, key):
    """Press a key that takes a step, and wait for the next one."""
    step = page.locator(".ask").get_attribute("id")
    page.keyboard.press(key)
    expect(page.locator(f"#{step}")).to_have_count(0)


def begin(page, name, character):
    page.get_by_label(character).check()
    page.get_by_label("Name of the save").fill(name)
    page.get_by_role("button", name="Begin").click()
    page.wait_for_url(f"**/play/{name}")


def test_the_site_follows_saves_where_it_stands(opened, server):
    chapter = server.game / "book/1-river.md"
    with opened("#the-river.html") as page:
        text, problems = page.frame_locator("#site").locator("body"), page.locator("#problems")
        expect(text).to_contain_text("Paragraph 60")
        text.evaluate("document.fonts.ready.then(() => scrollTo(0, 1500))")
        replace_in(chapter, "Paragraph 60 ", "Paragraph {{ feul.max }} ")
        expect(problems.locator("mark")).to_have_text("feul")
        expect(problems).to_contain_text("did you mean fuel?")
        expect(problems).to_be_visible()
        expect(text).to_contain_text("Paragraph 60")
        replace_in(chapter, "{{ feul.max }}", "sixty")
        expect(text).to_contain_text("Paragraph sixty")
        expect(problems).to_be_hidden()
        replace_in(chapter, "# The River", "# The Stream")
        expect(text.locator("h1")).to_have_text("The Stream")
        assert page.url.endswith("#the-stream.html")
        page.get_by_role("button", name="Options").click()
        page.get_by_label("Rough water").select_option("true")
        expect(text).to_contain_text("The water is rough.")
        assert text.evaluate("scrollY") == 1500
        replace_in(
            server.game / "game.yaml", "Ferry", "Ferry\ndesign: {colours: {paper: '#ffffee'}}"
        )
        expect(text).to_have_css("background-color", "rgb(255, 255, 238)")
        expect(text.locator("xpath=..")).to_have_js_property("scrollTop", 1500)


def test_a_game_that_is_broken_from_the_start(browser, tmp_path):
    game = ferry(tmp_path)
    replace_in(game / "game.yaml", "fuel -= 1", "feul -= 1")
    with serving(game) as server, visit(browser, server.url) as page:
        text = page.frame_locator("#site").locator("body")
        expect(page.locator("#problems mark")).to_have_text("feul")
        expect(text).to_contain_text("once its errors are mended")
        replace_in(game / "game.yaml", "feul", "fuel")
        expect(text).to_contain_text("The River")
        expect(page.locator("#problems")).to_be_hidden()


def test_the_pdf_keeps_its_page(opened, server):
    with opened("pdf") as page:
        expect(page.locator("#setting")).to_be_hidden()
        page.locator("#page").fill("6")
        picture = page.get_by_alt_text("Page 6", exact=True)
        expect(picture).to_have_js_property("naturalWidth", 1400)
        before, top = picture.get_attribute("src"), page.evaluate("scrollY")
        old = server.ask(before).data
        chapter = server.game / "book/1-river.md"
        chapter.write_text(FILES["book/1-river.md"].replace("the river", "the sea"))
        expect(picture).not_to_have_attribute("src", before)
        assert server.ask(picture.get_attribute("src")).data != old
        assert page.evaluate("scrollY") == top > 0


def test_a_mistake_that_only_the_pdf_meets(browser, server):
    chapter = server.game / "book/2-rules.md"
    # Not `visit`: the browser logs the refused request.
    with browser.new_page() as page:
        page.goto(f"{server.url}pdf")
        expect(page.get_by_alt_text("Page 1", exact=True)).to_be_visible()
        replace_in(chapter, "A tank", "A 船 tank")
        expect(page.locator("#problems")).to_contain_text("no font of this book")
        expect(page.get_by_alt_text("Page 1", exact=True)).to_be_visible()
        replace_in(chapter, "船 ", "")
        expect(page.locator("#problems")).to_be_hidden()


def test_the_odds_follow_controls_and_saves(opened, server):
    with opened("odds") as page:
        across = page.locator(".chances .good .fraction")
        expect(across).to_have_text("5/12")
        page.get_by_label("Skill, slider").fill("2")
        expect(across).to_have_text("13/18")
        expect(page.get_by_label("Skill", exact=True)).to_have_value("2")
        page.get_by_label("Fuel", exact=True).fill("4")
        expect(across).to_have_text("5/6")
        page.get_by_label("Rough water").select_option("true")
        expect(across).to_have_text("7/12")
        page.reload()
        expect(page.locator("#health")).to_have_text("Up to date")
        replace_in(server.game / "game.yaml", ">= 11", ">= 16")
        expect(across).to_have_text("1/36")
        page.get_by_label("A dice expression").press_sequentially("4d6kh3")
        expect(page.locator(".mean")).to_have_text("Mean 12.24")
        expect(page.locator(".chart .wide svg")).to_be_visible()
        page.get_by_label("Roll", exact=True).select_option("cross")
        expect(page.locator("#rule")).to_contain_text("When you push off")
        expect(page.get_by_label("A dice expression")).to_have_value("")


def test_a_game_by_keyboard(opened, server):
    with opened("play") as page:
        begin(page, "keys", "A character of your own")
        expect(page.get_by_role("textbox", name="What are you called?")).to_be_focused()
        page.keyboard.type("<i>Una</i>")
        press(page, "Enter")
        expect(page.locator("#value-name")).to_have_value("<i>Una</i>")
        for key in "d13":
            press(page, key)
        page.keyboard.type("7 1")
        page.keyboard.press("Enter")
        expect(page.locator("#refusal")).to_contain_text("cannot show 7")
        page.keyboard.type("6 5")
        press(page, "Enter")
        expect(page.locator("#story .good")).to_have_text("Across")
        assert page.locator("#story svg circle").count() == 11
        expect(page.locator("#value-fares")).to_have_value("2")
        page.keyboard.type("nA calm night, and no undue haste.")
        press(page, "Enter")
        expect(page.locator("#journal")).to_contain_text("A calm night, and no undue haste.")
        press(page, "u")
        press(page, "u")
        expect(page.locator("#value-fares")).to_have_value("0")
        page.get_by_role("link", name="Read it all").click()
        expect(page.locator(".undone")).to_have_count(2)


def test_tracks_secrets_and_a_shared_save(opened, server):
    save = server.game.parent / "saves/shared.json"
    with opened("play") as page:
        begin(page, "shared", "Wren")
        page.get_by_label("Raise Fares").click(click_count=3)
        expect(page.locator("#value-fares")).to_have_value("3")
        page.get_by_label("Lamp").check()
        expect(page.locator("#journal")).to_contain_text("Lamp: No → Yes")
        page.get_by_role("button", name="The rules of Take a parcel").click()
        expect(page.locator(".peeked:popover-open .card")).to_be_visible()
        page.keyboard.press("Escape")
        press(page, "2")
        expect(page.locator(".record")).to_contain_text("Miller")
        assert "pearls" in json.dumps(json.loads(save.read_text())["now"])
        for _ in range(4):
            press(page, "2")
        expect(page.locator("#lists td:last-child")).to_have_text(["?"] * 5)
        for path in ("/play", "/play/shared", "/play/shared/journal"):
            assert "pearls" not in server.ask(path).text
        Session.open(load_game(server.game), save).move("peek")
        press(page, "1")
        expect(page.locator("#refusal")).to_contain_text("moved on")
        expect(page.locator(".record").last).to_contain_text("Smuggled pearls")
        page.get_by_text("Change by hand").click()
        page.get_by_role("button", name="Strike out").first.click()
        expect(page.locator("li.record")).to_have_count(4)


def test_a_shipped_game_on_a_dark_phone(browser, tmp_path):
    game = copy_of("orbitfall", tmp_path)
    shutil.rmtree(game / "book")  # Its simulations take seconds.
    Session.start(load_game(game), tmp_path / "saves/run.json", character="sera", seed="1")
    phone = {"viewport": PHONE, "color_scheme": "dark", "has_touch": True}
    with serving(game) as server, visit(browser, f"{server.url}odds", **phone) as page:
        assert not scrolls_sideways(page)
        page.get_by_role("link", name="Play").tap()
        page.get_by_role("link", name="run").tap()
        page.wait_for_url("**/play/run")
        while page.locator("h1").inner_text() != "Turn 4":
            step = page.locator(".ask").get_attribute("id")
            page.locator(".ask [data-first], .ask [data-key='1'][name=move]").tap()
            expect(page.locator(f"#{step}")).to_have_count(0)
            assert not scrolls_sideways(page)
        expect(page.locator("#journal")).to_contain_text("Resolve the queue")
