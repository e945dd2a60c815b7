"""Play aids as fillable PDFs, set by WeasyPrint."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

from rulepress.engine.state import Snapshot
from rulepress.model.game import Game
from rulepress.writers.settings import Files, Settings

Paper = Literal["letter", "a4"]


def write(
    game: Game,
    settings: Settings,
    names: Iterable[str] | None = None,
    paper: Paper | None = None,
    state: Snapshot | None = None,
) -> Files:
    """`sheets/<name>.pdf` for these keys of `game.rules.sheets`, or for all of them."""
    return {}
