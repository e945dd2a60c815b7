"""Explaining why no throw fits a step of an example."""

from typing import Any

from rulepress.analysis.replay.claims import NOT_REACHED, Claim, Outcome
from rulepress.analysis.replay.stated_answers import Mismatch
from rulepress.diagnostics import GameError, Problem, error

#: What cut a run short, if anything did.
Stop = Mismatch | Problem | None


class Furthest:
    """Keeps the failure of the ways that bore out the most claims."""

    def __init__(self, claims: list[Claim]) -> None:
        self.claims = claims
        self.held = -1
        self.values: dict[Any, None] = {}
        self.stopped: Stop = None

    def note(self, end: Outcome, stopped: Stop) -> None:
        held, value = 0, NOT_REACHED
        for claim in self.claims:
            if not claim.accepts(value := claim.read(end)):
                break
            held += 1
        else:
            value = NOT_REACHED
        if held > self.held:
            self.held, self.values, self.stopped = held, {}, None
        if held == self.held:
            if stopped and value is NOT_REACHED:
                self.stopped = self.stopped or stopped
            else:
                self.values[value] = None

    def explained(self) -> GameError:
        if isinstance(self.stopped, Mismatch):
            return GameError(self.stopped.problem())
        if self.stopped:
            return GameError(self.stopped)
        claim = self.claims[self.held]
        numeric = all(isinstance(value, int) for value in self.values)
        values = sorted(self.values) if numeric else self.values
        given = list(dict.fromkeys(map(claim.describe, values)))
        if numeric and len(given) > 3 and max(values) - min(values) == len(given) - 1:
            listed = f"{given[0]} to {given[-1]}"
        else:
            most = 8 if numeric else 2
            others = f" (or {len(given) - most} more)" if len(given) > most else ""
            listed = " or ".join(given[:most]) + others
        message = f"the book says that {claim.subject} {claim.said}, but the rules give {listed}"
        hint = "mend the example, or the rule that it shows"
        if spelling := next((v for v in given if v.lower() == claim.said.lower()), None):
            hint = f"write `{spelling}`, as the rules spell it"
        if claim.subject.endswith("gains") and claim.said == "nothing":
            hint = "a step lists every record that it adds, under `adds`; or else mend the rule"
        return error(message, claim.span, hint)
