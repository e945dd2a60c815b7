"""One step of a played game, as an example states it."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from rulepress.engine.answerers import Options
from rulepress.engine.machine import Machine
from rulepress.engine.state import Snapshot, named
from rulepress.language.compiled import Site
from rulepress.language.dice import Dice, Throw
from rulepress.language.runtime import Missing
from rulepress.model.game import Game
from rulepress.play.runs import Progress, Rejected, Runner, Script
from rulepress.play.saves import Entry, Run
from rulepress.play.secrets import secrets_of
from rulepress.play.sight import records_of, visible_fields
from rulepress.play.stored import plain


def transcribe(game: Game, entry: Entry, before: Snapshot, after: Snapshot) -> dict[str, Any]:
    """Raises Rejected or RuleError if today's rules would play it otherwise."""
    run = entry.run or Run(kind="opening", name="")
    step: dict[str, Any] = {"move" if run.kind == "move" else "run": run.name}
    if entry.kind == "adjust":
        by_hand = _without_draws(game, before, after)
        step["set"], before = changed_state(game, before, by_hand), by_hand
    runner = Runner(game, before, "", own_dice=False)
    script = _Witness(runner, run)
    progress = runner.attempt(run, script)
    if progress.asked or named(game, progress.state) != named(game, after):
        raise Rejected
    step["with"] = {
        name: _one(values) for name, values in script.choices.items() if name in script.told
    }
    step["dice"] = {name: _rolls(values) for name, values in script.dice.items()}
    step["reveal"] = progress.revealed
    step["says"] = _results(game, progress) | changed_tracks(game, before, after)
    step["adds"] = _added(script.machine, progress)
    return {key: part for key, part in step.items() if part}


def _without_draws(game: Game, before: Snapshot, after: Snapshot) -> Snapshot:
    """`after`, but for the fields that have been drawn since `before`."""
    state = list(after)
    for at in range(len(game.symbols.tracks), len(state)):
        old = dict(zip(before[at].serials, before[at].rows, strict=True))
        rows = tuple(
            tuple(a if a is Missing.UNDRAWN else b for a, b in zip(old[serial], row, strict=True))
            for serial, row in zip(after[at].serials, after[at].rows, strict=True)
        )
        state[at] = after[at]._replace(rows=rows)
    return tuple(state)


def _added(machine: Machine, progress: Progress) -> dict[str, list[Any]]:
    """Each new record, by the plain fields that players saw."""
    adds: dict[str, list[Any]] = {}
    for site, value in progress.events:
        if site.role == "add":
            symbol = machine.game.symbols.lists[site.name]
            record = {
                name: stated(part)
                for name, part in visible_fields(machine, site.name, *value).items()
                if name not in symbol.drawn
                and not isinstance(part, tuple)
                and part != symbol.defaults.get(name)
            }
            adds.setdefault(str(site.name), []).append(record)
    return adds


def stated(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(k): stated(v) for k, v in value.items() if v is not Missing.UNDRAWN}
    if isinstance(value, (list, tuple)):
        return [stated(part) for part in value]
    return "none" if value is None else plain(value)


def changed_state(game: Game, before: Snapshot, after: Snapshot) -> dict[str, Any]:
    old, new = named(game, before), named(game, after)
    lists = {str(name): stated(new[name]) for name in game.symbols.lists if old[name] != new[name]}
    return changed_tracks(game, before, after) | lists


def changed_tracks(game: Game, before: Snapshot, after: Snapshot) -> dict[str, Any]:
    changed: dict[str, Any] = {}
    for (name, track), old, new in zip(game.symbols.tracks.items(), before, after, strict=False):
        if old != new and not track.domain.kind.owner:
            parts = zip(track.per, old, new, strict=True) if track.per else ()
            changed[str(name)] = stated({word: b for word, a, b in parts if a != b} or new)
    return changed


def _results(game: Game, progress: Progress) -> dict[str, Any]:
    """The step's own results, or else those of the procedures that rolled."""
    procedures = game.symbols.procedures
    own = procedures[progress.run.name].gives if progress.run.name else {}
    rolled = {site.procedure for site, _ in progress.events if site.role == "roll"}
    sites = {site.name: site for site, _ in progress.events if site.role == "value"}
    secrets = secrets_of(game, progress.run.name)
    if own:
        found = {name: progress.results[name] for name in own}
    else:
        found = {
            f"{site.procedure}.{site.name}": value
            for site, value in progress.events
            if site.role == "value"
            and site.procedure in rolled & procedures.keys()
            and site.name in procedures[site.procedure].gives
        }
    return {
        str(name): stated(value)
        for name, value in found.items()
        if (site := sites.get(name.rpartition(".")[2]))
        and isinstance(value, (int, str))
        and not (site.kind.owner or site in secrets or name in game.program.slots)
    }


def _one(values: list[Any]) -> Any:
    return values[0] if len(values) == 1 else values


def _rolls(rolls: list[Any]) -> Any:
    if len(rolls) > 1:
        return [roll.several if isinstance(roll, _Roll) else roll for roll in rolls]
    return rolls[0].alone if isinstance(rolls[0], _Roll) else rolls[0]


class _Roll:
    """Faces or a total, as written for a name's only roll and for one of several."""

    def __init__(self, value: list[int] | int, total: int) -> None:
        self.alone = total if value == [total] else value
        self.several = value if isinstance(value, list) else f"={value}"


class _Witness(Script):
    """Notes each answer by name, as it is given."""

    def __init__(self, runner: Runner, run: Run) -> None:
        super().__init__(runner, run, trying=True)
        self.choices: dict[str, list[Any]] = {}
        self.dice: dict[str, list[Any]] = {}
        #: The choices that a reader should be told of.
        self.told: set[str] = set()

    def roll(self, site: Site, dice: Dice) -> Throw:
        throw = super().roll(site, dice)
        roll = _Roll(self.answers[self.used - 1].value, throw.total)
        self.dice.setdefault(str(site.name), []).append(roll)
        return throw

    def draw(self, site: Site, options: Sequence[Any]) -> Any:
        value = super().draw(site, options)
        self.dice.setdefault(str(site.name), []).append(self._stated(site, options, value))
        return value

    def choice(self, site: Site, options: Options, default: Any, prompt: str | None) -> Any:
        value = super().choice(site, options, default, prompt)
        self._chose(site, self._stated(site, options, value), value != default)
        return value

    def words(self, site: Site, options: None, default: str, prompt: str | None) -> str:
        value = super().words(site, options, default, prompt)
        self._chose(site, str(value), value != default)
        return value

    def _chose(self, site: Site, value: Any, unusual: bool) -> None:
        self.choices.setdefault(str(site.name), []).append(value)
        if unusual or (self.answers[self.used - 1].asked and value):
            self.told.add(site.name)

    def _stated(self, site: Site, options: Options, value: Any) -> Any:
        """A record is named by as few of its fields as tell it from the others, open ones first."""
        if not (owner := site.kind.owner) or value is None:
            return stated(value)
        rows = records_of(self.machine, owner)
        fields = list(self.machine.game.symbols.lists[owner].fields)
        known = visible_fields(self.machine, owner, value, rows[value])
        # The first record that fits is taken, so only earlier ones matter.
        rivals = [
            rows[other] for other in takewhile(lambda o: o != value, options) if other in rows
        ]
        record: dict[str, Any] = {}
        for field in sorted(fields, key=lambda field: field not in known):
            own = rows[value][at := fields.index(field)]
            if own is not Missing.UNDRAWN and (not record or any(r[at] != own for r in rivals)):
                record[str(field)] = stated(own)
                rivals = [row for row in rivals if row[at] == own]
        if rivals:
            record["#"] = len(rivals) + 1
        return record[fields[0]] if list(record) == fields[:1] and known else record
