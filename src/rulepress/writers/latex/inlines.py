"""What stands within a line."""

import re
from collections.abc import Callable
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from rulepress.document import tree as t
from rulepress.writers.drawing import draw_die
from rulepress.writers.latex.characters import LONGEST_RUN, Characters
from rulepress.writers.latex.images import Pictures
from rulepress.writers.latex.tikz import CURRENT_COLOUR, to_tikz

_STYLES = {"emphasis": "emph", "strong": "textbf"}
_STRUCK_PIECE = re.compile(rf"(\s+)|\S{{1,{LONGEST_RUN // 2}}}")


class _Within(Struct, frozen=True):
    link: bool = False
    strike: bool = False


_PLAIN = _Within()


class InlineWriter:
    def __init__(
        self, characters: Characters, pictures: Pictures, note: Callable[[t.Blocks], str]
    ) -> None:
        self._escape = characters.escape
        self._pictures = pictures
        self._note = note
        self._dice: set[t.Die] = set()

    def __call__(self, inlines: t.Inlines, within: _Within = _PLAIN) -> str:
        parts: list[str] = []
        for node in inlines:
            tex = self._inline(node, within)
            # Two texts must not join into one ligature.
            if parts and tex[:1] in "-<>,‘’" and parts[-1][-1:] in "-<>,‘’!?–":
                parts.append("{}")
            if tex:
                parts.append(tex)
        return "".join(parts)

    def die(self, die: t.Die) -> str:
        self._dice.add(die)
        return rf"\die{{{die.sides}}}{{{die.face}}}"

    def dice_definitions(self) -> list[str]:
        return [
            rf"\DefineDie{{{die.sides}}}{{{die.face}}}"
            f"{{{to_tikz(draw_die(die, colour=CURRENT_COLOUR), 'drawing', self._escape)}}}"
            for die in sorted(self._dice, key=lambda die: (die.sides, die.face))
        ]

    def _inline(self, node: t.Inline, within: _Within) -> str:
        match node:
            case t.Text():
                return self._text(node.text, within)
            case t.Code():
                return rf"\code{{{self._text(node.text, within)}}}"
            case t.Styled(style="strike"):
                return self(node.children, replace(within, strike=True))
            case t.Styled():
                short = len(t.plain_text(node.children)) <= LONGEST_RUN
                macro = _STYLES.get(node.style) or ("badge" if short else "longbadge")
                return rf"\{macro}{{{self(node.children, within)}}}"
            case t.Link() | t.Ref():
                return self._link(node, within)
            case t.LineBreak():
                return r"\br "
            case t.Anchor():
                return anchor(node.anchor)
            case t.Footnote():
                return self._note(node.children)
            case t.Die():
                return self.die(node)
            case t.Boxes():
                return rf"\boxes{{{node.count}}}{{{node.filled}}}"
            case t.Image():
                return rf"\inlineimage{{{self._pictures.get(node.path).file}}}"

    def _text(self, text: str, within: _Within) -> str:
        if not within.strike:
            return self._escape(text)
        pieces = (
            r"\strikespace " if piece[1] else rf"\strike{{{self._escape(piece[0])}}}"
            for piece in _STRUCK_PIECE.finditer(text)
        )
        return "".join(pieces).replace(r"}\strike{", r"}\wb \strike{")

    def _link(self, node: t.Link | t.Ref, within: _Within) -> str:
        text = self(node.children, replace(within, link=True))
        if within.link:
            return text
        if isinstance(node, t.Ref):
            return rf"\{'xrefpage' if node.page else 'xref'}{{{label(node.target)}}}{{{text}}}"
        url = quote(node.url, safe="%/:?#[]@!&()*+,;=", errors="replace")
        url = re.sub(r"[%#&_~]", r"\\\g<0>", url)
        return rf"\weblink{{{url}}}{{{text}}}"


def anchor(name: str) -> str:
    return rf"\anchor{{{label(name)}}}" if name else ""


def label(name: str) -> str:
    return re.sub(r"[^a-z0-9-]", lambda odd: f".{ord(odd[0])}.", name)
