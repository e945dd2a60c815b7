"""What a step of an example claims, and whether one way through the rules bears it out."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rulepress.analysis.replay.stated_answers import record_fits, spells
from rulepress.diagnostics import Source, Span, error, suggest
from rulepress.engine.machine import Events
from rulepress.engine.state import Snapshot, read_fields, read_parts, slot_of, unfold_key
from rulepress.language.runtime import Missing
from rulepress.language.values import spelt
from rulepress.model.examples import ExampleStep
from rulepress.model.game import Game

#: What a claim reads when the rules never came to it.
NOT_REACHED = sentinel("NOT_REACHED")


class Outcome(Struct, frozen=True):
    """The end of one way through a step. `state` is None if the step was cut short."""

    events: Events
    results: dict[str, Any]
    state: Snapshot | None
    #: What `added_rows` finds in the events.
    added: list[tuple[str, tuple[Any, ...]]]


class Claim(Struct, frozen=True):
    subject: str
    said: str
    span: Span | None
    read: Callable[[Outcome], Any]
    accepts: Callable[[Any], bool]
    describe: Callable[[Any], str]
    #: The variable that it is about, if any.
    variable: str = ""

    def holds(self, end: Outcome) -> bool:
        return self.accepts(self.read(end))


def _found(value: Any) -> str:
    return "no value" if value is NOT_REACHED else spelt(value)


def claims_of(game: Game, step: ExampleStep, routines: set[str]) -> Iterator[Claim]:
    """In the order in which they are tested. `routines` are those that the step may run."""
    said = [unfold_key(key, stated) for key, stated in step.says.items()]
    for name, stated in said:
        if name in game.symbols.tracks:
            yield from _track(game, name, stated)
        elif name not in game.symbols.lists:
            yield _variable(game, name, stated, routines, step.move or step.run)
    for name in step.adds:
        if name not in game.symbols.lists:
            raise error(f"there is no list `{name}`", name.span, suggest(name, game.symbols.lists))
    written = {f"t_{name}" for name in step.adds}
    written = written.union(*(game.program.effects(routine).writes for routine in routines))
    for listed in game.symbols.lists:
        if f"t_{listed}" in written:
            silent = Source(listed, (step.move or step.run).span)
            name = next((key for key in step.adds if key == listed), silent)
            yield _records(game, name, step.adds.get(name, []), _added(name), f"`{name}` gains")
    for name, stated in said:
        if name in game.symbols.lists:
            yield _records(game, name, stated, _whole_list(slot_of(game, name)), f"`{name}` holds")


def _track(game: Game, name: Source, stated: Any) -> Iterator[Claim]:
    slot, per = slot_of(game, name), game.symbols.tracks[name].per
    if not per:
        yield _value(
            name, stated, lambda end: NOT_REACHED if end.state is None else end.state[slot]
        )
        return
    for at in read_parts(game, name, stated, checked=False):

        def read(end: Outcome, at: int = at) -> Any:
            return NOT_REACHED if end.state is None else end.state[slot][at]

        yield _value(
            f"{name}[{per[at]}]", stated[per[at]] if isinstance(stated, dict) else stated, read
        )


def _variable(game: Game, key: Source, stated: Any, routines: set[str], main: str) -> Claim:
    procedure, _, name = key.rpartition(".")
    variables = [(r, v) for r in sorted(routines) for v in game.program.routines[r].variables]
    if not any(name == variable and procedure in ("", owner) for owner, variable in variables):
        game.symbols.refuse_if_left_out(key, key.span)
        known = [f"{r}.{v}" if procedure else v for r, v in variables]
        message = f"this step has no result or track `{key}`"
        raise error(message, key.span, suggest(key, [*known, *game.program.slots]))

    def read(end: Outcome) -> Any:
        if procedure in ("", main) and end.results.get(name, Missing.ASK) is not Missing.ASK:
            return end.results[name]
        values = [
            (site.procedure, value)
            for site, value in end.events
            if site.name == name and site.role in ("value", "input")
        ]
        own = [value for owner, value in values if owner == (procedure or main)]
        return own[-1] if own else values[-1][1] if values and not procedure else NOT_REACHED

    return replace(_value(key, stated, read), variable=key)


def _value(name: str, stated: Any, read: Callable[[Outcome], Any]) -> Claim:
    @lru_cache(maxsize=None, typed=True)  # `true` equals 1, but is spelt otherwise.
    def accepts(value: Any) -> bool:
        return value is not NOT_REACHED and spells(stated, value)

    return Claim(
        f"`{name}` is", spelt(stated), getattr(stated, "span", None), read, accepts, _found
    )


def _whole_list(slot: int) -> Callable[[Outcome], Any]:
    return lambda end: NOT_REACHED if end.state is None else end.state[slot].rows


def _added(name: str) -> Callable[[Outcome], Any]:
    def read(end: Outcome) -> Any:
        if end.state is None:
            return NOT_REACHED
        return tuple(row for owner, row in end.added if owner == name)

    return read


def added_rows(events: Events) -> list[tuple[str, tuple[Any, ...]]]:
    """Each added record as it was made, with the fields that have been drawn since."""
    rows: dict[tuple[str, int], list[Any]] = {}
    for site, value in events:
        if site.role == "add":
            rows[site.name, value[0]] = list(value[1])
        elif site.role == "field" and value[1] is Missing.UNDRAWN and (site.name, value[0]) in rows:
            rows[site.name, value[0]][site.position] = value[2]
    return [(owner, tuple(row)) for (owner, _), row in rows.items()]


def _records(
    game: Game, name: Source, stated: Any, read: Callable[[Outcome], Any], subject: str
) -> Claim:
    if not isinstance(stated, list):
        raise error("expected a list of records here", name.span, "for none, write `[]`")
    fields = list(game.symbols.lists[name].fields)
    named = {
        fields[at] for record in stated for at in read_fields(game, name, record, checked=False)
    }

    def accepts(rows: Any) -> bool:
        if rows is NOT_REACHED or len(rows) != len(stated):
            return False
        return all(
            record_fits(record, fields, row) for record, row in zip(stated, rows, strict=True)
        )

    def describe(rows: Any) -> str:
        shown = [f for f in fields if f in named] or fields[:4]
        records = [{f: row[fields.index(f)] for f in shown} for row in rows]
        known = [{f: v for f, v in r.items() if v is not Missing.UNDRAWN} for r in records]
        return spelt(known) if rows else "nothing"

    return Claim(
        subject, spelt(stated) if stated else "nothing", name.span, read, accepts, describe
    )
