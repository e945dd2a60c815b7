"""A motif, framed and faded, as SVG."""

from collections.abc import Mapping
from random import Random

from rulepress.writers.drawing.motifs import MOTIFS
from rulepress.writers.drawing.scene import Scene
from rulepress.writers.drawing.shapes import Point


def motif_picture(
    motif: str,
    colours: Mapping[str, str],
    seed: str,
    width: float,
    height: float,
    focus: Point,
    scale: float,
    fade: tuple[float, float, float, float],
) -> str:
    """`colours` is a palette. `focus` and the line of `fade` are in shares of the picture."""
    left, top = -focus[0] * width / scale, -focus[1] * height / scale
    view = (left, top, left + width / scale, top + height / scale)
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
        + "".join(MOTIFS[motif](scene))
        + f'<rect {box} fill="url(#fade)"/></svg>'
    )
