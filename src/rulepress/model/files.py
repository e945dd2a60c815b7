"""The shape of whole files. Any YAML file of a game may hold any section of Sections."""

from typing import Annotated

from pydantic import Field

from rulepress.model.accepted import ShortAcceptance
from rulepress.model.base import NOTHING, Conditional, Shorthand, Spec, Written, about
from rulepress.model.design import Design
from rulepress.model.examples import Example
from rulepress.model.policies import Policy
from rulepress.model.rules import (
    Character,
    Move,
    Numbers,
    RecordList,
    Ruling,
    ShortLabel,
    ShortProcedure,
    ShortTrack,
    Table,
    Turn,
    Words,
)
from rulepress.model.sheets import Sheet

#: The version of the game format that this release reads and writes.
FORMAT = 1


class Sections(Spec):
    numbers: Numbers = about("Named numbers and dice for the whole game.", {})
    sets: dict[Written, list[Written]] = about("Named lists of words.", {})
    labels: dict[Written, ShortLabel] = about("How words and names are printed.", {})
    tracks: dict[Written, ShortTrack] = about("The values that change in play.", {})
    lists: dict[Written, RecordList] = about("Lists of records that change in play.", {})
    tables: dict[Written, Table] = about("Tables to look up or roll on.", {})
    procedures: dict[Written, ShortProcedure] = about("Rules that other rules call.", {})
    moves: dict[Written, Move] = about("What a player can do.", {})
    turn: Turn | None = about("What happens around each move.", None)
    setup: Written = about("The procedure that makes a new character.", NOTHING)
    characters: dict[Written, Character] = about("Ready-made characters.", {})
    rulings: dict[Written, Ruling] = about("Decisions on what the original left open.", {})
    examples: dict[Written, Example] = about("Worked examples, replayed at each build.", {})
    policies: dict[Written, Policy] = about("Ways to play, for simulation.", {})
    accept: dict[Written, ShortAcceptance] = about("Findings of `check` that may stand.", {})
    sheets: dict[Written, Sheet] = about("Printable play aids.", {})


class RulesFile(Sections, Conditional):
    """A file beside game.yaml. Its `when` keeps or leaves out all that it holds."""


class Option(Spec):
    choices: list[Written] = about("Its values, the default first.", min_length=1)
    title: Written = about("Its name in the book; by default made from its key.", NOTHING)
    text: Written = about("What it changes.", NOTHING)
    when: Written = about("It matters only under these other options.", NOTHING)


class Info(Spec):
    """What only game.yaml holds."""

    format: int = about("The version of the game format.", FORMAT)
    title: Written = about("The book's title; by default made from the folder's name.", NOTHING)
    subtitle: Written = about("A line below the title.", NOTHING)
    authors: Words = about("Who wrote it.", [])
    version: Written = about("The version of the game, printed in the book.", NOTHING)
    blurb: Written = about("A few sentences for the back cover. Markdown.", NOTHING)
    credits: Written = about("The text of the credits page. Markdown.", NOTHING)
    design: Design = Field(default_factory=Design, description="How the book looks.")
    words: dict[Written, Written] = about("Replacements for words that rulepress adds.", {})
    options: dict[
        Written, Annotated[Option, Shorthand(items=lambda choices: {"choices": choices})]
    ] = about("Variants of the game, which change the rules and the book together.", {})


class GameFile(Sections, Info):
    """game.yaml: the book's facts, and any rules."""
