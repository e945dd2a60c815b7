"""Tracing a result back to the one line that settles it."""

from __future__ import annotations

from rulepress.language.program import Call, For, Log, Program, Set, Site, While, walk, writes


def origin_of(program: Program, routines: list[str], main: str, result: str) -> Site | None:
    """The place whose value, once logged, is sure to be this result of `main`, if there is one.

    `routines` are all that run, one after another.
    """
    key = (origin_of, *routines, main, result)
    if key not in program.caches:
        program.caches[key] = _trace(program, routines, main, result)
    site: Site | None = program.caches[key]
    return site


def _trace(program: Program, routines: list[str], main: str, result: str) -> Site | None:
    if main not in routines or result not in program.routines[main].gives:
        return None
    reached = set(routines).union(*(program.effects(name).calls for name in routines))
    statements = [s for name in reached for s in walk(program.routines[name].body)]
    calls = [*routines, *(s.routine for s in statements if isinstance(s, Call))]
    routine, variable = main, f"v_{result}"
    while calls.count(routine) == 1:
        body = list(walk(program.routines[routine].body))
        setting = [at for at, statement in enumerate(body) if variable in writes(statement)]
        loops = [statement for statement in body if isinstance(statement, While | For)]
        if len(setting) != 1 or any(inner is body[setting[0]] for inner in walk(list(loops))):
            return None
        match body[setting[0] : setting[0] + 2]:
            case [Call(routine=callee, results=results), *_]:
                routine, variable = callee, dict(results)[variable]
            case [Set(), Log(site=site, code=code)] if code == variable and site.role == "value":
                return site
            case [Set(code=code), *_] if code[2:].isdecimal():
                variable = code
            case _:
                return None
    return None
