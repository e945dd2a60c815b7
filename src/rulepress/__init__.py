"""A compiler for tabletop rulebooks."""

lazy from collections.abc import Mapping
lazy from pathlib import Path
lazy from typing import Any

lazy from rulepress.analysis import odds as _odds
lazy from rulepress.analysis import replay
lazy from rulepress.analysis.odds import Odds
lazy from rulepress.analysis.replay import Replay
lazy from rulepress.diagnostics import GameError, Problems
lazy from rulepress.model.game import Game
lazy from rulepress.model.load import load_game
lazy from rulepress.pipeline import build as _build
lazy from rulepress.pipeline.games import GameName, find_game
lazy from rulepress.pipeline.outputs import Request
lazy from rulepress.pipeline.result import Built

__version__ = "0.1.0"


def load(game: GameName | None = None, options: Mapping[str, object] | None = None) -> Game:
    """Read and compile a game: a folder, a name under ./content, or a shipped game."""
    return load_game(find_game(game), _written(options))


def verify(game: Game | GameName | None = None) -> list[Replay]:
    """Replay the worked examples. Raises GameError if the rules cannot give what one claims."""
    replays = replay.verify(_loaded(game))
    problems = Problems()
    problems.add(*(problem for one in replays for problem in one.problems))
    problems.raise_errors()
    return replays


def odds(
    game: Game | GameName, roll: str, inputs: Mapping[str, Any] | None = None, by: str = ""
) -> Odds:
    """The exact odds of a move, a procedure or a dice expression."""
    return _odds.odds(_loaded(game), roll, inputs, by)


def build(
    game: GameName | None = None, options: Mapping[str, object] | None = None, **request: Any
) -> Built:
    """Build as the command does, but in this process. Raises GameError if that fails.

    The keywords are the fields of `pipeline.outputs.Request`, such as `to=["pdf"]` and `out`.
    """
    request |= {name: Path(request[name]) for name in ("out", "templates") if request.get(name)}
    if isinstance(request.get("to"), str):
        request["to"] = request["to"].split(",")
    [built] = _build.build([find_game(game)], Request(options=_written(options), **request))
    if not built.ok:
        raise GameError(*built.problems)
    return built


def _loaded(game: Game | GameName | None) -> Game:
    return game if isinstance(game, Game) else load(game)


def _written(options: Mapping[str, object] | None) -> dict[str, str]:
    return {name: str(value) for name, value in (options or {}).items()}
