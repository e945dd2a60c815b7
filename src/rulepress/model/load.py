"""Loading a game: read its files, settle its options, resolve names and compile."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from rulepress.diagnostics import GameError, Problem, Problems, Source, Span, error
from rulepress.language.program import Program
from rulepress.language.symbols import Symbols
from rulepress.language.tables import LookupTable
from rulepress.model.base import Spec
from rulepress.model.compiler import plan_rules
from rulepress.model.declarations import declare
from rulepress.model.files import FORMAT, GameFile, Info, RulesFile, Sections
from rulepress.model.folder import GAME_FILES, RULE_FOLDERS, YAML, GameFolder
from rulepress.model.game import Game
from rulepress.model.options import Selection, settle_options, without_idle_options
from rulepress.model.strays import stray_files
from rulepress.model.unread import Unread
from rulepress.model.validation import validate
from rulepress.model.yaml_reader import read_yaml


def load_game(path: Path, options: Mapping[str, str] | None = None) -> Game:
    """Raises GameError with the problems of all files, but none that only follows from another."""
    return compiled(declared(read_game(path, options or {})))


def read_game(path: Path, options: Mapping[str, str]) -> Game:
    """The first step of loading: the game's rules, with no symbol declared."""
    folder = GameFolder(path)
    problems, unread = Problems(), Unread()
    problems.add(*stray_files(folder))
    info, files = _read_files(folder, problems, unread)
    if problems.failed and not unread.hides_too_much:
        try:
            compiled(declared(_selected(folder, info, files, options, Problems())))
        except GameError as failure:
            problems.add(*unread.without_echoes(failure.problems, files))
    problems.raise_errors()
    return _selected(folder, info, files, options, problems)


def _selected(
    folder: GameFolder,
    info: Info,
    files: list[Sections],
    options: Mapping[str, str],
    problems: Problems,
) -> Game:
    symbols = Symbols(options=without_idle_options(info, settle_options(info, options), problems))
    selection = Selection(symbols, problems)
    rules = _merge(
        [selection.apply(file) for file in files if selection.keeps_file(file)], problems
    )
    problems.raise_errors()
    values = {name: option.value for name, option in symbols.options.items()}
    return Game(folder, info, values, rules, symbols, Program(), tuple(problems))


def declared(game: Game, tables: Mapping[str, LookupTable] | None = None) -> Game:
    """The second step: a game that can run, but finds a rule's mistakes only when it gets there."""
    problems = Problems()
    problems.add(*game.warnings)
    declare(game.rules, game.symbols, problems, tables)
    program = plan_rules(game.rules, game.symbols)
    program.unchecked = True
    if problems.failed:
        with problems.collect():
            program.check()
    problems.raise_errors()
    return replace(game, program=program)


def compiled(game: Game) -> Game:
    """The last step: the same game, with no mistake left to find."""
    problems = Problems()
    problems.add(*game.warnings)
    with problems.collect():
        game.program.check()
    problems.raise_errors()
    return game


def blank_game() -> Game:
    """A game with no rules, in which to roll plain dice."""
    return Game(GameFolder(Path()), Info(), {}, Sections(), Symbols(), Program())


def with_options(game: Game, options: Mapping[Source, Source]) -> Game:
    """The same game under further options, which a file of its own names."""
    current = {name: option.written for name, option in game.symbols.options.items()}
    wanted = settle_options(game.info, {**current, **options})
    if wanted == game.symbols.options:
        return game
    key = tuple(option.written for option in wanted.values())
    if key not in game.variants:
        game.variants[key] = load_game(game.folder.path, dict(zip(wanted, key, strict=True)))
    return game.variants[key]


def _read_files(
    folder: GameFolder, problems: Problems, unread: Unread
) -> tuple[Info, list[Sections]]:
    present = folder.game_files()
    if len(present) > 1:
        problems.error("there are two game files", Span(folder.place(present[1])), "keep one")
    for subfolder in RULE_FOLDERS:
        with problems.collect():
            present += folder.files(subfolder, *YAML)
    unread.hides_too_much = problems.failed
    info = None
    files = []
    for name in present:
        text = file = None
        with problems.collect():
            text = folder.read_text(name)
            file, found = _read_file(str(text), text.span, name in GAME_FILES)
            problems.add(*found)
        if file:
            files += [file] if isinstance(file, Sections) else []
            info = file if isinstance(file, Info) else info
        else:
            unread.add(text, name in GAME_FILES)
    return info or Info(), files


@lru_cache(maxsize=4096)
def _read_file(text: str, start: Span, main: bool) -> tuple[Spec | None, list[Problem]]:
    problems = Problems()
    file = None
    with problems.collect():
        data = read_yaml(Source(text, start), problems)
        shape: type[Spec] = GameFile if main else RulesFile
        if main and isinstance(data, dict):
            _check_format(data.get("format"))
            # Preparing the check for rules takes longer than loading a game: do it only once.
            shape = Info if data.keys() <= Info.model_fields.keys() else shape
        file = validate(shape, data, start.file, problems)
    return None if problems.failed else file, list(problems)


def _check_format(written: object) -> None:
    if isinstance(written, Source) and written != str(FORMAT):
        message = f"this game is in format {written}, and this rulepress reads format {FORMAT}"
        raise error(message, written.span, "install a newer rulepress")


def _merge(files: list[Sections], problems: Problems) -> Sections:
    merged: dict[str, Any] = {}
    for file in files:
        for section in Sections.model_fields:
            entries = getattr(file, section)
            if not isinstance(entries, dict):
                if entries and section in merged:
                    span = getattr(entries, "span", None) or (entries.before or entries.after).span
                    problems.error(f"`{section}` is given in two files", span, "keep one")
                merged.update({section: entries} if entries else {})
                continue
            known = merged.setdefault(section, {})
            for name, entry in entries.items():
                if name in known:
                    first = next(key for key in known if key == name)
                    hint = f"the first is at {first.span}; rename one, or give each its `when:`"
                    problems.error(f"`{name}` is declared twice under `{section}`", name.span, hint)
                known.setdefault(name, entry)
    return Sections.model_construct(**merged)
