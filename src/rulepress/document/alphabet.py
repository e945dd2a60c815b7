"""The order of the glossary and the index."""

import re
import unicodedata
from functools import lru_cache


@lru_cache(maxsize=8192)
def alphabetical(term: str) -> tuple[str, str]:
    """Without regard to case, accents or opening marks, and with 2 before 10."""
    letters = unicodedata.normalize("NFKD", term.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), re.sub(r"^\W+", "", bare)), term


def initial(term: str) -> str:
    """The letter that the index files a term under; empty if it starts with none."""
    letter = alphabetical(term)[0][:1]
    return letter.upper() if letter.isalpha() else ""
