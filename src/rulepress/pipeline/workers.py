"""Running writers in other processes, which can be stopped at any moment.

`ProcessPoolExecutor` cannot stop a running call, so Ctrl-C and a failed build would wait for it.
"""

from __future__ import annotations

import ctypes
import gc
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from importlib.machinery import ExtensionFileLoader
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from queue import SimpleQueue
from shutil import rmtree
from types import FrameType
from typing import Any, TypeVar

from rulepress.diagnostics import GameError, error
from rulepress.writers.scratch import remove_with

Result = TypeVar("Result")
_Call = tuple[Callable[..., object], tuple[object, ...]]

#: Seconds that a stopped worker has for ending what it has started.
_GRACE = 1.0
_MOMENT = 0.01
_M_TRIM_THRESHOLD, _M_TOP_PAD, _M_MMAP_THRESHOLD = -1, -2, -3
_BULK = 32 * 2**20


class Workers:
    """With a count of 1, calls run in this process. For a `single` call, one worker will do."""

    def __init__(self, count: int, single: bool = False) -> None:
        # A fork of a process with threads can hang, and Typst leaves threads of its own behind.
        if threading.active_count() > 1 or "typst" in sys.modules:
            count = 1
        self.parallel = count > 1
        self._count, self._single = 1 if single else count, single
        self._threads = ThreadPoolExecutor(count)
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        self._processes: dict[Connection, BaseProcess] = {}
        #: Each worker's temporary files, which one that has to be killed cannot remove.
        self._scratch: list[str] = []

    def prepare(self, work: Callable[[], object]) -> None:
        """Start the worker that will get the first call, and let it do `work` in the meantime."""
        if self.parallel:
            self._idle.put(self._start(work))

    def submit(self, function: Callable[..., Result], *arguments: object) -> Future[Result]:
        if not self.parallel:
            future: Future[Result] = Future()
            try:
                future.set_result(function(*arguments))
            except GameError as failure:
                future.set_exception(failure)
            return future
        # Before any thread starts, and as late as may be, so that they inherit what is loaded.
        while len(self._processes) < self._count:
            self._idle.put(self._start(None))
        return self._threads.submit(self._call, (function, arguments))

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for process in self._processes.values():
            process.terminate()
        for process in self._processes.values():
            process.join(_GRACE)
            process.kill()
        self._threads.shutdown()
        for folder in self._scratch:
            rmtree(folder, ignore_errors=True)

    def _start(self, work: Callable[[], object] | None) -> Connection:
        # A fork shares the libraries that are already imported; only on Linux is it safe.
        forks = sys.platform == "linux"
        context: Any = multiprocessing.get_context("fork" if forks else "spawn")
        gc.freeze()
        ours, theirs = multiprocessing.Pipe()
        inherited = [*self._processes, ours] if forks else []
        scratch = ""
        with suppress(OSError):  # Not every writer needs temporary files.
            scratch = tempfile.mkdtemp(prefix="rulepress-")
            self._scratch.append(scratch)
        given = theirs, inherited, scratch, work
        process = context.Process(target=_serve, args=given, daemon=True)
        # A spawned worker takes a while to come to `_serve`, and until then it inherits this.
        with nullcontext() if forks else _ignoring_ctrl_c():
            process.start()
        theirs.close()
        self._processes[ours] = process
        return ours

    def _call(self, call: _Call) -> Any:
        worker = self._idle.get()
        try:
            worker.send(call)
            result, failure = worker.recv()
            if self._single:
                worker.close()  # It takes a while to give back its memory.
        except (EOFError, OSError):
            hint = "it may have run out of memory; try again with --jobs 1"
            raise error("a process of the build was ended from outside", hint=hint) from None
        finally:
            self._idle.put(worker)
        if failure:
            raise failure
        return result


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _serve(
    parent: Connection, inherited: list[Connection], scratch: str, work: Callable[[], object] | None
) -> None:
    # With these closed, the pipe ends when the parent does, however that comes about.
    for connection in inherited:
        connection.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _leave)
    if scratch:
        tempfile.tempdir = scratch
        remove_with(parent, Path(scratch))  # Also if it is the parent that is killed.
    _allocate_in_bulk()
    if work:
        _outcome(work, ())  # A call that needs it will meet the same failure, and report it.
    with suppress(EOFError, OSError):
        while True:
            parent.send(_outcome(*parent.recv()))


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
