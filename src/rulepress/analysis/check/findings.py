"""What a check finds, and what the author has accepted."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from rulepress.diagnostics import Problem, Span
from rulepress.model.game import Game

#: Findings of these kinds stop a build.
FAULTS = ("gap", "overlap")
#: A search that ran out of room.
CUT_SHORT = "unsearched"


class Finding(Struct, frozen=True):
    kind: str
    #: What it is about. With the kind, this names it under `accept`.
    subject: str
    message: str
    span: Span
    hint: str = ""
    notes: tuple[str, ...] = ()
    #: The author's reason to let it stand.
    accepted: str = ""

    @property
    def name(self) -> str:
        return plain_name(f"{self.kind} {self.subject}")

    @property
    def problem(self) -> Problem:
        hint = self.hint
        if self.kind != "stale":
            hint += f"; or give a reason under `accept:`, as `{self.name}: …`"
        severity = "error" if self.kind in FAULTS else "warning"
        return Problem(self.message, self.span, hint, severity, self.notes)  # type: ignore[arg-type]


def plain_name(written: str) -> str:
    return " ".join(written.split())


def with_reasons(game: Game, findings: Iterable[Finding]) -> list[Finding]:
    """The findings, each with the reason that the game gives for it, if any."""
    reasons = {plain_name(name): plain_name(one.why) for name, one in game.rules.accept.items()}
    return [replace(finding, accepted=reasons.get(finding.name, "")) for finding in findings]


def unexplained(problems: Iterable[Problem], findings: Iterable[Finding]) -> list[Problem]:
    """Without the problems that only come of odds or a study falling into a gap that is found."""
    gaps = [one for one in findings if one.kind == "gap" and not one.accepted]
    told = tuple(f"the table `{gap.subject.split()[0]}` has no row for" for gap in gaps)
    own = {gap.problem for gap in gaps}
    return [one for one in problems if one in own or not one.message.startswith(told)]
