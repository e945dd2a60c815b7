"""What every writer takes besides the document, and what it gives."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

#: File contents by their path, with forward slashes, below the game's output folder.
Files = dict[str, bytes]
Profile = Literal["screen", "print", "booklet"]


class Download(Struct, frozen=True):
    """Another output that a wiki or a site offers."""

    label: str
    #: Below the game's output folder, such as `sheets/character.pdf`.
    path: str


class Settings(Struct, frozen=True):
    profile: Profile = "screen"
    #: A folder whose files take the place of the shipped templates of the same name.
    templates: Path | None = None
    downloads: tuple[Download, ...] = ()


def write_files(folder: Path, files: Files) -> None:
    """Into a scratch folder, for a typesetter to read."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
