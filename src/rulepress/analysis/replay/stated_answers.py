"""Answering the rules from what an example states, and with every throw where it states none."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from rulepress.diagnostics import Problem, Source, Span, error, suggest
from rulepress.engine.answerers import EveryThrow, Options, possible_throws
from rulepress.language.compiled import Ask, Site, walk
from rulepress.language.dice import Dice, Throw
from rulepress.language.program import Program
from rulepress.language.ranges import Range, parse_number
from rulepress.language.runtime import Missing
from rulepress.language.values import FLAG_WORDS, spelt
from rulepress.model.examples import ExampleStep

_UNKNOWN = "?"
#: Stands for the name of rolls that are listed in order.
_IN_ORDER = Source("")


class Mismatch(Exception):
    """What the example states cannot be, on this path."""

    def __init__(self, message: str, span: Span | None, hint: str | Callable[[], str] = "") -> None:
        self.message, self.span, self.hint = message, span, hint

    def problem(self) -> Problem:
        """Most mismatches only end a path, so a costly hint is not worked out before this."""
        return Problem(self.message, self.span, self.hint() if callable(self.hint) else self.hint)


def spells(written: Any, value: Any) -> bool:
    """Whether the author's text, or list of texts, stands for the value."""
    if isinstance(value, tuple):
        if isinstance(written, Source) and all(isinstance(part, int) for part in value):
            return parse_number(written) == sum(value)
        same_length = isinstance(written, list) and len(written) == len(value)
        if same_length and all(type(part) is int for part in value) and [*value] == sorted(value):
            # Dice are kept in rising order, whatever order they fell in.
            written = sorted(written, key=lambda part: parse_number(str(part)) or 0)
        return same_length and all(map(spells, written, value, strict=True))
    if not isinstance(written, str) or isinstance(value, Missing):
        return False
    if isinstance(value, bool):
        return FLAG_WORDS.get(written.lower()) is value
    if isinstance(value, int):
        return parse_number(written) == value
    return written == ("none" if value is None else str(value))


def record_fits(written: Any, fields: Sequence[str], row: Sequence[Any]) -> bool:
    """A record is stated by any of its fields, or by the value of its first."""
    stated = written if isinstance(written, dict) else {fields[0]: written}
    return all(k in fields and spells(v, row[fields.index(k)]) for k, v in stated.items())


def questions(program: Program, name: str) -> list[Site]:
    """What the routine itself rolls, draws and asks."""
    if (questions, name) not in program.caches:
        statements = walk(program.routines[name].body)
        program.caches[questions, name] = [s.site for s in statements if type(s) is Ask]
    sites: list[Site] = program.caches[questions, name]
    return sites


class StatedAnswers(EveryThrow):
    def __init__(
        self,
        step: ExampleStep,
        record_of: Callable[[str, int], tuple[Sequence[str], Sequence[Any]]],
    ) -> None:
        super().__init__()
        self.choices = step.with_
        self.record_of = record_of
        if step.dice is None or isinstance(step.dice, dict):
            self.dice = {name: _rolls(stated) for name, stated in (step.dice or {}).items()}
        else:
            self.dice = {_IN_ORDER: step.dice if isinstance(step.dice, list) else [step.dice]}
        #: The rolls that had to be searched, by name.
        self.searched: set[str] = set()
        #: The dice whose totals were stated.
        self.thrown: set[Dice] = set()
        self.restart()

    def check_names(self, program: Program, routines: set[str]) -> None:
        """Refuse answers and dice for questions that these routines never ask."""
        if not (self.choices or self.dice):
            return
        sites = [site for name in sorted(routines) for site in questions(program, name)]
        rolls = [site.name for site in sites if site.role in ("roll", "draw")]
        choices = [site for site in sites if site.role in ("choice", "words")]
        names = [*(s.name for s in choices), *(f"{s.procedure}.{s.name}" for s in choices)]
        for stated, known, what in (
            (self.choices, names, "input or choice"),
            (self.dice, rolls, "roll"),
        ):
            for name in stated if routines else ():
                if name and name not in known:
                    raise error(
                        f"this step has no {what} `{name}`", name.span, suggest(name, known)
                    )

    def read_as_faces(self) -> bool:
        """Take `dice: [4, 5]` as faces rather than totals, if it can be either."""
        listed = self.dice.get(_IN_ORDER, [])
        if len(listed) < 2 or _rolls(listed) is listed:
            return False
        possible = [term.faces for dice in self.thrown for term in dice.terms]
        if not all(any(parse_number(str(n)) in faces for faces in possible) for n in listed):
            return False
        self.dice = {_IN_ORDER: [listed]}
        return True

    def states(self, site: Site) -> bool:
        """Whether the step has anything to say to the question."""
        if site.role in ("choice", "words"):
            return site.name in self.choices or f"{site.procedure}.{site.name}" in self.choices
        return site.role in ("roll", "draw") and (site.name in self.dice or _IN_ORDER in self.dice)

    def restart(self) -> None:
        self.asked = 0
        self.dice_left = {name: list(rolls) for name, rolls in self.dice.items()}
        self.answered: dict[str, int] = {}

    def roll(self, site: Site, dice: Dice) -> Throw:
        waiting = self.dice_left.get(site.name) or self.dice_left.get(_IN_ORDER, [])
        stated: Any = waiting.pop(0) if waiting else _UNKNOWN
        if stated == _UNKNOWN:
            self.searched.add(site.name)
            return super().roll(site, dice)
        if isinstance(stated, list):
            faces = list(stated)
            throw = dice.throw(lambda possible: _next_face(faces, possible, dice, stated))
            if faces:
                waiting.insert(0, faces)
            return throw
        if not isinstance(stated, Source):
            raise error("a roll is a total, a list of faces, or `?`", stated.span)
        self.thrown.add(dice)
        total = _thrown(stated.removeprefix("="), dice)
        if total is None:
            hint = "write a total, or the faces in brackets, as in `[6, 6, 2]`"
            raise Mismatch(f"{dice} cannot come to {stated}", stated.span, hint)
        fitting = _throws_of(total, dice, site.faces)
        if not fitting:
            raise Mismatch(f"{dice} cannot come to {stated}", stated.span)
        picked: Throw = self.pick(fitting)
        return picked

    def draw(self, site: Site, options: Sequence[Any]) -> Any:
        waiting = self.dice_left.get(site.name, [])
        stated: Any = waiting.pop(0) if waiting else _UNKNOWN
        if isinstance(stated, list) and stated:
            waiting[:0] = stated[1:]
            stated = stated[0]
        if stated == _UNKNOWN:
            self.searched.add(site.name)
            return self.pick(options)
        return self._option(site, options, stated)

    def choice(self, site: Site, options: Options, default: Any, prompt: str | None) -> Any:
        stated = self._next_answer(site)
        return default if stated is None else self._option(site, options, stated)

    def words(self, site: Site, options: None, default: str, prompt: str | None) -> str:
        stated = self._next_answer(site)
        if stated is not None and not isinstance(stated, Source):
            raise error(f"`{site.name}` is answered with text", stated.span)
        return default if stated is None else str(stated)

    def _next_answer(self, site: Site) -> Any:
        if not self.choices:
            return None
        name = f"{site.procedure}.{site.name}"
        name = name if name in self.choices else site.name
        stated = self.choices.get(name)  # type: ignore[call-overload]
        if stated is None:
            return None
        turn = self.answered.get(name, 0)
        self.answered[name] = turn + 1
        if isinstance(stated, list):
            return stated[turn] if turn < len(stated) else None
        return stated

    def _option(self, site: Site, options: Options, stated: Any) -> Any:
        if isinstance(options, Range):
            number = parse_number(stated) if isinstance(stated, Source) else None
            if number in options:
                return number
            raise Mismatch(f"`{site.name}` cannot be {stated}", stated.span, f"it may be {options}")
        if site.kind.sort == "record" and stated != "none":
            fields = dict(stated) if isinstance(stated, dict) else stated
            wanted = fields.pop("#", "1") if isinstance(stated, dict) else "1"
            owner = site.kind.owner
            fitting = (s for s in options if s and record_fits(fields, *self.record_of(owner, s)))
            for place, serial in enumerate(fitting, 1):
                if spells(wanted, place):
                    return serial
            raise Mismatch(f"no such record is on offer for `{site.name}`", stated.span)
        if stated in options:
            return str(stated)
        for option in options:
            if spells(stated, option):
                return option
        message = f"`{stated}` is not on offer for `{site.name}`"
        raise Mismatch(message, stated.span, lambda: suggest(str(stated), map(spelt, options)))

    def check_all_used(self) -> None:
        for name, stated in self.choices.items():
            if self.answered.get(name, 0) < (len(stated) if isinstance(stated, list) else 1):
                often = " this often" if name in self.answered else ""
                raise Mismatch(f"the rules do not ask for `{name}`{often} here", name.span)
        for name, left in self.dice_left.items():
            if left:
                first = left[0][0] if isinstance(left[0], list) and left[0] else left[0]
                raise Mismatch("the rules do not roll this here", getattr(first, "span", name.span))


@lru_cache(maxsize=1024)
def _throws_of(total: int, dice: Dice, faces: bool) -> list[Throw]:
    return [throw for throw in possible_throws(dice, faces) if throw.total == total]


def _rolls(stated: Any) -> list[Any]:
    """Under a name, a flat list is faces; one with lists, `?` or `=7` in it is several rolls."""
    if isinstance(stated, list) and any(str(part)[:1] in ("[", "?", "=") for part in stated):
        return stated
    return [stated]


def _thrown(written: str, dice: Dice) -> int | None:
    """Percentile dice show 100 as `00`."""
    hundred = written == "00" and any(100 in term.faces for term in dice.terms)
    return 100 if hundred else parse_number(written)


def _next_face(faces: list[Any], possible: Sequence[int], dice: Dice, stated: Any) -> int:
    if not faces:
        span = getattr(stated, "span", None) or stated[0].span
        raise Mismatch(f"too few faces are listed for {dice}", span)
    face = faces.pop(0)
    number = _thrown(face, dice) if isinstance(face, Source) else None
    if number is None or number not in possible:
        raise Mismatch(f"a die of {dice} cannot show {face}", face.span)
    return number
