"""Rules after compiling: a few kinds of statement around pieces of Python.

In those pieces a procedure's variable is `v_NAME`, a track or list is `t_NAME`, and anything
that an author wrote other than a name or a number is a constant `K0`, `K1`… kept outside the code.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from rulepress.diagnostics import Span
from rulepress.language.kinds import NONE, Kind

Role = Literal[
    "roll", "draw", "choice", "words",
    "enter", "leave", "step", "input", "value", "outcome", "row", "lookup", "note",
    "track", "add", "remove", "field",
]  # fmt: skip


class Site(Struct, frozen=True, eq=False):
    """A place in the rules that asks a question or reports an event.

    What the log holds for each role:

    roll                    (Dice, Throw)
    draw, choice, words     the answer
    enter, leave, step      None; a step's `detail` is the Step and the `numbers` that it sees
    input, value            the variable's new value
    outcome, row            the outcome's key; the position of the row applied in the table `name`
    lookup                  the position of a row that is read; logged only on request
    note                    the text
    track                   (word or None, before, after)
    add, remove             (serial, row) in the list `name`
    field                   (serial, before, after) of the field `detail`
    """

    role: Role
    name: str
    procedure: str
    span: Span
    kind: Kind = NONE
    #: For a roll: whether the rule looks at single dice, and not just at the total.
    faces: bool = False
    #: For a choice: the Input or the Step that asks, if one does.
    detail: Any = None
    #: For a choice whose options never change, those.
    options: Any = None
    #: For a field, where it stands in its record.
    position: int = 0


class Set(NamedTuple):
    target: str
    code: str
    span: Span


class Ask(NamedTuple):
    """`arguments` are the dice; or the options; or the options, the default and the prompt."""

    target: str
    site: Site
    arguments: tuple[str, ...]
    span: Span


class Call(NamedTuple):
    routine: str
    arguments: tuple[str, ...]
    #: Pairs of a variable of ours and the routine's variable that it receives.
    results: tuple[tuple[str, str], ...]
    span: Span


class Require(NamedTuple):
    test: str
    message: str
    span: Span


class Log(NamedTuple):
    site: Site
    code: str
    span: Span


class If(NamedTuple):
    test: str
    then: Block
    otherwise: Block
    span: Span


class While(NamedTuple):
    #: Runs before each test, for a test that rolls or calls.
    setup: Block
    test: str
    body: Block
    span: Span


class For(NamedTuple):
    target: str
    items: str
    body: Block
    span: Span


Statement = Set | Ask | Call | Require | Log | If | While | For
Block = list[Statement]

#: The code of an argument that the caller leaves out.
UNGIVEN = ("ASK", "DEFAULT")
_LOOPS = While, For
_VARIABLE = re.compile(r"\b[vt]_\w+")


def tuple_of(parts: Iterable[str]) -> str:
    """Code for a tuple of these pieces of code, also of one or of none."""
    return f"({''.join(f'{part}, ' for part in parts)})"


def variables_in(*code: str) -> set[str]:
    return set(_VARIABLE.findall(" ".join(code)))


def state_in(variables: set[str] | frozenset[str]) -> frozenset[str]:
    """The tracks and lists among these variables."""
    return frozenset(name for name in variables if name.startswith("t_"))


def walk(block: Block) -> Iterator[Statement]:
    for statement in block:
        yield statement
        # Not `match`, which takes several times as long to pass over a plain line.
        if type(statement) is If:
            yield from walk(statement.then + statement.otherwise)
        elif isinstance(statement, _LOOPS):
            yield from walk(statement.setup) if isinstance(statement, While) else ()
            yield from walk(statement.body)


def code_of(statement: Statement) -> tuple[str, ...]:
    """The code of the statement itself, apart from its blocks and its callee."""
    match statement:
        case Set() | Log():
            return (statement.code,)
        case If() | While():
            return (statement.test,)
        case For():
            return (statement.items,)
        case Require():
            return statement.test, statement.message
    return statement.arguments


def reads(statement: Statement) -> set[str]:
    return variables_in(*code_of(statement))


def writes(statement: Statement) -> set[str]:
    """The variables that the statement itself sets, apart from its blocks and its callee."""
    match statement:
        case Set() | Ask() | For():
            return {statement.target}
        case Call():
            return {ours for ours, _ in statement.results}
    return set()
