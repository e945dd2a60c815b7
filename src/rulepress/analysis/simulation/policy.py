"""Compiling a policy into routines, so that a simulated turn is one call."""

from rulepress.diagnostics import Problems, suggest
from rulepress.engine.request import choices_of, program_under
from rulepress.language.compiled import Block, Call, If, Set, While
from rulepress.language.expressions import from_source
from rulepress.language.kinds import FLAG
from rulepress.language.program import Program
from rulepress.language.scope import Scope
from rulepress.model.compiler import ANSWER, Compiler
from rulepress.model.game import Game
from rulepress.model.policies import Policy


def compile_policy(game: Game, name: str, policy: Policy) -> Program:
    """The rules under the policy's answers, with a routine for one turn and one for each report."""
    problems = Problems()
    for preference in policy.moves:
        if preference.move not in game.rules.moves:
            hint = suggest(preference.move, game.rules.moves)
            problems.error(f"there is no move `{preference.move}`", preference.move.span, hint)
    asked = choices_of(game.program, game.symbols.procedures)
    for key in policy.choose:
        if key not in asked:
            problems.error(f"no rule has an input or choice `{key}`", key.span, suggest(key, asked))
    problems.raise_errors()
    program = program_under(game, policy.choose)
    if (Policy, name) not in program.caches:
        program.routines.compile(problems)
        problems.raise_errors()
        compiler = Compiler(game.symbols, program)
        span = next(key for key in game.rules.policies if key == name).span
        gives = ["_acted", "_made"]
        with problems.collect():
            compiler.routine(f"turn of {name}", span, lambda s: _turn(s, game, policy), gives=gives)
        for key, expression in policy.report.items():
            with problems.collect():
                compiler.query(f"report {name}.{key}", expression, summed=True)
        problems.raise_errors()
        program.caches[Policy, name] = True
    return program


def _turn(scope: Scope, game: Game, policy: Policy) -> None:
    """Open the turn, make free moves and then one that is not, and close it."""
    turn, span = game.rules.turn, next(iter(game.rules.policies)).span

    def call(name: str, result: str = "") -> Call:
        routine = scope.program.routines[name]
        results = (("v__result", f"v_{result}"),) if result else ()
        return Call(str(name), ("ASK",) * len(routine.takes), results, span)

    scope.block += [Set("v__acted", "False", span), Set("v__made", "()", span)]
    ended = from_source(scope, policy.until, FLAG).code if policy.until else "False"
    trying: Block = [Set("v__going", "False", span)]
    repeats = turn and any(game.rules.moves[preference.move].free for preference in policy.moves)
    for preference in policy.moves:
        move, gives = (
            game.rules.moves[preference.move],
            game.symbols.procedures[preference.move].gives,
        )
        main = next((key for key in list(gives)[:1] if isinstance(gives[key].values, tuple)), "")
        made = f"({scope.known(str(preference.move)).code}, {'v__result' if main else None})"
        making: Block = [
            call(preference.move, main),
            Set("v__made", f"short((*v__made, {made}))", preference.move.span),
            Set("v__going" if turn and move.free else "v__acted", "True", span),
        ]
        if move.available:
            making = [
                call(f"available {preference.move}", ANSWER),
                If("v__result", making, [], span),
            ]
        with scope.nested() as block, scope.problems.collect():
            test = from_source(scope, preference.if_, FLAG).code if preference.if_ else "True"
            block.append(If(test, making, [], preference.move.span))
        trying.append(
            If("not (v__acted or v__going)" if repeats else "not v__acted", block, [], span)
        )
    body: Block = [call(turn.before)] if turn and turn.before else []
    if repeats:
        trying = [Set("v__going", "True", span), While([], "v__going", trying, span)]
    body += trying
    body += [If("v__acted", [call(turn.after)], [], span)] if turn and turn.after else []
    scope.block.append(If(f"not {ended}", body, [], span))
