"""Rule lines to Python's syntax tree, with dice as constants and the author's positions."""

import ast
import re
import warnings
from functools import lru_cache
from typing import Any

from msgspec import Struct

from rulepress.diagnostics import GameError, Source, Span, error
from rulepress.language.dice import NOTATION
from rulepress.language.limits import MAX_EXPRESSION_DEPTH, MAX_RULE_LENGTH
from rulepress.language.slips import find_slip

_STRING_OR_COMMENT = r"\"(?:[^\"\\\n]|\\.)*\"|'(?:[^'\\\n]|\\.)*'|#.*"
# `2d6!=7` compares; it does not explode.
_DICE = NOTATION.replace("(!?)", "(?:!(?!=))?")
_TOKENS = re.compile(rf"{_STRING_OR_COMMENT}|(?P<dice>(?<![\w.]){_DICE}(?!\w))|(?P<sign>[−–×\xa0])")
_SIGNS = {"−": "-", "–": "-", "×": "*", "\xa0": " "}
#: Looking for a slip takes time that grows faster than the line.
_LONGEST_EXPLAINED = 500
_PLACED = (ast.expr, ast.stmt, ast.keyword)

_Offsets = dict[ast.AST, tuple[int, int]]


class DiceLiteral(ast.expr):
    """Dice notation, such as `2d6`."""

    _fields = ()
    text: str


class Parsed(Struct, frozen=True):
    """The statements of a piece of source, and the way back to their places."""

    source: Source
    body: list[ast.stmt]
    #: Where each statement and expression starts and ends, at any depth.
    nodes: _Offsets

    @property
    def expression(self) -> ast.expr:
        match self.body:
            case [ast.Expr(value=value)]:
                return value
            case []:
                raise error("an expression is missing here", self.source.span)
        raise error(
            "expected one value or condition here, not a line that changes something",
            self.span(self.body[-1]),
            "to compare two values, write `==`",
        )

    def text(self, node: ast.AST) -> Source:
        return self.source.part(*self.nodes[node])

    def span(self, node: ast.AST) -> Span:
        start, end = self.nodes[node]
        return self.source.locate(start, len(self.source[start:end].partition("\n")[0]) or 1)


def parse(source: Source) -> Parsed:
    if len(source) > MAX_RULE_LENGTH:
        message = f"this rule is over the limit of {MAX_RULE_LENGTH:,} characters"
        raise error(message, source.span, "split it into steps or procedures")
    if source[:1].isspace():
        source = source.part(len(source) - len(source.lstrip()), len(source))
    try:
        return Parsed(source, *_parse(str(source)))
    except SyntaxError as failure:
        raise _explain(source, failure) from None
    except RecursionError, MemoryError:
        message = f"this rule is nested deeper than the limit of {MAX_EXPRESSION_DEPTH}"
        raise error(message, source.span, "work it out in several lines") from None
    except ValueError:
        raise error("this rule has a character that cannot be read", source.span) from None


@lru_cache(maxsize=8192)
def _parse(text: str) -> tuple[list[ast.stmt], _Offsets]:
    dice: dict[int, str] = {}

    def disguise(token: re.Match[str]) -> str:
        """Keeps the length, and so every position."""
        if token["dice"]:
            dice[token.start()] = token["dice"]
            return "_" * len(token["dice"])
        return _SIGNS.get(token[0], token[0])

    python = _TOKENS.sub(disguise, text)
    with warnings.catch_warnings(action="ignore"):
        module = ast.parse(python)
    lines = python.split("\n")
    starts = [0]
    for line in lines:
        starts.append(starts[-1] + len(line) + 1)

    def offset(number: int, column: int) -> int:
        at = min(number, len(lines)) - 1
        if not python.isascii():  # Python counts columns in bytes.
            column = len(lines[at].encode()[:column].decode(errors="ignore"))
        return starts[at] + column

    offsets: _Offsets = {}

    def visit(node: Any, depth: int) -> Any:
        if depth > MAX_EXPRESSION_DEPTH:
            raise RecursionError
        if isinstance(node, _PLACED):
            start = offset(node.lineno, node.col_offset)
            end = offset(node.end_lineno or node.lineno, node.end_col_offset or 0)
            if start in dice and isinstance(node, ast.Name):
                node = DiceLiteral()
                node.text = dice[start]
            offsets[node] = start, end
        for name in node._fields:
            value = getattr(node, name)
            if isinstance(value, ast.AST):
                setattr(node, name, visit(value, depth + 1))
            elif value and isinstance(value, list):
                value[:] = [visit(v, depth + 1) if isinstance(v, ast.AST) else v for v in value]
        return node

    visit(module, -1)
    return module.body, offsets


def _explain(source: Source, failure: SyntaxError) -> GameError:
    lines = source.split("\n")
    number = min(max(failure.lineno or 1, 1), len(lines))
    start = sum(len(line) + 1 for line in lines[: number - 1])
    line = lines[number - 1]
    outside_strings = re.sub(_STRING_OR_COMMENT, lambda found: " " * len(found[0]), line)
    if slip := find_slip(outside_strings[:_LONGEST_EXPLAINED]):
        found, message, hint = slip
        return error(message, source.locate(start + found.start(1), len(found[1])), hint)
    span = source.locate(start + min(max((failure.offset or 1) - 1, 0), len(line)))
    if "too many" in failure.msg:
        return error(f"this rule is nested deeper than the limit of {MAX_EXPRESSION_DEPTH}", span)
    if isinstance(failure, IndentationError):
        hint = "indent the lines below an `if`, `for` or `while`, and no others"
    elif re.search(r"\b(if|elif|while)\b[^:]*[^=!<>+\-]=[^=]", outside_strings) or (
        "'=='" in failure.msg
    ):
        hint = "to compare two values, write `==`"
    elif len(lines) == 1 and re.search(r"= *\S+ +\w+(\[\w+\])? *[-+]?=[^=]", outside_strings):
        hint = "for several lines, write `do: |` and put each below it"
    else:
        hint = "a rule looks like `score = roll(2d6) + bonus`; sentences go under `text:`"
    cause = re.sub(r" \(detected at line \d+\)| on line \d+|^invalid syntax.*", "", failure.msg)
    return error("cannot read this rule" + (cause and f": {cause}"), span, hint)
