"""A save on disk. It is only ever replaced by a whole, newer one."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from rulepress.diagnostics import GameError, Problem, Span, error
from rulepress.locking import locked
from rulepress.play.saves import Save, parse_save

#: Past this size, the replaced file is kept and brought up to date for the next step, so that a
#: step costs the same however long the journal is.
_LARGE = 100_000
_LARGEST = 500_000_000
_ENDING = 64


class SaveChanged(GameError):
    """Another program has written the save since this one read it. Open it again."""


class _Written(NamedTuple):
    """A file that this program wrote: how to know it again, and where its journal ends."""

    stamp: Any
    entries: int
    end: int


class SaveFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._real = Path(os.path.realpath(path))
        self._spare = self._real.with_name(f".{self._real.name}.next")
        self._stamp: Any = None
        self._current: _Written | None = None
        self._previous: _Written | None = None

    def read(self) -> Save:
        if not self._real.is_file():
            raise error("there is no saved game here", Span(str(self.path)))
        with self._locked("read"):
            if self._real.stat().st_size > _LARGEST:
                raise error("this file is too large to be a saved game", Span(str(self.path)))
            self._stamp = _stamp(self._real)
            return parse_save(self._real.read_bytes(), self.path)

    def changed(self) -> bool:
        """Whether the file is no longer the one that was last read or written."""
        return bool(_stamp(self._real) != self._stamp)

    def write(self, save: Save) -> None:
        with self._locked("write") as folder:
            # A save that was deleted is written anew: the game in hand is its last copy.
            if self._real.exists() and self.changed():
                what = (
                    "another program has changed this save" if self._stamp else "this file exists"
                )
                problem = Problem(f"{what}, so it was not overwritten", Span(str(self.path)))
                raise SaveChanged(problem)
            written = self._fill_spare(save)
            kept = self._spare.with_suffix(".last")
            kept.unlink(missing_ok=True)
            if self._current and self._current.end > _LARGE:
                with suppress(OSError):  # Not every file system has links.
                    os.link(self._real, kept)
            self._spare.replace(self._real)
            self._previous, self._current, self._stamp = self._current, written, written.stamp
            with suppress(OSError):
                kept.replace(self._spare)
            if folder is not None:
                with suppress(OSError):  # Nor can every one sync a folder.
                    os.fsync(folder)

    def close(self) -> None:
        """Remove the working copy that a long game keeps beside its save."""
        with suppress(GameError), self._locked("write"):
            self._spare.unlink(missing_ok=True)

    def _fill_spare(self, save: Save) -> _Written:
        old, self._previous = self._previous, None
        if old and (_stamp(self._spare) != old.stamp or self._spare.stat().st_nlink > 1):
            old = None
        if not old:
            self._spare.unlink(missing_ok=True)
        with self._spare.open("r+b" if old else "xb") as file:
            if self._real.exists():
                with suppress(OSError):
                    self._spare.chmod(self._real.stat().st_mode & 0o777 | 0o200)
            if old:
                file.seek(old.end)
            else:
                head = _json(save.model_dump(exclude={"journal", "now", "revision"}))
                file.write(head[:-1] + b',\n"journal": [')
            for at in range(old.entries if old else 0, len(save.journal)):
                entry = save.journal[at].model_dump(exclude_defaults=True)
                file.write((b",\n" if at else b"\n") + _json(entry))
            end = file.tell()
            now = _json(save.now.model_dump(exclude_defaults=True))
            file.write(b'\n],\n"now": %b,\n"revision": %d}\n' % (now, save.revision))
            file.truncate()
            file.flush()
            os.fsync(file.fileno())
        return _Written(_stamp(self._spare), len(save.journal), end)

    @contextmanager
    def _locked(self, verb: str) -> Iterator[int | None]:
        """Hold the folder, since the file itself is replaced at every step."""
        try:
            if verb == "write":
                self._real.parent.mkdir(parents=True, exist_ok=True)
            with locked(self._real.parent) as folder:
                yield folder
        except OSError as failure:
            message = f"cannot {verb} the save: {failure.strerror}"
            raise error(message, Span(str(self.path))) from None


def _json(value: Any) -> bytes:
    # Only a lone surrogate cannot be encoded, and its escape is the same in JSON.
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace")


def _stamp(path: Path) -> Any:
    """Clocks are coarse, so the file's ending, with its revision, is part of it."""
    try:
        with path.open("rb") as file:
            status = os.fstat(file.fileno())
            file.seek(max(0, status.st_size - _ENDING))
            return status.st_size, status.st_mtime_ns, file.read(_ENDING)
    except FileNotFoundError:
        return None
