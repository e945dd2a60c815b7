"""Telling that only sheets have changed, so that the book need not be verified and made again."""

from contextlib import suppress
from functools import lru_cache

from rulepress.diagnostics import GameError, Problems
from rulepress.model.folder import MARKDOWN, GameFolder
from rulepress.model.yaml_reader import read_yaml
from rulepress.pipeline.fingerprints import digest, digest_of, source_names
from rulepress.pipeline.outputs import SHEETS
from rulepress.pipeline.target import Target


@lru_cache(maxsize=1)  # `first_output` and the job both ask, and it reads every source.
def book_key(target: Target) -> str:
    """A digest of all that goes into the book of a game that loads: not what is on its sheets."""
    folder = target.folder
    files = {name: _of_file(folder, name) for name in source_names(folder)}
    return digest_of(target.tools, target.wishes, folder.name, files)


def first_output(target: Target) -> str:
    """The writer that will likely be called first. Sheets need no book, but seldom change too."""
    needed = target.request.needed
    with suppress(GameError, OSError):
        if SHEETS in needed and (not target.built_before or target.recall_book(book_key(target))):
            return SHEETS
    return next(iter(needed))


def _of_file(folder: GameFolder, name: str) -> object:
    if name.startswith(f"{SHEETS}/") and not name.lower().endswith(MARKDOWN):
        match read_yaml(folder.read_text(name), Problems()):
            # Any file may hold any section. Under other options, sheets' names might clash.
            case {"sheets": dict(sheets), **rest}:
                return rest, [(key, _when(sheet)) for key, sheet in sheets.items()]
    return digest(folder.read_bytes(name))


def _when(sheet: object) -> object:
    return sheet.get("when") if isinstance(sheet, dict) else None
