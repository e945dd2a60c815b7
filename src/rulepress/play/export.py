"""A played game as a worked example."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import yaml
from msgspec.structs import replace

from rulepress.analysis.replay import replay
from rulepress.diagnostics import GameError, Problem, Problems, Source, Span, error
from rulepress.engine.state import Snapshot, new_state
from rulepress.language.python import RuleError
from rulepress.model.escaping import escape_text
from rulepress.model.files import RulesFile
from rulepress.model.game import Game
from rulepress.model.validation import validate
from rulepress.model.yaml_reader import read_yaml
from rulepress.play.runs import Rejected
from rulepress.play.saves import Entry, Save, standing, state_before
from rulepress.play.stored import restore
from rulepress.play.transcript import changed_state, transcribe

_HINT = "export only what was played since, with `--last MOVES`"


class _Played(NamedTuple):
    entry: Entry
    before: Snapshot
    after: Snapshot


def example_of(game: Game, save: Save, name: str, title: str = "", last: int | None = None) -> str:
    """YAML that verifies, of all the game or its last moves. A step under way is left out."""
    played = _from_turn(game, _played(game, save), last)
    if not any(step.entry.kind == "move" for step in played):
        raise error("no move has been played yet", hint="an example needs at least one")
    character = save.character if save.character in game.rules.characters else ""
    start = changed_state(game, new_state(game, Source(character)), played[0].before)
    opening, steps = _steps(game, played)
    example = {
        "title": _Prose(escape_text(title)) if title else "",
        "text": _story(opening),
        "options": {str(key): str(option.written) for key, option in game.symbols.options.items()},
        "character": character,
        "start": start,
        "steps": steps,
    }
    document = {"examples": {name: {key: part for key, part in example.items() if part}}}
    text = yaml.dump(
        document, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None
    )
    _verify(game, name, text)
    return text


def _played(game: Game, save: Save) -> list[_Played]:
    stored, found = save.now.state, []
    after = restore(game, stored)[0]
    for at in reversed(standing(save.journal)):
        entry = save.journal[at]
        stored = state_before(entry, stored)
        before = restore(game, stored)[0] if entry.before else after
        # A new character is where an example starts, not one of its steps.
        if entry.kind not in ("start", "setup"):
            found.append(_Played(entry, before, after))
        after = before
    found.reverse()
    made = next((at for at, step in enumerate(found) if step.entry.at.stage != "setup"), len(found))
    start = found[made].before if made < len(found) else after
    early = [_Played(s.entry, start, start) for s in found[:made] if s.entry.kind == "note"]
    return early + found[made:]


def _from_turn(game: Game, played: list[_Played], last: int | None) -> list[_Played]:
    moves = [at for at, step in enumerate(played) if step.entry.kind == "move"]
    if last is None or last >= len(moves):
        return played
    first = moves[-last]
    if game.rules.turn:
        turn = played[first].entry.at.turn
        first = next(at for at, step in enumerate(played) if step.entry.at.turn == turn)
    return played[first:]


def _steps(game: Game, played: Sequence[_Played]) -> tuple[list[str], list[dict[str, Any]]]:
    """The notes before the first step, and the steps."""
    opening: list[str] = []
    steps: list[dict[str, Any]] = []
    stories: list[list[str]] = []
    # Notes made in the middle of a step stand before it in the journal.
    early: list[str] = []
    for at, (entry, before, after) in enumerate(played):
        if entry.kind == "note":
            text = "\n".join(line.text for line in entry.lines)
            if entry.during is not None and entry.at.stage != "setup":
                early.append(text)
            else:
                (stories[-1] if stories else opening).append(text)
            continue
        try:
            step = transcribe(game, entry, before, after)
        except Rejected, RuleError:
            where = f"turn {entry.at.turn}, " if game.rules.turn else ""
            message = (
                f"the rules have changed, and no longer give what was played ({where}{entry.title})"
            )
            raise error(message, hint=_HINT) from None
        if not early and _goes_without_saying(game, step, played, at):
            continue
        if steps and steps[-1].keys() == step.keys() == {"set"} and not stories[-1]:
            stories.pop()
            step = {"set": _merged(steps.pop()["set"], step["set"])}
        steps.append(step)
        stories.append(early.copy())
        early.clear()
    (stories[-1] if stories else opening).extend(early)
    told = zip(steps, stories, strict=True)
    return opening, [step | ({"story": _story(notes)} if notes else {}) for step, notes in told]


def _merged(first: dict[str, Any], second: dict[str, Any]) -> dict[str, Any]:
    parts = {k: first[k] | v for k, v in second.items() if isinstance(first.get(k), dict)}
    return first | second | parts


def _goes_without_saying(
    game: Game, step: dict[str, Any], played: Sequence[_Played], at: int
) -> bool:
    """A move opens its turn by itself, so an opening in which nothing happens needs no step."""
    entry, before, after = played[at]
    if entry.kind != "opening" or before != after or step.keys() - {"run", "says"}:
        return False
    later = (played[n] for n in range(at + 1, len(played)))
    following = next((one for one in later if one.entry.kind not in ("note", "adjust")), None)
    if not following or not following.entry.run:
        return True
    move = game.rules.moves.get(Source(following.entry.run.name))
    # It then comes after the adjustments, which must not give it something to do.
    with suppress(Rejected, RuleError):
        transcribe(game, entry, following.before, following.before)
        return bool(move and not move.free)
    return False


def _story(notes: Sequence[str]) -> str:
    return _Prose("\n\n".join(map(escape_text, notes)))


class _Prose(str):
    pass


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def represent_mapping(self, tag: str, mapping: Any, flow_style: bool | None = None) -> Any:
        node = super().represent_mapping(tag, mapping, flow_style)
        for key, value in node.value:
            if key.value in ("with", "dice", "says", "set") and isinstance(value, yaml.MappingNode):
                value.flow_style = True
            elif key.value == "steps" and isinstance(value, yaml.SequenceNode):
                for step in value.value:
                    step.flow_style = False
        return node


def _prose(dumper: yaml.SafeDumper, text: _Prose) -> yaml.Node:
    style = ">" if len(text) > 60 or "\n" in text else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", str(text), style)


_Dumper.add_representer(_Prose, _prose)


def _problems(game: Game, name: str, text: str) -> Iterator[Problem]:
    problems = Problems()
    with problems.collect():
        source = Source(text, Span("", 1, 1))
        file = validate(RulesFile, read_yaml(source, problems), "")
        if file:
            rules = game.rules.model_copy(update={"examples": file.examples})
            problems.add(*replay(replace(game, rules=rules), name).problems)
    return iter(problems)


def _verify(game: Game, name: str, text: str) -> None:
    if found := next(_problems(game, name, text), None):
        message = "this game cannot be replayed as an example"
        raise GameError(Problem(message, hint=_HINT, notes=(found.message,)))
