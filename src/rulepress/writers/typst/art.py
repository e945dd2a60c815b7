"""The pictures on covers and at both ends of a chapter."""

from functools import partial

from rulepress.writers.drawing.picture import motif_picture
from rulepress.writers.typst.theme import Theme


def cover_art(theme: Theme, seed: str, width: float, height: float, back: bool = False) -> str:
    """The subject lies low, and the picture fades where the title or the blurb stands."""
    centred = theme.design.motif in ("rays", "circuit", "grid")
    if back:
        return _painter(theme)(seed, width, height, (0.5, 0.95), width / 470, (0, 0.62, 0, 0.9))
    focus = (0.5 if centred else 0.55, 0.62)
    return _painter(theme)(
        seed, width, height, focus, min(width / 350, height / 530), (0, 0.3, 0, 0.5)
    )


def opener_art(theme: Theme, seed: str, width: float, height: float) -> str:
    return _painter(theme)(seed, width, height, (0.85, 0.5), height / 330, (0.3, 0, 0.8, 0))


def tailpiece_art(theme: Theme, seed: str) -> str:
    """The subject alone, for a medallion."""
    return _painter(theme)(seed, 100, 100, (0.5, 0.5), 0.31, (0, -2, 0, -1))


def _painter(theme: Theme) -> partial[str]:
    return partial(motif_picture, theme.design.motif, theme.colours)
