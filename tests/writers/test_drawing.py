from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rulepress.document.tree import Chart, Die, Series
from rulepress.model.design import Colours
from rulepress.writers.drawing import (
    Circle,
    Label,
    Line,
    Polygon,
    Rect,
    draw_chart,
    draw_die,
    to_svg,
)
from rulepress.writers.drawing.shapes import INK
from rulepress.writers.drawing.text import text_width

COLOURS = Colours()


def drawn(kind, categories, *series, width=330, **more):
    return draw_chart(
        Chart(kind, tuple(map(str, categories)), series, "alt", **more), COLOURS, width
    )


def every(kind, drawing):
    return [shape for shape in drawing.shapes if isinstance(shape, kind)]


def labels(drawing):
    return [label.text for label in every(Label, drawing)]


def extent(shape):
    match shape:
        case Rect(x, y, width, height):
            return x, y, x + width, y + height
        case Circle(x, y, radius):
            return x - radius, y - radius, x + radius, y + radius
        case Label(x, y, text, size):
            width = text_width(text, size)
            left = x - width * {"start": 0, "middle": 0.5, "end": 1}[shape.anchor]
            return left, y - size * 0.72, left + width, y
    xs, ys = zip(*shape.points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def test_bars_stand_on_zero_in_proportion():
    drawing = drawn("bars", "123", Series("", (4, 1, -2)), percent=False)
    four, one, below = every(Rect, drawing)
    assert (four.height, below.height) == pytest.approx((4 * one.height, 2 * one.height))
    assert (four.y + four.height, one.y + one.height) == pytest.approx((below.y, below.y))
    assert labels(drawing)[-3:] == ["4", "1", "−2"]


def test_a_stack_is_end_to_end_in_its_tones():
    drawing = drawn(
        "stacked", "12", Series("Hit", (0.25, 1), "good"), Series("Miss", (0.75, 0), "bad")
    )
    hit, miss, whole = (rect for rect in every(Rect, drawing)[2:] if rect.stroke)
    assert (hit.stroke, miss.stroke) == (COLOURS.good, COLOURS.bad)
    assert (miss.y, miss.y + miss.height) == pytest.approx((whole.y, hit.y))
    assert {"Hit", "Miss", "25%", "75%"} <= set(labels(drawing))


def test_an_interval_spans_its_ends():
    drawing = drawn("bars", "12", Series("", (0.5, 0.5), intervals=((0.25, 0.75), (0.5, 0.5))))
    [whisker] = (line for line in every(Line, drawing) if line.stroke == INK)
    bar = every(Rect, drawing)[0]
    assert extent(whisker)[1::2] == pytest.approx((bar.y - bar.height / 2, bar.y + bar.height / 2))


def test_a_chance_is_not_rounded_to_never_or_always():
    drawing = drawn("bars", "1234", Series("", (0.0001, 0.9999, 0.0625, 1)))
    assert labels(drawing)[-4:] == ["<0.1%", ">99.9%", "6.3%", "100.0%"]


def test_series_differ_without_colour():
    series = [Series(name, (1, 2)) for name in "abcde"]
    keys = every(Line, drawn("lines", "12", *series))[:5]
    assert len({key.dash for key in keys}) == 5
    shapes = drawn("bars", "12", *series).shapes
    looks = [
        (sum(bytes.fromhex(key.fill[1:])) / 3, isinstance(after, Line))
        for key, after in pairwise(shapes)
        if isinstance(key, Rect)
    ]
    for (grey, hatched), (other_grey, other_hatched) in combinations(looks[:5], 2):
        assert hatched != other_hatched or abs(grey - other_grey) > 35


def test_a_hundred_names_are_all_shown_and_numbers_are_thinned():
    values = Series("", (0.01,) * 100)
    names = [f"Item {number}" for number in range(100)]
    assert set(names) <= set(labels(drawn("bars", names, values)))
    numbers = [text for text in labels(drawn("bars", range(1, 101), values)) if "%" not in text]
    assert numbers == [str(number) for number in range(10, 101, 10)]


@st.composite
def charts(draw):
    count = draw(st.sampled_from([1, 2, 5, 12, 40, 130]))
    name = draw(st.sampled_from(["{}", "-{}", "Stat {}", "Quite a long name for outcome {} " * 3]))
    percent = draw(st.booleans())
    number = st.floats(0, 1) if percent else st.floats(-1e5, 1e5)
    series = []
    for at in range(draw(st.integers(1, 7))):
        values = (tuple(draw(st.lists(number, min_size=1, max_size=4))) * count)[:count]
        intervals = tuple((v - 0.1, v + 0.1) for v in values) if draw(st.booleans()) else ()
        tone = draw(st.sampled_from(["good", "bad", "neutral"]))
        series.append(Series(name.format(at, at, at), values, tone, intervals))
    kind = draw(st.sampled_from(["bars", "stacked", "lines"]))
    categories = tuple(name.format(at, at, at) for at in range(count))
    return Chart(kind, categories, tuple(series), "alt", name.format(1, 2, 3), percent)


@settings(max_examples=120)
@given(charts(), st.sampled_from([160, 330, 500]))
@example(Chart("bars", ("0",), (Series("0", (-1.0,)),), "alt", percent=False), 160)
def test_any_chart_stays_inside_its_frame(chart, width):
    drawing = draw_chart(chart, COLOURS, width)
    for shape in drawing.shapes:
        left, top, right, bottom = extent(shape)
        assert -0.5 <= left <= right <= width + 0.5, shape
        assert -0.5 <= top <= bottom <= drawing.height + 0.5, shape


@pytest.mark.parametrize("face", range(1, 7))
def test_a_d6_shows_pips(face):
    assert len(set(every(Circle, draw_die(Die(face))))) == face


def test_other_dice_show_a_number_in_their_own_outline():
    dice = [draw_die(Die(3, sides)) for sides in (3, 4, 8, 10, 12, 20)]
    assert all(labels(die) == ["3"] for die in dice)
    assert len({every(Polygon, die)[0] for die in dice}) == 6
    assert labels(draw_die(Die(0))) == ["0"]


def test_svg_keeps_text_as_text():
    text = "<a b='c'>&\"\x00"
    chart = Chart("bars", (text, "b"), (Series("", (1, 2)),), text)
    svg = ElementTree.fromstring(to_svg(draw_chart(chart, COLOURS), text))
    shown = text.replace("\x00", "\ufffd")
    assert svg.get("aria-label") == shown
    assert shown in svg.itertext()


def test_inline_svg_takes_the_ink_of_the_page():
    drawing = drawn("lines", "12", Series("", (1, 2)))
    assert INK in to_svg(drawing)
    assert INK not in to_svg(drawing, inline=True)
