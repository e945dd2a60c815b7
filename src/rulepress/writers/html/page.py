"""The text of one page of the site: HTML with links between pages, and things to click."""

import re
from collections import Counter
from functools import lru_cache
from itertools import groupby

from msgspec.structs import replace

from rulepress.document import tree as t
from rulepress.document.alphabet import initial
from rulepress.writers.drawing import draw_chart, draw_die, to_svg
from rulepress.writers.html.assets import image_path
from rulepress.writers.html.places import Places
from rulepress.writers.html_nodes import HtmlRenderer, tag

# In points. A chart is drawn for each, since a wide one made small cannot be read.
_CHART_WIDTHS = {"wide": 370, "narrow": 205}
# In characters: cells that stay on one line, and cells that need a column of some width.
_SHORT_CELL, _LONG_CELL = 9, 40
_NO_CHARACTER = re.compile("[\0\ud800-\udfff]")


def encoded(page: str) -> bytes:
    """A browser would read a bare carriage return as a line feed, and drop a NUL."""
    return _NO_CHARACTER.sub("\ufffd", page).replace("\r", "&#13;").encode()


class PageRenderer(HtmlRenderer):
    def __init__(self, book: t.Book, places: Places, name: str) -> None:
        super().__init__(book.design.colours)
        self._book, self._places, self._name = book, places, name
        self._unnamed: Counter[str] = Counter()
        self._images: dict[str, str] = {}

    def href(self, target: str) -> str:
        return self._places.address(target, self._name)

    def image_url(self, path: str) -> str:
        if path not in self._images:
            self._images[path] = image_path(path, self._book)
        return self._images[path]

    def inline(self, node: t.Inline) -> str:
        return _die(node) if isinstance(node, t.Die) else super().inline(node)

    def cell(self, content: t.Inlines, table: t.Table) -> str:
        length = len(t.plain_text(content))
        size = "short" if length <= _SHORT_CELL else "long" if length > _LONG_CELL else ""
        html = self.inlines(content)
        return tag("span", html, class_=size) if size and html else html

    def note_text(self, note: t.Footnote, number: int) -> str:
        label = self._book.words["back_to_text"]
        back = tag("a", href=f"#mark_{number}", class_="note-back", aria_label=label)
        return self.blocks(note.children) + back

    def block(self, node: t.Block) -> str:
        match node:
            case t.Heading():
                heading = super().block(node) + self.permalink(node.anchor)
                return tag("div", heading, class_=f"heading level-{node.level}")
            case t.Definition():
                term = self.inlines(node.term) + self.permalink(node.anchor)
                entry = tag("dt", term) + tag("dd", self.blocks(node.children))
                return tag("dl", entry, id=node.anchor)
            case t.Index():
                return self._lettered(node.entries)
        return super().block(node)

    def table(self, node: t.Table) -> str:
        anchor = self._anchor(node.anchor, "table")
        title = self._titled("span", node.caption, "table-title") + self.permalink(anchor)
        if rolled := any(node.chances):
            title += tag("button", self._word("roll"), type="button", class_="button small roll")
        grid = tag("div", super().table(replace(node, caption=(), anchor="")), class_="scroll")
        result = tag("output", class_="rolled", aria_live="polite") if rolled else ""
        head = tag("figcaption", title, class_="" if node.caption or rolled else "bare")
        return tag("figure", head + result + grid, class_="table", id=anchor)

    def chart(self, chart: t.Chart) -> str:
        drawn = "".join(
            tag("div", self.drawing(draw_chart(chart, self.colours, width)), class_=kind)
            for kind, width in _CHART_WIDTHS.items()
        )
        return tag("div", drawn, class_="chart")

    def box(self, node: t.Box) -> str:
        if not node.is_callout:
            node = replace(node, anchor=self._anchor(node.anchor, node.role))
        return super().box(node)

    def index(self, entries: tuple[t.IndexEntry, ...]) -> str:
        items = []
        for entry in entries:
            # Of several places in one passage, the first is enough.
            targets: dict[tuple[str, str], str] = {}
            for target in entry.targets:
                address = self.href(target)
                targets.setdefault((address.partition("#")[0], self._places.title(target)), address)
            # A place with the term's own name is linked from the term.
            same = next((key for key in targets if key[1].lower() == entry.term.lower()), None)
            term = self._link(self.text(t.Text(entry.term)), targets.pop(same) if same else "")
            links = (self._link(self.text(t.Text(title)), to) for (_, title), to in targets.items())
            line = tag("b", term) + " " + ", ".join(links)
            items.append(tag("li", line + self.index(entry.subentries)))
        return tag("ul", "".join(items), class_="index") if items else ""

    def _lettered(self, entries: tuple[t.IndexEntry, ...]) -> str:
        jumps, groups = [], []
        by_letter = groupby(entries, lambda entry: initial(entry.term) or "#")
        for at, (letter, group) in enumerate(by_letter, 1):
            jumps.append(tag("a", letter, href=f"#letter_{at}"))
            groups.append(tag("h2", letter, id=f"letter_{at}") + self.index(tuple(group)))
        letters = tag("p", " ".join(jumps), class_="letters")
        return letters + tag("div", "".join(groups), class_="lettered")

    def _anchor(self, anchor: str, kind: str) -> str:
        if not anchor:
            self._unnamed[kind] += 1
        return anchor or f"{kind}_{self._unnamed[kind]}"

    def permalink(self, anchor: str) -> str:
        label = self._book.words["link_here"]
        return anchor and tag("a", href=f"#{anchor}", class_="permalink", aria_label=label)

    def _word(self, key: str) -> str:
        return self.text(t.Text(self._book.words[key]))


@lru_cache(maxsize=256)
def _die(die: t.Die) -> str:
    return tag("span", to_svg(draw_die(die), inline=True), class_="die")
