"""Compiling a step: its condition, lines, roll, outcomes and choice."""

import ast
import re

from rulepress.diagnostics import Source, Span, error, suggest
from rulepress.language.calls import call_procedure
from rulepress.language.compiled import If, Set
from rulepress.language.expressions import from_source
from rulepress.language.kinds import ANY, FLAG, NUMBER, common_kind
from rulepress.language.names import named_number
from rulepress.language.parse import parse
from rulepress.language.program import Lookup
from rulepress.language.questions import ask_choice
from rulepress.language.ranges import parse_range
from rulepress.language.scope import Expr, Scope
from rulepress.language.statements import compile_lines, set_variable
from rulepress.language.tables import LookupTable, OutcomeFinder, TableRow
from rulepress.model.rolls import OUTCOME, TOTAL, is_free, rolls_dice
from rulepress.model.rules import Procedure, Step
from rulepress.model.written import check_name, read_range, read_value


def compile_step(scope: Scope, step: Step) -> None:
    with scope.problems.collect(), scope.setting(numbers=[*scope.numbers, step.numbers]):
        for name, value in step.numbers.items():
            with scope.problems.collect():
                check_name(name)
                named_number(scope, value, scope.numbers)
        test = Expr("True", FLAG)
        with scope.problems.collect():
            test = from_source(scope, step.if_, FLAG) if step.if_ else test
        if not test.fixed:
            with scope.nested() as block:
                _parts(scope, step)
            scope.block.append(If(test.code, block, [], step.if_.span))
        elif scope.value(test, step.if_.span) if step.if_ else True:
            _parts(scope, step)


def _parts(scope: Scope, step: Step) -> None:
    if step.text and not isinstance(step, Procedure):
        scope.log(scope.site("step", step.title, step.text.span, detail=(step, scope.numbers)))
    # Lines that are written below the roll are there to use its results.
    follows_roll = bool(step.do and step.roll) and step.do.span > step.roll.span
    if step.do and not follows_roll:
        compile_lines(scope, step.do)
    for inner in step.steps:
        compile_step(scope, inner)
    main_result = _roll(scope, step.roll) if step.roll else None
    if follows_roll:
        compile_lines(scope, step.do)
    if step.outcomes:
        if not (step.by or main_result):
            hint = "add `roll:` with dice or a procedure that `gives` a result, or `by:` a value"
            raise error("nothing picks among these outcomes", next(iter(step.outcomes)).span, hint)
        _outcomes(scope, step, from_source(scope, step.by) if step.by else main_result)
    elif step.by:
        raise error("`by` needs `outcomes` to pick from", step.by.span)
    if step.choose:
        options = tuple(map(str, step.choose))
        span = next(iter(step.choose)).span
        site = scope.site("choice", step.name, span, common_kind(options), detail=step)
        picked = ask_choice(scope, site, scope.known(options))
        position = Expr(f"{scope.known(options).code}.index({picked.code})", NUMBER)
        _branch(scope, step, step.choose, position, span)


def _roll(scope: Scope, source: Source) -> Expr | None:
    """Roll dice, a table or a procedure, and take over its results. Returns the first."""
    written, symbols = parse(source).expression, scope.symbols
    name = getattr(written, "id", "")
    if name in symbols.tables and name not in symbols.procedures:
        return from_source(scope, Source(f"roll({name})", source.span))
    if rolls_dice(source, symbols, {key for level in scope.numbers for key in level}):
        total = scope.stored(from_source(scope, source, NUMBER), source.span)
        if not is_free(TOTAL, symbols):
            return total
        set_variable(scope, TOTAL, total, source.span)
        scope.read.add(TOTAL)
        return Expr(f"v_{TOTAL}", NUMBER)
    if isinstance(written, ast.Name):
        source = Source(f"{written.id}()", source.span)
    with scope.setting(parsed=parse(source)):
        call = scope.parsed.expression
        assert isinstance(call, ast.Call)
        results = call_procedure(scope, call, sharing=True)
    for name, value in results.items():
        set_variable(scope, name, value, source.span, logged=False)
        scope.read.add(name)
    gives = scope.symbols.procedures[getattr(call.func, "id", "")].gives
    # The variable, and not a copy of it: lines below the roll may change it.
    return next((Expr(f"v_{name}", results[name].kind) for name in gives), None)


def _outcomes(scope: Scope, step: Step, value: Expr | None) -> None:
    assert value
    span = (step.by or step.roll).span
    keys = list(step.outcomes)
    if (value.kind.numeric and value.kind != FLAG) or value.kind.pool:
        rows = tuple(TableRow(key, read_range(key), (), ()) for key in keys)
        for row in rows:
            if row.range is None:
                hint = "the outcome is picked by a number: write a range such as `7-9`"
                raise error(f"`{row.key}` is not a range", row.key.span, hint)
        table = LookupTable(Source(f"outcomes of {scope.name}", keys[0].span), (), rows)
        number = f"sum({value.code})" if value.kind.pool else value.code
        position = scope.program.position(Lookup(table, number, NUMBER, span))
    else:
        allowed = ("true", "false") if value.kind == FLAG else sorted(value.kind.words)
        for key in keys:
            if (value.kind.closed or value.kind == FLAG) and key not in allowed:
                several = len(set(re.findall(r"\w+", key)).intersection(allowed)) > 1
                hint = "give each word an outcome of its own" if several else suggest(key, allowed)
                scope.problems.error(f"the result is never `{key}`", key.span, hint)
        positions = {read_value(key): at for at, key in enumerate(keys)}
        if value.kind == ANY:  # Such as a card, which may be `J` or one of `2-5`.
            ranges = {found: at for at, key in enumerate(keys) if (found := parse_range(key))}
            positions = OutcomeFinder(positions | ranges)
        position = f"{scope.program.constant(positions)}.get({value.code}, {len(keys)})"
    _branch(scope, step, step.outcomes, Expr(position, NUMBER), span)


def _branch(
    scope: Scope, step: Step, branches: dict[Source, Step], position: Expr, span: Span
) -> None:
    at = scope.temporary()
    scope.block.append(Set(at, position.code, span))
    blocks = []
    for key, branch in branches.items():
        with scope.nested() as block:
            if branches is step.outcomes:
                site = scope.site("outcome", key, key.span, detail=step)
                scope.log(site, scope.known(str(key)).code)
                if step is scope.names_outcome:
                    block.append(Set(f"v_{OUTCOME}", scope.known(str(key)).code, key.span))
            compile_step(scope, branch)
        blocks.append(block)
    scope.switch(at, [*blocks, []], span)
