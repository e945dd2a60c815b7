"""Putting the rules' questions to a player, and reading the answers."""

from collections.abc import Sequence
from typing import Any

from rulepress.diagnostics import Problem, Source, UsageError
from rulepress.engine.machine import Events, Machine
from rulepress.language.limits import MAX_ITEMS
from rulepress.language.ranges import Range, parse_number
from rulepress.model.rules import Input, Step
from rulepress.play.narration import Wording, question_label
from rulepress.play.runs import Asked
from rulepress.play.sight import describe_value
from rulepress.play.stored import plain
from rulepress.play.view import Option, Question


class NotNow(UsageError):
    """The player asked for what cannot be done. Nothing has changed."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(Problem(message, hint=hint))


def question_of(
    machine: Machine, asked: Asked, events: Events, wording: Wording | None
) -> Question:
    site, options = asked.site, asked.options
    name, rule = str(site.name), _rule(asked, events, wording)
    prompt = str(asked.prompt or _prompt(machine, asked, events))
    if asked.dice:
        return Question("roll", name, prompt, dice=str(asked.dice), faces=site.faces, rule=rule)
    if options is None:
        return Question("words", name, prompt, str(asked.default), rule=rule)
    if not isinstance(options, Range) and site.kind.sort == "number" and _is_run(options):
        options = Range(options[0], options[-1])
    if isinstance(options, Range):
        return Question(
            "number", name, prompt, asked.default, (), options.low, options.high, rule=rule
        )
    labelled = tuple(_option(machine, asked, value, wording) for value in options)
    return Question("choice", name, prompt, plain(asked.default), labelled, rule=rule)


def _is_run(options: Sequence[Any]) -> bool:
    first = options[0]
    return isinstance(first, int) and list(options) == list(range(first, first + len(options)))


def _prompt(machine: Machine, asked: Asked, events: Events) -> str:
    site = asked.site
    label = question_label(machine.game, site)
    if asked.dice:
        return f"Roll {asked.dice}" + ("" if site.name == "roll" else f" for {label}")
    if isinstance(site.detail, Input) and site.detail.count > 1:
        picked = sum(seen.detail is site.detail for seen, _ in events) % site.detail.count
        return f"{label} ({picked + 1} of {site.detail.count})"
    return label


def _rule(asked: Asked, events: Events, wording: Wording | None) -> str:
    if not wording:
        return ""
    detail = asked.site.detail
    if isinstance(detail, Input):
        return wording.within(asked.site.procedure, detail.text)
    for site, _ in reversed(events):
        if site.procedure == asked.site.procedure and site.role in ("step", "enter"):
            return wording(site.detail[0].text, site.detail[1]) if site.role == "step" else ""
    return ""


def _option(machine: Machine, asked: Asked, value: Any, wording: Wording | None) -> Option:
    site, game = asked.site, machine.game
    label, text = str(describe_value(machine, site.kind, value)), ""
    if wording and isinstance(site.detail, Step):
        title, text = wording.option(site.procedure, site.detail, Source(value))
        label, text = (title, text) if title else (text or label, "")
    elif wording and isinstance(value, str) and value in site.kind.words:
        # The table that has most of the options is the one that they come from.
        tables = [name for name, table in game.rules.tables.items() if value in table.rows]
        words = site.kind.words
        best = max(
            tables, key=lambda t: len(words & game.rules.tables[t].rows.keys()), default=None
        )
        if best and 2 * len(words & game.rules.tables[best].rows.keys()) >= len(words):
            text = wording.row(best, Source(value))
    return Option(plain(value), label, text)


def read_answer(question: Question, given: Any) -> Any:
    """The answer to a choice, a number or words. None takes the default."""
    if given is None:
        return question.default
    if question.kind == "words":
        return read_text(given)
    if question.kind == "number":
        number, ends = parse_number(str(given)), Range(question.low, question.high)
        if number not in ends:
            raise NotNow(f"`{given}` will not do here", f"give a number: {ends}")
        return number
    for option in question.options:
        if given == ("none" if option.value is None else option.value):
            return option.value
    raise NotNow(f"`{given}` is not on offer", "pick one of the options")


def read_text(given: Any) -> str:
    text = str(given).strip().encode(errors="replace").decode()
    if len(text) > MAX_ITEMS:
        raise NotNow(f"this text is over the limit of {MAX_ITEMS:,} characters")
    return text
