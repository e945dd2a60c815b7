"""A game in progress, for any front end: `view` and `journal` to show it, and the actions.

An action that returns has been saved. One that raises a GameError has changed nothing: `NotNow`
for a wrong request, `RuleError` for a refusal or a broken rule, `SaveChanged` if another program
wrote the save. A session serves one thread at a time.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex
from typing import Any

from msgspec.structs import replace

from rulepress.diagnostics import Source, Span, blaming_the_call, error, suggest
from rulepress.engine.state import new_state
from rulepress.model.game import Game
from rulepress.model.load import with_options
from rulepress.play import view as v
from rulepress.play.adjusting import adjusted
from rulepress.play.lines import Line, changes_by_hand
from rulepress.play.narration import Wording
from rulepress.play.questions import NotNow, read_answer, read_text
from rulepress.play.saves import FORMAT, Answer, Entry, Now, Place, Run, Save
from rulepress.play.storage import SaveFile
from rulepress.play.stored import store
from rulepress.play.table import Table
from rulepress.play.throws import NoSuchThrow, read_throw

#: Makes the wording for a game, as `document.plain.PlainWords` does.
Words = Callable[[Game], Wording]


class Session:
    def __init__(self, game: Game, save: Save, file: SaveFile, words: Words | None) -> None:
        """Use `start` or `open`."""
        self.game = game
        self.file = file
        self._head = save
        self._table = Table(game, save, words(game) if words else None)
        self._revision = save.revision

    @classmethod
    def start(
        cls,
        game: Game,
        path: Path,
        words: Words | None = None,
        *,
        character: str = "",
        seed: str | None = None,
        own_dice: bool = False,
    ) -> Session:
        """Begin a game in a new file. Without a ready-made character, the setup makes one."""
        with blaming_the_call():
            state = new_state(game, Source(character))
        at = Place(turn=1, stage="opening" if character else "setup", runs=0)
        who = (
            game.title_of(character, game.rules.characters[Source(character)]) if character else ""
        )
        save = Save(
            rulepress="save",
            format=FORMAT,
            game=game.name,
            title=str(game.title),
            options={str(name): str(o.written) for name, o in game.symbols.options.items()},
            character=str(character),
            seed=token_hex(8) if seed is None else str(seed),
            journal=[Entry(kind="start", title=f"{who} begins" if who else "A new game", at=at)],
            now=Now(at=at, state=store(game, {}, None, state), own_dice=own_dice),
            revision=0,
        )
        session = cls(game, save, SaveFile(path), words)
        session._write()
        return session

    @classmethod
    def open(cls, game: Game, path: Path, words: Words | None = None) -> Session:
        """Go on with a save, under its own options. Nothing is written before the first action."""
        file = SaveFile(path)
        save = file.read()
        if save.game != game.name and save.title != game.title:
            message = f"this is a save of {save.title}, not of {game.title}"
            raise error(message, Span(str(path)), f"open it with the game `{save.game}`")
        options, notices = {}, []
        for name, value in save.options.items():
            option = game.info.options.get(Source(name))
            if option and value.lower() in (choice.lower() for choice in option.choices):
                options[Source(name)] = Source(value)
            else:
                notices.append(f"The rules no longer have the option `{name}={value}`.")
        session = cls(with_options(game, options), save, file, words)
        session._table.notices[:0] = notices
        return session

    def close(self) -> None:
        """Tidy up. Nothing is lost without it."""
        self.file.close()

    @property
    def save(self) -> Save:
        """All of the game, with its hidden facts: not for a player's eyes."""
        table = self._table
        parts = {"journal": table.journal, "now": table.now, "revision": self._revision}
        return self._head.model_copy(update=parts)

    @property
    def state(self) -> tuple[Any, ...]:
        """The snapshot after the last whole step, with its hidden facts."""
        return self._table.state

    def view(self) -> v.View:
        table, game = self._table, self.game
        machine, pending = table.onlooker(), table.now.pending
        return v.View(
            title=str(game.title),
            turn=table.shown_turn(table.now.at),
            tracks=tuple(v.tracks_of(machine)),
            lists=tuple(v.lists_of(machine)),
            moves=table.moves(),
            question=table.question(),
            under_way=table.under_way(),
            problem=table.problem,
            notices=tuple(table.notices),
            own_dice=table.now.own_dice,
            can_undo=table.can_undo(),
            can_cancel=bool(pending and pending.kind == "move"),
            revision=self._revision,
        )

    def journal(self, start: int = 0, last: int | None = None) -> list[v.JournalEntry]:
        """The entries numbered `start` or more, or only the last few of them, oldest first."""
        table = self._table
        found: list[v.JournalEntry] = []
        for at in reversed(range(start, len(table.journal))):
            entry = table.journal[at]
            if len(found) == last:
                break
            if entry.lines or entry.kind not in ("setup", "opening"):
                turn, undone = table.shown_turn(entry.at), at in table.undone
                found.append(v.JournalEntry(at, entry.kind, turn, entry.title, entry.lines, undone))
        return found[::-1]

    def rule(self, move: str) -> list[str]:
        """All that the book says of a move, in paragraphs."""
        wording = self._table.wording
        return wording.card(move) if wording else []

    def move(self, name: str) -> None:
        """Begin a move. It runs until it asks a question, or to its end."""
        with self._step() as table:
            if table.now.pending or table.problem:
                raise NotNow(table.problem or "answer the open question first")
            if name not in self.game.rules.moves:
                raise NotNow(f"there is no move `{name}`", suggest(name, self.game.rules.moves))
            table.play(Run(kind="move", name=name))

    def answer(self, value: Any = None) -> None:
        """Give an option's `value`, a number, words, or typed dice such as `3 4` or `7`.

        None takes the default, or has the dice rolled.
        """
        with self._step() as table:
            question, progress = table.question(), table.progress
            if not (question and progress and progress.asked):
                raise NotNow("there is no question to answer")
            site, dice = progress.asked.site, progress.asked.dice
            if not dice:
                value = read_answer(question, value)
            elif value is None:
                value = table.runner().rolled(progress.run, dice)
            else:
                typed = (
                    " ".join(map(str, value)) if isinstance(value, (list, tuple)) else str(value)
                )
                try:
                    value = read_throw(dice, typed, site.faces)
                except NoSuchThrow as wrong:
                    raise NotNow(str(wrong)) from None
            role: Any = site.role
            given = Answer(role=role, name=site.name, value=value, dice=question.dice, asked=True)
            table.play(progress.run.answered(given))

    def use_own_dice(self, own: bool) -> None:
        """Whether each open roll is a question, or is rolled without asking."""
        with self._step() as table:
            table.update(own_dice=own)
            if table.now.pending:
                table.play(table.now.pending)

    def undo(self) -> None:
        """Take back the last answer of the step under way, or else the last whole step."""
        with self._step() as table:
            table.undo()

    def cancel(self) -> None:
        """Take back all of the move under way."""
        with self._step() as table:
            if not table.now.pending or table.now.pending.kind != "move":
                raise NotNow("no move is under way")
            table.take_back(None)

    def note(self, text: str) -> None:
        with self._step() as table:
            if not (words := read_text(text)):
                raise NotNow("a note needs some words")
            during = len(table.now.pending.answers) if table.now.pending else None
            table.record("note", "Note", [Line("note", words)], during=during)

    def adjust(self, key: str, value: Any = "") -> None:
        """Set what a `TrackView.key` names, or strike out what a `RecordView.key` names."""
        with self._step() as table:
            before = table.state
            if table.has_begun() or table.onlooker().state != before:
                raise NotNow("finish the step under way before you change anything by hand")
            after = adjusted(table.onlooker(), key, value)
            if after == before:
                raise NotNow("that is its value already")
            runner = table.runner()
            runner = replace(runner, state=after, seed=f"{runner.seed} by hand")
            progress = runner.advance(Run(kind="opening", name=""))
            lines = list(changes_by_hand(table.onlooker(before), table.onlooker(progress.state)))
            table.finish("adjust", "By hand", lines, progress)
            table.settle()

    @contextmanager
    def _step(self) -> Iterator[Table]:
        with self._table.all_or_nothing():
            yield self._table
            self._write()

    def _write(self) -> None:
        self.file.write(self.save.model_copy(update={"revision": self._revision + 1}))
        self._revision += 1
