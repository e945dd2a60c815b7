"""The value axis: round ticks, and values as words."""

import math
from dataclasses import dataclass

from rulepress.document.tree import Chart


@dataclass(frozen=True, slots=True)
class Scale:
    ticks: tuple[float, ...]
    percent: bool

    def share(self, value: float) -> float:
        """How far along the axis a value lies, from 0 to 1."""
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])

    def tick_text(self, tick: float) -> str:
        text = f"{tick * 100:.10g}%" if self.percent else f"{tick:,.10g}"
        return text.replace("-", "−")

    def value_text(self, value: float, brief: bool = False) -> str:
        """Rounded, but never so that the possible reads as impossible or certain."""
        if not self.percent:
            places = 0 if abs(value) >= 100 else 1 if brief or abs(value) >= 10 else 2
            rounded = round(value, places)
            return self.tick_text(rounded if rounded or not value else float(f"{value:.1g}"))
        least = 1 if brief else 0.1
        if 0 < value * 100 < least / 2:
            return f"<{least}%"
        if 1e-9 < 100 - value * 100 <= least / 2:
            return f">{100 - least}%"
        # Halves go up, as readers expect.
        return self.tick_text(math.floor(value * 100 / least + 0.5 + 1e-9) * least / 100)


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
    values = (value for series in chart.series for value in series.values)
    if not chart.percent and step < 5 and all(value == round(value) for value in values):
        step = 5 if step > 2 else max(1, step)
    first, last = math.floor(low / step + 1e-6), math.ceil(high / step - 1e-6)
    return Scale(tuple(step * count for count in range(first, last + 1)), chart.percent)
