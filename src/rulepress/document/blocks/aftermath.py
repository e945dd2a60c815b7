"""What one step of an example leaves behind: rows applied, tracks changed and records added."""

from collections.abc import Iterator, Mapping
from typing import Any

from rulepress.diagnostics import Source
from rulepress.document import tree as t
from rulepress.document.blocks.common import labelled, track_value, written_value
from rulepress.document.blocks.state import record_text, stated_value
from rulepress.document.compose import Piece, line, separated, strong
from rulepress.document.markdown.reader import Reader
from rulepress.language.dice import Dice
lazy from rulepress.analysis.replay import StepReplay


def aftermath(reader: Reader, step: StepReplay, before: Mapping[str, Any]) -> Iterator[t.Inlines]:
    yield from _rows(reader, step)
    yield from _tracks(reader, step, before)
    yield from _records(reader, step, before)


def fact(reader: Reader, label: str, value: object, shown: Piece) -> t.Inlines:
    """As a player would note it: "Score 7", "Stance: Bold", or for a set flag just "Hidden"."""
    if value is True:
        return line(label)
    return line(label, "\xa0", shown) if type(value) is int else labelled(reader, label, shown)


def _rows(reader: Reader, step: StepReplay) -> Iterator[t.Inlines]:
    game = reader.game
    for site, at in step.events:
        if site.role != "row":
            continue
        spec, row = game.rules.tables[Source(site.name)], game.symbols.tables[site.name].rows[at]
        inner = reader.within(spec.numbers, spec.rows[row.key].numbers)
        if row.range:
            cell = next(filter(None, (*row.written, spec.rows[row.key].text)), row.key)
            yield labelled(reader, game.label(site.name), written_value(inner, cell))
        else:
            yield line(strong(written_value(inner, row.key)))


def _tracks(reader: Reader, step: StepReplay, before: Mapping[str, Any]) -> Iterator[t.Inlines]:
    game = reader.game
    for track, word, old, new in step.changes:
        label = game.label(track) + (f" ({game.label(word)})" if word else "")
        shown = track_value(reader, track, new)
        if type(new) is int and type(old) is int:
            shown = f"{track_value(reader, track, old)}\xa0→\xa0{shown}"
        yield fact(reader, label, new, shown or reader.draft.words["empty"])
    changed = {change.track for change in step.changes}
    for name, stated in step.spec.says.items():
        # Unstated dice hid where this track stood, so all that is known is where it ends.
        if name in game.symbols.tracks and name not in changed and name not in before:
            yield labelled(reader, game.label(name), stated_value(reader, name, stated))


def _records(reader: Reader, step: StepReplay, before: Mapping[str, Any]) -> Iterator[t.Inlines]:
    game, words = reader.game, reader.draft.words
    added = {str(owner): iter(records) for owner, records in step.spec.adds.items()}
    for owner, fields in step.added:
        record = _record(reader, owner, fields, next(added.get(owner, iter(())), {}))
        yield line(words.fill("new_record", List=game.label(owner)), " ", record)
    for name, records in step.spec.says.items():
        if name not in game.symbols.lists or name in added:
            continue
        if name not in step.state:
            shown = stated_value(reader, name, records)
        elif step.state[name] == before.get(name):
            continue
        else:
            pairs = zip(step.state[name], records, strict=True)
            shown = separated((_record(reader, name, *pair) for pair in pairs), "; ")
        yield labelled(reader, game.label(name), shown or words["empty"])


def _record(reader: Reader, owner: str, fields: dict[str, Any], stated: Any) -> t.Inlines:
    """A record's first field, and those that the example speaks of."""
    names = [next(iter(reader.game.symbols.lists[owner].fields))]
    names += stated if isinstance(stated, dict) else ()
    known = (name for name in names if isinstance(fields.get(name), (int, str, tuple, Dice)))
    return record_text(
        reader, owner, {name: line(reader.game.show(fields[name])) for name in known}
    )
