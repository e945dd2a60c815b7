"""The places in a game's rules whose values a search can watch."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rulepress.analysis.check.code import bounds_of, code_of, keys_of
from rulepress.analysis.check.tables import Layout, ends
from rulepress.diagnostics import Span
from rulepress.language.kinds import Kind
from rulepress.language.program import Call, Log, Lookup, Routine, Statement, walk
from rulepress.language.ranges import Range
from rulepress.language.symbols import Domain
from rulepress.language.tables import LookupTable
from rulepress.model.game import Game


@dataclass(frozen=True, eq=False)
class Probe:
    routine: str
    #: It looks just before this statement; with None, at the end of the routine.
    statement: Statement | None
    #: Gives a list of values.
    code: str
    span: Span

    @property
    def watching(self) -> str:
        return self.code

    @property
    def marks(self) -> Iterable[Any]:
        """The values at which something changes here."""
        return ()


@dataclass(frozen=True, eq=False)
class KeyProbe(Probe):
    """Watches the keys of a lookup. Its `code` is all that the statement works out."""

    constant: str
    lookup: Lookup
    layout: Layout

    @cached_property
    def watching(self) -> str:
        return keys_of(self.code, self.constant)

    @property
    def marks(self) -> Iterable[Any]:
        for row in self.lookup.table.rows:
            yield from (row.range.low, row.range.high) if row.range else (str(row.key),)


@dataclass(frozen=True, eq=False)
class ArgumentProbe(Probe):
    """Watches what a call gives to an input."""

    callee: str
    name: str
    domain: Domain

    @property
    def marks(self) -> Iterable[Any]:
        values = self.domain.values
        return (values.low, values.high) if isinstance(values, Range) else ()

    def fits(self, value: Any) -> bool:
        parts = value if isinstance(value, tuple) else (value,)
        return all(part is None or part in (self.domain.values or ()) for part in parts)


class Survey:
    """One game's lookups, outcomes and calls, by routine."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.program = game.program
        self.layouts: dict[LookupTable, Layout] = {}
        self.keys: dict[str, list[KeyProbe]] = {}
        self.outcomes: dict[str, list[Log]] = {}
        #: For each routine, the routines that call it, with their calls.
        self.calls: dict[str, list[tuple[Routine, Call]]] = {}
        self._arguments: dict[tuple[str, str], list[ArgumentProbe]] = {}
        for table in game.symbols.tables.values():
            self._layout(table)
        for routine in self.program.routines.values():
            # Odds add routines of their own to the program.
            if not routine.name.startswith("expression ") and " by " not in routine.name:
                self._read(routine)

    def _layout(self, table: LookupTable) -> Layout:
        if table not in self.layouts:
            self.layouts[table] = Layout(table)
        return self.layouts[table]

    def _read(self, routine: Routine) -> None:
        keys = self.keys[routine.name] = []
        for statement in walk(routine.body):
            if isinstance(statement, Call):
                self.calls.setdefault(statement.routine, []).append((routine, statement))
            elif isinstance(statement, Log) and statement.site.role == "outcome":
                self.outcomes.setdefault(routine.name, []).append(statement)
            for code in code_of(statement):
                for name in dict.fromkeys(self.program.constants_in(code)):
                    if lookup := self.program.lookups.get(name):
                        place = routine.name, statement, code, lookup.span
                        keys.append(KeyProbe(*place, name, lookup, self._layout(lookup.table)))

    def callers(self, name: str) -> list[str]:
        """The routines that call this one, without those that it calls in turn."""
        inner = self.program.effects(name).calls
        names = dict.fromkeys(caller.name for caller, _ in self.calls.get(name, ()))
        return [caller for caller in names if caller not in inner]

    def is_safe(self, probe: KeyProbe) -> bool:
        """Whether the lookup is sure of a row, with no need to search."""
        lookup = probe.lookup
        return lookup.rolled or (
            lookup.kind.numeric and probe.layout.covers(*bounds_of(lookup.key))
        )

    def knows_words(self, probe: KeyProbe) -> bool:
        """Whether the table has a row for every word that the key is declared or set to be."""
        key, routine = probe.lookup.key, self.program.routines[probe.routine]
        return _within(_variable_kind(routine, key) or probe.lookup.kind, probe.layout.words)

    def arguments(self, callee: str, name: str) -> list[ArgumentProbe]:
        """The calls that might give this input a value outside its range."""
        if (callee, name) not in self._arguments:
            signature = self.game.symbols.procedures.get(callee)
            found = self._arguments[callee, name] = []
            if signature and (domain := signature.takes[name]).values is not None:
                at = list(signature.takes).index(name)
                for caller, call in self.calls.get(callee, ()):
                    if not self._surely_fits(caller, call.arguments[at], domain):
                        place = caller.name, call, f"({call.arguments[at]},)", call.span
                        found.append(ArgumentProbe(*place, callee, name, domain))
        return self._arguments[callee, name]

    def _surely_fits(self, caller: Routine, code: str, domain: Domain) -> bool:
        if code in ("ASK", "DEFAULT") or domain.kind.sort == "flag":
            return True
        if isinstance(domain.values, Range):
            (least, most), (low, high) = ends(domain.values), bounds_of(code)
            return least <= low and high <= most
        kind = _variable_kind(caller, code)
        # The caller's own callers may break the range of an input that it hands on.
        if kind is None or (code[2:] in caller.takes and caller.name in self.calls):
            return False
        return _within(kind.item or kind, (domain.kind.item or domain.kind).words)


def _variable_kind(routine: Routine, code: str) -> Kind | None:
    return routine.variables.get(code[2:]) if code.startswith("v_") else None


def _within(kind: Kind, words: frozenset[str]) -> bool:
    return kind.sort == "word" and not kind.free and kind.words <= words
