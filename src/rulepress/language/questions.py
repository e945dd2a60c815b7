"""The built-in functions that ask: for a choice, a draw or a few words."""

import ast
from collections.abc import Sequence

from msgspec.structs import replace

from rulepress.diagnostics import Source, Span
from rulepress.language.calls import arguments, called, function
from rulepress.language.compiled import Ask, Site
from rulepress.language.expressions import from_source, items, value_of
from rulepress.language.kinds import ANY, FLAG, TEXT, Kind, one_of
from rulepress.language.scope import Expr, Scope


def ask_choice(
    scope: Scope, site: Site, options: Expr, defaults: Sequence[str] = (), prompt: str = "None"
) -> Expr:
    """Emit a choice. A policy's answer, if it is on offer, goes before the rule's default."""
    options = scope.stored(options, site.span)
    if options.fixed:
        site = replace(site, options=scope.value(options, site.span))
    preferred = list(defaults)
    for name in (site.name, f"{site.procedure}.{site.name}"):
        if name in scope.policy:
            preferred[:0] = _policy_answer(scope, site, options, scope.policy[name])
    name = scope.known(site.name).code
    default = Expr(f"settle({', '.join([options.code, name, *preferred])})", site.kind)
    if default.fixed and scope.value(options, site.span):
        default = scope.known(scope.value(default, site.span))
    return _ask(scope, site, options.code, default.code, prompt)


def _policy_answer(scope: Scope, site: Site, options: Expr, answer: Source) -> list[str]:
    """One answer may serve several choices of a name, so it need not be on offer at this one."""
    if answer in scope.symbols.words - scope.variables.keys():
        if site.kind.sort == "word":
            return [scope.known(str(answer)).code]
        if answer not in (*scope.symbols.tracks, *scope.symbols.numbers):
            return []
    offered = Expr(f"listed({options.code})", options.kind)
    with scope.setting(aliases={**scope.aliases, "options": offered}, policy={}):
        return [from_source(scope, answer, site.kind._replace(closed=False), site.name).code]


def ask_words(scope: Scope, site: Site, default: str = "", prompt: str = "None") -> Expr:
    return _ask(scope, site, "None", default or scope.known("").code, prompt)


def _ask(scope: Scope, site: Site, *codes: str) -> Expr:
    target = scope.temporary()
    scope.block.append(Ask(target, site, codes, site.span))
    return Expr(target, site.kind)


def _place(scope: Scope, node: ast.Call, given: dict[str, ast.expr]) -> tuple[str, Span]:
    """The question's name, which is the variable that it sets unless it gives another."""
    scope.in_play(node, f"`{called(node)}` is answered")
    match given.get("name"):
        case ast.Name(id=name) | ast.Constant(value=str(name)):
            return name, scope.span(node)
        case None:
            return scope.naming.lstrip("=") or "choice", scope.span(node)
    hint = f"`{called(node)}` gives one value; for several, call it once for each"
    raise scope.fail(given["name"], "a question's name is one word", hint)


def _optional(scope: Scope, given: dict[str, ast.expr], name: str, kind: Kind) -> list[str]:
    with scope.setting(naming=f"{scope.naming.lstrip('=')}_{name}".lstrip("_")):
        return [value_of(scope, given[name], kind).code] if name in given else []


def _options(scope: Scope, node: ast.expr, wanted: Kind) -> Expr:
    """In `[cargo, quality]`, words go before tracks of the same names."""
    names = {getattr(part, "id", "") for part in getattr(node, "elts", ())}
    if names and not wanted.numeric and names <= scope.symbols.words - scope.variables.keys():
        wanted = wanted._replace(words=wanted.words | names) if wanted.words else one_of(names)
    return items(scope, node, wanted)


@function("choose", "confirm")
def _choose(scope: Scope, node: ast.Call, wanted: Kind) -> Expr:
    if called(node) == "confirm":
        given = arguments(scope, node, ["prompt"], ["default", "name"])
        options = scope.known((False, True))
    else:
        given = arguments(scope, node, ["options"], ["prompt", "default", "name"])
        options = _options(scope, given["options"], wanted)
    kind = options.kind.item or FLAG
    site = scope.site("choice", *_place(scope, node, given), kind)
    defaults = _optional(scope, given, "default", kind)
    return ask_choice(scope, site, options, defaults, *_optional(scope, given, "prompt", TEXT))


@function("ask")
def _words(scope: Scope, node: ast.Call, wanted: Kind) -> Expr:
    given = arguments(scope, node, ["prompt"], ["default", "name"])
    site = scope.site("words", *_place(scope, node, given), TEXT)
    default = "".join(_optional(scope, given, "default", TEXT))
    return ask_words(scope, site, default, *_optional(scope, given, "prompt", TEXT))


@function("draw")
def _draw(scope: Scope, node: ast.Call, wanted: Kind) -> Expr:
    given = arguments(scope, node, ["options"], ["name"])
    options = _options(scope, given["options"], wanted)
    site = scope.site("draw", *_place(scope, node, given), options.kind.item or ANY)
    return _ask(scope, site, f"drawable({options.code})")
