"""What was published to a namespace. It is a page there, so that every machine sees it."""

import json
import re
from collections.abc import Collection, Mapping

from msgspec import Struct, field

from rulepress.diagnostics import error
from rulepress.publish.items import KINDS, Item

FORMAT = 1
# Part of the format: a record that differs from `encode` counts as edited.
_PAGE = """\
====== Publishing record ======

rulepress lists here what it wrote, so that it never overwrites anyone's edits.
Please leave this page as it is.

<code>
{}
</code>
"""
_DATA = re.compile(r"<code>(.*)</code>", re.S)


def record_page(namespace: str) -> Item:
    """One level down, where no chapter can have its name."""
    return Item("page", f"{namespace}:rulepress:record")


class Record(Struct, frozen=True):
    #: The game's folder name and title.
    game: str
    title: str
    #: The checksums of what was written. During a run, both the old and the new.
    written: Mapping[Item, Collection[str]] = field(default_factory=dict)

    def encode(self, namespace: str) -> bytes:
        data: dict[str, object] = {"format": FORMAT, "game": self.game, "title": self.title}
        for kind in KINDS:
            data[f"{kind}s"] = {
                item.id.removeprefix(f"{namespace}:"): " ".join(sorted(sums))
                for item, sums in sorted(self.written.items())
                if item.kind == kind
            }
        return _PAGE.format(json.dumps(data, indent=1).replace("<", "\\u003c")).encode()

    def is_of_same_game(self, other: Record) -> bool:
        """A clone may lie in a folder of another name. Half its chapters must then be the same."""
        if self.title != other.title:
            return False
        chapters = [
            item
            for item in self.written
            if item.kind == "page" and not item.id.endswith((":start", ":sidebar"))
        ]
        same = sum(bool({*self.written[one]} & {*other.written.get(one, ())}) for one in chapters)
        return self.game == other.game or 2 * same >= max(len(chapters), 1)


def decode(text: str, namespace: str) -> Record | None:
    """None if the text is no record."""
    found = _DATA.search(text)
    try:
        data = json.loads(found[1] if found else "")
        if data["format"] > FORMAT:
            message = f"a newer rulepress has published to `{namespace}`"
            raise error(message, hint="update rulepress on this machine")
        written = {
            Item(kind, f"{namespace}:{name}"): set(sums.split())
            for kind in KINDS
            for name, sums in data[f"{kind}s"].items()
        }
        written.pop(record_page(namespace), None)
        return Record(str(data["game"]), str(data["title"]), written)
    except ValueError, TypeError, KeyError, AttributeError, RecursionError:
        return None
