"""Compiling rule lines: assignments, calls, `if`, `for` and `while`."""

import ast
import re
from collections.abc import Iterable

from rulepress.diagnostics import GameError, Source, Span, error
from rulepress.language import attributes, questions  # noqa: F401 (they register their compilers)
from rulepress.language.calls import FUNCTIONS, call_alone, call_procedure, called
from rulepress.language.changes import Place
from rulepress.language.compiled import Block, For, If, Require, Set, While
from rulepress.language.expressions import condition, convert, expression, items
from rulepress.language.kinds import ANY, DICE, FLAG, NUMBER, POOL, Kind, join
from rulepress.language.lists import deeper
from rulepress.language.names import LITERALS
from rulepress.language.operators import arithmetic
from rulepress.language.parse import parse
from rulepress.language.scope import Expr, Scope
from rulepress.language.symbols import Symbols

_ACTIONS = {"add", "remove", "spend", "require", "apply", "note", "roll"}
_ACTIONS |= {"choose", "confirm", "ask", "draw"}
_TWO_VARIABLES = re.compile(r"\b[vt]_.* [-+] .*\b[vt]_")
_MAY_BE_SET = re.compile(r"(?m)(?:^|[;:])([\w ,]++)=(?!=)")
_LOOK_AT_DICE = {"highest", "lowest", "count", "len", "min", "max", "sorted", "choose", "draw"}
_NOT_IN_RULES = {
    ast.Return: "set the variables named under `gives`, and put the rest under `else`",
    ast.Break: "use `while` with a condition that ends the loop",
    ast.Continue: "put the rest of the loop under an `if`",
    ast.FunctionDef: "declare it under `procedures`",
    ast.TypeAlias: "a name cannot have a space: join its words with `_`",
    ast.AnnAssign: "to set a value, write `name = value`",
}


def compile_lines(scope: Scope, source: Source) -> None:
    try:
        parsed = parse(source)
    except GameError as failure:
        scope.problems.add(*failure.problems)
        names = " ".join(_MAY_BE_SET.findall(source)).replace(",", " ").split()
        _excuse(scope, names)
        return
    with scope.problems.collect(), scope.setting(parsed=parsed):
        _lines(scope, parsed.body)


def _lines(scope: Scope, lines: list[ast.stmt]) -> None:
    for line in lines:
        done = False
        with scope.problems.collect():
            _line(scope, line)
            done = True
        if not done:
            _excuse(scope, assigned_names(ast.walk(line)))


def _excuse(scope: Scope, names: Iterable[str]) -> None:
    """Later lines should not be blamed for a faulty one, which would have set these."""
    scope.troubled = True
    for name in names:
        if name not in scope.symbols.tracks:
            scope.variables.setdefault(name, ANY)


def _block(scope: Scope, lines: list[ast.stmt]) -> Block:
    with scope.nested() as block:
        _lines(scope, lines)
    return block


def _line(scope: Scope, line: ast.stmt) -> None:
    span = scope.span(line)
    match line:
        case ast.Assign(targets=[ast.Tuple(elts=targets)], value=value):
            _assign_several(scope, targets, value)
        case ast.Assign(targets=[target], value=value):
            _assign(scope, target, _value_for(scope, target, value))
        case ast.AugAssign(target=target, op=op, value=value):
            with scope.setting(naming=_name_of(target)):
                if _is_variable(scope, target):
                    total = arithmetic(scope, line, expression(scope, target), op, value)
                    _assign(scope, target, total)
                else:
                    place = Place(scope, target)
                    total = arithmetic(scope, line, place.current, op, value)
                    place.set(convert(scope, value, total, place.domain.kind))
        case ast.Expr(value=ast.Call() as call) if called(call) in _ACTIONS or (
            called(call) not in FUNCTIONS
        ):
            call_alone(scope, call)
        case ast.Expr(value=ast.BinOp(left=left, op=ast.Add() | ast.Sub() as op, right=right)):
            expression(scope, line.value)
            sign, text = "+=" if isinstance(op, ast.Add) else "-=", scope.parsed.text
            hint = f"to change a value, write `{text(left)} {sign} {text(right)}`"
            raise scope.fail(line, "this line does nothing", hint)
        case ast.Expr(value=value):
            expression(scope, value)
            hint = "to change a value, write `name = …` or `name += …`; sentences go under `text:`"
            raise scope.fail(line, "this line does nothing", hint)
        case ast.If(test=test, body=body, orelse=otherwise):
            holds = Expr("v_0", ANY)
            with scope.problems.collect():
                holds = condition(scope, test)
            if holds.fixed:
                # What the options rule out is never looked at, so it may name what they exclude.
                _lines(scope, body if scope.value(holds, span) else otherwise)
            else:
                scope.block.append(
                    If(holds.code, _block(scope, body), _block(scope, otherwise), span)
                )
        case ast.While(test=test, body=body, orelse=[]):
            with scope.setting(loops=deeper(scope, line)):
                holds = Expr("v_0", ANY)
                with scope.problems.collect(), scope.nested() as setup:
                    holds = condition(scope, test)
                scope.block.append(While(setup, holds.code, _block(scope, body), span))
        case ast.For(target=ast.Name(id=name) as target, iter=source, body=body, orelse=[]):
            listed = items(scope, source)
            if not _is_variable(scope, target):
                raise scope.fail(target, f"`{name}` is a track", "give the loop a name of its own")
            with scope.setting(loops=deeper(scope, line)):
                if name not in scope.declared:
                    scope.variables.pop(name, None)
                _declare(scope, name, listed.kind.item or ANY, scope.span(target))
                scope.read.add(name)
                scope.block.append(For(f"v_{name}", listed.code, _block(scope, body), span))
        case ast.Pass():
            pass
        case _:
            usual = "a line sets a value, calls something, or starts an `if`, `for` or `while`"
            raise scope.fail(line, "rules have no such line", _NOT_IN_RULES.get(type(line), usual))


def _is_variable(scope: Scope, target: ast.expr) -> bool:
    return isinstance(target, ast.Name) and target.id not in scope.symbols.tracks


def _name_of(target: ast.expr) -> str:
    match target:
        case ast.Name(id=name) | ast.Attribute(attr=name) | ast.Subscript(value=ast.Name(id=name)):
            return name
    return ""


def _wanted(scope: Scope, target: ast.expr) -> Kind:
    name = _name_of(target)
    if not _is_variable(scope, target):
        with scope.nested():
            return Place(scope, target).domain.kind
    if name in scope.declared:
        return scope.variables[name]
    kind = scope.variables.get(name) or scope.foreseen.get(name, ANY)
    return POOL if name in scope.pools and kind.item is None else kind


def _value_for(scope: Scope, target: ast.expr, node: ast.expr) -> Expr:
    wanted = _wanted(scope, target)
    with scope.setting(naming=f"={_name_of(target)}"):
        value = expression(scope, node, wanted)
        scope.thrown.pop(_name_of(target), None)
        if value.kind == DICE or called(node) == "roll":
            scope.thrown[_name_of(target)] = value.kind != DICE
        return _converted(scope, target, node, value, wanted)


def _converted(scope: Scope, target: ast.expr, node: ast.expr, value: Expr, wanted: Kind) -> Expr:
    if not _is_variable(scope, target) or _name_of(target) in scope.declared:
        counted = value.kind == FLAG and wanted == NUMBER
        return (
            Expr(f"(0 + {value.code})", NUMBER) if counted else convert(scope, node, value, wanted)
        )
    if value.kind == DICE or value.kind.pool:
        return convert(scope, node, value, POOL if wanted.item else NUMBER)
    return value


def _assign(scope: Scope, target: ast.expr, value: Expr) -> None:
    if _is_variable(scope, target):
        set_variable(scope, _name_of(target), value, scope.span(target))
    else:
        Place(scope, target, reading=False).set(value)


def _declare(scope: Scope, name: str, kind: Kind, span: Span) -> None:
    symbols = scope.symbols
    if name not in scope.variables:
        numbers = any(name in level for level in (symbols.numbers, *scope.numbers))
        if numbers or name in symbols.options or name in symbols.lists or name in LITERALS:
            hint = "use `add` and `remove`" if name in symbols.lists else "use a name of its own"
            raise error(f"a rule cannot set `{name}`", span, hint)
        if name in symbols.excluded_tracks:
            raise scope.unknown(name, span, "track", ())
        scope.assigned_at[name] = span
    before = scope.variables.get(name) or scope.foreseen.get(name) or kind
    after = join(before, kind)
    if after is None and ANY not in (before, kind):
        hint = "declare what it holds under `gives`" if name in scope.declared else "use two names"
        raise error(f"`{name}` holds {before}, but this is {kind}", span, hint)
    if name not in scope.declared:
        if before.vague and not kind.vague:
            scope.learned.add(name)
        scope.variables[name] = (after or kind)._replace(closed=False)


def set_variable(scope: Scope, name: str, value: Expr, span: Span, logged: bool = True) -> None:
    _declare(scope, name, value.kind, span)
    # Adding two variables can double a number; anything else grows slowly or is bounded already.
    doubles = value.kind == NUMBER and _TWO_VARIABLES.search(value.code)
    scope.block.append(Set(f"v_{name}", f"bounded({value.code})" if doubles else value.code, span))
    if logged:
        scope.log(scope.site("value", name, span, scope.variables[name]), f"v_{name}")


def _assign_several(scope: Scope, targets: list[ast.expr], node: ast.expr) -> None:
    span = scope.span(node)
    if isinstance(node, (ast.Tuple, ast.List)):
        if len(node.elts) != len(targets):
            raise scope.fail(node, f"{len(targets)} names are set from {len(node.elts)} values")
        pairs = zip(targets, node.elts, strict=True)
        values = [scope.stored(_value_for(scope, *pair), span) for pair in pairs]
    else:
        values = [
            _converted(scope, target, node, value, _wanted(scope, target))
            for target, value in zip(targets, _parts(scope, node, len(targets)), strict=False)
        ]
    for target, value in zip(targets, values, strict=True):
        _assign(scope, target, value)


def _parts(scope: Scope, node: ast.expr, amount: int) -> list[Expr]:
    """A procedure's first results, or the items of a list."""
    span = scope.span(node)
    if isinstance(node, ast.Call) and called(node) not in FUNCTIONS:
        results = call_procedure(scope, node)
        if len(results) < amount:
            raise scope.fail(node, f"`{called(node)}` gives only {', '.join(results) or 'nothing'}")
        return list(results.values())
    listed = scope.stored(items(scope, node), span)
    message = scope.known(f"this needs exactly {amount} values").code
    scope.block.append(Require(f"len({listed.code}) == {amount}", message, span))
    return [Expr(f"{listed.code}[{at}]", listed.kind.item or ANY) for at in range(amount)]


def assigned_names(nodes: Iterable[ast.AST]) -> set[str]:
    return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}


def pool_names(nodes: Iterable[ast.AST], symbols: Symbols, declared: Iterable[str]) -> set[str]:
    """The variables whose single dice some line looks at. All other rolls are just their sum."""
    looked_at: list[ast.expr] = []
    copies: list[tuple[str, ast.expr]] = []
    for node in nodes:
        match node:
            case ast.Name() | ast.Constant():
                pass  # Most nodes are these.
            case ast.Call(args=[first, *rest]) if called(node) in _LOOK_AT_DICE:
                if not rest or called(node) not in ("min", "max"):
                    looked_at.append(first.left if isinstance(first, ast.Compare) else first)
            case ast.Call() if signature := symbols.procedures.get(called(node)):
                given = dict(zip(signature.takes, node.args, strict=False))
                given.update({keyword.arg or "": keyword.value for keyword in node.keywords})
                takes = signature.takes
                looked_at += [v for k, v in given.items() if k in takes and takes[k].kind.pool]
            case ast.Subscript(value=ast.Name(id=name) as whole) if name not in symbols.tables:
                looked_at.append(whole)
            case ast.For(iter=whole):
                looked_at.append(whole)
            case ast.ListComp(generators=loops) | ast.GeneratorExp(generators=loops):
                looked_at += [loop.iter for loop in loops]
            case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[whole]):
                looked_at.append(whole)
            case ast.Assign(targets=[ast.Tuple()], value=whole):
                looked_at.append(whole)
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                copies.append((name, value))
    found = set(declared).union(*map(_passed_on, looked_at))
    while more := {n for name, value in copies if name in found for n in _passed_on(value)} - found:
        found |= more
    return found


def _passed_on(node: ast.expr) -> set[str]:
    """The variables whose value may be the node's value."""
    match node:
        case ast.Name(id=name):
            return {name}
        case ast.IfExp(body=first, orelse=second):
            return _passed_on(first) | _passed_on(second)
    return set()
