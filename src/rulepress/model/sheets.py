"""The shape of a play aid: pages of parts, or a deck of cards."""

from typing import Annotated, Any, Literal

from rulepress.diagnostics import Source, error
from rulepress.language.ranges import parse_range
from rulepress.model.base import NOTHING, Conditional, Described, Shorthand, Written, about
from rulepress.model.rules import NameOrList, Words

MAX_ROWS = 200

Look = Literal["scale", "boxes", "field"]
_LOOKS = "`scale` prints every value to mark one, `boxes` are ticked off, `field` is written in"


class Blank(Conditional):
    """A place to fill in."""

    title: Written = about("Its printed label; by default made from its key.", NOTHING)
    range: Written = about("The numbers to choose from, such as `1-3`.", NOTHING)
    of: NameOrList = about(
        "What it holds: `text`, `number`, `flag`, `row` (the row's number), `character` (the "
        "character's name), a list of words, or the name of a set, a table, a track or a "
        "list's field, as in `gear.uses`.",
        NOTHING,
    )
    as_: Look | None = about(f"How it is drawn: {_LOOKS}.", None, alias="as")
    width: float = about("Its share of the spare width, beside the others.", 1, ge=0.1, le=20)


def _blank(kind: Source) -> dict[str, Any]:
    return {"range": kind} if parse_range(kind) else {"of": kind} if kind else {}


def _labelled(labels: list[Any]) -> Any:
    """`[Name, Ship]` is short for `{Name: , Ship: }`."""
    if not all(isinstance(label, Source) for label in labels):
        return labels
    blanks: dict[Source, Any] = {}
    for label in labels:
        if label in blanks:
            raise error(f"`{label}` is here twice", label.span, "give each a label of its own")
        blanks[label] = {}
    return blanks


Blanks = Annotated[
    dict[Written, Annotated[Blank, Shorthand(scalar=_blank, items=lambda words: {"of": words})]],
    Shorthand(scalar=lambda label: {label: {}}, items=_labelled),
]


class Part(Conditional):
    """A piece of a sheet: a heading, text, and one of the keys from `write` to `parts`."""

    title: Written = about("A heading above it.", NOTHING)
    text: Written = about("Markdown, with values and rule blocks in `{{ }}`.", NOTHING)
    write: Blanks = about("Labelled places to fill in, side by side.", {})
    tracks: Words = about("Tracks to draw, such as `health` or `skill[ride]`.", [])
    list_: Written = about("A list, with a row for each record.", NOTHING, alias="list")
    grid: Blanks = about("The columns of a log that the rules know nothing of.", {})
    lines: int = about("This many ruled lines.", 0, ge=0, le=MAX_ROWS)
    columns: list[ShortPart] = about("Parts side by side.", [], max_length=6)
    parts: list[ShortPart] = about("Parts below each other.", [])

    as_: Look | None = about(f"How the tracks are drawn: {_LOOKS}.", None, alias="as")
    notes: Written = about("A table that annotates the tracks' numbers or words.", NOTHING)
    large: bool = about("Draw the tracks large enough for tokens.", False)
    compact: bool = about("Draw the tracks small, in lines like those of `write`.", False)
    show: Blanks = about("The list's fields to print, in order; by default all.", {})
    rows: int = about("How many rows the list or grid has.", 5, ge=1, le=MAX_ROWS)
    panels: bool = about("Give each row a framed panel of its own.", False)
    across: int = about("How many blanks, tracks or panels stand in a line.", 0, ge=0, le=12)
    grow: bool = about("Add rows or lines to use up the room that is left.", False)
    flow: int = about("Run the text in this many columns.", 1, ge=1, le=3)
    width: float = about("Its share of the width, as one of `columns`.", 1, ge=0.1, le=20)
    new_page: bool = about("Start a page with this part.", False)
    name: Written = about("What the names of its form fields start with.", NOTHING)


ShortPart = Annotated[
    Part, Shorthand(scalar=lambda text: {"text": text}, items=lambda parts: {"parts": parts})
]


class Cards(Conditional):
    """One card, or one for each of some moves, procedures or rows."""

    moves: Words = about("A card for each of these moves or groups of moves, or `all`.", [])
    procedures: Words = about("A card for each of these procedures.", [])
    table: Written = about("A card for each row of this table.", NOTHING)
    title: Written = about("The title of a card of your own.", NOTHING)
    subtitle: Written = about("A line below the title.", NOTHING)
    text: Written = about("Markdown, with values and rule blocks in `{{ }}`.", NOTHING)
    parts: list[ShortPart] = about("Parts below the text, as on a sheet.", [])
    back: Written = about("The word on the back; by default the sheet's title.", NOTHING)
    copies: int = about("How many of each to print.", 1, ge=1, le=100)


class Sheet(Described):
    parts: list[ShortPart] = about("What stands on its pages, from the top.", [])
    pages: int = about("Shrink it to fit this many pages; by default it runs on.", 0, ge=0, le=50)
    type_size: float = about("The size of its text in points, before it shrinks.", 9, ge=7, le=14)
    brief: bool = about("Print rules without their line of inputs and their tags.", False)
    cards: list[Cards] = about("A deck of poker-size cards, in the place of `parts`.", [])
    backs: bool = about("Follow each page of cards with a page of their backs.", True)
