"""The other outputs as a wiki or a site offers them. The LaTeX source goes as one archive."""

import io
from collections.abc import Mapping
from functools import lru_cache
lazy import zipfile

from rulepress.writers.settings import Download

_LATEX = "latex"


def pdf_download(title: str, path: str) -> Download:
    return Download(f"{title} (PDF)", path)


def latex_download(title: str, game: str) -> Download:
    return Download(f"{title} (LaTeX)", f"{_LATEX}/{game}.tex")


def offered_path(download: Download) -> str:
    return f"{_LATEX}.zip" if _is_latex(download.path) else download.path


def offered_file(download: Download, outputs: Mapping[str, bytes]) -> bytes:
    if not _is_latex(download.path):
        return outputs[download.path]
    return _zipped(tuple((path, outputs[path]) for path in sorted(filter(_is_latex, outputs))))


def _is_latex(path: str) -> bool:
    return path.split("/")[0] == _LATEX


@lru_cache(maxsize=8)  # A game's wiki and site offer the same archive.
def _zipped(files: tuple[tuple[str, bytes], ...]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, data in files:
            entry = zipfile.ZipInfo(path)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
