"""Bars, stacked bars and lines, with their legend and values."""

from collections.abc import Iterator

from msgspec.structs import replace

from rulepress.document.tree import Chart, Series
from rulepress.model.design import Colours
from rulepress.writers.drawing.axes import LEADING, SIZE, SMALL, Plot, draw_axes
from rulepress.writers.drawing.looks import Look, choose_looks
from rulepress.writers.drawing.shapes import INK, MUTED, Drawing, Label, Line, Rect, Shape
from rulepress.writers.drawing.text import HALF_HEIGHT, shorten, text_width, wrap

_Dressed = list[tuple[Series, Look]]


def draw_chart(chart: Chart, colours: Colours, width: float = 330) -> Drawing:
    """The chart at `width` points; its height follows from what it holds.

    Bars lie on their side where the categories' names would not fit below them.
    """
    if not chart.categories or not chart.series:
        return Drawing(width, LEADING, (), chart.alt)
    dressed = list(zip(chart.series, choose_looks(chart.series, colours), strict=True))
    shapes, top = _legend(chart, dressed, width) if len(dressed) > 1 else ([], 0)
    draw = {"bars": _bars, "stacked": _stacks, "lines": _lines}[chart.kind]
    panels = draw_axes(chart, width, top)
    for panel in panels:
        part = [(_part(series, panel.categories), look) for series, look in dressed]
        shapes += [*panel.shapes, *draw(panel.plot, part), panel.plot.rule(0, MUTED, 0.6)]
    return Drawing(width, max(panel.bottom for panel in panels), tuple(shapes), chart.alt)


def _part(series: Series, part: slice) -> Series:
    return replace(series, values=series.values[part], intervals=series.intervals[part])


def _legend(chart: Chart, dressed: _Dressed, width: float) -> tuple[list[Shape], float]:
    key = 18 if chart.kind == "lines" else 10
    shapes: list[Shape] = []
    x, y = 1.0, 5.0
    for series, look in dressed:
        lines = shorten(wrap(series.name, SIZE, width - key - 5), 3)
        length = key + 4 + max(text_width(line, SIZE) for line in lines)
        if x > 1 and x + length > width:
            x, y = 1, y + 11
        if chart.kind == "lines":
            shapes += [look.line(((x, y), (x + key, y))), look.marker(x + key / 2, y)]
        else:
            shapes += look.bar(x, y - 3.5, key, 7)
        for row, line in enumerate(lines):
            y += LEADING if row else 0
            shapes.append(Label(x + key + 4, y + SIZE * HALF_HEIGHT, line, SIZE, INK, "start"))
        x = x + length + 9 if len(lines) == 1 else width
    return shapes, y + 8


def _bars(plot: Plot, dressed: _Dressed) -> Iterator[Shape]:
    pitch = min(plot.slot * 0.8 / len(dressed), 38)
    thickness = pitch * (0.92 if len(dressed) > 1 else 1)
    room = plot.slot if len(dressed) == 1 else pitch
    brief = _brevity(plot, dressed, room)
    for number, (series, look) in enumerate(dressed):
        for at, value in enumerate(series.values):
            place = plot.middle(at) + (number - (len(dressed) - 1) / 2) * pitch
            if value:
                box = plot.box(place, thickness, 0, value)
                yield from look.bar(box.x, box.y, box.width, box.height)
            low, high = series.intervals[at] if series.intervals else (value, value)
            if low < high:
                yield _whisker(plot, place, min(2.5, thickness / 3), low, high, INK)
            if brief is not None:
                end = min(low, value) if value < 0 else max(high, value)
                yield _value_label(plot, place, end, plot.scale.value_text(value, brief))


def _stacks(plot: Plot, dressed: _Dressed) -> Iterator[Shape]:
    thickness = min(plot.slot * 0.8, 46)
    for at in range(plot.count):
        reached = {True: 0.0, False: 0.0}
        for series, look in dressed:
            value = series.values[at]
            if not value:
                continue
            start = reached[value > 0]
            reached[value > 0] += value
            box = plot.box(plot.middle(at), thickness, start, start + value)
            yield from look.bar(box.x, box.y, box.width, box.height)
            text = plot.scale.value_text(value, brief=True)
            length = text_width(text, SMALL) + 2
            if length <= box.width - 0.5 and box.height >= SMALL + 1.5:
                x, y = box.x + box.width / 2, box.y + box.height / 2
                if look.slants:
                    yield Rect(x - length / 2, y - 3.9, length, 7.8, look.fill, radius=1.5)
                yield Label(x, y + SMALL * HALF_HEIGHT, text, SMALL, look.ink)


def _lines(plot: Plot, dressed: _Dressed) -> Iterator[Shape]:
    brief = _brevity(plot, dressed, plot.slot - 4) if len(dressed) == 1 else None
    for series, look in dressed:
        points = tuple(plot.point(plot.middle(at), v) for at, v in enumerate(series.values))
        for at, (low, high) in enumerate(series.intervals):
            yield _whisker(plot, plot.middle(at), min(2, plot.slot / 4), low, high, look.colour)
        if len(points) > 1:
            yield look.line(points)
        if plot.slot >= 8:
            yield from (look.marker(x, y) for x, y in points)
        if brief is not None:
            yield from _point_labels(plot, series, brief)


def _point_labels(plot: Plot, series: Series, brief: bool) -> Iterator[Label]:
    """Above the line, but below it in a dip, and clear of the zero line."""
    zero, floor = plot.point(0, 0)[1], plot.area.y + plot.area.height
    for at, value in enumerate(series.values):
        low, high = series.intervals[at] if series.intervals else (value, value)
        x, top = plot.point(plot.middle(at), high)
        above, below = top - 4.8, plot.point(0, low)[1] + 9.5
        dips = 0 < at < plot.count - 1 and value < min(series.values[at - 1], series.values[at + 1])
        choices = (below, above) if dips else (above, below)
        y = next((y for y in choices if y < floor + 4.5 and not y - 6 < zero < y + 1), above)
        yield Label(x, y, plot.scale.value_text(value, brief), SMALL)


def _brevity(plot: Plot, dressed: _Dressed, room: float) -> bool | None:
    """Whether values must be brief to fit, or None if they do not fit at all."""
    if plot.sideways:
        return False if room >= SMALL else None
    values = {value for series, _ in dressed for value in series.values}
    for brief in (False, True):
        if all(text_width(plot.scale.value_text(v, brief), SMALL) <= room - 1.5 for v in values):
            return brief
    return None


def _value_label(plot: Plot, place: float, end: float, text: str) -> Label:
    """Past the end of a bar; across the zero line for a negative one with no room there."""
    x, y = plot.point(place, end)
    zero_x, zero_y = plot.point(place, 0)
    if plot.sideways:
        y += SMALL * HALF_HEIGHT
        if end < 0 and x - text_width(text, SMALL) - 3 > plot.area.x:
            return Label(x - 3, y, text, SMALL, INK, "end")
        return Label(max(x, zero_x) + 3, y, text, SMALL, INK, "start")
    if end < 0 and y + 9 < plot.area.y + plot.area.height:
        return Label(x, y + 8, text, SMALL)
    return Label(x, min(y, zero_y) - 3, text, SMALL)


def _whisker(plot: Plot, place: float, cap: float, low: float, high: float, colour: str) -> Line:
    steps = ((-cap, low), (cap, low), (0, low), (0, high), (-cap, high), (cap, high))
    return Line(tuple(plot.point(place + aside, value) for aside, value in steps), colour, 0.6)
