"""From the declared tracks, lists, tables and procedures to the symbols that rules can name."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from rulepress.diagnostics import GameError, Problems, Source, error, suggest
from rulepress.language.calls import FUNCTIONS, called
from rulepress.language.constants import evaluate
from rulepress.language.dice import Dice
from rulepress.language.kinds import (
    DICE,
    FLAG,
    NUMBER,
    POOL,
    TEXT,
    common_kind,
    list_of,
    record_of,
)
from rulepress.language.limits import MAX_CALL_DEPTH
from rulepress.language.parse import parse
from rulepress.language.ranges import Range
from rulepress.language.statements import assigned_names
from rulepress.language.symbols import Domain, ListSymbol, Signature, Symbols, TrackSymbol
from rulepress.language.tables import LookupTable, TableRow, column_name
from rulepress.language.values import Value
from rulepress.model.base import NOTHING
from rulepress.model.files import Sections
from rulepress.model.rolls import with_implied_results
from rulepress.model.rules import Input, Procedure, RecordList, Slot, Table, Track, steps_of
from rulepress.model.written import check_name, read_range, read_value, row_cells

_BASIC = {
    "number": Domain(NUMBER, Range(None, None)),
    "flag": Domain(FLAG, (False, True)),
    "text": Domain(TEXT),
    "dice": Domain(POOL),
}


def declare(rules: Sections, symbols: Symbols, problems: Problems) -> None:
    _Declarations(rules, symbols, problems).declare_all()


class _Declarations:
    def __init__(self, rules: Sections, symbols: Symbols, problems: Problems) -> None:
        self.rules = rules
        self.symbols = symbols
        self.problems = problems
        self.routines: dict[Source, Procedure] = {**rules.procedures, **rules.moves}
        self.under_way: list[str] = []

    def declare_all(self) -> None:
        rules, symbols = self.rules, self.symbols
        self._check_names()
        symbols.numbers = rules.numbers
        symbols.excluded_tracks -= rules.tracks.keys()
        for group in (rules.tracks, rules.lists, rules.tables, self.routines, rules.policies):
            titled: dict[str, str] = {
                name: spec.title for name, spec in group.items() if spec.title
            }
            symbols.labels = {**titled, **symbols.labels}
        symbols.labels.update({k: label.text for k, label in rules.labels.items() if label.text})
        for option in symbols.options.values():
            self._learn(option.choices)
        for name, members in rules.sets.items():
            with self._declaring(name):
                symbols.sets[name] = self._listed(members)
        for name, table in rules.tables.items():
            with self._declaring(name):
                symbols.tables[name] = self._table(name, table)
        for name, track in rules.tracks.items():
            with self._declaring(name):
                symbols.tracks[name] = self._track(track)
        self._check_moving_limits()
        for name, records in rules.lists.items():
            with self._declaring(name):
                symbols.lists[name] = self._list(records)
        for name in self.routines:
            self._signature(name)
        for levels in self._numbers():
            for name in levels[-1]:
                with self.problems.collect():
                    check_name(name)
                    evaluate(levels[-1][name], symbols, levels)

    def _numbers(self) -> Iterator[list[dict[Source, Source]]]:
        yield [self.rules.numbers]
        for table in self.rules.tables.values():
            yield [table.numbers]
            yield from ([table.numbers, row.numbers] for row in table.rows.values() if row.numbers)

    @contextmanager
    def _declaring(self, name: str) -> Iterator[None]:
        with self.problems.collect():
            try:
                yield
            except GameError:
                self.symbols.broken.add(name)
                raise

    def _check_names(self) -> None:
        rules = self.rules
        groups: list[dict[str, Mapping[Source, Any]]] = [
            {
                "number": rules.numbers,
                "set": rules.sets,
                "table": rules.tables,
                "track": rules.tracks,
                "list": rules.lists,
            },
            {"procedure": rules.procedures, "move": rules.moves},
        ]
        built_in: list[Mapping[str, Any]] = [self.symbols.options, FUNCTIONS]
        for group, reserved in zip(groups, built_in, strict=True):
            taken = dict.fromkeys(reserved, "a function" if reserved is FUNCTIONS else "an option")
            for what, entries in group.items():
                for name in entries:
                    with self.problems.collect():
                        check_name(name)
                        if name in taken:
                            message = f"`{name}` is already the name of {taken[name]}"
                            raise error(message, name.span, "pick another, and set its `title`")
                        taken[name] = f"a {what}"

    def _learn(self, values: tuple[Value, ...]) -> None:
        self.symbols.words.update(v for v in values if isinstance(v, str) and v.isidentifier())

    def _listed(self, members: list[Source]) -> tuple[Value, ...]:
        values: dict[Value, None] = {}
        for member in members:
            if (value := read_value(member)) in values:
                raise error(f"`{member}` is listed twice", member.span)
            values[value] = None
        self._learn(tuple(values))
        return tuple(values)

    def _table(self, name: Source, table: Table) -> LookupTable:
        columns = [column_name(heading) for heading in table.columns[1:]]
        if not table.columns:
            width = max((len(row.cells) for row in table.rows.values()), default=0)
            columns = [f"value{at + 1 if at else ''}" for at in range(width)]
        rows = []
        for key, row in table.rows.items():
            with self.problems.collect():
                written = row_cells(key, row, columns)
                cells = tuple(map(read_value, written))
                rows.append(TableRow(key, read_range(key), written, cells))
                self._learn((str(key), *cells))
        if not table.rows:
            raise error(f"the table `{name}` has no rows", name.span)
        if len(rows) < len(table.rows):
            raise GameError
        dice = evaluate(table.roll, self.symbols, [table.numbers], DICE) if table.roll else None
        assert dice is None or isinstance(dice, Dice)
        acts = any(row.do for row in table.rows.values())
        return LookupTable(name, tuple(columns), tuple(rows), dice, acts, table.numbers)

    def _members(self, name: Source) -> tuple[Value, ...]:
        symbols = self.symbols
        symbols.used.add(name)
        if name in symbols.sets:
            return symbols.sets[name]
        if name in symbols.tables and symbols.tables[name].words:
            return symbols.tables[name].words
        if name in symbols.broken:
            raise GameError
        known = [*symbols.sets, *symbols.tables, *self.rules.lists, *_BASIC]
        hint = "give a range such as `1-3`, a list such as `[a, b]`, or `number`, `flag` or `text`"
        if name in symbols.excluded:
            hint = f"it needs `{symbols.excluded[name]}`; give this the same `when:`"
        message = f"there is no set, or table of words, called `{name}`"
        raise error(message, name.span, suggest(name, set(known) - {name}, hint))

    def _domain(self, of: list[Source] | Source, written_range: Source = NOTHING) -> Domain:
        if written_range:
            if of:
                raise error("give either `range` or `of`", written_range.span)
            if found := read_range(written_range):
                return Domain(NUMBER, found)
            raise error("this is not a range", written_range.span, "write one like `1-3` or `0+`")
        if not of:
            return _BASIC["number"]
        if isinstance(of, Source):
            if of in self.rules.lists:
                self.symbols.used.add(of)
                return Domain(record_of(str(of)))
            if of in _BASIC:
                return _BASIC[of]
            values = self._members(of)
        else:
            values = self._listed(of)
        return Domain(common_kind(values), values)

    def _slot(self, name: Source, slot: Slot) -> Domain:
        check_name(name)
        domain = replace(
            self._domain(slot.of, slot.range), default=getattr(slot, "default", NOTHING)
        )
        if isinstance(slot, Input) and slot.count > 1:
            if domain.kind.sort == "list":
                raise error("`count` cannot be used with dice", name.span)
            return replace(domain, kind=list_of(domain.kind), count=slot.count)
        return domain

    def _track(self, track: Track) -> TrackSymbol:
        domain = self._domain(track.of)
        if track.per and domain.kind.sort == "list":
            raise error("a track of dice cannot be kept per word", track.per.span)
        follows: set[str] = set()
        if isinstance(domain.values, Range):
            ends: list[Any] = []
            for end in (track.min, track.max):
                nodes = parse(end).nodes
                names = {node.id for node in nodes if isinstance(node, ast.Name)}
                moving = names & self.rules.tracks.keys()
                moving -= {
                    getattr(n.value, "id", "") for n in nodes if isinstance(n, ast.Attribute)
                }
                follows |= moving
                ends.append(evaluate(end, self.symbols, (), NUMBER) if end and not moving else None)
            if None not in ends and ends[0] > ends[1]:
                raise error("`max` is below `min`", track.max.span)
            domain = replace(domain, values=Range(*ends))
        elif end := track.min or track.max:
            raise error("only a track of numbers has `min` and `max`", end.span)
        per = tuple(map(str, self._members(track.per))) if track.per else ()
        start = self._fixed(track.start, domain) if track.start else _plainest(domain)
        return TrackSymbol(domain, start, track.min, track.max, per, frozenset(follows))

    def _check_moving_limits(self) -> None:
        for name, track in self.symbols.tracks.items():
            for other in track.follows:
                limit = self.symbols.tracks.get(other)
                if limit and (limit.follows or limit.domain.kind != NUMBER or other == name):
                    message = f"to be a limit, `{other}` must be a number with fixed limits"
                    self.problems.error(message, (track.max or track.min).span)

    def _fixed(self, written: Source, domain: Domain) -> Value:
        if domain.kind == TEXT:
            return str(written)
        if domain.kind.sort == "word" and written in domain.kind.words:
            return str(written)
        value = evaluate(written, self.symbols, (), domain.kind)
        if value is not None and domain.values is not None and value not in domain.values:
            allowed = self.symbols.show(domain.values)
            raise error(
                f"{self.symbols.show(value)} is not allowed here", written.span, f"use {allowed}"
            )
        return value

    def _list(self, records: RecordList) -> ListSymbol:
        fields = {name: self._slot(name, field) for name, field in records.fields.items()}
        defaults: dict[str, Value] = {}
        for name, field in records.fields.items():
            if fields[name].kind.sort == "record":
                raise error("a field cannot hold a record", name.span, "hold its name as `text`")
            if field.default:
                defaults[name] = self._fixed(field.default, fields[name])
            elif "default" in field.model_fields_set:
                defaults[name] = _plainest(fields[name])
        if not fields:
            raise error("a list needs at least one field", records.title.span)
        drawn = frozenset(name for name, field in records.fields.items() if field.draw)
        return ListSymbol({str(name): domain for name, domain in fields.items()}, drawn, defaults)

    def _signature(self, name: Source) -> Signature | None:
        if name in self.under_way or len(self.under_way) > MAX_CALL_DEPTH:
            message = f"`roll` leads in a circle, or past the limit of {MAX_CALL_DEPTH} deep"
            raise error(message, name.span)
        if name not in self.symbols.procedures and name not in self.symbols.broken:
            self.under_way.append(name)
            with self._declaring(name):
                self.symbols.procedures[name] = self._read_signature(self.routines[name])
            self.under_way.pop()
        return self.symbols.procedures.get(name)

    def _read_signature(self, procedure: Procedure) -> Signature:
        for name in (*procedure.takes, *procedure.gives):
            if name in self.rules.tracks or name in self.rules.lists:
                raise error(f"`{name}` is a track or a list", name.span, "use a name of its own")
        takes = {str(name): self._slot(name, slot) for name, slot in procedure.takes.items()}
        gives = {str(name): self._slot(name, slot) for name, slot in procedure.gives.items()}
        owners = {(d.kind.item or d.kind).owner for d in (*takes.values(), *gives.values())}
        if owners - {"", *self.symbols.lists}:
            raise GameError  # That list has a problem of its own.
        numbers: dict[Source, Source] = {}
        ours: set[str] = set()
        rolled: list[Signature] = []
        for step in steps_of(procedure):
            numbers = {**step.numbers, **numbers}
            self._learn(tuple(map(str, (*step.outcomes, *step.choose))))
            with Problems().collect():  # The compiler reports what cannot be read.
                ours |= assigned_names(parse(step.do).nodes if step.do else ())
        for step in steps_of(procedure):
            call = parse(step.roll).expression if step.roll else None
            callee = call and (called(call) or getattr(call, "id", ""))
            if callee in self.routines:
                signature = self._signature(Source(callee, step.roll.span))
                if signature is None:
                    raise GameError
                given = set(list(signature.takes)[: len(getattr(call, "args", ()))])
                given |= {keyword.arg for keyword in getattr(call, "keywords", ())}
                known = given | ours | takes.keys() | {g for other in rolled for g in other.gives}
                takes |= {name: d for name, d in signature.takes.items() if name not in known}
                rolled.append(signature)
        for signature in rolled:
            gives |= {name: d for name, d in signature.gives.items() if name not in gives}
        return with_implied_results(procedure, Signature(takes, gives, numbers), ours, self.symbols)


def _plainest(domain: Domain) -> Value:
    if isinstance(domain.values, Range):
        return domain.values.clamp(0)
    if domain.values:
        return domain.values[0]
    return "" if domain.kind == TEXT else () if domain.kind == POOL else None
