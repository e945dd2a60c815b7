"""What all pages share: styles, scripts, fonts, pictures and downloads."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from hashlib import sha256
from pathlib import PurePosixPath

from rulepress.document.places import slug
from rulepress.document.tree import Book
from rulepress.model.design import FONT_SUFFIXES, Colours
from rulepress.writers.downloads import offered_file, offered_path
from rulepress.writers.drawing.palette import palette
from rulepress.writers.drawing.picture import motif_picture
from rulepress.writers.fonts import book_fonts
from rulepress.writers.html.colours import site_colours
from rulepress.writers.settings import Download, Files, Settings
from rulepress.writers.templates import render, template_path

FOLDER = "site/"
_STYLES = ("base.css", "blocks.css", "layout.css", "search.css", "print.css", "custom.css")
_SCRIPTS = ("site.js", "ranking.js", "search.js")
_TEXT_FACES = ((400, False), (400, True), (700, False), (700, True))
_DISPLAY_FACES = ((500, False), (700, False))


def shared_files(book: Book, settings: Settings) -> Files:
    """By their paths in the site."""
    files, faces = {}, []
    fonts = book_fonts(book)
    # Styles know a family by its role, so no name that an author chose enters them.
    others = {f"other-{at}": family for at, family in enumerate(fonts.fallbacks, 1)}
    for role, family in {"text": fonts.text, "display": fonts.display, **others}.items():
        wanted = _DISPLAY_FACES if role == "display" else _TEXT_FACES
        for face in {(found := family.face(*one)).name: found for one in wanted}.values():
            files[f"assets/fonts/{face.name}"] = face.data
            faces.append((role, face))
        if family.licence:
            files[f"assets/fonts/{slug(family.name)}-licence.txt"] = family.licence.read_bytes()
    design = book.design
    light, dark = site_colours(design.colours, False), site_colours(design.colours, True)
    theme = render(
        "site/theme.css",
        settings,
        faces=faces,
        others=list(others),
        light=light,
        dark=dark,
        motif=design.motif,
    )
    return {
        **files,
        "assets/site.css": theme.encode() + _joined(_STYLES, settings),
        "assets/site.js": _joined(_SCRIPTS, settings),
        "assets/icon.svg": render("site/icon.svg", settings, colours=light).encode(),
        **_pictures(design.motif, design.colours.model_dump_json(), book.title),
    }


def image_path(path: str, book: Book) -> str:
    """Named after its content, so that a browser never shows an old picture."""
    name, mark = PurePosixPath(path), sha256(book.files[path]).hexdigest()[:12]
    return f"images/{slug(name.stem)}-{mark}{name.suffix.lower()}"


def images(book: Book) -> Files:
    pictures = (path for path in book.files if not path.lower().endswith(FONT_SUFFIXES))
    return {image_path(path, book): book.files[path] for path in pictures}


def download_path(download: Download) -> str:
    return f"downloads/{offered_path(download)}"


def download_files(downloads: Iterable[Download], outputs: Mapping[str, bytes]) -> Files:
    """The files behind the download links, made from the other writers' files."""
    return {FOLDER + download_path(one): offered_file(one, outputs) for one in downloads}


def _joined(names: Iterable[str], settings: Settings) -> bytes:
    sources = (template_path(f"site/{name}", settings).read_bytes() for name in names)
    return b"".join(b"\n" + source.removeprefix(b"\xef\xbb\xbf") for source in sources)


@lru_cache(maxsize=8)
def _pictures(motif: str, colours: str, title: str) -> Files:
    tones = palette(Colours.model_validate_json(colours), ink_light=False)
    seed = title.encode(errors="replace").decode()
    cover = motif_picture(motif, tones, seed, 1600, 640, (0.72, 0.5), 1.75, (0.2, 0, 0.56, 0))
    opener = motif_picture(motif, tones, seed, 1200, 240, (0.8, 0.5), 0.85, (0.35, 0, 0.72, 0))
    return {"assets/cover.svg": cover.encode(), "assets/opener.svg": opener.encode()}
