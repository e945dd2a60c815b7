"""Reading a game's files, and never anything outside its folder."""

import os
import re
import unicodedata
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from rulepress.diagnostics import Source, Span, error, suggest

GAME_FILES = ("game.yaml", "game.yml")
RULE_FOLDERS = ("rules", "examples", "sheets")
YAML = (".yaml", ".yml")
MARKDOWN = (".md", ".markdown")

MAX_TEXT_BYTES = 8 * 2**20
MAX_FILE_BYTES = 64 * 2**20


def _natural_order(name: str) -> list[str]:
    """Sorts `2-rules` before `10-tables`."""
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold()), name]


def _is_within(path: Path, folder: Path) -> bool:
    """`Path.is_relative_to` takes as long as reading a small file."""
    return path.parts[: len(folder.parts)] == folder.parts


class GameFolder(Struct, frozen=True, dict=True):
    path: Path

    @cached_property
    def _real(self) -> Path:
        return self.path.resolve()

    @property
    def name(self) -> str:
        return self._real.name

    def place(self, relative: str) -> str:
        """The file's name as messages print it."""
        path = self.path / relative
        here = Path.cwd()
        return str(path.relative_to(here) if _is_within(path, here) else path)

    def files(self, folder: str, *suffixes: str) -> list[str]:
        """The files below a subfolder, in order, without hidden files and editors' leftovers."""
        top = self._resolve(folder, Span(self.place(folder)))
        found = []

        def refuse(failure: OSError) -> None:
            message = f"cannot read the folder `{folder}`: {failure.strerror}"
            raise error(message, Span(self.place(folder))) from None

        there = os.path.lexists(self.path / folder) and not top.is_file()
        for parent, folders, names in os.walk(top, onerror=refuse) if there else ():
            folders[:] = [name for name in folders if not name.startswith(".")]
            within = Path(folder, Path(parent).relative_to(top))
            for name in folders:
                if Path(parent, name).is_symlink():
                    span = Span(self.place((within / name).as_posix()))
                    raise error("this folder is a link", span, "put the folder itself here")
            found += [
                (within / name).as_posix()
                for name in names
                if name.lower().endswith(suffixes) and name[0] not in ".~#"
            ]
        return sorted(found, key=_natural_order)

    def game_files(self) -> list[str]:
        return [name for name in GAME_FILES if (self.path / name).exists()]

    def chapter_files(self) -> list[str]:
        return self.files("book", *MARKDOWN)

    def read_bytes(
        self, relative: str, asked_at: Span | None = None, limit: int = MAX_FILE_BYTES
    ) -> bytes:
        span = asked_at or Span(self.place(relative))
        path = self._resolve(relative, span)
        try:
            if not path.is_file():
                beside = os.listdir(path.parent) if path.parent.is_dir() else []  # noqa: PTH208
                hint = suggest(path.name, beside, "check the spelling and the folder")
                hint = (
                    "it is a link that leads nowhere"
                    if (self.path / relative).is_symlink()
                    else hint
                )
                raise error(f"there is no file `{relative}` in this game", span, hint)
            if path.stat().st_size > limit:
                message = f"`{relative}` is over the limit of {limit // 2**20} MiB for one file"
                raise error(message, span, "split it or make it smaller")
            return path.read_bytes()
        except OSError as failure:
            raise error(f"cannot read `{relative}`: {failure.strerror}", span) from None

    def read_text(self, relative: str) -> Source:
        place = self.place(relative)
        data = self.read_bytes(relative, Span(place), MAX_TEXT_BYTES)
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError as failure:
            span = Span(place, data.count(b"\n", 0, failure.start) + 1)
            hint = "save it again with the encoding UTF-8"
            raise error("this file is not UTF-8 text", span, hint) from None
        text = unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
        return Source(text, Span(place, 1, 1))

    def _resolve(self, relative: str, span: Span) -> Path:
        try:
            path = (self.path / relative).resolve()
        except OSError, ValueError, RuntimeError:
            raise error(f"`{relative}` is not a usable file name", span) from None
        if not _is_within(path, self._real):
            raise error(
                f"`{relative}` leads outside the game's folder",
                span,
                "a game can use only its own files: copy this one into the folder",
            )
        return path
