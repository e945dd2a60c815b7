"""The site's light and dark colours. Whatever the design, text has a contrast of 4.5 or more."""

from collections.abc import Callable

from rulepress.model.design import Colours
from rulepress.writers.drawing.palette import BLACK, WHITE, luminance, mix, palette, readable


def site_colours(colours: Colours, dark: bool) -> dict[str, str]:
    """By the names of their CSS custom properties."""
    book = palette(colours, ink_light=False)
    if dark:
        paper = _moved(mix(colours.dark, "#101010", 0.35), BLACK, lambda light: light < 0.011)
        ink, accent = mix(WHITE, book["glow"], 0.06), book["glow"]
        ink = readable(mix(ink, paper, 0.08), paper, 12)
    else:
        paper = _moved(colours.paper, WHITE, lambda light: light > 0.75)
        ink, accent = readable(mix(colours.dark, BLACK, 0.25), paper, 13), colours.accent
    hues = {"good": colours.good, "mixed": colours.mixed, "bad": colours.bad, "accent": accent}
    hues["neutral"] = mix(ink, paper, 0.32)
    if dark:
        hues = {name: readable(hue, paper, 6) for name, hue in hues.items()}
    grounds = {
        "paper": paper,
        "raised": mix(paper, WHITE, 0.035 if dark else 0.7),
        "tint": mix(paper, mix(colours.dark, WHITE, 0.6), 0.07) if dark else mix(paper, ink, 0.04),
        **{f"{name}-tint": mix(paper, hue, 0.13 if dark else 0.09) for name, hue in hues.items()},
    }
    hardest = (max if dark else min)(grounds.values(), key=luminance)
    inks = {name: readable(hue, hardest, 4.6) for name, hue in hues.items()}
    bar = mix(paper, mix(colours.dark, WHITE, 0.4), 0.24) if dark else book["bar"]
    return {
        **grounds,
        **inks,
        "ink": ink,
        "muted": inks["neutral"],
        "rule": mix(paper, ink, 0.17),
        **{name: book[name] for name in ("ground", "on-ground", "glow")},
        "on-glow": readable(book["ground"], book["glow"]),
        "bar": bar,
        "on-bar": readable(ink if dark else paper, bar, 8),
        "bar-glow": readable(book["glow"], bar, 6),
    }


def _moved(colour: str, end: str, enough: Callable[[float], bool]) -> str:
    shades = (mix(colour, end, step / 25) for step in range(26))
    return next(shade for shade in shades if enough(luminance(shade)))
