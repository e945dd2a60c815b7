"""The conversation of `play`: show, read a line, act."""

import inspect
from collections.abc import Callable

from msgspec.structs import replace

from rulepress.commands import play_screen as screen
from rulepress.commands.play_input import (
    Keyboard,
    Names,
    answer_to,
    is_meant,
    named_exactly,
    option_names,
    pick,
    pick_numbered,
    record_names,
    track_and_value,
)
from rulepress.commands.problems import report
from rulepress.commands.telling import print_entries
from rulepress.commands.terminal import paint, print_wrapped
from rulepress.diagnostics import GameError, Source
from rulepress.language.failures import Refusal
from rulepress.language.python import RuleError
from rulepress.language.ranges import parse_number
from rulepress.play.questions import NotNow
from rulepress.play.session import Session
from rulepress.play.storage import SaveChanged

_COMMANDS = {
    "undo": ("", "take back your last answer, or else your last step"),
    "cancel": ("", "take back all of the move under way"),
    "note": ("TEXT", "write in the journal"),
    "set": ("TRACK VALUE", "change a track by hand, or a field: set LIST N FIELD VALUE"),
    "add": ("TRACK N", "raise it, or lower it with -N"),
    "strike": ("LIST N", "take a record out of its list"),
    "sheet": ("", "show every track and list"),
    "journal": ("[N|all]", "show what has happened"),
    "dice": ("", "switch between your own dice and the program's"),
    "help": ("[MOVE]", "show this, or what the book says of a move"),
    "quit": ("", "stop; every step is saved already"),
}
_SHORT = {"?": "help", "q": "quit", "exit": "quit", "u": "undo", "back": "undo"}
_RECENT = 5


class Conversation:
    def __init__(self, session: Session, keyboard: Keyboard, reopen: Callable[[], Session]) -> None:
        self.keyboard = keyboard
        self.reopen = reopen
        self._take_up(session)

    def _take_up(self, session: Session) -> None:
        self.session, self.view, self.news = session, session.view(), screen.News(session)
        #: A move keeps its number while others come and go.
        moves = sorted(session.game.rules.moves, key=self._group_of)
        self.numbers = {str(name): at for at, name in enumerate(moves, 1)}
        #: Whether the character and the moves are due to be shown.
        self.due = True
        #: The first look at the character shows what stays as it is, too.
        self.followed: set[str] | None = None
        for notice in self.view.notices:
            print_wrapped(notice, "yellow")

    def _group_of(self, name: Source) -> int:
        moves = self.session.game.rules.moves
        return [move.group for move in moves.values()].index(moves[name].group)

    def run(self) -> None:
        """Ends by raising EOFError. Piped input ends at its first mistake too."""
        self.news.tell(self.view)
        while True:
            typed = self.keyboard.read(self._show())
            try:
                answered = self._act(typed)
            except GameError as failure:
                if not self.keyboard.live:
                    note = (
                        f"at line {self.keyboard.lines} of the input; the steps before it are saved"
                    )
                    failure.problems = [
                        replace(p, notes=(*p.notes, note)) for p in failure.problems
                    ]
                    raise
                self._explain(failure)
                continue
            revision, self.view = self.view.revision, self.session.view()
            if self.view.revision != revision:
                self.news.tell(self.view, answered)

    def _explain(self, failure: GameError) -> None:
        refused = isinstance(failure, RuleError) and isinstance(failure.failure, Refusal)
        if isinstance(failure, SaveChanged):
            news = "Another program has played on in this save, so your step was not taken."
            print_wrapped(f"{news} Taking up from there.", "red")
            self._take_up(self.reopen())
            print_entries(self.session.journal(last=2))
            self.news.tell(self.view)
        elif refused or isinstance(failure, NotNow):
            problem = failure.problems[0]
            text = f"{problem.message}; {problem.hint}" if problem.hint else problem.message
            print_wrapped(text[:1].upper() + text[1:] + "." * (text[-1:] not in ".?!"), "red")
        else:
            report(failure.problems)
            print_wrapped("Nothing has changed, and the game is saved as it was.")

    def _show(self) -> str:
        view = self.view
        options = [o.value for o in view.question.options] if view.question else []
        names = [*(m.name for g in view.moves for m in g.moves), *(t.name for t in view.tracks)]
        words = (word for word in (*_COMMANDS, *options, *names) if isinstance(word, str))
        self.keyboard.words = sorted(set(words))
        if view.question:
            return screen.print_question(view.question)
        if self.due:
            self.due = False
            print()
            print(paint(f"── Turn {view.turn} ".ljust(40, "─") if view.turn else "─" * 40, "green"))
            screen.print_sheet(view, only=self.followed)
            self.followed = self.followed or screen.in_motion(self.session.game)
            print_wrapped(view.problem, "red")
            screen.print_moves(view, self.numbers)
        return "> "

    def _moves(self, offered: bool) -> Names[str]:
        game, on_offer = self.session.game, {m.name for g in self.view.moves for m in g.moves}
        return [(m, [game.label(m), m]) for m in self.numbers if m in on_offer or not offered]

    def _act(self, typed: str) -> bool:
        """Whether it answered a choice."""
        question = self.view.question
        word, _, rest = typed.removeprefix("/").partition(" ")
        word = _SHORT.get(word.lower(), word.lower())
        offered = option_names(question) if question else self._moves(offered=True)
        is_text = question and question.kind == "words"
        is_command = typed.startswith("/") or not (is_text or is_meant(typed, offered))
        if word in _COMMANDS and is_command:
            command = getattr(self, f"_{word}")
            if inspect.signature(command).parameters:
                command(rest.strip())
                return False
            if not rest:
                command()
                return False
        if question:
            self.session.answer(answer_to(question, typed))
            self.due = True
            return question.kind != "roll"
        if typed:
            self.session.move(self._move(typed))
            self.due = True
        else:
            screen.print_moves(self.view, self.numbers)
        return False

    def _move(self, typed: str) -> str:
        """A move that is not on offer is found too, so that the rules can say why."""
        numbered = {number: name for name, number in self.numbers.items()}
        if exact := named_exactly(typed, self._moves(offered=False)):
            return exact[0]
        try:
            return pick_numbered(typed, numbered, self._moves(offered=True), "a move")
        except NotNow as unclear:
            try:
                return pick(typed, self._moves(offered=False), "a move")
            except NotNow:
                raise unclear from None

    def _undo(self) -> None:
        self.session.undo()
        self.due = True

    def _cancel(self) -> None:
        self.session.cancel()
        self.due = True

    def _note(self, text: str) -> None:
        text = text or self.keyboard.read("Note: ")
        try:
            self.session.note(text)
        except SaveChanged:
            # A note fits wherever play stands, and would be a pity to lose.
            print_wrapped("Another program has played on in this save. Taking up from there.")
            self._take_up(self.reopen())
            self.session.note(text)

    def _set(self, text: str) -> None:
        track, value = track_and_value(text, self.view)
        if track.kind == "word":
            value = pick(
                value,
                [(o.value, [o.label, str(o.value)]) for o in track.options],
                "one of its values",
            )
        self._adjust(track.key, value)

    def _add(self, text: str) -> None:
        track, value = track_and_value(text, self.view)
        if track.kind != "number" or (amount := parse_number(value)) is None:
            raise NotNow("`add` takes a track that holds a number, and a number")
        self._adjust(track.key, track.value + amount)

    def _strike(self, text: str) -> None:
        if not text:
            raise NotNow("name a list and a record", "`sheet` numbers the records")
        self._adjust(pick(text, record_names(self.view), "a record").key, "")

    def _adjust(self, key: str, value: object) -> None:
        self.session.adjust(key, value)
        self.due = self.session.view().moves != self.view.moves

    def _sheet(self) -> None:
        screen.print_sheet(self.view, blanks=True)

    def _journal(self, amount: str) -> None:
        last = None if amount == "all" else max(1, parse_number(amount) or _RECENT)
        print_entries(self.session.journal(last=last))

    def _dice(self) -> None:
        own = not self.view.own_dice
        self.session.use_own_dice(own)
        print_wrapped("You throw the dice from now on." if own else "The program throws the dice.")

    def _help(self, move: str) -> None:
        question = self.view.question
        if move:
            name = self._move(move)
            print_wrapped(self.session.game.label(name), "bold")
            for paragraph in self.session.rule(name):
                print_wrapped(paragraph, indent=2, hang=2)
            return
        screen.print_help((f"{name} {usage}", text) for name, (usage, text) in _COMMANDS.items())
        if question and question.rule:
            print_wrapped(f"The rule: {question.rule}", "bold")

    def _quit(self) -> None:
        raise EOFError
