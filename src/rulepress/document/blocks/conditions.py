"""An expression as a reader would see it: `hit == strong` becomes "Hit = Strong hit"."""

import re

from rulepress.diagnostics import Source
from rulepress.document import tree as t
from rulepress.document.compose import line
from rulepress.document.markdown.reader import Reader
from rulepress.language.dice import NOTATION

_SIGNS = {"==": "=", "!=": "≠", ">=": "≥", "<=": "≤", "-": "−", "*": "×"}
_TOKEN = re.compile(rf"{NOTATION}(?!\w)|(?P<name>[^\W\d]\w*)(?![\w(])|\w+|[=!<>]=|[-*]")


def condition_text(reader: Reader, expression: Source) -> t.Inlines:
    def printed(token: re.Match[str]) -> str:
        name = token["name"]
        if name in ("and", "or", "not"):
            return reader.draft.words[name]
        return reader.game.label(name) if name else _SIGNS.get(token[0], token[0])

    return line(Source(_TOKEN.sub(printed, expression), expression.span))
