"""How wide a printed table's columns are. Each typesetter measures its own type."""

from rulepress.document import tree as t


def padded_rows(table: t.Table) -> list[tuple[t.Inlines, ...]]:
    """The header and the rows, all of one length."""
    rows = (table.header, *table.rows)
    count = max(1, *map(len, rows))
    return [row + ((),) * (count - len(row)) for row in rows]


def stand_in(inlines: t.Inlines) -> str:
    """Text about as wide as the inlines, with a newline for each line break."""
    parts = []
    for node in inlines:
        match node:
            case t.Text():
                parts.append(node.text.replace("\n", " "))
            case t.Code():
                parts.append(" ".join("0" * (len(word) + 1) for word in node.text.split()))
            case t.Ref(page=True):
                parts.append(stand_in(node.children) + " (page_000)")
            case t.Styled() | t.Link() | t.Ref():
                padding = "n" if isinstance(node, t.Styled) and node.style == "tag" else ""
                parts.append(stand_in(node.children) + padding)
            case t.LineBreak():
                parts.append("\n")
            case t.Die() | t.Image():
                parts.append("Mn")
            case t.Boxes():
                parts.append("M " * node.count)
            case t.Footnote():
                parts.append("0")
    return "".join(parts)


def column_widths(
    room: float, least: list[float], lines: list[list[float]], align: tuple[t.Align, ...]
) -> list[float]:
    """Divide the room, in ems: short columns get all they need, and long ones wrap.

    `least` has each column's longest word, and `lines` the unwrapped width of each of its cells.
    """
    whole = list(map(max, lines))
    if sum(whole) <= room:
        # Prose takes most of what is left, so that numbers stay near their row's start.
        prose = [w > 7 and a == "left" for w, a in zip(whole, align, strict=False)]
        weights = [6 if at < len(prose) and prose[at] else 1 for at in range(len(whole))]
        slack = (room - sum(whole)) / sum(weights)
        return [width + slack * weight for width, weight in zip(whole, weights, strict=True)]
    short = [w if w <= 10.5 else max(s, 7.5) for s, w in zip(least, whole, strict=True)]
    floor, ceiling = (short, whole) if sum(short) <= room else (least, short)
    # One long cell earns its column less than many do.
    needs = [
        sum(max(0.0, min(line, high) - low) for line in column)
        for low, high, column in zip(floor, ceiling, lines, strict=True)
    ]
    widths = list(floor)
    # A column takes no more than it can use, so the hungriest come last.
    for at in sorted(range(len(floor)), key=lambda c: (ceiling[c] - floor[c]) / (needs[c] or 1)):
        share = (room - sum(widths)) * needs[at] / (sum(needs) or 1)
        widths[at] += min(share, max(0.0, ceiling[at] - floor[at]))
        needs[at] = 0
    return widths
