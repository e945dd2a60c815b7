"""What players know of a state, and how it is worded."""

from collections.abc import Sequence
from typing import Any

from rulepress.diagnostics import Source
from rulepress.engine.answerers import Answerer
from rulepress.engine.machine import Machine
from rulepress.language.kinds import Kind
from rulepress.language.python import RuleError
from rulepress.language.runtime import Missing
from rulepress.language.values import Records
from rulepress.model.game import Game

HIDDEN = "?"


def records_of(machine: Machine, owner: str) -> dict[int, tuple[Any, ...]]:
    records: Records = machine.state[machine.game.program.slots.index(owner)]
    return dict(zip(records.serials, records.rows, strict=True))


def visible_fields(machine: Machine, owner: str, serial: int, row: Sequence[Any]) -> dict[str, Any]:
    """What players know of a record. Of one that has left its list, only what never hides."""
    fields = machine.game.rules.lists[Source(owner)].fields
    return {
        str(name): value
        for (name, spec), value in zip(fields.items(), row, strict=True)
        if value is not Missing.UNDRAWN
        and not (spec.hidden and _hides(machine, owner, name, serial))
    }


def _hides(machine: Machine, owner: str, field: str, serial: int) -> bool:
    """Looking throws no dice and changes nothing, so what only they could tell stays hidden."""
    state, answerer, told = machine.state, machine.answerer, len(machine.events)
    if serial not in state[machine.game.program.slots.index(owner)].serials:
        return True
    machine.answerer = Answerer()
    try:
        return machine.hidden(owner, field, serial)
    except NotImplementedError, RuleError:
        return True
    finally:
        machine.state, machine.answerer = state, answerer
        del machine.events[told:]


def is_quiet(game: Game, owner: str, field: str, known: bool = True) -> bool:
    """Whether a field goes unmentioned. One that hides is worth mentioning once it is known."""
    spec = game.rules.lists[Source(owner)].fields[Source(field)]
    return spec.quiet and not (known and spec.hidden)


def field_label(game: Game, owner: str, field: str) -> str:
    return str(game.title_of(field, game.rules.lists[Source(owner)].fields[Source(field)]))


def record_name(machine: Machine, owner: str, serial: int, row: Sequence[Any] = ()) -> str:
    game = machine.game
    if not (row := row or records_of(machine, owner).get(serial, ())):
        return f"{game.label(owner)} #{serial}"
    first = next(iter(game.symbols.lists[owner].fields))
    known = visible_fields(machine, owner, serial, row)
    return str(game.show(known[first])) if first in known else HIDDEN


def describe_record(machine: Machine, owner: str, serial: int, row: Sequence[Any] = ()) -> str:
    """Its first field, and then those that are known and differ from their default."""
    game, name = machine.game, record_name(machine, owner, serial, row)
    if not (row := row or records_of(machine, owner).get(serial, ())):
        return name
    symbol, known = game.symbols.lists[owner], visible_fields(machine, owner, serial, row)
    parts = []
    for field in list(symbol.fields)[1:]:
        value = known.get(field, "")
        if value not in (symbol.defaults.get(field), "") and not is_quiet(game, owner, field):
            label = field_label(game, owner, field)
            if isinstance(value, bool):
                parts.append(label.lower() if value else f"not {label.lower()}")
            else:
                parts.append(f"{label} {game.show(value)}")
    return f"{name} ({', '.join(parts)})" if parts else name


def describe_value(machine: Machine, kind: Kind, value: Any) -> str:
    if kind.sort == "record" and value is not None:
        return describe_record(machine, kind.owner, value)
    if kind.item and kind.item.sort == "record":
        return ", ".join(describe_value(machine, kind.item, part) for part in value or ())
    return str(machine.game.show(value))
