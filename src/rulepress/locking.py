"""Taking turns with other processes that write to the same folder."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
lazy import fcntl


@contextmanager
def locked(folder: Path) -> Iterator[int | None]:
    """Gives the folder's descriptor, except on Windows, which neither opens nor locks one."""
    if sys.platform == "win32":
        yield None
        return
    handle = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):  # Some network drives have no locks.
            fcntl.flock(handle, fcntl.LOCK_EX)
        yield handle
    finally:
        os.close(handle)
