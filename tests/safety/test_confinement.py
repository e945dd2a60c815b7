"""Someone else's game reads only its own folder, and its text stays text."""

import pytest

from tests.support.builds import contents, needs_pango, rulepress
from tests.support.games import write_game

SECRET = "the-password-is-swordfish"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">%s</svg>'


@pytest.fixture
def build(tmp_path):
    (tmp_path / "secret.md").write_text(f"# {SECRET}\n")
    (tmp_path / "secret.yaml").write_text(f"tables: {{t: {{rows: {{1: {SECRET}}}}}}}\n")
    (tmp_path / "secret.svg").write_text(SVG % f"<text>{SECRET}</text>")
    (tmp_path / "secret.ttf").write_text(SECRET)

    def run(files, links=()):
        game = write_game(tmp_path / "game", {"book/1.md": "# One\n", **files})
        for name, target in dict(links).items():
            (game / name).parent.mkdir(exist_ok=True)
            (game / name).symlink_to(tmp_path / target)
        done = rulepress("build", game, "--to", "pdf,latex,wiki,site", "--out", tmp_path / "out")
        assert SECRET not in done.stdout + done.stderr
        assert not any(SECRET.encode() in data for data in contents(tmp_path / "out").values())
        return done

    return run


@pytest.mark.parametrize(
    ("files", "links"),
    [
        ({}, {"book/2.md": "secret.md"}),
        ({}, {"rules/a.yaml": "secret.yaml"}),
        ({}, {"game.yaml": "secret.yaml"}),
        ({}, {"rules": "."}),
        ({"book/2.md": "![a](a.svg)"}, {"a.svg": "secret.svg"}),
        ({"book/2.md": "![a](../../secret.svg)"}, {}),
        ({"game.yaml": "design: {cover: ../secret.svg}"}, {}),
        ({"game.yaml": "design: {fonts: {files: [../secret.ttf]}}"}, {}),
        ({"book/2.md": "![a](a.svg)", "a.svg": SVG % '<image href="../secret.svg"/>'}, {}),
        ({"book/2.md": "[a](javascript:void(0))"}, {}),
        ({"game.yaml": "title: !!python/object/apply:os.getcwd []"}, {}),
    ],
)
def test_what_reaches_outside_is_refused(build, files, links):
    done = build(files, links)
    assert done.returncode == 1
    assert "error" in done.stderr


def test_an_absolute_path_is_refused(build, tmp_path):
    assert build({"book/2.md": f"![a]({tmp_path}/secret.svg)"}).returncode == 1


def test_markup_of_any_format_stays_text(build, tmp_path):
    secret = tmp_path / "secret.md"
    prose = f'# Two\n\n<script>x()</script> \\\\input{{{secret}}} #read("{secret}") <php>x</php>\n'
    assert build({"book/2.md": prose, "templates/typst/book.typ": "#panic()"}).returncode == 0
    written = contents(tmp_path / "out" / "game")
    assert b"&lt;script&gt;x()" in written["site/two.html"]
    assert b"\\input{/" not in written["latex/game.tex"]


@needs_pango
@pytest.mark.parametrize("link", ["build", "build/game", "build/game/print"])
def test_filled_sheets_are_written_through_no_link(link, tmp_path):
    game = write_game(tmp_path / "game", {"game.yaml": "sheets: {log: {parts: [{lines: 2}]}}"})
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (game / link).parent.mkdir(parents=True, exist_ok=True)
    (game / link).symlink_to(elsewhere)
    assert "is a link" in rulepress("sheets", ".", cwd=game).stderr
    assert contents(elsewhere) == {}
