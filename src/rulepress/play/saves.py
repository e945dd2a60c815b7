"""What a save holds. docs/play.md describes the format."""

import json
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from rulepress.diagnostics import GameError, Span, error
from rulepress.play.lines import Line

FORMAT = 1

#: Tracks and lists by name, as `play.stored` writes them.
Stored = dict[str, Any]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow")


class Answer(_Part):
    role: Literal["roll", "draw", "choice", "words"]
    name: str
    #: For a roll, its faces in the order thrown, or its total. For a record, its serial number.
    value: Any
    dice: str = ""
    #: Whether the player gave it, and not the dice or the lack of another option.
    asked: bool = False


class Place(_Part):
    """Where play stands."""

    turn: int
    stage: Literal["setup", "opening", "moves"]
    #: Counts the runs of the rules, so that each has dice of its own.
    runs: int


class Run(_Part):
    """A move, the setup or the opening of a turn, with the answers so far."""

    kind: Literal["setup", "opening", "move"]
    name: str
    answers: tuple[Answer, ...] = ()

    def answered(self, *answers: Answer) -> Run:
        return self.model_copy(update={"answers": (*self.answers, *answers)})


class Entry(_Part):
    """One step in the journal. Entries are only ever added."""

    kind: Literal["start", "setup", "opening", "move", "adjust", "note", "undo", "restart"]
    title: str
    at: Place
    lines: tuple[Line, ...] = ()
    run: Run | None = None
    #: The earlier value of everything that it changed; null for what had none.
    before: Stored = {}
    #: The positions in the journal of the entries that an undo takes back.
    undoes: tuple[int, ...] = ()
    #: For a note made during a run, how many answers the run had.
    during: int | None = None


class Now(_Part):
    at: Place
    state: Stored
    pending: Run | None = None
    own_dice: bool = False


class Save(_Part):
    rulepress: Literal["save"]
    format: int
    game: str
    title: str
    options: dict[str, str]
    character: str
    seed: str
    journal: list[Entry]
    now: Now
    #: Counts the writes.
    revision: int


def parse_save(data: bytes, path: Path) -> Save:
    try:
        found = json.loads(data)
    except (ValueError, RecursionError) as failure:
        line, column = getattr(failure, "lineno", 0), getattr(failure, "colno", 0)
        raise _unusable(
            "this is no save, or a damaged one: it is not JSON", path, line, column
        ) from None
    if not isinstance(found, dict) or found.get("rulepress") != "save":
        raise _unusable("this file is not a saved game", path)
    if isinstance(version := found.get("format"), int) and version > FORMAT:
        message = f"this save has format {version}, and this rulepress reads format {FORMAT}"
        raise error(message, Span(str(path)), "upgrade rulepress to open it")
    try:
        save = Save.model_validate(found)
    except ValidationError as failure:
        where = ".".join(map(str, failure.errors()[0]["loc"]))
        raise _unusable(f"this save is damaged at `{where}`", path) from None
    for at, entry in enumerate(save.journal):
        if not all(0 <= earlier < at for earlier in entry.undoes):
            raise _unusable(f"this save is damaged at `journal.{at}.undoes`", path)
    return save


def _unusable(message: str, path: Path, *place: int) -> GameError:
    hint = "it has been left as it is; name another file, or restore this one from a copy"
    return error(message, Span(str(path), *place), hint)


def undone(journal: list[Entry]) -> set[int]:
    """The positions of the steps that have been taken back."""
    return {at for entry in journal for at in entry.undoes}


def standing(journal: list[Entry]) -> list[int]:
    """The positions of the steps that have not been undone."""
    gone = undone(journal)
    return [
        at
        for at, entry in enumerate(journal)
        if at not in gone and entry.kind not in ("undo", "restart")
    ]


def state_before(entry: Entry, after: Stored) -> Stored:
    return {name: value for name, value in {**after, **entry.before}.items() if value is not None}
