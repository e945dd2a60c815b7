"""What every writer takes besides the document, and what it gives."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

#: File contents by their path, with forward slashes, below the game's output folder.
Files = dict[str, bytes]
Profile = Literal["screen", "print", "booklet"]


@dataclass(frozen=True)
class Download:
    """Another output that a wiki or a site offers."""

    label: str
    #: Below the game's output folder, such as `sheets/character.pdf`.
    path: str


@dataclass(frozen=True)
class Settings:
    profile: Profile = "screen"
    #: A folder whose files take the place of the shipped templates of the same name.
    templates: Path | None = None
    downloads: tuple[Download, ...] = ()
