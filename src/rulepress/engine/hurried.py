"""A machine for thousands of runs that nobody watches, which is slow to start and quick to run."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Any

from rulepress.engine import open_lists
from rulepress.engine.answerers import Answerer
from rulepress.engine.machine import Machine
from rulepress.engine.state import Snapshot
from rulepress.engine.trimming import trimmed
from rulepress.language.compiled import Site
from rulepress.language.dice import Dice, Throw
from rulepress.language.program import Program
from rulepress.language.python import blame
from rulepress.language.runtime import between, up_to
from rulepress.language.values import Records
from rulepress.model.game import Game

_MOST_RECALLED = 1_000
_MOST_REMEMBERED = 100


class HurriedMachine(Machine):
    """It gives the values, failures and steps of a plain one, whose choices take their defaults.

    Only the `roots` can be run, and its rolls are bound to the first answerer.
    """

    def __init__(
        self, game: Game, answerer: Answerer, state: Snapshot, program: Program, *roots: str
    ) -> None:
        self._lists = [f"t_{name}" for name in game.symbols.lists]
        super().__init__(game, answerer, state, logging=False, program=trimmed(program, roots))
        assert self._style == "unattended"
        self._style = "hurried"
        self._add_helpers()

    def read(self, slots: Collection[str]) -> tuple[Any, ...]:
        lists = {slot: open_lists.closed(self._names[slot]) for slot in self._lists}
        return tuple(map(lists.get, slots, super().read(slots), strict=True))

    def write(self, slots: Iterable[str], values: Iterable[Any]) -> None:
        super().write(slots, values)
        for slot in self._lists:
            if type(records := self._names[slot]) is Records:
                self._names[slot] = open_lists.opened(records)

    def repeat(self, times: int, state: Snapshot, name: str, *arguments: Any) -> list[list[Any]]:
        """For each result, its values in many calls, each from the same state."""
        function, budget = self.function(name), self.budget
        self.state, self._names["depth"] = state, 0
        changed = self.program.effects(name).writes
        start = self.read(changed)
        # One flat list, since thousands of tuples would keep the garbage collector busy.
        values: list[Any] = []
        try:
            for _ in range(times):
                budget.left = budget.limit
                if changed:
                    self.write(changed, start)
                values += function(*arguments)
        except Exception as caught:
            raise blame(caught) from None
        width = len(self.program.routines[name].returns)
        return [values[at::width] for at in range(width)]

    def _add_helpers(self) -> None:
        """Add what `shortcuts` need to the globals of compiled code."""
        names, budget = self._names, self.budget
        recalled: dict[tuple[Any, ...], tuple[Any, int]] = {}

        def recall(key: tuple[Any, ...]) -> tuple[Any, int] | None:
            """A value and its cost, which is paid again."""
            known = recalled.get(key)
            if known and known[1] <= budget.left:
                budget.left -= known[1]
                return known
            return None

        def keep(key: tuple[Any, ...], left: int, value: Any) -> tuple[Any, int]:
            if len(recalled) == _MOST_RECALLED:
                recalled.clear()
            known = recalled[key] = value, left - budget.left
            return known

        def bind_roll(name: str, site: Site, dice: Dice) -> None:
            def first() -> Throw:
                thrower = names[name] = self.answerer.thrower(site, dice)
                return thrower()

            names[name] = first

        # Not those that take a list: as a key, `[false, true]` is the same as `[0, 1]`.
        pure: list[Any] = [between, up_to]
        remembered = [lru_cache(_MOST_REMEMBERED, typed=True)(function) for function in pure]
        in_place = [open_lists.with_record, open_lists.without_record, open_lists.field_if_any]
        functions: list[Any] = [recall, keep, bind_roll, *remembered, *in_place]
        names.update({function.__name__: function for function in functions}, budget=budget)
