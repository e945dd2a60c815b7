"""Shapes in points, with the origin at the top left and y growing downwards.

A colour is `#rrggbb`, or empty for none. Later shapes cover earlier ones.
"""

from typing import Literal

from msgspec import Struct

Point = tuple[float, float]

INK = "#1f2328"
MUTED = "#5c6168"
GRID = "#dcdee1"


class Rect(Struct, frozen=True):
    x: float
    y: float
    width: float
    height: float
    fill: str = ""
    stroke: str = ""
    stroke_width: float = 0.5
    radius: float = 0


class Polygon(Struct, frozen=True):
    points: tuple[Point, ...]
    fill: str = ""
    stroke: str = ""
    stroke_width: float = 0.5


class Line(Struct, frozen=True):
    """An open path, with round joins. `dash` gives the lengths on and off in turn."""

    points: tuple[Point, ...]
    stroke: str = INK
    stroke_width: float = 0.5
    dash: tuple[float, ...] = ()


class Circle(Struct, frozen=True):
    """`x` and `y` are the centre."""

    x: float
    y: float
    radius: float
    fill: str = ""
    stroke: str = ""
    stroke_width: float = 0.5


class Label(Struct, frozen=True):
    """One level line of plain text. `y` is its baseline; `anchor` says which part is at `x`."""

    x: float
    y: float
    text: str
    size: float
    fill: str = INK
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False


Shape = Rect | Polygon | Line | Circle | Label


class Drawing(Struct, frozen=True):
    width: float
    height: float
    shapes: tuple[Shape, ...]
    #: What a screen reader says in its place.
    alt: str = ""
