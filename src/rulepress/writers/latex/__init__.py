"""The book as LaTeX source, and as the PDF that TeX makes of it."""

from rulepress.writers.latex.pdf import write_pdf
from rulepress.writers.latex.source import write

__all__ = ["write", "write_pdf"]
