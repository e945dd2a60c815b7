import io

import pytest
from PIL import Image

from rulepress.diagnostics import GameError
from rulepress.document import images
from rulepress.document import tree as t
from rulepress.document.book import make_book
from tests.support.books import book_of, errors_of
from tests.support.games import game_of


def picture(kind="PNG", size=(40, 30)):
    data = io.BytesIO()
    Image.effect_noise(size, 50).save(data, kind)
    return data.getvalue()


def svg(inside, before=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"'
    return f"{before}<svg {spaces}>{inside}</svg>"


def test_pictures_are_found_beside_the_chapter_or_from_the_games_folder():
    drawing = svg('<g id="a"><rect fill="url(#b)"/></g><use x:href="#a"/>')
    files = {"book/my map.png": picture(), "art/b.jpg": picture("JPEG"), "art/c.svg": drawing}
    text = '# One\n![A map](<my map.png> "The *fen*")\n\nSee ![b](../art/b.jpg) ![c](art/c.svg)'
    book = book_of(text, "design: {cover: ./art/b.jpg}", files)
    figure, paragraph = book.chapters[0].children
    assert figure.content == t.Image("book/my map.png", "A map")
    assert t.plain_text(figure.caption) == "The fen"
    assert paragraph.children[1] == t.Image("art/b.jpg", "b")
    assert (set(book.files), book.design.cover) == (set(files), "art/b.jpg")


_DOUBLING = "".join(f'<g id="g{n}">' + f'<use href="#g{n + 1}"/>' * 2 + "</g>" for n in range(30))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.png", "words", "not a whole PNG"),
        ("a.png", picture()[:200], "not a whole PNG"),
        ("a.png", picture("JPEG"), "is a JPEG picture"),
        ("a.gif", picture("GIF"), "not a kind of picture"),
        ("a.svg", "<svg", "not a valid SVG"),
        ("a.svg", "<p/>", "not an SVG"),
        ("a.svg", svg("<script/>"), "script"),
        ("a.svg", svg('<g onload="a()"/>'), "script"),
        ("a.svg", svg("<foreignObject/>"), "active content"),
        ("a.svg", svg("&e;", '<!DOCTYPE svg [<!ENTITY e "a">]>'), "entities"),
        ("a.svg", svg('<image x:href="../b.png"/>'), "outside itself"),
        ("a.svg", svg('<image href="data:image/svg+xml,a"/>'), "outside itself"),
        ("a.svg", svg('<image href="data:image/png;base64,PHN2Zy8+"/>'), "not a whole PNG"),
        ("a.svg", svg("<style>@imp<![CDATA[ort]]> 'b.css'</style>"), "outside"),
        ("a.svg", svg('<g fill="URL( b.svg#c)"/>'), "outside"),
        ("a.svg", svg("", '<?xml-stylesheet href="b.css"?>'), "style sheet"),
        ("a.svg", svg(_DOUBLING), "limit"),
        ("a.svg", svg("<g>" * 200 + "</g>" * 200), "limit"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 25 else "",
)
def test_unsound_pictures_are_refused(name, content, message, monkeypatch):
    monkeypatch.setattr("PIL.ImageFile.LOAD_TRUNCATED_IMAGES", True)  # As WeasyPrint leaves it.
    [problem] = errors_of(f"![a]({name})", files={name: content})
    assert message in problem.message
    assert problem.span.line == 2


def test_a_huge_picture_is_refused(monkeypatch):
    monkeypatch.setattr(images, "MAX_PIXELS", 100)
    [problem] = errors_of("![a](a.png)", files={"a.png": picture(size=(11, 11))})
    assert "limit" in problem.message


@pytest.mark.parametrize("path", ["../../out.png", "{outside}", "link.png", "file://{outside}"])
def test_no_picture_comes_from_outside_the_folder(path):
    game = game_of(files={"book/1.md": ""})
    outside = game.folder.path.parent / "out.png"
    outside.write_bytes(picture())
    (game.folder.path / "link.png").symlink_to(outside)
    (game.folder.path / "book/1.md").write_text(f"![a]({path.format(outside=outside)})")
    with pytest.raises(GameError, match=r"outside the game's folder|a file of this game"):
        make_book(game)
