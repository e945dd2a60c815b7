"""Drawings as TikZ."""

from collections.abc import Callable

from rulepress.writers.drawing import Circle, Drawing, Label, Line, Polygon, Rect, Shape

#: Stands for the colour of the text around the drawing.
CURRENT_COLOUR = "#010203"
_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}


def to_tikz(drawing: Drawing, environment: str, escape: Callable[[str], str]) -> str:
    shapes = "".join(f"  {_shape(shape, escape)};\n" for shape in drawing.shapes)
    size = f"{{{_number(drawing.width)}}}{{{_number(drawing.height)}}}"
    return f"\\begin{{{environment}}}{size}\n{shapes}\\end{{{environment}}}"


def _shape(shape: Shape, escape: Callable[[str], str]) -> str:
    match shape:
        case Label():
            size = _number(shape.size)
            font = rf"\fontsize{{{size}}}{{{size}}}" + (r"\bfseries" if shape.bold else "")
            options = f"anchor={_ANCHORS[shape.anchor]}, text={_colour(shape.fill)}"
            text = rf"{font}\selectfont {escape(shape.text)}"
            return rf"\node[{options}] at {_point(shape.x, shape.y)} {{{text}}}"
        case Line():
            pattern = zip(("on", "off") * len(shape.dash), shape.dash, strict=False)
            dash = " ".join(f"{state} {_number(length)}pt" for state, length in pattern)
            return _path(shape, _through(shape), f"dash pattern={dash}" if dash else "")
        case Polygon():
            return _path(shape, f"{_through(shape)} -- cycle")
        case Circle():
            return _path(shape, f"{_point(shape.x, shape.y)} circle ({_number(shape.radius)}pt)")
        case Rect():
            outline = f"{_point(shape.x, shape.y)} rectangle +{_point(shape.width, shape.height)}"
            corners = f"rounded corners={_number(shape.radius)}pt" if shape.radius else ""
            return _path(shape, outline, corners)


def _path(shape: Rect | Polygon | Line | Circle, outline: str, more: str = "") -> str:
    options = [more] if more else []
    if not isinstance(shape, Line) and shape.fill:
        options.append(f"fill={_colour(shape.fill)}")
    if shape.stroke:
        options.append(f"draw={_colour(shape.stroke)}, line width={_number(shape.stroke_width)}pt")
    return rf"\path[{', '.join(options)}] {outline}"


def _through(shape: Line | Polygon) -> str:
    return " -- ".join(_point(*point) for point in shape.points)


def _colour(colour: str) -> str:
    if colour == CURRENT_COLOUR:
        return "."
    return "{{rgb,255:red,{};green,{};blue,{}}}".format(*bytes.fromhex(colour[1:]))


def _point(x: float, y: float) -> str:
    return f"({_number(x)},{_number(y)})"


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
