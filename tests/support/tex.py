"""Compiling the LaTeX source as an author would, and reading the result."""

import os
import re
import shutil
import subprocess
from functools import cached_property
from pathlib import Path

import pytest
from msgspec import Struct

from rulepress.writers import latex
from rulepress.writers.settings import Settings
from tests.support.games import write_game
from tests.support.pdf import squeezed

ENGINES = ("pdflatex", "xelatex", "lualatex")
needs_tex = pytest.mark.skipif(
    not all(map(shutil.which, (*ENGINES, "latexmk", "pdftotext"))),
    reason="needs TeX Live, latexmk and poppler",
)


class Compiled(Struct, dict=True):
    pdf: Path
    log: str = ""

    def _extract(self, option):
        command = ["pdftotext", option, str(self.pdf), "-"]
        return subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout

    @cached_property
    def pages(self):
        """Each page's text, in the order of drawing, with hyphenated words made whole."""
        return re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", self._extract("-raw")).split("\f")[:-1]

    @cached_property
    def text(self):
        return "\n".join(self.pages)

    def page_with(self, text):
        return next(n for n, page in enumerate(self.pages, 1) if squeezed(text) in squeezed(page))

    @property
    def overfull(self):
        """The boxes that stick out by more than a point."""
        found = re.findall(r"(Overfull \\[hv]box \(([\d.]+)pt.*)", self.log)
        return [line for line, points in found if float(points) > 1]

    def words_outside(self, margin):
        """The words that come within `margin` points of a page's edge."""
        outside = []
        for page in self._extract("-bbox").split("<page ")[1:]:
            width, height = map(float, re.findall(r'"([\d.]+)"', page)[:2])
            for word in re.findall("<word .*", page):
                left, top, right, bottom = map(float, re.findall(r'"(-?[\d.]+)"', word)[:4])
                if min(left, top, width - right, height - bottom) < margin:
                    outside.append(word)
        return outside


def compile_book(book, folder, engine="pdflatex", runs=1, alone=False):
    """With `alone`, the .tex file has nothing beside it."""
    files = latex.write(book, Settings())
    write_game(folder, {p: data for p, data in files.items() if p.endswith(".tex") or not alone})
    source = folder / "latex" / f"{book.name}.tex"
    for _ in range(runs):
        run = subprocess.run(
            [engine, "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error", source.name],
            cwd=source.parent,
            env=os.environ | {"max_print_line": "1000"},
            capture_output=True,
            timeout=300,
        )
        output = run.stdout.decode(errors="replace")
        assert run.returncode == 0, output[-1500:]
    log = source.with_suffix(".log").read_text(encoding="utf-8", errors="replace")
    assert "Missing character" not in log
    return Compiled(source.with_suffix(".pdf"), log)
