"""Decks of poker-size cards, nine to a page, with cut marks and backs."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from rulepress.diagnostics import Source, Span, error
from rulepress.document import tree as t
from rulepress.document.compose import line, paragraph, strong
from rulepress.model.game import Game
from rulepress.model.sheets import Cards, Sheet
from rulepress.writers.html_nodes import tag
from rulepress.writers.sheets.canvas import Canvas, without_tags
from rulepress.writers.sheets.entries import require
from rulepress.writers.sheets.parts import span_of, stack
lazy from rulepress.writers.drawing.motifs import MOTIFS
lazy from rulepress.writers.drawing.scene import Scene

#: In millimetres.
CARD_WIDTH, CARD_HEIGHT = 63.5, 88.9
_TEXT_WIDTH = 52.5
ACROSS = DOWN = 3
MAX_CARDS = 360


class _Card(Struct, frozen=True):
    spec: Cards
    span: Span
    title: t.Inlines
    subtitle: t.Inlines = ()
    blocks: t.Blocks = ()


def deck(canvas: Canvas, sheet: Sheet, title: Source) -> str:
    cards: list[_Card] = []
    for spec in sheet.cards:
        with canvas.problems.collect():
            cards += (card for card in _cards(canvas, spec) for _ in range(spec.copies))
        if len(cards) > MAX_CARDS:
            message = f"this deck is over the limit of {MAX_CARDS} cards"
            raise error(message, canvas.spans[0], "split it into several sheets")
    fronts = [_front(canvas, card, frame) for frame, card in enumerate(cards, 1)]
    if only := canvas.fit.only:
        fronts = [fronts[frame - 1] for frame in sorted(only)]
    html = ""
    for first in range(0, len(fronts), ACROSS * DOWN):
        page = slice(first, first + ACROSS * DOWN)
        html += _page(fronts[page], mirrored=False)
        if sheet.backs and not only:
            html += _page([_back(canvas, card, title) for card in cards[page]], mirrored=True)
    return html


def _cards(canvas: Canvas, spec: Cards) -> Iterator[_Card]:
    span = span_of(spec) or canvas.spans[0]
    sources = [key for key in ("moves", "procedures", "table", "title") if getattr(spec, key)]
    if len(sources) != 1:
        message = "a card needs exactly one of `moves`, `procedures`, `table` and `title`"
        raise error(message, span, "start each entry under `cards` with `- `")
    if spec.title:
        yield _Card(spec, span, ())
    elif spec.table:
        yield from _row_cards(canvas, spec)
    for name in spec.procedures:
        require(canvas.game, name, "procedure", canvas.game.rules.procedures)
        yield _rule_card(canvas, spec, "procedure", name)
    for name in dict.fromkeys(_move_names(canvas, spec.moves)):
        yield _rule_card(canvas, spec, "move", name)


def _move_names(canvas: Canvas, wanted: Sequence[Source]) -> Iterator[Source]:
    moves = canvas.game.rules.moves
    known: dict[str, list[Source]] = {"all": list(moves)} if moves else {}
    for name, move in moves.items():
        if move.group and move.group != "all":
            known.setdefault(move.group, []).append(name)
    known.update({name: [name] for name in moves})
    for word in wanted:
        yield from require(canvas.game, word, "move or group of moves", known)


def _rule_card(canvas: Canvas, spec: Cards, call: str, name: Source) -> _Card:
    declared = next(key for key in canvas.game.routines if key == name)
    blocks = canvas.job.place(call, declared)
    if blocks and isinstance(box := blocks[0], t.Box):
        return _Card(spec, declared.span, box.title, box.subtitle, (*box.children, *blocks[1:]))
    title = canvas.game.title_of(name, canvas.game.routines[name])
    return _Card(spec, declared.span, line(title), (), blocks)


def _row_cards(canvas: Canvas, spec: Cards) -> Iterator[_Card]:
    """The key is the title, unless it is a number. A last column of prose needs no heading."""
    rows = require(canvas.game, spec.table, "table", canvas.game.symbols.tables).rows
    name = line(canvas.game.title_of(spec.table, canvas.game.rules.tables[spec.table]))
    printed = [
        (block.header, cells)
        for block in t.walk(canvas.job.place("table", spec.table))
        if isinstance(block, t.Table)
        for cells in block.rows
    ]
    wordy = any(len(t.plain_text(cells[-1])) > 20 for _, cells in printed)
    for row, (header, cells) in zip(rows, printed[len(printed) - len(rows) :], strict=True):
        title, subtitle, first = cells[0], name, 1
        if row.range and len(cells) > 2:
            title, subtitle, first = cells[1], line(name, " ", cells[0]), 2
        elif row.range:
            title, subtitle = line(name, " ", cells[0]), ()
        blocks = tuple(
            paragraph(cell)
            if at == len(cells) - 1 and (at == first or wordy)
            else paragraph(strong(header[at], ":"), " ", cell)
            for at, cell in enumerate(cells)
            if at >= first and cell
        )
        yield _Card(spec, row.key.span, title, subtitle, blocks)


def _front(canvas: Canvas, card: _Card, frame: int) -> str:
    spec, at = card.spec, canvas.at(card.span)
    size = canvas.fit.size(frame)
    room = _TEXT_WIDTH * 72 / 25.4 / size
    if canvas.brief:
        card = replace(card, title=without_tags(card.title), subtitle=())
    canvas.heading = spec.title or t.plain_text(without_tags(card.title))
    canvas.card = canvas.scope = canvas.heading
    if spec.subtitle:
        card = replace(card, subtitle=())
    title = tag("div", canvas.line(spec.title) + canvas.inlines(card.title), class_="title")
    subtitle = canvas.line(spec.subtitle) + canvas.inlines(card.subtitle)
    head = tag("header", title + (subtitle and tag("div", subtitle, class_="subtitle")))
    text = canvas.prose((*card.blocks, *canvas.job.read(spec.text)), room)
    content = (text and tag("section", text, class_="part")) + stack(canvas, spec.parts, room)
    body = tag("div", content, class_="content", style=f"font-size:{size:.2f}pt")
    return tag("div", head + body, class_="face", data_frame=frame, data_at=at)


def _back(canvas: Canvas, card: _Card, title: Source) -> str:
    at = canvas.at(card.spec.back.span if card.spec.back else canvas.spans[0])
    game = tag("div", canvas.words(canvas.job.title), class_="game")
    word = tag("div", canvas.line(card.spec.back or title), class_="word")
    plate = tag("div", tag("div", word + game, class_="plate"), class_="middle")
    return tag("div", plate, class_="back", data_back=0, data_frame=-1, data_at=at)


def back_art(game: Game) -> str:
    """The motif of the book's cover, on white to spare ink."""
    design, (left, top, width, height) = game.info.design, (-160, -190, 320, 461)
    view = (left, top, left + width, top + height)
    scene = Scene("#ffffff", design.colours.accent, design.colours.dark, Random(game.title), view)
    return tag(
        "svg",
        "".join(MOTIFS[design.motif](scene)),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"{left} {top} {width} {height}",
        stroke_linejoin="round",
    )


def _page(faces: Sequence[str], mirrored: bool) -> str:
    """Backs are mirrored left to right, for paper that is turned over its long edge."""
    html = ""
    corners: set[tuple[int, int]] = set()
    for at, face in enumerate(faces):
        down, across = divmod(at, ACROSS)
        across = ACROSS - 1 - across if mirrored else across
        corners.update((across + right, down + lower) for right in (0, 1) for lower in (0, 1))
        place = f"left:{across * CARD_WIDTH:g}mm;top:{down * CARD_HEIGHT:g}mm"
        html += tag("div", face, class_="card-place", style=place)
    return tag("div", html + ("" if mirrored else _cut_marks(corners)), class_="deck")


def _cut_marks(corners: set[tuple[int, int]]) -> str:
    """A cross at each corner, with a longer arm where it points away from the cards."""
    reach, path = 5.0, ""
    for across, down in sorted(corners):
        left, right, up, below = (
            1.5 if (across + x, down + y) in corners else reach
            for x, y in ((-1, 0), (1, 0), (0, -1), (0, 1))
        )
        x, y = across * CARD_WIDTH, down * CARD_HEIGHT
        path += f"M{x - left:g} {y:g}H{x + right:g}M{x:g} {y - up:g}V{y + below:g}"
    width, height = ACROSS * CARD_WIDTH + 2 * reach, DOWN * CARD_HEIGHT + 2 * reach
    return tag(
        "svg",
        tag("path", d=path, fill="none", stroke="#000", stroke_width=0.12),
        viewBox=f"{-reach} {-reach} {width:g} {height:g}",
        style=f"position:absolute;left:{-reach}mm;top:{-reach}mm;"
        f"width:{width:g}mm;height:{height:g}mm",
    )
