"""The `key: value` lines between `---` marks at the top of a chapter file."""

import re

from msgspec import Struct, field

from rulepress.diagnostics import Problems, Source, suggest
from rulepress.language.values import FLAG_WORDS

_BLOCK = re.compile(r"\s*---[ \t]*\n((?:(?=[ \t]*#|[\w-]+[ \t]*:).*\n(?:.*\n)*?)?)---[ \t]*$", re.M)
_ENTRY = re.compile(r"""([\w-]+)[ \t]*:[ \t]*(?:"([^"]*)"|'([^']*)'|(.*?))(?:[ \t]+#.*)?""")
_KEYS = ("when", "appendix", "title")


class FrontMatter(Struct):
    #: How many lines of the file it takes.
    lines: int = 0
    when: Source = field(default_factory=lambda: Source(""))
    title: Source = field(default_factory=lambda: Source(""))
    appendix: bool = False


def read_front_matter(source: Source, problems: Problems) -> FrontMatter:
    block = _BLOCK.match(source)
    if not block:
        return FrontMatter()
    values: dict[str, Source] = {}
    for line in re.finditer(r"^[ \t]*([^#\s].*)$", block[1], re.M):
        start = block.start(1) + line.start(1)
        written = source.part(start, start + len(line[1].rstrip()))
        entry = _ENTRY.fullmatch(written)
        if not entry or entry[1] not in _KEYS:
            key = written.partition(":")[0]
            problems.error(f"a chapter has no setting `{key}`", written.span, suggest(key, _KEYS))
            break
        if entry[1] in values:
            problems.error(f"`{entry[1]}` is given twice", written.span, "keep one")
        values[entry[1]] = written.part(*entry.span(entry.lastindex or 0))
    appendix = values.pop("appendix", Source("false"))
    if appendix.lower() not in FLAG_WORDS:
        problems.error("`appendix` is `true` or `false`", appendix.span)
    lines = block[0].count("\n") + 1
    return FrontMatter(lines, appendix=FLAG_WORDS.get(appendix.lower(), False), **values)
