"""The lines that players are told, and those that say how two states differ."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from rulepress.engine.machine import Machine
from rulepress.language.compiled import walk
from rulepress.language.dice import Dice, Face, Throw
from rulepress.language.program import Program
from rulepress.language.ranges import signed
from rulepress.play.sight import (
    HIDDEN,
    describe_value,
    field_label,
    record_name,
    records_of,
    visible_fields,
)

_SUMMED = re.compile(r"\bsum\((?:each\()?[vt]_(\w+)")


class Line(NamedTuple):
    kind: Literal["title", "rule", "outcome", "roll", "choice", "result", "change", "note"]
    text: str
    tone: str = "neutral"
    dice: tuple[Face, ...] = ()


def describe_throw(dice: Dice, throw: Throw, summed: bool = True) -> str:
    """`4d6 keep highest 3: 5, (1), 4, 4 = 13`, with the dice that do not count in brackets."""
    faces = [signed(face.value) if face.kept else f"({signed(face.value)})" for face in throw.shown]
    total = signed(throw.total)
    if len(dice.terms) > 1 and len(faces) == dice.size:
        signs = ("−" if term.scale < 0 else "+" for term in dice.terms for _ in range(term.amount))
        faces = [" ".join(map(" ".join, zip(signs, faces, strict=True))).removeprefix("+ ")]
    if faces in ([], [total]):
        return f"{dice}: {total}"
    return f"{dice}: {', '.join(faces)}" + (f" = {total}" if summed else "")


def adds_up_pools(program: Program, name: str) -> bool:
    """Whether a routine, or one that it calls, ever reads a pool of dice as its sum."""
    names = (name, *program.effects(name).calls) if name in program.routines else ()
    for routine in map(program.routines.__getitem__, names):
        for step in walk(routine.body):
            parts = [getattr(step, part, "") for part in ("code", "test")]
            for variable in _SUMMED.findall(" ".join([*parts, *getattr(step, "arguments", ())])):
                if variable not in routine.variables or routine.variables[variable].pool:
                    return True
    return False


def track_line(machine: Machine, name: str, word: str | None, before: Any, after: Any) -> Line:
    game = machine.game
    label = game.label(name) + (f" ({game.label(word)})" if word else "")
    kind = game.symbols.tracks[name].domain.kind
    return _change(label, *(describe_value(machine, kind, value) for value in (before, after)))


def field_line(machine: Machine, owner: str, serial: int, field: str, old: str, new: Any) -> Line:
    label = f"{record_name(machine, owner, serial)}, {field_label(machine.game, owner, field)}"
    return _change(label, old, machine.game.show(new))


def removal_line(machine: Machine, owner: str, serial: int, row: Sequence[Any] = ()) -> Line:
    name = record_name(machine, owner, serial, row)
    return Line("change", f"{machine.game.label(owner)}: − {name}")


def _change(label: str, old: str, new: str) -> Line:
    return Line("change", f"{label}: {old} → {new or 'none'}" if old else f"{label}: {new}")


def changes_by_hand(before: Machine, after: Machine) -> Iterator[Line]:
    tracks = after.game.symbols.tracks.items()
    for (name, track), was, now in zip(tracks, before.state, after.state, strict=False):
        parts = zip(track.per, was, now, strict=True) if track.per else [("", was, now)]
        yield from (track_line(after, name, *part) for part in parts if part[1] != part[2])
    for owner in after.game.symbols.lists:
        for serial in records_of(before, owner).keys() - records_of(after, owner).keys():
            yield removal_line(before, owner, serial)
        for serial, known, field, value in _fields(before, after, owner):
            if known.get(field, value) != value:
                old = before.game.show(known[field])
                yield field_line(after, owner, serial, field, old, value)


def revelations(before: Machine, after: Machine) -> Iterator[Line]:
    """What players now see of a record that they knew less of."""
    for owner, spec in after.game.rules.lists.items():
        if any(field.hidden or field.draw for field in spec.fields.values()):
            for serial, known, field, value in _fields(before, after, owner):
                if field not in known:
                    yield field_line(after, owner, serial, field, HIDDEN, value)


def _fields(
    before: Machine, after: Machine, owner: str
) -> Iterator[tuple[int, dict[str, Any], str, Any]]:
    """Each field in sight, with its record's serial number and what was known of that before."""
    earlier = records_of(before, owner)
    for serial, row in records_of(after, owner).items():
        if serial in earlier:
            known = visible_fields(before, owner, serial, earlier[serial])
            for field, value in visible_fields(after, owner, serial, row).items():
                yield serial, known, field, value
