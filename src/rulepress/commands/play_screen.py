"""What `play` prints: what has happened, the character, the moves and the question."""

import textwrap
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby

from rulepress.commands.telling import print_compactly, print_title
from rulepress.commands.terminal import paint, print_run_on, print_wrapped, safe, width
from rulepress.language.ranges import Range
from rulepress.model.game import Game
from rulepress.play.lines import Line
from rulepress.play.session import Session
from rulepress.play.view import JournalEntry, Option, Question, TrackView, View


class News:
    """Prints each line of the journal once, though a step is told anew after every answer."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.next = len(session.save.journal)
        self.begun: tuple[str, int] | None = None
        self.told: Counter[str] = Counter()

    def tell(self, view: View, answered: bool = False) -> None:
        """With `answered`, the choice that the player has just typed is not repeated."""
        for entry in self.session.journal(self.next):
            if entry.kind == "note":
                print_wrapped("Noted.", "dim")
            else:
                self._entry(entry, answered)
                self.begun, answered = None, False
        self.next = len(self.session.save.journal)
        if view.under_way:
            self._entry(view.under_way, answered)
        else:
            self.begun = None

    def _entry(self, entry: JournalEntry, answered: bool) -> None:
        if self.begun != (entry.title, entry.turn):
            print()
            print_title(entry)
            self.begun, self.told, answered = (entry.title, entry.turn), Counter(), False
        seen, fresh = self.told, []
        self.told = Counter(map(_gist, entry.lines))
        for line in entry.lines:
            seen[_gist(line)] -= 1
            if seen[_gist(line)] < 0:
                if answered and line.kind == "choice":
                    answered = False
                else:
                    fresh.append(line)
        print_compactly(fresh)


def _gist(line: Line) -> str:
    """A new record's details may change while its step goes on."""
    return line.text.partition(" (")[0] if ": + " in line.text else line.text


def in_motion(game: Game) -> set[str]:
    """The tracks and lists that dice or the passing of turns can change."""
    program, turn = game.program, game.rules.turn

    def rolls(move: str) -> bool:
        return any(site.role == "roll" for site in program.asked_in(move))

    routines = [*filter(rolls, game.rules.moves), *((turn.before, turn.after) if turn else ())]
    return {slot[2:] for name in routines if name for slot in program.effects(name).writes}


def print_sheet(view: View, blanks: bool = False, only: Collection[str] | None = None) -> None:
    """The tracks and lists. Single values are shown whether or not `only` names them."""
    singles: list[TrackView] = []
    rows = []
    for name, group in groupby(view.tracks, lambda track: track.name):
        shown = [track for track in group if blanks or not (track.blank or track.quiet)]
        wanted = only is None or name in only
        if shown and shown[0].part and wanted:
            rows.append((shown[0].label, [_track(track, track.part) for track in shown]))
        elif shown and not shown[0].part and (wanted or shown[0].kind != "text"):
            singles += shown
    print_run_on((_track(track, track.label), "") for track in singles)
    for listed in view.lists:
        if (listed.records or blanks) and (only is None or listed.name in only):
            # The whole sheet numbers its records, for `set` and `strike`.
            records = [
                f"{at}. {record.summary}" if blanks else record.summary
                for at, record in enumerate(listed.records, 1)
            ]
            rows.append((listed.label, records or ["none"]))
    for label, parts in rows:
        if len(together := f"{label}: {' · '.join(parts)}") <= width() - 2:
            print_wrapped(together, indent=2)
        else:
            print_wrapped(f"{label}:", indent=2)
            print_run_on(((part, "") for part in parts), indent=4)


def _track(track: TrackView, label: str) -> str:
    if track.kind == "number":
        counts_up = track.high is not None and track.low in (0, None) and not track.part
        return f"{label} {track.shown}" + (f"/{track.high}" if counts_up else "")
    if track.value is True:
        return label
    return f"{label}{' ' if track.part else ': '}{track.shown or '–'}"


def print_moves(view: View, numbers: Mapping[str, int]) -> None:
    """Each group's name stands beside its moves, where there is room."""
    margin = max((len(safe(group.label)) for group in view.moves), default=0)
    beside = 3 * margin < width()
    for group in view.moves:
        if not beside:
            print_wrapped(group.label, "dim")
        lead = safe(group.label).ljust(margin) if beside else ""
        print_menu([(numbers[move.name], move.label) for move in group.moves], lead)
    if not view.moves and not view.problem:
        print_wrapped("No move is open to you. You can still undo, set a track, or write a note.")


def print_menu(items: Sequence[tuple[int, str]], lead: str = "") -> None:
    row, used = paint(lead, "dim"), len(lead)
    for number, label in items:
        size = len(safe(label)) + max(3, len(str(number))) + 3
        if used > len(lead) and used + size > width():
            print(row.rstrip())
            row, used = " " * len(lead), len(lead)
        row, used = f"{row}{_key(number)} {safe(label)} ", used + size
    print(row.rstrip())


def _key(number: int) -> str:
    return paint(f"{number:3})", "cyan")


def is_yes_or_no(question: Question) -> bool:
    return bool(question.options) and all(isinstance(o.value, bool) for o in question.options)


def is_numeric(question: Question) -> bool:
    """Options that are numbers are picked by their value, not by their place."""
    return bool(question.options) and all(
        isinstance(o.value, int) and o.label.lstrip("−").isdecimal() for o in question.options
    )


def print_question(question: Question) -> str:
    """Returns the prompt to read the answer with."""
    default = next((o for o in question.options if o.value == question.default), None)
    if question.kind == "roll":
        how = "each die" if question.faces else "the dice or their total"
        how = "what it shows" if question.dice.startswith("d") and " " not in question.dice else how
        return _asking(question.prompt, f"type {how}, or Enter to roll", "")
    if question.kind == "words":
        return _asking(question.prompt, "", question.default)
    if question.kind == "number":
        return _asking(question.prompt, str(Range(question.low, question.high)), question.default)
    if is_yes_or_no(question):
        return _asking(question.prompt, "y/n", "yes" if question.default else "no")
    if is_numeric(question):
        return _asking(
            question.prompt, ", ".join(o.label for o in question.options), question.default
        )
    print_wrapped(question.prompt, "yellow")
    print_options(question.options)
    return f"[{safe(_clipped(default.label))}] > " if default else "> "


def print_options(options: Sequence[Option]) -> None:
    if not any(option.text for option in options) and max(len(o.label) for o in options) < 36:
        print_menu([(at, option.label) for at, option in enumerate(options, 1)])
        return
    for at, option in enumerate(options, 1):
        first, *rest = _wrapped(f"{option.label}: {option.text}" if option.text else option.label)
        print(f"{_key(at)} {first}", *(f"     {part}" for part in rest), sep="\n")


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(safe(text), width() - 5) or [""]


def _clipped(text: str) -> str:
    return text if len(text) <= 40 else f"{text[:39]}…"


def _asking(prompt: str, how: str, default: object) -> str:
    print_wrapped(f"{prompt} ({how})" if how else prompt, "yellow")
    return "> " if default == "" else f"[{safe(_clipped(str(default)))}] > "


def print_help(commands: Iterable[tuple[str, str]]) -> None:
    print_wrapped("Type a number, or the start of a name. Enter takes the answer in [brackets].")
    for usage, text in commands:
        print(f"  {paint(f'{usage:16}', 'cyan')} {text}")
    print_wrapped("Where the rules ask for words, begin a command with a slash: /undo.")
