"""How the build of one game ended."""

from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from rulepress.diagnostics import GameError, Problem, has_errors
from rulepress.pipeline.manifest import Verdict


class Built(Struct, frozen=True):
    #: The game's output folder. All other paths here are below it.
    folder: Path
    problems: tuple[Problem, ...] = ()
    examples: int = 0
    claims: int = 0
    #: The files of each output that is now up to date.
    outputs: dict[str, list[str]] = field(default_factory=dict)
    written: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def ok(self) -> bool:
        return not has_errors(self.problems)


def refuse_warnings(verdict: Verdict) -> None:
    if verdict.warnings:
        raise GameError(*(replace(warning, severity="error") for warning in verdict.warnings))
