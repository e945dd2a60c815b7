"""What a declared track, field, input or result may hold."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from rulepress.diagnostics import GameError, Problems, Source, error, suggest
from rulepress.language.constants import evaluate
from rulepress.language.kinds import (
    FLAG,
    NUMBER,
    POOL,
    TEXT,
    common_kind,
    list_of,
    record_of,
)
from rulepress.language.ranges import Range
from rulepress.language.symbols import Domain, Symbols
from rulepress.language.values import Value
from rulepress.model.base import NOTHING
from rulepress.model.files import Sections
from rulepress.model.rules import Input, Slot
from rulepress.model.written import check_name, read_range, read_value

_BASIC = {
    "number": Domain(NUMBER, Range(None, None)),
    "flag": Domain(FLAG, (False, True)),
    "text": Domain(TEXT),
    "dice": Domain(POOL),
}


class Domains(Struct):
    """What all kinds of declaration share. It adds to `symbols` the words that it meets."""

    rules: Sections
    symbols: Symbols
    problems: Problems

    @contextmanager
    def declaring(self, name: str) -> Iterator[None]:
        """Keep the block's problems, and spare the name's uses a message of their own."""
        with self.problems.collect():
            try:
                yield
            except GameError:
                self.symbols.broken.add(name)
                raise

    def learn(self, values: Iterable[Value]) -> None:
        self.symbols.words.update(v for v in values if isinstance(v, str) and v.isidentifier())

    def listed(self, members: list[Source]) -> tuple[Value, ...]:
        values: dict[Value, None] = {}
        for member in members:
            if (value := read_value(member)) in values:
                raise error(f"`{member}` is listed twice", member.span)
            values[value] = None
        self.learn(values)
        return tuple(values)

    def members(self, name: Source) -> tuple[Value, ...]:
        symbols = self.symbols
        symbols.used.add(name)
        if name in symbols.sets:
            return symbols.sets[name]
        if name in symbols.tables and symbols.tables[name].words:
            return symbols.tables[name].words
        if name in symbols.broken:
            raise GameError
        known = [*symbols.sets, *symbols.tables, *self.rules.lists, *_BASIC]
        hint = "give a range such as `1-3`, a list such as `[a, b]`, or `number`, `flag` or `text`"
        if name in symbols.excluded:
            hint = f"it needs `{symbols.excluded[name]}`; give this the same `when:`"
        message = f"there is no set, or table of words, called `{name}`"
        raise error(message, name.span, suggest(name, set(known) - {name}, hint))

    def domain(self, of: list[Source] | Source, written_range: Source = NOTHING) -> Domain:
        if written_range:
            if of:
                raise error("give either `range` or `of`", written_range.span)
            if found := read_range(written_range):
                return Domain(NUMBER, found)
            raise error("this is not a range", written_range.span, "write one like `1-3` or `0+`")
        if not of:
            return _BASIC["number"]
        if isinstance(of, Source):
            if of in self.rules.lists:
                self.symbols.used.add(of)
                return Domain(record_of(str(of)))
            if of in _BASIC:
                return _BASIC[of]
            values = self.members(of)
        else:
            values = self.listed(of)
        return Domain(common_kind(values), values)

    def slot(self, name: Source, slot: Slot) -> Domain:
        check_name(name)
        domain = replace(
            self.domain(slot.of, slot.range), default=getattr(slot, "default", NOTHING)
        )
        if isinstance(slot, Input) and slot.count > 1:
            if domain.kind.sort == "list":
                raise error("`count` cannot be used with dice", name.span)
            return replace(domain, kind=list_of(domain.kind), count=slot.count)
        return domain

    def fixed(self, written: Source, domain: Domain) -> Value:
        if domain.kind == TEXT:
            return str(written)
        if domain.kind.sort == "word" and written in domain.kind.words:
            return str(written)
        value = evaluate(written, self.symbols, (), domain.kind)
        if value is not None and domain.values is not None and value not in domain.values:
            allowed = self.symbols.show(domain.values)
            raise error(
                f"{self.symbols.show(value)} is not allowed here", written.span, f"use {allowed}"
            )
        return value


def plainest(domain: Domain) -> Value:
    if isinstance(domain.values, Range):
        return domain.values.clamp(0)
    if domain.values:
        return domain.values[0]
    return "" if domain.kind == TEXT else () if domain.kind == POOL else None
