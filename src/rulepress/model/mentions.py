"""The names that an author's text mentions: all that it can depend on, and perhaps more."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from msgspec import Struct, field

from rulepress.diagnostics import Source
from rulepress.language.tables import column_name
from rulepress.model.base import Spec

#: The keys whose text is never run. It can name a rule only in `{{ }}`, or by being that one word.
_PROSE = {"title", "text", "story", "cells", "unclear", "decided", "why"}
_WORD = re.compile(r"\w+")
_PART = re.compile(r"\.[\s\\]*+(\w+|#)")
_BARE_CALL = re.compile(r"\b(\w++)[\s>]*+\([\s>,]*+\)")


def names_in(code: str) -> set[str]:
    """Every word, and again as `.word` if it may be a column that is read from a row's key."""
    code = unicodedata.normalize("NFKC", code)  # As Python's parser does.
    words, parts = _WORD.findall(code), _PART.findall(code)
    # A comment may stand between a dot and its word.
    return {*words, *(f".{part}" for part in (words if "#" in parts else parts))}


@lru_cache(maxsize=1024)  # Each save asks again about every chapter.
def names_in_prose(text: str) -> frozenset[str]:
    """Those from each paragraph's first `{{` to its last `}}`, and calls also as `name()`."""
    paragraphs = (one for one in text.split("\n\n") if "{{" in one)
    code = " ".join(one[one.find("{{") : one.rfind("}}")] for one in paragraphs)
    return frozenset((*names_in(code), *(f"{name}()" for name in _BARE_CALL.findall(code))))


class Mentions(Struct):
    """Of one entry of a game's YAML."""

    #: All of it, with the places that messages give. Entries that are equal in this are the same.
    written: list[object] = field(default_factory=list)
    #: The names that it may need to run, and those that it may need only to be printed.
    uses: set[str] = field(default_factory=set)
    shows: frozenset[str] = frozenset()


def mentions_of(*values: object) -> Mentions:
    found = Mentions()
    code: list[str] = []
    prose: list[str] = []
    cells: list[str] = []

    def read(value: Any, key: str) -> None:
        if isinstance(value, Source):
            found.written += value, value.span, value.indent, value.written
            (prose if key in _PROSE and not value.isidentifier() else code).append(value)
            if key == "columns":
                code.append(column_name(value))
            elif key == "cells":  # One such as `7-9` prints as the outcome that it spells, if any.
                cells.append(value)
        elif isinstance(value, (dict, list, tuple)):
            found.written += type(value), len(value), getattr(value, "span", None)
            for item in value.items() if isinstance(value, dict) else value:
                read(item, key)
        elif isinstance(value, Spec):
            found.written.append(len(value.model_fields_set))
            for name, part in value:
                if name in value.model_fields_set:
                    found.written.append(name)
                    read(part, name)
        else:
            found.written.append(value)

    read(values, "")
    found.uses = names_in("\n".join(code))
    found.shows = names_in_prose("\n\n".join(prose)).union(cells)
    return found
