"""A rule's text as one line without formatting, for a terminal or a journal."""

from collections.abc import Callable, Hashable, Sequence

from rulepress.diagnostics import GameError, Source
from rulepress.document import tree as t
from rulepress.document.blocks.steps import Wording
from rulepress.document.book import new_draft
from rulepress.document.markdown.reader import Reader
from rulepress.model.game import Game
from rulepress.model.rules import Numbers, Slot, Step


class PlainWords:
    """Text that the book cannot print yet comes out as it was written: play needs no book."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._reader = Reader(new_draft(game))
        self._known: dict[Hashable, str] = {}

    def __call__(self, text: Source, numbers: Sequence[Numbers] = ()) -> str:
        key = (text, text.span, *map(id, filter(None, numbers)))
        return self._words(key, numbers, lambda reader: reader.blocks(text), text) if text else ""

    def within(self, procedure: str, text: Source) -> str:
        return self(text, self._numbers(procedure))

    def option(self, procedure: str, step: Step, key: Source) -> tuple[str, str]:
        spec, choice = self.game.routines[Source(procedure)], step.choose[key]
        numbers = [*self._numbers(procedure), *(outer.numbers for outer in _path(spec, choice))]
        inputs = self._inputs(procedure)
        effect = self._words(
            id(choice),
            numbers,
            lambda reader: Wording(reader, inputs, "bullet", "word or fail").step(choice),
            choice.text,
        )
        return self(choice.title, numbers), effect

    def card(self, procedure: str) -> list[str]:
        spec = self.game.routines[Source(procedure)]
        return self._words(
            id(spec),
            self._numbers(procedure),
            lambda reader: Wording(reader, self._inputs(procedure), "bullet").step(spec),
            spec.text,
            between="\n",
        ).splitlines()

    def _inputs(self, procedure: str) -> dict[str, Slot | None]:
        own = self.game.routines[Source(procedure)].takes
        return {
            name: own.get(Source(name)) for name in self.game.symbols.procedures[procedure].takes
        }

    def row(self, table: str, key: Source) -> str:
        spec = self.game.rules.tables[Source(table)]
        row = spec.rows[key]
        numbers = [spec.numbers, row.numbers]
        if "text" in row.model_fields_set or not row.do:
            return self(row.text, numbers)
        step = Step.model_construct(do=row.do)
        return self._words(id(row), numbers, lambda r: Wording(r, {}, "bullet").step(step), "")

    def _numbers(self, procedure: str) -> list[Numbers]:
        signature = self.game.symbols.procedures.get(procedure)
        return (
            [signature.numbers, self.game.routines[Source(procedure)].numbers] if signature else []
        )

    def _words(
        self,
        key: Hashable,
        numbers: Sequence[Numbers],
        read: Callable[[Reader], t.Blocks],
        otherwise: str,
        between: str = " ",
    ) -> str:
        if key not in self._known:
            try:
                self._known[key] = between.join(self._flatten(read(self._reader.within(*numbers))))
            except GameError:
                self._known[key] = " ".join(otherwise.split())
                self._reader = Reader(new_draft(self.game))
        return self._known[key]

    def _flatten(self, blocks: t.Blocks) -> list[str]:
        places = self._reader.draft.places
        places.name_anchors()
        nodes = t.walk(places.resolve(blocks, strict=False))
        self._reader.problems.raise_errors()
        paragraphs, lead = [], ""
        for node in nodes:
            if isinstance(node, t.Band):
                lead += f"{t.plain_text(node.label)}: "
            elif isinstance(node, t.Paragraph):
                untagged = (n for n in node.children if getattr(n, "style", "") != "tag")
                paragraphs.append(lead + t.plain_text(tuple(untagged)).strip())
                lead = ""
        return paragraphs


def _path(step: Step, wanted: Step) -> list[Step]:
    """The steps from this one down to the wanted one; none if it is elsewhere."""
    if step is wanted:
        return [step]
    for inner in (*step.steps, *step.outcomes.values(), *step.choose.values()):
        if path := _path(inner, wanted):
            return [step, *path]
    return []
