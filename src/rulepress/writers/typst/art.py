"""The pictures on covers and chapter openers: a motif, framed and faded, as SVG."""

from random import Random

from rulepress.writers.typst.motifs import MOTIFS
from rulepress.writers.typst.scene import Point, Scene
from rulepress.writers.typst.theme import Theme


def cover_art(theme: Theme, seed: str, width: float, height: float, back: bool = False) -> str:
    """The subject lies low, and the picture fades where the title or the blurb stands."""
    centred = theme.design.motif in ("rays", "circuit", "grid")
    if back:
        return _picture(theme, seed, width, height, (0.5, 0.95), width / 470, (0, 0.62, 0, 0.9))
    focus = (0.5 if centred else 0.55, 0.62)
    return _picture(
        theme, seed, width, height, focus, min(width / 350, height / 530), (0, 0.3, 0, 0.5)
    )


def opener_art(theme: Theme, seed: str, width: float, height: float) -> str:
    return _picture(theme, seed, width, height, (0.85, 0.5), height / 330, (0.3, 0, 0.8, 0))


def _picture(
    theme: Theme,
    seed: str,
    width: float,
    height: float,
    focus: Point,
    scale: float,
    fade: tuple[float, float, float, float],
) -> str:
    left, top = -focus[0] * width / scale, -focus[1] * height / scale
    view = (left, top, left + width / scale, top + height / scale)
    colours = theme.colours
    scene = Scene(colours["ground"], colours["glow"], colours["on-ground"], Random(seed), view)
    size = f'width="{width / scale + 1:.1f}" height="{height / scale + 1:.1f}"'
    box = f'x="{left:.1f}" y="{top:.1f}" {size}'
    stop = f'<stop stop-color="{scene.ground}" offset='
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.1f}" height="{height:.1f}" '
        f'viewBox="{left:.1f} {top:.1f} {width / scale:.1f} {height / scale:.1f}" '
        'stroke-linejoin="round">'
        '<linearGradient id="fade" x1="{}" y1="{}" x2="{}" y2="{}">'.format(*fade)
        + f'{stop}"0" stop-opacity=".86"/>{stop}"1" stop-opacity="0"/></linearGradient>'
        f'<rect {box} fill="{scene.ground}"/>'
        + "".join(MOTIFS[theme.design.motif](scene))
        + f'<rect {box} fill="url(#fade)"/></svg>'
    )
