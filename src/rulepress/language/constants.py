"""Expressions that are settled without playing: `{{ }}`, `numbers` and `when`."""

from collections.abc import Mapping, Sequence

from rulepress.diagnostics import GameError, Problem, Source
from rulepress.language import statements  # noqa: F401 (it registers every compiler)
from rulepress.language.expressions import from_source
from rulepress.language.kinds import ANY, FLAG, Kind
from rulepress.language.program import Program
from rulepress.language.scope import Scope
from rulepress.language.symbols import OptionSymbol, Symbols
from rulepress.language.values import Value


def evaluate(
    source: Source,
    symbols: Symbols,
    numbers: Sequence[Mapping[Source, Source]] = (),
    wanted: Kind = ANY,
) -> Value:
    scope = Scope(symbols, Program())
    scope.constant = scope.keeps_dice = True
    scope.numbers = numbers
    value: Value = scope.value(from_source(scope, source, wanted), source.span)
    return value


def holds(when: Source, options: dict[str, OptionSymbol]) -> bool:
    if not when:
        return True
    words = {
        word for option in options.values() for word in option.choices if isinstance(word, str)
    }
    try:
        return bool(evaluate(when, Symbols(options=options, words=words), wanted=FLAG))
    except GameError as failure:
        problem = failure.problems[0]
        if problem.hint.startswith("declare"):
            hint = "`when` is about options only; for what changes in play, use `if`"
            raise GameError(Problem(problem.message, problem.span, hint)) from None
        raise
