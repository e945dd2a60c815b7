"""Why a rule line cannot be read, in the words of someone who is no programmer."""

import re

_WORD = r"(?!(?:if|elif|else|for|while|in|is|and|or|not)\b)[^\W\d]\w*"
_ROUND_UP = "`a // b` rounds down, and `(a + b - 1) // b` rounds up"
#: A pattern, whose group marks the fault, with a message and a hint. The first that fits is given.
_SLIPS = (
    (r"([“”‘’„])", "curly quotes cannot be used in a rule", 'type straight quotes: "like this"'),
    (r"([≤≥≠]|=[<>])", "this sign cannot be used in a rule", "write `<=`, `>=` or `!=`"),
    (r"(\{\{)", "`{{ }}` belongs in text, not in a rule", "write the name without braces"),
    (r"(&&|\|\|)", "this sign cannot be used in a rule", "write `and` or `or`"),
    (r"(!)(?<![\d%]!)(?=[\w(])", "this sign cannot be used in a rule", "write `not`"),
    (r"(?<![\w.])(0\d+)", "a number in a rule cannot start with 0", "leave out the zero"),
    (r"\d ?(%)\s*(?:$|[:,)])", "a number in a rule has no `%`", "write the number alone"),
    (r"[\w\]](\+\+|--)\s*(?:$|;)", "rules have no such operator", "write `+= 1` or `-= 1`"),
    (r"\b(else +if|elseif|elsif)\b", "rules spell this `elif`", "as in `elif hp < 3:`"),
    (r"\bif\b.*\b(then)\b", "rules have no `then`", "write a colon, as in `if hp < 3: hp += 1`"),
    (
        r"(?<![\w.])(\d++[dD]\d++(?![kK][hHlL]?\d+\b)[^\W\d]\w*)",
        "these dice cannot be read",
        "keep the highest with `4d6kh3` or the lowest with `2d20kl1`, and explode with `3d6!`",
    ),
    (r"\b(roll) +\d*[dD]", "`roll` needs brackets", "as in `roll(2d6)`"),
    (r"^\s*(repeat)\b", "rules have no `repeat`", "for twice, write `for i in range(2):`"),
    (
        rf"(\)d\d+|(?<=[(=]) *(?!roll\b){_WORD} +d\d+)\b",
        "the number before `d` must be written in digits",
        "for a number of dice that is worked out, write `dice(n, 6)`",
    ),
    (
        r"^\s*(?:if|elif|while)\b[^:]*?[^=!<>+\-](=)(?!=)[^:]*:",
        "`=` sets a value, and this compares two",
        "to compare two values, write `==`",
    ),
    (
        r"^\s*(else|(?:if|elif|while|for)\b[^:=]*(?:[=!<>]=[^:=]*)*)\s*$",
        "this line needs a colon at its end",
        "as in `if hp < 3:` and `else:`",
    ),
)
_SPACED_NAME = rf"(?:^\s*|[\[(,]|[-+=<>] *)({_WORD}(?: {_WORD}){{1,3}})(?=[\[\])]| *[-+<>=])"

#: For functions that authors know from elsewhere.
FUNCTION_HINTS = dict.fromkeys(("ceil", "floor", "round", "int", "half"), _ROUND_UP)
FUNCTION_HINTS |= dict.fromkeys(("random", "rand", "randint"), "roll dice, as in `roll(d20)`")
DIVISION_HINT = f"write `//`: {_ROUND_UP}"


def find_slip(line: str) -> tuple[re.Match[str], str, str] | None:
    """The line's strings and comments must be blanked."""
    for pattern, message, hint in _SLIPS:
        if found := re.search(pattern, line):
            return found, message, hint
    if found := re.search(_SPACED_NAME, line):
        joined, quoted = found[1].replace(" ", "_"), f'"{found[1]}"'
        in_brackets = line[: found.start(1)].endswith("[")
        hint = f"put it in quotes: `{quoted}`" if in_brackets else f"write `{joined}`"
        return found, "a name in a rule cannot have a space", hint
    return None
