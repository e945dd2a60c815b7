"""Fitting labels. Each output picks its own font, so widths are generous guesses."""

import unicodedata

#: How far below its middle a line of digits has its baseline, in ems.
HALF_HEIGHT = 0.35


def _ems(character: str) -> float:
    if character in " .,:;'!|iljI()":
        return 0.31
    if character in "frt-/":
        return 0.41
    if character in "%@mwMW—…" or unicodedata.east_asian_width(character) in "WF":
        return 0.96
    return 0.72 if character.isupper() else 0.59


def text_width(text: str, size: float) -> float:
    return size * sum(map(_ems, text))


def wrap(text: str, size: float, width: float) -> list[str]:
    """Break at spaces, and inside a word only if it is wider than a whole line."""
    lines = [""]
    for word in text.split():
        joined = f"{lines[-1]} {word}".lstrip()
        if text_width(joined, size) <= width:
            lines[-1] = joined
            continue
        if lines[-1]:
            lines.append("")
        for character in word:
            if lines[-1] and text_width(lines[-1] + character, size) > width:
                lines.append("")
            lines[-1] += character
    return lines


def shorten(lines: list[str], most: int) -> list[str]:
    if len(lines) <= most:
        return lines
    return [*lines[: most - 1], lines[most - 1][:-2].rstrip() + "…"]
