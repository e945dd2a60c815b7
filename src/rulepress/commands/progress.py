"""A one-line progress bar, shown only on a terminal."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rulepress.commands.terminal import is_terminal, paint, safe

_CELLS = 20
_CLEAR = "\r\x1b[K"


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int, str], None]]:
    """Gives `show(done, total, label)`. The bar is gone when the block ends."""
    if not is_terminal(sys.stderr):
        yield lambda done, total, label: None
        return
    try:
        yield _show
    finally:
        print(_CLEAR, end="", file=sys.stderr, flush=True)


def _show(done: int, total: int, label: str) -> None:
    full = _CELLS * done // max(total, 1)
    bar = paint("━" * full, "green", sys.stderr) + paint("─" * (_CELLS - full), "dim", sys.stderr)
    room = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - _CELLS - 1
    text = safe(f" {done:,}/{total:,} {label}")[: max(0, room)]
    print(f"{_CLEAR}{bar}{text}", end="", file=sys.stderr, flush=True)
