"""Counting the steps of a build, for whoever wants to show them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock

#: Takes the steps done, the steps known so far, and the name of the oldest that is not done.
Watcher = Callable[[int, int, str], None]


class Progress:
    def __init__(self, watcher: Watcher | None) -> None:
        self._watcher = watcher
        self._open: list[str] = []
        self._done = 0
        self._lock = Lock()

    def begin(self, name: str) -> Callable[[], None]:
        """Gives the function that ends the step, which any thread may call."""

        def end() -> None:
            with self._lock:
                self._open.remove(name)
                self._done += 1
                self._tell()

        with self._lock:
            self._open.append(name)
            self._tell()
        return end

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        end = self.begin(name)
        try:
            yield
        finally:
            end()

    def _tell(self) -> None:
        if self._watcher:
            self._watcher(self._done, self._done + len(self._open), next(iter(self._open), ""))
