"""Tracing a result back to the one line that settles it."""

from collections import Counter

from msgspec import Struct

from rulepress.language.compiled import Call, For, Log, Set, Site, Statement, While, walk, writes
from rulepress.language.program import Program


class _Outline(Struct, frozen=True):
    #: How many of a routine's lines call each other routine.
    calls: Counter[str]
    #: For each variable that is set just once, and in no loop: that statement and the next.
    settings: dict[str, list[Statement]]


def origin_of(program: Program, routines: list[str], main: str, result: str) -> Site | None:
    """The place whose value, once logged, is sure to be this result of `main`, if there is one.

    `routines` are all that run, one after another.
    """
    if main not in routines or result not in program.routines[main].gives:
        return None
    reached = set(routines).union(*(program.effects(name).calls for name in routines))
    calls = [Counter(routines), *(_outline(program, name).calls for name in reached)]
    routine, variable = main, f"v_{result}"
    while sum(made.get(routine, 0) for made in calls) == 1:
        match _outline(program, routine).settings.get(variable):
            case [Call(routine=callee, results=results), *_]:
                routine, variable = callee, dict(results)[variable]
            case [Set(), Log(site=site, code=code)] if code == variable and site.role == "value":
                return site
            case [Set(code=code), *_] if code[2:].isdecimal():
                variable = code
            case _:
                return None
    return None


def _outline(program: Program, name: str) -> _Outline:
    if (_Outline, name) not in program.caches:
        body = list(walk(program.routines[name].body))
        loops = walk([statement for statement in body if type(statement) in (While, For)])
        repeated = set().union(*map(writes, loops))
        settings = {}
        for at, statement in enumerate(body):
            for variable in () if type(statement) is Log else writes(statement):
                if variable in settings:
                    repeated.add(variable)
                settings[variable] = body[at : at + 2]
        program.caches[_Outline, name] = _Outline(
            Counter(statement.routine for statement in body if type(statement) is Call),
            {variable: lines for variable, lines in settings.items() if variable not in repeated},
        )
    outline: _Outline = program.caches[_Outline, name]
    return outline
