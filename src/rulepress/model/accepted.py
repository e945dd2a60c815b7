"""The shape of `accept:`, where an author lets a finding of `rulepress check` stand."""

from typing import Annotated

from pydantic import AfterValidator

from rulepress.diagnostics import Source
from rulepress.model.base import Conditional, Shorthand, Written, about


def _is_given(reason: Source) -> Source:
    if not reason.strip():
        raise ValueError("an acceptance needs a reason")
    return reason


class Acceptance(Conditional):
    why: Annotated[Written, AfterValidator(_is_given)] = about("Why the finding is no fault.")


ShortAcceptance = Annotated[Acceptance, Shorthand(scalar=lambda reason: {"why": reason})]
