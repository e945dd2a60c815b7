"""A compiler for tabletop rulebooks.

Each function imports what it needs when it is called, so that the command starts at once.
"""

from __future__ import annotations

__version__ = "0.1.0"

TYPE_CHECKING = False  # Importing `typing` would slow down every --help.
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from rulepress.analysis.odds import Odds
    from rulepress.analysis.replay import Replay
    from rulepress.model.game import Game
    from rulepress.pipeline.games import GameName
    from rulepress.pipeline.result import Built


def load(game: GameName | None = None, options: Mapping[str, object] | None = None) -> Game:
    """Read and compile a game: a folder, a name under ./content, or a shipped game."""
    from rulepress.model.load import load_game
    from rulepress.pipeline.games import find_game

    return load_game(find_game(game), _written(options))


def verify(game: Game | GameName | None = None) -> list[Replay]:
    """Replay the worked examples. Raises GameError if the rules cannot give what one claims."""
    from rulepress.analysis import replay
    from rulepress.diagnostics import Problems

    replays = replay.verify(_loaded(game))
    problems = Problems()
    problems.add(*(problem for one in replays for problem in one.problems))
    problems.raise_errors()
    return replays


def odds(
    game: Game | GameName, roll: str, inputs: Mapping[str, Any] | None = None, by: str = ""
) -> Odds:
    """The exact odds of a move, a procedure or a dice expression."""
    from rulepress.analysis import odds

    return odds.odds(_loaded(game), roll, inputs, by)


def build(
    game: GameName | None = None, options: Mapping[str, object] | None = None, **request: Any
) -> Built:
    """Build as the command does, but in this process. Raises GameError if that fails.

    The keywords are the fields of `pipeline.outputs.Request`, such as `to=["pdf"]` and `out`.
    """
    from pathlib import Path

    from rulepress.diagnostics import GameError
    from rulepress.pipeline import build
    from rulepress.pipeline.games import find_game
    from rulepress.pipeline.outputs import Request

    request |= {name: Path(request[name]) for name in ("out", "templates") if request.get(name)}
    if isinstance(request.get("to"), str):
        request["to"] = request["to"].split(",")
    [built] = build.build([find_game(game)], Request(options=_written(options), **request))
    if not built.ok:
        raise GameError(*built.problems)
    return built


def _loaded(game: Game | GameName | None) -> Game:
    from rulepress.model.game import Game

    return game if isinstance(game, Game) else load(game)


def _written(options: Mapping[str, object] | None) -> dict[str, str]:
    return {name: str(value) for name, value in (options or {}).items()}
