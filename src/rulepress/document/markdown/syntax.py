"""What rulepress adds to CommonMark, as markdown-it rules."""

import re
from functools import cache, partial

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.footnote.index import footnote_ref
from msgspec import Struct

from rulepress.diagnostics import GameError, Span, error

MAX_DEPTH = 16
MAX_PLACEHOLDER_LINES = 30

_PLACEHOLDER = re.compile(r"""\{\{((?:"[^"\n]*+"|'[^'\n]*+'|\{[^{}]*+\}|[^{}])*+)\}\}""")
_CALLED = re.compile(r"\{\{\s*(\w+)\s*\(")
_FENCE = re.compile(r":{3,}[ \t]*(.*)")
_HEADING_ID = re.compile(r"\{#([^\s{}]+)\}$")
_FOOTNOTE_MARK = re.compile(r"\[\^[^\s\[\]]++\]")
_INTERRUPTS = ["paragraph", "reference", "blockquote", "list"]


class Dialect(Struct, frozen=True):
    #: Opening and closing double quotes, then single ones.
    quotes: tuple[str, ...]
    #: The calls that place a block when they stand alone on a line.
    blocks: frozenset[str]


def too_deep(span: Span | None) -> GameError:
    message = f"this is nested more than {MAX_DEPTH} levels deep, which is the limit"
    return error(message, span, "flatten the lists, quotes, callouts or emphasis")


def _line(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def _depth_guard(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    # Past its own limit markdown-it drops text without a word. A list takes two of its levels.
    if state.level > 2 * MAX_DEPTH + 2:
        raise too_deep(state.env["lines"].span(start, 0))
    return False


def _fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A `:::` line. Fences are paired later, so that those of one length can nest."""
    if not state.src.startswith(":::", state.bMarks[start] + state.tShift[start]):
        return False
    found = _FENCE.fullmatch(_line(state, start))
    if not found or state.is_code_block(start):
        return False
    if not silent:
        token = state.push("colons", "", 0)
        token.content, token.map = found[1], [start, start + 1]
        state.line = start + 1
    return True


def _block_placeholder(
    names: frozenset[str], state: StateBlock, start: int, end: int, silent: bool
) -> bool:
    called = _CALLED.match(state.src, state.bMarks[start] + state.tShift[start])
    if not called or called[1] not in names or state.is_code_block(start):
        return False
    lines = []
    for line in range(start, min(end, start + MAX_PLACEHOLDER_LINES)):
        lines.append(_line(state, line))
        if not lines[-1] or "}}" in lines[-1]:
            break
    if not (found := _PLACEHOLDER.fullmatch("\n".join(lines))):
        return False
    if not silent:
        token = state.push("block_placeholder", "", 0)
        token.content, token.map = found[0], [start, start + len(lines)]
        state.line = start + len(lines)
    return True


def _placeholder(state: StateInline, silent: bool) -> bool:
    if not state.src.startswith("{{", state.pos, state.posMax):
        return False
    found = _PLACEHOLDER.match(state.src, state.pos, state.posMax)
    written = found[0] if found else "{{"
    if not silent:
        token = state.push("placeholder", "", 0)
        # The rule for curly quotes reads `content`, and should see a word here.
        token.markup, token.content = written, "x"
    state.pos += len(written)
    return True


def _footnote_mark(state: StateInline, silent: bool) -> bool:
    """The plugin's own rule reads to the paragraph's end for each `[^` that is not closed."""
    closed = _FOOTNOTE_MARK.match(state.src, state.pos, state.posMax)
    return bool(closed) and footnote_ref(state, silent, always_match=True)


def _whole_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The usual table, but noting the rows whose last cells it would drop."""
    first = len(state.tokens)
    if not table(state, start, end, silent):
        return False
    if not silent:
        width = len(_cells(state, start))
        rows = range(start + 2, state.line)
        state.tokens[first].meta["overfull"] = [
            state.env["lines"].find(row, _line(state, row))
            for row in rows
            if any(map(str.strip, _cells(state, row)[width:]))
        ]
    return True


def _cells(state: StateBlock, line: int) -> list[str]:
    cells = escapedSplit(_line(state, line))
    return cells[(not cells[0]) : len(cells) - (not cells[-1])]


def _heading_ids(state: StateCore) -> None:
    for opening, inline in zip(state.tokens, state.tokens[1:], strict=False):
        if opening.type == "heading_open" and (found := _HEADING_ID.search(inline.content)):
            opening.meta["id"] = found[1]
            inline.content = inline.content[: found.start()].rstrip()


def _locate(state: StateCore) -> None:
    state.env["lines"].locate(state.tokens, state.env)


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Let every link through: the reader refuses the odd ones, and says why."""
        return True


@cache
def parser(dialect: Dialect) -> MarkdownIt:
    options = {
        "html": False,
        "typographer": True,
        "quotes": dialect.quotes,
        "tasklists": True,
        "alerts": True,
        "store_labels": True,
        "maxNesting": 2 * MAX_DEPTH + 8,
    }
    md = _Parser("commonmark", options).enable(["table", "strikethrough", "smartquotes"])
    # Escaped characters stay tokens of their own, out of reach of the typography.
    md.disable(["text_join", "html_block", "html_inline"])
    md.use(deflist_plugin).use(footnote_plugin, move_to_end=False)
    blocks = md.block.ruler
    blocks.at("table", _whole_table, {"alt": ["paragraph", "reference"]})
    blocks.before("table", "depth_guard", _depth_guard)
    blocks.before("table", "colons", _fence, {"alt": _INTERRUPTS})
    placeholder = partial(_block_placeholder, dialect.blocks)
    blocks.before("table", "placeholder", placeholder, {"alt": _INTERRUPTS})
    md.inline.ruler.after("text", "placeholder", _placeholder)
    md.inline.ruler.at("footnote_ref", _footnote_mark)
    md.core.ruler.after("block", "heading_ids", _heading_ids)
    md.core.ruler.after("inline", "locate", _locate)
    return md
