"""From inline tokens to inline nodes."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal
from urllib.parse import unquote

from markdown_it.token import Token

from rulepress.diagnostics import Source, Span, error
from rulepress.document import tree as t
from rulepress.document.compose import join_texts
from rulepress.document.markdown.syntax import MAX_DEPTH, too_deep
from rulepress.model.folder import MARKDOWN
lazy from rulepress.document.markdown.reader import Reader

_STYLES: dict[str, Literal["emphasis", "strong", "strike"]] = {
    "em_open": "emphasis",
    "strong_open": "strong",
    "s_open": "strike",
}
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.I)
_OUTWARD = re.compile(r"https?://[^/\s]\S*|mailto:\S+", re.I)
_SPECIAL = re.compile(r"([⚀-⚅])\ufe0e?|(https?://[^\s<>“”„«»]*[\w/#=])")
_TYPED = re.compile(
    r"(?<!-)---(?!-)|(?<=\s)--(?=\s)|(?<=[^-\s!])--(?=[^-\s>])|(?<!\.)\.\.\.(?!\.)"
    r"|(?<=[\s(])-(?=\d)"
)
_PRINTED = {"---": "—", "--": "–", "...": "…", "-": "−"}


def text_nodes(text: str, span: Span | None, before: str = " ") -> Iterator[t.Inline]:
    """Text with its dashes set, its dice drawn and its web addresses linked."""
    start = 0
    specials = _SPECIAL.finditer(text) if "://" in text or not text.isascii() else ()
    for found in (*specials, None):
        plain = text[start : found.start() if found else None]
        if "-" in plain or "..." in plain:
            # The neighbours decide whether a hyphen is a dash or a minus.
            plain = _TYPED.sub(lambda typed: _PRINTED[typed[0]], f"{before}{plain} ")[1:-1]
        if plain:
            yield t.Text(plain, span)
        if found:
            start, before = found.end(), "x"
            if found[1]:
                yield t.Die(ord(found[1]) - ord("⚀") + 1)
            else:
                yield t.Link(found[2], (t.Text(found[2], span),))


def read_inlines(tokens: Sequence[Token], reader: Reader) -> t.Inlines:
    nodes: list[t.Inline] = []
    stack: list[tuple[Token, list[t.Inline]]] = []
    for token in tokens:
        span = token.meta.get("span")
        if token.type == "text" and not token.content:
            continue
        if token.type == "text":
            spaced = not nodes or (isinstance(nodes[-1], t.Text) and nodes[-1].text[-1:] == " ")
            nodes += text_nodes(token.content, span, " " if spaced else "x")
        elif token.type == "softbreak":
            nodes.append(t.Text(" ", span))
        elif token.nesting > 0:
            if len(stack) == MAX_DEPTH:
                raise too_deep(span)
            stack.append((token, nodes))
            nodes = []
        else:
            # A problem in one link or value should not hide the next.
            with reader.problems.collect():
                if token.nesting < 0:
                    inner, (opening, nodes) = join_texts(nodes), stack.pop()
                    nodes.append(_wrapped(opening, inner, reader))
                else:
                    nodes += _leaf(token, span, reader)
    return join_texts(nodes)


def _wrapped(opening: Token, inner: t.Inlines, reader: Reader) -> t.Inline:
    if opening.type in _STYLES:
        return t.Styled(_STYLES[opening.type], inner)
    address, span = str(opening.attrs["href"]), opening.meta.get("span")
    inner = join_texts(
        part for node in inner for part in (node.children if isinstance(node, t.Link) else (node,))
    )
    if any(isinstance(node, (t.Ref, t.Footnote)) for node in t.walk(inner)):
        raise error("a link cannot hold another link or a footnote", span, "move it outside")
    if opening.attrs.get("title"):
        hint = "put it in the link's text or in a footnote"
        reader.problems.warn("a book has no place for a link's hover title", span, hint)
    if _OUTWARD.fullmatch(address):
        return t.Link(address, inner or (t.Text(address, span),))
    path, _, anchor = map(unquote, address.partition("#"))
    if _SCHEME.match(address) or not (path.lower().endswith(MARKDOWN) or (anchor and not path)):
        raise error(
            f"a book cannot link to `{unquote(address)[:80]}`",
            span,
            "a link starts with `https://`, `http://`, `mailto:` or `#`, or names a `.md` chapter",
        )
    return reader.draft.places.link(reader.file, path, anchor, inner, span)


def _leaf(token: Token, span: Span | None, reader: Reader) -> t.Inlines:
    match token.type:
        case "code_inline":
            return (t.Code(token.content),)
        case "hardbreak":
            return (t.LineBreak(),)
        case "placeholder":
            return reader.value(Source(token.markup, span))
        case "footnote_ref":
            return (reader.footnote(token),)
        case "image":
            return (read_image(token, reader),)
    return (t.Text(token.content, span),)


def read_image(token: Token, reader: Reader) -> t.Image:
    address, span = unquote(str(token.attrs["src"])), token.meta.get("span")
    if _SCHEME.match(address):
        hint = "save the picture in the game's folder and give its path from there"
        raise error("a picture must be a file of this game", span, hint)
    path = reader.draft.add_image(address, span, beside=reader.file)
    with reader.deeper(span):
        alt = t.plain_text(read_inlines(token.children or (), reader))
    title = t.plain_text(reader.line(Source(str(token.attrs.get("title", "")), span)))
    return t.Image(path, alt or title or path.rpartition("/")[2].rpartition(".")[0])
