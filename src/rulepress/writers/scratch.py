"""Temporary folders that outlast a call, such as those from which a typesetter reads fonts."""

from multiprocessing.util import Finalize
from pathlib import Path
from shutil import rmtree


def remove_with(owner: object, folder: Path) -> None:
    """When the owner goes, or this process. A worker runs neither `atexit` nor `__del__`."""
    Finalize(owner, rmtree, (folder,), {"ignore_errors": True}, exitpriority=0)
