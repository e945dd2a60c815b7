"""Shapes in points, with the origin at the top left and y growing downwards.

A colour is `#rrggbb`, or empty for none. Later shapes cover earlier ones.
"""

from dataclasses import dataclass
from typing import Literal

Point = tuple[float, float]

INK = "#1f2328"
MUTED = "#5c6168"
GRID = "#dcdee1"


@dataclass(frozen=True, slots=True)
class Rect:
    x: float
    y: float
    width: float
    height: float
    fill: str = ""
    stroke: str = ""
    stroke_width: float = 0.5
    radius: float = 0


@dataclass(frozen=True, slots=True)
class Polygon:
    points: tuple[Point, ...]
    fill: str = ""
    stroke: str = ""
    stroke_width: float = 0.5


@dataclass(frozen=True, slots=True)
class Line:
    """An open path, with round joins. `dash` gives the lengths on and off in turn."""

    points: tuple[Point, ...]
    stroke: str = INK
    stroke_width: float = 0.5
    dash: tuple[float, ...] = ()


@dataclass(frozen=True, slots=True)
class Circle:
    """`x` and `y` are the centre."""

    x: float
    y: float
    radius: float
    fill: str = ""
    stroke: str = ""
    stroke_width: float = 0.5


@dataclass(frozen=True, slots=True)
class Label:
    """One level line of plain text. `y` is its baseline; `anchor` says which part is at `x`."""

    x: float
    y: float
    text: str
    size: float
    fill: str = INK
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False


Shape = Rect | Polygon | Line | Circle | Label


@dataclass(frozen=True, slots=True)
class Drawing:
    width: float
    height: float
    shapes: tuple[Shape, ...]
    #: What a screen reader says in its place.
    alt: str = ""
