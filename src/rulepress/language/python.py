"""Turning compiled statements into Python functions that remember the author's lines."""

import ast
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from types import CodeType
from typing import Any

from rulepress.diagnostics import GameError, Problem, Span, error
from rulepress.language import runtime
from rulepress.language.compiled import Ask, Block, Call, For, If, Log, Require, Set, While, walk
from rulepress.language.failures import RuleFailure, too_deep
from rulepress.language.program import Program

_SPANS = "__spans__"
_files = count()
# Python warns of `[1, 2][none]` in its own terms. Running the line explains it in the author's.
warnings.filterwarnings("ignore", category=SyntaxWarning, module=r"<(rules \d+|constant)>")


class RuleError(GameError):
    """A rule failed while it ran."""

    def __init__(self, failure: RuleFailure, span: Span | None) -> None:
        super().__init__(Problem(failure.message, span, failure.hint))
        self.failure = failure

    def __reduce__(self) -> tuple[Any, ...]:
        return GameError, tuple(self.problems)


class PythonWriter:
    """Writes the statements that only compute. Subclasses say how to ask, call and log."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.lines: list[str] = []
        self.spans: list[Span | None] = []
        self.depth = 0

    def line(self, code: str, span: Span | None = None) -> None:
        self.lines.append(" " * self.depth + code)
        self.spans.append(span)

    @contextmanager
    def indented(self, header: str, span: Span | None = None) -> Iterator[None]:
        self.line(header, span)
        self.depth += 1
        written = len(self.lines)
        yield
        if len(self.lines) == written:
            self.line("pass")
        self.depth -= 1

    def block(self, block: Block) -> None:
        for statement in block:
            span = statement.span
            match statement:
                case Log():
                    self.log(statement)
                case Set():
                    self.line(f"{statement.target} = {statement.code}", span)
                case Require():
                    self.line(
                        f"if not ({statement.test}): raise Refusal({statement.message})", span
                    )
                case If():
                    self._branches(statement)
                case While():
                    with self.indented("while True:"):
                        self.line(f"tick({cost_of(statement.setup + statement.body)})", span)
                        self.block(statement.setup)
                        self.line(f"if not ({statement.test}): break", span)
                        self.block(statement.body)
                case For():
                    items = f"each({statement.items}, {cost_of(statement.body)})"
                    with self.indented(f"for {statement.target} in {items}:", span):
                        self.block(statement.body)
                case Ask():
                    self.ask(statement)
                case Call():
                    self.call(statement)

    def _branches(self, statement: If, keyword: str = "if") -> None:
        with self.indented(f"{keyword} {statement.test}:", statement.span):
            self.block(statement.then)
        match statement.otherwise:
            case [If() as chained]:
                self._branches(chained, "elif")
            case [_, *_]:
                with self.indented("else:"):
                    self.block(statement.otherwise)

    def ask(self, statement: Ask) -> None:
        raise NotImplementedError

    def call(self, statement: Call) -> None:
        raise NotImplementedError

    def log(self, statement: Log) -> None:
        raise NotImplementedError

    def compiled(self, rewrite: Callable[[ast.Module], ast.Module] | None = None) -> CompiledCode:
        name = f"<rules {next(_files)}>"
        try:
            source = "\n".join(self.lines)
            code = compile(rewrite(ast.parse(source)) if rewrite else source, name, "exec")
            return CompiledCode(code, self.spans)
        except (SyntaxError, RecursionError, MemoryError) as failure:
            near = [span for span in self.spans[: getattr(failure, "lineno", 0)] if span]
            message = "this rule is nested past the limit of what can be compiled"
            raise error(message, near[-1] if near else None, "move a part to a procedure") from None


def cost_of(block: Block) -> int:
    """What running the block costs, in steps."""
    return max(1, sum(not isinstance(statement, Log) for statement in walk(block)) // 3)


class CompiledCode:
    def __init__(self, code: CodeType, spans: list[Span | None]) -> None:
        self.code = code
        self.spans = spans

    def define_in(self, names: dict[str, Any]) -> None:
        names.setdefault(_SPANS, {})[self.code.co_filename] = self.spans
        exec(self.code, names)


def place_of(caught: Exception) -> Span | None:
    """The innermost line of the author's that was running."""
    span = None
    trace = caught.__traceback__
    while trace:
        frame = trace.tb_frame
        if spans := frame.f_globals.get(_SPANS, {}).get(frame.f_code.co_filename):
            span = spans[trace.tb_lineno - 1] or span
        trace = trace.tb_next
    return span


def blame(caught: Exception) -> Exception:
    """What to raise for an exception that came out of compiled rules."""
    span = place_of(caught)
    if isinstance(caught, RecursionError):
        caught = too_deep()
    failure = runtime.as_failure(caught) if span or isinstance(caught, RuleFailure) else None
    return RuleError(failure, span) if failure else caught
