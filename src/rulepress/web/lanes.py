"""Running slow work off the event loop, one piece at a time."""

from collections.abc import Callable
from threading import RLock

from anyio import CapacityLimiter, to_thread

from rulepress.pipeline.failures import system_errors


class Lane:
    """A game's caches are not safe for threads, so all work on one game takes the same lane."""

    def __init__(self) -> None:
        self.lock = RLock()
        self._limiter = CapacityLimiter(1)

    async def run[Result](self, work: Callable[[], Result]) -> Result:
        def locked() -> Result:
            with self.lock, system_errors():
                return work()

        # Ctrl-C does not wait for a long job.
        return await to_thread.run_sync(locked, abandon_on_cancel=True, limiter=self._limiter)
