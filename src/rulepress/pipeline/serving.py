"""The life of one worker process: it answers calls until its parent stops it or is gone."""

import ctypes
import os
import signal
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import ExtensionFileLoader
from multiprocessing.connection import Connection
from shutil import rmtree
from types import FrameType

from rulepress.diagnostics import GameError

_MOMENT = 0.01
_M_TRIM_THRESHOLD, _M_TOP_PAD, _M_MMAP_THRESHOLD = -1, -2, -3
_BULK = 32 * 2**20


def serve(
    parent: Connection, inherited: list[Connection], scratch: str, work: Callable[[], object] | None
) -> None:
    # With these closed, the pipe ends when the parent does, however that comes about.
    for connection in inherited:
        connection.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _leave)
    tempfile.tempdir = scratch or None
    _allocate_in_bulk()
    try:
        if work:
            _outcome(work, ())  # A call that needs it will meet the same failure, and report it.
        with suppress(EOFError, OSError):
            while True:
                parent.send(_outcome(*parent.recv()))
    finally:
        # A worker that is leaving already must not be stopped halfway through this.
        signal.signal(signal.SIGTERM, lambda *_: None)
        rmtree(scratch, ignore_errors=True)  # Also if it is the parent that was killed.


def _leave(number: int, frame: FrameType | None) -> None:
    """A compiled library may abort, with a traceback, at an exception while it is imported."""
    owners = (outer.f_locals.get("self") for outer, _ in traceback.walk_stack(frame))
    if not any(type(owner) is ExtensionFileLoader for owner in owners):
        sys.exit()
    threading.Timer(_MOMENT, os.kill, (os.getpid(), number)).start()


def _allocate_in_bulk() -> None:
    """Typesetters make millions of small objects, and keep most of them until they are done."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        # Or glibc would grow each thread's heap a page at a time, with a system call for each.
        mallopt(_M_TOP_PAD, _BULK)
        mallopt(_M_MMAP_THRESHOLD, _BULK)
        mallopt(_M_TRIM_THRESHOLD, 8 * _BULK)


def _outcome(function: Callable[..., object], arguments: tuple[object, ...]) -> tuple[object, ...]:
    try:
        return function(*arguments), None
    except GameError as failure:
        return None, failure
    except Exception:
        return None, RuntimeError(f"in a worker process:\n{traceback.format_exc()}")
