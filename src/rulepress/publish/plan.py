"""What must change on the wiki, and which of those changes would lose someone's work."""

from collections.abc import Collection, Mapping
from difflib import unified_diff
from typing import Literal

from msgspec import Struct

from rulepress.diagnostics import Problem
from rulepress.publish.client import Right
from rulepress.publish.items import Item

Conflict = Literal["edited", "foreign"]
_CONFLICTS = {"edited": "was edited on the wiki", "foreign": "was not written by rulepress"}


class Change(Struct):
    item: Item
    action: Literal["add", "update", "remove"]
    conflict: Conflict | None = None
    #: From the wiki's text to the book's. Fetched only where it is to be shown.
    diff: tuple[str, ...] = ()
    done: bool = False

    @property
    def right(self) -> Right:
        if self.item.kind == "file":
            return Right.DELETE if self.action == "remove" else Right.UPLOAD
        return Right.CREATE if self.action == "add" else Right.EDIT

    def objection(self) -> Problem:
        assert self.conflict
        verb = "remove" if self.action == "remove" else "overwrite"
        hint = f"carry what you want to keep into the game; --force will then {verb} it"
        return Problem(f"{self.item} {_CONFLICTS[self.conflict]}", hint=hint)


def plan(
    book: Mapping[Item, str], wiki: Mapping[Item, str], written: Mapping[Item, Collection[str]]
) -> list[Change]:
    """From the checksums of all three, in an order that keeps the wiki readable meanwhile."""
    changes = []
    for item in {*book, *written}:
        if wiki.get(item) == book.get(item):
            continue
        if item not in wiki:
            changes.append(Change(item, "add"))
            continue
        change = Change(item, "update" if item in book else "remove")
        if wiki[item] not in written.get(item, ()):
            change.conflict = "edited" if item in written else "foreign"
        changes.append(change)
    return sorted(changes, key=_turn)


def _turn(change: Change) -> tuple[bool, bool, bool, str]:
    """Files come before the pages that show them, and go after them."""
    removal, (kind, name) = change.action == "remove", change.item
    return removal, (kind == "page") != removal, name.endswith((":start", ":sidebar")), name


def difference(page: str, on_wiki: str, in_book: str) -> tuple[str, ...]:
    old, new = (text.strip().split("\n") if text else [] for text in (on_wiki, in_book))
    return tuple(unified_diff(old, new, f"{page} (wiki)", f"{page} (book)", n=2, lineterm=""))
