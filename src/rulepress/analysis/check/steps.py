"""A sliced block as a row of steps, each a compiled function from one state to the next."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from rulepress.analysis.check.inlining import AHEAD, ALWAYS, Inliner
from rulepress.analysis.check.pools import POOL_FUNCTIONS
from rulepress.analysis.check.probes import Probe
from rulepress.analysis.check.unknowns import known
from rulepress.analysis.slicing import Layout, Live, State, is_random
from rulepress.language import runtime
from rulepress.language.compiled import Ask, If, Set, While, reads, tuple_of, walk
from rulepress.language.failures import OverLimit
from rulepress.language.program import Program
from rulepress.language.python import CompiledCode, PythonWriter
from rulepress.model.game import Game

_PART = re.compile(r"t_\w+\[(?!\d).*\]")
_COPY = re.compile(r"\w+|\(\)")


class Step(NamedTuple):
    """Runs some plain statements, and then gives a value for the statement `last` to act on."""

    run: Callable[[State], tuple[Any, State]]
    last: Ask | If | While | None
    #: After an `If`: the steps of each branch. After a `While`: see `Planner._loop`.
    then: Any = None


class Workshop:
    """Compiles steps for all the searches of one game."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.budget = runtime.Budget()
        self._names = runtime.namespace(self.budget, game.symbols.show)
        self._names.update(POOL_FUNCTIONS, known=known, outcome_of=_outcome_of, too_deep=_too_deep)
        self._names["each"] = self._each
        self._functions: dict[str, Any] = {}

    def _each(self, items: Any, steps: int = 1) -> Any:
        """Visiting an item costs far less than a case does."""
        self.budget.tick(1 + len(items) * steps // 16)
        return items

    def function(self, entry: Layout, block: list[Any], result: str, used: set[str]) -> Any:
        writer = PythonWriter(self.game.program)
        with writer.indented("def step(state):"):
            writer.line(f"{tuple_of(entry)} = state")
            if unset := sorted(used.union(*map(reads, walk(block))) - set(entry)):
                writer.line(" = ".join([*unset, "None"]))
            writer.block(block)
            writer.line(f"return {result}")
        source = "\n".join(writer.lines)
        if source not in self._functions:
            for name in self.game.program.constants_in(source):
                self._names[name] = self.game.program.constants[name]
            _compiled(source).define_in(self._names)
            self._functions[source] = self._names.pop("step")
        return self._functions[source]


@lru_cache(maxsize=20_000)
def _compiled(source: str) -> CompiledCode:
    """Most steps are the same under each option of a game."""
    writer = PythonWriter(Program())
    writer.line(source)
    return writer.compiled()


def _outcome_of(positions: dict[Any, int], value: Any, otherwise: int) -> int:
    return positions.get(known(value), otherwise)


def _too_deep() -> None:
    raise OverLimit("a procedure calls itself too deeply to follow")


def layout_of(live: Live | set[str]) -> Layout:
    return tuple(sorted(live - {AHEAD}))


class Planner:
    def __init__(self, workshop: Workshop, slicer: Inliner) -> None:
        self.workshop, self.slicer = workshop, slicer

    def plan(self, block: list[Any], entry: Layout, end: Layout) -> list[Step]:
        """Steps from states that hold the variables `entry` to states that hold `end`."""
        steps: list[Step] = []
        plain: list[Any] = []
        for statement in _flat(block):
            after = layout_of(self.slicer.after(statement))
            if isinstance(statement, Ask):
                kept = tuple(name for name in after if name != statement.target)
                step = self._step(entry, plain, kept, statement, f"known({statement.arguments[0]})")
                steps.append(step)
                after = (
                    kept if isinstance(statement.site.detail, Probe) else (*kept, statement.target)
                )
            elif isinstance(statement, While):
                steps.append(self._loop(entry, plain, statement, after))
            elif isinstance(statement, If) and (is_random(statement) or _is_long(statement)):
                steps.append(self._branches(entry, plain, statement, after))
            else:
                plain.append(_settled(statement))
                if isinstance(statement, Set) and _COPY.fullmatch(statement.code):
                    continue
                steps.append(self._step(entry, plain, after))
            entry, plain = after, []
        return [*steps, self._step(entry, plain, end)] if plain or entry != end else steps

    def _step(
        self, entry: Layout, plain: list[Any], end: Layout, last: Any = None, value: str = "None"
    ) -> Step:
        used = {*end, *(reads(last) if value != "None" else ())}
        return Step(self.workshop.function(entry, plain, f"{value}, {tuple_of(end)}", used), last)

    def _split(
        self, entry: Layout, plain: list[Any], test: If | While, yes: Layout, no: Layout
    ) -> Step:
        result = f"(True, {tuple_of(yes)}) if {test.test} else (False, {tuple_of(no)})"
        return Step(self.workshop.function(entry, plain, result, {*yes, *no, *reads(test)}), test)

    def _entry(self, block: list[Any], end: Layout) -> Layout:
        return layout_of(self.slicer.before(block, frozenset())) if block else end

    def _branches(self, entry: Layout, plain: list[Any], branch: If, end: Layout) -> Step:
        yes, no = self._entry(branch.then, end), self._entry(branch.otherwise, end)
        ways = self.plan(branch.then, yes, end), self.plan(branch.otherwise, no, end)
        return self._split(entry, plain, branch, yes, no)._replace(then=ways)

    def _loop(self, entry: Layout, plain: list[Any], loop: While, end: Layout) -> Step:
        """Leads to the head of the loop, and holds the steps to its test, the test and the body."""
        head = self._entry([loop], end)
        inside = self._entry(loop.body, head)
        tested = layout_of({*inside, *end, *reads(loop)}) if loop.setup else head
        parts = (
            self.plan(loop.setup, head, tested),
            self._split(tested, [], loop, inside, end),
            self.plan(loop.body, inside, head),
        )
        return self._step(entry, plain, head, loop)._replace(then=parts)


def _flat(block: list[Any]) -> list[Any]:
    flat = []
    for statement in block:
        whole = isinstance(statement, If) and statement.test == ALWAYS
        flat += _flat(statement.then) if whole else [statement]
    return flat


def _settled(statement: Any) -> Any:
    """A part taken from a track is picked at once: states merge by values, not by their origin."""
    if isinstance(statement, Set) and _PART.fullmatch(statement.code):
        return statement._replace(code=f"known({statement.code})")
    return statement


def _is_long(branch: If) -> bool:
    """Whether it is worth merging states within it."""
    return sum(1 for _ in walk([branch])) > 8
