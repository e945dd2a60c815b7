"""Telling that only sheets have changed, so that the book need not be verified and made again."""

from rulepress.diagnostics import Problems
from rulepress.model.folder import MARKDOWN, GameFolder
from rulepress.model.yaml_reader import read_yaml
from rulepress.pipeline.fingerprints import digest, digest_of, source_names
from rulepress.pipeline.outputs import SHEETS


def of_book_sources(folder: GameFolder) -> str:
    """A digest of the sources of a game that loads, apart from what stands on its sheets."""
    return digest_of(folder.name, {name: _of_file(folder, name) for name in source_names(folder)})


def _of_file(folder: GameFolder, name: str) -> object:
    if name.startswith(f"{SHEETS}/") and not name.lower().endswith(MARKDOWN):
        match read_yaml(folder.read_text(name), Problems()):
            # Any file may hold any section. Under other options, sheets' names might clash.
            case {"sheets": dict(sheets), **rest}:
                return rest, [(key, _when(sheet)) for key, sheet in sheets.items()]
    return digest(folder.read_bytes(name))


def _when(sheet: object) -> object:
    return sheet.get("when") if isinstance(sheet, dict) else None
