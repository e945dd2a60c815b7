"""Reading a laid-out page. This is the only module that knows WeasyPrint's boxes.

Lengths are in CSS pixels, from the top left of the page.
"""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

_SLACK = 0.75


class Place(Struct, frozen=True):
    """Where a form field, or one option of it, stands."""

    field: int
    option: int
    page: int
    x: float
    y: float
    width: float
    height: float
    type_size: float


class Overflow(Struct, frozen=True):
    #: 0 for a page, -1 for a card's back, or else the card's number.
    frame: int
    #: The `data-at` of the part that it is in.
    at: int
    #: The share of its size at which it might fit.
    ratio: float
    too_wide: bool


def _own(box: Any, attribute: str, parent: Any) -> str | None:
    """An attribute, for the outermost of the boxes that one element makes."""
    if box.element is None or (parent is not None and parent.element is box.element):
        return None
    value: str | None = box.element.get(attribute)
    return value


def _inside(box: Any) -> list[Any]:
    # An absolutely placed box stands behind a placeholder.
    return [getattr(child, "_box", child) for child in getattr(box, "children", ())]


def _root(page: Any) -> Any:
    return page._page_box.children[0]


def _walk(box: Any, parent: Any = None) -> Iterator[tuple[Any, Any]]:
    stack = [(box, parent)]
    while stack:
        box, parent = stack.pop()
        yield box, parent
        stack += ((child, box) for child in reversed(_inside(box)))


def _bottom(box: Any) -> float:
    return float(box.border_box_y() + box.border_height())


def places(document: Any, attribute: str = "data-field") -> list[Place]:
    return [
        Place(
            int(number),
            int(box.element.get("data-option", 0)),
            at,
            box.border_box_x(),
            box.border_box_y(),
            box.border_width(),
            box.border_height(),
            box.style["font_size"],
        )
        for at, page in enumerate(document.pages)
        for box, parent in _walk(_root(page))
        if (number := _own(box, attribute, parent))
    ]


def overflows(document: Any) -> list[Overflow]:
    """Whatever reaches past the side of its block, or past the foot of its card or page."""
    found: list[Overflow] = []

    def visit(box: Any, parent: Any, frame: int, at: int, edges: tuple[float, ...]) -> None:
        left, top, right, bottom = edges
        at = int(_own(box, "data-at", parent) or at)
        x, y = box.border_box_x(), box.border_box_y()
        reach = x + box.border_width()
        kind = type(box).__name__
        if number := _own(box, "data-frame", parent):
            frame, left, top = int(number), x, y
            right, bottom = reach, box.content_box_y() + box.height
        elif frame or box.element_tag not in ("svg", "{http://www.w3.org/2000/svg}svg"):
            if reach > right + _SLACK and kind != "LineBox":
                found.append(Overflow(frame, at, (right - left) / (reach - left), True))
                return
            # A line's box may be taller than the line; the lines and blocks tell.
            if kind not in ("TextBox", "InlineBox") and _bottom(box) > bottom + _SLACK:
                found.append(Overflow(frame, at, (bottom - top) / (_bottom(box) - top), False))
                return
            if kind in ("BlockBox", "InlineBlockBox", "TableCellBox"):
                left, right = x, reach
        for child in _inside(box):
            visit(child, box, frame, at, (left, top, right, bottom))

    for page in document.pages:
        area = page._page_box
        x, y = area.content_box_x(), area.content_box_y()
        visit(_root(page), None, 0, 0, (x, y, x + area.width, y + area.height))
    return found


def pages_used(document: Any) -> float:
    """Whole pages, and the share of the last."""
    area = document.pages[-1]._page_box
    return float(len(document.pages) - 1 + content_height(document.pages[-1]) / area.height)


def content_height(page: Any) -> float:
    # The body itself reaches to the foot of any page but the last.
    top = page._page_box.content_box_y()
    blocks = (block for body in _inside(_root(page)) for block in _inside(body))
    return float(max(map(_bottom, blocks), default=top) - top)


def growth(document: Any) -> dict[int, float]:
    """For each growing part, the ems that it must add to reach the foot of its page or card."""
    found: dict[int, float] = {}

    def grows(box: Any, parent: Any) -> bool:
        return any(_own(inner, "data-grow", outer) for inner, outer in _walk(box, parent))

    def share(box: Any, parent: Any, spare: float) -> None:
        if number := _own(box, "data-grow", parent):
            found[int(number)] = max(0, spare) / box.style["font_size"]
            return
        growing = [child for child in _inside(box) if grows(child, box)]
        for child in growing:
            if type(child).__name__ == "TableCellBox":
                below = _bottom(box) - max(map(_bottom, _inside(child)))
                share(child, box, spare + below)
            else:
                share(child, box, spare / len(growing))

    for page in document.pages:
        root, area = _root(page), page._page_box
        frames = [box for box, parent in _walk(root) if _own(box, "data-frame", parent)]
        for frame in frames:
            foot = frame.content_box_y() + frame.height
            share(frame, frame, foot - max(map(_bottom, _inside(frame))) - _SLACK)
        if not frames:
            share(root, None, area.height - content_height(page) - _SLACK)
    return found
