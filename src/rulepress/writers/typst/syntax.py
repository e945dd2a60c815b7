"""Python values as Typst code. An author's text only ever enters as a string literal."""

import re
from collections.abc import Iterable, Mapping

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


class Raw(str):
    """Typst code, as opposed to text."""


def string(text: str) -> str:
    text = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + (text if text.isprintable() else _UNPRINTABLE.sub(_escape, text)) + '"'


def _escape(match: re.Match[str]) -> str:
    point = ord(match[0])
    return f"\\u{{{0xFFFD if point >= 0xD800 else point:x}}}"


def points(length: float) -> Raw:
    return Raw(f"{length:.2f}pt")


def joined(parts: Iterable[str], separator: str = "; ") -> Raw:
    """One expression for several pieces of content in a row."""
    pieces = [part for part in parts if part]
    if len(pieces) == 1:
        return Raw(pieces[0])
    return Raw("{" + separator.join(pieces) + "}" if pieces else "[]")


def value(item: object) -> str:
    match item:
        case Raw():
            return item
        case str():
            return string(item)
        case None:
            return "none"
        case bool():
            return str(item).lower()
        case Mapping():
            return (
                "(" + (", ".join(f"{string(k)}: {value(v)}" for k, v in item.items()) or ":") + ")"
            )
        case list() | tuple():
            return "(" + "".join(value(part) + ", " for part in item).rstrip() + ")"
    return str(item)


def call(function: str, /, *arguments: object, **named: object) -> Raw:
    options = (f"{name.replace('_', '-')}: {value(item)}" for name, item in named.items())
    return Raw(f"{function}({', '.join([*options, *map(value, arguments)])})")


def labelled(content: str, anchor: str) -> Raw:
    return Raw(f"[#{content}#label({string(anchor)})]")
