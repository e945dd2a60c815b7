"""What a step's `roll` names, and the results that a procedure has without declaring them."""

import ast
from collections.abc import Container

from rulepress.diagnostics import Source
from rulepress.language.calls import FUNCTIONS, called
from rulepress.language.kinds import NUMBER, one_of
from rulepress.language.parse import parse
from rulepress.language.ranges import Range, parse_range
from rulepress.language.symbols import Domain, Signature, Symbols
from rulepress.model.rules import Move, Procedure, steps_of

#: What plain dice under `roll` come to.
TOTAL = "total"
#: The key of the outcome that a move came to.
OUTCOME = "outcome"


def rolls_dice(roll: Source, symbols: Symbols, numbers: Container[str]) -> bool:
    """Whether `roll` holds dice or a sum, rather than a procedure or a table."""
    written = parse(roll).expression
    if isinstance(written, ast.Name):
        named = written.id in symbols.numbers or written.id in numbers
        return named and written.id not in symbols.procedures
    return not isinstance(written, ast.Call) or called(written) in FUNCTIONS


def is_free(name: str, symbols: Symbols) -> bool:
    """Whether a variable of this name would hide nothing."""
    return all(name not in used for used in (symbols.tracks, symbols.lists, symbols.numbers))


def with_implied_results(
    procedure: Procedure, signature: Signature, ours: Container[str], symbols: Symbols
) -> Signature:
    """`ours` are the variables that its lines set."""
    gives, numbers = dict(signature.gives), signature.numbers
    rolls = (step.roll for step in steps_of(procedure) if step.roll)
    if is_free(TOTAL, symbols) and any(rolls_dice(roll, symbols, numbers) for roll in rolls):
        gives.setdefault(TOTAL, Domain(NUMBER, Range(None, None)))
    ranges = {str(key): parse_range(key) for key in procedure.outcomes}
    undeclared = isinstance(procedure, Move) and ranges and not procedure.gives
    free = is_free(OUTCOME, symbols) and OUTCOME not in (*gives, *signature.takes, *numbers)
    # A word that the roll gives says as much as the outcome would.
    if undeclared and free and OUTCOME not in ours and (all(ranges.values()) or not gives):
        gives = {OUTCOME: Domain(one_of(tuple(ranges)), tuple(ranges)), **gives}
        for key, found in ranges.items():
            if found and found.size != 1:
                symbols.labels.setdefault(key, str(found))
        return Signature(signature.takes, gives, numbers, names_outcome=True)
    return Signature(signature.takes, gives, numbers)
