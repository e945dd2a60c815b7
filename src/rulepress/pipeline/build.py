"""Building games."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from rulepress.diagnostics import GameError, UsageError, wrong_call
from rulepress.pipeline.failures import system_errors
from rulepress.pipeline.fingerprints import of_tools
from rulepress.pipeline.outputs import SHEETS, Request
from rulepress.pipeline.progress import Progress, Watcher
from rulepress.pipeline.result import Built
from rulepress.pipeline.target import Target
from rulepress.resources import cores
lazy from rulepress.pipeline.job import Job
lazy from rulepress.pipeline.outline import first_output
lazy from rulepress.pipeline.parts import rehearse
lazy from rulepress.pipeline.workers import Workers

_Results = dict[Target, Built]
#: Each process holds a typesetter, so more than these cost memory and gain little.
_MOST_JOBS = 4


def usual_jobs() -> int:
    return min(cores(), _MOST_JOBS)


def build(
    games: Sequence[Path], request: Request, jobs: int = 1, watcher: Watcher | None = None
) -> list[Built]:
    """One result for each game. A game's problems are in its result, and stop no other game.

    Raises UsageError for a wrong request.
    """
    with system_errors():
        tools = of_tools(request)
        targets = [Target(path, request, tools) for path in games]
    _require_own_folders(targets)
    results: _Results = {}
    for target in targets:
        with _failing_alone(target, results):
            if last := target.up_to_date():
                results[target] = last
    if stale := [target for target in targets if target not in results]:
        _rebuild(stale, jobs, Progress(watcher), results)
    return [results[target] for target in targets]


def _rebuild(targets: list[Target], count: int, progress: Progress, results: _Results) -> None:
    first = targets[0]
    single = len(targets) == len(first.request.needed) == 1 and SHEETS not in first.request.needed
    with closing(Workers(count, single)) as workers:
        workers.prepare(partial(rehearse, first.folder.path, first.request, first_output(first)))
        # The Markdown reader is imported only now, so that the worker need not wait for it.
        jobs = {target: Job(target, workers, progress) for target in targets}
        for step in (Job.start, Job.offer, Job.finish):
            for target, job in list(jobs.items()):
                with _failing_alone(target, results):
                    if built := step(job):
                        results[target] = built
                if target in results:
                    jobs.pop(target).cancel()


@contextmanager
def _failing_alone(target: Target, results: _Results) -> Iterator[None]:
    try:
        with system_errors():
            yield
    except UsageError:
        raise
    except GameError as failure:
        results[target] = Built(target.destination.folder, tuple(failure.problems))


def _require_own_folders(targets: list[Target]) -> None:
    owners: dict[str, Target] = {}
    for target in targets:
        first = owners.setdefault(target.folder.name.casefold(), target)
        if first is not target:
            message = (
                f"`{first.folder.path}` and `{target.folder.path}` would both be written to "
                f"`{target.destination.folder}`"
            )
            raise wrong_call(message, "build each with an --out of its own")
