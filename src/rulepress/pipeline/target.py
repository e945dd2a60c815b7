"""One game to build, and whether the last build of it still stands."""

import os
from pathlib import Path

from rulepress.diagnostics import wrong_call
from rulepress.model.folder import GameFolder
from rulepress.pipeline import fingerprints
from rulepress.pipeline.destination import Destination
from rulepress.pipeline.manifest import Outline, Verdict
from rulepress.pipeline.outputs import Request
from rulepress.pipeline.result import Built, refuse_warnings
from rulepress.writers.settings import Files


class Target:
    def __init__(self, path: Path, request: Request, tools: str) -> None:
        self.folder = GameFolder(path)
        self.request = request
        self.tools = tools
        self.destination = Destination(request.out / self.folder.name)
        self._check_places()
        self.sources = fingerprints.of_sources(self.folder)
        self.engine = (request.pdf_engine, request.pdf_engine == "latex" and fingerprints.of_tex())
        self.wishes = (sorted(request.options.items()), request.size, request.columns)
        asked = (self.engine, self.wishes, request.downloads)
        self.stamp = fingerprints.digest_of(tools, self.sources, asked)
        manifest = self.destination.manifest()
        self._records = manifest.outputs
        self.built_before = bool(manifest.outputs)
        self._untidy = bool(manifest.unfinished) or self.destination.was_cut_off()
        self._places = {
            digest: name
            for record in self._records.values()
            for name, digest in record.files.items()
        }

    def up_to_date(self) -> Built | None:
        """The last build's result, if building again would give the same."""
        wanted = {
            name: self._records[name] for name in self.request.wanted if name in self._records
        }
        if self._untidy or not self.sources or len(wanted) < len(self.request.wanted):
            return None
        for record in wanted.values():
            if not (
                record.stamp == self.stamp
                and record.verdict.place in ("", self.folder.place(""))
                and fingerprints.unchanged(self.folder, record.reads)
                and self.destination.holds(record.files)
            ):
                return None
        verdict = record.verdict
        if self.request.strict:
            refuse_warnings(verdict)
        outputs = {name: sorted(record.files) for name, record in wanted.items()}
        folder = self.destination.folder
        return Built(folder, verdict.warnings, verdict.examples, verdict.claims, outputs)

    def recall(self, key: str) -> tuple[Files, fingerprints.Digests] | None:
        """What a writer gave and read under this key, if the output folder still has it all."""
        part = next((r.parts[key] for r in self._records.values() if key in r.parts), None)
        if part is None or not fingerprints.unchanged(self.folder, part.reads):
            return None
        files = {}
        for name, digest in part.files.items():
            data = self.destination.fetch(self._places.get(digest, name), digest)
            if data is None:
                return None
            files[name] = data
        return files, part.reads

    def recall_book(self, key: str) -> tuple[Outline, Verdict] | None:
        """A book made under this key. One with warnings is not kept, since their lines move."""
        for record in self._records.values():
            outline, verdict = record.outline, record.verdict
            if outline.key == key and not verdict.warnings:
                fresh = fingerprints.unchanged(self.folder, outline.reads)
                return (outline, verdict) if fresh else None
        return None

    def _check_places(self) -> None:
        game, out = self.folder.path.resolve(), self.request.out.absolute()
        hint = "choose another folder with --out"
        if game.is_relative_to(Path(os.path.realpath(self.destination.folder))):
            message = f"the output folder `{self.destination.folder}` holds the game itself"
            raise wrong_call(message, hint)
        # Someone else's game may bring a `build` of its own that leads anywhere.
        for folder in (out, *out.parents):
            if folder.is_symlink() and Path(os.path.realpath(folder.parent)).is_relative_to(game):
                message = f"`{folder.name}` is a link in the game's folder, so it is not followed"
                raise wrong_call(message, hint)
