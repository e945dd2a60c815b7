"""The pages of the manual, and the code blocks in them."""

import re
import shlex
from pathlib import Path

from markdown_it import MarkdownIt
from msgspec import Struct

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


class Block(Struct):
    language: str
    #: The further words on the opening line: `file=NAME`, `fails` or `output`.
    marks: dict[str, str]
    text: str
    place: str


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def inlines(page, *types):
    return [one for token in tokens(page) for one in token.children or () if one.type in types]


def blocks(page, *languages):
    found = []
    for token in tokens(page):
        if token.type == "fence":
            language, *marks = token.info.split() or [""]
            marks = dict(mark.partition("=")[::2] for mark in marks)
            found.append(Block(language, marks, token.content, f"{page.name}:{token.map[0] + 1}"))
    return [block for block in found if not languages or block.language in languages]


def command_lines(block):
    """The words of each `rulepress` or `cd` line, without variables before or pipes after."""
    for line in block.text.replace("\\\n", " ").splitlines():
        start = r"(?:^|&& |\| )(?:\$ )?(?:\w+=\S+ )*(?:\.venv/bin/)?((?:rulepress|cd) )"
        for found in re.finditer(start, line):
            words = shlex.split(line[found.start(1) :], comments=True)
            ends = [at for at, word in enumerate(words) if word in ("|", ">", "<", "&&", "&")]
            yield words[: ends[0] if ends else None]
