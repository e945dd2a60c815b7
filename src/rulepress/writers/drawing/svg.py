"""A drawing as SVG."""

import re
from html import escape

from rulepress.writers.drawing.shapes import (
    GRID,
    INK,
    MUTED,
    Circle,
    Drawing,
    Label,
    Line,
    Point,
    Polygon,
    Rect,
    Shape,
)

_TEXT_OPACITY = {INK: "1", MUTED: ".72", GRID: ".16"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_svg(drawing: Drawing, font: str = "", *, inline: bool = False, background: str = "") -> str:
    """One `<svg>` element, its labels in the family `font`.

    With `inline`, for use inside HTML, ink and grid take the page's text colour, so one drawing
    serves light and dark pages; and with no `font`, labels take the page's.
    """
    width, height = _number(drawing.width), _number(drawing.height)
    families = ["'" + re.sub(r"['\\]", "", font) + "'"] if font else []
    family = "" if inline and not font else ", ".join([*families, "Arial", "sans-serif"])
    attributes = {
        "xmlns": "" if inline else "http://www.w3.org/2000/svg",
        "width": f"{width}pt",
        "height": f"{height}pt",
        "viewBox": f"0 0 {width} {height}",
        "role": "img",
        "aria-label": drawing.alt,
        "font-family": family,
        "stroke-linejoin": "round",
    }
    ground = [Rect(0, 0, drawing.width, drawing.height, background)] if background else []
    body = "".join(_shape(shape, inline) for shape in (*ground, *drawing.shapes))
    return _element("svg", attributes, body)


def _shape(shape: Shape, inline: bool) -> str:
    thin = not isinstance(shape, (Rect, Label))
    paint = _paint("fill", "" if isinstance(shape, Line) else shape.fill, inline, thin)
    if not isinstance(shape, Label) and shape.stroke:
        paint |= _paint("stroke", shape.stroke, inline, thin)
        paint["stroke-width"] = shape.stroke_width
    match shape:
        case Rect(x, y, width, height):
            box: dict[str, str | float] = {"x": x, "y": y, "width": width, "height": height}
            return _element("rect", {**box, "rx": shape.radius or "", **paint})
        case Circle(x, y, radius):
            return _element("circle", {"cx": x, "cy": y, "r": radius, **paint})
        case Polygon(points):
            return _element("polygon", {"points": _points(points), **paint})
        case Line(points):
            paint["stroke-dasharray"] = " ".join(map(_number, shape.dash))
            return _element("polyline", {"points": _points(points), **paint})
        case Label(x, y, text, size):
            paint |= {"text-anchor": shape.anchor, "font-weight": "bold" if shape.bold else ""}
            return _element("text", {"x": x, "y": y, "font-size": size, **paint}, _escape(text))


def _paint(part: str, colour: str, inline: bool, thin: bool) -> dict[str, str | float]:
    if inline and colour in _TEXT_OPACITY:
        return {part: "currentColor", f"{part}-opacity": _TEXT_OPACITY[colour]}
    if inline and colour and thin:
        # A dark line would be lost on a dark page.
        return {part: f"color-mix(in srgb, {colour} 72%, currentColor)"}
    return {part: colour or "none"}


def _element(name: str, attributes: dict[str, str] | dict[str, str | float], body: str = "") -> str:
    written = "".join(
        f' {key}="{_escape(value) if isinstance(value, str) else _number(value)}"'
        for key, value in attributes.items()
        if value != ""
    )
    return f"<{name}{written}>{body}</{name}>" if body else f"<{name}{written}/>"


def _escape(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text), quote=False).replace('"', "&quot;")


def _points(points: tuple[Point, ...]) -> str:
    return " ".join(f"{_number(x)},{_number(y)}" for x, y in points)


def _number(value: float) -> str:
    return f"{round(value, 2) + 0:g}"
