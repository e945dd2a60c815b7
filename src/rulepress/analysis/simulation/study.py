"""Running the batches of a simulation on every core, and comparing what they give."""

import signal
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any
lazy from concurrent.futures import ProcessPoolExecutor

from msgspec import Struct, field
from msgspec.structs import replace

from rulepress.analysis.simulation.player import Player, PolicyPlayer, Roller
from rulepress.analysis.simulation.tally import Estimate, Measure, Tally
from rulepress.diagnostics import GameError, as_source
from rulepress.language.failures import Refusal
from rulepress.model.game import Game
from rulepress.model.load import load_game
from rulepress.resources import cores, processes

_GROUPS = ("report", "game", "track", "outcome")


class Arm(Struct, frozen=True, dict=True):
    """One side of a comparison: a policy, or else a roll, in a game under its options."""

    label: str
    game: Game
    policy: str = ""
    roll: str = ""
    inputs: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def player(self) -> Player:
        if self.roll:
            return Roller(self.game, self.roll, self.inputs)
        return PolicyPlayer(self.game, as_source(self.policy))

    def __reduce__(self) -> tuple[Any, ...]:
        options = {name: option.written for name, option in self.game.symbols.options.items()}
        facts = (self.label, self.game.folder.path, options, self.policy, self.roll, self.inputs)
        return _reloaded, facts


def _reloaded(label: str, path: Any, options: dict[str, str], *rest: Any) -> Arm:
    return Arm(label, load_game(path, options), *rest)


class Study(Struct, frozen=True):
    labels: tuple[str, ...]
    games: int
    seed: str
    #: For each measure, its estimate in each arm; None where an arm has no such track or report.
    rows: dict[Measure, tuple[Estimate | None, ...]]

    def difference(self, measure: Measure) -> Estimate | None:
        """The second arm less the first, if there are just two."""
        match self.rows[measure]:
            case (Estimate() as first, Estimate() as second):
                return second.minus(first)
        return None


def simulate(
    arms: Sequence[Arm],
    games: int,
    seed: str = "1",
    jobs: int | None = None,
    watcher: Callable[[int], None] | None = None,
    most_steps: int | None = None,
) -> Study:
    """`watcher` is told of each batch's games. `most_steps` bounds a run on one core."""
    size = min(arm.player.batch_size for arm in arms)
    batches = (
        (at, seed, start, min(size, games - start))
        for start in range(0, games, size)
        for at in range(len(arms))
    )
    jobs = min(jobs or cores(), games * len(arms) // (4 * size))
    tallies = [Tally() for _ in arms]
    for at, tally in _played(arms, batches, jobs, most_steps):
        tallies[at].add(tally)
        if watcher:
            watcher(tally.games)
    measures = sorted(
        dict.fromkeys(measure for tally in tallies for measure in tally.sums),
        key=lambda measure: _GROUPS.index(measure.group),
    )
    # An outcome, or a word of a report or track, that never came up was still measured.
    known = [set(map(_family, tally.sums)) for tally in tallies]
    rows = {
        measure: tuple(
            tally.estimate(measure)
            if measure.group == "outcome" or _family(measure) in families
            else None
            for tally, families in zip(tallies, known, strict=True)
        )
        for measure in _families_together(measures)
    }
    return Study(tuple(arm.label for arm in arms), games, seed, rows)


def _family(measure: Measure) -> tuple[str, str]:
    return measure.group, measure.name.partition("=")[0]


def _families_together(measures: list[Measure]) -> list[Measure]:
    families: dict[tuple[str, str], list[Measure]] = {}
    for measure in measures:
        families.setdefault(_family(measure), []).append(measure)
    return [
        measure for family in families.values() for measure in sorted(family, key=lambda m: m.rank)
    ]


Batch = tuple[int, str, int, int]
_worker_arms: Sequence[Arm] = ()


def _played(
    arms: Sequence[Arm], batches: Iterator[Batch], jobs: int, most_steps: int | None
) -> Iterator[tuple[int, Tally]]:
    if jobs < 2:
        for arm in arms:
            arm.player.machine.most_steps = most_steps
        yield from (_play(batch, arms) for batch in batches)
        return
    with ProcessPoolExecutor(jobs, processes(), _begin_work, (arms,)) as pool:
        # Only a few batches are ever under way, so memory does not grow with their number.
        yield from pool.map(_play, batches, buffersize=4 * jobs)


def _begin_work(arms: Sequence[Arm]) -> None:
    global _worker_arms
    _worker_arms = arms
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _play(batch: Batch, arms: Sequence[Arm] = ()) -> tuple[int, Tally]:
    at, seed, start, games = batch
    arm = (arms or _worker_arms)[at]
    try:
        return at, arm.player.play(f"{seed}/{start}", games)
    except GameError as failure:
        note = f"while simulating {arm.label}, with seed {seed}"
        if isinstance(getattr(failure, "failure", None), Refusal):
            note += "; give the move an `available`, or the policy an `if`, that rules this out"
        raise GameError(*(replace(p, notes=(*p.notes, note)) for p in failure.problems)) from None
