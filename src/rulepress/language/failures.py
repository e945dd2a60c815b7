"""What can go wrong while a rule runs. The engine adds the place in the author's file."""

from rulepress.language.limits import MAX_CALL_DEPTH


class RuleFailure(Exception):
    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint


class Refusal(RuleFailure):
    """The rules are sound, but they do not allow what the player asked for."""

    def __init__(self, message: str | None, hint: str = "") -> None:
        super().__init__(message or "the rules do not allow this now", hint)


class OverLimit(RuleFailure):
    """The rules went past one of the limits."""


class MissingRow(RuleFailure):
    def __init__(self, table: str, key: object) -> None:
        super().__init__(
            f"the table `{table}` has no row for {key}",
            "add a row, or open the first or last one, as in `..2` or `12+`",
        )
        self.table = table
        self.key = key


def too_deep() -> RuleFailure:
    message = f"procedures call each other past the limit of {MAX_CALL_DEPTH} deep"
    return OverLimit(message, "look for one that always calls itself")
