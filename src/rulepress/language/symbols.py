"""Everything that a name in a rule can mean."""

from collections.abc import Iterator

from msgspec import Struct, field

from rulepress.diagnostics import Source, Span, error
from rulepress.language.dice import Dice
from rulepress.language.kinds import Kind
from rulepress.language.ranges import Range, signed
from rulepress.language.tables import LookupTable
from rulepress.language.values import Value


class Domain(Struct, frozen=True):
    """What an input, a result, a field or a track may hold."""

    kind: Kind
    #: None for text, dice and records.
    values: Range | tuple[Value, ...] | None = None
    #: An expression; empty if there is none.
    default: Source = field(default_factory=lambda: Source(""))
    #: How many different values an input picks.
    count: int = 1


class TrackSymbol(Struct, frozen=True):
    domain: Domain
    #: The value of the track, or of each of its parts, in a new game.
    start: Value
    #: Expressions; empty for an open end. Where they are fixed, `domain.values` has them too.
    min: Source
    max: Source
    #: The words that it keeps a value for; empty for a single value.
    per: tuple[str, ...] = ()
    #: The tracks that its limits are made of.
    follows: frozenset[str] = frozenset()


class ListSymbol(Struct, frozen=True):
    fields: dict[str, Domain]
    #: The fields whose value is drawn when first read.
    drawn: frozenset[str]
    defaults: dict[str, Value]


class Signature(Struct, frozen=True):
    """A procedure or move as its callers see it, with what it takes over from its `roll`."""

    takes: dict[str, Domain]
    gives: dict[str, Domain]
    #: Its own numbers and those of its steps, as expressions.
    numbers: dict[Source, Source]
    #: Its first result is the key of the outcome that it came to.
    names_outcome: bool = False


class OptionSymbol(Struct, frozen=True):
    value: Value
    choices: tuple[Value, ...]
    #: The value as `--option` spells it.
    written: str


class Symbols(Struct, eq=False):
    options: dict[str, OptionSymbol] = field(default_factory=dict)
    numbers: dict[Source, Source] = field(default_factory=dict)
    sets: dict[str, tuple[Value, ...]] = field(default_factory=dict)
    tables: dict[str, LookupTable] = field(default_factory=dict)
    tracks: dict[str, TrackSymbol] = field(default_factory=dict)
    lists: dict[str, ListSymbol] = field(default_factory=dict)
    procedures: dict[str, Signature] = field(default_factory=dict)
    #: Every word that may be written without quotes.
    words: set[str] = field(default_factory=set)
    labels: dict[str, str] = field(default_factory=dict)
    #: The `when:` that left each of these names out.
    excluded: dict[str, Source] = field(default_factory=dict)
    excluded_tracks: set[str] = field(default_factory=set)
    #: Names whose declaration has a problem, so that their uses need no message of their own.
    broken: set[str] = field(default_factory=set)
    #: Every global name that a rule or a `{{ }}` has referred to so far.
    used: set[str] = field(default_factory=set)
    #: Entries of `numbers` that have been worked out, by the identity of their source.
    number_values: dict[int, tuple[Source, Value]] = field(default_factory=dict)

    def names(self) -> Iterator[str]:
        for group in (self.options, self.numbers, self.sets, self.tables, self.tracks, self.lists):
            yield from group
        yield from self.procedures
        yield from sorted(self.words)

    def refuse_if_left_out(self, name: str, span: Span) -> None:
        if when := self.excluded.get(name):
            hint = f"it needs `{when}` ({when.span}); give this the same `when:`"
            raise error(f"`{name}` is left out under these options", span, hint)

    def label(self, word: str) -> str:
        if word in self.labels:
            return self.labels[word]
        if not word.replace(" ", "_").isidentifier() or word != word.lower():
            return str(word)
        spaced = word.replace("_", " ").strip()
        return spaced[:1].upper() + spaced[1:]

    def show(self, value: Value) -> str:
        match value:
            case None:
                return self.labels.get("none", "none")
            case bool():
                return self.label("yes" if value else "no")
            case int():
                return signed(value)
            case str():
                return self.label(value) if value in self.words or value in self.labels else value
            case Dice() | Range():
                return str(value)
        return ", ".join(map(self.show, value))
