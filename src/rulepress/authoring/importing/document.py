"""The file that is imported: its tree, and any text that pandoc passed over."""

import html
import io
import json
import re
import zipfile
import zlib
from pathlib import Path
from urllib.parse import unquote

from rulepress.authoring.importing.pandoc import read_tree
from rulepress.diagnostics import Problems, Span, error, wrong_call
from rulepress.model.folder import MARKDOWN, MAX_FILE_BYTES, GameFolder

MAX_UNPACKED_BYTES = 4 * MAX_FILE_BYTES
_KINDS = {".txt": "dokuwiki", ".dokuwiki": "dokuwiki", ".wiki": "dokuwiki", ".docx": "word"}
_KINDS |= dict.fromkeys(MARKDOWN, "markdown")
_WORD = re.compile(r"[^\W\d_]{2,}")
#: Words that are markup: tags, entities, switches, link labels, the options of pictures and code.
_MARKUP = re.compile(
    r"</?(?:code|file|nowiki|del|su[bp]|html|php)\b[^<>\n]*>|&#?\w+;|~~NO(?:TOC|CACHE)~~"
    r"|\[[^\[\]\n]*\](?=:)|(?<=\])\[[^\[\]\n]*\]|\?[\w&]+(?=\s*[|}])|\[\[\w+>|\[!\w+\]",
    re.I,
)


class Document:
    def __init__(self, path: Path, kind: str | None, problems: Problems) -> None:
        self.path, self.problems, self.span = path, problems, Span(str(path))
        self.kind = kind or _KINDS.get(path.suffix.lower(), "")
        #: The files within a Word file.
        self.members: dict[str, bytes] = {}
        if not path.is_file():
            raise wrong_call(f"there is no file `{path}`", "name the file to import")
        if not self.kind:
            hint = "save it as .docx, .md or DokuWiki's .txt, or say which it is with `--format`"
            raise wrong_call(f"cannot tell what kind of file `{path}` is", hint)
        path = path.resolve() if path.is_symlink() else path
        self.folder = GameFolder(path.parent)
        if self.kind == "word":
            data = self.folder.read_bytes(path.name)
            self.lines = self._open_archive(data)
        else:
            source = self.folder.read_text(path.name)
            data, self.lines = source.encode(), source.split("\n")
        self.tree = read_tree(data, self.kind, self.span)

    def _open_archive(self, data: bytes) -> list[str]:
        """The paragraphs of a Word file."""
        try:
            archive = zipfile.ZipFile(io.BytesIO(data))
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                message = f"this unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MiB"
                raise error(message, self.span, "split it, or make its pictures smaller")
            self.members = {name: archive.read(name) for name in archive.namelist()}
        except zipfile.BadZipFile, zlib.error, RuntimeError, EOFError:
            hint = "save it again from Word as .docx, with no password"
            raise error("this is not a whole Word file", self.span, hint) from None
        body = self.members.get("word/document.xml", b"").decode(errors="replace")
        body = re.sub(r"<w:(?:tab|br|cr|noBreakHyphen|softHyphen)\b[^<>]*>", "<w:t> </w:t>", body)
        runs = (re.findall(r"<w:t(?: [^<>]*)?>([^<]*)", part) for part in body.split("</w:p>"))
        return [html.unescape("".join(texts)) for texts in runs]

    def passed_over(self) -> list[str]:
        """The lines with a word that is nowhere in the tree, such as a cell beyond the last."""
        tree = re.sub(r"\\[nt]", " ", json.dumps(self.tree, ensure_ascii=False))
        words = set(_WORD.findall(unquote(tree).casefold()))
        # Markup may split a word, as in `**S**trength`.
        joined = "".join(re.findall(r'"Str", "c": "((?:[^"\\]|\\.)*)"', tree)).casefold()
        lost = []
        for number, line in enumerate(self.lines, 1):
            found = _WORD.findall(_MARKUP.sub(" ", unquote(line)).casefold())
            if any(word not in words and word not in joined for word in found):
                lost.append(line)
                span = self.span if self.kind == "word" else self.span._replace(line=number)
                hint = "it is at the end of the last chapter: move it to where it belongs"
                self.problems.warn(f"`{line[:40]}` could not be placed", span, hint)
        return lost
