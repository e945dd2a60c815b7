"""From pandoc's blocks to a chapter's Markdown."""

from textwrap import indent

from msgspec import Struct

from rulepress.authoring.importing.inlines import Inlines, fence
from rulepress.authoring.importing.pandoc import Node, plain, text, walk
from rulepress.authoring.importing.tables import Lifted, as_markdown, grid_of
from rulepress.model.escaping import escape_words

#: Lists and quotes that lie deeper are set flat, to stay within what a book can nest.
_MAX_DEPTH = 8
_CALLOUTS = ("note", "tip", "warning", "important", "caution")


class Blocks(Struct):
    inlines: Inlines
    lifted: Lifted
    #: The level of the headings that start chapters.
    top: int
    _heading: str = ""

    def chapter(self, title: list[Node], blocks: list[Node]) -> str:
        inlines = self.inlines
        inlines.notes.clear()
        # A chapter's title cannot have a footnote, so the mark goes below it.
        notes = [node for node in title if node["t"] == "Note"]
        title = [node for node in title if node["t"] != "Note"]
        parts = [self._title(1, title), inlines.paragraph(notes), self.write(blocks)]
        inlines.in_note = True
        for number, note in enumerate(inlines.notes, 1):
            parts.append(_hanging(f"[^{number}]: ", self.write(note, 1) or "…", 4))
        inlines.in_note = False
        return "\n\n".join(filter(None, parts)) + "\n"

    def write(self, blocks: list[Node], depth: int = 0) -> str:
        return "\n\n".join(filter(None, (self._block(block, depth) for block in blocks)))

    def _title(self, level: int, words: list[Node]) -> str:
        line = self.inlines.line(words)
        self._heading = plain([node for node in words if node["t"] != "Note"])
        line = f"{line[:-1]}\\#" if line.endswith("#") else line
        return line and f"{'#' * level} {line}"

    def _block(self, block: Node, depth: int) -> str:
        content = block.get("c", [])
        match block["t"]:
            case "Para" | "Plain":
                return self.inlines.paragraph(content)
            case "LineBlock":
                broken = [node for line in content for node in (*line, {"t": "LineBreak"})]
                return self.inlines.paragraph(broken)
            case "Header":
                return self._title(min(6, max(2, content[0] - self.top + 1)), content[2])
            case "CodeBlock":
                marks = fence(content[1], 3)
                return f"{marks}\n{content[1].strip(chr(10))}\n{marks}"
            case "RawBlock":
                return self.inlines.paragraph([{"t": "RawInline", "c": content}])
            case "HorizontalRule":
                return "* * *"
            case "BlockQuote":
                quoted = self.write(content, depth + 1)
                return quoted if depth >= _MAX_DEPTH else indent(quoted, "> ", lambda _: True)
            case "BulletList":
                return self._items(["- "] * len(content), content, depth)
            case "OrderedList":
                start, items = content[0][0], content[1]
                return self._items([f"{start + at}. " for at in range(len(items))], items, depth)
            case "DefinitionList":
                return "\n\n".join(self._definition(*entry, depth=depth) for entry in content)
            case "Table":
                return self._table(block)
            case "Figure":
                return self._figure(content[2], content[1][1], depth)
            case "Div" if content[0][1] and content[0][1][0] in _CALLOUTS:
                body = [
                    one for one in content[1] if one["t"] != "Div" or one["c"][0][1] != ["title"]
                ]
                return f"::: {content[0][1][0]}\n{self.write(body, depth + 1)}\n:::"
            case "Div":
                return self.write(content[1], depth)
        return self.inlines.paragraph([text(plain(block))])

    def _items(self, marks: list[str], items: list[list[Node]], depth: int) -> str:
        written = [self.write(item, depth + 1) for item in items]
        if depth >= _MAX_DEPTH:
            return "\n\n".join(written)
        written = [f"[ ]{item[1:]}" if item.startswith("☐ ") else item for item in written]
        return "\n".join(_hanging(m, item, len(m)) for m, item in zip(marks, written, strict=True))

    def _definition(self, term: list[Node], meanings: list[list[Node]], *, depth: int) -> str:
        lines = (_hanging(": ", self.write(meaning, depth + 1), 2) for meaning in meanings)
        return "\n".join([self.inlines.paragraph(term), *lines])

    def _figure(self, body: list[Node], caption: list[Node], depth: int) -> str:
        images = [node["c"] for node in walk(body) if node["t"] == "Image"]
        if len(images) == 1 and plain(body) == plain(images[0]):
            return self.inlines.image(plain(body), images[0][2][0], plain(caption))
        return self.write(body + caption, depth)

    def _table(self, table: Node) -> str:
        grid, caption = grid_of(table), table["c"][1][1]
        cells = [[self.inlines.line(_flat(cell)) for cell in row] for row in grid]
        title = self.inlines.line(_flat(caption))
        bound = any(node["t"] == "Note" for node in walk(caption))
        if not bound and (
            name := self.lifted.lift(grid, cells, title or escape_words(self._heading))
        ):
            # Without a caption of its own, its title would only repeat the heading above it.
            return f"{{{{ table({name}) }}}}" if title else f'{{{{ table({name}, title="") }}}}'
        return "\n\n".join(filter(None, (self.write(caption), as_markdown(table, cells))))


def _hanging(mark: str, body: str, width: int) -> str:
    return (mark + indent(body, " " * width)[width:]).rstrip()


def _flat(content: object) -> list[Node]:
    """Blocks as one run of inlines, for a cell."""
    if isinstance(content, list):
        return [node for item in content for node in _flat(item)]
    if not isinstance(content, dict):
        return []
    match content["t"]:
        case "Para" | "Plain":
            return [*content["c"], text(" ")]
        case "Header":
            return [*content["c"][2], text(" ")]
        case "BulletList":
            return [node for item in content["c"] for node in (text("• "), *_flat(item))]
        case "OrderedList":
            items = enumerate(content["c"][1], content["c"][0][0])
            return [node for at, item in items for node in (text(f"{at}. "), *_flat(item))]
        case "Table" | "BlockQuote" | "Div" | "Figure":
            return _flat(content["c"])
    return [text(f"{plain(content)} ")]
