"""Tables as rules see them: rows found by a word or by a number in a range."""

import re
from functools import cached_property
from typing import Any

from msgspec import Struct, field

from rulepress.diagnostics import Source
from rulepress.language.dice import Dice
from rulepress.language.failures import MissingRow
from rulepress.language.ranges import Range
from rulepress.language.values import Value


def column_name(heading: str) -> str:
    """What rules call the column with this heading: `Losing spread` is `losing_spread`."""
    return re.sub(r"\W+", "_", heading.lower()).strip("_")


class TableRow(Struct, frozen=True):
    key: Source
    #: None if the key is a word.
    range: Range | None
    #: The cells after the key, as typed, and their values.
    written: tuple[Source, ...]
    cells: tuple[Value, ...]


class LookupTable(Struct, frozen=True, eq=False, dict=True):
    name: Source
    #: What rules call the columns after the key's.
    columns: tuple[str, ...]
    rows: tuple[TableRow, ...]
    dice: Dice | None = None
    #: Whether any row has rule lines to run.
    acts: bool = False
    numbers: dict[Source, Source] = field(default_factory=dict)

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(str(row.key) for row in self.rows if row.range is None)

    @cached_property
    def positions(self) -> RowFinder:
        return RowFinder(self)


class RowFinder(dict[Value, int]):
    """The position of the row for a key. Remembers what it has found."""

    def __init__(self, table: LookupTable) -> None:
        super().__init__({str(row.key): at for at, row in enumerate(table.rows) if not row.range})
        self.table = table

    def __missing__(self, key: Value) -> int:
        for at, row in enumerate(self.table.rows):
            if row.range and key in row.range:
                self[key] = at
                return at
        raise MissingRow(self.table.name, key)


class OutcomeFinder(dict[Value, int]):
    """The position of the outcome for a value that may be a word or a number in a range."""

    def get(self, value: Value, default: Any = None, /) -> Any:
        if value is None or isinstance(value, (str, tuple, Dice)):
            return super().get(value, default)
        fitting = (at for key, at in self.items() if type(key) is Range and value in key)
        return next(fitting, super().get(value, default))
