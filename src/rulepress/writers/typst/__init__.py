"""The book as a PDF, set by Typst."""

from rulepress.diagnostics import error
from rulepress.document.tree import Book
from rulepress.writers.settings import Files, Settings
from rulepress.writers.typst.compiler import compile_project
from rulepress.writers.typst.project import book_project, cover_project
lazy from rulepress.writers import imposition

__all__ = ["sources", "write"]


def write(book: Book, settings: Settings) -> Files:
    """`<name>.pdf`, and for the print profile `<name>-cover.pdf` too."""
    pdf = _typeset(book, settings)
    if settings.profile == "screen":
        return {f"{book.name}.pdf": pdf}

    if settings.profile == "booklet":
        return {f"{book.name}.pdf": imposition.booklet(pdf)}
    pdf, pages = imposition.padded(pdf)
    cover, _ = compile_project(cover_project(book, settings, pages), book, settings)
    return {f"{book.name}.pdf": pdf, f"{book.name}-cover.pdf": cover}


def sources(book: Book, settings: Settings) -> Files:
    """A project that `typst compile main.typ --font-path fonts` sets by itself."""
    project = book_project(book, settings)
    faces = (face for family in project.theme.typefaces.families for face in family.faces)
    return {**project.files, **{f"fonts/{face.name}": face.data for face in faces}}


def _typeset(book: Book, settings: Settings) -> bytes:
    # A page number's width can move the page that it names. Then fixed widths break the circle.
    for steady in (False, True):
        pdf, settled = compile_project(book_project(book, settings, steady), book, settings)
        if settled:
            return pdf
    raise error(
        "the page numbers in this book do not settle",
        hint="if you use your own templates, let no layout depend on a page number",
    )
