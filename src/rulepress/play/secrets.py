"""Which rolls and results would give a hidden field away."""

import ast
from collections import defaultdict
from collections.abc import Iterable

from rulepress.diagnostics import Source
from rulepress.language import compiled
from rulepress.model.game import Game

#: A routine and one of its variables, or one of the two places where a value can end up.
_Node = tuple[str, str]
_HIDDEN, _OPEN = ("", "hidden"), ("", "open")


def is_backstage(site: compiled.Site) -> bool:
    """Whether this begins or ends the drawing of a field, or the test of a condition."""
    return site.role in ("enter", "leave") and site.name.startswith(
        ("draw ", "hidden ", "available ")
    )


def secrets_of(game: Game, routine: str) -> frozenset[compiled.Site]:
    """The rolls, draws and results of a run that only decide hidden fields, or are named for one.

    A die that also decides something in plain sight is thrown in the open.
    """
    caches, key = game.program.caches, ("secrets", routine)
    if key not in caches:
        hides = any(f.hidden for spec in game.rules.lists.values() for f in spec.fields.values())
        caches[key] = frozenset(_Flow(game, routine).secrets() if hides else ())
    found: frozenset[compiled.Site] = caches[key]
    return found


class _Flow:
    """What each variable is worked out from, in a routine and in all that runs with it."""

    def __init__(self, game: Game, start: str) -> None:
        self.game, self.routines = game, game.program.routines
        self.sources: dict[_Node, set[_Node]] = defaultdict(set)
        self.told: dict[compiled.Site, set[_Node]] = {}
        after = game.rules.turn.after if game.rules.turn and start in game.rules.moves else ""
        first = [str(name) for name in (start, after) if name in self.routines]
        for name in {*first, *(c for one in first for c in game.program.effects(one).calls)}:
            self._block(name, self.routines[name].body, {(name, "called")})
        if start in self.routines:
            self.sources[_OPEN] |= {(start, f"v_{name}") for name in self.routines[start].gives}

    def secrets(self) -> Iterable[compiled.Site]:
        secret = self._behind(_HIDDEN) - self._behind(_OPEN)
        return (site for site, nodes in self.told.items() if nodes & secret or self._is_named(site))

    def _behind(self, end: _Node) -> set[_Node]:
        found, waiting = set[_Node](), [end]
        while waiting:
            fresh = self.sources[waiting.pop()] - found
            found |= fresh
            waiting += fresh
        return found

    def _is_named(self, site: compiled.Site) -> bool:
        return any(
            (field := spec.fields.get(Source(site.name)))
            and field.hidden
            and site.procedure in self.routines
            and f"t_{owner}" in self.game.program.effects(site.procedure).writes
            for owner, spec in self.game.rules.lists.items()
        )

    def _block(self, name: str, block: compiled.Block, tests: set[_Node]) -> None:
        """`tests` decide whether the block runs."""

        def nodes(*code: str) -> set[_Node]:
            return {(name, variable) for variable in compiled.variables_in(*code)}

        for step in block:
            given = tests | {(name, variable) for variable in compiled.reads(step)}
            match step:
                case compiled.Set() if step.target.startswith("t_"):
                    for hidden, code in self._stored(step):
                        self.sources[_HIDDEN if hidden else _OPEN] |= tests | nodes(code)
                    continue
                case compiled.Ask() if step.site.role in ("roll", "draw"):
                    self.told[step.site] = {(name, step.target)}
                case compiled.Log() if step.site.role in ("value", "row"):
                    self.told[step.site] = nodes(step.code)
                case compiled.Log() if step.site.role not in ("note", "outcome"):
                    pass
                case compiled.Log() | compiled.Ask() | compiled.Require():
                    self.sources[_OPEN] |= given
                case compiled.Call():
                    called = self.routines[step.routine]
                    self.sources[step.routine, "called"] |= tests
                    for taken, code in zip(called.takes, step.arguments, strict=False):
                        self.sources[step.routine, f"v_{taken}"] |= nodes(code)
                    for ours, theirs in step.results:
                        self.sources[name, ours].add((step.routine, theirs))
                    continue
                case compiled.If():
                    self._block(name, step.then + step.otherwise, given)
                case compiled.While():
                    self._block(name, step.setup + step.body, given)
                case compiled.For():
                    self._block(name, step.body, given)
            for target in compiled.writes(step):
                self.sources[name, target] |= given

    def _stored(self, step: compiled.Set) -> list[tuple[bool, str]]:
        """The parts of a change to the state, each with whether it goes into a hidden field."""
        spec = self.game.rules.lists.get(Source(step.target.removeprefix("t_")))
        hides = [bool(field.hidden) for field in spec.fields.values()] if spec else []
        match ast.parse(step.code, mode="eval").body:
            case ast.Call(ast.Name("with_record"), [_, ast.Tuple(values)]):
                return list(zip(hides, map(ast.unparse, values), strict=True))
            case ast.Call(ast.Name("with_field"), [_, record, ast.Constant(int(at)), value]):
                return [(hides[at], ast.unparse(part)) for part in (record, value)]
        return [(False, step.code)]
