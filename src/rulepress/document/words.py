"""The words that rulepress itself adds to a book, in the book's language."""

import re
from functools import lru_cache
from pathlib import Path

import yaml

from rulepress.diagnostics import Problems, suggest
from rulepress.document import tree as t
from rulepress.document.compose import Piece, line
from rulepress.model.files import Info
from rulepress.resources import TEMPLATES

_FOLDER = TEMPLATES / "words"
_GAP = re.compile(r"\{(\w+)\}")


class Words(dict[str, str]):
    def fill(self, key: str, /, **pieces: Piece) -> t.Inlines:
        """A phrase with its `{gaps}` filled. `{name}` lowers a label that `{Name}` keeps."""
        parts = _GAP.split(self[key])
        return line(*(_piece(part, pieces) if at % 2 else part for at, part in enumerate(parts)))

    def text(self, key: str, /, **pieces: Piece) -> str:
        return t.plain_text(self.fill(key, **pieces))


def _piece(gap: str, pieces: dict[str, Piece]) -> Piece:
    if gap in pieces:
        return pieces[gap]
    piece = pieces.get(gap.capitalize(), pieces.get(gap.lower(), ""))
    return piece.lower() if gap.islower() and isinstance(piece, str) and piece.istitle() else piece


@lru_cache(maxsize=16)
def _read(path: Path, modified: int) -> dict[str, str]:
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return dict(yaml.load(path.read_bytes(), loader))


def load_words(info: Info, problems: Problems) -> Words:
    shipped = {path.stem: path for path in sorted(_FOLDER.glob("*.yaml"))}
    language = re.split("[-_]", info.design.language.lower())[0]
    words = Words()
    for code in ("en", language):
        if code in shipped:
            words.update(_read(shipped[code], shipped[code].stat().st_mtime_ns))
    if language not in shipped and not info.words:
        problems.warn(
            f"rulepress has no words in `{language}`, so those that it adds are in English",
            info.design.language.span,
            f"give your own under `words:` in game.yaml; it has {', '.join(shipped)}",
        )
    for key, phrase in info.words.items():
        if key not in words:
            problems.error(f"rulepress adds no word `{key}`", key.span, suggest(key, words))
            continue
        gaps = [gap.lower() for gap in _GAP.findall(words[key])]
        for gap in _GAP.findall(phrase):
            if gap.lower() not in gaps:
                hint = suggest(gap, gaps) or "this phrase has no gaps"
                problems.error(f"`{key}` has nothing to put in `{{{gap}}}`", phrase.span, hint)
        words[str(key)] = str(phrase)
    return words
