"""Plain text as Markdown that reads as that very text, with no more backslashes than it needs."""

import re

_SPECIAL = re.compile(
    r"[\\*`\[\]]|(?<![^\W_])_|_(?![^\W_])|\{(?=[{#]|$)|~(?=~|$)|^~"
    r"|<(?=[^\s=\d-]|[^\s<@]*@)|&(?=#?\w+;)"
)
_OPENS_A_BLOCK = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[#>:=|]|~(?!~)|[-+](?!\w)))", re.M)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def one_line(text: str) -> str:
    return _CONTROL.sub(" ", text)


def escape_words(words: str) -> str:
    """For a place within a line."""
    return _SPECIAL.sub(r"\\\g<0>", one_line(words))


def escape_line_starts(markdown: str) -> str:
    """So that no line of a paragraph opens a heading, a list or another block."""
    return _OPENS_A_BLOCK.sub(r"\1\\", markdown)


def escape_text(text: str) -> str:
    """For any number of lines."""
    lines = (escape_words(one_line(line).strip()) for line in text.splitlines())
    return escape_line_starts("\n".join(lines))
