"""Digests of everything that an output can depend on. Nothing here imports a heavy library."""

import json
import os
import shutil
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import astuple

from rulepress.diagnostics import GameError, Span
from rulepress.model.folder import (
    MARKDOWN,
    MAX_FILE_BYTES,
    MAX_TEXT_BYTES,
    RULE_FOLDERS,
    YAML,
    GameFolder,
)
from rulepress.model.strays import stray_files
from rulepress.pipeline.outputs import Request
from rulepress.resources import TEMPLATES

#: The digest of each file, by its path.
Digests = dict[str, str]
_NO_PART_OF_A_TREE = {"__pycache__", "shipped", ".git", ".venv"}


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def digest_of(*values: object) -> str:
    """For values whose `repr` shows all that they hold."""
    return digest(repr(values).encode(errors="backslashreplace"))


def of_document(book: object) -> str:
    """All that a book says, without the places in the files where it says it."""
    return digest(json.dumps(book, default=_plain, check_circular=False).encode())


def _plain(value: object) -> object:
    if isinstance(value, Struct):
        fields = astuple(value)
        return type(value).__name__, fields[:-1] if hasattr(value, "span") else fields
    if isinstance(value, frozenset):
        return sorted(map(repr, value))
    return digest(value) if isinstance(value, bytes) else repr(value)


def source_names(folder: GameFolder) -> list[str]:
    """The files that belong to a game by where they lie."""
    names = folder.game_files()
    for subfolder in (*RULE_FOLDERS, "book"):
        names += folder.files(subfolder, *YAML, *MARKDOWN)
    return names


def of_sources(folder: GameFolder) -> str:
    """Empty if one of them cannot be read."""
    try:
        names = source_names(folder)
        files = {name: digest(folder.read_bytes(name, limit=MAX_TEXT_BYTES)) for name in names}
    except GameError, OSError:
        return ""
    return digest_of(folder.name, files, stray_files(folder))


class RecordingFolder(GameFolder, frozen=True, eq=False):
    """Notes what is read, since a game's pictures and fonts may lie anywhere in its folder."""

    reads: Digests = field(default_factory=dict)

    def read_bytes(
        self, relative: str, asked_at: Span | None = None, limit: int = MAX_FILE_BYTES
    ) -> bytes:
        data = super().read_bytes(relative, asked_at, limit)
        self.reads[str(relative)] = digest(data)
        return data


def unchanged(folder: GameFolder, reads: Mapping[str, str]) -> bool:
    try:
        return all(digest(folder.read_bytes(name)) == seen for name, seen in reads.items())
    except GameError:
        return False


def of_tools(request: Request) -> str:
    """This program, its libraries and templates, and the settings that every writer gets."""
    templates = [_of_tree(folder) for folder in (TEMPLATES, request.templates) if folder]
    return digest_of(_of_program(), templates, request.profile)


def of_tex() -> str:
    program = shutil.which("xelatex")
    return digest_of(program and Path(program).stat().st_mtime_ns)


@cache  # A process goes on running the code that it started with.
def _of_program() -> str:
    # Installers put the version in this name. Reading the metadata would take ten times as long.
    libraries = []
    for folder in sys.path:
        with suppress(OSError):
            libraries += [n for n in os.listdir(folder) if n.endswith("-info")]  # noqa: PTH208
    return digest_of(sys.version, sorted(libraries), _of_tree(Path(__file__).parents[1]))


def _of_tree(top: Path) -> str:
    files = {}
    seen = set()
    # Each build reads hundreds of files here, which through pathlib takes three times as long.
    for parent, folders, names in os.walk(top, followlinks=True):
        place, real = parent.removeprefix(str(top)), os.path.realpath(parent)
        folders[:] = [] if real in seen else sorted(set(folders) - _NO_PART_OF_A_TREE)
        seen.add(real)
        for name in sorted(names):
            if os.path.isfile(path := f"{parent}/{name}"):  # noqa: PTH113
                with open(path, "rb", buffering=0) as file:  # noqa: PTH123
                    files[place, name] = digest(file.read())
    return digest_of(files)
