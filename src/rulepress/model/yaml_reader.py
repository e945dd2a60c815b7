"""YAML to plain lists, dictionaries and text, each with its place. Nothing is given a type here."""

import re
from collections.abc import Callable
from typing import Any

import yaml

from rulepress.diagnostics import GameError, Problem, Problems, Source, Span, error
from rulepress.model.base import PlacedDict, PlacedList

MAX_DEPTH = 40
#: How many values the aliases of one file may stand for.
MAX_ALIASED = 50_000

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_MENDS_PER_FILE = 20
_TOO_DEEP = f"this is nested deeper than the limit of {MAX_DEPTH}"
_QUOTE_IT = 'put the text in "double quotes", or write `>` and put it on the next line'


def read_yaml(source: Source, problems: Problems) -> Any:
    """The file's one document, or None if it is empty. Raises if it cannot be read at all.

    If this adds to `problems`, the document is only good for finding more of them.
    """
    lines = source.split("\n")
    found: list[Problem] = []
    mended: set[int] = set()
    while True:
        reader = _Reader(source.span, lines)
        try:
            document = reader.read()
            break
        except GameError as failure:
            raise GameError(*found, *reader.problems, *failure.problems) from None
        except yaml.YAMLError as failure:
            number, problem = _explain(failure, source.span, lines)
        if number in mended or len(found) >= _MENDS_PER_FILE:
            raise GameError(*found, *reader.before(number))
        found.append(problem)
        mended.add(number)
        # Emptying the faulty value lets the rest of the file have its say in the same run.
        start = re.match(r"\s*(?:- +)*(?:[^\s:{\[\"'][^:]*:(?= ))?", lines[number])
        if not start or not start[0].strip() or "\t" in start[0] or _QUOTE_IT not in problem.hint:
            raise GameError(*found, *reader.before(number))
        lines[number] = f"{start[0]} x"
    problems.add(*found, *reader.problems)
    return document


class _Reader:
    def __init__(self, start: Span, lines: list[str]) -> None:
        self.start = start
        self.lines = lines
        self.problems: list[Problem] = []
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.values = self.aliased = 0

    def read(self) -> Any:
        self.next_event: Callable[[], Any] = _Loader("\n".join(self.lines)).get_event
        documents: list[Any] = []
        for event in iter(self.next_event, None):
            if isinstance(event, yaml.DocumentStartEvent):
                document = self._node(self.next_event(), 0)
                if document != "" and documents:
                    hint = "remove this `---`, or move what follows to a file of its own"
                    raise error("a second document starts here", self._span(event), hint)
                documents += [document] if document != "" else []
        return documents[0] if documents else None

    def before(self, number: int) -> list[Problem]:
        """The problems above the line at which reading stopped."""
        return [p for p in self.problems if p.span and p.span.line < self.start.line + number]

    def _span(self, event: Any, shift: int = 0) -> Span:
        start, end = event.start_mark, event.end_mark
        length = end.column - start.column - 2 * shift if end.line == start.line else 1
        line, column = self.start.line + start.line, start.column + 1 + shift
        return Span(self.start.file, line, column, length if length > 0 else 1)

    def _node(self, event: Any, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise error(_TOO_DEEP, self._span(event))
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        before = self.values
        self.values += 1
        if event.tag:
            self._complain("YAML reads a leading `!` as a type", self._span(event), _QUOTE_IT)
        node: Any
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(event)
            self.values += len(node) // 100
        elif isinstance(event, yaml.SequenceStartEvent):
            node = PlacedList()
            node.span = self._span(event)
            while not isinstance(item := self.next_event(), yaml.SequenceEndEvent):
                node.append(self._node(item, depth + 1))
        else:
            node = self._mapping(event, depth)
        if event.anchor:
            self.anchors[event.anchor] = node, self.values - before
        return node

    def _alias(self, event: Any) -> Any:
        if event.anchor not in self.anchors:
            message = "YAML reads a leading `*` as a reference, and there is none of this name"
            raise error(message, self._span(event), _QUOTE_IT)
        node, size = self.anchors[event.anchor]
        self.values += size
        self.aliased += size
        if self.aliased > MAX_ALIASED:
            message = f"aliases repeat more than the limit of {MAX_ALIASED:,} values"
            raise error(message, self._span(event), "put what is shared in a procedure or a table")
        return node

    def _scalar(self, event: Any) -> Source:
        text, start, end = event.value, event.start_mark, event.end_mark
        if event.style in ("|", ">"):
            below = self.lines[start.line + 1 : end.line + 1]
            indent = next((len(s) - len(s.lstrip(" ")) for s in below if s.strip()), 0) + 1
            span = Span(self.start.file, self.start.line + start.line + 1, indent)
            text = text.rstrip("\n")
        else:
            span = self._span(event, shift=1 if event.style else 0)
            indent = span.column
            if text and not event.style:
                self._check_plain(event)
        source = Source(text, span, indent)
        if event.style != "|" and (end.line > start.line or span.length != len(text)):
            last = end.line + (event.style != ">" or end.column > 0)
            written = "\n".join(self.lines[span.line - self.start.line : last])
            source.written = written[span.column - 1 :]
        return source

    def _check_plain(self, event: Any) -> None:
        end = event.end_mark
        rest = self.lines[end.line][end.column :] if end.line < len(self.lines) else ""
        if "#" in rest and (cut := re.match(r" +(#\w)", rest)):
            span = Span(self.start.file, self.start.line + end.line, end.column + cut.start(1) + 1)
            hint = f"{_QUOTE_IT}; for a comment, leave a space after the `#`"
            self._complain("` #` starts a comment, which cuts this text short", span, hint)
        elif event.anchor and " " in event.value:
            self._complain("YAML reads a leading `&` as a name", self._span(event), _QUOTE_IT)

    def _mapping(self, event: Any, depth: int) -> Any:
        mapping = PlacedDict()
        mapping.span = self._span(event)
        keys: dict[str, Source] = {}
        merged: list[PlacedDict] = []
        meant_as_text = False
        while not isinstance(item := self.next_event(), yaml.MappingEndEvent):
            key = self._node(item, depth + 1)
            value = self._node(self.next_event(), depth + 1)
            if not isinstance(key, Source):
                if isinstance(key, dict):
                    self._complain(*_braces(mapping.span))
                    meant_as_text = True
                else:
                    self._complain("a key must be a word, not a list", key.span, _QUOTE_IT)
            elif key == "<<" and isinstance(value, PlacedDict):
                merged.append(value)
            elif key in keys:
                hint = f"the first is on line {keys[key].span.line}; remove or rename one"
                self._complain(f"the key `{key}` is repeated", key.span, hint)
            else:
                mapping[keys.setdefault(key, key)] = value
        for shared in merged:
            mapping.update({key: value for key, value in shared.items() if key not in mapping})
        return Source("", mapping.span) if meant_as_text else mapping

    def _complain(self, message: str, span: Span, hint: str) -> None:
        self.problems.append(Problem(message, span, hint))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" -"))


def _braces(span: Span) -> tuple[str, Span, str]:
    return "YAML reads `{{` as the start of a mapping here, not as text", span, _QUOTE_IT


def _explain(failure: yaml.YAMLError, start: Span, lines: list[str]) -> tuple[int, Problem]:
    """The line at fault, counted from 0, and the cause in an author's terms."""

    def at(number: int, column: int, message: str, hint: str = "") -> tuple[int, Problem]:
        return number, Problem(message, Span(start.file, start.line + number, column + 1), hint)

    if not isinstance(failure, yaml.MarkedYAMLError) or not failure.problem_mark:
        character = chr(getattr(failure, "character", 0))
        number = next((n for n, line in enumerate(lines) if character in line), 0)
        message = f"the control character U+{ord(character):04X} cannot be used"
        return at(number, max(0, lines[number].find(character)), message, "delete it")
    number = min(failure.problem_mark.line, len(lines) - 1)
    column, line = failure.problem_mark.column, lines[number]
    cause = f"{failure.context or ''} {failure.problem}"
    opened = failure.context_mark
    if re.match(r"[ -]*\t", line):
        return at(number, line.index("\t"), "this line is indented with a tab", "use spaces")
    if re.match(r" *\xa0", line):
        message = "this line is indented with no-break spaces, as pasted text often is"
        return at(number, line.index("\xa0"), message, "type plain spaces in their place")
    if "nesting depth" in cause:
        return at(number, column, _TOO_DEEP)
    if fence := next((n + 1 for n, s in enumerate(lines[: number + 1]) if s[:3] == "```"), 0):
        return at(
            fence - 1, 0, "this line is Markdown's fence, not YAML", "delete it, and its pair"
        )
    # Such a key reads as text, so YAML may stumble only on the next line that is not blank.
    above = [n for n in range(number) if lines[n].strip()[:1] not in ("", "#")][-1:]
    for suspect in (number, *above):
        if glued := re.match(r"[ -]*\w+:\xa0", lines[suspect]):
            message = "a no-break space follows this `:`, as it often does in pasted text"
            return at(suspect, glued.end() - 1, message, "type a plain space in its place")
        glued = re.match(r"[ -]*[^\W\d]\w*:(?=\w)(?!.*: )", lines[suspect])
        if glued and "mapping values" in cause and _indent(lines[suspect]) >= _indent(line):
            return at(suspect, glued.end(), "expected `key: value`", "put a space after the `:`")
        if "flow" in cause and (colour := re.search(r"^[^#\"']*: +(#\w+)", lines[suspect])):
            message = "`#` starts a comment, which hides the rest of this line"
            return at(suspect, colour.start(1), message, f'write "{colour[1]}" in quotes')
    if "quoted scalar" in cause and opened:
        if "escape" in cause or "hex" in cause:
            return at(number, column, "`\\` starts an escape in double quotes", "use 'single' ones")
        return at(opened.line, opened.column, "this quote is never closed", "add the closing one")
    if (braces := line.find("{{")) >= 0 and (
        "flow" in cause or re.search(r"(^|[-:] )\s*$", line[:braces])
    ):
        message, _, hint = _braces(start)
        return at(number, braces, message, hint)
    if "mapping values" in cause:
        if line.count(": ") + line.endswith(":") > 1:
            is_rule = re.match(r"[ -]*do:", line)
            hint = "write `do: |`, and put the rule on the next line" if is_rule else _QUOTE_IT
            return at(number, column, "YAML reads this `:` as the start of a value", hint)
        hint = "line it up with the keys beside it; if it is text, put the whole text in quotes"
        return at(number, column, "this `key:` is indented as if it went on the text above", hint)
    if "flow" in cause and opened:
        hint = "close it, and put quotes around any text inside that has `[ ] { } , : ?`"
        return at(opened.line, opened.column, "cannot find the end of this bracket", hint)
    if "expected ':'" in cause and opened:
        return at(opened.line, opened.column, "expected `key: value`", "put a space after the `:`")
    if (
        line[:column].strip(" -")
        or "any token" in cause
        or "alias" in cause
        or "block scalar" in cause
    ):
        return at(number, column, "YAML gives a sign in this text a meaning of its own", _QUOTE_IT)
    hint = "keys of one mapping, and dashes of one list, must start in the same column"
    return at(number, column, "this line does not line up with those above", hint)
