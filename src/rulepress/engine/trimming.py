"""Routines that do only what their callers need: ask for no input that is always given, and hand
back no result that is never taken."""

from collections import defaultdict

from msgspec.structs import replace

from rulepress.language.compiled import UNGIVEN, Block, Call, If, variables_in, walk
from rulepress.language.program import Program, Routine


def trimmed(program: Program, roots: tuple[str, ...]) -> Program:
    """A program of all that the roots reach. Only they may be called from outside."""
    if (trimmed, roots) not in program.caches:
        reached = {one.name: one for root in roots for one in program.effects(root).routines}
        left_out, taken = _needs(reached)
        result = program.caches[trimmed, roots] = Program(slots=program.slots)
        inner = (_trim(one, left_out[n], taken[n]) for n, one in reached.items() if n not in roots)
        result.take_over(program, [*inner, *(reached[root] for root in roots)])
    found: Program = program.caches[trimmed, roots]
    return found


def _needs(routines: dict[str, Routine]) -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    """For each routine, the inputs that a caller may leave out, and the results that one takes."""
    left_out, taken = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for caller in routines.values():
        # An input that the caller only hands on may not have been asked for yet.
        tests = {line.test for line in caller.body if type(line) is If}
        hands_on = any(f"v_{name} is ASK" not in tests for name in caller.takes)
        for call in (line for line in walk(caller.body) if type(line) is Call):
            for name, code in zip(routines[call.routine].takes, call.arguments, strict=True):
                if code in UNGIVEN or (hands_on and variables_in(code)):
                    left_out[call.routine].add(name)
            taken[call.routine] |= {theirs for _, theirs in call.results}
    return left_out, taken


def _trim(routine: Routine, left_out: set[str], taken: set[str]) -> Routine:
    given = set(routine.takes) - left_out
    idle = {f"v_{name} is {missing}" for name in given for missing in UNGIVEN}
    # The lines stay, since they count towards the steps that a call costs.
    body: Block = [
        line._replace(test="False") if type(line) is If and line.test in idle else line
        for line in routine.body
    ]
    dropped = frozenset(name for name in routine.returns if f"v_{name}" not in taken)
    return replace(routine, body=body, dropped=dropped)
