"""What a motif draws on, and the few SVG shapes that it draws with."""

from collections.abc import Iterable, Iterator
from math import cos, sin, tau
from random import Random

from msgspec import Struct

from rulepress.writers.drawing.palette import luminance, mix
from rulepress.writers.drawing.shapes import Point


class Scene(Struct, frozen=True):
    ground: str
    glow: str
    light: str
    random: Random
    #: The visible part: left, top, right and bottom.
    view: tuple[float, float, float, float]

    @property
    def pale(self) -> bool:
        """On a pale ground, motifs keep to lines and faint tints."""
        return luminance(self.ground) > 0.8

    def shade(self, strength: float) -> str:
        return mix(self.ground, self.glow, strength)

    def fill(self, strength: float) -> str:
        return self.shade(strength * (0.22 if self.pale else 1))

    def shows(self, x: float, y: float) -> bool:
        left, top, right, bottom = self.view
        return left - 5 < x < right + 5 and top - 5 < y < bottom + 5

    def anywhere(self) -> Point:
        left, top, right, bottom = self.view
        return self.random.uniform(left, right), self.random.uniform(top, bottom)


def path(points: Iterable[Point], closed: bool = False) -> str:
    return "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in points) + ("Z" if closed else "")


def ring(x: float, y: float, radius: float) -> str:
    arc = f"a{radius:.2f},{radius:.2f} 0 1 0"
    return f"M{x - radius:.2f},{y:.2f}{arc} {2 * radius:.2f},0{arc} {-2 * radius:.2f},0Z"


def polar(radius: float, angle: float) -> Point:
    return radius * cos(angle), radius * sin(angle)


def stroked(paths: Iterable[str], colour: str, pen: float, more: str = "") -> str:
    return f'<path d="{"".join(paths)}" fill="none" stroke="{colour}" stroke-width="{pen}" {more}/>'


def filled(paths: Iterable[str], colour: str, more: str = "") -> str:
    return f'<path d="{"".join(paths)}" fill="{colour}" {more}/>'


def dots(places: Iterable[Point], colour: str, size: float) -> str:
    specks = (f"M{x:.1f},{y:.1f}h.1" for x, y in places)
    return stroked(specks, colour, size, 'stroke-linecap="round"')


def ticks(inner: float, outer: float, count: int) -> Iterator[str]:
    for at in range(count):
        yield path((polar(inner, tau * at / count), polar(outer, tau * at / count)))
