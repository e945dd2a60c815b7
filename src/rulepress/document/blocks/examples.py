"""Worked examples, printed from their replay."""

from collections.abc import Mapping
from typing import Any

from rulepress.diagnostics import GameError, Source
from rulepress.document import tree as t
from rulepress.document.blocks.common import labelled, named, tag, title_of, track_value
from rulepress.document.blocks.panel import Panel
from rulepress.document.blocks.state import stated_lines
from rulepress.document.calls import Call
from rulepress.document.compose import emphasis, line, paragraph, separated, strong
from rulepress.document.markdown.reader import Reader
lazy from rulepress.analysis.replay import Replay, StepReplay, replay


def place_example(call: Call, reader: Reader) -> t.Blocks:
    name, spec = named(call, reader, "example", reader.game.rules.examples)
    draft = reader.draft
    if name not in draft.replays:
        draft.replays[name] = replay(draft.game, name)
    played = draft.replays[name]
    if played.problems:
        raise GameError(*played.problems)
    reader = Reader(draft, variant=played.game)
    title = title_of(reader, name, spec)
    anchor = draft.prints("example", name, t.plain_text(title), "examples", listed=False)
    blocks = list(reader.blocks(spec.text))
    blocks += _summary(reader, "at_start", stated_lines(reader, spec.start))
    state = played.start
    for step in played.steps:
        blocks += _step(reader, played, step, state)
        state = step.state
    if len(played.steps) > 2:
        blocks += _summary(reader, "at_end", _ending(reader, played, set(spec.start)))
    subtitle = separated([draft.words["example"], *_options(reader, spec.options)], " · ")
    return (
        t.Box("example", line(title, tag(reader, spec.added)), tuple(blocks), subtitle, anchor),
    )


def _options(reader: Reader, options: dict[Source, Source]) -> list[t.Inlines]:
    """The options under which the example differs from the book around it."""
    game = reader.game
    return [
        labelled(reader, game.info.options[name].title or game.label(name), game.show(value))
        for name in options
        if (value := game.options[name]) != reader.draft.game.options[name]
    ]


def _summary(reader: Reader, key: str, facts: list[t.Inlines]) -> t.Blocks:
    shown = labelled(reader, emphasis(reader.draft.words[key]), separated(facts, " · "))
    return (t.Paragraph(shown),) if facts else ()


def _ending(reader: Reader, played: Replay, stated: set[Source]) -> list[t.Inlines]:
    """The numbers that the example started with or changed."""
    game, end = reader.game, played.steps[-1].state
    touched = {change.track for step in played.steps for change in step.changes} | stated
    facts = []
    for name, track in game.symbols.tracks.items():
        if name not in touched or name not in end or track.domain.kind.sort != "number":
            continue
        parts = end[name] if track.per else {"": end[name]}
        if len(set(parts.values())) == 1:
            shown = track_value(reader, name, next(iter(parts.values())))
        else:
            moved = {word: value for word, value in parts.items() if value != track.start}
            each = (f"{game.label(w)}\xa0{track_value(reader, name, v)}" for w, v in moved.items())
            shown = f"({', '.join(each)})"
        facts.append(line(strong(game.label(name)), "\xa0", shown))
    return facts


def _routine_title(reader: Reader, name: Source) -> t.Inlines:
    numbers = reader.game.symbols.procedures[name].numbers
    return title_of(reader.within(numbers), name, reader.game.routines[name])


def _step(reader: Reader, played: Replay, step: StepReplay, before: Mapping[str, Any]) -> t.Blocks:
    game, spec, words = reader.game, step.spec, reader.draft.words
    routine = spec.move or spec.run
    title = reader.line(spec.title) or (_routine_title(reader, routine) if routine else ())
    if routine and len(played.steps) > 1 and step.number:
        count = words.fill("turn" if game.rules.turn else "step", number=str(step.number))
        title = labelled(reader, count, title)
    lines, changed = Panel(reader, step, before).facts()
    story = reader.blocks(spec.story)
    if story and (lines or changed):
        label = strong(words["then"])
        result = (t.Paragraph(labelled(reader, label, changed)),) if changed else ()
        panel = tuple(fact if isinstance(fact, t.Band) else t.Paragraph(fact) for fact in lines)
        return (t.Beside(title, panel, (*story, *result)),)
    inline = (strong(fact.label) if isinstance(fact, t.Band) else fact for fact in lines)
    facts = separated((*inline, changed), " · ")
    heading = labelled(reader, strong(title), facts) if title else facts
    return (*([paragraph(heading)] if heading else ()), *story)
