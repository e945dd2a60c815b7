"""Running compiled rules on one game state."""

from collections.abc import Callable, Collection, Iterable, Mapping
from sys import intern
from typing import Any

from rulepress.diagnostics import Source
from rulepress.engine.answerers import Answerer
from rulepress.engine.functions import Style, compiled, function_name
from rulepress.engine.state import Snapshot
from rulepress.language import runtime
from rulepress.language.compiled import Site
from rulepress.language.failures import OverLimit, Refusal, too_deep
from rulepress.language.program import Program
from rulepress.language.python import RuleError, blame
from rulepress.language.runtime import Missing
from rulepress.language.tables import LookupTable
from rulepress.model.compiler import ANSWER
from rulepress.model.game import Game

#: What happened, in order. `Site` says what each role's value is.
Events = list[tuple[Site, Any]]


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
        lookups: bool = False,
    ) -> None:
        """With `lookups`, the rows that rules only read are logged too."""
        self.game = game
        self.program = program or game.program
        self.events: Events = []
        # With nobody to ask and nothing to tell, a choice is just its default.
        unattended = not logging and _takes_defaults(answerer)
        self._style: Style = "logging" if logging else "unattended" if unattended else "silent"
        self.logs_lookups = lookups
        self.budget = runtime.Budget()
        self._steps_before = 0
        #: A limit on all of this machine's runs together.
        self.most_steps: int | None = None
        self._functions: dict[str, Callable[..., tuple[Any, ...]]] = {}
        if Machine not in self.program.caches:
            self.program.caches[Machine] = [intern(f"t_{name}") for name in self.program.slots]
        self._slots: list[str] = self.program.caches[Machine]
        # The state is the globals of the compiled functions, where Python reads it fastest.
        self._names = runtime.namespace(self.budget, game.symbols.show)
        # Lent as built-ins, since a copy would make each machine as large as the whole game.
        self._names["__builtins__"] = self.program.constants
        self._names.update(log=self.events.append, too_deep=too_deep)
        for name, site in _lookup_sites(self.program).items() if lookups else ():
            self._names[name] = _RowWatcher(self.program.lookups[name].table, site, self.events)
        self._standing_in: Iterable[str] = ()
        self.answerer = answerer
        self.state = state

    @property
    def state(self) -> Snapshot:
        return self.read(self._slots)

    @state.setter
    def state(self, state: Snapshot) -> None:
        self.write(self._slots, state)

    def read(self, slots: Collection[str]) -> tuple[Any, ...]:
        """Some of the tracks and lists, by their names in compiled code."""
        return tuple(map(self._names.__getitem__, slots))

    def write(self, slots: Iterable[str], values: Iterable[Any]) -> None:
        self._names.update(zip(slots, values, strict=True))

    @property
    def steps_taken(self) -> int:
        return self._steps_before + self.budget.spent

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

    def stand_in(self, stand_ins: Mapping[str, Callable[..., Any]]) -> None:
        """Have the rules call these in place of the routines, until this is called again."""
        own = {name: self.function(name) for name in (*self._standing_in, *stand_ins)}
        self._names.update((function_name(name), f) for name, f in {**own, **stand_ins}.items())
        self._standing_in = stand_ins

    def function(self, name: str) -> Callable[..., tuple[Any, ...]]:
        """The routine's own function, for use within a run."""
        return self._functions.get(name) or self._define(name)

    def run(self, name: str, inputs: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """Run a routine, asking for any input not given. Returns its results and inputs."""
        routine = self.program.routines[name]
        given = inputs or {}
        values = self.call(name, *[given.get(key, Missing.ASK) for key in routine.takes])
        return dict(zip(routine.returns, values, strict=True))

    def call(self, name: str, *arguments: Any) -> tuple[Any, ...]:
        function = self._functions.get(name) or self._define(name)
        budget = self.budget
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

    def make_move(self, name: str, inputs: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """Make a move in an open turn, and close the turn unless the move is free."""
        move = self.game.rules.moves[Source(name)]
        self.require_available(name)
        results = self.run(name, inputs)
        if not move.free and (turn := self.game.rules.turn) and turn.after:
            self.run(turn.after)
        return results

    def _define(self, name: str) -> Callable[..., tuple[Any, ...]]:
        for needed in {name, *self.program.effects(name).calls} - self._functions.keys():
            compiled(self.program, needed, self._style).define_in(self._names)
            self._functions[needed] = self._names[function_name(needed)]
        return self._functions[name]


class _RowWatcher:
    def __init__(self, table: LookupTable, site: Site, events: Events) -> None:
        self.table, self.site, self.events = table, site, events

    def __getitem__(self, key: Any) -> int:
        position = self.table.positions[key]
        self.events.append((self.site, position))
        return position


def _lookup_sites(program: Program) -> dict[str, Site]:
    """The same for every machine, so that their events can be compared."""
    sites: dict[str, Site] = program.caches.setdefault(_lookup_sites, {})
    for name in program.lookups.keys() - sites.keys():
        lookup = program.lookups[name]
        sites[name] = Site("lookup", lookup.table.name, "", lookup.span)
    return sites


def _takes_defaults(answerer: Answerer) -> bool:
    return (type(answerer).choice, type(answerer).words) == (Answerer.choice, Answerer.words)
