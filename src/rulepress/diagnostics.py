"""Problems as data: where, what and how to mend it."""

import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Literal, NamedTuple
lazy from difflib import get_close_matches

from msgspec import Struct


class Span(NamedTuple):
    """A place in a file. Lines and columns count from 1; 0 means unknown."""

    file: str
    line: int = 0
    column: int = 0
    length: int = 1

    def __str__(self) -> str:
        return ":".join(str(part) for part in (self.file, self.line, self.column) if part)

    def within(self, line: str) -> tuple[int, int]:
        """Where it starts and ends in its line. Without a column, it is all of the text."""
        if self.column:
            return self.column - 1, self.column - 1 + self.length
        return len(line) - len(line.lstrip()), len(line.rstrip())


_NOWHERE = Span("")


class Source(str):
    """An author's text that remembers where it was written."""

    __slots__ = ("indent", "span", "written")

    span: Span
    #: The column at which the lines after the first begin.
    indent: int
    #: The text as it stands in the file, if reading it folded lines or undid escapes.
    written: str

    def __new__(cls, text: str, span: Span | None = None, indent: int = 1) -> Source:
        self = str.__new__(cls, text)
        self.span = span or _NOWHERE
        self.indent = indent
        self.written = ""
        return self

    def locate(self, offset: int, length: int = 1) -> Span:
        """The place in the file of the character at `offset`."""
        before = self.written[: self._written_offset(offset)] if self.written else self[:offset]
        file, line, column, _ = self.span
        if "\n" in before:
            line, column = line + before.count("\n"), 1 if self.written else self.indent
            before = before.rpartition("\n")[2]
        return Span(file, line, column + len(before), length)

    def part(self, start: int, end: int) -> Source:
        """A slice that keeps its place."""
        part = Source(self[start:end], self.locate(start, max(1, end - start)), self.indent)
        if self.written:
            part.written = self.written[self._written_offset(start) :]
        return part

    def _written_offset(self, offset: int) -> int:
        at = 0
        for character in self[:offset]:
            if not character.isspace():
                at = self.written.find(character, at) + 1 or at
        return max(at, self.written.find(self[offset : offset + 1].strip(), at))


class Problem(Struct, frozen=True):
    message: str
    span: Span | None = None
    hint: str = ""
    severity: Literal["error", "warning"] = "error"
    #: Further lines of evidence, such as the dice that lead here.
    notes: tuple[str, ...] = ()

    def __str__(self) -> str:
        place = f"{self.span}: " if self.span and self.span.file else ""
        hint = [f"hint: {self.hint}"] if self.hint else []
        return "\n  ".join([f"{place}{self.severity}: {self.message}", *self.notes, *hint])


class GameError(Exception):
    """One or more problems that stop the work."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = list(problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class UsageError(GameError):
    """The call was wrong, not the game."""


def error(message: str, span: Span | None = None, hint: str = "") -> GameError:
    return GameError(Problem(message, span, hint))


def wrong_call(message: str, hint: str = "") -> UsageError:
    return UsageError(Problem(message, hint=hint))


def has_errors(problems: Iterable[Problem]) -> bool:
    return any(problem.severity == "error" for problem in problems)


def as_source(text: str) -> Source:
    return text if isinstance(text, Source) else Source(text)


@contextmanager
def blaming_the_call() -> Iterator[None]:
    """A problem in text that came from no file is the caller's."""
    try:
        yield
    except GameError as failure:
        if any(problem.span and problem.span.file for problem in failure.problems):
            raise
        raise UsageError(*failure.problems) from None


class Problems:
    """Collects problems, so that one run can report them all."""

    def __init__(self) -> None:
        self._found: dict[Problem, None] = {}

    def __iter__(self) -> Iterator[Problem]:
        return iter(self._found)

    def add(self, *problems: Problem) -> None:
        self._found.update(dict.fromkeys(problems))

    def error(self, message: str, span: Span | None = None, hint: str = "") -> None:
        self.add(Problem(message, span, hint))

    def warn(self, message: str, span: Span | None = None, hint: str = "") -> None:
        self.add(Problem(message, span, hint, "warning"))

    def collect(self) -> AbstractContextManager[None]:
        """In a `with`: keep the problems that the block raises, and go on after it."""
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, failure: BaseException | None, trace: object) -> bool:
        if not isinstance(failure, GameError) or isinstance(failure, UsageError):
            return False
        self.add(*failure.problems)
        return True

    @property
    def failed(self) -> bool:
        return has_errors(self)

    def raise_errors(self) -> None:
        if self.failed:
            raise GameError(*self._found)


def suggest(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """A hint for a name that is not among the known ones."""
    names = list(dict.fromkeys(map(str, known)))
    by_lower = {other.lower(): other for other in names}
    if close := get_close_matches(name[:80].lower(), by_lower, n=1):
        return f"did you mean `{by_lower[close[0]]}`?"
    if otherwise or not names:
        return otherwise
    return "choose from " + ", ".join(names[:12]) + (", …" if len(names) > 12 else "")


def source_lines(path: Path) -> list[str]:
    """To show beside a problem; none if the file cannot be read."""
    try:
        text = path.read_text("utf-8-sig", "replace") if path.is_file() else ""
    except OSError, ValueError:
        return []
    # Columns count the characters that the loader saw.
    return unicodedata.normalize("NFC", text).split("\n") if text else []
