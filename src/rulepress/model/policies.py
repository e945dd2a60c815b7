"""A policy: how a simulated player picks moves and answers choices."""

from typing import Annotated, Any

from rulepress.model.base import NOTHING, Conditional, Described, Shorthand, Stated, Written, about


class Preference(Conditional):
    move: Written = about("The move to make, if it is available.")
    if_: Written = about("Make it only while this holds.", NOTHING, alias="if")


def _named_by_themselves(items: list[Any]) -> Any:
    return {item: item for item in items} if all(isinstance(i, str) for i in items) else items


class Policy(Described):
    character: Written = about("Who plays. Without one, the game's `setup` makes one.", NOTHING)
    start: dict[Written, Stated] = about("Tracks and lists at the start.", {})
    turns: int = about("How many turns a game lasts at most.", 20, ge=1, le=100_000)
    until: Written = about("End a game early once this holds.", NOTHING)
    moves: list[Annotated[Preference, Shorthand(scalar=lambda move: {"move": move})]] = about(
        "Each turn, the first of these that applies is made."
    )
    choose: dict[Written, Written] = about(
        "Expressions that answer inputs and choices, by name. The rest take their defaults.", {}
    )
    report: Annotated[dict[Written, Written], Shorthand(items=_named_by_themselves)] = about(
        "Expressions to measure at the end of each game, by name or as a list.", {}
    )
