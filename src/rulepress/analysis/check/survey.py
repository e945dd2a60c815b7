"""What can be told of a game's lookups, outcomes and calls by reading, before any search."""

from rulepress.analysis.check.bounds import Bounds, bounds_of, variable_bounds
from rulepress.analysis.check.code import code_of
from rulepress.analysis.check.probes import ArgumentProbe, KeyProbe
from rulepress.analysis.check.tables import Rows, ends
from rulepress.language.compiled import UNGIVEN, Call, Log, walk
from rulepress.language.kinds import Kind
from rulepress.language.program import Routine
from rulepress.language.ranges import Range
from rulepress.language.symbols import Domain
from rulepress.language.tables import LookupTable
from rulepress.model.game import Game


class Survey:
    """One game's lookups, outcomes and calls, by routine."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.program = game.program
        self.rows: dict[LookupTable, Rows] = {}
        self.keys: dict[str, list[KeyProbe]] = {}
        self.outcomes: dict[str, list[Log]] = {}
        #: For each routine, the routines that call it, with their calls.
        self.calls: dict[str, list[tuple[Routine, Call]]] = {}
        self._arguments: dict[tuple[str, str], list[ArgumentProbe]] = {}
        self._variables: dict[str, dict[str, Bounds]] = {}
        for table in game.symbols.tables.values():
            self._rows(table)
        for routine in self.program.routines.values():
            self._read(routine)

    def _rows(self, table: LookupTable) -> Rows:
        if table not in self.rows:
            self.rows[table] = Rows(table)
        return self.rows[table]

    def _read(self, routine: Routine) -> None:
        keys = self.keys[routine.name] = []
        for statement in walk(routine.body):
            if isinstance(statement, Call):
                self.calls.setdefault(statement.routine, []).append((routine, statement))
            elif isinstance(statement, Log) and statement.site.role == "outcome":
                self.outcomes.setdefault(routine.name, []).append(statement)
            for code in code_of(statement):
                for name in dict.fromkeys(self.program.constants_in(code)):
                    if lookup := self.program.lookups.get(name):
                        place = routine.name, statement, code, lookup.span
                        keys.append(KeyProbe(*place, name, lookup, self._rows(lookup.table)))

    def callers(self, name: str) -> list[str]:
        """The routines that call this one, without those that it calls in turn."""
        inner = self.program.effects(name).calls
        names = dict.fromkeys(caller.name for caller, _ in self.calls.get(name, ()))
        return [caller for caller in names if caller not in inner]

    def needs_a_caller(self, name: str) -> bool:
        """Whether it takes dice that another rule has rolled, and so cannot run alone."""
        signature = self.game.symbols.procedures.get(name)
        takes = signature.takes.values() if signature else ()
        return any(domain.kind.pool and not domain.default for domain in takes)

    def _bounds(self, routine: str, code: str) -> Bounds:
        if routine not in self._variables:
            self._variables[routine] = variable_bounds(self.program.routines[routine])
        return bounds_of(code, self._variables[routine])

    def is_safe(self, probe: KeyProbe) -> bool:
        """Whether the lookup is sure of a row, with no need to search."""
        lookup = probe.lookup
        return lookup.rolled or (
            lookup.kind.numeric and probe.rows.covers(*self._bounds(probe.routine, lookup.key))
        )

    def knows_words(self, probe: KeyProbe) -> bool:
        """Whether the table has a row for every word that the key is declared or set to be."""
        key, routine = probe.lookup.key, self.program.routines[probe.routine]
        return _within(_variable_kind(routine, key) or probe.lookup.kind, probe.rows.words)

    def arguments(self, callee: str, name: str) -> list[ArgumentProbe]:
        """The calls that might give this input a value outside its range."""
        if (callee, name) not in self._arguments:
            signature = self.game.symbols.procedures.get(callee)
            found = self._arguments[callee, name] = []
            if signature and (domain := signature.takes[name]).values is not None:
                at = list(signature.takes).index(name)
                for caller, call in self.calls.get(callee, ()):
                    if not self._surely_fits(caller, call.arguments[at], domain):
                        place = caller.name, call, f"({call.arguments[at]},)", call.span
                        found.append(ArgumentProbe(*place, callee, name, domain))
        return self._arguments[callee, name]

    def _surely_fits(self, caller: Routine, code: str, domain: Domain) -> bool:
        if code in UNGIVEN or domain.kind.sort == "flag":
            return True
        if isinstance(domain.values, Range):
            (least, most), (low, high) = ends(domain.values), self._bounds(caller.name, code)
            return least <= low and high <= most
        kind = _variable_kind(caller, code)
        # The caller's own callers may break the range of an input that it hands on.
        if kind is None or (code[2:] in caller.takes and caller.name in self.calls):
            return False
        return _within(kind.item or kind, (domain.kind.item or domain.kind).words)


def _variable_kind(routine: Routine, code: str) -> Kind | None:
    return routine.variables.get(code[2:]) if code.startswith("v_") else None


def _within(kind: Kind, words: frozenset[str]) -> bool:
    return kind.sort == "word" and not kind.free and kind.words <= words
