"""`rulepress import`, with the real pandoc."""

import base64
import io
import subprocess
import zipfile
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import rulepress
from rulepress.authoring.importing import pandoc
from rulepress.authoring.importing.inlines import Inlines
from rulepress.commands.main import main
from rulepress.diagnostics import Problems
from rulepress.document import tree as t
from rulepress.document.book import make_book, read_fragment
from rulepress.model.load import blank_game
from tests.support.builds import contents
from tests.support.games import write_game

WIKI = """
    ====== Marsh Tales ======

    Roll **two** dice if A <= B((Or three.)) and see [[#omens]], [[other:page|elsewhere]] or
    [[https://example.org/a_(b)|the web]]. Type %%{{ name }}%% here.

    ===== Travel =====

    {{:marsh:map.png?200|The map}}

    ==== Omens ====

    ^ 2d6 ^ Omen ^ Luck ^
    | 2-6 | Fog: thick, #1 | -1 |
    | 7 | No | 0 |
    | 8–12 | %%{{ luck }}%% **clears** | +2 |

    ===== Gear =====

    ^ Item ^ Cost ^
    | Rope | 2 |

      * One
        * Two
    ~~DISCUSSION~~
    """
MARKDOWN = """
    ---
    title: Marsh Tales
    author: [Ada, Bo]
    mood: damp
    ---

    # Travel {#going}

    Type {{ name }} for $5 or $6, :die: <b>now</b>.[^a] See [the omens](#omens) and [this](#going).

    ![A map](map.png "The *old* map")

    > [!TIP]
    > Bring boots.

    - [ ] Rope

    # Signs

    ## Omens

    | d6 | Omen |
    |---|---|
    | 1-3 | Fog |
    | 4-6 | Sun |

    [^a]: A note.
    """


def picture(kind="PNG"):
    Image.new("RGB", (40, 20), "teal").save(saved := io.BytesIO(), kind)
    return saved.getvalue()


@pytest.fixture
def imported(tmp_path, capsys):
    """Import the first of these files, and read the book that results."""

    def run(files):
        write_game(tmp_path / "in", files)
        folder = tmp_path / "game"
        assert main(["import", str(tmp_path / "in" / next(iter(files))), str(folder)]) == 0
        game = rulepress.load(folder)
        book = make_book(game, problems := Problems())
        assert list(problems) == []
        nodes = [node for chapter in book.chapters for node in t.walk(chapter.children)]
        return SimpleNamespace(
            folder=folder,
            game=game,
            titles=[chapter.title for chapter in book.chapters if chapter.number],
            words=" ".join(n.text for n in nodes if isinstance(n, t.Text | t.Code | t.CodeBlock)),
            of=lambda kind: [node for node in nodes if isinstance(node, kind)],
            warnings=capsys.readouterr().err,
        )

    return run


def test_a_wiki_page_becomes_a_book(imported, tmp_path):
    found = imported({"marsh.txt": WIKI, "marsh/map.png": picture()})
    assert (found.game.title, found.titles) == ("Marsh Tales", ["Introduction", "Travel", "Gear"])
    for words in ("A <= B", "Or three.", "elsewhere", "Type {{ name }} here.", "{{ luck }}", "+2"):
        assert words in found.words
    assert "DISCUSSION" not in found.words
    assert "omens" in [ref.target for ref in found.of(t.Ref)]
    assert len(found.of(t.Figure)) == len(found.of(t.Link)) == 1
    assert "other/page" in found.warnings
    assert list(found.game.rules.tables) == ["omens"]
    chances = rulepress.odds(found.game, "roll(omens).luck").chances
    assert {luck: chance * 36 for luck, chance in chances.items()} == {-1: 15, 0: 6, 2: 15}
    assert rulepress.build(found.folder, to="pdf", out=tmp_path / "out", strict=True).ok


def test_markdown_becomes_a_book(imported):
    found = imported({"marsh.md": MARKDOWN, "map.png": picture()})
    assert (found.game.info.authors, found.titles[1:]) == (["Ada, Bo"], ["Travel", "Signs"])
    for words in ("mood: damp", "Type {{ name }} for $5 or $6, :die: <b>now</b>.", "A note."):
        assert words in found.words
    assert {"omens", "travel"} <= {ref.target for ref in found.of(t.Ref)}
    assert [t.plain_text(figure.caption) for figure in found.of(t.Figure)] == ["The *old* map"]
    assert [box.role for box in found.of(t.Box)] == ["tip"]
    assert [items.marker for items in found.of(t.Items)] == ["check"]
    assert str(found.game.symbols.tables["omens"].dice) == "d6"


def word_file(tmp_path, markdown):
    write_game(tmp_path, {"map.png": picture(), "old.gif": picture("GIF")})
    command = [pandoc.find_pandoc(), "-t", "docx", "-o", "-"]
    return subprocess.check_output(command, input=markdown.encode(), cwd=tmp_path)


def test_a_word_file_becomes_a_book(imported, tmp_path):
    source = "\n".join(line[4:] for line in MARKDOWN.splitlines()[1:]) + "\n\n![Old](old.gif)"
    source = source.replace("going", "travel")
    found = imported({"Marsh Tales.docx": word_file(tmp_path, source)})
    assert (found.game.title, found.titles[-2:]) == ("Marsh Tales", ["Travel", "Signs"])
    assert "{{ name }}" in found.words
    assert "A note." in found.words
    assert [path.suffix for path in (found.folder / "images").iterdir()] == [".png", ".png"]
    assert len(found.of(t.Figure)) == 2
    assert "omens" in found.game.rules.tables
    assert found.warnings == ""


def test_text_that_pandoc_passes_over_is_kept(imported):
    found = imported({"a.md": "# A\n\n| Item |\n|---|\n| Rope | stowaway |\n\n[^x]: orphan\n"})
    assert "stowaway" in found.words
    assert "orphan" in found.words
    assert "a.md:5" in found.warnings


def test_only_pictures_beside_the_document_are_read(imported, tmp_path):
    outside = write_game(tmp_path, {"secret.png": picture("JPEG")}) / "secret.png"
    (tmp_path / "in").mkdir()
    (tmp_path / "in/link.png").symlink_to(outside)
    inline = "data:image/png;base64," + base64.b64encode(picture()).decode()
    places = ["../secret.png", outside, "link.png", "https://example.invalid/a.png", inline]
    found = imported({"a.md": "\n\n".join(f"![Map]({place})" for place in places)})
    assert list(contents(found.folder / "images").values()) == [picture()]
    assert found.words.count("[Map, ") == 4


def test_a_link_that_a_book_cannot_have_keeps_its_words(imported):
    found = imported({"a.md": "[Run](javascript:alert(1)), [gone](#nowhere), [next](b.md)."})
    assert found.words == "Run, gone, next."


@pytest.mark.parametrize(
    ("head", "keys", "lifted"),
    [
        ("d4", "1 2 3 4", True),
        ("Roll (d%)", "01-50 51-00", True),
        ("Load", "..4 5+", True),
        ("Level", "1 2 3", False),
        ("d6", "1-4 3-6", False),
        ("d6", "1-3 Else", False),
    ],
)
def test_a_table_is_lifted_if_a_number_picks_its_row(imported, head, keys, lifted):
    rows = "".join(f"| {key} | A \\| B |\n" for key in keys.split())
    found = imported({"a.md": f"# Roll\n\n| {head} | What |\n|---|---|\n{rows}"})
    assert list(found.game.rules.tables) == ["roll_table"] * lifted
    assert found.words.count("A | B") == len(keys.split())


def test_chapters_join_a_game_and_change_none_of_its_files(imported, tmp_path):
    main(["new", str(tmp_path / "game")])
    before = contents(tmp_path / "game")
    page = "# Troubles\n\n| d6 | What |\n|---|---|\n| 1-3 | Rats |\n| 4-6 | Bats |\n"
    imported({"a.md": page})
    found = imported({"a.md": page})
    assert found.titles == ["Into the Dark", "Troubles", "Troubles"]
    assert len(found.game.rules.tables) == 3
    assert before.items() <= contents(found.folder).items()


def test_importing_twice_by_default_is_refused(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(write_game(tmp_path, {"My Game.md": "Hello."}))
    assert [main(["import", "My Game.md"]) for _ in range(2)] == [0, 1]
    assert "`my-game` already holds a game" in capsys.readouterr().err


def empty_zip():
    zipfile.ZipFile(saved := io.BytesIO(), "w").close()
    return saved.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "code", "says"),
    [
        ("a.pdf", b"%PDF", 2, "--format"),
        ("a.docx", b"not a zip", 1, "not a whole Word file"),
        ("a.docx", empty_zip(), 1, "pandoc cannot read"),
        ("a.md", "café".encode("cp1252"), 1, "not UTF-8"),
        ("a.md", b"\n", 1, "no text"),
        ("a.md", b">" * 2000 + b" deep", 1, "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_a_message_and_writes_nothing(tmp_path, capsys, name, content, code, says):
    write_game(tmp_path, {name: content})
    assert main(["import", str(tmp_path / name), str(tmp_path / "game")]) == code
    assert says in capsys.readouterr().err
    assert not (tmp_path / "game").exists()


def test_without_pandoc_the_message_says_what_to_install(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(pandoc, "find_spec", lambda name: None)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.chdir(write_game(tmp_path, {"a.md": "Hello."}))
    assert main(["import", "a.md"]) == 1
    assert "pip install pypandoc_binary" in capsys.readouterr().err


_SIGNS = [*"ab1 *_`[]()^!<>&#;:~\\|=+{}/", "{{", "}}", ":::", "1) ", "&lt;", "<a@b.c>", "[^1]"]
_TEXT = st.lists(st.sampled_from(_SIGNS), min_size=1, max_size=6).map("".join).map(pandoc.text)
_INLINE = st.recursive(
    _TEXT | st.just({"t": "LineBreak"}),
    lambda inner: st.fixed_dictionaries(
        {"t": st.sampled_from(["Emph", "Strong", "Strikeout"]), "c": st.lists(inner, max_size=3)}
    ),
    max_leaves=5,
)


@settings(max_examples=150)
@given(st.lists(_INLINE, max_size=5))
def test_any_text_reads_back_as_itself(nodes):
    written = Inlines(SimpleNamespace(kind="word"), None, str).paragraph(nodes)
    read = t.walk(read_fragment(blank_game(), written))
    words = "".join(node.text for node in read if isinstance(node, t.Text))
    assert words.replace(" ", "") == pandoc.plain(nodes).replace(" ", "")
