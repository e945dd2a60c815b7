"""Settling a game's options, and leaving out what they rule out."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import BaseModel

from rulepress.diagnostics import (
    Problems,
    Source,
    error,
    suggest,
    wrong_call,
)
from rulepress.language import constants
from rulepress.language.symbols import OptionSymbol, Symbols
from rulepress.language.values import read_scalar
from rulepress.model.files import Info, RulesFile, Sections
from rulepress.model.rules import Track


def settle_options(info: Info, given: Mapping[Any, str]) -> dict[str, OptionSymbol]:
    def refuse(culprit: str, message: str, hint: str) -> Exception:
        if isinstance(culprit, Source):
            return error(message, culprit.span, hint)
        return wrong_call(message, hint)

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


def without_idle_options(
    info: Info, settled: dict[str, OptionSymbol], problems: Problems
) -> dict[str, OptionSymbol]:
    """An option whose `when` does not hold keeps its default, so that no cover claims it."""
    kept, defaults = dict(settled), settle_options(info, {})
    for name, option in info.options.items():
        with problems.collect():
            if settled[name] != defaults[name] and not constants.holds(option.when, settled):
                kept[name] = defaults[name]
                hint = f"it needs `{option.when}`"
                problems.warn(f"the option `{name}` has no effect here", option.when.span, hint)
    return kept


class Selection:
    """Leaves out whatever has a `when:` that does not hold."""

    def __init__(self, symbols: Symbols, problems: Problems) -> None:
        self.symbols = symbols
        self.problems = problems
        self.verdicts: dict[str, bool] = {}

    def apply[Model: BaseModel](self, model: Model) -> Model:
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
