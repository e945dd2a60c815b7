"""Running pandoc, and looking through the tree that it gives."""

import json
import subprocess
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from shutil import which
from typing import Any

from rulepress.diagnostics import Span, error

#: An element of pandoc's tree: its type under `t`, and any content under `c`.
Node = dict[str, Any]

MAX_SECONDS = 60
MAX_MEMORY = "2048m"
_READERS = {
    "dokuwiki": "dokuwiki",
    "markdown": "gfm+definition_lists-emoji-tex_math_dollars-autolink_bare_uris",
    "word": "docx",
}


def find_pandoc() -> str:
    """The program of the `import` extra, or else one that is installed."""
    package = find_spec("pypandoc")
    bundled = Path(package.origin).with_name("files") if package and package.origin else None
    if program := (bundled and which("pandoc", path=bundled)) or which("pandoc"):
        return program
    hint = "install it with: pip install pypandoc_binary"
    raise error("importing needs pandoc, which is not installed", hint=hint)


def read_tree(data: bytes, kind: str, span: Span) -> Node:
    # The sandbox keeps pandoc from every file and from the network; it sees only its input.
    command = [find_pandoc(), "--sandbox", f"--from={_READERS[kind]}", "--to=json"]
    command += ["+RTS", f"-M{MAX_MEMORY}", "-RTS"]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=MAX_SECONDS)
    except subprocess.TimeoutExpired:
        message = f"reading this file takes longer than the limit of {MAX_SECONDS} seconds"
        raise error(message, span, "split it, and import each part into the same folder") from None
    if done.returncode:
        cause = " ".join(done.stderr.decode(errors="replace").split())[:300]
        hint = "check that it opens in its own program, and that `--format` suits it"
        raise error(f"pandoc cannot read this file: {cause}", span, hint)
    tree: Node = json.loads(done.stdout)
    if tree["pandoc-api-version"] < [1, 22]:
        raise error("this pandoc is too old", hint="run: pip install pypandoc_binary")
    return tree


def walk(content: Any) -> Iterator[Node]:
    if isinstance(content, dict):
        yield content
        yield from walk(content.get("c"))
    elif isinstance(content, list):
        for item in content:
            yield from walk(item)


def plain(content: Any) -> str:
    """The words, without their markup."""
    parts = []
    for node in walk(content):
        if node["t"] in ("Str", "MetaString"):
            parts.append(node["c"])
        elif node["t"] in ("Code", "CodeBlock", "Math", "RawInline", "RawBlock"):
            parts.append(node["c"][1])
        elif node["t"] in ("Space", "SoftBreak", "LineBreak", "Para", "Plain", "MetaInlines"):
            parts.append(" ")
    return " ".join("".join(parts).split())


def text(words: str) -> Node:
    return {"t": "Str", "c": words}
