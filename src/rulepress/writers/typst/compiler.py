"""Running Typst on a project, and turning its complaints into problems for the author."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

import typst

from rulepress.diagnostics import GameError, Span, error
from rulepress.document import tree as t
from rulepress.writers.fonts import first_use, missing_glyph
from rulepress.writers.settings import Settings, write_files
from rulepress.writers.templates import template_path
from rulepress.writers.typst.endings import fit_endings
from rulepress.writers.typst.project import TEMPLATES, Project, chapter_file

_UNDRAWABLE = re.compile(
    r'the text `"(.*)"` could not be displayed|the disallowed codepoint `"(.*)"`'
)
_PLACE = re.compile(r"┌─ (?:.*[/\\])?([\w.]+\.typ):(\d+)")
_SUSPECTS = re.compile(rb"(/MarkInfo\s*<<\s*/Marked true\s*)(/Suspects false)")
_MOST_GLYPH_ERRORS = 10


def compile_project(project: Project, book: t.Book, settings: Settings) -> tuple[bytes, bool]:
    """The PDF, and whether its page numbers settled."""
    # Typst can read only below its root, where there is nothing but the project.
    with TemporaryDirectory(prefix="rulepress-") as folder:
        root = Path(folder)
        write_files(root, project.files)
        compiler = typst.Compiler(
            root / "main.typ", root, project.theme.typefaces.fonts, ignore_system_fonts=True
        )
        try:
            if chapter_file(0) in project.files:
                fit_endings(compiler, root, project)
            # Only under this standard is a missing glyph an error, so every profile uses it.
            pdf, warnings = compiler.compile_with_warnings(
                format="pdf", pdf_standards=["ua-1"], timestamp=0
            )
        except typst.TypstError as failure:
            raise _explain(failure, project, book, settings) from None
    assert isinstance(pdf, bytes)
    # False is the default, and Poppler warns when it is spelled out. Spaces keep the offsets.
    pdf = _SUSPECTS.sub(lambda found: found[1] + b" " * len(found[2]), pdf)
    return pdf, not any("converge" in warning.message for warning in warnings)


def _explain(
    failure: typst.TypstError, project: Project, book: t.Book, settings: Settings
) -> GameError:
    cause = re.sub(r" \(searched at .*\)", "", failure.message)
    clusters = [_unescape(a or b) for a, b in _UNDRAWABLE.findall(failure.diagnostic)]
    if clusters:
        # In a letter with its accents, the last mark is the likely stranger.
        characters = list(
            dict.fromkeys(cluster.rstrip("\ufe0f")[-1:] or cluster for cluster in clusters)
        )
        return GameError(
            *(missing_glyph(c, first_use(c, book)) for c in characters[:_MOST_GLYPH_ERRORS])
        )
    if broken := next((n for n in project.origins if not _shows(n, project.files[n])), None):
        path = project.origins[broken]
        return error(
            f"the picture `{path}` cannot be shown: {cause}",
            getattr(path, "span", None),
            "save it again as PNG, JPEG or plain SVG",
        )
    for name, line in _PLACE.findall(failure.diagnostic):
        if name in TEMPLATES and settings.templates:
            path_ = template_path(f"typst/{name}", settings)
            if path_.is_relative_to(settings.templates):
                message = f"Typst cannot use this template: {cause}"
                return error(message, Span(str(path_), int(line)), " ".join(failure.hints))
    return error(f"Typst cannot set this book: {cause}", hint=" ".join(failure.hints))


def _shows(name: str, data: bytes) -> bool:
    source = f'#image("{Path(name).name}")'.encode()
    with TemporaryDirectory(prefix="rulepress-") as folder:
        Path(folder, Path(name).name).write_bytes(data)
        try:
            typst.compile(source, root=folder, ignore_system_fonts=True)  # type: ignore[type-var]
        except typst.TypstError:
            return False
    return True


def _unescape(text: str) -> str:
    return re.sub(r"\\u\{([0-9a-f]+)\}", lambda match: chr(int(match[1], 16)), text).replace(
        "\\0", "\0"
    )
