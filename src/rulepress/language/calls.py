"""Compiling calls: binding arguments, running procedures, and applying rows of tables."""

import ast
from collections.abc import Callable, Sequence

from rulepress.diagnostics import suggest
from rulepress.language.compiled import Ask, Call
from rulepress.language.expressions import compiles, rolled, value_of
from rulepress.language.kinds import ANY, NONE, Kind, one_of
from rulepress.language.names import cell, table_named
from rulepress.language.program import Lookup
from rulepress.language.scope import Expr, Scope
from rulepress.language.tables import LookupTable

Function = Callable[[Scope, ast.Call, Kind], Expr]
#: The built-in functions, by name.
FUNCTIONS: dict[str, Function] = {}
NO_VALUE = Expr("None", NONE)


def function(*names: str) -> Callable[[Function], Function]:
    def register(compiler: Function) -> Function:
        FUNCTIONS.update(dict.fromkeys(names, compiler))
        return compiler

    return register


def called(node: ast.expr) -> str:
    """The name that the node calls, if it is a call."""
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""


def arguments(
    scope: Scope, node: ast.Call, required: Sequence[str], optional: Sequence[str] = ()
) -> dict[str, ast.expr]:
    names = [*required, *optional]
    usage = f"`{called(node)}` takes {', '.join(names) or 'nothing'}"
    if len(node.args) > len(names):
        raise scope.fail(node.args[len(names)], "this is one value too many", usage)
    given = dict(zip(names, node.args, strict=False))
    for keyword in node.keywords:
        if keyword.arg not in names:
            message = f"`{called(node)}` has no input `{keyword.arg or '**'}`"
            raise scope.fail(keyword, message, suggest(keyword.arg or "", names, usage))
        if keyword.arg in given:
            raise scope.fail(keyword, f"`{keyword.arg}` is given twice")
        given[keyword.arg] = keyword.value
    for name in required:
        if name not in given:
            raise scope.fail(node, f"`{called(node)}` needs its {name}", usage)
    return given


@compiles(ast.Call)
def _call(scope: Scope, node: ast.Call, wanted: Kind) -> Expr:
    if builtin := FUNCTIONS.get(called(node)):
        return builtin(scope, node, wanted)
    results = call_procedure(scope, node)
    if not results:
        hint = "list its results under `gives`"
        raise scope.fail(node, f"`{called(node)}` gives no result to use", hint)
    return next(iter(results.values()))


def call_alone(scope: Scope, node: ast.Call) -> None:
    """Compile a call that is a line by itself."""
    if builtin := FUNCTIONS.get(called(node)):
        builtin(scope, node, NONE)
    else:
        call_procedure(scope, node)


def call_procedure(scope: Scope, node: ast.Call, sharing: bool = False) -> dict[str, Expr]:
    """Emit the call and return its results.

    With `sharing`, as for a step's `roll`, our variables fill inputs of the same name, and
    those inputs come back with the results.
    """
    name = called(node)
    if not name:
        raise scope.fail(node, "only procedures and functions can be called")
    signature = scope.symbols.procedures.get(name)
    if signature is None:
        known = [*scope.symbols.procedures, *FUNCTIONS]
        raise scope.unknown(name, scope.span(node.func), "procedure or function", known)
    scope.symbols.used.add(name)
    scope.in_play(node, f"`{name}` runs", "for its odds, use `chance(…)` or `odds(…)`")
    given = arguments(scope, node, (), list(signature.takes))
    codes = []
    returned = dict(signature.gives)
    for input_name, domain in signature.takes.items():
        if input_name in given:
            with scope.setting(naming=input_name, keeps_dice=False):
                codes.append(value_of(scope, given[input_name], domain.kind).code)
        elif sharing and (input_name in scope.variables or input_name in scope.passing):
            scope.read.add(input_name)
            codes.append(f"v_{input_name}")
            returned.setdefault(input_name, domain)
        else:
            codes.append("DEFAULT" if domain.default and not sharing else "ASK")
    results = {result: Expr(scope.temporary(), domain.kind) for result, domain in returned.items()}
    pairs = tuple((expr.code, f"v_{result}") for result, expr in results.items())
    scope.block.append(Call(name, tuple(codes), pairs, scope.span(node)))
    return results


def part_of_call(scope: Scope, node: ast.Call, part: str) -> Expr | None:
    """`procedure().result` or `roll(table).column`, if the call is one of those."""
    if called(node) == "roll" and node.args and (table := table_named(scope, node.args[0])):
        return cell(scope, node, table, roll_on(scope, node, table), part)
    if called(node) in FUNCTIONS:
        return None
    results = call_procedure(scope, node)
    if part not in results:
        message = f"`{called(node)}` has no result `{part}`"
        raise scope.fail(node, message, suggest(part, results))
    return results[part]


def roll_on(scope: Scope, node: ast.Call, table: LookupTable) -> str:
    """Roll on a table and apply the row. Returns code for the row's position."""
    span = scope.span(node)
    if table.dice:
        with scope.setting(naming=f"={table.name}"):
            key = rolled(scope, node, scope.known(table.dice), faces=False).code
    elif len(table.words) == len(table.rows):
        scope.in_play(node, "a table is rolled")
        key = scope.temporary()
        site = scope.site("draw", table.name, span, one_of(table.words))
        scope.block.append(Ask(key, site, (scope.known(table.words).code,), span))
    else:
        hint = "give the table its dice, as in `roll: d6`"
        raise scope.fail(node, f"the table `{table.name}` does not say what to roll", hint)
    position = scope.program.position(Lookup(table, key, ANY, span, rolled=True))
    return apply_row(scope, node, table, position)


def apply_row(scope: Scope, node: ast.AST, table: LookupTable, position: str) -> str:
    span = scope.span(node)
    row = scope.stored(Expr(position, NONE), span).code
    scope.log(scope.site("row", table.name, span), row)
    if table.acts:
        scope.block.append(Call(f"apply {table.name}", (row,), (), span))
    return row
