"""Turning what the operating system refuses into problems."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from rulepress.diagnostics import error

_HINTS = {
    errno.EACCES: "check the permissions, and that no other program holds the file open",
    errno.EROFS: "choose a folder that can be written to",
    errno.ENOSPC: "free some disk space",
    errno.ENOTDIR: "a file stands where a folder is needed",
    errno.EEXIST: "move that file away, or choose another folder",
}


@contextmanager
def system_errors() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as failure:
        path = failure.filename2 or failure.filename
        place = f"cannot use `{path}`: " if path else ""
        hint = _HINTS.get(failure.errno or 0, "")
        raise error(f"{place}{failure.strerror or failure}", hint=hint) from None
