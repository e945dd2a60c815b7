"""Pages and media files, as the wiki names and compares them."""

from collections.abc import Mapping
from hashlib import md5
from typing import Literal, NamedTuple

from rulepress.writers.dokuwiki import MEDIA, wiki_id

Kind = Literal["page", "file"]
KINDS: tuple[Kind, ...] = ("page", "file")


class Item(NamedTuple):
    kind: Kind
    #: The whole id, with its namespace.
    id: str

    def __str__(self) -> str:
        return f"the {self.kind} `{self.id}`"


def items_of(files: Mapping[str, bytes], namespace: str) -> dict[Item, bytes]:
    """The wiki writer's files, by what they become on the wiki."""
    items = {}
    for path, content in files.items():
        if path.startswith(MEDIA):
            items[Item("file", wiki_id(path, namespace))] = content
        # A wiki stores no empty page, and no carriage return.
        elif content.strip():
            items[Item("page", wiki_id(path, namespace))] = b"\n".join(content.splitlines()) + b"\n"
    return items


def checksum(kind: Kind, content: bytes) -> str:
    """What DokuWiki's listings give: of a page, after PHP's `trim`."""
    trimmed = content.strip(b" \t\n\r\0\x0b") if kind == "page" else content
    return md5(trimmed, usedforsecurity=False).hexdigest()
