"""The shape of the rules: tracks, lists, tables, procedures and moves."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, PlainValidator, WithJsonSchema

from rulepress.diagnostics import Source
from rulepress.language.ranges import parse_range
from rulepress.model.base import (
    NOTHING,
    Conditional,
    Described,
    Shorthand,
    Spec,
    Stated,
    Written,
    about,
    as_scalar,
)
from rulepress.model.design import Tone

Words = Annotated[list[Written], Shorthand(scalar=lambda word: [word])]
NameOrList = Annotated[
    Source | list[Source],
    PlainValidator(
        lambda value: [*map(as_scalar, value)] if isinstance(value, list) else as_scalar(value)
    ),
    WithJsonSchema({"type": ["string", "array"]}),
]
Numbers = dict[Written, Written]

_OF = (
    "What it holds: a list of words or numbers, the name of a set, table or list, "
    "or `number`, `flag`, `text` or `dice`."
)
_NUMBERS = "Named numbers and dice, shared by `text` and `do`."


class Slot(Described):
    """A named value: an input, a result or a field."""

    range: Written = about("The numbers it may hold, such as `1-3`, `-2..2` or `0+`.", NOTHING)
    of: NameOrList = about(_OF, NOTHING)


class Input(Slot):
    default: Written = about("The answer when none is given. An expression.", NOTHING)
    max: Written = about("Offer no number above this. An expression.", NOTHING)
    allow: Written = about("Offer only the answers for which this holds.", NOTHING)
    count: int = about("Pick this many different answers, in order.", 1, ge=1, le=100)


class RecordField(Slot):
    default: Written = about("Its value when `add` gives none.", NOTHING)
    draw: Written = about("Works out its value when it is first read or shown.", NOTHING)
    hidden: Written = about("Players do not see it while this holds.", NOTHING)
    quiet: bool = about("Play does not mention it; with `hidden`, only while it hides.", False)


def _slot(kind: Source) -> dict[str, Any]:
    return {"range": kind} if parse_range(kind) else {"of": kind}


_SLOT = Shorthand(scalar=_slot, items=lambda words: {"of": words})


class Track(Described):
    start: Written = about("Its first value; by default 0, or the first of its words.", NOTHING)
    min: Written = about("It never falls below this. May name another track.", NOTHING)
    max: Written = about("It never rises above this. May name another track.", NOTHING)
    per: Written = about("Keep one value for each word of this set or table.", NOTHING)
    of: NameOrList = about(_OF, NOTHING)
    signed: bool = about("Print it with its sign, as in +2.", False)
    quiet: bool = about("It is bookkeeping: examples and play do not tell its changes.", False)


def _track(written: Source) -> Any:
    found = parse_range(written)
    if found is None:
        return {"of": written} if written.isidentifier() else written
    if found.size == 1:
        return {"start": written}
    ends = {"min": found.low, "max": found.high}
    return {key: Source(str(end), written.span) for key, end in ends.items() if end is not None}


ShortTrack = Annotated[Track, Shorthand(scalar=_track, items=lambda words: {"of": words})]


class RecordList(Described):
    fields: dict[Written, Annotated[RecordField, _SLOT]] = about(
        "What each record holds. The first field names the record."
    )


class Row(Conditional):
    """A table row. Further keys give its cells, by their column's name."""

    model_config = ConfigDict(extra="allow")

    cells: list[Written] = about("Its cells after the key, in column order.", [])
    text: Written = about("What applying the row does, in words.", NOTHING)
    do: Written = about("The rule lines that `apply` or `roll` run for this row.", NOTHING)
    numbers: Numbers = about(_NUMBERS, {})
    added: bool = about("Mark this in the book as an addition to the original game.", False)


_ROW = Shorthand(scalar=lambda cell: {"cells": [cell]}, items=lambda cells: {"cells": cells})


class Table(Described):
    columns: list[Written] = about("The headings, the key's column first.", [])
    roll: Written = about("The dice that pick a row.", NOTHING)
    numbers: Numbers = about(_NUMBERS, {})
    rows: dict[Written, Annotated[Row, _ROW]] = about(
        "Rows by their key: a word, a number, or a range such as `3-4`, `5+` or `..4`."
    )


def _options(items: list[Any]) -> Any:
    """A list of choices that change nothing: each is a word, or else the words to print."""
    if not all(isinstance(item, Source) and "=" not in item for item in items):
        return items
    return {item: {} if item.isidentifier() else {"text": item} for item in items}


class Step(Described):
    """A piece of a rule. It runs do, steps, roll, a `do` written below that, outcomes, choose."""

    if_: Written = about("Run this step only if this holds.", NOTHING, alias="if")
    numbers: Numbers = about(_NUMBERS, {})
    do: Written = about("Rule lines.", NOTHING)
    steps: list[ShortStep] = about("Steps, in order.", [])
    roll: Written = about("Dice, a table, or a procedure whose results become ours.", NOTHING)
    by: Written = about("What picks the outcome; by default the roll's first result.", NOTHING)
    outcomes: dict[Written, ShortStep] = about("What happens for each word or range.", {})
    choose: Annotated[dict[Written, ShortStep], Shorthand(items=_options)] = about(
        "The player picks one; the first by default.", {}
    )
    name: Written = about("What examples and policies call this choice.", Source("choice"))


def _plain_step(written: Source) -> dict[str, Source]:
    """No rule line ends as a sentence does, and one that is mistyped so still has its `=`."""
    is_sentence = re.search(r"[.?!…。][\"'”’*]?$", written) and not re.search(r"=|\w\(|#", written)
    return {"text" if is_sentence else "do": written}


_STEP = Shorthand(scalar=_plain_step, items=lambda steps: {"steps": steps})
ShortStep = Annotated[Step, _STEP]


def steps_of(step: Step) -> Iterator[Step]:
    """A step and all those within it."""
    yield step
    for inner in (*step.steps, *step.outcomes.values(), *step.choose.values()):
        yield from steps_of(inner)


class Procedure(Step):
    takes: dict[Written, Annotated[Input, _SLOT]] = about("Its inputs, in order.", {})
    gives: dict[Written, Annotated[Slot, _SLOT]] = about("Its results, the main one first.", {})
    marker: Literal["number", "bullet", "check"] = about("How its steps are listed.", "number")


ShortProcedure = Annotated[Procedure, _STEP]


class Move(Procedure):
    """A procedure that a player may pick."""

    group: Written = about("A word that gathers moves in menus and in the book.", NOTHING)
    available: Written = about("The move is on offer only while this holds.", NOTHING)
    free: bool = about("The move does not take a turn.", False)


class Turn(Conditional):
    before: Written = about("The procedure that opens each turn.", NOTHING)
    after: Written = about("The procedure that closes each turn.", NOTHING)


class Label(Spec):
    text: Written = about("How the word is printed.", NOTHING)
    tone: Tone = about("Its colour as an outcome.", "neutral")


ShortLabel = Annotated[Label, Shorthand(scalar=lambda text: {"text": text})]


class Character(Described):
    has: dict[Written, Stated] = about("Values of tracks, and records of lists, by name.", {})


class Ruling(Conditional):
    title: Written = about("What it is about; by default made from its key.", NOTHING)
    unclear: Written = about("What the original left open.")
    decided: Written = about("What this edition does.")
    why: Written = about("The reason.")
