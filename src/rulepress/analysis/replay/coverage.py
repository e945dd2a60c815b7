"""Which outcomes, and which rows of tables, the worked examples show."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rulepress.analysis.replay import Replay
from rulepress.diagnostics import Source, Span
from rulepress.language.compiled import variables_in
from rulepress.model.game import Game
from rulepress.model.rules import steps_of


class Case(NamedTuple):
    #: `outcome` or `row`.
    kind: str
    #: The name of its move, procedure or table.
    owner: str
    key: Source
    shown: bool


def coverage(game: Game, replays: Iterable[Replay]) -> list[Case]:
    """Every outcome, and every row that a number or a roll picks or that has lines to run.

    An example shows one only if all the dice that fit the example lead there. The replays must
    have been made with `lookups`.
    """
    # Places, unlike objects, are the same under an example's own options.
    shown = {span for replay in replays for span in _places_shown(replay)}
    cases = [
        Case("outcome", name, key, key.span in shown)
        for name, procedure in game.routines.items()
        for step in steps_of(procedure)
        for key in step.outcomes
    ]
    lookups = game.program.lookups.values()
    read = {lookup.table for lookup in lookups if variables_in(lookup.key)}
    rolled = {lookup.table for lookup in lookups if lookup.rolled}
    for name, table in game.symbols.tables.items():
        for row in table.rows if table in read else ():
            if row.range or table.acts or table in rolled:
                cases.append(Case("row", name, row.key, row.key.span in shown))
    return cases


def _places_shown(replay: Replay) -> Iterator[Span]:
    tables = replay.game.symbols.tables
    for site, value in (event for step in replay.steps for event in step.events):
        if site.role == "outcome":
            yield site.span
        elif site.role in ("row", "lookup") and site.name in tables:
            # Reading a word's cell does not show what its row does.
            row = tables[site.name].rows[value]
            if site.role == "row" or row.range:
                yield row.key.span
