"""Cutting a document into chapters, and adding them to a game."""

import re
from pathlib import Path
from typing import NamedTuple

from rulepress.authoring.files import to_yaml, write_new
from rulepress.authoring.importing.blocks import Blocks
from rulepress.authoring.importing.document import Document
from rulepress.authoring.importing.inlines import Inlines
from rulepress.authoring.importing.pandoc import Node, plain, text, walk
from rulepress.authoring.importing.pictures import Pictures
from rulepress.authoring.importing.tables import Lifted
from rulepress.authoring.schemas import schema_files
from rulepress.authoring.starting import title_from
from rulepress.diagnostics import Problems, Span, error
from rulepress.document.places import slug
from rulepress.model.files import FORMAT
from rulepress.model.folder import RULE_FOLDERS, YAML, GameFolder

_NUMBERED = re.compile(r"(\d+)[.)]")
_OWN_ID = re.compile(r"\{#([^\s{}]+)\}")


class _Chapter(NamedTuple):
    title: list[Node]
    blocks: list[Node]
    anchor: str = ""


def import_document(path: Path, folder: Path, kind: str | None, problems: Problems) -> list[str]:
    """Write the document into a new game, or after the chapters of one. Gives the new files."""
    try:
        files = _files(Document(path, kind, problems), GameFolder(folder))
    except RecursionError:
        hint = "flatten its lists, quotes and tables"
        raise error("this file is nested too deeply to import", Span(str(path)), hint) from None
    schemas = {name: data for name, data in schema_files().items() if not (folder / name).exists()}
    write_new(folder, files | schemas)
    return list(files)


def _files(document: Document, game: GameFolder) -> dict[str, bytes]:
    blocks: list[Node] = list(document.tree["blocks"])
    facts = {key: plain(value) for key, value in _facts(document.tree["meta"]).items()}
    if lost := document.passed_over():
        blocks.append({"t": "CodeBlock", "c": [[], "\n".join(lost)]})
    if not blocks:
        raise error("there is no text in this file", document.span, "check that it was saved")
    _take_own_ids(blocks)
    is_new = not game.game_files()
    cover = {"format": str(FORMAT)}
    if is_new:
        title = facts.pop("title", "") or _take_title(blocks)
        cover["title"] = title or title_from(document.path.stem)
        for key, name in (("subtitle", "subtitle"), ("author", "authors"), ("version", "version")):
            cover |= {name: facts.pop(key)} if facts.get(key) else {}
    opening = "Introduction" if is_new else facts.pop("title", "") or title_from(document.path.stem)
    blocks[:0] = [{"t": "Para", "c": [text(f"{k}: {v}")]} for k, v in facts.items() if v]
    top = min((block["c"][0] for block in blocks if _is_heading(block)), default=1)
    chapters = _named(_chapters(blocks, top, opening), game)

    targets = _targets(chapters)
    page = slug(document.path.stem)

    def locate(target: str) -> str | None:
        path, _, anchor = target.partition("#")
        if path and slug(Path(path).stem) != page:
            return None
        return targets.get(anchor) or targets.get(slug(anchor)) if anchor else next(iter(chapters))

    lifted, pictures = Lifted(_words_in_rules(game)), Pictures(document)
    writer = Blocks(Inlines(document, pictures, locate), lifted, top)
    texts = {"game.yaml": to_yaml(cover)} if is_new else {}
    for name, chapter in chapters.items():
        texts[f"book/{name}"] = writer.chapter(chapter.title, chapter.blocks)
    if lifted.tables:
        name, count = f"rules/{page}-tables.yaml", 1
        while (game.path / name).exists():
            name = f"rules/{page}-tables-{(count := count + 1)}.yaml"
        texts[name] = to_yaml({"tables": lifted.tables})
    fresh = {n: data for n, data in pictures.files.items() if not (game.path / n).exists()}
    return {name: written.encode() for name, written in texts.items()} | fresh


def _facts(meta: dict[str, Node]) -> dict[str, Node]:
    """The document's own `title`, `author` and the like, with lists and mappings made flat."""
    facts: dict[str, Node] = {}
    for key, value in meta.items():
        if value["t"] == "MetaMap":
            facts |= {f"{key} {inner}": node for inner, node in _facts(value["c"]).items()}
        elif value["t"] == "MetaList":
            items = _facts({str(at): item for at, item in enumerate(value["c"])})
            facts[key] = text(", ".join(map(plain, items.values())))
        else:
            facts[key] = value
    return facts


def _is_heading(block: Node) -> bool:
    return bool(block["t"] == "Header" and plain(block["c"][2]))


def _take_own_ids(blocks: list[Node]) -> None:
    for block in filter(_is_heading, blocks):
        _, attributes, words = block["c"]
        if words[1:] and (found := _OWN_ID.fullmatch(plain(words[-1]))):
            attributes[0] = found[1]
            words.pop()


def _take_title(blocks: list[Node]) -> str:
    """A first heading that stands alone above all others is the book's title."""
    levels = [block["c"][0] for block in blocks if _is_heading(block)]
    if not _is_heading(blocks[0]) or len(levels) < 2 or min(levels[1:]) <= levels[0]:
        return ""
    if any(node["t"] in ("Note", "Image", "Link") for node in walk(blocks[0])):
        return ""
    return plain(blocks.pop(0))


def _chapters(blocks: list[Node], top: int, opening: str) -> list[_Chapter]:
    lead = _Chapter([text(opening)], [])
    chapters: list[_Chapter] = []
    for block in blocks:
        if _is_heading(block) and block["c"][0] == top:
            chapters.append(_Chapter(block["c"][2], [], block["c"][1][0]))
        else:
            (chapters[-1] if chapters else lead).blocks.append(block)
    # The book numbers its chapters, so numbers that were typed in would stand twice.
    numbered = [c for c in chapters if c.title[2:] and _NUMBERED.fullmatch(plain(c.title[0]))]
    everything = [lead, *chapters] if lead.blocks else chapters
    if [int(plain(c.title[0])[:-1]) for c in numbered] == list(range(1, len(everything) + 1)):
        for chapter in numbered:
            del chapter.title[:2]
    return everything


def _named(chapters: list[_Chapter], game: GameFolder) -> dict[str, _Chapter]:
    """Chapters by their file's name, numbered after those that the game has."""
    present = [re.match(r"book/(\d{1,9})", name) for name in game.chapter_files()]
    last = max((int(found[1]) for found in present if found), default=0)
    return {
        f"{number:02}-{re.sub(r'^[0-9]+-', '', slug(plain(chapter.title)))}.md": chapter
        for number, chapter in enumerate(chapters, last + 1)
    }


def _targets(chapters: dict[str, _Chapter]) -> dict[str, str]:
    """The address in the book for each anchor of the document. A bookmark gets its heading's."""
    targets: dict[str, str] = {}
    for name, chapter in chapters.items():
        address = name
        for anchor in (chapter.anchor, slug(plain(chapter.title))):
            targets.setdefault(anchor, name)
        for block in chapter.blocks:
            if _is_heading(block):
                words = [node for node in block["c"][2] if node["t"] != "Note"]
                address = f"{name}#{slug(plain(words))}"
                for anchor in (block["c"][1][0], slug(plain(words))):
                    targets.setdefault(anchor, address)
            for node in walk(block):
                if node["t"] == "Span":
                    targets.setdefault(node["c"][0][0], address)
    return targets


def _words_in_rules(game: GameFolder) -> set[str]:
    """No new table may take a name that the game uses, under any of its options."""
    names = game.game_files()
    names += [name for folder in RULE_FOLDERS for name in game.files(folder, *YAML)]
    return {word for name in names for word in re.findall(r"\w+", game.read_text(name))}
