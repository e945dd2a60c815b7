"""A game's output folder. It follows no link, and removes only files that it wrote itself."""

import os
import shutil
import signal
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path, PurePath
from threading import current_thread, main_thread

from rulepress.diagnostics import error
from rulepress.locking import locked
from rulepress.pipeline.fingerprints import Digests, digest
from rulepress.pipeline.manifest import Manifest, Record
from rulepress.writers.settings import Files

MANIFEST = ".rulepress.json"
_STAGE = ".rulepress-new"


class Destination:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def manifest(self) -> Manifest:
        return Manifest.decode(self._read(MANIFEST) or b"")

    def was_cut_off(self) -> bool:
        return os.path.lexists(self.folder / _STAGE)

    def holds(self, files: Digests) -> bool:
        return all(self.fetch(name, wanted) is not None for name, wanted in files.items())

    def fetch(self, name: str, wanted: str) -> bytes | None:
        """The file's contents, if they still have this digest."""
        data = self._read(name)
        return data if data is not None and digest(data) == wanted else None

    def update(self, records: Mapping[str, Record], files: Files) -> tuple[list[str], list[str]]:
        """Replace these outputs and keep the others. Gives the paths written and removed.

        All that can fail comes first: the files are written aside, and only then renamed.
        """
        self._check(MANIFEST)
        self.folder.mkdir(parents=True, exist_ok=True)
        with locked(self.folder), self._stage() as stage:
            old = self.manifest()
            new = Manifest({**old.outputs, **records})
            changed = sorted(name for name, data in files.items() if self._read(name) != data)
            for name in changed:
                self._check(name)
            ours = sorted({*old.unfinished, *_listed(old), *_listed(new)})
            # If the process is killed between two renames, the next build knows every file.
            contents = [
                (MANIFEST, Manifest(old.outputs, tuple(ours)).encode()),
                *((name, files[name]) for name in changed),
                (MANIFEST, new.encode()),
            ]
            for number, (_, data) in enumerate(contents):
                (stage / str(number)).write_bytes(data)
            kept = dict(_listed(new))
            stale = [name for name, was in ours if name not in kept and self.holds({name: was})]
            with _uninterrupted():
                for number, (name, _) in enumerate(contents[:-1]):
                    (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                    (stage / str(number)).replace(self.folder / name)
                self._remove(stale, kept)
                (stage / str(len(contents) - 1)).replace(self.folder / MANIFEST)
        return changed, stale

    def add(self, files: Files) -> None:
        """Write files that belong to no output, so that no build removes them."""
        for name in files:
            self._check(name)
        for name, data in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            path.write_bytes(data)

    def _folders_above(self, name: str) -> list[Path]:
        return [self.folder / parent for parent in reversed(PurePath(name).parents)]

    def _read(self, name: str) -> bytes | None:
        path = self.folder / name
        with suppress(OSError, ValueError):
            places = (*self._folders_above(name), path)
            if _is_below(name) and not any(p.is_symlink() for p in places) and path.is_file():
                return path.read_bytes()
        return None

    def _check(self, name: str) -> None:
        """Refuse a path that cannot be written, while nothing has changed yet."""
        path = self.folder / name
        move = "move it away, or choose another folder with --out"
        if not _is_below(name):
            raise error(f"`{name}` would lie outside the output folder")
        folders = list(takewhile(os.path.lexists, self._folders_above(name)))
        for folder in folders:
            if folder.is_symlink():
                raise error(f"`{folder}` is a link, and a build writes through none", hint=move)
            if not folder.is_dir():
                raise error(f"`{folder}` is a file, where a folder is needed", hint=move)
        if folders and not os.access(folders[-1], os.W_OK | os.X_OK):
            hint = "check its permissions, or choose another folder with --out"
            raise error(f"cannot write to the folder `{folders[-1]}`", hint=hint)
        if path.is_dir() and not path.is_symlink():
            raise error(f"`{path}` is a folder, where a file is needed", hint=move)

    @contextmanager
    def _stage(self) -> Iterator[Path]:
        stage = self.folder / _STAGE
        shutil.rmtree(stage, ignore_errors=True)  # Left by a killed build. It follows no link.
        stage.mkdir()
        try:
            yield stage
        finally:
            shutil.rmtree(stage, ignore_errors=True)

    def _remove(self, stale: list[str], kept: Digests) -> None:
        by_folded_name = {name.casefold(): self.folder / name for name in kept}
        for name in stale:
            path, twin = self.folder / name, by_folded_name.get(name.casefold())
            # Where names ignore case, the old `A.png` is the new `a.png`.
            if twin and twin.exists() and path.exists() and twin.samefile(path):
                continue
            path.unlink(missing_ok=True)
            with suppress(OSError):  # Stops at the first folder that is not empty.
                for folder in reversed(self._folders_above(name)[1:]):
                    folder.rmdir()


def _listed(manifest: Manifest) -> list[tuple[str, str]]:
    return [file for record in manifest.outputs.values() for file in record.files.items()]


def _is_below(name: str) -> bool:
    path = PurePath(name)
    return bool(path.parts) and not path.anchor and ".." not in path.parts


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C and `kill` take effect after the block."""
    held: list[int] = []
    numbers = (signal.SIGINT, signal.SIGTERM) if current_thread() is main_thread() else ()
    before = {n: signal.signal(n, lambda number, _: held.append(number)) for n in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        for caught in held:
            signal.raise_signal(caught)
