"""Charts and dice as plain shapes, drawn once for every output."""

from rulepress.writers.drawing.chart import draw_chart
from rulepress.writers.drawing.die import draw_die
from rulepress.writers.drawing.shapes import Circle, Drawing, Label, Line, Polygon, Rect, Shape
from rulepress.writers.drawing.svg import to_svg

__all__ = [
    "Circle",
    "Drawing",
    "Label",
    "Line",
    "Polygon",
    "Rect",
    "Shape",
    "draw_chart",
    "draw_die",
    "to_svg",
]
