"""What an output folder remembers: which files are ours, and what they were made from."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any

from rulepress.diagnostics import Problem, Span
from rulepress.pipeline.fingerprints import Digests

FORMAT = 1


@dataclass(frozen=True)
class Part:
    """One call of a writer."""

    files: Digests
    #: The game's files that the writer itself read.
    reads: Digests


@dataclass(frozen=True)
class Verdict:
    """What verifying a game and reading its book found."""

    examples: int = 0
    claims: int = 0
    warnings: tuple[Problem, ...] = ()
    #: The game's folder as the warnings name it, which depends on where the command ran.
    place: str = ""


@dataclass(frozen=True)
class Outline:
    """All that a build needs of a book when none of its writers has to run."""

    #: The digests of what it was made from, and of what it says.
    key: str = ""
    digest: str = ""
    reads: Digests = field(default_factory=dict)
    title: str = ""
    words: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Record:
    """One output."""

    files: Digests
    #: The digest of the sources, the request and the tools; empty if it is not to be trusted.
    stamp: str = ""
    reads: Digests = field(default_factory=dict)
    #: By the digest of all that the call was given.
    parts: dict[str, Part] = field(default_factory=dict)
    verdict: Verdict = Verdict()
    outline: Outline = field(default_factory=Outline)


@dataclass(frozen=True)
class Manifest:
    outputs: dict[str, Record] = field(default_factory=dict)
    #: Paths and digests of the files of a build that was cut off while it put them in place.
    unfinished: tuple[tuple[str, str], ...] = ()

    def encode(self) -> bytes:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=1, sort_keys=True).encode()

    @staticmethod
    def decode(data: bytes) -> "Manifest":
        """A damaged or foreign manifest reads as empty: all is rebuilt and nothing is removed."""
        try:
            plain = json.loads(data)
            if plain["format"] != FORMAT:
                return Manifest()
            outputs = {name: _record(record) for name, record in plain["outputs"].items()}
            return Manifest(outputs, tuple((str(a), str(b)) for a, b in plain["unfinished"]))
        except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RuntimeError):
            return Manifest()


def _record(plain: Any) -> Record:
    parts = {
        key: Part(_digests(part["files"]), _digests(part["reads"]))
        for key, part in plain["parts"].items()
    }
    found = plain["verdict"]
    warnings = tuple(map(_warning, found["warnings"]))
    verdict = Verdict(int(found["examples"]), int(found["claims"]), warnings, str(found["place"]))
    files, reads = _digests(plain["files"]), _digests(plain["reads"])
    return Record(files, str(plain["stamp"]), reads, parts, verdict, _outline(plain["outline"]))


def _outline(plain: Any) -> Outline:
    key, digest, title = (str(plain[name]) for name in ("key", "digest", "title"))
    return Outline(key, digest, _digests(plain["reads"]), title, _digests(plain["words"]))


def _digests(plain: Any) -> Digests:
    return {path: str(value) for path, value in plain.items()}


def _warning(plain: Any) -> Problem:
    span = Span(str(plain["span"][0]), *map(int, plain["span"][1:])) if plain["span"] else None
    notes = tuple(map(str, plain["notes"]))
    return Problem(str(plain["message"]), span, str(plain["hint"]), "warning", notes)
