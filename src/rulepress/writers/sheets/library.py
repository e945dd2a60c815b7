"""Importing WeasyPrint, which takes as long as setting a sheet does."""

import contextlib
import ctypes.util
import io
import sys
from collections.abc import Iterator
from importlib import import_module
from types import ModuleType
from typing import Any

from rulepress.diagnostics import error

#: WeasyPrint calls these only for a variable font, or where HarfBuzz cannot subset.
_SELDOM_USED = ("fontTools.subset", "fontTools.varLib.instancer")
_INSTALL_PANGO = (
    "install it, then build again\n"
    "    Debian, Ubuntu: sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0\n"
    "    macOS: brew install pango\n"
    "    Windows: install MSYS2 from https://www.msys2.org, then in its shell run\n"
    "      pacman -S mingw-w64-x86_64-pango"
)


def weasyprint() -> Any:
    try:
        # It prints its own advice before it fails.
        with contextlib.redirect_stdout(io.StringIO()), _libraries_by_file_name(), _put_off():
            import weasyprint  # type: ignore[import-untyped,unused-ignore]
    except OSError:
        message = "the sheets need the Pango library, which is not installed"
        raise error(message, None, _INSTALL_PANGO) from None
    return weasyprint


@contextlib.contextmanager
def _libraries_by_file_name() -> Iterator[None]:
    """WeasyPrint tries every system's names for its libraries, and on Linux Python would run the
    C compiler and the linker to look for each wrong one. The right ones need no looking for."""
    find = ctypes.util.find_library
    if sys.platform == "linux":
        ctypes.util.find_library = lambda name: None
    try:
        yield
    finally:
        ctypes.util.find_library = find


class _ImportedWhenCalled(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *args, **named: getattr(import_module(self.__name__), name)(*args, **named)


@contextlib.contextmanager
def _put_off() -> Iterator[None]:
    """The seldom used modules would take a quarter of the time."""
    absent = [name for name in _SELDOM_USED if name not in sys.modules]
    sys.modules.update({name: _ImportedWhenCalled(name) for name in absent})
    try:
        yield
    finally:
        for name in absent:
            del sys.modules[name]
