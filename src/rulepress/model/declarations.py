"""From the declared tracks, lists, tables and procedures to the symbols that rules can name."""

import ast
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from rulepress.diagnostics import GameError, Problems, Source, error
from rulepress.language.calls import FUNCTIONS
from rulepress.language.constants import evaluate
from rulepress.language.dice import Dice
from rulepress.language.expressions import from_source
from rulepress.language.kinds import DICE, NUMBER
from rulepress.language.parse import parse
from rulepress.language.program import Program
from rulepress.language.ranges import Range
from rulepress.language.scope import Scope
from rulepress.language.symbols import ListSymbol, Symbols, TrackSymbol
from rulepress.language.tables import LookupTable, TableRow, column_name
from rulepress.language.values import Value
from rulepress.model.domains import Domains, plainest
from rulepress.model.files import Sections
from rulepress.model.rules import RecordList, Table, Track
from rulepress.model.signatures import Signatures
from rulepress.model.written import check_name, read_range, read_value, row_cells


def declare(
    rules: Sections,
    symbols: Symbols,
    problems: Problems,
    kept: Mapping[str, LookupTable] | None = None,
) -> None:
    """`kept` are tables of an earlier load that are still written as they were."""
    _Declarations(rules, symbols, problems, kept or {}).declare_all()


class _Declarations:
    def __init__(
        self, rules: Sections, symbols: Symbols, problems: Problems, kept: Mapping[str, LookupTable]
    ) -> None:
        self.rules = rules
        self.symbols = symbols
        self.problems = problems
        self.kept = kept
        self.domains = Domains(rules, symbols, problems)

    def declare_all(self) -> None:
        rules, symbols = self.rules, self.symbols
        signatures = Signatures(self.domains)
        self._check_names()
        symbols.numbers = rules.numbers
        symbols.excluded_tracks -= rules.tracks.keys()
        for group in (rules.tracks, rules.lists, rules.tables, signatures.routines, rules.policies):
            titled: dict[str, str] = {
                name: spec.title for name, spec in group.items() if spec.title
            }
            symbols.labels = {**titled, **symbols.labels}
        symbols.labels.update({k: label.text for k, label in rules.labels.items() if label.text})
        for option in symbols.options.values():
            self.domains.learn(option.choices)
        for name, members in rules.sets.items():
            with self.domains.declaring(name):
                symbols.sets[name] = self.domains.listed(members)
        for name, table in rules.tables.items():
            with self.domains.declaring(name):
                symbols.tables[name] = self._table(name, table)
        for name, track in rules.tracks.items():
            with self.domains.declaring(name):
                symbols.tracks[name] = self._track(track)
        for name, records in rules.lists.items():
            with self.domains.declaring(name):
                symbols.lists[name] = self._list(records)
        for name in signatures.routines:
            signatures.declare(name)
        self._check_moving_limits()
        self._check_phases()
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

    def _table(self, name: Source, table: Table) -> LookupTable:
        found = self.kept.get(name) or self._rows(name, table)
        self.domains.learn([value for row in found.rows for value in (str(row.key), *row.cells)])
        if not table.rows:
            raise error(f"the table `{name}` has no rows", name.span)
        if len(found.rows) < len(table.rows):
            raise GameError
        dice = evaluate(table.roll, self.symbols, [table.numbers], DICE) if table.roll else None
        assert dice is None or isinstance(dice, Dice)
        return found if dice == found.dice else replace(found, dice=dice)

    def _rows(self, name: Source, table: Table) -> LookupTable:
        """All of a table but its dice, which may be made of other rules."""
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
        acts = any(row.do for row in table.rows.values())
        return LookupTable(name, tuple(columns), tuple(rows), None, acts, table.numbers)

    def _track(self, track: Track) -> TrackSymbol:
        domain = self.domains.domain(track.of)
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
        per = tuple(map(str, self.domains.members(track.per))) if track.per else ()
        start = self.domains.fixed(track.start, domain) if track.start else plainest(domain)
        return TrackSymbol(domain, start, track.min, track.max, per, frozenset(follows))

    def _check_moving_limits(self) -> None:
        program = Program()
        for name, track in self.symbols.tracks.items():
            for other in track.follows:
                limit = self.symbols.tracks.get(other)
                if limit and (limit.follows or limit.domain.kind != NUMBER or other == name):
                    message = f"to be a limit, `{other}` must be a number with fixed limits"
                    self.problems.error(message, (track.max or track.min).span)
            for end in filter(None, (track.min, track.max)) if track.follows else ():
                with self.problems.collect():
                    self._check_start(name, end, program)

    def _check_start(self, name: str, end: Source, program: Program) -> None:
        """A track must start within a limit that is made of other tracks."""
        tracks, scope = self.symbols.tracks, Scope(self.symbols, program)
        others = {other: tracks[other] for other in tracks[name].follows & tracks.keys()}
        starts = {other: t.start for other, t in others.items() if not t.per}
        scope.aliases = {other: scope.known(v) for other, v in starts.items() if isinstance(v, int)}
        limit = from_source(scope, end, NUMBER)
        if limit.fixed:
            value, start = scope.value(limit, end.span), tracks[name].start
            if start < value if end is tracks[name].min else start > value:
                message = f"`{name}` starts at {start}, but this limit starts at {value}"
                raise error(message, end.span, "change the `start` of one of them")

    def _check_phases(self) -> None:
        rules = self.rules
        for name in (rules.setup, *((rules.turn.before, rules.turn.after) if rules.turn else ())):
            self.symbols.used.add(name)
            if name and name not in self.symbols.procedures:
                with self.problems.collect():
                    if not name.isidentifier():
                        hint = f"write `a_name: {name}` under `procedures`, and that name here"
                        raise error("this takes the name of a procedure", name.span, hint)
                    scope = Scope(self.symbols, Program())
                    raise scope.unknown(name, name.span, "procedure", [*rules.procedures])

    def _list(self, records: RecordList) -> ListSymbol:
        fields = {name: self.domains.slot(name, field) for name, field in records.fields.items()}
        defaults: dict[str, Value] = {}
        for name, field in records.fields.items():
            if fields[name].kind.sort == "record":
                raise error("a field cannot hold a record", name.span, "hold its name as `text`")
            if field.default:
                defaults[name] = self.domains.fixed(field.default, fields[name])
            elif "default" in field.model_fields_set:
                defaults[name] = plainest(fields[name])
        if not fields:
            raise error("a list needs at least one field", records.title.span)
        drawn = frozenset(name for name, field in records.fields.items() if field.draw)
        return ListSymbol({str(name): domain for name, domain in fields.items()}, drawn, defaults)
