"""Running the rules from a snapshot with the answers so far, up to the next open question."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec import Struct

from rulepress.engine.answerers import Answerer, Options
from rulepress.engine.machine import Events, Machine
from rulepress.engine.state import Snapshot
from rulepress.language.compiled import Site
from rulepress.language.dice import Dice, Throw
from rulepress.language.failures import Refusal
from rulepress.language.python import RuleError
from rulepress.language.ranges import Range
from rulepress.model.game import Game
from rulepress.play.saves import Answer, Run
from rulepress.play.secrets import is_backstage, secrets_of
from rulepress.play.stored import plain
from rulepress.play.throws import NoSuchThrow, throw_of

#: A choice with more options is offered without trying each.
MOST_TRIED = 40


class Rejected(Exception):
    """The rules no longer ask what the saved answers answer."""


class Asked(Exception):
    """A question for the player."""

    def __init__(
        self,
        site: Site,
        options: Options | None = None,
        default: Any = None,
        prompt: str | None = None,
        dice: Dice | None = None,
    ) -> None:
        self.site, self.options, self.default = site, options, default
        self.prompt, self.dice = prompt, dice


class Progress(Struct, frozen=True):
    #: With every answer so far, also those that the dice gave.
    run: Run
    state: Snapshot
    events: Events
    #: None once the run is over.
    asked: Asked | None
    results: dict[str, Any]
    #: Whether fields were drawn at its end, to be shown.
    revealed: bool


class Runner(Struct, frozen=True):
    game: Game
    state: Snapshot
    seed: str
    own_dice: bool

    def advance(self, run: Run) -> Progress:
        """Raises RuleError, or Rejected. A choice offers no option that is refused at once."""
        while True:
            progress = self.attempt(run, Script(self, run))
            asked, run = progress.asked, progress.run
            if not asked or not (answers := _answers_to_try(asked)):
                return progress
            legal = tuple(o for o, answer in answers.items() if self._allows(run.answered(answer)))
            if len(legal) > 1:
                if len(legal) < len(answers):
                    asked.options = legal
                    asked.default = asked.default if asked.default in legal else legal[0]
                return progress
            # With no legal option, the default's refusal says why.
            run = run.answered(answers[legal[0] if legal else asked.default])

    def offers(self, run: Run) -> bool:
        """Whether a move can begin, and its first choice has a legal option."""
        return self._allows(run, further=True)

    def _allows(self, run: Run, further: bool = False) -> bool:
        """Whether it gets as far as the next die or question. A broken rule shows when played."""
        try:
            progress = self.attempt(run, Script(self, run, trying=True))
        except RuleError as broken:
            return not isinstance(broken.failure, Refusal)
        answers = _answers_to_try(progress.asked) if further and progress.asked else {}
        return not answers or any(self._allows(progress.run.answered(a)) for a in answers.values())

    def rolled(self, run: Run, dice: Dice) -> list[int]:
        """The faces of the run's next roll."""
        return _faces(dice, _random(self.seed, _chances(run.answers)))

    def attempt(self, run: Run, script: Script) -> Progress:
        machine = Machine(self.game, script, self.state)
        script.machine = machine
        if run.name and run.name not in (
            self.game.rules.moves if run.kind == "move" else self.game.routines
        ):
            raise Rejected
        asked, results, revealed = None, {}, False
        try:
            if run.name:
                results = (machine.make_move if run.kind == "move" else machine.run)(run.name)
            before = machine.state
            machine.reveal()
            revealed = machine.state != before
        except Asked as question:
            asked = question
        if script.used < len(script.answers):
            raise Rejected
        whole = run.model_copy(update={"answers": tuple(script.answers)})
        return Progress(whole, machine.state, machine.events, asked, results, revealed)


def _answers_to_try(asked: Asked) -> dict[Any, Answer]:
    options = asked.options
    size = options.size if isinstance(options, Range) else len(options or ())
    if not options or not size or size > MOST_TRIED:
        return {}
    return {o: Answer(role="choice", name=asked.site.name, value=plain(o)) for o in options}


def _random(seed: str, count: int) -> Random:
    """Each roll has a seed of its own, so neither a kill nor an undo brings other dice."""
    return Random(f"{seed} {count}")


def _chances(answers: Sequence[Answer]) -> int:
    return sum(answer.role in ("roll", "draw") for answer in answers)


def _faces(dice: Dice, random: Random) -> list[int]:
    faces: list[int] = []

    def face_of(possible: Sequence[int]) -> int:
        faces.append(random.choice(possible))
        return faces[-1]

    dice.throw(face_of)
    return faces


class Script(Answerer):
    """Gives the saved answers, and then dice and sole options, until the player is needed."""

    machine: Machine

    def __init__(self, runner: Runner, run: Run, trying: bool = False) -> None:
        self.runner = runner
        self.answers = list(run.answers)
        self.trying = trying
        self.secrets = secrets_of(runner.game, run.name)
        self.used = 0
        self.chances = _chances(run.answers)
        self._read = self._backstage = 0

    def _next(self, site: Site) -> Answer | None:
        if self.used == len(self.answers):
            return None
        answer = self.answers[self.used]
        if (answer.role, answer.name) != (site.role, site.name):
            raise Rejected
        self.used += 1
        return answer

    def _give(self, site: Site, value: Any, dice: str = "") -> Answer:
        self.answers.append(Answer(role=site.role, name=site.name, value=value, dice=dice))  # type: ignore[arg-type]
        self.used += 1
        return self.answers[-1]

    def _chance(self, site: Site) -> Random:
        if self.trying:
            raise Asked(site)
        self.chances += 1
        return _random(self.runner.seed, self.chances - 1)

    def _in_the_open(self, site: Site) -> bool:
        for seen, _ in self.machine.events[self._read :]:
            if is_backstage(seen):
                self._backstage += 1 if seen.role == "enter" else -1
        self._read = len(self.machine.events)
        return not self._backstage and site not in self.secrets

    def roll(self, site: Site, dice: Dice) -> Throw:
        answer = self._next(site)
        if answer is None:
            if self.runner.own_dice and dice.size and self._in_the_open(site):
                raise Asked(site, dice=dice)
            answer = self._give(site, _faces(dice, self._chance(site)), str(dice))
        if answer.dice != str(dice):
            raise Rejected
        try:
            return throw_of(dice, answer.value, site.faces)
        except NoSuchThrow:
            raise Rejected from None

    def draw(self, site: Site, options: Sequence[Any]) -> Any:
        answer = self._next(site) or self._give(site, plain(self._chance(site).choice(options)))
        return _option(options, answer.value)

    def choice(self, site: Site, options: Options, default: Any, prompt: str | None) -> Any:
        answer = self._next(site)
        if answer is None:
            if not isinstance(options, Range):
                options = tuple(dict.fromkeys(options))
            if (options.size if isinstance(options, Range) else len(options)) != 1:
                raise Asked(site, options, default, prompt)
            answer = self._give(site, plain(default))
        return _option(options, answer.value)

    def words(self, site: Site, options: None, default: str, prompt: str | None) -> str:
        answer = self._next(site)
        if answer is None:
            raise Asked(site, None, default, prompt)
        if not isinstance(answer.value, str):
            raise Rejected
        return answer.value


def _option(options: Options, value: Any) -> Any:
    if not isinstance(options, Range):
        for option in options:
            if plain(option) == value:
                return option
    elif isinstance(value, int) and value in options:
        return value
    raise Rejected
