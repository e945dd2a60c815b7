"""The frame of a chart: where the plot lies, with its grid and the labels along its sides."""

import math

from msgspec import Struct

from rulepress.document.tree import Chart
from rulepress.writers.drawing.scale import Scale, choose_scale
from rulepress.writers.drawing.shapes import GRID, INK, MUTED, Label, Line, Point, Rect, Shape
from rulepress.writers.drawing.text import HALF_HEIGHT, shorten, text_width, wrap

SIZE = 7.5
SMALL = 6.8
LEADING = 9.0
#: Points; the tallest plot that still leaves room for a caption on a small page.
_TALLEST = 380
_NARROWEST = 140


class Plot(Struct, frozen=True):
    """Places run along the categories, in points; values run up, or rightwards if `sideways`."""

    area: Rect
    scale: Scale
    count: int
    sideways: bool

    @property
    def slot(self) -> float:
        return (self.area.height if self.sideways else self.area.width) / self.count

    def middle(self, category: int) -> float:
        return (category + 0.5) * self.slot

    def point(self, place: float, value: float) -> Point:
        area, share = self.area, self.scale.share(value)
        if self.sideways:
            return area.x + share * area.width, area.y + place
        return area.x + place, area.y + (1 - share) * area.height

    def box(self, place: float, thickness: float, start: float, end: float) -> Rect:
        x0, y0 = self.point(place - thickness / 2, start)
        x1, y1 = self.point(place + thickness / 2, end)
        return Rect(min(x0, x1), min(y0, y1), abs(x1 - x0), abs(y1 - y0))

    def rule(self, value: float, colour: str, pen: float) -> Line:
        return Line((self.point(0, value), self.point(self.slot * self.count, value)), colour, pen)


class Panel(Struct, frozen=True):
    """A plot for some or all of the categories, and what is drawn behind and around it."""

    categories: slice
    plot: Plot
    shapes: list[Shape]
    bottom: float


def draw_axes(chart: Chart, width: float, top: float) -> list[Panel]:
    """One panel or, for a long list of names, several side by side on the same scale."""
    count = len(chart.categories)
    scale = choose_scale(chart)
    left = max(text_width(scale.tick_text(tick), SMALL) for tick in scale.ticks) + 5
    area = Rect(left, top + 10, width - left - 1, min(max(width * 0.36, 90), 140))
    if chart.kind == "lines" or not _reads_better_sideways(chart.categories, area.width / count):
        return [_upright(chart, Plot(area, scale, count, False), width)]
    columns = max(1, min(math.ceil(count * LEADING / _TALLEST), int(width / _NARROWEST)))
    rows, column = math.ceil(count / columns), width / columns
    return [
        _sideways(chart, slice(first, first + rows), Rect(first // rows * column, top, column, 0))
        for first in range(0, count, rows)
    ]


def _reads_better_sideways(categories: tuple[str, ...], slot: float) -> bool:
    if len(categories) == 1:
        return True
    # A run of numbers can skip labels; names cannot.
    if not any(character.isalpha() for character in "".join(categories[1:-1] or categories)):
        return False
    words = (word for category in categories for word in category.split())
    return any(text_width(word, SIZE) > slot - 3 for word in words) or any(
        len(wrap(category, SIZE, slot - 3)) > 2 for category in categories
    )


def _upright(chart: Chart, plot: Plot, width: float) -> Panel:
    shapes: list[Shape] = []
    for tick in plot.scale.ticks:
        x, y = plot.point(0, tick)
        text = plot.scale.tick_text(tick)
        shapes.append(plot.rule(tick, GRID, 0.4))
        shapes.append(Label(x - 4, y + SMALL * HALF_HEIGHT, text, SMALL, MUTED, "end"))
    widest = max(text_width(word, SIZE) for name in chart.categories for word in name.split(" "))
    stride = (
        1 if widest + 3 <= plot.slot else _round_stride((min(widest, width / 4) + 8) / plot.slot)
    )
    floor = plot.area.y + plot.area.height
    bottom = floor + 3
    for at in _labelled(chart.categories, stride):
        x = plot.area.x + plot.middle(at)
        if stride > 1:
            shapes.append(Line(((x, floor), (x, floor + 2.5)), MUTED, 0.4))
        lines = shorten(wrap(chart.categories[at], SIZE, plot.slot * stride - 2.9), 3)
        for row, line in enumerate(lines):
            half = text_width(line, SIZE) / 2
            y = floor + 10.5 + row * LEADING
            shapes.append(Label(min(max(x, half), width - half), y, line, SIZE))
            bottom = max(bottom, y + 3)
    for line in wrap(chart.category_label, SIZE, plot.area.width) if chart.category_label else ():
        shapes.append(Label(plot.area.x + plot.area.width / 2, bottom + 8, line, SIZE, MUTED))
        bottom += 11
    return Panel(slice(None), plot, shapes, bottom)


def _sideways(chart: Chart, part: slice, frame: Rect) -> Panel:
    rows, top = part.stop - part.start, frame.y
    longest = frame.width * (0.42 if rows == len(chart.categories) else 0.55)
    size = min(SIZE, max(5.5, _TALLEST / rows - 1))
    names = [wrap(category, size, longest) for category in chart.categories]
    left = frame.x + max(text_width(line, size) for lines in names for line in lines) + 8
    bars = 17 if chart.kind == "stacked" else 10 * len(chart.series) + 5
    slot = min(max(bars, LEADING * min(3, max(map(len, names))) + 4), _TALLEST / rows)
    shapes: list[Shape] = []
    for line in wrap(chart.category_label, SIZE, frame.width) if chart.category_label else ():
        x = max(left - 5, frame.x + text_width(line, SIZE))
        shapes.append(Label(x, top + 7, line, SIZE, MUTED, "end"))
        top += LEADING
    room = frame.x + frame.width - left
    scale = choose_scale(chart, max(2, min(5, int(room / 34))))
    margin = text_width(scale.tick_text(scale.ticks[-1]), SMALL) / 2 + 1
    if chart.kind == "bars":
        # A negative value with no room on its left stands to the right of zero.
        ends = (scale.value_text(scale.ticks[at]) for at in (0, -1))
        margin = max(margin, *(text_width(text, SMALL) + 4 for text in ends))
    names = names[part]
    area = Rect(left, top + 2, max(room - margin, 1), slot * len(names))
    plot = Plot(area, scale, len(names), True)
    shapes += _values_below(plot)
    for at in _labelled(chart.categories[part], _round_stride(size / slot)):
        lines = shorten(names[at], max(1, int(slot / LEADING)))
        y = area.y + plot.middle(at) - (len(lines) - 1) * LEADING / 2 + size * HALF_HEIGHT
        for row, line in enumerate(lines):
            shapes.append(Label(left - 5, y + row * LEADING, line, size, INK, "end"))
    return Panel(part, plot, shapes, area.y + area.height + 12)


def _values_below(plot: Plot) -> list[Shape]:
    shapes: list[Shape] = []
    taken = 0.0
    for tick in plot.scale.ticks:
        x, y = plot.point(plot.area.height, tick)
        text = plot.scale.tick_text(tick)
        half = text_width(text, SMALL) / 2
        shapes.append(plot.rule(tick, GRID, 0.4))
        if x - half >= taken:
            shapes.append(Label(x, y + 9, text, SMALL, MUTED))
            taken = x + half + 2
    return shapes


def _round_stride(least: float) -> int:
    power = 10 ** max(0, math.floor(math.log10(least)))
    return int(next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least))


def _labelled(categories: tuple[str, ...], stride: int) -> range:
    """Every `stride`th category, starting so that round numbers are the ones shown."""
    for at, category in enumerate(categories[:stride]):
        digits = category.lstrip("+-−")
        if digits.isdecimal() and int(digits[-9:]) % stride == 0:
            return range(at, len(categories), stride)
    return range(0, len(categories), stride)
