"""What an output folder remembers: which files are ours, and what they were made from."""

import json

from msgspec import Struct, convert, field, to_builtins

from rulepress.diagnostics import Problem
from rulepress.pipeline.fingerprints import Digests

FORMAT = 1


class Part(Struct, frozen=True):
    """One call of a writer."""

    files: Digests
    #: The game's files that the writer itself read.
    reads: Digests


class Verdict(Struct, frozen=True):
    """What verifying a game and reading its book found."""

    examples: int = 0
    claims: int = 0
    warnings: tuple[Problem, ...] = ()
    #: The game's folder as the warnings name it, which depends on where the command ran.
    place: str = ""


class Outline(Struct, frozen=True):
    """All that a build needs of a book when none of its writers has to run."""

    #: The digests of what it was made from, and of what it says.
    key: str = ""
    digest: str = ""
    reads: Digests = field(default_factory=dict)
    title: str = ""
    words: dict[str, str] = field(default_factory=dict)


class Record(Struct, frozen=True):
    """One output."""

    files: Digests
    #: The digest of the sources, the request and the tools; empty if it is not to be trusted.
    stamp: str = ""
    reads: Digests = field(default_factory=dict)
    #: By the digest of all that the call was given.
    parts: dict[str, Part] = field(default_factory=dict)
    verdict: Verdict = Verdict()
    outline: Outline = field(default_factory=Outline)


class Manifest(Struct, frozen=True):
    outputs: dict[str, Record] = field(default_factory=dict)
    #: Paths and digests of the files of a build that was cut off while it put them in place.
    unfinished: tuple[tuple[str, str], ...] = ()
    format: int = FORMAT

    def encode(self) -> bytes:
        return json.dumps(to_builtins(self), indent=1, sort_keys=True).encode()

    @staticmethod
    def decode(data: bytes) -> Manifest:
        """A damaged or foreign manifest reads as empty: all is rebuilt and nothing is removed."""
        try:
            plain = json.loads(data)
            return convert(plain, Manifest) if plain["format"] == FORMAT else Manifest()
        except ValueError, TypeError, LookupError, RecursionError:
            return Manifest()
