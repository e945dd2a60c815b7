"""What the printed books agree on: which blocks stay together, and which way a table runs."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from rulepress.document import tree as t

_NUMBERS = re.compile(r"[\d+−–≤≥-]+")


def leads_on(blocks: t.Blocks, at: int) -> bool:
    """Whether this is among a few lines that only introduce the list, table or box after them."""
    if not (text := _brief(blocks[at])):
        return False
    if _first_line(blocks, at) and len(text) < 100:
        return True
    start, end = at, at + 1
    while end < min(len(blocks), at + 3) and _brief(blocks[end]):
        end += 1
    if end == len(blocks) or isinstance(blocks[end], (t.Paragraph, t.Definition, t.Heading)):
        return False
    while start > max(0, at - 3) and _brief(blocks[start - 1]):
        start -= 1
    if start == 0 and isinstance(blocks[end], t.Beside):
        return True
    opens = start > 0 and isinstance(blocks[start - 1], t.Heading)
    if opens and sum(len(_brief(block)) for block in blocks[start:end]) < 200:
        return True
    shown = isinstance(blocks[end], (t.Table, t.Figure, t.Items))
    return end == at + 1 and (text.endswith(":") or (shown and len(text) < 130))


def _first_line(blocks: t.Blocks, at: int) -> bool:
    """A heading's first block, with more of the section to come."""
    headings = [isinstance(block, t.Heading) for block in blocks[max(0, at - 1) : at + 2]]
    return headings == [True, False, False]


def _brief(block: t.Block) -> str:
    """The text of a short paragraph or definition."""
    parts = block.children if isinstance(block, t.Definition) else (block,)
    if len(parts) != 1 or not isinstance(parts[0], t.Paragraph):
        return ""
    text = t.plain_text(parts[0].children).rstrip()
    return text if len(text) < 240 else ""


def closing_start(blocks: t.Blocks, share_of: Callable[[t.Block], float]) -> int | None:
    """Where the last blocks begin that would make a fair last page, given their shares of one."""
    filled = 0.0
    for at in range(len(blocks) - 1, 1, -1):
        filled += share_of(blocks[at])
        if filled > 0.75:
            break
        if filled > 0.28 and not (
            isinstance(blocks[at - 1], t.Heading) or leads_on(blocks, at - 1)
        ):
            return at
    return None


def turned(table: t.Table, room: float) -> t.Table:
    """A few numbers to look up read best across the page, if they fit in `room` ems."""
    grid = (table.header, *table.rows)
    if not (2 <= len(table.header) <= 3 and 3 <= len(table.rows) <= 6):
        return table
    if any(len(row) != len(table.header) for row in grid) or not all(table.header):
        return table
    if not all(isinstance(node, t.Text) for row in grid for cell in row for node in cell):
        return table
    lengths = [max(len(t.plain_text(cell)) for cell in row) for row in grid]
    numbered = all(_NUMBERS.fullmatch(t.plain_text(row[0])) for row in table.rows)
    if not numbered or max(lengths[1:]) > 10 or 0.55 * sum(lengths) + 1.3 * len(grid) > room:
        return table
    header, *columns = zip(*grid, strict=True)
    rows = tuple(((t.Styled("strong", column[0]),), *column[1:]) for column in columns)
    centred: tuple[t.Align, ...] = ("center",)
    align: tuple[t.Align, ...] = ("left", *centred * len(table.rows))
    return replace(table, header=header, rows=rows, align=align, chances=())
