"""What someone asks to have rolled: a procedure or an expression, with `NAME=VALUE` pairs."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from rulepress.diagnostics import Source, Span, error, suggest
from rulepress.engine.state import Snapshot, new_state, read_stated, with_stated
from rulepress.language.compiled import Site
from rulepress.language.dice import NOTATION
from rulepress.language.kinds import NUMBER
from rulepress.language.program import Program, Routine
from rulepress.language.ranges import Range, parse_number
from rulepress.language.symbols import Domain
from rulepress.language.values import spelt
from rulepress.model.compiler import Compiler, plan_rules
from rulepress.model.game import Game
from rulepress.model.written import check_name

_ANY_NUMBER = Domain(NUMBER, Range(None, None))


class Request(NamedTuple):
    roll: Source
    #: The game's own, or one compiled with other answers to its choices.
    program: Program
    routine: Routine
    inputs: dict[str, Any]
    state: Snapshot


def read_request(
    game: Game,
    roll: Source,
    given: Mapping[str, Any],
    state: Snapshot | None = None,
    policy: Mapping[str, Source] | None = None,
) -> Request:
    """A name may be an input, a track or list, a choice on the way, or `character`."""
    signature = game.symbols.procedures.get(roll)
    # A sweep asks thousands of times, mostly with inputs that need no reading.
    ready = {k: v for k, v in given.items() if signature and _fits(signature.takes.get(k), v)}
    written = as_written({k: v for k, v in given.items() if k not in ready}, roll.span)
    if not signature and roll.isidentifier() and roll not in written:
        _check_rollable(game, roll)
    takes = dict(signature.takes) if signature else {}
    if "character" in written and "character" not in (*takes, *game.program.slots):
        state = new_state(game, written.pop(Source("character")))
    tracks = {k: v for k, v in written.items() if k.partition("[")[0] in game.program.slots}
    rest = {name: value for name, value in written.items() if name not in tracks}
    if not signature:
        for name in rest:
            check_name(name)
        takes = dict.fromkeys(map(str, rest), _ANY_NUMBER)
    answers = {name: value for name, value in rest.items() if name not in takes}
    if tracks and signature:
        # `stance = choose(…)` makes one name both a track and a choice.
        asked = choices_of(game.program, [roll])
        answers |= {name: value for name, value in tracks.items() if name in asked}
    if answers:
        check_answers(game, roll, answers)
    program = program_under(game, {**(policy or {}), **answers})
    inputs = ready | {str(n): read_stated(v, takes[n], n) for n, v in rest.items() if n in takes}
    routine = program.routines[roll] if signature else _expression(game, program, roll, list(takes))
    program.effects(routine.name)  # Compiles all that it calls, where an answer may not fit.
    start = with_stated(game, new_state(game) if state is None else state, tracks)
    return Request(roll, program, routine, inputs, start)


def _fits(domain: Domain | None, value: Any) -> bool:
    plain = type(value) is (int if domain and domain.kind == NUMBER else str)
    return bool(plain and domain and domain.count == 1 and value in (domain.values or ()))


def program_under(game: Game, policy: Mapping[Any, Source]) -> Program:
    """The rules with these expressions as the defaults of the choices that they name."""
    if not policy:
        return game.program
    key = tuple(sorted((str(name), str(answer)) for name, answer in policy.items()))
    if key not in game.program.caches:
        game.program.caches[key] = plan_rules(game.rules, game.symbols, policy)
    under: Program = game.program.caches[key]
    return under


def choices_of(program: Program, routines: Iterable[str]) -> dict[str, list[Site]]:
    """What the routines may ask to choose, both by its own name and with its procedure's."""
    routines = tuple(routines)
    found: dict[str, list[Site]] = program.caches.setdefault((choices_of, routines), {})
    if found:
        return found
    for site in program.asked_in(*routines):
        if site.role == "choice":
            for name in (site.name, f"{site.procedure}.{site.name}"):
                found.setdefault(name, []).append(site)
    return found


def _check_rollable(game: Game, name: Source) -> None:
    if name not in game.symbols.names() and not re.fullmatch(NOTATION, name):
        hint = suggest(name, [*game.symbols.procedures, *game.symbols.tables])
        if when := game.symbols.excluded.get(name):
            hint = f"it needs the options `{when}`"
        raise error(f"there is no procedure, move or table `{name}`", name.span, hint)


def check_answers(game: Game, roll: Source, answers: Mapping[Source, Any]) -> None:
    known = choices_of(game.program, [roll])
    for name, answer in answers.items():
        if name not in known:
            names = [*game.symbols.procedures[roll].takes, *game.program.slots, *known]
            message = f"`{roll}` has no input or choice `{name}`, and there is no such track"
            owners = [key for key, track in game.symbols.tracks.items() if name in track.per]
            hint = f"write `{owners[0]}[{name}]`" if owners else suggest(name, names)
            raise error(message, name.span, hint)
        if not isinstance(answer, Source):
            raise error(f"give one answer for `{name}`", name.span)
        words = sorted({word for site in known[name] for word in site.kind.words})
        if words and answer.isidentifier() and answer not in words:
            raise error(f"`{name}` cannot be `{answer}`", answer.span, suggest(answer, words))
        offers = [site.options for site in known[name] if site.kind.numeric]
        number = parse_number(answer)
        if number is not None and all(offer and number not in offer for offer in offers):
            hint = f"it may be {game.show(offers[0])}" if offers else suggest(answer, words)
            raise error(f"`{name}` cannot be {answer}", answer.span, hint)


def _expression(game: Game, program: Program, roll: Source, variables: list[str]) -> Routine:
    source = Source(f"roll({roll})", roll.span) if roll in game.symbols.tables else roll
    name = f"expression {source} of {variables}"
    inputs = Routine(name, roll.span, tuple(variables), (), [], dict.fromkeys(variables, NUMBER))
    return query_once(game, program, name, source, after=inputs, summed=True)


def query_once(game: Game, program: Program, name: str, source: Source, **how: Any) -> Routine:
    """What `Compiler.query` makes, kept in the program unless it has a mistake."""
    compiler = Compiler(game.symbols, program)
    return program.routines.get(name) or compiler.query(name, source, **how)


def as_written(value: Any, span: Span | None = None) -> Any:
    """Python's values as a file would spell them."""
    if isinstance(value, Source):
        return value
    if isinstance(value, Mapping):
        return {as_written(key, span): as_written(part, span) for key, part in value.items()}
    if isinstance(value, (list, tuple)):
        return [as_written(part, span) for part in value]
    return Source(spelt(value), span)
