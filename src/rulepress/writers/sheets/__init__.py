"""Play aids as fillable PDFs, set by WeasyPrint."""

import re
from collections.abc import Iterable

from rulepress.diagnostics import Problems, Source, error, suggest, wrong_call
from rulepress.document.book import read_title
from rulepress.engine.state import Snapshot
from rulepress.model.game import Game
from rulepress.writers.settings import Files, Settings
from rulepress.writers.sheets import measure
from rulepress.writers.sheets.canvas import Job
from rulepress.writers.sheets.cards import back_art
from rulepress.writers.sheets.filling import visible_values
from rulepress.writers.sheets.form import add_form
from rulepress.writers.sheets.layout import Layout, Paper
from rulepress.writers.sheets.press import to_pdf
from rulepress.writers.sheets.typefaces import game_fonts
from rulepress.writers.sheets.values import set_values
from rulepress.writers.templates import render

__all__ = ["Paper", "write"]


def write(
    game: Game,
    settings: Settings,
    names: Iterable[str] | None = None,
    paper: Paper | None = None,
    state: Snapshot | None = None,
    character: str = "",
) -> Files:
    """`sheets/<name>.pdf` for these keys of `game.rules.sheets`, or for all of them.

    With `state` they come filled in, and `character` is the name to write on them. The paper
    is A4 by default for a book of A4 or A5, and otherwise Letter.
    """
    chosen = _chosen(game, names)
    if not chosen:
        return {}
    values = {} if state is None else visible_values(game, state)
    title = Source(read_title(game), game.info.title.span)
    job = Job(game, title, game_fonts(game), values, character)
    paper = paper or ("a4" if game.info.design.size in ("a4", "a5") else "letter")
    problems, layouts, files = Problems(), [], {}
    for name in chosen:
        with problems.collect():
            _check_name(game, name)
            layouts.append(Layout(job, name, settings, paper))
    problems.raise_errors()
    for layout in layouts:
        with problems.collect():
            files[f"sheets/{layout.name}.pdf"] = _pdf(layout)
    problems.raise_errors()
    return files


def _chosen(game: Game, names: Iterable[str] | None) -> list[Source]:
    declared = {str(name): name for name in game.rules.sheets}
    wanted = list(dict.fromkeys(declared if names is None else names))
    for name in wanted:
        if name not in declared:
            hint = suggest(name, declared) or "this game has no sheets"
            raise wrong_call(f"there is no sheet `{name}`", hint)
    return [declared[name] for name in wanted]


def _check_name(game: Game, name: Source) -> None:
    if not re.fullmatch(r"\w[\w-]{0,59}", name):
        hint = "use up to 60 letters, digits, `_` and `-`, and put the rest in its `title:`"
        raise error(f"`{name}` cannot name a sheet's file", name.span, hint)
    twin = next(other for other in game.rules.sheets if other.casefold() == name.casefold())
    if twin != name:
        message = f"`{name}` and `{twin}` would be one file on Windows and macOS"
        raise error(message, name.span, "rename one")


def _pdf(layout: Layout) -> bytes:
    document = layout.settle()
    fields, places = layout.drawn.canvas.fields, measure.places(document)
    pairs = ((fields[place.field], place) for place in places)
    filled = [(field, place) for field, place in pairs if field.kind == "text" and field.value]
    pages = set_values(layout.press, layout.settings, filled).pages if filled else []
    heights = {
        place: measure.content_height(page) for (_, place), page in zip(filled, pages, strict=True)
    }
    if backs := measure.places(document, "data-back"):
        html = render("sheets/back.html", layout.settings, place=backs[0])
        art = {"asset:back.svg": back_art(layout.job.game).encode()}
        pages = [layout.press.lay_out(html, art, layout.name.span).pages[0], *pages]
    data = to_pdf(document.copy([*document.pages, *pages]))
    return add_form(data, fields, places, heights, backs)
