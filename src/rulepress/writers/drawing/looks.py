"""How each series looks: a colour, and a texture that tells it apart without colour."""

from itertools import pairwise

from msgspec import Struct

from rulepress.document.tree import Series
from rulepress.model.design import Colours
from rulepress.writers.drawing.palette import WHITE, mix
from rulepress.writers.drawing.shapes import Circle, Line, Point, Polygon, Rect, Shape

# For series with no tone, after the book's accent.
_SPARE_COLOURS = ("#3d6a9e", "#5f6b76", "#7a5499", "#2f7f86", "#77752a")
# The strength of the fill, and the slants of the hatching over it.
_TEXTURES = ((1, ()), (0.42, ()), (0.16, (1,)), (0.55, (-1,)), (0.06, ()), (0.1, (1, -1)))
_TONE_TEXTURES = {"good": 0, "mixed": 1, "bad": 2}
_DASHES = ((), (4.0, 2.0), (1.2, 1.6), (5.0, 1.6, 1.2, 1.6), (8.0, 2.5))
_MARKERS: tuple[tuple[Point, ...], ...] = (
    (),
    ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    ((0, -1.25), (1.15, 0.85), (-1.15, 0.85)),
    ((0, -1.25), (1.25, 0), (0, 1.25), (-1.25, 0)),
    ((0, 1.25), (1.15, -0.85), (-1.15, -0.85)),
    ((-0.85, -1.15), (1.25, 0), (-0.85, 1.15)),
)
_MARKER_RADIUS = 2.1
_HATCH_GAP = 4.0
# Darker than any theme's text, so that it is never swapped for a light one.
_ON_LIGHT = "#15171a"


class Look(Struct, frozen=True):
    colour: str
    texture: int

    @property
    def fill(self) -> str:
        strength = _TEXTURES[self.texture % len(_TEXTURES)][0]
        return mix(WHITE, self.colour, strength)

    @property
    def slants(self) -> tuple[int, ...]:
        return _TEXTURES[self.texture % len(_TEXTURES)][1]

    @property
    def ink(self) -> str:
        """A colour that reads on the fill."""
        red, green, blue = bytes.fromhex(self.fill[1:])
        return WHITE if 0.299 * red + 0.587 * green + 0.114 * blue < 135 else _ON_LIGHT

    def bar(self, x: float, y: float, width: float, height: float) -> list[Shape]:
        pen = min(0.5, width / 4, height / 4)
        box = Rect(x, y, width, height, self.fill, self.colour, pen)
        if min(width, height) < 1:
            return [box]
        return [box, *(Line(_hatching(box, slant), self.colour, pen) for slant in self.slants)]

    def line(self, points: tuple[Point, ...]) -> Line:
        return Line(points, self.colour, 1.3, _DASHES[self.texture % len(_DASHES)])

    def marker(self, x: float, y: float) -> Shape:
        corners, radius = _MARKERS[self.texture % len(_MARKERS)], _MARKER_RADIUS
        if not corners:
            return Circle(x, y, radius, self.colour)
        return Polygon(tuple((x + a * radius, y + b * radius) for a, b in corners), self.colour)


def choose_looks(series: tuple[Series, ...], colours: Colours) -> list[Look]:
    """A tone keeps its texture from chart to chart; the other series take those left over."""
    tones: list[str] = [one.tone for one in series]
    fixed = {tones.index(tone): at for tone, at in _TONE_TEXTURES.items() if tone in tones}
    free = (texture for texture in range(len(series) + 3) if texture not in fixed.values())
    own = () if fixed else (colours.accent,)
    # Beside toned series, the accent could pass for one of the tones.
    spare = (*own, *_SPARE_COLOURS)
    looks = []
    untoned = 0
    for at, tone in enumerate(tones):
        if tone == "neutral":
            colour = spare[(untoned + untoned // len(_TEXTURES)) % len(spare)]
            untoned += 1
        else:
            colour = getattr(colours, tone)
        looks.append(Look(colour, fixed[at] if at in fixed else next(free)))
    return looks


def _hatching(box: Rect, slant: int) -> tuple[Point, ...]:
    """Diagonals as one path, which returns along the box's own outline."""
    width, height = box.width, box.height
    count = int((width + height) / _HATCH_GAP)
    reaches = [0, *((step + 0.5) * _HATCH_GAP for step in range(count))]
    path: list[Point] = []
    for step, (before, reach) in enumerate(pairwise(reaches)):
        upper = (min(reach, width), max(0, reach - width))
        lower = (max(0, reach - height), min(reach, height))
        if step % 2:
            path += [(0, height)] if before < height < reach else []
            path += [lower, upper]
        else:
            path += [(width, 0)] if before < width < reach else []
            path += [upper, lower]
    points = tuple((box.x + (x if slant > 0 else width - x), box.y + y) for x, y in path)
    return points or ((box.x, box.y), (box.x, box.y))
