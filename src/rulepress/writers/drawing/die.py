"""One face of a die, sized to stand in a line of text."""

import math

from rulepress.document.tree import Die
from rulepress.language.ranges import signed
from rulepress.writers.drawing.shapes import INK, Circle, Drawing, Label, Point, Polygon, Rect
from rulepress.writers.drawing.text import HALF_HEIGHT, text_width

# Places on a grid of three by three, counted in reading order.
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


def _regular(corners: int, turn: float = 0) -> tuple[Point, ...]:
    angles = (math.tau * (corner + turn) / corners for corner in range(corners))
    return tuple((0.5 + math.sin(angle) / 2, 0.5 - math.cos(angle) / 2) for angle in angles)


# In a unit square: the outline, the number's middle, and the width that it may take.
_KITE = (((0.5, 0), (1, 0.42), (1, 0.66), (0.5, 1), (0, 0.66), (0, 0.42)), 0.53, 0.6)
_FACES: dict[int, tuple[tuple[Point, ...], float, float]] = {
    4: (((0.5, 0.02), (1, 0.96), (0, 0.96)), 0.66, 0.3),
    8: (_regular(4), 0.5, 0.5),
    10: _KITE,
    12: (((0.5, 0), (1, 0.38), (0.82, 0.98), (0.18, 0.98), (0, 0.38)), 0.55, 0.58),
    20: (_regular(6), 0.5, 0.58),
    100: _KITE,
}
_OTHER = (_regular(8, 0.5), 0.5, 0.64)


def draw_die(die: Die, size: float = 12, colour: str = INK) -> Drawing:
    """Pips on a six-sided die; on any other, a number in that die's outline."""
    pen = size / 16
    inner = size - 2 * pen
    alt = f"d{die.sides}: {die.face}"
    if die.sides == 6 and die.face in _PIPS:
        frame = Rect(pen, pen, inner, inner, "", colour, pen, radius=size / 6)
        places = (divmod(int(place), 3) for place in _PIPS[die.face])
        pips = (
            Circle(size * (0.28 + 0.22 * across), size * (0.28 + 0.22 * down), size / 13, colour)
            for down, across in places
        )
        return Drawing(size, size, (frame, *pips), alt)
    corners, middle, room = _FACES.get(die.sides, _OTHER)
    outline = tuple((pen / 2 + x * (size - pen), pen / 2 + y * (size - pen)) for x, y in corners)
    number = signed(die.face)
    type_size = size * min(0.6, room / text_width(number, 1))
    baseline = size * middle + type_size * HALF_HEIGHT
    label = Label(size / 2, baseline, number, type_size, colour, bold=True)
    return Drawing(size, size, (Polygon(outline, "", colour, pen), label), alt)
