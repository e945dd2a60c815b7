"""Every colour on the page, derived from the few that a game chooses."""

from rulepress.model.design import Colours

WHITE, BLACK = "#ffffff", "#000000"


def mix(colour: str, other: str, share: float) -> str:
    """`colour`, moved `share` of the way towards `other`."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def luminance(colour: str) -> float:
    red, green, blue = (
        part / 3294.6 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4
        for part in bytes.fromhex(colour[1:])
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(colour: str, other: str) -> float:
    low, high = sorted((luminance(colour), luminance(other)))
    return (high + 0.05) / (low + 0.05)


def readable(colour: str, ground: str, least: float = 4.5) -> str:
    """The nearest shade of `colour` that has the `least` contrast with `ground`."""
    end = max(WHITE, BLACK, key=lambda extreme: contrast(extreme, ground))
    shades = (mix(colour, end, step / 25) for step in range(25))
    return next((shade for shade in shades if contrast(shade, ground) >= least), end)


def _brightened(colour: str) -> str:
    """As bright as the hue gets, for use on a dark ground."""
    channels = bytes.fromhex(colour[1:])
    gain = max(1, 232 / max(1, *channels))
    return "#" + bytes(round(part * gain) for part in channels).hex()


def palette(colours: Colours, ink_light: bool) -> dict[str, str]:
    """With `ink_light`, paper is white and every solid area becomes a pale tint."""
    paper = WHITE if ink_light else colours.paper
    ink = readable(mix(colours.dark, BLACK, 0.25), paper, 13)
    accent = readable(colours.accent, paper)
    ground = paper if ink_light else colours.dark
    glow = accent if ink_light else readable(_brightened(colours.accent), ground)
    bar = mix(paper, ink, 0.11) if ink_light else colours.dark
    found = {
        "paper": paper,
        "ink": ink,
        "muted": mix(ink, paper, 0.32),
        "rule": mix(paper, ink, 0.24),
        "tint": mix(paper, ink, 0.05),
        "accent": accent,
        "accent-tint": mix(paper, colours.accent, 0.08),
        # The cover and the chapter openers.
        "ground": ground,
        "on-ground": readable(ink if ink_light else paper, ground, 10),
        "glow": glow,
        # The title bars of cards and tables.
        "bar": bar,
        "on-bar": readable(ink if ink_light else paper, bar, 8),
        "bar-glow": readable(glow, bar, 6),
    }
    tones = {"good": colours.good, "mixed": colours.mixed, "bad": colours.bad}
    for tone, colour in {**tones, "neutral": found["muted"]}.items():
        found[tone] = readable(colour, paper)
        found[f"{tone}-tint"] = mix(paper, colour, 0.07 if ink_light else 0.11)
    return found
