"""The files that pages show or offer, and their names on the wiki."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from rulepress.document import tree as t
from rulepress.writers.downloads import offered_file, offered_path
from rulepress.writers.drawing import draw_chart, draw_die, to_svg
from rulepress.writers.drawing.palette import WHITE
from rulepress.writers.settings import Download, Files

MEDIA = "wiki/media/"


def wiki_id(path: str, namespace: str) -> str:
    """The id on the wiki of a page or a media file, given its path in the output."""
    is_media = path.startswith(MEDIA)
    name = path.removeprefix(MEDIA) if is_media else path.removeprefix("wiki/").removesuffix(".txt")
    return f"{namespace}:{name.replace('/', ':')}"


def download_path(download: Download) -> str:
    """Where the pages expect a download: `sheets/a.pdf` at `wiki/media/sheets/a.pdf`.

    A wiki refuses .tex files, so `latex` and any path below it mean `wiki/media/latex.zip`.
    """
    return MEDIA + _clean_path(offered_path(download))


def download_files(downloads: Iterable[Download], outputs: Mapping[str, bytes]) -> Files:
    """The media files behind the download links, made from the other writers' files."""
    return {download_path(one): offered_file(one, outputs) for one in downloads}


def source_of(path: str) -> str:
    """How a page names a media file."""
    return wiki_id(path, ".")


class Media:
    """Collects each picture as a page asks for it, and gives the page its name."""

    def __init__(self, book: t.Book) -> None:
        self.files: Files = {}
        self._book = book
        self._dice: dict[t.Die, str] = {}

    def image(self, path: str) -> str:
        return self._add(path, self._book.files[path])

    def die(self, die: t.Die) -> str:
        if die not in self._dice:
            svg = to_svg(draw_die(die), background=WHITE)
            self._dice[die] = self._add(f"dice/d{die.sides}-{die.face}.svg", svg.encode())
        return self._dice[die]

    def chart(self, chart: t.Chart, name: str) -> str:
        svg = to_svg(draw_chart(chart, self._book.design.colours, 400), background=WHITE)
        return self._add(f"charts/{name or 'chart'}.svg", svg.encode())

    def _add(self, path: str, content: bytes) -> str:
        place = MEDIA + _clean_path(path)
        if self.files.get(place, content) != content:
            place = _marked(place, content)
        self.files[place] = content
        return source_of(place)


def _clean_path(path: str) -> str:
    """A name that DokuWiki keeps as it is. One that had to change is marked, to stay unique."""
    place = PurePosixPath(path)
    parts = (*place.parent.parts, place.stem)
    names = (re.sub("[^a-z0-9-]+", "_", part.lower()).strip("_-") or "x" for part in parts)
    clean = "/".join(names) + re.sub("[^a-z0-9.]", "", place.suffix.lower())
    return clean if clean == path else _marked(clean, path.encode(errors="replace"))


def _marked(path: str, content: bytes) -> str:
    place = PurePosixPath(path)
    return str(place.with_stem(f"{place.stem}-{hashlib.sha256(content).hexdigest()[:8]}"))
