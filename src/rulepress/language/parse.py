"""Rule lines to Python's syntax tree, with dice as constants and the author's positions."""

from __future__ import annotations

import ast
import re
import warnings
from dataclasses import dataclass
from functools import lru_cache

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


class DiceLiteral(ast.expr):
    """Dice notation, such as `2d6`."""

    _fields = ()
    text: str


@dataclass(frozen=True)
class Parsed:
    """The statements of a piece of source, and the way back to their places."""

    source: Source
    body: list[ast.stmt]
    _offsets: dict[ast.AST, tuple[int, int]]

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
        return self.source.part(*self._offsets[node])

    def span(self, node: ast.AST) -> Span:
        start, end = self._offsets[node]
        return self.source.locate(start, max(1, len(self.source[start:end].split("\n")[0])))


def parse(source: Source) -> Parsed:
    if len(source) > MAX_RULE_LENGTH:
        message = f"this rule is over the limit of {MAX_RULE_LENGTH:,} characters"
        raise error(message, source.span, "split it into steps or procedures")
    if source[:1].isspace():
        source = source.part(len(source) - len(source.lstrip()), len(source))
    try:
        body, offsets = _parse(str(source))
    except SyntaxError as failure:
        raise _explain(source, failure) from None
    except (RecursionError, MemoryError):
        message = f"this rule is nested deeper than the limit of {MAX_EXPRESSION_DEPTH}"
        raise error(message, source.span, "work it out in several lines") from None
    except ValueError:
        raise error("this rule has a character that cannot be read", source.span) from None
    return Parsed(source, body, offsets)


@lru_cache(maxsize=8192)
def _parse(text: str) -> tuple[list[ast.stmt], dict[ast.AST, tuple[int, int]]]:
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
        line = lines[min(number, len(lines)) - 1]
        # Python counts columns in bytes.
        within = column if line.isascii() else len(line.encode()[:column].decode(errors="ignore"))
        return starts[min(number, len(lines)) - 1] + within

    offsets: dict[ast.AST, tuple[int, int]] = {}

    def visit(node: ast.AST, depth: int) -> ast.AST:
        if depth > MAX_EXPRESSION_DEPTH:
            raise RecursionError
        if isinstance(node, ast.expr | ast.stmt | ast.keyword):
            start = offset(node.lineno, node.col_offset)
            end = offset(node.end_lineno or node.lineno, node.end_col_offset or 0)
            if isinstance(node, ast.Name) and start in dice:
                node = DiceLiteral()
                node.text = dice[start]
            offsets[node] = start, end
        for name, value in ast.iter_fields(node):
            if isinstance(value, ast.AST):
                setattr(node, name, visit(value, depth + 1))
            elif isinstance(value, list):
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
