"""Single calls of a writer. They take and give plain data, so that any process can run them."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from rulepress.document.tree import Book


class Unavailable(GameError):
    """This machine cannot make one output. The game is sound, so the others are written."""


class Made(Struct, frozen=True):
    files: Files
    reads: Digests = field(default_factory=dict)


def open_game(path: Path, request: Request, sources: str) -> tuple[Game, Digests]:
    """The game as the request wants it, and a growing record of the files read through it."""
    load = _load if sources else _load.__wrapped__
    game = load(path, tuple(request.options.items()), sources, Path.cwd())
    if request.size:
        require_one_of(request.size, tuple(PAGE_SIZES), "page size")
    wishes = {"size": request.size, "columns": request.columns}
    design = game.info.design.model_copy(update={k: v for k, v in wishes.items() if v})
    folder = RecordingFolder(path)
    info = game.info.model_copy(update={"design": design})
    return replace(game, folder=folder, info=info), folder.reads


@lru_cache(maxsize=8)
def _load(path: Path, options: tuple[tuple[str, str], ...], *_also_keyed_by: object) -> Game:
    return load_game(path, dict(options))


def rehearse(path: Path, request: Request, sources: str, name: str) -> None:
    """Have a writer's libraries, templates and fonts ready, while the book is still being made."""
    from rulepress.document.blank import blank_book

    output = request.needed[name]
    game, _ = open_game(path, request, sources)
    if name == SHEETS:
        _require_pango()
    elif not output.runs_program:
        write_book(output.write, blank_book(game), request.settings)


def write_book(write: str, book: Book, settings: Settings) -> Made:
    with system_errors():
        return Made(writer(write)(book, settings))


def write_sheet(path: Path, request: Request, sources: str, name: str) -> Made:
    with system_errors():
        _require_pango()
        game, reads = open_game(path, request, sources)
        return Made(writer(OUTPUTS[SHEETS].write)(game, request.settings, [name]), reads)


def _require_pango() -> None:
    from rulepress.writers.sheets.press import weasyprint

    try:
        weasyprint()
    except GameError as failure:
        raise Unavailable(*failure.problems) from None
