"""An expression as a reader would see it: `hit == strong` becomes "Strong hit"."""

import re

from rulepress.diagnostics import Source
from rulepress.document import tree as t
from rulepress.document.compose import line
from rulepress.document.markdown.reader import Reader
from rulepress.language.dice import NOTATION

_SIGNS = {"==": "=", "!=": "≠", ">=": "≥", "<=": "≤", "-": "−", "*": "×"}
_TOKEN = re.compile(rf"{NOTATION}(?!\w)|(?P<name>[^\W\d]\w*)(?![\w(])|\w+|[=!<>]=|[-*]")
_IS_WORD = re.compile(r"(?<![\w.])[^\W\d]\w*\s*==\s*(\w+)(?![\w.(\[])")
_EQUIVALENCE = re.compile(r"\(([^()]+)\)\s*==\s*\(([^()]+)\)")


def condition_text(reader: Reader, expression: Source) -> t.Inlines:
    def outcome(test: re.Match[str]) -> str:
        return test[0] if reader.game.tone(test[1]) == "neutral" else test[1]

    def printed(token: re.Match[str]) -> str:
        name = token["name"]
        if name in ("and", "or", "not"):
            return reader.draft.words[name]
        return reader.game.label(name) if name else _SIGNS.get(token[0], token[0])

    def worded(test: str) -> Source:
        return Source(_TOKEN.sub(printed, _IS_WORD.sub(outcome, test)), expression.span)

    if sides := _EQUIVALENCE.fullmatch(expression):
        one, other = map(worded, sides.groups())
        return reader.draft.words.fill("exactly_when", One=one, Other=other)
    return line(worded(expression))
