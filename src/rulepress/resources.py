"""Where the shipped templates and games are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries them inside the package; a checkout keeps them beside src/.
_ROOT = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parents[1]

TEMPLATES = _ROOT / "templates"
SHIPPED_GAMES = _ROOT / "content"
