"""A loaded game: its files' contents under one choice of options, with its rules compiled."""

from collections.abc import Mapping
from functools import cached_property

from msgspec import Struct, field

from rulepress.diagnostics import Problem, Source
from rulepress.language import constants
from rulepress.language.program import Program
from rulepress.language.symbols import Symbols
from rulepress.language.values import Value
from rulepress.model.base import Described
from rulepress.model.design import Tone
from rulepress.model.files import Info, Sections
from rulepress.model.folder import GameFolder
from rulepress.model.rules import Numbers, Procedure


class Game(Struct, frozen=True, eq=False, dict=True):
    folder: GameFolder
    info: Info
    #: The value of every option.
    options: Mapping[str, Value]
    #: All files' sections together, without what `when:` leaves out.
    rules: Sections
    symbols: Symbols
    program: Program
    warnings: tuple[Problem, ...] = ()
    #: The same game under other options, as examples and odds have asked for it.
    variants: dict[tuple[str, ...], Game] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def title(self) -> str:
        return self.info.title or self.label(self.name.replace("-", " "))

    @cached_property
    def routines(self) -> dict[Source, Procedure]:
        """Procedures and moves, by name."""
        return {**self.rules.procedures, **self.rules.moves}

    def label(self, word: str) -> str:
        """How a word, or the name of a track, table, move and so on, is printed."""
        return self.symbols.label(word)

    def title_of(self, name: str, spec: Described) -> str:
        return spec.title or self.label(name)

    def tone(self, value: object) -> Tone:
        label = self.rules.labels.get(Source(value)) if isinstance(value, str) else None
        return label.tone if label else "neutral"

    def show(self, value: Value) -> str:
        """A value as the book prints it."""
        return self.symbols.show(value)

    def evaluate(self, expression: Source, *numbers: Numbers) -> Value:
        """The value of a `{{ }}` expression. Later `numbers` hide earlier ones."""
        return constants.evaluate(expression, self.symbols, numbers)

    def holds(self, when: Source) -> bool:
        """Whether a `when:` condition holds under this game's options."""
        return constants.holds(when, self.symbols.options)
