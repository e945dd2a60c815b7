"""The saved games in one folder, and the sessions that are open on them."""

from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from rulepress.diagnostics import GameError, error
from rulepress.document.places import slug
from rulepress.document.plain import PlainWords
from rulepress.model.game import Game
from rulepress.play.saves import standing
from rulepress.play.session import Session
from rulepress.play.storage import SaveFile

SUFFIX = ".json"


class Listed(NamedTuple):
    name: str
    #: Where play stands, or why the file cannot be opened.
    summary: str
    usable: bool = True


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        #: Each with the loaded game that it was opened on.
        self._open: dict[str, tuple[Game, Session]] = {}

    def listed(self, game: Game) -> list[Listed]:
        """This game's saves, the latest first."""
        found = []
        paths = self._paths()
        for name in sorted(paths, key=lambda name: -paths[name].stat().st_mtime):
            try:
                save = SaveFile(paths[name]).read()
            except GameError as failure:
                found.append(Listed(name, failure.problems[0].message, usable=False))
                continue
            if save.game == game.name or save.title == game.title:
                last = [save.journal[at].title for at in standing(save.journal)[-1:]]
                turn = [f"Turn {save.now.at.turn}"] if game.rules.turn else []
                found.append(Listed(name, " · ".join([*turn, *last])))
        return found

    def start(self, game: Game, wish: str, character: str, own_dice: bool) -> str:
        """Begin a game under a name that no file has yet."""
        stem = slug(wish or game.name)
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        name = next(name for name in names if not _taken(self.folder / f"{name}{SUFFIX}"))
        path = self.folder / f"{name}{SUFFIX}"
        session = Session.start(game, path, PlainWords, character=character, own_dice=own_dice)
        self._open[name] = game, session
        return name

    def session(self, game: Game, name: str) -> Session:
        """Opened afresh if the rules have been edited, or another program has played on."""
        opened_on, session = self._open.get(name, (None, None))
        if session and opened_on is game and not session.file.changed():
            return session
        if name not in (paths := self._paths()):
            raise error(f"there is no saved game `{name}` in `{self.folder}`")
        session = Session.open(game, paths[name], PlainWords)
        self._open[name] = game, session
        return session

    def close(self) -> None:
        for _, session in self._open.values():
            session.close()

    def _paths(self) -> dict[str, Path]:
        """Only these files are ever opened, so no name can lead out of the folder."""
        found = {}
        with suppress(FileNotFoundError):
            for path in self.folder.iterdir():
                plain = path.is_file() and not path.is_symlink()
                if plain and path.suffix == SUFFIX and not path.name.startswith("."):
                    found[path.stem] = path
        return found


def _taken(path: Path) -> bool:
    return path.exists() or path.is_symlink()
