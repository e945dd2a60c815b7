"""Compiling a procedure's inputs: whatever the caller leaves out is asked for."""

from rulepress.diagnostics import Source, error
from rulepress.language.compiled import If, Require, Set, tuple_of
from rulepress.language.expressions import from_source
from rulepress.language.kinds import NUMBER, TEXT, Kind, list_of
from rulepress.language.limits import MAX_ITEMS
from rulepress.language.lists import collect
from rulepress.language.parse import parse
from rulepress.language.questions import ask_choice, ask_words
from rulepress.language.ranges import Range
from rulepress.language.scope import Expr, Scope
from rulepress.language.symbols import Domain
from rulepress.model.rules import Input


def ask_if_missing(scope: Scope, name: Source, spec: Input, domain: Domain) -> None:
    variable, span = f"v_{name}", name.span
    if spec.default:
        with scope.nested() as block:
            block.append(Set(variable, _default(scope, name, spec, domain), span))
        scope.block.append(If(f"{variable} is DEFAULT", block, [], span))
    with scope.nested() as block:
        answer = _ask(scope, name, spec, domain)
        block.append(Set(variable, answer, span))
    scope.block.append(If(f"{variable} is ASK", block, [], span))
    scope.log(scope.site("input", name, span, domain.kind, detail=spec), variable)


def _default(scope: Scope, name: str, spec: Input, domain: Domain) -> str:
    if domain.kind == TEXT or spec.default in domain.kind.words:
        return scope.known(str(spec.default)).code
    value = from_source(scope, spec.default, domain.kind, f"={name}")
    if value.fixed and domain.values is not None and domain.count == 1:
        fixed = scope.value(value, spec.default.span)
        if fixed is not None and fixed not in domain.values:
            hint = f"use {scope.symbols.show(domain.values)}"
            raise error("this default is not among the input's values", spec.default.span, hint)
    return value.code


def _ask(scope: Scope, name: Source, spec: Input, domain: Domain) -> str:
    defaults = [_default(scope, name, spec, domain)] if spec.default else []
    if domain.kind.pool:
        if not defaults:
            message = scope.known(f"`{name}` is dice that another rule has rolled").code
            scope.block.append(Require("False", message, name.span))
        return defaults[0] if defaults else "()"
    kind = domain.kind.item or domain.kind
    if kind == TEXT and spec.count == 1:
        return ask_words(
            scope, scope.site("words", name, name.span, kind, detail=spec), *defaults
        ).code
    options = scope.stored(_options(scope, name, spec, domain, kind), name.span)
    site = scope.site("choice", name, name.span, kind, detail=spec)
    if spec.count == 1:
        return ask_choice(scope, site, options, defaults).code
    picked: list[str] = []
    for _ in range(spec.count):
        rest = (
            f"tuple([c_one for c_one in each({options.code}) if c_one not in {tuple_of(picked)}])"
        )
        left = Expr(rest, options.kind) if picked else options
        picked.append(ask_choice(scope, site, left, [f"*{code}" for code in defaults]).code)
    return tuple_of(picked)


def _options(scope: Scope, name: Source, spec: Input, domain: Domain, kind: Kind) -> Expr:
    values = domain.values
    if spec.max:
        if not isinstance(values, Range) or values.low is None:
            raise error("`max` needs a `range` with a low end", spec.max.span)
        top = from_source(scope, spec.max, NUMBER).code
        options = Expr(f"up_to({scope.known(values).code}, {top})", list_of(kind))
    elif kind.sort == "record":
        options = Expr(f"t_{kind.owner}[0]", list_of(kind))
    elif values is None:
        raise error("`count` needs a list of values to pick from", name.span)
    else:
        options = scope.known(values, list_of(kind))
    if isinstance(values, Range) and (spec.allow or spec.count > 1):
        if not spec.max and (values.size or MAX_ITEMS) >= MAX_ITEMS:
            raise error("`allow` and `count` need a range with both ends, or a `max`", name.span)
        options = Expr(f"listed({options.code})", options.kind)
    if not spec.allow:
        return options
    with scope.setting(parsed=parse(spec.allow)):
        test = scope.parsed.expression
        return collect(scope, test, name, options, [test])
