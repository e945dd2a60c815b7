"""Telling which routines an option leaves as they were, so that they are searched only once."""

import re
from collections.abc import Iterator

from rulepress.analysis.check.code import code_of
from rulepress.language.compiled import Call, For, If, While, walk, writes
from rulepress.language.program import Routine
from rulepress.language.tables import RowFinder
from rulepress.model.game import Game

_CONSTANT = re.compile(r"\bK\d+\b")


def likenesses(game: Game) -> dict[str, object]:
    """For each routine, a value that differs wherever a search from it could."""
    program, symbols = game.program, game.symbols
    own = {name: tuple(_parts(game, routine)) for name, routine in program.routines.items()}
    found: dict[str, object] = {}
    for name in symbols.procedures:
        parts = {name, f"available {name}"} & own.keys()
        parts = parts.union(*(program.effects(part).calls for part in parts))
        slots = {slot[2:] for part in parts for slot in program.effects(part).reads}
        held = {slot: symbols.tracks.get(slot) or symbols.lists[slot] for slot in sorted(slots)}
        found[name] = (name, frozenset(own[part] for part in parts), repr(held), *game.rules.accept)
    return found


def _parts(game: Game, routine: Routine) -> Iterator[object]:
    def spelt(name: re.Match[str]) -> str:
        value = game.program.constants[name[0]]
        if isinstance(value, RowFinder):
            return repr([row.key for row in value.table.rows])
        return repr(value)

    signature = game.symbols.procedures.get(routine.name)
    for name, domain in (*signature.takes.items(), *signature.gives.items()) if signature else ():
        yield name, domain.values
    for statement in walk(routine.body):
        yield statement.span, *sorted(writes(statement))
        yield from (_CONSTANT.sub(spelt, code) for code in code_of(statement))
        match statement:
            case Call():
                yield statement.routine
            case If():
                yield len(statement.then), len(statement.otherwise)
            case While() | For():
                yield len(statement.body)
