"""Form controls for a game's options and for all that a roll depends on."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rulepress.analysis.slicing import Goal, Slicer
from rulepress.diagnostics import Source
from rulepress.engine.answerers import Answerer
from rulepress.engine.machine import Machine
from rulepress.engine.request import choices_of, read_request
from rulepress.engine.state import Snapshot
from rulepress.language.ranges import Range, parse_number
from rulepress.language.symbols import Domain
from rulepress.language.values import spelt
from rulepress.model.game import Game
from rulepress.play.view import lists_of, tracks_of

#: A slider reaches this far towards an open end. Its number box has no limit.
_OPEN_REACH = 10
_MOST_SWEPT = 21


class Choice(NamedTuple):
    value: str
    label: str


class Control(Struct, frozen=True):
    """A list of `choices`; or else a number, if it has `ends`; or else words."""

    name: str
    label: str
    value: str
    choices: tuple[Choice, ...] = ()
    ends: Range | None = None

    @property
    def slider(self) -> Range:
        assert self.ends
        low, high, value = self.ends.low, self.ends.high, parse_number(self.value) or 0
        if low is None:
            low = min(value, -_OPEN_REACH // 2 if high is None else high - _OPEN_REACH)
        return Range(low, max(value, low + _OPEN_REACH) if high is None else high)

    @property
    def swept(self) -> list[Choice]:
        """The values to compare: all of them, or those around its own."""
        if not self.ends:
            return [choice for choice in self.choices if choice.value][:_MOST_SWEPT]
        ends = self.slider
        assert ends.low is not None and ends.high is not None
        first = (parse_number(self.value) or 0) - _MOST_SWEPT // 2
        first = max(ends.low, min(first, ends.high - _MOST_SWEPT + 1))
        numbers = Range(first, min(ends.high, first + _MOST_SWEPT - 1))
        return [Choice(str(number), str(Range(number, number))) for number in numbers]


def option_controls(game: Game, values: Mapping[str, str], prefix: str = "") -> list[Control]:
    controls = []
    for name, spec in game.info.options.items():
        symbol = game.symbols.options[name]
        choices = tuple(
            map(Choice, map(str, spec.choices), map(game.show, symbol.choices), strict=True)
        )
        wanted = values.get(name, symbol.written).lower()
        value = next((c.value for c in choices if c.value.lower() == wanted), symbol.written)
        label = spec.title or game.label(name)
        controls.append(Control(f"{prefix}{name}", label, value, choices))
    return controls


def state_read(game: Game, roll: str, by: str) -> set[str]:
    """The tracks and lists on which this result of the roll depends."""
    routine = read_request(game, Source(roll), {}).routine
    names = re.findall(r"\w+", by) or routine.gives[:1]
    wanted = [f"v_{name}" for name in names if name in routine.variables]
    wanted += [f"t_{name}" for name in names if name in game.program.slots]
    needs = Slicer(game.program).routine(Goal(routine.name, tuple(dict.fromkeys(wanted)))).needs
    return {name[2:] for name in needs if name.startswith("t_")}


def input_controls(
    game: Game, roll: str, state: Snapshot, values: Mapping[str, str]
) -> Iterator[Control]:
    signature = game.symbols.procedures.get(roll)
    for name, domain in signature.takes.items() if signature else ():
        spec = game.routines[Source(roll)].takes.get(Source(name))
        label = game.title_of(name, spec) if spec else game.label(name)
        control = Control(str(name), label, values.get(name, ""))
        if owner := domain.kind.owner:
            found = next(one for one in lists_of(_onlooker(game, state)) if one.name == owner)
            records = tuple(Choice(str(record.serial), record.summary) for record in found.records)
            yield from [replace(control, choices=records)] if records else []
        elif domain.kind.item:
            yield replace(control, value=control.value.strip("[]"))
        elif domain.values is not None or domain.kind.numeric:
            yield _fitted(game, control, domain)


def track_controls(game: Game, names: set[str], state: Snapshot) -> Iterator[Control]:
    for track in tracks_of(_onlooker(game, state)):
        if track.name in names and track.kind in ("number", "flag", "word"):
            label = f"{track.label}: {track.part}" if track.part else track.label
            control = Control(track.key, label, spelt(track.value))
            yield _fitted(game, control, game.symbols.tracks[track.name].domain)


def choice_controls(game: Game, roll: str, values: Mapping[str, str]) -> Iterator[Control]:
    """The yes-or-no questions and picks among words that come up on the way."""
    signature = game.symbols.procedures.get(roll)
    for name, sites in choices_of(game.program, [roll]).items() if signature else ():
        if "." in name or name in game.program.slots or (signature and name in signature.takes):
            continue
        # An input of an inner procedure is not asked for if its caller gives it.
        kinds = {site.kind for site in sites if not hasattr(site.detail, "count")}
        if len(kinds) == 1 and ((kind := kinds.pop()).sort == "flag" or kind.closed):
            words: list[Any] = [True, False] if kind.sort == "flag" else sorted(kind.words)
            choices = (Choice("", "As the rules suggest"), *_choices(game, words))
            yield Control(str(name), game.label(name), values.get(name, ""), choices)


def _fitted(game: Game, control: Control, domain: Domain) -> Control:
    if domain.kind.sort == "flag":
        return replace(control, choices=_choices(game, (False, True)))
    if isinstance(domain.values, tuple):
        return replace(control, choices=_choices(game, domain.values))
    return replace(control, ends=domain.values or Range(None, None))


def _choices(game: Game, values: Iterable[Any]) -> tuple[Choice, ...]:
    return tuple(Choice(spelt(value), game.show(value)) for value in values)


def _onlooker(game: Game, state: Snapshot) -> Machine:
    return Machine(game, Answerer(), state, logging=False)
