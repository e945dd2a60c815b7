"""The value axis: round ticks, and values as words."""

import math

from msgspec import Struct

from rulepress.document.tree import Chart


class Scale(Struct, frozen=True):
    ticks: tuple[float, ...]
    percent: bool
    #: The decimal places that show every value exactly, or as many as are ever shown.
    places: int

    def share(self, value: float) -> float:
        """How far along the axis a value lies, from 0 to 1."""
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])

    def tick_text(self, tick: float) -> str:
        text = f"{tick * 100:.10g}%" if self.percent else f"{tick:,.10g}"
        return text.replace("-", "−")

    def value_text(self, value: float, brief: bool = False) -> str:
        """Rounded, but never so that the possible reads as impossible or certain."""
        if not self.percent:
            largest = max(map(abs, self.ticks))
            places = max(0, (1 if brief else 2) - math.floor(math.log10(largest)))
            return _rounded(value, min(places, self.places))
        places = 0 if brief else min(1, self.places)
        text = _rounded(value * 100, places)
        if text == _rounded(0, places) and value > 0:
            return f"<{10**-places:g}%"
        if text == _rounded(100, places) and value < 1 - 1e-11:
            return f">{100 - 10**-places:g}%"
        return f"{text}%"


def _rounded(value: float, places: int) -> str:
    """Halves go away from zero, as readers expect."""
    size = math.floor(abs(value) * 10**places + 0.5 + 1e-9) / 10**places
    return f"{'−' if value < 0 and size else ''}{size:,.{places}f}"


def choose_scale(chart: Chart, most_steps: int = 5) -> Scale:
    """An axis that holds zero, every value and every interval."""
    reach = [0.0]
    if chart.kind == "stacked":
        for stack in zip(*(series.values for series in chart.series), strict=True):
            reach += [sum(v for v in stack if v > 0), sum(v for v in stack if v < 0)]
    else:
        for series in chart.series:
            reach += [*series.values, *(end for ends in series.intervals for end in ends)]
    low, high = min(reach), max(reach)
    if high - low < 1e-12:
        high = 1
    rough = (high - low) / most_steps * (1 - 1e-9)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 2.5, 5, 10) if power * factor >= rough)
    unit = 100 if chart.percent else 1
    values = [value * unit for series in chart.series for value in series.values]
    exact = (n for n in range(12) if all(math.isclose(v, round(v, n)) for v in values))
    places = next(exact, 12)
    if not places and not chart.percent and step < 5:
        step = 5 if step > 2 else max(1, step)
    first, last = math.floor(low / step + 1e-6), math.ceil(high / step - 1e-6)
    return Scale(tuple(step * count for count in range(first, last + 1)), chart.percent, places)
