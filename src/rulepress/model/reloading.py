"""Loading a game again after an edit, and telling what the edit can have changed.

A rule depends on the rules whose names it mentions. So an edit affects the entries that are
written differently, then those that mention one of them, and so on.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec import Struct

from rulepress.language.program import Routine
from rulepress.model.compiler import declared_by
from rulepress.model.files import Info, Sections
from rulepress.model.game import Game
from rulepress.model.load import declared, read_game
from rulepress.model.mentions import Mentions, mentions_of, names_in, names_in_prose
from rulepress.model.rolls import OUTCOME, TOTAL

#: Any rule may print these, or have a result or a question so named, without mentioning them.
_UNSPOKEN = {TOTAL, OUTCOME, "roll", "choice", "key", "value", "yes", "no", "none", "true", "false"}
#: The sections that an entry depends on without mentioning them.
_IMPLIED = {
    "examples": {"turn", "setup", "lists"},
    "policies": {"turn", "setup", "lists", "procedures", "moves", "tables"},
}
#: The sections whose entries can be printed, but that nothing runs.
_ONLY_PRINTED = {"examples", "policies", "rulings", "sheets", "accept"}

#: A section and a name in it. `turn`, `setup` and `info` are their own names.
_Key = tuple[str, str]


class Affected(Struct, frozen=True):
    """What may differ from the load before. All else is sure to be the same."""

    #: Those that may run differently.
    examples: set[str]
    #: The names that may print differently.
    names: set[str]

    def shown_in(self, text: str) -> bool:
        return not self.names.isdisjoint(names_in_prose(text))


class _Entry(Struct):
    #: These two are as the last reading gave them.
    name: str
    read: object
    #: As it has stood in the game since it was last edited.
    spec: Any
    mentions: Mentions


class Reloader:
    """Its games are those of `declared`, but `symbols.used` may hold too much."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._game: Game | None = None
        self._entries: dict[_Key, _Entry] = {}

    def load(self, options: Mapping[str, str]) -> tuple[Game, Affected | None]:
        """The game, and how it may differ from the last that loaded: None if in any way."""
        before, game = self._game, read_game(self._path, options)
        entries = {key: self._entry(key, name, spec) for key, name, spec in _written_in(game)}
        edited = {key for key, entry in entries.items() if not self._is_old(key, entry)}
        for (section, name), entry in entries.items():
            # What is kept of the last load points to the very objects that it was made from.
            if isinstance(named := getattr(game.rules, section, None), dict):
                named[name] = entry.spec

        game.symbols.used |= before.symbols.used if before else set()
        tables = before.symbols.tables if before else {}
        game = declared(game, {n: one for n, one in tables.items() if ("tables", n) not in edited})
        comparable = list(entries) == list(self._entries)
        self._game, self._entries = game, entries
        edits = _Edits(before, game, entries, edited) if before and comparable else None
        if not edits or edits.may_change_anything:
            return game, None
        game.program.take_over(edits.before.program, edits.kept)
        return game, edits.affected

    def _entry(self, key: _Key, name: str, spec: object) -> _Entry:
        old = self._entries.get(key)
        if old and old.read is spec and old.name is name:
            return old
        mentions = mentions_of(name, spec)
        if old and old.mentions.written == mentions.written:
            return _Entry(name, spec, old.spec, old.mentions)
        mentions.uses |= _IMPLIED.get(key[0], set())
        return _Entry(name, spec, spec, mentions)

    def _is_old(self, key: _Key, entry: _Entry) -> bool:
        return key in self._entries and self._entries[key].mentions is entry.mentions


def _written_in(game: Game) -> Iterator[tuple[_Key, str, object]]:
    yield ("info", "info"), "", [getattr(game.info, name) for name in Info.model_fields]
    for section in Sections.model_fields:
        if isinstance(named := getattr(game.rules, section), dict):
            yield from (((section, name), name, spec) for name, spec in named.items())
        else:
            yield (section, section), "", named


class _Edits(Struct, dict=True):
    """What differs between two loads of a game that declare the same names."""

    before: Game
    game: Game
    entries: dict[_Key, _Entry]
    edited: set[_Key]

    @property
    def may_change_anything(self) -> bool:
        old, new = self.before.symbols, self.game.symbols
        return (
            (old.options, old.excluded) != (new.options, new.excluded)
            or old.excluded_tracks != new.excluded_tracks
            or old.words != new.words
            or any(section in ("info", "labels") for section, _ in self.edited)
            or not all(map(names_in, (*self.relabelled, *(name for _, name in self.entries))))
            or any(names_in(name) & _UNSPOKEN for name in self.relabelled | self.rules)
        )

    @cached_property
    def relabelled(self) -> set[str]:
        """A title or an outcome gives a word its label. `text(...)` can spell any word."""
        changes = self.before.symbols.labels.items() ^ self.game.symbols.labels.items()
        words = {word for word, _ in changes}
        return words and {*words, *names_in(" ".join(words)), "text"}

    @cached_property
    def running(self) -> set[_Key]:
        """Rules under other options are not compared, so what names options is always redone."""
        examples = self.game.rules.examples.items()
        varied = {("examples", str(name)) for name, example in examples if example.options}
        return self._reach(self.edited | varied, set(), printing=False)[0]

    @cached_property
    def rules(self) -> set[str]:
        return {name for section, name in self.running if section not in _ONLY_PRINTED}

    @property
    def kept(self) -> list[Routine]:
        old, planned = self.before.program.routines.compiled(), self.game.program.routines
        return [old[n] for n in planned if n in old and declared_by(n) not in self.rules]

    @property
    def affected(self) -> Affected:
        names = {"options"} if self.game.options else set()
        examples = {name for section, name in self.running if section == "examples"}
        return Affected(examples, self._reach(self.running, names, printing=True)[1])

    def _reach(
        self, keys: set[_Key], names: set[str], printing: bool
    ) -> tuple[set[_Key], set[str]]:
        """These entries and names, with all entries that depend on them, and their names."""
        reached: set[_Key] = set()
        fresh = names | self.relabelled
        while keys or fresh:
            reached |= keys
            for key in keys:
                if printing or key[0] not in _ONLY_PRINTED:
                    fresh |= _names_of(key, self.before) | _names_of(key, self.game)
            keys = {
                key
                for key, entry in self.entries.items()
                if not fresh.isdisjoint(entry.mentions.uses)
                or (printing and not fresh.isdisjoint(entry.mentions.shows))
            } - reached
            names, fresh = names | fresh, set()
        return reached, names


def _names_of(key: _Key, game: Game) -> set[str]:
    """Whatever mentions one of these may depend on the entry. `moves()` mentions a section."""
    section, name = key
    names = {"tracks()" if section == "tracks" else section, *names_in(name)}
    if section == "tracks" and (track := game.symbols.tracks.get(name)):
        names |= track.follows  # A rule that moves its limit moves it too.
    if section == "tables" and (table := game.symbols.tables.get(name)) and table.words:
        names |= {f".{column}" for column in ("key", *table.columns)}
    return names
