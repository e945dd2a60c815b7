"""The course of a game: turns, the journal and undo. `Session` is its front."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rulepress.diagnostics import Source
from rulepress.engine.answerers import Answerer
from rulepress.engine.machine import Machine
from rulepress.engine.state import Snapshot
from rulepress.language.failures import Refusal
from rulepress.language.python import RuleError
from rulepress.model.game import Game
from rulepress.play.lines import Line, revelations
from rulepress.play.narration import Wording, narrate
from rulepress.play.questions import NotNow, question_of
from rulepress.play.runs import Progress, Rejected, Runner
from rulepress.play.saves import Entry, Place, Run, Save, standing, state_before, undone
from rulepress.play.stored import restore, store
from rulepress.play.view import JournalEntry, MoveGroup, MoveView, Question

_RESTARTED = "The rules have changed, and the answers so far no longer fit. This step starts again."


class Table:
    def __init__(self, game: Game, save: Save, wording: Wording | None) -> None:
        self.game = game
        self.wording = wording
        self.seed = save.seed
        self.journal = save.journal
        self.now = save.now
        self.undone, self.standing = undone(self.journal), standing(self.journal)
        self.state, self.notices = restore(game, save.now.state)
        #: How far the pending run has come.
        self.progress: Progress | None = None
        self.problem = ""
        if pending := save.now.pending:
            try:
                self.play(pending)
            except Rejected, RuleError:
                # What the player wrote is not lost with the step.
                written = [
                    Line("choice", f"{game.label(answer.name)}: {answer.value}")
                    for answer in pending.answers
                    if answer.role == "words" and answer.value
                ]
                self.record("restart", self.title_of(pending), [*written, Line("note", _RESTARTED)])
                self.notices.append(_RESTARTED)
                self.update(pending=None)
        self.settle()

    def update(self, **parts: Any) -> None:
        self.now = self.now.model_copy(update=parts)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        kept, entries = dict(vars(self)), len(self.journal)
        try:
            yield
        except BaseException:
            vars(self).update(kept)
            if len(self.journal) > entries:
                del self.journal[entries:]
                self.undone, self.standing = undone(self.journal), standing(self.journal)
            raise

    def runner(self) -> Runner:
        seed = f"{self.seed} {self.now.at.runs}"
        return Runner(self.game, self.state, seed, self.now.own_dice)

    def onlooker(self, state: Snapshot | None = None) -> Machine:
        """A machine for looking at a state, by default the one that the player sees."""
        if state is None:
            state = self.progress.state if self.progress else self.state
        return Machine(self.game, Answerer(), state, logging=False)

    def play(self, run: Run) -> None:
        self._advance(run)
        self.settle()

    def settle(self) -> None:
        """Run the setup, or open the turn, if that is due."""
        self.problem = ""
        rules = self.game.rules
        while not self.now.pending and (stage := self.now.at.stage) != "moves":
            name = rules.setup if stage == "setup" else rules.turn.before if rules.turn else ""
            try:
                self._advance(Run(kind=stage, name=str(name)))
            except RuleError as broken:
                refused = isinstance(broken.failure, Refusal)
                self.problem = broken.failure.message if refused else str(broken)
                return

    def _advance(self, run: Run) -> None:
        progress = self.runner().advance(run)
        if progress.asked:
            self.progress = progress
            self.update(pending=progress.run)
            return
        at = self.now.at
        ends_turn = run.kind == "move" and not self.game.rules.moves[Source(run.name)].free
        stage: Any = "opening" if ends_turn or run.kind == "setup" else "moves"
        lines = self._lines(progress)
        if run.name or progress.state != self.state:
            self.finish(run.kind, self.title_of(run), lines, progress)
        self.update(at=Place(turn=at.turn + ends_turn, stage=stage, runs=at.runs + 1))

    def finish(self, kind: str, title: str, lines: Sequence[Line], progress: Progress) -> None:
        """Keep what a run has done."""
        old = self.now.state
        new = store(self.game, old, self.state, progress.state)
        before = {name: old.get(name) for name, value in new.items() if old.get(name) != value}
        seen = revelations(self.onlooker(self.state), self.onlooker(progress.state))
        self.record(kind, title, [*lines, *seen], run=progress.run, before=before)
        self.state, self.progress = progress.state, None
        self.update(state=new, pending=None)

    def record(self, kind: Any, title: str, lines: Sequence[Line], **more: Any) -> None:
        if kind not in ("undo", "restart"):
            self.standing.append(len(self.journal))
        self.journal.append(
            Entry(kind=kind, title=title, at=self.now.at, lines=tuple(lines), **more)
        )

    def _lines(self, progress: Progress) -> list[Line]:
        # Spending none of what there is none of is not worth a line.
        answers = (answer for answer in progress.run.answers if answer.role == "choice")
        events = [
            (site, value)
            for site, value in progress.events
            if site.role != "choice" or next(answers).asked or value
        ]
        return narrate(self.onlooker(progress.state), events, self.wording, brief=True)

    def title_of(self, run: Run) -> str:
        return str(self.game.label(run.name)) if run.name else "Revealed"

    def shown_turn(self, at: Place) -> int:
        return at.turn if self.game.rules.turn and at.stage != "setup" else 0

    def question(self) -> Question | None:
        if not (self.progress and self.progress.asked):
            return None
        return question_of(self.onlooker(), self.progress.asked, self.progress.events, self.wording)

    def under_way(self) -> JournalEntry | None:
        if not self.progress:
            return None
        run, turn = self.progress.run, self.shown_turn(self.now.at)
        lines = tuple(self._lines(self.progress))
        return JournalEntry(len(self.journal), run.kind, turn, self.title_of(run), lines)

    def moves(self) -> tuple[MoveGroup, ...]:
        if self.now.pending or self.problem:
            return ()
        groups: dict[str, list[MoveView]] = {}
        runner = self.runner()
        for name, move in self.game.rules.moves.items():
            if runner.offers(Run(kind="move", name=name)):
                text = self.wording.within(name, move.text) if self.wording else ""
                view = MoveView(str(name), str(self.game.label(name)), text, move.free)
                groups.setdefault(str(self.game.label(move.group)), []).append(view)
        return tuple(MoveGroup(label, tuple(moves)) for label, moves in groups.items())

    def has_begun(self) -> bool:
        """Whether the player has had a hand in the pending run."""
        run = self.now.pending
        return bool(run and (run.kind == "move" or any(answer.asked for answer in run.answers)))

    def can_undo(self) -> bool:
        return self.has_begun() or bool(self._last_step())

    def _last_step(self) -> list[int]:
        """The player's last whole step, and what has followed from it by itself, latest first."""
        found = []
        for at in reversed(self.standing):
            entry = self.journal[at]
            found.append(at)
            if entry.kind in ("move", "adjust", "note"):
                return found
            if entry.run and any(answer.asked for answer in entry.run.answers):
                return found
        return []

    def undo(self) -> None:
        pending, steps = self.now.pending, self._last_step()
        step = self.journal[steps[-1]] if steps else None
        asked = [at for at, answer in enumerate(pending.answers) if answer.asked] if pending else []
        just_noted = (
            pending and step and (step.during, step.at) == (len(pending.answers), self.now.at)
        )
        if pending and not just_noted and self.has_begun():
            kept = pending.model_copy(
                update={"answers": pending.answers[: asked[-1] if asked else 0]}
            )
            self.take_back(kept if asked else None)
        elif not step:
            raise NotNow("there is nothing to undo")
        elif step.kind == "note":
            # What has run since a note did not follow from it.
            self.standing.remove(steps[-1])
            self.undone.add(steps[-1])
            self.record("undo", "Undo: Note", step.lines, undoes=(steps[-1],))
        else:
            stored = self.now.state
            for at in steps:
                stored = state_before(self.journal[at], stored)
            del self.standing[-len(steps) :]
            self.undone.update(steps)
            self.state, self.progress = restore(self.game, stored)[0], None
            self.update(state=stored, at=step.at, pending=None)
            self.record("undo", f"Undo: {step.title}", (), undoes=tuple(steps))
            self.settle()

    def take_back(self, kept: Run | None) -> None:
        """Go back to an earlier question of the pending run, or drop the run."""
        assert self.progress
        title, told = self.title_of(self.progress.run), self._lines(self.progress)
        self.progress = None
        self.update(pending=None)
        if kept:
            self.play(kept)
        lost = told[len(self._lines(self.progress)) :] if self.progress else told
        if lost := [line for line in lost if line.kind in ("roll", "choice")]:
            self.record("undo", f"Undo: part of {title}" if kept else f"Undo: {title}", lost)
