"""Compiling procedures, moves, rows and conditions into routines."""

import ast
from collections.abc import Callable, Iterable, Mapping
from functools import partial
lazy from difflib import get_close_matches

from msgspec import Struct

from rulepress.diagnostics import Problems, Source, Span
from rulepress.language.changes import set_field
from rulepress.language.compiled import Set
from rulepress.language.expressions import from_source
from rulepress.language.kinds import ANY, FLAG, NUMBER, Kind, record_of
from rulepress.language.parse import parse
from rulepress.language.program import Program, Routine
from rulepress.language.scope import Expr, Scope
from rulepress.language.statements import compile_lines, pool_names
from rulepress.language.symbols import Symbols
from rulepress.model.files import Sections
from rulepress.model.inputs import ask_if_missing
from rulepress.model.rules import Move, Procedure, Table, steps_of
from rulepress.model.steps import compile_step

#: The result of a routine made from one expression.
ANSWER = "_answer"
_MAX_PASSES = 5


def plan_rules(
    rules: Sections, symbols: Symbols, policy: Mapping[str, Source] | None = None
) -> Program:
    """A program that compiles each routine when it is first looked up.

    Besides procedures and moves, it has `apply TABLE`(row), `draw LIST.FIELD`(record),
    `hidden LIST.FIELD`(record), `available MOVE`, `min TRACK` and `max TRACK`.
    """
    program = Program(slots=tuple(map(str, (*symbols.tracks, *symbols.lists))))
    compiler = Compiler(symbols, program, policy or {})

    def plan(name: str, compile_: Callable[..., Routine], *parts: object, **how: object) -> None:
        program.routines.plan(str(name), partial(compile_, name, *parts, **how))

    for name, procedure in {**rules.procedures, **rules.moves}.items():
        if name in symbols.procedures:
            plan(name, compiler.procedure, procedure)
        if isinstance(procedure, Move) and (test := procedure.available):
            plan(f"available {name}", compiler.query, test, FLAG, numbers=procedure.numbers)
    for name, table in rules.tables.items():
        if name in symbols.tables and symbols.tables[name].acts:
            plan(f"apply {name}", compiler.table, table, name.span)
    for name, records in rules.lists.items():
        for key, field in records.fields.items() if name in symbols.lists else ():
            if field.draw:
                plan(f"draw {name}.{key}", compiler.draw, str(name), key, field.draw)
            if field.hidden:
                plan(f"hidden {name}.{key}", compiler.query, field.hidden, FLAG, record=str(name))
    for track_name, track in symbols.tracks.items():
        for side, end in (("min", track.min), ("max", track.max)):
            if end and track.follows:
                plan(f"{side} {track_name}", compiler.query, end, NUMBER)
    return program


def declared_by(routine: str) -> str:
    """The name of the rule that one of those routines comes from."""
    return routine.rpartition(" ")[2].partition(".")[0]


class Compiler(Struct):
    """Each method adds a routine to the program, or raises GameError with all its problems."""

    symbols: Symbols
    program: Program
    policy: Mapping[str, Source] = {}

    def routine(
        self,
        name: str,
        span: Span,
        fill: Callable[[Scope], None],
        takes: Iterable[str] = (),
        gives: Iterable[str] = (),
    ) -> Routine:
        program = self.program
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
        scope.problems.raise_errors()
        routine = Routine(str(name), span, tuple(takes), tuple(gives), scope.block, scope.variables)
        routine.constants = tuple(dict.fromkeys(program.named[named:]))
        routine.folded = left - program.folding.left
        program.routines.add(routine)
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

    def draw(self, name: str, owner: str, field: Source, source: Source) -> Routine:
        def fill(scope: Scope) -> None:
            scope.record = Expr("v_record", record_of(owner))
            value = from_source(scope, source, self.symbols.lists[owner].fields[field].kind, field)
            set_field(scope, scope.record, field, value, field.span)

        return self.routine(name, source.span, fill, ["record"])

    def table(self, name: str, table: Table, span: Span) -> Routine:
        def fill(scope: Scope) -> None:
            blocks = []
            for row in table.rows.values():
                numbers = [table.numbers, row.numbers]
                with scope.setting(variables={}, numbers=numbers), scope.nested() as block:
                    scope.pools = self._pools([row.do], ())
                    compile_lines(scope, row.do)
                    _check_variables(scope, ())
                blocks.append(block)
            scope.switch("v__row", blocks, span)

        return self.routine(name, span, fill, ["_row"])

    def procedure(self, name: Source, procedure: Procedure) -> Routine:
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

        return self.routine(name, name.span, fill, signature.takes, signature.gives)

    def _pools(self, sources: Iterable[Source], declared: Iterable[str]) -> set[str]:
        nodes: list[ast.AST] = []
        for source in filter(None, sources):
            with Problems().collect():  # Compiling the line reports it.
                nodes += parse(source).nodes
        return pool_names(nodes, self.symbols, declared)


def _check_variables(scope: Scope, declared: Iterable[str]) -> None:
    """`presure = 3` would quietly make a variable where the author meant a track."""
    for name in scope.assigned_at.keys() - scope.read - set(declared):
        if close := get_close_matches(name, list(scope.symbols.tracks), n=1, cutoff=0.8):
            message = f"`{name}` is set but never used"
            scope.problems.error(message, scope.assigned_at[name], f"did you mean `{close[0]}`?")
