"""A compiler for tabletop rulebooks.

Each function imports what it needs when it is called, so that the command starts at once.
"""

from __future__ import annotations

__version__ = "0.1.0"

TYPE_CHECKING = False  # Importing `typing` would slow down every --help.
if TYPE_CHECKING:
    from collections.abc import Mapping

    from rulepress.model.game import Game
    from rulepress.pipeline.games import GameName


def load(game: GameName | None = None, options: Mapping[str, object] | None = None) -> Game:
    """Read and compile a game: a folder, a name under ./content, or a shipped game."""
    from rulepress.model.load import load_game
    from rulepress.pipeline.games import find_game

    return load_game(find_game(game), {name: str(v) for name, v in (options or {}).items()})
