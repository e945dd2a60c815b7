"""What the views share: their frame, forms, rule cards, and problems as HTML."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, quote

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse

from rulepress.diagnostics import GameError, Problem, Span, source_lines
from rulepress.document.book import read_fragment
from rulepress.model.game import Game
from rulepress.web.workshop import Workshop
from rulepress.writers.html.page import encoded
from rulepress.writers.html_nodes import HtmlRenderer
from rulepress.writers.settings import Settings
from rulepress.writers.templates import render

MOST_PROBLEMS = 50
#: How much of a long source line is shown on each side of the caret.
_REACH = 160


class Excerpt(NamedTuple):
    """A source line around its mistake."""

    before: str
    marked: str
    after: str


class Pages:
    def __init__(self, workshop: Workshop) -> None:
        self.workshop = workshop

    def part(self, name: str, /, **values: object) -> Markup:
        return Markup(render(f"web/{name}.html", Settings(), **values))

    def page(self, name: str, status: int = 200, /, **values: object) -> HTMLResponse:
        """A whole page, in the frame. The scripts take from it the parts that they renew."""
        game = self.workshop.state.game
        title = game.title if game else self.workshop.folder.name
        return HTMLResponse(encoded(self.part(name, game_title=title, **values)), status)

    def problems(self, problems: Iterable[Problem]) -> Markup:
        ranked = sorted(problems, key=lambda p: (p.severity, (p.span or Span(""))[:3]))
        shown = [(problem, self._excerpt(problem.span)) for problem in ranked[:MOST_PROBLEMS]]
        return self.part("problems", shown=shown, more=len(ranked) - len(shown))

    def _excerpt(self, span: Span | None) -> Excerpt | None:
        if not span or not span.line:
            return None
        folders = (self.workshop.folder.path, *self.workshop.template_folders)
        path = Path(os.path.realpath(span.file))
        lines = source_lines(path) if any(path.is_relative_to(f.resolve()) for f in folders) else []
        if span.line > len(lines):
            return None
        line = lines[span.line - 1]
        start, end = span.within(line)
        end = min(end, start + _REACH)
        before = "…" * (start > _REACH) + line[max(0, start - _REACH) : start]
        after = line[end : end + _REACH] + "…" * (len(line) > end + _REACH)
        return Excerpt(before, line[start:end] or " ", after)


async def read_form(request: Request) -> dict[str, str]:
    return dict(parse_qsl((await request.body()).decode(errors="replace"), keep_blank_values=True))


class _CardRenderer(HtmlRenderer):
    def anchor_id(self, anchor: str) -> str:
        return ""

    def href(self, target: str) -> str:
        return ""

    def image_url(self, path: str) -> str:
        return f"/pictures/{quote(path)}"


def card(game: Game, name: str) -> Markup:
    """A move, procedure or table as the book prints it; nothing if the book could not."""
    cards = game.program.caches.setdefault(card, {})
    if name not in cards:
        block = "move" if name in game.routines else "table"
        text = _CardRenderer(game.info.design.colours)
        try:
            blocks = read_fragment(game, f'{{{{ {block}("{name}") }}}}')
        except GameError:
            blocks = ()
        cards[name] = text.blocks(blocks) + text.footnotes()
    return Markup(cards[name])
