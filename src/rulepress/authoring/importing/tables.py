"""Tables: those that are read by a number become rules, and the rest stay Markdown."""

import re
from itertools import pairwise
from math import inf
from typing import Any

from msgspec import Struct, field

from rulepress.authoring.importing.pandoc import Node, plain, walk
from rulepress.diagnostics import Problems, Source
from rulepress.document.places import slug
from rulepress.language.calls import FUNCTIONS
from rulepress.language.dice import Dice
from rulepress.language.ranges import parse_range
from rulepress.model.written import check_name, read_value

#: The blocks of each cell, by row.
Grid = list[list[list[Node]]]

_DICE = re.compile(r"(?<!\w)\d*d(?:\d+|%|F)(?:\s*[-+]\s*\d+(?:d\d+)?)*(?!\w)", re.I)
_ALIGN = {"AlignRight": "--:", "AlignCenter": ":-:"}


def grid_of(table: Node) -> Grid:
    """The first row is the header. A merged cell stands in the first place that it covers."""
    *_, head, bodies, foot = table["c"]
    rows = [*head[1], *(row for body in bodies for row in (*body[2], *body[3])), *foot[1]]
    grid: Grid = []
    covered: dict[int, int] = {}
    for number, (_, cells) in enumerate(rows):
        row: list[list[Node]] = []
        for *_, height, width, blocks in cells:
            while covered.get(len(row), 0) > number:
                row.append([])
            covered |= dict.fromkeys(range(len(row), len(row) + width), number + height)
            row += [blocks, *[[]] * (width - 1)]
        grid.append(row)
    # A table with no header row gets an empty one, unless its first row is the only odd one out.
    keyed = [bool(row and parse_range(plain(row[0]))) for row in grid]
    if not head[1] and (not keyed[1:] or keyed[0] or not all(keyed[1:])):
        grid.insert(0, [])
    width = max(1, *map(len, grid))
    return [row + [[]] * (width - len(row)) for row in grid]


def as_markdown(table: Node, cells: list[list[str]]) -> str:
    rule = [_ALIGN.get(align["t"], "---") for align, _ in table["c"][2]]
    rule = (rule + ["---"] * len(cells[0]))[: len(cells[0])]
    rows = ([cell.replace("|", "\\|") for cell in row] for row in (cells[0], rule, *cells[1:]))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


class Lifted(Struct):
    """The tables that become rules."""

    #: The names that the game already uses.
    taken: set[str]
    tables: dict[str, Any] = field(default_factory=dict)

    def lift(self, grid: Grid, cells: list[list[str]], title: str) -> str | None:
        """The table's name among the rules, if it can be one."""
        keys = [plain(row[0]) for row in grid[1:]]
        dice = _dice_in(plain(grid[0][0])) or _dice_in(title)
        # Footnotes, pictures and links within the book belong to a chapter's file.
        if len(grid[0]) < 2 or not _are_ranges(keys, dice) or any(map(_is_bound, walk(grid))):
            return None
        with Problems().collect():
            for row in cells[1:]:
                for cell in row[1:]:
                    read_value(Source(cell))
            name = self._name(title)
            table = {"title": title, "roll": dice, "columns": cells[0] if any(cells[0]) else None}
            rows = {key: row[1:] for key, row in zip(keys, cells[1:], strict=True)}
            self.tables[name] = {key: value for key, value in table.items() if value} | {
                "rows": {key: row if row[1:] or not row[0] else row[0] for key, row in rows.items()}
            }
            return name
        return None

    def _name(self, title: str) -> str:
        words = [word for word in slug(re.sub(r"\(.*?\)", "", title)).split("-") if word[0] > "9"]
        stem = "_".join(words[:4]) or "lookup"
        if not _is_free(stem):
            stem = f"{stem}_table"
        name, count = stem, 1
        while name in self.taken:
            count += 1
            name = f"{stem}_{count}"
        self.taken.add(name)
        return name


def _is_free(name: str) -> bool:
    with Problems().collect():
        check_name(Source(name))
        return name not in FUNCTIONS
    return False


def _is_bound(node: Node) -> bool:
    outward = node["t"] == "Link" and node["c"][2][0].startswith(("http:", "https:"))
    return node["t"] in ("Note", "Image", "RawInline", "Link") and not outward


def _dice_in(words: str) -> str:
    if found := _DICE.search(words):
        written = found[0].replace("%", "100")
        with Problems().collect():
            return written if isinstance(read_value(Source(written)), Dice) else ""
    return ""


def _are_ranges(keys: list[str], dice: str) -> bool:
    """Whether they are ranges that never overlap, or the numbers of a roll."""
    ranges = [found for key in keys if (found := parse_range(key))]
    if len(ranges) < max(2, len(keys)) or not (dice or any(one.size != 1 for one in ranges)):
        return False
    ends = sorted(
        (-inf if one.low is None else one.low, inf if one.high is None else one.high)
        for one in ranges
    )
    return all(low <= high for low, high in ends) and all(a[1] < b[0] for a, b in pairwise(ends))
