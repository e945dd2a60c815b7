"""Running TeX on the source."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from msgspec.structs import replace

from rulepress.diagnostics import GameError, Problem, error
from rulepress.document.tree import Book
from rulepress.writers.latex.source import write
from rulepress.writers.settings import Files, Settings, write_files
lazy from rulepress.writers.imposition import booklet

INSTALL = (
    "sudo apt install latexmk texlive-xetex texlive-latex-extra texlive-fonts-recommended lmodern"
)
_SECONDS = 900
_ENVIRONMENT = {
    # The same bytes each time.
    "SOURCE_DATE_EPOCH": "0",
    "FORCE_SOURCE_DATE": "1",
    # No file outside the folder and TeX's own.
    "openin_any": "p",
    "openout_any": "p",
    "max_print_line": "1000",
}


def write_pdf(book: Book, settings: Settings) -> Files:
    """`<name>.pdf`, set by XeLaTeX, and for print also `<name>-cover.pdf`."""
    for program in ("latexmk", "xelatex"):
        if not shutil.which(program):
            raise error(
                f"the LaTeX engine needs `{program}`, which is not installed",
                hint=f"on Debian or Ubuntu, run `{INSTALL}`; or leave out `--pdf-engine latex`",
            )
    # A game's name never reaches a command line.
    sources = write(replace(book, name="book"), settings)
    with tempfile.TemporaryDirectory(prefix="rulepress-") as name:
        write_files(Path(name), sources)
        files = {
            f"{book.name}{source.stem.removeprefix('book')}.pdf": _typeset(source)
            for source in sorted(Path(name, "latex").glob("*.tex"))
        }
    if settings.profile == "booklet":
        return {path: booklet(pdf) for path, pdf in files.items()}
    return files


def _typeset(source: Path) -> bytes:
    options = ["-norc", "-xelatex", "-no-shell-escape", "-interaction=nonstopmode"]
    with subprocess.Popen(
        ["latexmk", *options, "-halt-on-error", source.name],
        cwd=source.parent,
        env=os.environ | _ENVIRONMENT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    ) as process:
        try:
            output = process.communicate(timeout=_SECONDS)[0]
        except subprocess.TimeoutExpired:
            raise error(f"LaTeX did not finish within {_SECONDS // 60} minutes") from None
        finally:
            if process.poll() is None:
                _stop(process)
    if process.returncode:
        raise GameError(_explain(output.decode(errors="replace")))
    return source.with_suffix(".pdf").read_bytes()


def _stop(process: subprocess.Popen[bytes]) -> None:
    """Ends latexmk together with the TeX that it started."""
    if hasattr(os, "killpg"):
        os.killpg(process.pid, signal.SIGKILL)
    else:
        process.kill()


def _explain(output: str) -> Problem:
    if package := re.search(r"File `(\S+)' not found", output):
        hint = f"on Debian or Ubuntu, run `{INSTALL}`"
        return Problem(f"LaTeX needs the file {package[1]}, which is not installed", hint=hint)
    reason = re.search(r"^! (.+)", output, re.MULTILINE)
    place = re.search(r"^l\.(\d+) (.*)", output, re.MULTILINE)
    notes = [f"at line {place[1]} of the .tex file: {place[2]}"] if place else []
    return Problem(
        f"LaTeX could not set the book: {reason[1] if reason else 'latexmk failed'}",
        hint="build with `--to latex` to get that file, or leave out `--pdf-engine latex`",
        notes=tuple(notes or output.strip().splitlines()[-5:]),
    )
