"""The places in a game's rules whose values a search can watch."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from msgspec import Struct

from rulepress.analysis.check.code import keys_of
from rulepress.analysis.check.tables import Rows
from rulepress.diagnostics import Span
from rulepress.language.compiled import Statement
from rulepress.language.program import Lookup
from rulepress.language.ranges import Range
from rulepress.language.runtime import Missing
from rulepress.language.symbols import Domain

ANY_TEXT = "any other text"


class Probe(Struct, frozen=True, eq=False):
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

    def fault(self, value: Any) -> str | None:
        """A name for what is wrong with the value here, if anything is."""
        return None


class KeyProbe(Probe, frozen=True, eq=False, dict=True):
    """Watches the keys of a lookup. Its `code` is all that the statement works out."""

    constant: str
    lookup: Lookup
    rows: Rows

    @cached_property
    def watching(self) -> str:
        return keys_of(self.code, self.constant)

    @property
    def marks(self) -> Iterable[Any]:
        for row in self.lookup.table.rows:
            yield from (row.range.low, row.range.high) if row.range else (str(row.key),)

    def fault(self, value: Any) -> str | None:
        hole = self.rows.hole(value)
        return ANY_TEXT if hole and isinstance(value, str) and self.lookup.kind.free else hole


class ArgumentProbe(Probe, frozen=True, eq=False):
    """Watches what a call gives to an input."""

    callee: str
    name: str
    domain: Domain

    @property
    def marks(self) -> Iterable[Any]:
        values = self.domain.values
        return (values.low, values.high) if isinstance(values, Range) else ()

    def fault(self, value: Any) -> str | None:
        parts = value if isinstance(value, tuple) else (value,)
        given = (part for part in parts if not (part is None or isinstance(part, Missing)))
        return None if all(part in (self.domain.values or ()) for part in given) else "outside"
