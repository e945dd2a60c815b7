"""What there is to work with: the shipped templates and games, and the machine's cores."""

import os
import sys
from pathlib import Path
lazy import multiprocessing
lazy from typing import Any

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries them inside the package; a checkout keeps them beside src/.
_ROOT = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parents[1]

TEMPLATES = _ROOT / "templates"
SHIPPED_GAMES = _ROOT / "content"


def cores() -> int:
    """Those that this process may use."""
    return os.process_cpu_count() or 1


def processes() -> Any:
    """What starts other processes. A fork shares all that is loaded, but is safe only on Linux."""
    return multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
