"""What is wrong with a table by itself: rows that overlap, and dice that it does not cover."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from math import inf
from typing import Any

from rulepress.analysis.check.findings import CUT_SHORT, Finding
from rulepress.analysis.check.wording import percent, runs, typed
from rulepress.language.distribution import totals
from rulepress.language.failures import OverLimit
from rulepress.language.ranges import Range
from rulepress.language.tables import LookupTable, TableRow

GAP_HINT = "add a row, or open the first or last one, as in `..2` or `12+`"


def ends(numbers: Range | None) -> tuple[float, float]:
    assert numbers
    low, high = numbers.low, numbers.high
    return -inf if low is None else low, inf if high is None else high


def _range(low: float, high: float) -> Range:
    return Range(None if low == -inf else int(low), None if high == inf else int(high))


def holds_any(numbers: Range | None, ordered: Sequence[int]) -> bool:
    low, high = ends(numbers)
    return bisect_left(ordered, low) < bisect_right(ordered, high)


class Rows:
    """A table's numbered rows in rising order, and the holes around them."""

    def __init__(self, table: LookupTable) -> None:
        self.table = table
        self.words = frozenset(table.words)
        #: For a step's outcomes, which are kept as a table: the procedure's name.
        self.owner = table.name.partition(" of ")[2]
        self.name = self.owner or str(table.name)
        self.holes: list[Range] = []
        self.overlaps: list[tuple[TableRow, TableRow]] = []
        top, widest = -inf, None
        for row in sorted((row for row in table.rows if row.range), key=lambda r: ends(r.range)):
            low, high = ends(row.range)
            if widest and low <= top:
                self.overlaps.append((widest, row))
            elif low > top + 1:
                self.holes.append(_range(top + 1, low - 1))
            if high > top:
                top, widest = high, row
        if top < inf:
            self.holes.append(_range(top + 1, inf))
        self._tops = [ends(hole)[1] for hole in self.holes]

    def covers(self, low: float, high: float) -> bool:
        at = bisect_left(self._tops, low)
        return at == len(self.holes) or ends(self.holes[at])[0] > high

    def hole(self, key: Any) -> str | None:
        """The name of the hole that the key falls into, if it has no row."""
        if not isinstance(key, int):
            return None if key in self.words else typed(key)
        return None if self.covers(key, key) else typed(self.holes[bisect_left(self._tops, key)])

    def lacks(self, values: str) -> str:
        if self.owner:
            return f"`{self.owner}` has no outcome for {values}"
        return f"the table `{self.name}` has no row for {values}"


def rolled_totals(table: LookupTable) -> dict[int, float]:
    """The chance of each total of the table's own dice. Raises OverLimit."""
    outcomes, whole = totals(table.dice) if table.dice else ((), 1)
    return {total: ways / whole for total, ways in outcomes if isinstance(total, int)}


def table_faults(rows: Rows) -> Iterator[Finding]:
    table, noun = rows.table, "outcomes" if rows.owner else "rows"
    for pair in rows.overlaps:
        first, second = sorted(pair, key=lambda row: row.key.span)
        lows, highs = zip(ends(first.range), ends(second.range), strict=True)
        shared = _range(max(lows), min(highs))
        yield Finding(
            "overlap",
            f"{rows.name} {typed(shared)}",
            f"the {noun} `{first.key}` and `{second.key}` of `{rows.name}` both cover {shared}",
            second.key.span,
            "move the end of one of them",
            (f"`{first.key}` is at {first.key.span}, and is the one that the rules use",),
        )
    try:
        chances = rolled_totals(table)
    except OverLimit as failure:
        message = f"the search was cut short: {failure.message}"
        yield Finding(CUT_SHORT, rows.name, message, table.name.span, failure.hint)
        return
    missing: dict[str, list[int]] = {}
    for total in chances:
        if hole := rows.hole(total):
            missing.setdefault(hole, []).append(total)
    for hole, lost in missing.items():
        yield Finding(
            "gap",
            f"{rows.name} {hole}",
            f"{rows.lacks(runs(lost))}, which its {table.dice} can roll",
            table.name.span,
            GAP_HINT,
            (f"this happens on {percent(sum(chances[total] for total in lost))} of its rolls",),
        )
