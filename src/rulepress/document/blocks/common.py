"""Wording that several kinds of block share."""

from collections.abc import Iterable, Mapping

from rulepress.diagnostics import Source, error
from rulepress.document import tree as t
from rulepress.document.calls import Call, look_up
from rulepress.document.compose import Piece, line, separated
from rulepress.document.markdown.reader import Reader
from rulepress.document.numbers import with_sign
from rulepress.language.ranges import Range, parse_number
from rulepress.language.symbols import Domain
from rulepress.language.values import Value, read_scalar
from rulepress.model.base import Described


def named[Found](
    call: Call, reader: Reader, kind: str, known: Mapping[Source, Found], *keywords: str
) -> tuple[Source, Found]:
    """The one rule that a block such as `move(name)` is about."""
    call.expect(f"{call.name}(name)", 1, 1, *keywords)
    return look_up(call.arguments[0], kind, known, reader.game.symbols.excluded)


def several[Found](
    call: Call, reader: Reader, kind: str, known: Mapping[Source, Found]
) -> dict[Source, Found]:
    """The rules that a block such as `tracks(a, b)` names, or else all."""
    call.expect(f"{call.name}(a, b)", 0, None)
    excluded = reader.game.symbols.excluded
    return dict(look_up(name, kind, known, excluded) for name in call.arguments) or dict(known)


def title_of(reader: Reader, name: str, spec: Described) -> t.Inlines:
    return reader.line(spec.title) or line(reader.game.label(name))


def tag(reader: Reader, added: bool) -> t.Inlines:
    return line("\xa0", t.Styled("tag", line(reader.draft.words["added"]))) if added else ()


def labelled(reader: Reader, label: Piece, value: Piece) -> t.Inlines:
    return reader.draft.words.fill("labelled", Label=label, value=value) if value else line(label)


def either(reader: Reader, pieces: Iterable[Piece], word: str = "or") -> t.Inlines:
    return separated(pieces, ", ", f" {reader.draft.words[word]} ")


def written_value(reader: Reader, written: Source) -> t.Inlines:
    """A cell or a stated value: a known word prints its label, and `+2` keeps its sign."""
    symbols = reader.game.symbols
    if written in symbols.words or written in symbols.labels:
        return line(Source(reader.game.label(written), written.span))
    if written in ("true", "false"):
        return line(reader.game.show(read_scalar(written)))
    if parse_number(written) is not None:
        return line(Source(written.replace("-", "−").replace("–", "−"), written.span))
    return reader.line(written)


def track_value(reader: Reader, track: str, value: Value) -> str:
    spec = reader.game.rules.tracks.get(Source(track))
    signed = spec and spec.signed and type(value) is int and value
    return with_sign(value) if signed else reader.game.show(value)  # type: ignore[arg-type]


def domain_text(reader: Reader, domain: Domain) -> t.Inlines:
    """What an input, a field or a track may hold."""
    words, kind = reader.draft.words, domain.kind.item or domain.kind
    if kind.sort == "flag":
        return either(reader, map(reader.game.show, (True, False)))
    if isinstance(domain.values, tuple):
        return either(reader, map(reader.game.show, domain.values))
    if domain.values is not None:
        return line(
            words["any_number"] if domain.values == Range(None, None) else str(domain.values)
        )
    if kind.owner:
        return line(reader.game.label(kind.owner))
    return line(words["any_dice" if domain.kind.pool else "any_text"])


def in_cell(reader: Reader, text: Source) -> t.Inlines:
    """A rule's text for a table's cell, which has room for lines but not for other blocks."""
    if "\n" not in text.strip():
        return reader.line(text)

    def lines(blocks: t.Blocks) -> Iterable[t.Inlines]:
        for block in blocks:
            if isinstance(block, t.Paragraph):
                yield block.children
            elif isinstance(block, t.Items):
                for number, item in enumerate(block.items, block.start):
                    marker = f"{number}. " if block.marker == "number" else "• "
                    yield line(marker, separated(lines(item), t.LineBreak()))
            else:
                message = "this text is printed in a table's cell, which holds only words and lists"
                raise error(message, text.span, "move the rest to a chapter")

    return separated(lines(reader.blocks(text)), t.LineBreak())


def table_of(
    columns: Iterable[tuple[Piece, t.Align, list[t.Inlines]]], call: Call, caption: t.Inlines = ()
) -> t.Table:
    """A table from its columns, without those that have nothing in them."""
    given = list(columns)
    headings, align, cells = zip(*([c for c in given if any(c[2])] or given), strict=True)
    rows = tuple(zip(*cells, strict=True))
    return t.Table(tuple(map(line, headings)), rows, align, caption, span=call.span)
