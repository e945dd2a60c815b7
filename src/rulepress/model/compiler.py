"""Compiling procedures, moves, rows and conditions into routines."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct

from rulepress.diagnostics import Problems, Source, Span, error
from rulepress.language.changes import set_field
from rulepress.language.expressions import from_source
from rulepress.language.kinds import ANY, FLAG, NUMBER, Kind, record_of
from rulepress.language.limits import MAX_CALL_DEPTH
from rulepress.language.parse import parse
from rulepress.language.program import Program, Routine, Set
from rulepress.language.python import too_deep
from rulepress.language.scope import Expr, Scope
from rulepress.language.statements import compile_lines, pool_names
from rulepress.language.symbols import Symbols
from rulepress.model.files import Sections
from rulepress.model.inputs import ask_if_missing
from rulepress.model.rules import Move, Procedure, RecordField, Table, steps_of
from rulepress.model.steps import compile_step

#: The result of a routine made from one expression.
ANSWER = "_answer"
_MAX_PASSES = 5


def compile_rules(
    rules: Sections,
    symbols: Symbols,
    problems: Problems,
    policy: Mapping[str, Source] | None = None,
    kept: Program | None = None,
) -> Program:
    """Besides procedures and moves, the program has these routines:

    `apply TABLE`(row), `draw LIST.FIELD`(record), `hidden LIST.FIELD`(record), `available MOVE`,
    `min TRACK` and `max TRACK`. Those that `kept` has are taken from it as they are.
    """
    program = Program(slots=tuple(map(str, (*symbols.tracks, *symbols.lists))))
    program.numbered = kept.numbered if kept else 0
    compiler = Compiler(symbols, program, problems, policy or {}, kept)
    for name, procedure in {**rules.procedures, **rules.moves}.items():
        if name in symbols.procedures:
            compiler.procedure(name, procedure)
        if isinstance(procedure, Move) and procedure.available:
            compiler.query(
                f"available {name}", procedure.available, FLAG, numbers=procedure.numbers
            )
    for name, table in rules.tables.items():
        if name in symbols.tables and symbols.tables[name].acts:
            compiler.table(name, table)
    for name, records in rules.lists.items():
        for field_name, field in records.fields.items() if name in symbols.lists else ():
            compiler.field(name, field_name, field)
    for track_name, track in symbols.tracks.items():
        for end in (track.min, track.max) if track.follows else ():
            if end:
                compiler.query(f"{'min' if end is track.min else 'max'} {track_name}", end, NUMBER)
                with problems.collect():
                    _check_start(Scope(symbols, program), track_name, end)
    phases = (rules.turn.before, rules.turn.after) if rules.turn else ()
    for name in (rules.setup, *phases):
        symbols.used.add(name)
        if name and name not in symbols.procedures:
            with problems.collect():
                if not name.isidentifier():
                    hint = f"write `a_name: {name}` under `procedures`, and that name here"
                    raise error("this takes the name of a procedure", name.span, hint)
                raise Scope(symbols, program).unknown(
                    name, name.span, "procedure", [*rules.procedures]
                )
    if deep := program.deepest_caller(MAX_CALL_DEPTH):
        problems.error(too_deep().message, deep.span, "call fewer procedures within each other")
    return program


def declared_by(routine: str) -> str:
    """The name of the rule that one of those routines comes from."""
    return routine.rpartition(" ")[2].partition(".")[0]


def _check_start(scope: Scope, name: str, end: Source) -> None:
    tracks = scope.symbols.tracks
    others = {other: tracks[other] for other in tracks[name].follows & tracks.keys()}
    starts = {other: t.start for other, t in others.items() if not t.per}
    scope.aliases = {other: scope.known(v) for other, v in starts.items() if isinstance(v, int)}
    limit = from_source(scope, end, NUMBER)
    if limit.fixed:
        value, start = scope.value(limit, end.span), tracks[name].start
        if start < value if end is tracks[name].min else start > value:
            message = f"`{name}` starts at {start}, but this limit starts at {value}"
            raise error(message, end.span, "change the `start` of one of them")


class Compiler(Struct):
    symbols: Symbols
    program: Program
    problems: Problems
    policy: Mapping[str, Source]
    kept: Program | None = None

    def routine(
        self,
        name: str,
        span: Span,
        fill: Callable[[Scope], None],
        takes: Iterable[str] = (),
        gives: Iterable[str] = (),
    ) -> Routine:
        program = self.program
        if self.kept and program.take_over(name, self.kept):
            return program.routines[name]
        named, left = len(program.named), program.folding.left
        foreseen: dict[str, Kind] = {}
        for _ in range(_MAX_PASSES):
            scope = Scope(self.symbols, program, str(name))
            scope.policy, scope.foreseen = self.policy, foreseen
            # A row acts as part of the rule that applies it.
            framed = not name.startswith("apply ")
            if framed:
                scope.log(scope.site("enter", name, span))
            with scope.problems.collect():
                fill(scope)
            if framed:
                scope.log(scope.site("leave", name, span))
            if not scope.learned:
                break
            # A variable that starts as `none` or `[]` is only known once a later line sets it.
            foreseen = {**foreseen, **{key: scope.variables.get(key, ANY) for key in scope.learned}}
        else:
            scope.problems.error("cannot tell what the variables of this rule hold", span)
        self.problems.add(*scope.problems)
        routine = Routine(str(name), span, tuple(takes), tuple(gives), scope.block, scope.variables)
        routine.constants = tuple(dict.fromkeys(program.named[named:]))
        routine.folded = left - program.folding.left
        program.routines[routine.name] = routine
        return routine

    def query(
        self,
        name: str,
        source: Source,
        wanted: Kind = ANY,
        after: Routine | None = None,
        numbers: Mapping[Source, Source] | None = None,
        record: str = "",
        summed: bool = False,
    ) -> Routine:
        """A routine that gives one expression's value, perhaps after running another routine."""

        def fill(scope: Scope) -> None:
            scope.numbers = [numbers or {}]
            if after:
                scope.block += after.body
                scope.variables.update(after.variables)
                scope.skip_temporaries(after.body)
            scope.record = Expr("v_record", record_of(record)) if record else None
            value = from_source(scope, source, wanted)
            value = Expr(f"sum({value.code})", NUMBER) if value.kind.pool and summed else value
            scope.block.append(Set(f"v_{ANSWER}", value.code, source.span))
            scope.variables[ANSWER] = value.kind

        takes = after.takes if after else ["record"] if record else []
        return self.routine(name, source.span, fill, takes, [ANSWER])

    def field(self, owner: str, name: Source, field: RecordField) -> None:
        def draw(scope: Scope) -> None:
            scope.record = Expr("v_record", record_of(str(owner)))
            kind = self.symbols.lists[owner].fields[name].kind
            set_field(
                scope, scope.record, name, from_source(scope, field.draw, kind, name), name.span
            )

        if field.draw:
            self.routine(f"draw {owner}.{name}", field.draw.span, draw, ["record"])
        if field.hidden:
            self.query(f"hidden {owner}.{name}", field.hidden, FLAG, record=str(owner))

    def table(self, name: Source, table: Table) -> None:
        def fill(scope: Scope) -> None:
            blocks = []
            for row in table.rows.values():
                numbers = [table.numbers, row.numbers]
                with scope.setting(variables={}, numbers=numbers), scope.nested() as block:
                    scope.pools = self._pools([row.do], ())
                    compile_lines(scope, row.do)
                    _check_variables(scope, ())
                blocks.append(block)
            scope.switch("v__row", blocks, name.span)

        self.routine(f"apply {name}", name.span, fill, ["_row"])

    def procedure(self, name: Source, procedure: Procedure) -> None:
        signature = self.symbols.procedures[name]
        domains = {**signature.takes, **signature.gives}
        sources = [
            s for step in steps_of(procedure) for s in (step.do, step.if_, step.roll, step.by)
        ]

        def fill(scope: Scope) -> None:
            scope.pools = self._pools(sources, [key for key, d in domains.items() if d.kind.pool])
            scope.passing = signature.takes.keys() - procedure.takes.keys()
            with scope.setting(numbers=[procedure.numbers]):
                for key, spec in procedure.takes.items():
                    with scope.problems.collect():
                        ask_if_missing(scope, key, spec, signature.takes[key])
                    scope.variables[key] = signature.takes[key].kind
            scope.variables.update({key: domain.kind for key, domain in signature.gives.items()})
            scope.declared = set(scope.variables)
            scope.names_outcome = procedure if signature.names_outcome else None
            compile_step(scope, procedure)
            _check_variables(scope, domains)

        self.routine(name, name.span, fill, signature.takes, signature.gives)

    def _pools(self, sources: Iterable[Source], declared: Iterable[str]) -> set[str]:
        nodes: list[ast.AST] = []
        for source in filter(None, sources):
            with Problems().collect():  # Compiling the line reports it.
                nodes += parse(source).nodes
        return pool_names(nodes, self.symbols, declared)


def _check_variables(scope: Scope, declared: Iterable[str]) -> None:
    """`presure = 3` would quietly make a variable where the author meant a track."""
    for name in scope.assigned_at.keys() - scope.read - set(declared):
        from difflib import get_close_matches

        if close := get_close_matches(name, list(scope.symbols.tracks), n=1, cutoff=0.8):
            message = f"`{name}` is set but never used"
            scope.problems.error(message, scope.assigned_at[name], f"did you mean `{close[0]}`?")
