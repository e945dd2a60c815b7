"""From Markdown to the tree."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, cast

from markdown_it.token import Token
from msgspec import Struct, field
from msgspec.structs import replace

from rulepress.diagnostics import GameError, Problems, Source, Span, error, suggest
from rulepress.document import tree as t
from rulepress.document.calls import Call, parse_call
from rulepress.document.compose import join_texts, settle_marks
from rulepress.document.draft import Draft
from rulepress.document.markdown.inlines import read_image, read_inlines
from rulepress.document.markdown.parsing import Element, Parsed, parse, parse_line
from rulepress.document.markdown.syntax import MAX_DEPTH, too_deep
from rulepress.document.places import Rank
from rulepress.language.calls import FUNCTIONS
from rulepress.language.slips import FUNCTION_HINTS
from rulepress.language.values import Value
from rulepress.model.game import Game
from rulepress.model.rules import Numbers

_Role = Literal["example", "note", "tip", "warning"]
_CALLOUTS: dict[str, _Role] = {
    "note": "note",
    "tip": "tip",
    "warning": "warning",
    "example": "example",
    "important": "note",
    "caution": "warning",
}
#: Most cells and titles are such words, and need no parser.
_NO_MARKUP = re.compile(r"[^\W_]++(?:(?:[,;:.!?]? |['-])[^\W_]++)*+[.!?]?")


class Reader(Struct, frozen=True):
    """Reads an author's text, with the names that its `{{ }}` can see."""

    draft: Draft
    numbers: tuple[Numbers, ...] = ()
    #: The chapter file, from the game's folder; empty for the text of a rule.
    file: str = ""
    #: None inside a footnote.
    footnotes: dict[str, Element] | None = field(default_factory=dict)
    #: The game under an example's own options.
    variant: Game | None = None
    #: Whether the text is a title, read to become a link's words.
    in_link: bool = False

    @property
    def game(self) -> Game:
        return self.variant or self.draft.game

    @property
    def problems(self) -> Problems:
        return self.draft.problems

    def within(self, *numbers: Numbers) -> Reader:
        return replace(self, numbers=(*self.numbers, *numbers)) if any(numbers) else self

    def evaluate(self, expression: Source) -> Value:
        if self.numbers or self.variant:
            return self.game.evaluate(expression, *self.numbers)
        values = self.draft.values
        if expression not in values:
            values[expression] = self.game.evaluate(expression)
        return values[expression]

    def parse(self, source: Source, skip: int = 0) -> Parsed:
        return parse(source, self.draft.dialect, self.game.holds, self.problems, skip)

    def blocks(self, source: Source) -> t.Blocks:
        """A rule's text, of any number of paragraphs."""
        if source:
            with self.problems.collect():
                parsed = self.parse(source)
                footnotes = None if self.footnotes is None else parsed.footnotes
                return replace(self, footnotes=footnotes).read(parsed.elements)
        return ()

    def line(self, source: Source) -> t.Inlines:
        """A title or a cell."""
        if _NO_MARKUP.fullmatch(source):
            return (t.Text(source.replace("'", "’"), source.span),)
        if source:
            with self.problems.collect():
                return read_inlines(parse_line(source, self.draft.dialect), self)
        return ()

    def read(self, elements: Sequence[Element]) -> t.Blocks:
        blocks: list[t.Block] = []
        for element in elements:
            with self.problems.collect():
                blocks += self._block(element)
        return settle_marks(blocks)

    def inlines(self, element: Element) -> t.Inlines:
        """The text of a paragraph, heading, term or cell."""
        return read_inlines(element.children[0].token.children or (), self)

    @contextmanager
    def deeper(self, span: Span | None) -> Iterator[None]:
        if self.draft.depth == MAX_DEPTH:
            raise too_deep(span)
        self.draft.depth += 1
        try:
            yield
        finally:
            self.draft.depth -= 1

    def value(self, placeholder: Source) -> t.Inlines:
        """What a `{{ }}` in running text prints."""
        expression = _inside(placeholder)
        calls = self.draft.calls
        call = parse_call(expression, calls.names)
        if call is None:
            return (t.Text(self.game.show(self._printed(expression)), placeholder.span),)
        if call.name in calls.blocks:
            hint = "put it alone on a line, or use `ref(...)` to point to it"
            raise error(f"`{call.name}(...)` places a block, not words", call.span, hint)
        return calls.inlines[call.name](call, self)

    def _printed(self, expression: Source) -> Value:
        """The rules' own errors know nothing of what only a book can call."""
        try:
            return self.evaluate(expression)
        except GameError as failure:
            name = re.split(r"\W", expression)[0]
            messages = [problem.message for problem in failure.problems]
            calls = self.draft.calls
            if messages == [f"there is no name `{name}`"] and name in calls.names:
                hint = f"write `{{{{ {name}() }}}}`, with what it should print in the brackets"
            elif messages == [f"there is no procedure or function `{name}`"]:
                known = [*sorted(calls.names), *FUNCTIONS]
                otherwise = f"text can call {', '.join(calls.inlines)}, and the rules' functions"
                hint = FUNCTION_HINTS.get(name) or suggest(name, known, otherwise)
            else:
                raise
            raise GameError(replace(failure.problems[0], hint=hint)) from None

    def place(self, call: Call) -> t.Blocks:
        """What a `{{ }}` alone on a line places."""
        with self.deeper(call.span), self.draft.placing(call) as placed:
            placed += self.draft.calls.blocks[call.name](call, self)
        return tuple(placed)

    def footnote(self, token: Token) -> t.Footnote:
        span, label = token.meta.get("span"), token.meta.get("label")
        if self.footnotes is None:
            raise error("a footnote cannot have a footnote", span, "put it in brackets instead")
        inner = replace(self, footnotes=None)
        if label is None:
            if not token.children:
                raise error("this footnote is empty", span, "write its text in the brackets")
            return t.Footnote((t.Paragraph(read_inlines(token.children, inner)),))
        if label not in self.footnotes:
            hint = suggest(label, self.footnotes, f"add a line `[^{label}]: ...` to this text")
            raise error(f"there is no footnote `[^{label}]`", span, hint)
        note = self.footnotes[label]
        self.draft.check_repeats(span)
        blocks = inner._nested(note)
        self.draft.count_repeats(note.span, blocks)
        return t.Footnote(blocks)

    def _nested(self, element: Element) -> t.Blocks:
        with self.deeper(element.span):
            return self.read(element.children)

    def _block(self, element: Element) -> t.Blocks:
        token = element.token
        match token.type:
            case "paragraph_open":
                return self._paragraph(element)
            case "heading_open":
                return self._heading(element)
            case "bullet_list_open" | "ordered_list_open":
                return (self._items(element),)
            case "blockquote_open":
                return (t.Quote(self._nested(element)),)
            case "fence" | "code_block":
                return (t.CodeBlock(token.content.removesuffix("\n")),)
            case "hr":
                return (t.Divider(),)
            case "table_open":
                return (self._table(element),)
            case "dl_open":
                return self._definitions(element)
            case "colons" | "alert_open":
                return (self._callout(element),)
        assert token.type == "block_placeholder", token.type
        expression = _inside(token.meta["source"])
        if call := parse_call(expression, self.draft.calls.names):
            return self.place(call)
        raise error("a block stands alone between its `{{ }}`", expression.span)

    def _paragraph(self, element: Element) -> t.Blocks:
        tokens = element.children[0].token.children or []
        if len(tokens) == 1 and tokens[0].type == "image":
            title = Source(str(tokens[0].attrs.get("title", "")), element.span)
            return (t.Figure(read_image(tokens[0], self), self.line(title)),)
        inlines = self.inlines(element)
        return (t.Paragraph(inlines),) if inlines else ()

    def title(self, heading: Element) -> tuple[t.Inlines, t.Blocks]:
        """A heading's words, and its index marks, which must not repeat in the contents."""
        inlines = self.inlines(heading)
        marks = tuple(node for node in inlines if isinstance(node, t.Anchor))
        words = join_texts((node for node in inlines if not isinstance(node, t.Anchor)), trim=True)
        if not heading.children[0].token.content:
            raise error("this heading is empty", heading.span, "write its words after the `#`")
        return words, (t.Paragraph(marks),) if marks else ()

    def _heading(self, element: Element) -> t.Blocks:
        written = int(element.token.tag[1])
        if written == 1:
            hint = "use `##` for a heading here"
            raise error("a chapter cannot start inside something else", element.span, hint)
        words, marks = self.title(element)
        anchor = self.draft.places.add(
            t.plain_text(words), Rank.HEADING, self.file, element.span, element.token.meta.get("id")
        )
        return (t.Heading(self.draft.heading_level(written), words, anchor), *marks)

    def _items(self, element: Element) -> t.Items:
        ticks = [item.token.meta.get("checked") for item in element.children]
        items = [self._nested(item) for item in element.children]
        numbered = element.token.type == "ordered_list_open"
        if not numbered and all(tick is False for tick in ticks):
            return t.Items("check", tuple(items))
        for at, tick in enumerate(ticks):
            if tick is not None:
                box, item = (t.Boxes(1, int(tick)), t.Text(" ")), items[at]
                first = item[0].children if item and isinstance(item[0], t.Paragraph) else ()
                items[at] = (t.Paragraph((*box, *first)), *item[bool(first) :])
        start = int(element.token.attrs.get("start", 1))
        return t.Items("number" if numbered else "bullet", tuple(items), start)

    def _table(self, element: Element) -> t.Table:
        head, *body = (row.children for part in element.children for row in part.children)
        for span in element.token.meta["overfull"]:
            message = f"this row has more cells than the {len(head)} of the table's header"
            self.problems.error(message, span, "add a heading, or write `\\|` for a bar in a cell")
        styles = (str(cell.token.attrs.get("style", ":left")) for cell in head)
        return t.Table(
            tuple(map(self.inlines, head)),
            tuple(tuple(map(self.inlines, row)) for row in body),
            tuple(cast(t.Align, style.partition(":")[2]) for style in styles),
            span=element.span,
        )

    def _definitions(self, element: Element) -> t.Blocks:
        terms: list[tuple[Element, list[t.Block]]] = []
        for child in element.children:
            if child.token.type == "dt_open":
                terms.append((child, []))
            else:
                terms[-1][1].extend(self._nested(child))
        definitions = []
        for term, meaning in terms:
            words = self.inlines(term)
            title = t.plain_text(words)
            if not words:
                raise error("this definition has no term", term.span, "write it on the line above")
            anchor = self.draft.places.add(title, Rank.TERM, self.file, term.span)
            definitions.append(t.Definition(words, tuple(meaning), anchor))
            self.draft.index(anchor, title)
            self.draft.terms.append(definitions[-1])
        return tuple(definitions)

    def _callout(self, element: Element) -> t.Box:
        if element.token.type == "alert_open":
            kind, title = element.token.info.lower(), Source("")
            element = Element(element.token, element.children[1:])
        else:
            opening: Source = element.token.meta["source"]
            word = opening.split()[0]
            kind, title = word.lower().rstrip(":"), opening.part(len(word), len(opening))
            if kind not in _CALLOUTS:
                hint = suggest(kind, [*_CALLOUTS, "when"])
                raise error(f"there is no callout `{word}`", element.span, hint)
        heading = self.line(title) or (t.Text(self.draft.words[kind]),)
        return t.Box(_CALLOUTS[kind], heading, self._nested(element))


def _inside(placeholder: Source) -> Source:
    if len(placeholder) == 2:
        hint = "close it with `}}`, or write `\\{{` to print two braces"
        raise error("this `{{` is never closed", placeholder.span, hint)
    inner = placeholder[2:-2]
    if not inner.strip():
        hint = "name a value, as in `{{ health.max }}`"
        raise error("there is nothing between these braces", placeholder.span, hint)
    return placeholder.part(2 + len(inner) - len(inner.lstrip()), 2 + len(inner.rstrip()))
