"""Reading what a player types."""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from rulepress.commands.play_screen import is_numeric, is_yes_or_no
from rulepress.commands.terminal import safe
from rulepress.diagnostics import suggest
from rulepress.language.ranges import parse_number
from rulepress.language.values import FLAG_WORDS
from rulepress.play.questions import NotNow
from rulepress.play.view import Question, RecordView, TrackView, View

#: Things by what they may be called; the first name is the one to show.
type Names[Thing] = Sequence[tuple[Thing, Sequence[str]]]

_FLAGS = FLAG_WORDS | {"y": True, "n": False}


class Keyboard:
    """A terminal, or else lines from a pipe, which are echoed."""

    def __init__(self) -> None:
        self.live = bool(sys.stdin and sys.stdin.isatty())
        self.lines = 0
        #: What Tab completes.
        self.words: Iterable[str] = ()
        if hasattr(sys.stdin, "reconfigure"):
            sys.stdin.reconfigure(errors="replace")
        if self.live:
            with suppress(ImportError):
                import readline

                readline.set_completer(self._complete)
                editline = readline.backend == "editline"
                readline.parse_and_bind("bind ^I rl_complete" if editline else "tab: complete")

    def _complete(self, start: str, at: int) -> str | None:
        fitting = [word for word in self.words if word.startswith(start.lower())]
        return f"{fitting[at]} " if at < len(fitting) else None

    def read(self, prompt: str) -> str:
        """Raises EOFError at the end of the input."""
        self.lines += 1
        if self.live:
            return input(prompt).strip()
        if not (line := sys.stdin.readline() if sys.stdin else ""):
            raise EOFError
        line = line.removeprefix("\ufeff").strip()
        print(prompt + safe(line))
        return line


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def named_exactly[Thing](typed: str, things: Names[Thing]) -> list[Thing]:
    wanted = _plain(typed)
    return [thing for thing, names in things if wanted and wanted in map(_plain, names)]


def is_meant[Thing](typed: str, things: Names[Thing]) -> bool:
    """Whether it names one of them, though it may begin like a command, as `set up camp` does."""
    wanted = _plain(typed)
    begins = " " in wanted and any(
        _plain(n).startswith(wanted) for _, names in things for n in names
    )
    return begins or bool(named_exactly(typed, things))


def pick[Thing](typed: str, things: Names[Thing], what: str) -> Thing:
    """The one thing that is called so, or whose name, or else a later word of it, starts so."""
    wanted = _plain(typed)
    tests = (wanted.__eq__, lambda name: name.startswith(wanted), lambda name: f" {wanted}" in name)
    for test in tests if wanted else ():
        found = [
            (thing, names[0]) for thing, names in things if any(test(_plain(n)) for n in names)
        ]
        if len(found) == 1:
            return found[0][0]
        if found:
            raise NotNow(f"`{typed}` could be {' or '.join(name for _, name in found[:6])}")
    hint = suggest(typed, [names[0] for _, names in things], "type `help` to see what you can do")
    raise NotNow(f"`{typed}` is not {what}", hint)


def pick_numbered[Thing](
    typed: str, numbered: Mapping[int, Thing], things: Names[Thing], what: str
) -> Thing:
    if not typed.isdecimal():
        return pick(typed, things, what)
    if (number := parse_number(typed)) not in numbered:
        raise NotNow(f"`{typed}` is not {what}", "type one of the numbers shown")
    return numbered[number]  # type: ignore[index]


def option_names(question: Question) -> Names[Any]:
    return [
        (o.value, [o.label, *([o.value] if isinstance(o.value, str) else [])])
        for o in question.options
    ]


def answer_to(question: Question, typed: str) -> Any:
    """What `Session.answer` takes."""
    if not typed or (question.kind == "roll" and typed.lower() in ("r", "roll")):
        return None
    if question.kind != "choice":
        return typed
    if is_yes_or_no(question):
        if typed.lower() not in _FLAGS:
            raise NotNow("type `y` or `n`")
        return _FLAGS[typed.lower()]
    if is_numeric(question):
        return typed if (number := parse_number(typed)) is None else number
    numbered = {at: option.value for at, option in enumerate(question.options, 1)}
    value = pick_numbered(typed, numbered, option_names(question), "one of the options")
    return "none" if value is None else value


def record_names(view: View) -> Names[RecordView]:
    """A record goes by its list, and its place or its name there: `bag 2`, `bag rope`."""
    return [
        (record, [f"{name} {own}" for name in (one.label, one.name) for own in (at, first.shown)])
        for one in view.lists
        for at, record in enumerate(one.records, 1)
        for first in record.fields[:1]
    ]


def track_and_value(typed: str, view: View) -> tuple[TrackView, str]:
    """A track's name may be several words, and so may a text."""
    tracks = [(t, [f"{t.label} {t.part}".strip(), t.key]) for t in view.tracks]
    fields = [
        (field, [f"{name} {field.label}" for name in called])
        for record, called in record_names(view)
        for field in record.fields
    ]
    words = re.sub(r"\s*=\s*", " ", typed, count=1).split()
    if len(words) < 2:
        raise NotNow("name a track and a value", "`sheet` lists the tracks")
    for cut in range(len(words) - 1, 0, -1):
        name, value = " ".join(words[:cut]), " ".join(words[cut:])
        if exact := named_exactly(name, tracks):
            return exact[0], value
        if named_exactly(name, fields):
            return pick(name, fields, "a field"), value
    return pick(" ".join(words[:-1]), tracks, "a track"), words[-1]
