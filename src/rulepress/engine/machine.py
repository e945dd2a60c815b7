"""Running compiled rules on one game state."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

from rulepress.diagnostics import Source
from rulepress.engine.answerers import Answerer
from rulepress.engine.state import Snapshot
from rulepress.language import runtime
from rulepress.language.failures import OverLimit, Refusal
from rulepress.language.limits import MAX_CALL_DEPTH
from rulepress.language.program import (
    Ask,
    Call,
    Log,
    Program,
    Routine,
    Site,
    tuple_of,
    walk,
    writes,
)
from rulepress.language.python import (
    CompiledCode,
    PythonWriter,
    RuleError,
    blame,
    cost_of,
    too_deep,
)
from rulepress.language.runtime import Missing
from rulepress.language.tables import LookupTable
from rulepress.model.compiler import ANSWER
from rulepress.model.game import Game

#: What happened, in order. `Site` says what each role's value is.
Events = list[tuple[Site, Any]]
Style = Literal["logging", "silent", "unattended"]


class Machine:
    """One game's tracks and lists, and its rules as plain functions that ask an Answerer.

    After a run that raises, the state is partly changed: set `state` again.
    """

    def __init__(
        self,
        game: Game,
        answerer: Answerer,
        state: Snapshot,
        logging: bool = True,
        program: Program | None = None,
    ) -> None:
        self.game = game
        self.program = program or game.program
        self.events: Events = []
        # With nobody to ask and nothing to tell, a choice is just its default.
        unattended = not logging and _takes_defaults(answerer)
        self._style: Style = "logging" if logging else "unattended" if unattended else "silent"
        self._watchers: dict[str, _RowWatcher] = {}
        self._budget = runtime.Budget()
        self._steps_before = 0
        #: A limit on all of this machine's runs together.
        self.most_steps: int | None = None
        self._functions: dict[str, Any] = {}
        self._slots = [f"t_{name}" for name in self.program.slots]
        # The state is the globals of the compiled functions, where Python reads it fastest.
        self._names = runtime.namespace(self._budget, game.symbols.show)
        # Lent as built-ins, since a copy would make each machine as large as the whole game.
        self._names["__builtins__"] = self.program.constants
        self._names.update(log=self.events.append, too_deep=too_deep)
        self.answerer = answerer
        self.state = state

    @property
    def state(self) -> Snapshot:
        return tuple(map(self._names.__getitem__, self._slots))

    @state.setter
    def state(self, state: Snapshot) -> None:
        self._names.update(zip(self._slots, state, strict=True))

    @property
    def steps_taken(self) -> int:
        return self._steps_before + self._budget.limit - self._budget.left

    @property
    def answerer(self) -> Answerer:
        return self._answerer

    @answerer.setter
    def answerer(self, answerer: Answerer) -> None:
        assert self._style != "unattended" or _takes_defaults(answerer)
        self._answerer = answerer
        for role in ("roll", "draw", "choice", "words"):
            self._names[f"ask_{role}"] = getattr(answerer, role)

    def watch(self, watchers: Mapping[Site, Callable[[Any], None]]) -> None:
        """Call these with the value whenever their site is logged. They may end the run."""
        append = self.events.append

        def log(event: tuple[Site, Any]) -> None:
            append(event)
            if event[0] in watchers:
                watchers[event[0]](event[1])

        self._names["log"] = log if watchers else append

    def log_lookups(self) -> None:
        """Log the rows that rules only read, too. Call this before the first run."""
        for name, lookup in self.program.lookups.items():
            site = Site("lookup", lookup.table.name, "", lookup.span)
            self._watchers[name] = _RowWatcher(lookup.table, site, self.events)

    def run(self, name: str, inputs: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """Run a routine, asking for any input not given. Returns its results and inputs."""
        routine = self.program.routines[name]
        given = inputs or {}
        values = self.call(name, *[given.get(key, Missing.ASK) for key in routine.takes])
        return dict(zip(routine.returns, values, strict=True))

    def call(self, name: str, *arguments: Any) -> tuple[Any, ...]:
        function = self._functions.get(name) or self._define(name)
        budget = self._budget
        self._steps_before += budget.limit - budget.left
        budget.left = budget.limit
        self._names["depth"] = 0
        try:
            if self.most_steps and self._steps_before > self.most_steps:
                raise OverLimit(f"this is over the limit of {self.most_steps:,} steps in all")
            results: tuple[Any, ...] = function(*arguments)
        except Exception as caught:
            raise blame(caught) from None
        return results

    def repeat(self, times: int, state: Snapshot, name: str, *arguments: Any) -> list[Any]:
        """The results of many calls, each from the same state."""
        function = self._functions.get(name) or self._define(name)
        self.state, self._names["depth"] = state, 0
        names, budget, results = self._names, self._budget, []
        changed = {slot: names[slot] for slot in self.program.effects(name).writes}
        try:
            for _ in range(times):
                budget.left = budget.limit
                if changed:
                    names.update(changed)
                results.append(function(*arguments))
        except Exception as caught:
            raise blame(caught) from None
        return results

    def available(self, move: str) -> bool:
        name = f"available {move}"
        return name not in self.program.routines or bool(self.call(name)[0])

    def require_available(self, move: str) -> None:
        if not self.available(move):
            needs = self.game.rules.moves[Source(move)].available
            refusal = Refusal(f"`{move}` is not available now", f"it needs `{needs}`")
            raise RuleError(refusal, needs.span)

    def draw_field(self, owner: str, field: str, serials: Iterable[int] | None = None) -> None:
        """Draw this field for the records, by default all, that do not have it yet."""
        position = list(self.game.symbols.lists[owner].fields).index(field)
        for serial in self._names[f"t_{owner}"].serials if serials is None else serials:
            if runtime.row_of(self._names[f"t_{owner}"], serial)[position] is Missing.UNDRAWN:
                self.call(f"draw {owner}.{field}", serial)

    def hidden(self, owner: str, field: str, serial: int) -> bool:
        name = f"hidden {owner}.{field}"
        return name in self.program.routines and bool(self.run(name, {"record": serial})[ANSWER])

    def reveal(self) -> None:
        """Draw every field that players can now see."""
        for owner, symbol in self.game.symbols.lists.items():
            for serial in self._names[f"t_{owner}"].serials if symbol.drawn else ():
                for field in symbol.fields:
                    if field in symbol.drawn and not self.hidden(owner, field, serial):
                        self.draw_field(owner, field, [serial])

    def open_turn(self) -> None:
        if (turn := self.game.rules.turn) and turn.before:
            self.run(turn.before)

    def make_move(self, name: str, inputs: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """Make a move in an open turn, and close the turn unless the move is free."""
        move = self.game.rules.moves[Source(name)]
        self.require_available(name)
        results = self.run(name, inputs)
        if not move.free and (turn := self.game.rules.turn) and turn.after:
            self.run(turn.after)
        return results

    def _define(self, name: str) -> Any:
        for needed in {name, *self.program.effects(name).calls} - self._functions.keys():
            _compiled(self.program, needed, self._style).define_in(self._names)
            self._functions[needed] = self._names[_function_name(needed)]
        self._names.update(self._watchers)
        return self._functions[name]


class _RowWatcher:
    def __init__(self, table: LookupTable, site: Site, events: Events) -> None:
        self.table, self.site, self.events = table, site, events

    def __getitem__(self, key: Any) -> int:
        position = self.table.positions[key]
        self.events.append((self.site, position))
        return position


def _takes_defaults(answerer: Answerer) -> bool:
    return (type(answerer).choice, type(answerer).words) == (Answerer.choice, Answerer.words)


def _compiled(program: Program, name: str, style: Style) -> CompiledCode:
    routine = program.routines[name]
    if (routine, style) not in program.caches:
        program.caches[routine, style] = _FunctionWriter(program, style).function(routine)
    code: CompiledCode = program.caches[routine, style]
    return code


def _function_name(name: str) -> str:
    return "p_" + "".join(c if c.isascii() and c.isalnum() else f"_{ord(c):x}_" for c in name)


class _FunctionWriter(PythonWriter):
    def __init__(self, program: Program, style: Style) -> None:
        super().__init__(program)
        self.style = style

    def function(self, routine: Routine) -> CompiledCode:
        inputs = [f"v_{name}" for name in routine.takes]
        results = [f"v_{name}" for name in routine.returns]
        written = set(results).union(*map(writes, walk(routine.body)))
        state = sorted(name for name in written if name.startswith("t_"))
        unset = sorted(name for name in written - {*state, *inputs} if not name[2:].isdecimal())
        calls = self.program.effects(routine.name).calls
        with self.indented(f"def {_function_name(routine.name)}({', '.join(inputs)}):"):
            self.line(f"global {', '.join(['depth', *state])}")
            if unset:
                self.line(" = ".join([*unset, "None"]))
            if calls or cost_of(routine.body) > 10:
                self.line(f"tick({cost_of(routine.body)})", routine.span)
            if routine.name in calls:
                self.line("depth += 1")
                self.line(f"if depth > {MAX_CALL_DEPTH}: raise too_deep()", routine.span)
            self.block(routine.body)
            if routine.name in calls:
                self.line("depth -= 1")
            self.line(f"return {tuple_of(results)}")
        return self.compiled()

    def ask(self, statement: Ask) -> None:
        site, target, span = statement.site, statement.target, statement.span
        where = self.program.constant(site)
        if site.role == "roll":
            self.line(f"dice = {statement.arguments[0]}", span)
            self.line(f"throw = ask_roll({where}, dice)", span)
            self.line(f"{target} = throw[{int(site.faces)}]")
            self.log(Log(site, "(dice, throw)", span))
        elif site.role != "draw" and self.style == "unattended":
            self.line(f"{target} = {statement.arguments[1]}", span)
        else:
            self.line(
                f"{target} = ask_{site.role}({where}, {', '.join(statement.arguments)})", span
            )
            self.log(Log(site, target, span))

    def call(self, statement: Call) -> None:
        ours = {theirs: name for name, theirs in statement.results}
        returns = self.program.routines[statement.routine].returns
        targets = tuple_of(ours.get(f"v_{name}", "_") for name in returns)
        call = f"{_function_name(statement.routine)}({', '.join(statement.arguments)})"
        self.line(f"{targets} = {call}" if ours else call, statement.span)

    def log(self, statement: Log) -> None:
        if self.style == "logging":
            site = self.program.constant(statement.site)
            self.line(f"log(({site}, {statement.code}))", statement.span)
