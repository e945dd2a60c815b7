"""The same book for other tools: pandoc to Typst, and Typst alone.

Both are handed all that rulepress works out first: values, cards, replayed examples, odds,
column widths, the contents and the cover. Neither has to fit the ends of chapters.
"""

import re
import sys
from pathlib import Path

from benchmarks.measure import Cost, run
from benchmarks.peer.markdown import to_markdown
from rulepress.document.book import make_book
from rulepress.model.load import load_game
from rulepress.writers.settings import Settings, write_files
from rulepress.writers.typst import sources
from rulepress.writers.typst.theme import theme_for

_HERE = Path(__file__).parent
_TYPST = """import sys, typst
typst.compile(sys.argv[1] + ".typ", sys.argv[1] + ".pdf", font_paths=["fonts"],
    ignore_system_fonts=True, pdf_standards=["ua-1"])"""


class Peers:
    def __init__(self, game: Path, folder: Path) -> None:
        import pypandoc

        self._pandoc, self._folder = pypandoc.get_pandoc_path(), folder
        self.typst_pdf, self.pandoc_pdf = folder / "main.pdf", folder / "pandoc.pdf"
        book = make_book(load_game(game))
        files = sources(book, Settings())
        main = files["main.typ"].decode().replace("$", "$$")
        template = re.sub(r'(#include "chapters/.*\n)+', "$body$\n", main)
        markdown = to_markdown(book, theme_for(book, "screen"))
        files |= {"template.typ": template.encode(), "book.md": markdown.encode()}
        write_files(folder, files)

    def typst(self, name: str = "main") -> Cost:
        return run([sys.executable, "-c", _TYPST, name], cwd=self._folder)

    def pandoc(self) -> Cost:
        design = ["--template=template.typ", f"--lua-filter={_HERE / 'theme.lua'}", "--wrap=none"]
        command = [self._pandoc, "book.md", "--from=commonmark_x", *design, "--output=pandoc.typ"]
        first, second = run(command, cwd=self._folder), self.typst("pandoc")
        return Cost(
            first.seconds + second.seconds,
            first.cpu_seconds + second.cpu_seconds,
            max(first.mebibytes, second.mebibytes),
        )
