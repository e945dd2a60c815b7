"""Running writers in other processes, which can be stopped at any moment.

`ProcessPoolExecutor` forks all its workers at once, so none could start early and prepare.
"""

import gc
import multiprocessing
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from shutil import rmtree
from typing import Any

from rulepress.diagnostics import GameError, error
from rulepress.pipeline.serving import serve
from rulepress.resources import processes

_Call = tuple[Callable[..., object], tuple[object, ...]]

#: Seconds that a stopped worker has for ending what it has started.
_GRACE = 1.0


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

    def submit[Result](self, function: Callable[..., Result], *arguments: object) -> Future[Result]:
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
        context = processes()
        forks = context.get_start_method() == "fork"
        gc.freeze()
        ours, theirs = multiprocessing.Pipe()
        inherited = [*self._processes, ours] if forks else []
        scratch = ""
        with suppress(OSError):  # Not every writer needs temporary files.
            scratch = tempfile.mkdtemp(prefix="rulepress-")
            self._scratch.append(scratch)
        given = theirs, inherited, scratch, work
        process = context.Process(target=serve, args=given, daemon=True)
        # A spawned worker takes a while to come to `serve`, and until then it inherits this.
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
        except EOFError, OSError:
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
