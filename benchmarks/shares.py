"""`python -m benchmarks.shares ARGUMENT...` runs a command, and prints whose code took the time.

It gives seconds by package, as JSON. An import counts for the package that is imported. The
standard library counts for the package that calls it, and its own imports for `Python`.
"""

import json
import signal
import sys
import time
from collections import Counter
from contextlib import redirect_stdout
from types import FrameType
from typing import Any

import typst

#: Packages that come with another.
_PART_OF = {
    "pydantic_core": "pydantic",
    "annotated_types": "pydantic",
    "typing_inspection": "pydantic",
    "mdit_py_plugins": "markdown_it",
    "mdurl": "markdown_it",
    "markupsafe": "jinja2",
    "typing_extensions": "pydantic",
}
_INTERVAL = 0.001
_Compiler = typst.Compiler


class _Watched:
    """Python takes a signal only once Typst has returned. Here, that sample counts for Typst."""

    def __init__(self, *arguments: Any, **named: Any) -> None:
        self._compiler = _Compiler(*arguments, **named)

    def __getattr__(self, name: str) -> Any:
        return lambda *arguments, **named: getattr(self._compiler, name)(*arguments, **named)


def _package(frame: FrameType) -> str:
    name = frame.f_globals.get("__name__", "").partition(".")[0]
    if name in sys.stdlib_module_names and frame.f_code.co_name == "<module>":
        return "Python"
    # Code that was made at run time counts for its caller too.
    if (name in sys.stdlib_module_names or "__file__" not in frame.f_globals) and frame.f_back:
        return _package(frame.f_back)
    return "typst" if name == "__main__" else _PART_OF.get(name, name)


def _shares(arguments: list[str]) -> Counter[str]:
    seconds: Counter[str] = Counter()
    since = time.perf_counter()

    def sample(number: int, frame: FrameType) -> None:
        nonlocal since
        seconds[_package(frame)] += time.perf_counter() - since
        since = time.perf_counter()
        signal.setitimer(signal.ITIMER_REAL, _INTERVAL)

    from rulepress.commands.main import main

    typst.Compiler = _Watched
    signal.signal(signal.SIGALRM, sample)
    signal.setitimer(signal.ITIMER_REAL, _INTERVAL)
    with redirect_stdout(sys.stderr):
        failed = main(arguments)
    signal.signal(signal.SIGALRM, signal.SIG_IGN)
    if failed:
        raise SystemExit(failed)
    return seconds


if __name__ == "__main__":
    print(json.dumps(dict(_shares(sys.argv[1:]).most_common())))
