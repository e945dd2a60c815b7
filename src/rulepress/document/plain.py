"""A rule's text as one line without formatting, for a terminal or a journal."""

from collections.abc import Sequence

from rulepress.diagnostics import Source
from rulepress.document import tree as t
from rulepress.document.book import new_draft
from rulepress.document.markdown.reader import Reader
from rulepress.model.game import Game
from rulepress.model.rules import Numbers


class PlainWords:
    def __init__(self, game: Game) -> None:
        self.reader = Reader(new_draft(game))

    def __call__(self, text: Source, numbers: Sequence[Numbers] = ()) -> str:
        return self.flatten(self.reader.within(*numbers).blocks(text))

    def flatten(self, blocks: t.Blocks) -> str:
        places = self.reader.draft.places
        places.name_anchors()
        nodes = t.walk(places.resolve(blocks, strict=False))
        self.reader.problems.raise_errors()
        return " ".join(t.plain_text(n.children) for n in nodes if isinstance(n, t.Paragraph))
