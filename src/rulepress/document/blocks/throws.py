"""A throw of the dice, drawn."""

from itertools import accumulate

from rulepress.document import tree as t
from rulepress.document.compose import line, separated
from rulepress.language.dice import Dice, Face, Throw
from rulepress.language.ranges import signed

_NBSP = "\xa0"


def known_faces(dice: Dice, throw: Throw) -> tuple[Face, ...]:
    """The faces, if they are stated or the total leaves no doubt."""
    if throw.shown or len(dice.terms) != 1:
        return throw.shown
    term = dice.terms[0]
    if term.successes is not None or term.explodes or term.scale != 1:
        return ()
    values = throw.pool or ((throw.total - dice.bonus,) if term.amount == 1 else ())
    return tuple(Face(value, len(term.faces)) for value in values)


def drawn_faces(faces: tuple[Face, ...], dice: Dice) -> t.Inlines:
    """The faces as a sum that a reader can check, with the signs and the bonus of the dice."""
    signs: dict[int, str] = {}
    if len(faces) == dice.size:
        starts = accumulate((term.amount for term in dice.terms), initial=0)
        for start, term in zip(starts, dice.terms, strict=False):
            factor = f"{abs(term.scale)} × " if abs(term.scale) != 1 else ""
            signs[start] = ("−\xa0" if term.scale < 0 else "+\xa0" if start else "") + factor
    pictures = (line(signs.get(at, ""), _picture(face, dice)) for at, face in enumerate(faces))
    bonus = f"{'−' if dice.bonus < 0 else '+'}{_NBSP}{abs(dice.bonus)}" if dice.bonus else ""
    # A handful of dice stays on one line.
    return separated((*pictures, bonus), _NBSP if len(faces) <= 4 else " ")


def _picture(face: Face, dice: Dice) -> t.Inlines:
    numbered = any(term.faces == range(1, face.sides + 1) for term in dice.terms)
    picture = line(t.Die(face.value, face.sides) if numbered else f"[{signed(face.value)}]")
    return picture if face.kept else line("(", picture, ")")
