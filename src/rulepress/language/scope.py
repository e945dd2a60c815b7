"""What is known while one routine is being compiled."""

import ast
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from msgspec import Struct, field

from rulepress.diagnostics import GameError, Problems, Source, Span, error, suggest
from rulepress.language import runtime
from rulepress.language.compiled import Block, If, Log, Role, Set, Site, variables_in, walk, writes
from rulepress.language.kinds import NONE, Kind, kind_of
from rulepress.language.parse import parse
from rulepress.language.program import Program
from rulepress.language.slips import FUNCTION_HINTS
from rulepress.language.symbols import Symbols

_NO_LINES = parse(Source(""))


class Expr(NamedTuple):
    """A compiled expression. Whatever it rolls, asks or calls has been emitted before it."""

    code: str
    kind: Kind

    @property
    def fixed(self) -> bool:
        return "_" not in self.code or not variables_in(self.code)


class _Setting(Struct):
    scope: Scope
    changes: dict[str, Any]
    before: dict[str, Any] = field(default_factory=dict)

    def __enter__(self) -> Block:
        self.before = {name: getattr(self.scope, name) for name in self.changes}
        self.scope.__dict__.update(self.changes)
        return self.scope.block

    def __exit__(self, *failure: object) -> None:
        self.scope.__dict__.update(self.before)


class located(Struct):
    """In a `with`: report a rule's failure in the block as a problem at this place."""

    span: Span

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, caught: BaseException | None, trace: object) -> None:
        if isinstance(caught, Exception) and (failure := runtime.as_failure(caught)):
            raise error(failure.message, self.span, failure.hint) from None


class Scope:
    def __init__(self, symbols: Symbols, program: Program, name: str = "") -> None:
        self.symbols = symbols
        self.program = program
        self.name = name
        self.problems = Problems()
        self.troubled = False
        self.block: Block = []
        self.variables: dict[str, Kind] = {}
        #: The variables whose kind is set by `takes` or `gives`.
        self.declared: set[str] = set()
        #: The variables that hold single dice rather than their sum.
        self.pools: set[str] = set()
        #: The variables that hold what dice showed, and whether their line said `roll`.
        self.thrown: dict[str, bool] = {}
        self.read: set[str] = set()
        self.assigned_at: dict[str, Span] = {}
        #: What an earlier pass found the variables that start as `none` or `[]` to hold.
        self.foreseen: dict[str, Kind] = {}
        self.learned: set[str] = set()
        #: Inputs that this routine only hands on to the procedure that it rolls.
        self.passing: set[str] = set()
        #: Names that stand for an expression: comprehension variables and the like.
        self.aliases: dict[str, Expr] = {}
        #: The record whose fields can be named by themselves.
        self.record: Expr | None = None
        self.numbers: Sequence[Mapping[Source, Source]] = ()
        #: Expressions that take the place of the defaults of choices, by their name.
        self.policy: Mapping[str, Source] = {}
        #: In a book's text and in `numbers` there is no game in progress.
        self.constant = False
        #: Whether arithmetic on dice makes new dice, instead of rolling them.
        self.keeps_dice = False
        #: The variable being assigned, which names the questions on its line.
        self.naming = ""
        #: The step whose outcome's key is the routine's result.
        self.names_outcome: object = None
        self.loops = 0
        self.resolving: tuple[int, ...] = ()
        self.parsed = _NO_LINES
        self._temporaries = 0

    def setting(self, **changes: Any) -> AbstractContextManager[Block]:
        """Change these attributes during a `with`, which gives the block to emit into."""
        return _Setting(self, changes)

    def nested(self) -> AbstractContextManager[Block]:
        """Emit into a new block."""
        return _Setting(self, {"block": []})

    def span(self, node: ast.AST) -> Span:
        return self.parsed.span(node)

    def fail(self, node: ast.AST, message: str, hint: str = "") -> GameError:
        return error(message, self.span(node), hint)

    def unknown(self, name: str, span: Span, what: str, known: Sequence[str]) -> GameError:
        if name in self.symbols.broken:
            return self.quiet_failure()
        self.symbols.refuse_if_left_out(name, span)
        hint = FUNCTION_HINTS.get(name) if what.endswith("function") else ""
        hint = hint or suggest(name, known, _HINTS.get(what, ""))
        return error(f"there is no {what} `{name}`", span, hint)

    def part_hint(self, word: str) -> str:
        """For a word where its value in a track is meant."""
        owners = [f"`{name}[{word}]`" for name, t in self.symbols.tracks.items() if word in t.per]
        return f"for its value, write {' or '.join(owners)}" if owners else ""

    def quiet_failure(self) -> GameError:
        """Gives up on a line whose fault lies in another, which has its own message."""
        self.troubled = True
        return GameError()

    def in_play(self, node: ast.AST, what: str, hint: str = "") -> None:
        if self.constant:
            raise self.fail(node, f"{what} only in play, so it cannot be used here", hint)

    def known(self, value: object, kind: Kind | None = None) -> Expr:
        return Expr(self.program.constant(value), kind or kind_of(value))

    def value(self, expr: Expr, span: Span) -> Any:
        """The value of a fixed expression."""
        constants = self.program.constants
        if expr.code in constants:
            return constants[expr.code]
        if expr.code.isdecimal():
            return int(expr.code)
        names = runtime.namespace(self.program.folding, self.symbols.show)
        code = compile(expr.code, "<constant>", "eval")
        names.update((name, constants[name]) for name in self.program.constants_in(expr.code))
        with located(span):
            return eval(code, names)

    def folded(self, expr: Expr, node: ast.AST) -> Expr:
        """The expression, worked out now if it is fixed."""
        return self.known(self.value(expr, self.span(node)), expr.kind) if expr.fixed else expr

    def temporary(self) -> str:
        self._temporaries += 1
        return f"v_{self._temporaries}"

    def skip_temporaries(self, block: Block) -> None:
        """Never reuse a temporary of this block."""
        names = {name[2:] for statement in walk(block) for name in writes(statement)}
        self._temporaries = max((int(name) for name in names if name.isdecimal()), default=0)

    def stored(self, expr: Expr, span: Span) -> Expr:
        """The expression's value at this point, whatever later lines change."""
        if expr.fixed or expr.code[2:].isdecimal():
            return expr
        name = self.temporary()
        self.block.append(Set(name, expr.code, span))
        return Expr(name, expr.kind)

    def site(self, role: Role, name: str, span: Span, kind: Kind = NONE, **more: Any) -> Site:
        return Site(role, str(name), self.name, span, kind, **more)

    def log(self, site: Site, code: str = "None") -> None:
        self.block.append(Log(site, code, site.span))

    def switch(self, position: str, blocks: Sequence[Block], span: Span) -> None:
        """Run the block at this position."""

        def halves(low: int, high: int) -> Block:
            if high - low == 1:
                return blocks[low]
            middle = (low + high) // 2
            first, second = halves(low, middle), halves(middle, high)
            return [If(f"{position} < {middle}", first, second, span)] if first or second else []

        if blocks:
            self.block += halves(0, len(blocks))


_HINTS = {
    "name": "declare it as a track, an input or a number, or put text in quotes",
    "procedure or function": "declare it under `procedures`",
}
