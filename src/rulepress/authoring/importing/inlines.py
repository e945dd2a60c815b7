"""From pandoc's inlines to Markdown in which the author's text stays text."""

import re
from collections.abc import Callable
from itertools import groupby
from urllib.parse import quote, unquote

from markdown_it import MarkdownIt
from msgspec import Struct, field

from rulepress.authoring.importing.document import Document
from rulepress.authoring.importing.pandoc import Node, plain, text
from rulepress.authoring.importing.pictures import Pictures
from rulepress.model.escaping import escape_line_starts, escape_words, one_line

_MARKS = {"Emph": "*", "Underline": "*", "Strong": "**", "Strikeout": "~~"}
_OUTWARD = re.compile(r"https?://[^/\s].*|mailto:.+", re.I)
_WIKI_SWITCH = re.compile(r"~~(?:DISCUSSION|NOTOC|NOCACHE)(?::\w+)?~~")
_RAISED = {
    "Superscript": str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"),
    "Subscript": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
}
_PARSER = MarkdownIt("commonmark", {"html": False}).enable("strikethrough").disable("text_join")


def fence(code: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", code))])


class Inlines(Struct):
    document: Document
    pictures: Pictures
    #: Gives the address in the book of a link's target in the document, if it has one.
    locate: Callable[[str], str | None]
    #: The blocks of each footnote that the current chapter has met.
    notes: list[list[Node]] = field(default_factory=list)
    in_note: bool = False
    _styled: bool = True
    _within: frozenset[str] = frozenset()

    def paragraph(self, nodes: list[Node]) -> str:
        lines = filter(None, (line.strip() for line in self._checked(nodes).split("\n")))
        return escape_line_starts("\\\n".join(lines))

    def line(self, nodes: list[Node]) -> str:
        """For a heading or a cell, which cannot break."""
        return re.sub(r"[ \n]+", " ", self._checked(nodes)).strip()

    def _checked(self, nodes: list[Node]) -> str:
        """Markdown cannot mark every stretch of text. Plain words are better than stray stars."""
        notes = len(self.notes)
        written = self._write(nodes)
        if "*" in written or "~~" in written:
            tokens = _PARSER.parseInline(written)[0].children or []
            if any(token.type == "text" and re.search(r"\*|~~", token.content) for token in tokens):
                del self.notes[notes:]
                self._styled = False
                written = self._write(nodes)
                self._styled = True
        return written

    def _write(self, nodes: list[Node]) -> str:
        parts: list[str] = []
        for kind, run in groupby(nodes, lambda node: "Str" if node["t"] == "Space" else node["t"]):
            if kind == "Str":
                pieces = [self._words("".join(node.get("c", " ") for node in run))]
            elif kind in _MARKS:
                pieces = [self._marked(_MARKS[kind], [inner for n in run for inner in n["c"]])]
            elif kind == "Code":
                code = one_line("".join(node["c"][1] for node in run))
                marks, pad = fence(code, 1), " " * ("`" in code)
                pieces = [f"{marks}{pad}{code}{pad}{marks}" if code else ""]
            else:
                pieces = list(map(self._one, run))
            for piece in filter(None, pieces):
                if parts and piece[0] == "[" and parts[-1][-1] in "!^":
                    parts[-1] = f"{parts[-1][:-1]}\\{parts[-1][-1]}"
                if parts and piece[0] in "(:" and re.fullmatch(r"\[\^\d+\]", parts[-1]):
                    piece = f"\\{piece}"
                parts.append(piece)
        return "".join(parts)

    def _words(self, words: str) -> str:
        if self.document.kind == "dokuwiki":
            for switch in _WIKI_SWITCH.findall(words):
                message = f"`{switch}` steers a wiki, and was left out"
                self.document.problems.warn(message, self.document.span, "a book has no use for it")
                words = words.replace(switch, "")
        return escape_words(words)

    def _inside(self, what: str, nodes: list[Node]) -> str:
        outside, self._within = self._within, self._within | {what}
        written = self._write(nodes)
        self._within = outside
        return written

    def _marked(self, mark: str, nodes: list[Node]) -> str:
        written = self._inside(mark, nodes)
        if mark in self._within or not self._styled or not (core := written.strip()):
            return written
        return written.replace(core, f"{mark}{core}{mark}", 1)

    def _one(self, node: Node) -> str:
        content = node.get("c", [])
        match node["t"]:
            case "SoftBreak":
                return " "
            case "LineBreak":
                return "\n"
            case "SmallCaps":
                return self._write(content)
            case "Superscript" | "Subscript":
                if (words := plain(content)).isdecimal():
                    return words.translate(_RAISED[node["t"]])
                return self._write(content)
            case "Quoted":
                marks = "“”" if content[0]["t"] == "DoubleQuote" else "‘’"
                return f"{marks[0]}{self._write(content[1])}{marks[1]}"
            case "Span" | "Cite":
                return self._write(content[1])
            case "Link":
                return self._link(content[1], *content[2])
            case "Image":
                return self.image(plain(content[1]), *content[2])
            case "Note" if self.in_note or "link" in self._within:
                return escape_words(f" ({plain(content)})")
            case "Note":
                self.notes.append(content)
                return f"[^{len(self.notes)}]"
            case "RawInline":
                return self.raw(content[1])
        return escape_words(plain(node))

    def raw(self, markup: str) -> str:
        if re.fullmatch(r"<br\s*/?>", markup, re.I):
            return "\n"
        if re.fullmatch(r"<img\s[^<>]*>\s*", markup, re.I):
            given = dict(re.findall(r"""(\w+)=["']([^"']*)""", markup))
            return self.image(given.get("alt", ""), given.get("src", ""), given.get("title", ""))
        hint = "a book prints it as it is typed: search the chapters for `\\<`"
        self.document.problems.warn("HTML was kept as text", self.document.span, hint)
        return escape_words(" ".join(markup.split()))

    def _link(self, label: list[Node], target: str, title: str) -> str:
        words = self._inside("link", label)
        if _OUTWARD.fullmatch(target):
            address: str | None = quote(target, safe="%/:?#@!$&'*+,;=~")
        elif not (address := self.locate(unquote(target))):
            message = f"the link to `{unquote(target)}` leads out of the document"
            self.document.problems.warn(message, self.document.span, "its words were kept as text")
        after = escape_words(f" ({title})") if title else ""
        if not address or "link" in self._within:
            return (words or escape_words(target)) + after
        return f"[{words}]({address}){after}"

    def image(self, words: str, address: str, caption: str) -> str:
        if path := self.pictures.carry(address):
            # A caption is read as Markdown once its own escapes are undone.
            title = re.sub(r'[\\"&]', r"\\\g<0>", escape_words(caption))
            return (
                f'![{escape_words(words)}](../{path} "{title}")'
                if title
                else f"![{escape_words(words)}](../{path})"
            )
        named = dict.fromkeys(filter(None, (words, caption, unquote(address).strip("/ ")[:200])))
        marks = ("{{", "}}") if self.document.kind == "dokuwiki" else ("[", "]")
        return self._write([text(f"{marks[0]}{', '.join(named)}{marks[1]}")])
