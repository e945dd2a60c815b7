"""WeasyPrint, with the game's fonts and pictures and nothing else within its reach."""

import os
import re
import weakref
from collections.abc import Mapping
from functools import cache, lru_cache
from shutil import rmtree
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from rulepress.diagnostics import Span, error
from rulepress.writers.fonts import BookFonts, Family
from rulepress.writers.sheets.library import weasyprint

_STYLES = ((400, False), (600, False), (700, False), (400, True), (700, True))


@cache
def _fetcher_class() -> Any:
    urls = weasyprint().urls

    class Fetcher(urls.URLFetcher):  # type: ignore[misc,name-defined]
        def __init__(self, assets: Mapping[str, bytes]) -> None:
            super().__init__(allowed_protocols=["data"])
            self.assets = assets

        def fetch(self, url: str, headers: Any = None) -> Any:
            if url in self.assets:
                kind = "image/svg+xml" if url.endswith(".svg") else "application/octet-stream"
                return urls.URLFetcherResponse(url, self.assets[url], {"Content-Type": kind})
            if url.startswith("data:"):
                return super().fetch(url, headers)
            raise urls.FatalURLFetchingError(url)

    return Fetcher


@lru_cache(maxsize=4)
def _font_configuration(families: tuple[Family, ...]) -> Any:
    """Each family under a name of ours, so that no installed font can stand in for it."""
    library = weasyprint()
    configuration = library.text.fonts.FontConfiguration()
    assets: dict[str, bytes] = {}
    css = ""
    for number, family in enumerate(families):
        for face in dict.fromkeys(family.face(*style) for style in _STYLES):
            url = f"asset:font-{len(assets)}"
            assets[url] = face.data
            weight = min(900, max(100, round(face.weight, -2)))
            css += (
                f"@font-face{{font-family:family-{number};src:url({url});font-weight:{weight};"
                f"font-style:{'italic' if face.italic else 'normal'}}}"
            )
    library.CSS(string=css, font_config=configuration, url_fetcher=_fetcher_class()(assets))
    # WeasyPrint would remove its copies of the fonts only in `__del__`.
    if folder := configuration._folder:
        configuration._folder = None
        weakref.finalize(configuration, rmtree, folder, ignore_errors=True)
    return configuration


@lru_cache(maxsize=4)
def _parsed(css: str, fonts: Any) -> tuple[Any, Any]:
    """A style sheet, and the styles of counter that it defines."""
    library = weasyprint()
    counters, fetcher = library.css.counters.CounterStyle(), _fetcher_class()({})
    styles = library.CSS(string=css, font_config=fonts, counter_style=counters, url_fetcher=fetcher)
    return styles, counters


def _styles_to_classes(root: Element) -> None:
    """WeasyPrint works out the style of like elements once, unless they have a `style`."""
    classes: dict[str, str] = {}
    for element in root.iter():
        # SVG, whose tags have a namespace, is styled apart from the page.
        if element.get("style") and not element.tag.startswith("{"):
            name = classes.setdefault(element.attrib.pop("style"), f"style-{len(classes)}")
            element.set("class", f"{element.get('class', '')} {name}")
    rules = (f".{name}{{{style}}}" for style, name in classes.items())
    SubElement(root[0], "style").text = "".join(rules)


class Press:
    """Lays out HTML. Its `asset:` addresses are the only ones that it opens."""

    def __init__(self, fonts: BookFonts, spares: list[Family]) -> None:
        self._families = tuple(dict.fromkeys([fonts.text, fonts.display, *spares]))

        def stack(first: Family) -> str:
            order = dict.fromkeys([first, *spares])
            return ", ".join(f"family-{self._families.index(family)}" for family in order)

        #: Values for `font-family`.
        self.text_fonts, self.display_fonts = stack(fonts.text), stack(fonts.display)

    def lay_out(self, html: str, assets: Mapping[str, bytes], span: Span, css: str = "") -> Any:
        """`css` gives way to any styles in the HTML, and is parsed only once."""
        library = weasyprint()
        page = library.HTML(string=html, url_fetcher=_fetcher_class()(assets))
        _styles_to_classes(page.etree_element)
        try:
            # Only its presentational hints let a list start at another number than 1.
            hints = re.search(r'<ol[^>]* start="(?!1")', html) is not None
            fonts = _font_configuration(self._families)
            styles, counters = _parsed(css, fonts)
            return page.render(fonts, counters, stylesheets=[styles], presentational_hints=hints)
        except library.urls.FatalURLFetchingError as failure:
            hint = "a sheet can use only pictures in the game's folder"
            raise error(f"this sheet asks for `{str(failure)[:80]}`", span, hint) from None


def to_pdf(document: Any) -> bytes:
    # Without HarfBuzz's subsetter, fontTools would stamp each font with the time.
    before = os.environ.get("SOURCE_DATE_EPOCH")
    os.environ["SOURCE_DATE_EPOCH"] = "0"
    try:
        data: bytes = document.write_pdf()
    finally:
        del os.environ["SOURCE_DATE_EPOCH"]
        os.environ.update({} if before is None else {"SOURCE_DATE_EPOCH": before})
    return data
