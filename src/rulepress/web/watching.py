"""Noticing saves."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event

from watchfiles import watch

_SKIPPED = ("node_modules", "__pycache__")
#: Milliseconds of quiet after which an editor has done saving.
_SETTLED = 8


def follow(roots: Sequence[Path], changed: Callable[[], None], stop: Event) -> None:
    """Call `changed` whenever a file was touched, or may have been while no watch was set."""
    while not stop.is_set():
        folders = _folders(roots)
        if not folders:
            stop.wait(0.2)
            continue
        # Folder by folder, since a recursive watch would follow links out of the game.
        batches = watch(
            *folders,
            watch_filter=None,
            step=_SETTLED,
            debounce=300,
            rust_timeout=400,
            yield_on_timeout=True,
            stop_event=stop,
            recursive=False,
            ignore_permission_denied=True,
        )
        with suppress(FileNotFoundError):  # A folder has gone since it was listed.
            for number, batch in enumerate(batches):
                if batch or not number:
                    changed()
                if _folders(roots) != folders:
                    break


def stamps(roots: Sequence[Path], suffixes: tuple[str, ...] = ("",)) -> dict[str, object]:
    """Something that differs once one of these files has been saved, added or removed."""
    found: dict[str, object] = {}
    for folder in _folders(roots):
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                named = entry.name.lower().endswith(suffixes) and entry.name[0] not in ".~#"
                if named and entry.is_file():
                    status = entry.stat()
                    found[entry.path] = status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return found


def _folders(roots: Sequence[Path]) -> dict[str, int]:
    """Each with its inode, to tell a folder from one that has taken its place."""
    found = {}
    for root in roots:
        for parent, folders, files in os.walk(root.resolve()):
            unwanted = "pyvenv.cfg" in files or ".rulepress.json" in files
            folders[:] = [] if unwanted else [n for n in folders if _wanted(n)]
            with suppress(OSError):
                found[parent] = Path(parent).stat().st_ino
    return found


def _wanted(name: str) -> bool:
    return not name.startswith(".") and name not in _SKIPPED
