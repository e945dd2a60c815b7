"""Reading a declaration's names, values, ranges and cells."""

import ast
import keyword
import re

from rulepress.diagnostics import Source, error, suggest
from rulepress.language.names import LITERALS
from rulepress.language.ranges import Range, parse_range
from rulepress.language.scope import located
from rulepress.language.tables import column_name
from rulepress.language.values import Value, read_scalar
from rulepress.model.rules import Row


def read_value(written: Source) -> Value:
    with located(written.span):
        return read_scalar(written) if written else None


def read_range(written: Source) -> Range | None:
    found = parse_range(written)
    if found and found.size is not None and found.size < 1:
        raise error(f"the range `{written}` runs backwards", written.span, "put the low end first")
    return found


def check_name(name: Source) -> None:
    if keyword.iskeyword(name) or name in LITERALS or re.fullmatch(r"[dD](\d+|[fF])", name):
        raise error(f"`{name}` has a meaning of its own in rules", name.span, "pick another name")
    if not name.isidentifier() or not re.fullmatch(r"\w+", name) or not _reads_back(name):
        hint = f"write `{column_name(name).lstrip('0123456789_') or 'a_name'}`, and add a `title`"
        raise error("a name is made of letters, digits and `_`", name.span, hint)


def _reads_back(name: str) -> bool:
    """Python's parser folds some characters, such as ligatures, into others."""
    return name.isascii() or ast.unparse(ast.parse(name)) == name


def row_cells(key: Source, row: Row, columns: list[str]) -> tuple[Source, ...]:
    if len(row.cells) > len(columns):
        message = f"this row has {len(row.cells)} cells after its key, for {len(columns)} columns"
        hint = "put quotes around a cell with a comma in it, or add a heading to `columns`"
        raise error(message, row.cells[len(columns)].span, hint)
    cells = [*row.cells, *[Source("", key.span)] * (len(columns) - len(row.cells))]
    for heading, cell in (row.model_extra or {}).items():
        if not isinstance(cell, Source):
            raise error("a cell holds one value", cell.span, "put its text in quotes")
        if column_name(heading) not in columns:
            hint = "if this is text with a colon or a comma in it, put it in quotes"
            if heading == "roll":
                hint = f"to roll on another table, write `do: roll({cell})`"
                raise error("a row has no `roll` of its own", cell.span, hint)
            known = [*columns, *Row.model_fields]
            raise error(
                f"this table has no column `{heading}`", cell.span, suggest(heading, known, hint)
            )
        cells[columns.index(column_name(heading))] = cell
    return tuple(cells)
