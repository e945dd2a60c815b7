"""From text to nested tokens. This depends on no rule's value, so it is cached."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from markdown_it.common.utils import normalizeReference
from markdown_it.token import Token
from msgspec import Struct, field

from rulepress.diagnostics import Problem, Problems, Source, Span, error
from rulepress.document.markdown.lines import Lines
from rulepress.document.markdown.syntax import MAX_DEPTH, Dialect, parser, too_deep

_WHEN = re.compile(r"when\b:?\s*")
_HAS_PASSAGES = re.compile(r":::[ \t]*when\b")
_LONG_TEXT = 2000
_SAME_INDENT = "a `:::` line closes it, indented like the line that opens it"


class Element(Struct):
    """A block token with the ones inside it."""

    token: Token
    children: list[Element] = field(default_factory=list)

    @property
    def span(self) -> Span | None:
        return self.token.meta.get("span")


class Parsed(Struct):
    elements: list[Element] = field(default_factory=list)
    footnotes: dict[str, Element] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)


class _Request(Struct, frozen=True):
    source: Source
    # Equal texts in different places give different spans.
    place: tuple[Span, int]
    dialect: Dialect
    dropped: frozenset[int]


def parse(
    source: Source,
    dialect: Dialect,
    holds: Callable[[Source], bool],
    problems: Problems,
    skip: int = 0,
) -> Parsed:
    """Parse all but the first `skip` lines and the passages whose condition does not hold."""
    place, dropped = (source.span, source.indent), set(range(skip))
    if _HAS_PASSAGES.search(source):
        for passage in _passages(_Request(source, place, dialect, frozenset(dropped))):
            condition, first, last = passage
            kept = False
            with problems.collect():
                kept = holds(condition)
            dropped.update((first, last) if kept else range(first, last + 1))
    cached = _parse_long if len(source) > _LONG_TEXT else _parse_short
    parsed = cached(_Request(source, place, dialect, frozenset(dropped)))
    problems.add(*parsed.problems)
    return parsed


def parse_line(source: Source, dialect: Dialect) -> list[Token]:
    """Parse a title or a cell, in which `1.` or `-` starts no list."""
    return _parse_line(_Request(source, (source.span, source.indent), dialect, frozenset()))


@lru_cache(maxsize=8192)
def _parse_line(request: _Request) -> list[Token]:
    env = {"lines": Lines(request.source)}
    return parser(request.dialect).parseInline(request.source.strip(), env)[0].children or []


@lru_cache(maxsize=256)
def _passages(request: _Request) -> list[tuple[Source, int, int]]:
    """Each `::: when` with its first and last line.

    Passages are cut out by lines, so they may hold table rows and list items too.
    """
    lines, md = Lines(request.source, request.dropped), parser(request.dialect)
    tokens: list[Token] = []
    md.block.parse("\n".join(lines.kept), md, {"lines": lines}, tokens)
    found, opened = [], []
    for token in tokens:
        if token.type != "colons" or not token.map:
            continue
        line = token.map[0]
        if token.content:
            opened.append((Source(token.content, lines.find(line, token.content)), line))
            if len(opened) > MAX_DEPTH:
                raise too_deep(opened[-1][0].span)
        elif opened:
            opening, first = opened.pop()
            if when := _WHEN.match(opening):
                if when.end() == len(opening):
                    hint = "write one after it, as in `::: when edition == full`"
                    raise error("this passage has no condition", opening.span, hint)
                condition = opening.part(when.end(), len(opening))
                found.append((condition, lines.numbers[first], lines.numbers[line]))
    if opened:
        raise error("this `:::` is never closed", opened[-1][0].span, _SAME_INDENT)
    return found


def _parse(request: _Request) -> Parsed:
    lines = Lines(request.source, request.dropped)
    env: dict[str, Any] = {"lines": lines}
    parsed = Parsed()
    stack = [Element(Token("root", "", 1), parsed.elements)]

    def complain(message: str, span: Span | None, hint: str) -> None:
        parsed.problems.append(Problem(message, span, hint))

    def end_callouts() -> None:
        while stack[-1].token.type == "colons":
            complain("this `:::` is never closed", stack.pop().span, _SAME_INDENT)

    for token in parser(request.dialect).parse("\n".join(lines.kept), env):
        element = Element(token)
        if token.nesting < 0:
            end_callouts()
            stack.pop()
        elif token.type == "colons" and not token.content:
            if stack[-1].token.type == "colons":
                stack.pop()
            else:
                hint = "remove it, or indent it like the line that it should close"
                complain("this `:::` closes nothing", element.span, hint)
        elif token.type == "footnote_reference_open":
            label = token.meta["label"]
            if parsed.footnotes.setdefault(label, element) is not element:
                complain(f"footnote `[^{label}]` is written twice", element.span, "rename one")
            stack.append(element)
        else:
            stack[-1].children.append(element)
            if token.nesting > 0 or token.type == "colons":
                stack.append(element)
    end_callouts()
    parsed.problems += _unused(parsed, env, lines, request.dropped)
    return parsed


def _unused(
    parsed: Parsed, env: dict[str, Any], lines: Lines, dropped: frozenset[int]
) -> Iterator[Problem]:
    """Footnotes and link definitions that nothing uses, whose text would vanish."""
    references = env.get("references", {})
    if not parsed.footnotes and not references:
        return
    cut = "\n".join(line for at, line in enumerate(lines.source.split("\n")) if at in dropped)
    elsewhere = set(re.findall(r"\[([^\[\]]+)\]", cut))
    for label, element in parsed.footnotes.items():
        if env["footnotes"]["refs"][f":{label}"] < 0 and f"^{label}" not in elsewhere:
            hint = f"put `[^{label}]` in the text where it belongs, or remove the footnote"
            yield Problem(f"nothing refers to footnote `[^{label}]`", element.span, hint)
    used = env.get("labels", set()) | set(map(normalizeReference, elsewhere))
    unused = [entry for label, entry in references.items() if label not in used]
    for entry in unused + env.get("duplicate_refs", []):
        yield Problem(
            "this line defines a link that nothing uses, so it would not be printed",
            lines.span(entry["map"][0], 0),
            "remove it, or write `\\[` to print it as text",
        )


_parse_long = lru_cache(maxsize=128)(_parse)
_parse_short = lru_cache(maxsize=8192)(_parse)
