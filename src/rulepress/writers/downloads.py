"""The other outputs as a wiki or a site offers them. The LaTeX source goes as one archive."""

import io
import zipfile
from collections.abc import Mapping

from rulepress.writers.settings import Download

_LATEX = "latex"


def offered_path(download: Download) -> str:
    return f"{_LATEX}.zip" if _is_latex(download.path) else download.path


def offered_file(download: Download, outputs: Mapping[str, bytes]) -> bytes:
    return _zip_latex(outputs) if _is_latex(download.path) else outputs[download.path]


def _is_latex(path: str) -> bool:
    return path.split("/")[0] == _LATEX


def _zip_latex(outputs: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in sorted(filter(_is_latex, outputs)):
            entry = zipfile.ZipInfo(path)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, outputs[path], zipfile.ZIP_DEFLATED)
    return packed.getvalue()
