"""The text of filled-in fields, set in the game's fonts.

Viewers draw a field's text in Helvetica, which has Latin letters only. So each value is set on
a page of its own, which then becomes its field's appearance.
"""

from collections.abc import Sequence
from math import sqrt
from typing import Any

from rulepress.diagnostics import error
from rulepress.writers.settings import Settings
from rulepress.writers.sheets import measure
from rulepress.writers.sheets.canvas import Field
from rulepress.writers.sheets.measure import Place
from rulepress.writers.sheets.press import Press
from rulepress.writers.templates import render

#: In CSS pixels.
_SMALLEST = 6.0


def type_size(field: Field, place: Place) -> float:
    """The size of a field's text in CSS pixels, where it has room."""
    return place.height * (0.52 if field.centred else 0.44) if place.height < 60 else 28


def set_values(press: Press, settings: Settings, filled: Sequence[tuple[Field, Place]]) -> Any:
    """A page for each value, with the value at its top left, as wide as its field."""
    sizes = [type_size(field, place) for field, place in filled]
    span = filled[0][0].span
    assert span
    while True:
        values = [(*pair, size) for pair, size in zip(filled, sizes, strict=True)]
        html = render("sheets/values.html", settings, values=values, fonts=press.text_fonts)
        document = press.lay_out(html, {}, span)
        settled = True
        for at, (field, place, size) in enumerate(values):
            # A number broken over two lines would read as two numbers.
            whole = field.centred and " " not in field.value
            room = min(place.height - 1, size * 1.5) if whole else place.height - 1
            ratio = room / measure.content_height(document.pages[at])
            if ratio < 1 and size <= _SMALLEST:
                message = f"`{field.value[:40]}` is too long for the field `{field.name}`"
                hint = "shorten it, or give the field more `width:`"
                raise error(message, field.span, hint)
            if ratio < 1:
                sizes[at], settled = max(_SMALLEST, size * min(0.9, sqrt(ratio))), False
        if settled:
            return document
