"""Single calls of a writer. They take and give plain data, so that any process can run them."""

import pickle
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from rulepress.diagnostics import GameError
from rulepress.model.design import PAGE_SIZES
from rulepress.model.game import Game
from rulepress.model.load import load_game
from rulepress.pipeline.failures import system_errors
from rulepress.pipeline.fingerprints import Digests, RecordingFolder
from rulepress.pipeline.outputs import OUTPUTS, SHEETS, Request, require_one_of, writer
from rulepress.writers.settings import Files, Settings
lazy from rulepress.document.blank import blank_book
lazy from rulepress.document.tree import Book
lazy from rulepress.writers.sheets.library import weasyprint


class Unavailable(GameError):
    """This machine cannot make one output. The game is sound, so the others are written."""


class Made(Struct, frozen=True):
    files: Files
    reads: Digests = field(default_factory=dict)


def open_game(path: Path, request: Request) -> tuple[Game, Digests]:
    """The game as the request wants it, and a growing record of the files read through it."""
    game = load_game(path, request.options)
    if request.size:
        require_one_of(request.size, tuple(PAGE_SIZES), "page size")
    wishes = {"size": request.size, "columns": request.columns}
    design = game.info.design.model_copy(update={k: v for k, v in wishes.items() if v})
    return _recorded(replace(game, info=game.info.model_copy(update={"design": design})))


def _recorded(game: Game) -> tuple[Game, Digests]:
    folder = RecordingFolder(game.folder.path)
    return replace(game, folder=folder), folder.reads


def rehearse(path: Path, request: Request, name: str) -> None:
    """Have a writer's libraries, templates and fonts ready, while the book is still being made."""
    output = request.needed[name]
    if name == SHEETS:
        _require_pango()
    elif not output.runs_program:
        write_book(output.write, blank_book(open_game(path, request)[0]), request.settings)


def write_book(write: str, book: Book, settings: Settings) -> Made:
    with system_errors():
        return Made(writer(write)(book, settings))


def write_sheet(game_of: Callable[[], Game], settings: Settings, name: str) -> Made:
    with system_errors():
        _require_pango()
        game, reads = _recorded(game_of())
        return Made(writer(OUTPUTS[SHEETS].write)(game, settings, [name]), reads)


def packed(game: Game) -> Callable[[], Game]:
    """The game as it is now, for another process, which unpacks it faster than it could load it."""
    return partial(_unpacked, pickle.dumps(game))


@lru_cache(maxsize=1)
def _unpacked(data: bytes) -> Game:
    game: Game = pickle.loads(data)
    return game


def _require_pango() -> None:
    try:
        weasyprint()
    except GameError as failure:
        raise Unavailable(*failure.problems) from None
