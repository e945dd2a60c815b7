"""The play table. It shows only a session's `view` and `journal`, which hold no hidden fact."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from rulepress.diagnostics import GameError, Source, error
from rulepress.document.plain import PlainWords
from rulepress.document.tree import Die
from rulepress.engine.request import as_written
from rulepress.language.ranges import parse_number
from rulepress.model.game import Game
from rulepress.model.load import with_options
from rulepress.play.questions import NotNow
from rulepress.play.session import Session
from rulepress.play.view import JournalEntry, Question, View
from rulepress.web.controls import option_controls
from rulepress.web.pages import Pages, card, read_form
from rulepress.web.shelf import Shelf
from rulepress.writers.drawing import draw_die, to_svg

_RECENT = 30
_OPTION = "option:"
#: A move keeps its key while others come and go. D, N, U and Y have other uses.
_MOVE_KEYS = "123456789abcefghijklmopqrstvwxz"
Form = Mapping[str, str]


class PlayTable:
    def __init__(self, pages: Pages, saves: Path) -> None:
        self._pages, self._workshop = pages, pages.workshop
        self.shelf = Shelf(saves)
        self.routes = [
            Route("/play", self.lobby, methods=["GET", "POST"]),
            Route("/play/{name}", self.table, methods=["GET", "POST"]),
            Route("/play/{name}/journal", self.journal),
        ]

    async def lobby(self, request: Request) -> Response:
        form = await read_form(request) if request.method == "POST" else None
        return await self._run(self._lobby if form is None else partial(self._start, form))

    async def table(self, request: Request) -> Response:
        form = await read_form(request) if request.method == "POST" else None
        return await self._run(partial(self._table, request.path_params["name"], form))

    async def journal(self, request: Request) -> Response:
        return await self._run(partial(self._journal, request.path_params["name"]))

    async def _run(self, work: Callable[[Game], Response]) -> Response:
        def on_the_game() -> Response:
            try:
                if not (game := self._workshop.state.game):
                    raise error("play can begin once the rules load")
                return work(game)
            except GameError as failure:
                problems = self._pages.problems(failure.problems)
                return self._pages.page("stuck", 422, view="play", problems=problems)

        return await self._workshop.lane.run(on_the_game)

    def _lobby(self, game: Game) -> Response:
        words = PlainWords(game)
        characters = game.rules.characters.items()
        return self._pages.page(
            "lobby",
            view="play",
            saves=self.shelf.listed(game),
            folder=self.shelf.folder,
            characters=[(n, game.title_of(n, one), words(one.text)) for n, one in characters],
            has_setup=bool(game.rules.setup),
            options=option_controls(game, {}, _OPTION),
        )

    def _start(self, form: Form, game: Game) -> Response:
        options = {n: form[_OPTION + n] for n in map(str, game.info.options) if _OPTION + n in form}
        game = with_options(game, as_written(options))
        wish, character = form.get("name", "").strip(), form.get("character", "")
        name = self.shelf.start(game, wish, character, "own_dice" in form)
        return RedirectResponse(f"/play/{quote(name)}", 303)

    def _table(self, name: str, form: Form | None, game: Game) -> Response:
        session, refusal = self.shelf.session(game, name), Markup()
        if form is not None:
            try:
                _act(session, form)
            except GameError as failure:
                refusal = self._pages.problems(failure.problems)
        game, view, entries = session.game, session.view(), session.journal(last=_RECENT)
        words, specs = PlainWords(game), game.rules.tracks
        pending = session.save.now.pending
        return self._pages.page(
            "table",
            view="play",
            name=name,
            table=view,
            refusal=refusal,
            entries=entries,
            latest=_latest(entries),
            tracks=[
                (list(parts), words(specs[Source(track)].text))
                for track, parts in groupby(view.tracks, lambda one: one.name)
            ],
            move=pending.name if pending and pending.kind == "move" else "",
            keys=dict(zip(game.rules.moves, _MOVE_KEYS, strict=False)),
            card=partial(card, game),
            die=_die,
        )

    def _journal(self, name: str, game: Game) -> Response:
        entries = self.shelf.session(game, name).journal()
        return self._pages.page("journal", view="play", name=name, entries=entries, die=_die)


def _act(session: Session, form: Form) -> None:
    view = session.view()
    if "note" in form:
        session.note(form["note"].replace("\r\n", "\n"))
    elif "track" in form:
        session.adjust(form["track"], _new_value(view, form))
    elif form.get("revision") != str(view.revision):
        raise NotNow("the game had moved on in another window", "this is how it stands now")
    elif "move" in form:
        session.move(form["move"])
    elif "undo" in form:
        session.undo()
    elif "cancel" in form:
        session.cancel()
    elif "own_dice" in form:
        session.use_own_dice(form["own_dice"] == "yes")
    else:
        session.answer(_answer(view.question, form))


def _new_value(view: View, form: Form) -> object:
    """Steps, unlike values, add up when clicks come faster than answers."""
    fields = (field for one in view.lists for record in one.records for field in record.fields)
    old = next((one.value for one in (*view.tracks, *fields) if one.key == form["track"]), None)
    step = parse_number(form.get("step", ""))
    return old + step if step and isinstance(old, int) else form.get("value", "")


def _answer(question: Question | None, form: Form) -> object:
    if "option" in form:
        offered = {str(at): one for at, one in enumerate(question.options if question else ())}
        if form["option"] not in offered:
            raise NotNow("that is not on offer")
        return offered[form["option"]].value
    if "answer" not in form and "roll" not in form:
        raise NotNow("this request names nothing to do")
    if question and question.kind == "words":
        return form.get("answer")
    return None if "roll" in form else form["answer"].strip() or None


def _latest(entries: list[JournalEntry]) -> list[JournalEntry]:
    """The last move, and what has followed from it."""
    steps = [e for e in entries if not e.undone and e.kind not in ("undo", "adjust", "note")]
    first = max((at for at, entry in enumerate(steps) if entry.kind == "move"), default=-1)
    return [entry for entry in steps[first:] if entry.lines]


@lru_cache(maxsize=512)
def _die(face: int, sides: int) -> Markup:
    return Markup(to_svg(draw_die(Die(face, sides), 24), inline=True))
