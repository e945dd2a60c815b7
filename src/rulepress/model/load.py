"""Loading a game: read its files, settle its options, resolve names and compile."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel

from rulepress.diagnostics import (
    GameError,
    Problem,
    Problems,
    Source,
    Span,
    UsageError,
    error,
    suggest,
)
from rulepress.language import constants
from rulepress.language.program import Program
from rulepress.language.symbols import OptionSymbol, Symbols
from rulepress.language.values import read_scalar
from rulepress.model.base import Spec
from rulepress.model.compiler import compile_rules
from rulepress.model.declarations import declare
from rulepress.model.files import FORMAT, GameFile, Info, RulesFile, Sections
from rulepress.model.folder import GAME_FILES, RULE_FOLDERS, YAML, GameFolder
from rulepress.model.game import Game
from rulepress.model.rules import Track
from rulepress.model.unread import Unread
from rulepress.model.validation import validate
from rulepress.model.yaml_reader import read_yaml

Model = TypeVar("Model", bound=BaseModel)


def load_game(path: Path, options: Mapping[str, str] | None = None) -> Game:
    """Raises GameError with the problems of all files, but none that only follows from another."""
    folder = GameFolder(path)
    problems, unread = Problems(), Unread()
    info, files = _read_files(folder, problems, unread)
    if problems.failed and not unread.hides_too_much:
        try:
            _compile(folder, info, files, options or {}, Problems())
        except GameError as failure:
            problems.add(*unread.without_echoes(failure.problems, files))
    problems.raise_errors()
    return _compile(folder, info, files, options or {}, problems)


def _compile(
    folder: GameFolder,
    info: Info,
    files: list[Sections],
    options: Mapping[str, str],
    problems: Problems,
) -> Game:
    settled = _settle_options(info, options)
    symbols = Symbols(options=_without_idle_options(info, settled, problems))
    selection = _Selection(symbols, problems)
    rules = _merge(
        [selection.apply(file) for file in files if selection.keeps_file(file)], problems
    )
    problems.raise_errors()
    declare(rules, symbols, problems)
    program = compile_rules(rules, symbols, problems)
    problems.raise_errors()
    values = {name: option.value for name, option in symbols.options.items()}
    return Game(folder, info, values, rules, symbols, program, tuple(problems))


def blank_game() -> Game:
    """A game with no rules, in which to roll plain dice."""
    return Game(GameFolder(Path()), Info(), {}, Sections(), Symbols(), Program())


def with_options(game: Game, options: Mapping[Source, Source]) -> Game:
    """The same game under further options, which a file of its own names."""
    current = {name: option.written for name, option in game.symbols.options.items()}
    wanted = _settle_options(game.info, {**current, **options})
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


def _settle_options(info: Info, given: Mapping[Any, str]) -> dict[str, OptionSymbol]:
    def refuse(culprit: str, message: str, hint: str) -> Exception:
        if isinstance(culprit, Source):
            return error(message, culprit.span, hint)
        return UsageError(Problem(message, None, hint))

    for name in given:
        if name not in info.options:
            hint = suggest(name, info.options) or "this game has no options"
            raise refuse(name, f"there is no option `{name}`", hint)
    settled = {}
    for name, option in info.options.items():
        choices = {choice.lower(): choice for choice in option.choices}
        choice = given.get(name, option.choices[0])
        if choice.lower() not in choices:
            hint = f"choose from {', '.join(option.choices)}"
            raise refuse(choice, f"the option `{name}` cannot be `{choice}`", hint)
        values = tuple(read_scalar(choice) for choice in option.choices)
        written = choices[choice.lower()]
        settled[str(name)] = OptionSymbol(
            values[option.choices.index(written)], values, str(written)
        )
    return settled


def _without_idle_options(
    info: Info, settled: dict[str, OptionSymbol], problems: Problems
) -> dict[str, OptionSymbol]:
    """An option whose `when` does not hold keeps its default, so that no cover claims it."""
    kept, defaults = dict(settled), _settle_options(info, {})
    for name, option in info.options.items():
        with problems.collect():
            if settled[name] != defaults[name] and not constants.holds(option.when, settled):
                kept[name] = defaults[name]
                hint = f"it needs `{option.when}`"
                problems.warn(f"the option `{name}` has no effect here", option.when.span, hint)
    return kept


class _Selection:
    """Leaves out whatever has a `when:` that does not hold."""

    def __init__(self, symbols: Symbols, problems: Problems) -> None:
        self.symbols = symbols
        self.problems = problems
        self.verdicts: dict[str, bool] = {}

    def apply(self, model: Model) -> Model:
        """The model itself, if all of it is kept."""
        changes = {}
        for name in model.model_fields_set:
            value: Any = model.__dict__.get(name)
            kept = value
            if isinstance(value, str):
                continue
            if isinstance(value, dict) and _are_specs(value.values()):
                kept = {key: self.apply(v) for key, v in value.items() if self._keeps(v, key)}
            elif isinstance(value, list) and _are_specs(value):
                kept = [self.apply(item) for item in value if self._keeps(item)]
            elif _are_specs([value]):
                kept = self.apply(value) if self._keeps(value) else None
            if kept != value:
                changes[name] = kept
        return model.model_copy(update=changes) if changes else model

    def keeps_file(self, file: Sections) -> bool:
        if not isinstance(file, RulesFile) or self._keeps(file):
            return True
        for section in Sections.model_fields.keys() - {"labels"}:
            if isinstance(entries := getattr(file, section), dict):
                self.symbols.excluded.update(dict.fromkeys(entries, file.when))
        self.symbols.excluded_tracks.update(file.tracks)
        return False

    def _keeps(self, spec: BaseModel, name: str = "") -> bool:
        if not (when := spec.__dict__.get("when")):
            return True
        if when not in self.verdicts:
            with self.problems.collect():
                self.verdicts[when] = constants.holds(when, self.symbols.options)
        if self.verdicts.get(when):
            return True
        self.symbols.excluded[name] = when
        if isinstance(spec, Track):
            self.symbols.excluded_tracks.add(name)
        return False


def _are_specs(items: Iterable[object]) -> bool:
    """The first tells. This is many times as fast as `isinstance` with a model."""
    return hasattr(next(iter(items), None), "model_fields_set")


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
