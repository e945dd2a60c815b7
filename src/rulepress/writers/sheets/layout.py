"""Laying out one sheet until everything on it fits."""

from functools import cached_property
from math import sqrt
from typing import Any, Literal

from markupsafe import Markup
from msgspec import Struct

from rulepress.diagnostics import GameError, Problem, Source, error
from rulepress.model.design import PAGE_SIZES
from rulepress.writers.fonts import missing_glyph
from rulepress.writers.settings import Settings
from rulepress.writers.sheets import cards, measure
from rulepress.writers.sheets.canvas import Canvas, Fit, Job
from rulepress.writers.sheets.parts import pages
from rulepress.writers.sheets.press import Press
from rulepress.writers.sheets.typefaces import families_for
from rulepress.writers.templates import render

Paper = Literal["letter", "a4"]

#: The printed area in millimetres. It fits Letter and A4 alike, and is centred on either.
AREA = (188.0, 252.0)
#: The smallest type, in points.
SMALLEST = 6.5


class Drawn(Struct, frozen=True):
    """A sheet's HTML at one attempt to fit it."""

    canvas: Canvas
    game: str
    title: str
    subtitle: str
    #: What stands under each masthead, or the whole deck.
    bodies: list[str]


def draw(job: Job, name: Source, fit: Fit) -> Drawn:
    sheet = job.game.rules.sheets[name]
    if sheet.parts and sheet.cards:
        raise error("a sheet has `parts` or `cards`, not both", name.span, "make two sheets")
    canvas = Canvas(job, fit, name.span, sheet.brief)
    title = sheet.title or Source(job.game.label(name.replace("-", "_")), name.span)
    game, heading = canvas.words(job.title), canvas.line(title)
    if sheet.cards:
        drawn = Drawn(canvas, game, heading, "", [cards.deck(canvas, sheet, title)])
    else:
        room = AREA[0] * 72 / 25.4 / fit.size()
        subtitle = canvas.prose(job.read(sheet.text), room)
        drawn = Drawn(canvas, game, heading, subtitle, pages(canvas, sheet.parts, room))
    canvas.problems.raise_errors()
    if not any(drawn.bodies):
        hint = "give it `parts:` or `cards:`, or a `when:` if it is for some options only"
        raise error(f"there is nothing on the sheet `{name}`", name.span, hint)
    return drawn


class Layout:
    def __init__(self, job: Job, name: Source, settings: Settings, paper: Paper) -> None:
        """Checks the sheet's names and characters, which needs no WeasyPrint."""
        self.job, self.name, self.settings, self.paper = job, name, settings, paper
        self.sheet = job.game.rules.sheets[name]
        self.fit = Fit(self.sheet.type_size)
        self._most_pages = self.sheet.pages
        self.drawn = draw(job, name, self.fit)
        places = self.drawn.canvas.characters
        capitals = {c: span for letter, span in places.items() for c in letter.upper()}
        spares, lacking = families_for(job.fonts, {*places, *capitals, *"0123456789/·•–"})
        if lacking:
            found = {**capitals, **places}
            first = sorted(lacking & places.keys() or lacking)[:5]
            raise GameError(*(missing_glyph(c, found.get(c)) for c in first))
        self.press = Press(job.fonts, spares)

    def settle(self) -> Any:
        """Shrink what is too large, then let the growing parts take what is left."""
        document = self._lay_out()
        growth = self._growth(document)
        while frames := self._shrink(document):
            self.fit.only = frames - {0}
            document = self._lay_out_again()
            growth.update(self._growth(document))
        if not growth and not self.fit.only:
            return document
        self.fit.only, self.fit.growth = frozenset(), growth
        grown = self._lay_out_again()
        same_pages = self.sheet.cards or len(grown.pages) == len(document.pages)
        if same_pages and not measure.overflows(grown):
            return grown
        self.fit.growth = {}
        return self._lay_out_again()

    def _growth(self, document: Any) -> dict[int, float]:
        return measure.growth(document) if self.drawn.canvas.growers else {}

    def _lay_out_again(self) -> Any:
        self.drawn = draw(self.job, self.name, self.fit)
        return self._lay_out()

    def _lay_out(self) -> Any:
        drawn = self.drawn
        html = render(
            "sheets/sheet.html",
            self.settings,
            game=Markup(drawn.game),
            design=self.job.game.info.design,
            title=Markup(drawn.title),
            subtitle=Markup(drawn.subtitle),
            bodies=[Markup(body) for body in drawn.bodies],
            deck=bool(self.sheet.cards),
            type_size=self.fit.size(),
        )
        return self.press.lay_out(html, drawn.canvas.assets, self.name.span, self._css)

    @cached_property
    def _css(self) -> str:
        deck = (cards.ACROSS * cards.CARD_WIDTH, cards.DOWN * cards.CARD_HEIGHT)
        return render(
            "sheets/sheet.css",
            self.settings,
            design=self.job.game.info.design,
            deck=bool(self.sheet.cards),
            paper=PAGE_SIZES[self.paper],
            area=deck if self.sheet.cards else AREA,
            text_fonts=self.press.text_fonts,
            display_fonts=self.press.display_fonts,
        )

    def _shrink(self, document: Any) -> frozenset[int]:
        """Gives the frames that had to shrink. What cannot shrink further is refused."""
        wanted: dict[int, tuple[float, Problem]] = {}
        for found in measure.overflows(document):
            ratio = found.ratio if found.too_wide else found.ratio**0.65
            if found.frame not in wanted or ratio < wanted[found.frame][0]:
                wanted[found.frame] = (ratio, self._refusal(found))
        most = self._most_pages
        if most and len(document.pages) > most and not self.sheet.cards:
            if self.job.values and self.fit.size() <= SMALLEST:
                # A long game's records run on to further pages.
                self._most_pages, self.fit.shrunk = 0, {}
                return frozenset([0])
            message = f"this sheet does not fit on {most} page{'s' * (most > 1)}"
            problem = Problem(message, self.name.span, "take something out, or raise its `pages:`")
            used = measure.pages_used(document)
            # A block that was moved whole to the next page overstates the excess.
            ratio = min(sqrt(most / max(0.01, used - 1)), max(0.92, sqrt(most / used)))
            wanted.setdefault(0, (ratio, problem))
        stuck = [
            problem
            for frame, (_, problem) in wanted.items()
            if frame < 0 or self.fit.size(frame) <= SMALLEST
        ]
        if stuck:
            raise GameError(*dict.fromkeys(stuck))
        for frame, (ratio, _) in wanted.items():
            size = self.fit.size(frame) * min(0.96, ratio - 0.01)
            self.fit.shrunk[frame] = max(SMALLEST, round(size, 2))
        return frozenset(wanted)

    def _refusal(self, found: measure.Overflow) -> Problem:
        span = self.drawn.canvas.spans[found.at]
        if found.too_wide:
            hint = "use shorter words or fewer columns, or give it more `width:`"
            return Problem("this is too wide for its place, even in small type", span, hint)
        if found.frame:
            hint = "shorten it, or print it on a sheet of `parts`"
            return Problem("this does not fit on a card, even in small type", span, hint)
        return Problem("this is taller than a page", span, "split it into several parts")
