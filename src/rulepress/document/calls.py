"""Calls such as `table(loot, tier=minor)`, taken apart with their places kept."""

import re
from collections.abc import Collection, Mapping

from msgspec import Struct

from rulepress.diagnostics import Source, Span, error, suggest

_NAME = re.compile(r"(\w+)\s*\(")
_MARK = re.compile(r""""[^"]*"|'[^']*'|[][(){},:“”‘’]""")
_KEYWORD = re.compile(r"(\w+(?:\[[\w ]+\])?)\s*=(?!=)")
_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")


class Call(Struct, frozen=True):
    name: str
    written: Source
    arguments: tuple[Source, ...]
    keywords: dict[Source, Source]

    @property
    def span(self) -> Span:
        return self.written.span

    def expect(self, usage: str, least: int, most: int | None, *keywords: str) -> None:
        """Refuse other numbers of arguments and, unless `*` is among them, other keywords."""
        if len(self.arguments) < least or (most is not None and len(self.arguments) > most):
            amount = "few" if len(self.arguments) < least else "many"
            hint = f"write it as in `{{{{ {usage} }}}}`"
            raise error(f"`{self.name}` is given too {amount} values", self.span, hint)
        for key in self.keywords:
            if key not in keywords and "*" not in keywords:
                hint = suggest(key, keywords, f"write it as in `{{{{ {usage} }}}}`")
                raise error(f"`{self.name}` has no setting `{key}`", key.span, hint)

    def get(self, keyword: str) -> Source:
        """A keyword's value without its quotes; empty if it is not given."""
        return unquoted(self.keywords.get(Source(keyword), Source("")))

    def others(self, *keywords: str) -> dict[Source, Source]:
        return {key: value for key, value in self.keywords.items() if key not in keywords}


def parse_call(expression: Source, names: Collection[str]) -> Call | None:
    """The call that the whole expression is, if it is one of these."""
    called = _NAME.match(expression)
    if not called or called[1] not in names or not expression.endswith(")"):
        return None
    parts = _split(expression.part(called.end(), len(expression) - 1), ",")
    if parts is None:
        return None
    arguments, keywords = [], {}
    for part in parts:
        if keyword := _KEYWORD.match(part):
            key, value = part.part(*keyword.span(1)), _trimmed(part, keyword.end(), len(part))
            if key in keywords or not value:
                raise error(f"`{key}` needs exactly one value", key.span)
            keywords[key] = value
        else:
            arguments.append(part)
    return Call(called[1], expression, tuple(arguments), keywords)


def _trimmed(source: Source, start: int, end: int) -> Source:
    text = source[start:end]
    return source.part(start + len(text) - len(text.lstrip()), start + len(text.rstrip()))


def _split(source: Source, separator: str) -> list[Source] | None:
    """The parts between separators outside quotes and brackets; None if those do not pair."""
    parts, start, depth = [], 0, 0
    for mark in _MARK.finditer(source):
        if mark[0] in "“”‘’":
            hint = 'type straight ones: "'
            raise error("these are curly quotes", source.locate(mark.start()), hint)
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if depth < 0:
            return None
        if mark[0] == separator and not depth:
            parts.append(_trimmed(source, start, mark.start()))
            start = mark.end()
    return None if depth else list(filter(None, [*parts, _trimmed(source, start, len(source))]))


def is_quoted(argument: Source) -> bool:
    return bool(_QUOTED.fullmatch(argument))


def unquoted(argument: Source) -> Source:
    return argument.part(1, len(argument) - 1) if is_quoted(argument) else argument


def listed(argument: Source) -> list[Source]:
    """The items of `[a, b]`, or else the one argument."""
    if argument.startswith("[") and argument.endswith("]"):
        items = _split(argument.part(1, len(argument) - 1), ",")
        if items == []:
            raise error("this list is empty", argument.span)
        return items or [argument]
    return [argument]


def paired(argument: Source) -> dict[Source, Source]:
    """The entries of `{a: b}`, without their quotes."""
    braced = argument.startswith("{") and argument.endswith("}")
    entries = _split(argument.part(1, len(argument) - 1), ",") if braced else None
    pairs = [_split(entry, ":") or [] for entry in entries or []]
    if entries is None or any(len(pair) != 2 for pair in pairs):
        raise error("expected pairs such as `{edition: full}`", argument.span)
    return {unquoted(key): unquoted(value) for key, value in pairs}


def look_up[Found](
    argument: Source, kind: str, known: Mapping[Source, Found], excluded: Mapping[str, Source]
) -> tuple[Source, Found]:
    """The rule that an argument names, with the name as the rules spell and place it."""
    name = unquoted(argument)
    if name in known:
        return name, known[name]
    if name in excluded:
        hint = f"put this between `::: when {excluded[name]}` and `:::`"
        raise error(f"`{name}` is left out under these options", name.span, hint)
    hint = suggest(name, known) or f"this game has no {kind} at all"
    raise error(f"there is no {kind} `{name}`", name.span, hint)
