"""Tracks and tables that nothing uses, and rules that the book never prints."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from rulepress.analysis.check.findings import Finding
from rulepress.analysis.check.wording import listing
from rulepress.diagnostics import Source
from rulepress.model.game import Game
from rulepress.model.rules import steps_of

#: The kind and the name of each rule that a book prints.
Printed = frozenset[tuple[str, str]]

_CODE = re.compile(r"\{\{(.*?)\}\}", re.DOTALL)


def _names_on(value: Any, key: str = "") -> Iterator[str]:
    """The names that a sheet, or a part of one, refers to."""
    if isinstance(value, BaseModel):
        for name, part in value:
            yield from _names_on(part, name)
    elif isinstance(value, (list, dict)):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _names_on(part, key)
    elif isinstance(value, str):
        naming = key in ("tracks", "list_", "notes", "table")
        yield from re.findall(r"\w+", value if naming else " ".join(_CODE.findall(value)))


def used_names(game: Game) -> set[str]:
    """What rules and sheets refer to; once the book is made, its `{{ }}` too."""
    return game.symbols.used | set(_names_on(game.rules.sheets))


def unused(game: Game, used: set[str], printed: Printed) -> Iterator[Finding]:
    rules = game.rules
    for kind, names in (("track", rules.tracks), ("list", rules.lists), ("table", rules.tables)):
        for name in names:
            # Readers can look things up in a printed table with no rule to help them.
            if name not in used and (kind != "table" or (kind, name) not in printed):
                hint = "remove it, or use it in a rule or on a sheet"
                yield Finding("unused", name, f"nothing uses the {kind} `{name}`", name.span, hint)


def printable(game: Game) -> list[tuple[str, Source]]:
    """What a reader would miss. A procedure without text is only a part of other rules."""
    rules = game.rules
    return [
        *(("move", name) for name in rules.moves),
        *(
            ("procedure", name)
            for name, procedure in rules.procedures.items()
            if any(step.text for step in steps_of(procedure))
        ),
        *(("table", name) for name in rules.tables),
        *(("ruling", name) for name in rules.rulings),
    ]


def unprinted(game: Game, used: set[str], printed: Printed) -> Iterator[Finding]:
    for kind, name in printable(game):
        call = "rulings()" if kind == "ruling" else f"{kind}({name})"
        hint = f"place it in a chapter with `{{{{ {call} }}}}`"
        if (kind, name) not in printed:
            if kind != "table" or name in used:
                message = f"the book never prints the {kind} `{name}`"
                yield Finding("unprinted", name, message, name.span, hint)
        elif kind == "table":
            rows = game.rules.tables[name].rows
            if left := [key for key in rows if ("row", f"{name}.{key}") not in printed]:
                shown = listing([*(f"`{key}`" for key in left[:5]), *["others"][: len(left) > 5]])
                message = f"the book prints the table `{name}`, but never its row {shown}"
                yield Finding("unprinted", f"{name} rows", message, left[0].span, hint)
