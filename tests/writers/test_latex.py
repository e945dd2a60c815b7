"""The files that the LaTeX writer gives, and the PDF that it makes."""

import io

import pikepdf
import pytest
from msgspec.structs import replace
from PIL import ExifTags, Image

from rulepress.diagnostics import GameError
from rulepress.document import tree as t
from rulepress.writers import latex
from rulepress.writers.settings import Settings
from tests.support.sample_book import book_of, para, sample_book, table
from tests.support.tex import Compiled, compile_book, needs_tex


def body(book):
    source = latex.write(book, Settings())[f"latex/{book.name}.tex"].decode()
    return source.rpartition("\\begin{document}")[2]


def test_the_source_reads_as_the_book_does():
    text = body(sample_book())
    assert "\\bookchapter{Chapter 3}{3}{Moves}{moves}\n" in text
    assert "\\section{On the way}\\label{on-the-way}\n" in text
    assert "  \\begin{band}{bad}{Miss}\n    You watch too long. +2 Tide.\n  \\end{band}\n" in text
    assert max(map(len, text.splitlines())) <= 100


def test_writing_needs_no_tex_and_gives_the_same_bytes(monkeypatch):
    monkeypatch.setenv("PATH", "")
    files = latex.write(sample_book(), Settings())
    assert {"latex/lantern-road.tex", "latex/images/2-map.pdf"} <= files.keys()
    assert files == latex.write(sample_book(), Settings())


def test_a_rolled_table_folds_in_reading_order():
    rows = [(str(n), "Find") for n in range(1, 31)]
    text = body(book_of(table(("d30", "Result"), rows, chances=[1 / 30] * 30)))
    assert r"\row{1 & Find & 11 & Find & 21 & Find}" in text


def test_without_tex_the_error_gives_the_install_command(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(GameError, match="apt install latexmk texlive-xetex"):
        latex.write_pdf(book_of(), Settings())


def test_a_damaged_picture_is_named():
    book = replace(book_of(t.Figure(t.Image("art.png", ""))), files={"art.png": b"not a picture"})
    with pytest.raises(GameError, match=r"art\.png: error: this picture cannot be read"):
        latex.write(book, Settings())


def test_an_svg_cannot_bring_in_another_file(tmp_path):
    Image.new("RGB", (9, 9)).save(secret := tmp_path / "secret.png")
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">'
        f'<image href="{secret}" width="9" height="9"/></svg>'
    )
    book = replace(book_of(t.Figure(t.Image("art.svg", ""))), files={"art.svg": svg.encode()})
    with pytest.raises(GameError, match="this picture cannot be read"):
        latex.write(book, Settings())


@needs_tex
def test_pictures_of_any_format_and_name_are_shown(tmp_path):
    files = {}
    turned = Image.Exif()
    turned[ExifTags.Base.Orientation] = 6
    kinds = [("PNG", {}), ("JPEG", {}), ("PNG", {"exif": turned}), ("JPEG", {"exif": turned})]
    kinds.append(("MPO", {"save_all": True, "append_images": [Image.new("RGB", (1, 1))]}))
    for number, (kind, more) in enumerate(kinds, 1):
        Image.new("RGB", (10 * number, number), "red").save(output := io.BytesIO(), kind, **more)
        suffix = "png" if kind == "PNG" else "jpg"
        files[f"my art/50% #{{é}}.v{number}.{suffix}"] = output.getvalue()
    book = replace(book_of(*(t.Figure(t.Image(path, "")) for path in files)), files=files)
    with pikepdf.open(compile_book(book, tmp_path).pdf) as pdf:
        shown = [image.Width for page in pdf.pages for image in page.get_images().values()]
    assert sorted(shown) == [3, 4, 10, 20, 50]


@needs_tex
def test_the_pdf_has_the_games_fonts_and_the_same_bytes_each_time(tmp_path):
    book = replace(book_of(para("See ", t.Ref("one", (t.Text("this"),), page=True))), name="-a b")
    files = latex.write_pdf(book, Settings())
    assert files == latex.write_pdf(book, Settings())
    (pdf := tmp_path / "book.pdf").write_bytes(files["-a b.pdf"])
    assert "See this (page 3)" in Compiled(pdf).pages[2]
    with pikepdf.open(pdf) as document:
        fonts = [str(font.BaseFont) for font in document.pages[2].Resources.Font.values()]
    assert any("Spectral" in font for font in fonts)


@needs_tex
def test_print_has_bleed_padding_and_a_cover_apart():
    files = latex.write_pdf(book_of(para("Text.")), Settings(profile="print"))
    with (
        pikepdf.open(io.BytesIO(files["test.pdf"])) as inside,
        pikepdf.open(io.BytesIO(files["test-cover.pdf"])) as cover,
    ):
        assert (len(inside.pages), len(cover.pages)) == (8, 2)
        for page in (*inside.pages, *cover.pages):
            assert [round(float(n)) for n in page.mediabox] == [0, 0, 450, 666]
            assert [round(float(n)) for n in page.trimbox] == [9, 9, 441, 657]


@needs_tex
def test_a_booklet_has_two_pages_to_a_side():
    files = latex.write_pdf(book_of(para("Text.")), Settings(profile="booklet"))
    with pikepdf.open(io.BytesIO(files["test.pdf"])) as sheets:
        assert [round(float(page.mediabox[2])) for page in sheets.pages] == [864] * 4


@needs_tex
def test_tex_runs_no_shell_and_its_failure_is_readable(tmp_path):
    (tmp_path / "latex").mkdir()
    template = "\\documentclass{book}\n\\ifnum\\shellescape=0 \\shelloff\\else\\shellon\\fi\n"
    (tmp_path / "latex" / "book.tex").write_text(template)
    with pytest.raises(GameError, match=r"Undefined control sequence.*\n.*line 2.*shelloff\n"):
        latex.write_pdf(book_of(), Settings(templates=tmp_path))
