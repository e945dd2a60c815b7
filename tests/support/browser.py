"""The system's Chromium, driven by Playwright.

    with chromium() as browser, visit(browser, url, within=site_url) as page: ...

Only one `chromium()` can be open at a time, so tests take the module's `browser` fixture.
"""

import os
import shutil
from contextlib import contextmanager

import pytest

CHROMIUM = os.environ.get("RULEPRESS_CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 740}
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def chromium():
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)
        yield browser
        browser.close()


@contextmanager
def visit(browser, url, within=None, **options):
    """A page in a new profile. Fails on a console error, or a request that is not `within`.

    `within` is the start of an address, by default the folder of `url`. Other requests are
    stopped before they leave. The options are those of Playwright's `new_context`.
    """
    within = within or url.rpartition("/")[0] + "/"
    faults = []

    def refuse(route):
        faults.append(f"request for {route.request.url}")
        route.abort()

    with browser.new_context(**{"viewport": DESKTOP, **options}) as context:
        context.set_default_timeout(15_000)
        context.route(lambda address: not address.startswith(within), refuse)
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda failure: faults.append(str(failure)))
        page.goto(url)
        yield page
    assert not faults, faults


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
