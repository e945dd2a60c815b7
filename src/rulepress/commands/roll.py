"""Make one roll, and explain it step by step. Choices on the way take their defaults."""

from argparse import ArgumentParser, Namespace
lazy from random import SystemRandom

from rulepress.commands.rolls import add_roll, read_roll
lazy from rulepress.commands.telling import print_lines
lazy from rulepress.commands.terminal import paint, print_json
lazy from rulepress.diagnostics import Source, blaming_the_call
lazy from rulepress.document.plain import PlainWords
lazy from rulepress.engine.answerers import SeededDice
lazy from rulepress.engine.machine import Machine
lazy from rulepress.engine.request import read_request
lazy from rulepress.model.compiler import ANSWER
lazy from rulepress.play.narration import narrate
lazy from rulepress.play.sight import describe_value


def add_arguments(parser: ArgumentParser) -> None:
    add_roll(parser)
    parser.add_argument("--seed", help="any number or word; the same seed gives the same roll")


def run(args: Namespace) -> int:
    game, roll, inputs = read_roll(args)
    seed = str(SystemRandom().randrange(10**6)) if args.seed is None else args.seed
    with blaming_the_call():
        request = read_request(game, Source(roll), inputs)
        machine = Machine(game, SeededDice(seed), request.state, program=request.program)
        values = machine.run(request.routine.name, request.inputs)
    results = {name: values[name] for name in request.routine.gives}
    wording = None
    if any(site.role in ("step", "row") for site, _ in machine.events):
        wording = PlainWords(game)
    lines = narrate(machine, machine.events, wording)
    if args.json:
        named = {"result" if name == ANSWER else name: value for name, value in results.items()}
        steps = [{"kind": line.kind, "text": line.text} for line in lines]
        print_json({"seed": seed, "results": named, "steps": steps})
        return 0
    print_lines(lines)
    print()
    for name, value in list(results.items())[:1]:
        shown = describe_value(machine, request.routine.variables[name], value)
        named_by = roll if name == ANSWER else name
        plain = name == ANSWER and roll not in game.symbols.tables
        print(paint(f"{roll if plain else game.label(named_by)}: {shown}", "bold"))
    print(paint(f"Repeat it with --seed {seed}", "dim"))
    return 0
