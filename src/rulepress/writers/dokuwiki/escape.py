"""Keeping text as text. DokuWiki has no escape character, only spans that it leaves alone."""

import re

_HAZARD = re.compile(
    r"""
      \*\* | // | __ | '' | \[\[ | \{\{ | \(\( | \)\) | \\\\ | %% | ~~ | ==  # markup
    | [|^] | ::: | <\S | \A[>\]]                # cells, tags, a quote, the end of a link
    | -- | [-=>]> | \.\.\. | \((?:c|r|tm)\) | " | \d[xX]\d                   # typography
    | [:;]-\S | 8-[)oO] | =\) | \bm\( | :[?!]: | \b(?:LOL|FIXME|DELETEME)\b  # smileys
    | :// | \b(?i:www?|ftp?)\.                                               # addresses
    """,
    re.ASCII | re.VERBOSE,
)
_SPACES = re.compile(r"\s+", re.ASCII)
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")
# A label ends at `]]`, and one wholly in double braces is taken for a picture.
_LABEL_CUTS = re.compile(r"(?<=\])(?=\])|(?<=\{)(?=\{)")
_TITLE_ENDS = re.compile(r"\}(?=\}|\Z)")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


def one_line(text: str) -> str:
    return printable(_SPACES.sub(" ", text))


def escape(text: str, following: str = "", *, whole: bool = False) -> str:
    """Protect the words that DokuWiki would alter, or with `whole`, all of them if any.

    `following` is the markup that comes next, which a word's last characters could run into.
    """
    if not _is_hazard(text, following):
        return text
    if whole:
        return _protect(text)
    *words, last = text.split(" ")
    safe = [_protect(word) if _is_hazard(word) else word for word in words]
    return " ".join([*safe, _protect(last) if _is_hazard(last, following) else last])


def _is_hazard(text: str, following: str = "") -> bool:
    found = _HAZARD.search(text + following[:2])
    return found is not None and found.start() < len(text)


def _protect(text: str) -> str:
    if "%%" not in text and not text.endswith("%"):
        return f"%%{text}%%"
    return "<nowiki>" + text.replace("</nowiki>", "<</nowiki><nowiki>/nowiki>") + "</nowiki>"


def link(target: str, label: str) -> str:
    """A label cannot be protected, so one that would end early becomes several links."""
    if not label.strip(" "):
        return label
    pieces = _LABEL_CUTS.split(label)
    return "".join(f"[[{target}|{piece}]]" for piece in pieces)


def embed(source: str, title: str) -> str:
    """A picture or a file. A title has no escapes: a brace that would end it gets a space."""
    # To PHP, a bare 0 is no title at all.
    title = "0 " if title == "0" else _TITLE_ENDS.sub("} ", one_line(title))
    return "{{" + f"{source}|{title}" + "}}"
