"""Sheets and cards, read back from their PDFs."""

import io
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from textwrap import dedent

import pdfplumber
import pikepdf
import pytest
from PIL import Image, ImageChops

from rulepress.commands.main import main
from rulepress.diagnostics import GameError, Source
from rulepress.engine.state import new_state
from rulepress.model.load import load_game
from rulepress.play.session import Session
from rulepress.resources import TEMPLATES
from rulepress.writers import sheets
from rulepress.writers.settings import Settings
from tests.support.games import game_of, shipped, write_game

MM = 72 / 25.4
RULES = """
sets: {skills: [ride, lore]}
tracks:
  health: {min: 0, max: 4, start: 4}
  gold: {min: 0, signed: true}
  skill: {per: skills, min: 0, max: 2}
  cursed: {of: flag}
lists:
  gear:
    fields:
      name: text
      uses: 0-3
      worn: flag
      secret: {of: text, default: "", hidden: not worn}
      fate: {of: skills, draw: draw(skills)}
characters:
  ada:
    title: Άννα Жукова
    has:
      health: 2
      gold: 7
      cursed: true
      gear:
        - {name: Меч <b>, uses: 1, worn: true, secret: Blunt}
        - {name: Ring, uses: 0, worn: false, secret: Poisoned}
"""
CHARACTER = """
parts:
  - write: {Name: character}
  - tracks: [health, gold, cursed]
  - {tracks: skill, as: boxes}
  - {list: gear, rows: 1}
"""


def game_with(sheet, rules=RULES, files=None, **options):
    """The sheet's first line is line 3 of its file."""
    body = "".join(f"    {line}\n" for line in dedent(sheet).strip().splitlines())
    return game_of(rules, {"sheets/s.yaml": f"sheets:\n  s:\n{body}", **(files or {})}, **options)


def pdf_of(game, character=None, settings=None, **more):
    if character:
        title = game.rules.characters[character].title
        more |= {"state": new_state(game, Source(character)), "character": title}
    return sheets.write(game, settings or Settings(), **more)["sheets/s.pdf"]


def refusals(sheet, rules=RULES, **more):
    with pytest.raises(GameError) as failure:
        pdf_of(game_with(sheet, rules), **more)
    return failure.value.problems


def fields_of(data):
    """Each field's value and number of options, by its name."""
    with pikepdf.open(io.BytesIO(data)) as pdf:
        fields = list(pdf.Root.AcroForm.Fields)
        found = {str(f.T): (str(f.V), len(f.get("/Kids", []))) for f in fields}
        assert len(found) == len(fields)
    return found


def pages_of(data):
    return pdfplumber.open(io.BytesIO(data)).pages


def text_of(data):
    return " ".join(" ".join(page.extract_text().split()) for page in pages_of(data))


def poppler(tool, *arguments, data):
    if not shutil.which(tool):
        pytest.skip("poppler is not installed")
    done = subprocess.run([tool, *arguments], input=data, capture_output=True, check=True)
    assert not done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def blank():
    return pdf_of(game_with(CHARACTER))


@pytest.fixture(scope="module")
def filled():
    return pdf_of(game_with(CHARACTER), "ada")


def test_fields_are_named_after_the_rules(blank):
    fields = fields_of(blank)
    assert list(fields)[:6] == ["name", "health", "gold", "cursed", "skill_ride_1", "skill_ride_2"]
    assert fields["gear_1_uses"] == ("/Off", 4)
    assert {value for value, _ in fields.values()} == {"", "/Off"}


def test_raising_a_maximum_adds_a_box(blank):
    raised = RULES.replace("max: 4", "max: 5").replace("max: 2", "max: 3")
    before, after = fields_of(blank), fields_of(pdf_of(game_with(CHARACTER, raised)))
    assert (before["health"][1], after["health"][1]) == (5, 6)
    assert after.keys() - before.keys() == {"skill_ride_3", "skill_lore_3"}


def test_a_track_that_follows_another_has_as_many_boxes():
    rules = "tracks: {top: {min: 1, max: 3, start: 2}, left: {min: 0, max: top}}"
    data = pdf_of(game_with("parts: [{tracks: left, as: boxes}]", rules))
    assert list(fields_of(data)) == ["left_1", "left_2", "left_3"]


def test_a_character_fills_the_fields_and_adds_rows(filled):
    values = {name: value for name, (value, _) in fields_of(filled).items()}
    assert values["name"] == "Άννα Жукова"
    assert (values["health"], values["gold"], values["cursed"]) == ("/2", "+7", "/Yes")
    assert (values["gear_1_name"], values["gear_2_uses"]) == ("Меч <b>", "/0")


def test_hidden_and_undrawn_fields_are_not_in_the_file(filled):
    fields = fields_of(filled)
    assert (fields["gear_1_secret"][0], fields["gear_2_secret"][0]) == ("Blunt", "")
    assert fields["gear_1_fate"][0] == "/Off"
    other = pdf_of(game_with(CHARACTER, RULES.replace("Poisoned", "Zzyzx")), "ada")
    assert other == filled


def test_poppler_draws_the_values(blank, filled):
    text = poppler("pdftotext", "-", "-", data=filled).decode()
    assert "Άννα Жукова" in text and "Меч <b>" in text
    pictures = [
        Image.open(io.BytesIO(poppler("pdftoppm", "-r", "72", "-gray", data=data)))
        for data in (blank, filled)
    ]
    difference = ImageChops.difference(*pictures)
    with pikepdf.open(io.BytesIO(filled)) as pdf:
        assert not pdf.check_pdf_syntax()
        for widget in pdf.pages[0].Annots:
            name = str(widget.get("/Parent", widget).T)
            if not name.startswith("gear"):
                left, low, right, high = map(float, widget.Rect)
                inked = difference.crop((left + 1, 793 - high, right - 1, 791 - low)).getbbox()
                assert bool(inked) == (str(widget.get("/AS", widget.get("/V"))) not in ("", "/Off"))


def test_the_same_bytes_in_another_process(filled, tmp_path):
    folder = game_with(CHARACTER).folder.path
    command = ["sheets", folder, "--character", "ada", "--out", tmp_path]
    subprocess.run([sys.executable, "-m", "rulepress", *command], check=True)
    assert (tmp_path / "game/print/s-ada.pdf").read_bytes() == filled


def test_a_saved_game_fills_the_same_sheet_and_is_only_read(filled, tmp_path):
    game, save = game_with(CHARACTER), tmp_path / "My game.json"
    Session.start(game, save, character="ada").close()
    before = save.read_bytes()
    assert main(["sheets", str(game.folder.path), "--save", str(save), "--out", str(tmp_path)]) == 0
    saved, stated = map(fields_of, ((tmp_path / "game/print/s-my-game.pdf").read_bytes(), filled))
    # Play has drawn what the player can see.
    assert {name for name in stated if saved[name] != stated[name]} == {
        "gear_1_fate",
        "gear_2_fate",
    }
    assert save.read_bytes() == before


def test_one_layout_is_centred_on_either_paper(blank):
    letter, a4 = pages_of(blank)[0], pages_of(pdf_of(game_with(CHARACTER), paper="a4"))[0]
    assert (letter.width, round(a4.width / MM), round(a4.height / MM)) == (612, 210, 297)
    for one, other in zip(letter.chars, a4.chars, strict=True):
        assert one["x0"] - letter.width / 2 == pytest.approx(other["x0"] - a4.width / 2, abs=0.1)
        assert one["y0"] - letter.height / 2 == pytest.approx(other["y0"] - a4.height / 2, abs=0.1)


def test_growing_parts_reach_the_foot_of_each_page():
    sheet = """
    parts:
      - columns:
          - {lines: 1, grow: true, name: left}
          - [{tracks: health}, {grid: [Foe], rows: 1, grow: true}]
      - {lines: 1, grow: true, new_page: true}
    """
    with pikepdf.open(io.BytesIO(pdf_of(game_with(sheet)))) as pdf:
        first, second = ([list(map(float, a.Rect)) for a in page.Annots] for page in pdf.pages)
    sides = ([r for r in first if r[0] < 300], [r for r in first if r[0] > 300], second)
    assert [min(r[1] for r in side) for side in sides] == pytest.approx([15.7 * MM] * 3, abs=3)


@pytest.mark.parametrize("part", ["{{flow: 2, text: {}}}", "columns: [{}, short]"])
def test_text_runs_on_over_pages_and_none_is_lost(part):
    words = [f"w{number}" for number in range(2200)]
    text = "\\n\\n".join(" ".join(words[at : at + 100]) for at in range(0, len(words), 100))
    data = pdf_of(game_with("parts:\n  - " + part.format(f'"{text}"')))
    assert len(pages_of(data)) > 1
    assert Counter(re.findall(r"w\d+", text_of(data))) == Counter(words)


def test_a_sheet_shrinks_to_its_pages_or_is_refused():
    assert len(pages_of(pdf_of(game_with("parts: [lines: 36]")))) == 2
    assert len(pages_of(pdf_of(game_with("pages: 1\nparts: [lines: 36]")))) == 1
    (problem,) = refusals("pages: 1\nparts: [lines: 60]")
    assert (problem.message, problem.span.line) == ("this sheet does not fit on 1 page", 2)


def test_many_records_run_past_the_page_limit():
    rules = "lists: {log: {fields: {n: number}}}\ncharacters: {ada: {has: {log: %s}}}"
    game = game_with("pages: 1\nparts: [list: log]", rules % list(range(50)))
    data = pdf_of(game, "ada")
    assert len(pages_of(data)) == 2
    assert fields_of(data)["log_50_n"][0] == "49"


def test_a_value_too_long_for_its_field_is_refused():
    rules = RULES.replace("Άννα Жукова", "long " * 900)
    (problem,) = refusals(CHARACTER, rules, character="ada")
    assert "too long for the field `name`" in problem.message
    assert problem.span.line == 4


def test_a_table_too_wide_is_refused_at_its_line():
    row = "|" + "Incomprehensible|" * 14
    (problem,) = refusals(f'parts:\n  - lines: 1\n  - text: "{row}\\n|{"-|" * 14}\\n{row}"')
    assert "too wide" in problem.message
    assert problem.span.line == 5


def test_cards_are_poker_size_and_their_backs_line_up():
    cards = "".join(f"\n  - {{title: F{n}, back: B{n}}}" for n in range(11))
    pages = pages_of(pdf_of(game_with(f"cards:{cards}")))

    def cell(page, word, turned):
        x = (word["x0"] + word["x1"]) / 2
        x = page.width - x if turned else x
        across = (x - page.width / 2) / MM / 63.5 + 1.5
        return int(across), int((word["top"] - page.height / 2) / MM / 88.9 + 1.5)

    found = {
        word["text"]: (at // 2, *cell(page, word, at % 2))
        for at, page in enumerate(pages)
        for word in page.extract_words()
    }
    assert len(pages) == 4
    assert [found[f"F{n}"] for n in range(11)] == [(n // 9, n % 3, n % 9 // 3) for n in range(11)]
    assert all(found[f"F{n}"] == found[f"B{n}"] for n in range(11))
    cuts = {round((line["x0"] - 306) / MM, 2) for line in pages[0].lines if not line["width"]}
    assert cuts == {-95.25, -31.75, 31.75, 95.25}


def test_a_full_card_shrinks_alone_and_an_overfull_one_is_refused():
    sheet = "backs: false\ncards:\n  - {{title: A, text: x}}\n  - {{title: B, text: {} z}}"
    (page,) = pages_of(pdf_of(game_with(sheet.format("word " * 150))))
    small, last = (next(c for c in page.chars if c["text"] == letter) for letter in "xz")
    assert last["size"] < small["size"]
    assert last["bottom"] < page.height / 2 - (88.9 / 2 + 3) * MM
    (problem,) = refusals(sheet.format("word " * 400))
    assert "does not fit on a card" in problem.message
    assert problem.span.line == 6


def test_cards_from_rows_and_moves():
    rules = """
    tracks: {gold: {}}
    tables:
      charms: {columns: [Charm, Cost, Does], rows: {ember: [3, Lights a small and smoky fire.]}}
    moves:
      beg: {group: town, roll: luck, outcomes: {1-5: gold += 1, 6: gold += 4}}
      nap: {text: Snore.}
    procedures: {luck: {gives: {face: 1-6}, do: face = roll(d6)}}
    """
    sheet = """
    backs: false
    cards:
      - {table: charms, copies: 2, parts: [write: {Used: flag}]}
      - moves: town
    """
    data = pdf_of(game_with(sheet, rules))
    text = text_of(data)
    assert text.count("Cost: 3") == 2 and "+4 Gold" in text and "Snore" not in text
    assert list(fields_of(data)) == ["ember_used", "ember_used_2"]


@pytest.mark.parametrize(
    ("part", "message", "hint"),
    [
        ("tracks: helth", "there is no track `helth`", "`health`"),
        ('tracks: "skill[rid]"', "no value for `rid`", "`ride`"),
        ("list: geer", "there is no list `geer`", "`gear`"),
        ("{list: gear, show: [use]}", "no field `use`", "`uses`"),
        ("write: [A, A]", "`A` is here twice", "label of its own"),
        ("write: {A: skils}", "`skils`", "`skills`"),
        ("{tracks: health, notes: pain}", "there is no table `pain`", "no table at all"),
        ("{tracks: gold, as: boxes}", "no fixed ends", "`max`"),
        ("{tracks: gold, lines: 2}", "both `tracks` and `lines`", "another part"),
        ("{tracks: gold, rows: 2}", "`rows` means nothing", "`list`"),
        ("write: {A: {range: 1-999, as: scale}}", "limit of 200", "`as: field`"),
        ('text: "{{ helth.max }}"', "`helth`", "`health`"),
        ("title: 剣", "U+5263", "design.fonts.files"),
        ("text: \ue000", "U+E000", "design.fonts.files"),
        ("text: '![a](../a.png)'", "outside the game's folder", "copy"),
    ],
)
def test_a_mistake_is_named_with_its_line(part, message, hint):
    (problem,) = refusals(f"parts:\n  - lines: 1\n  - {part}")
    assert message in problem.message and hint in problem.hint
    assert (problem.span.file[-6:], problem.span.line) == ("s.yaml", 5)


def test_too_many_boxes_are_refused_before_any_layout():
    (problem,) = refusals("parts: [{grid: {A: {range: 1-100, as: scale}}, rows: 60}]")
    assert "over the limit of 5,000" in problem.message


def test_all_mistakes_come_in_one_run():
    problems = refusals("parts:\n  - tracks: [a, b]\n  - columns: [list: c]")
    assert [problem.span.line for problem in problems] == [4, 4, 5]


def test_a_sheet_cannot_name_a_path():
    with pytest.raises(GameError, match="cannot name a sheet's file"):
        sheets.write(game_of("sheets: {../x: {parts: [lines: 1]}}"), Settings())


def test_when_leaves_out_parts_and_blanks():
    rules = "options: {mode: [easy, hard]}"
    sheet = """
    parts:
      - write: {A: text, B: {when: mode == hard}}
      - {when: mode == easy, write: [C]}
    """
    assert list(fields_of(pdf_of(game_with(sheet, rules)))) == ["a", "c"]
    assert list(fields_of(pdf_of(game_with(sheet, rules, mode="hard")))) == ["a", "b"]


def test_markup_stays_text_and_only_the_games_fonts_are_used():
    sheet = """
    title: <i>&amp;
    parts:
      - title: </style><u>
        text: |
          <img src="a.png"> Привет → {{ die(7, 10) }}

          4. four

          {{ chart("2d6") }}
    """
    data = pdf_of(game_with(sheet))
    text = text_of(data)
    assert all(words in text for words in ("<I>&AMP;", "</STYLE><U>", "<img src=", "4. four"))
    fonts = {char["fontname"] for char in pages_of(data)[0].chars}
    assert all(re.search("family-|Spectral|Chakra|Alegreya", font) for font in fonts), fonts


@pytest.mark.parametrize("sheet", ["parts: [lines: 1]", "cards: [title: Ace]"])
def test_the_games_title_is_printed_as_in_the_book(sheet):
    data = pdf_of(game_with(sheet, 'title: "*Kay\'s* {{ 1 + 2 }} & Co"'))
    printed = "".join(char["text"] for char in pages_of(data)[-1].chars)
    assert "KAY’S3&CO" in printed.replace(" ", "")
    with pikepdf.open(io.BytesIO(data)) as pdf:
        assert pdf.docinfo.Title == "Kay’s 3 & Co: S"


def test_shared_styles_give_the_same_bytes(filled, monkeypatch):
    monkeypatch.setattr(sheets.press, "_styles_to_classes", lambda root: None)
    assert pdf_of(game_with(CHARACTER), "ada") == filled


def test_a_die_is_as_large_as_its_text():
    def width(size):
        page = pages_of(pdf_of(game_with(f"type_size: {size}\nparts: ['{{{{ die(7, 10) }}}}']")))[0]
        return next(char["size"] for char in page.chars if char["text"] == "7")

    assert width(14) == pytest.approx(2 * width(7), rel=0.01)


def test_a_picture_of_the_game_is_printed():
    picture = io.BytesIO()
    Image.new("RGB", (40, 30), "red").save(picture, "PNG")
    game = game_with("parts: ['![A map](map.png)']", files={"map.png": picture.getvalue()})
    assert [image["srcsize"] for image in pages_of(pdf_of(game))[0].images] == [(40, 30)]


def test_not_even_a_template_can_read_a_file(tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "private.png")
    html = f'<img src="{(tmp_path / "private.png").as_uri()}">'
    write_game(tmp_path, {"sheets/sheet.html": html})
    (problem,) = refusals("parts: [lines: 1]", settings=Settings(templates=tmp_path))
    assert "this sheet asks for `file:" in problem.message


def test_fonts_are_subset_without_harfbuzz(blank):
    """In a new process, where fontTools' subsetter has not been imported."""
    script = """
        import sys
        from rulepress.writers.sheets.library import weasyprint
        weasyprint().pdf.fonts.harfbuzz_subset = None
        assert "fontTools.subset" not in sys.modules
        from tests.writers.test_sheets import CHARACTER, game_with, pdf_of
        sys.stdout.buffer.write(pdf_of(game_with(CHARACTER)))
        assert "fontTools.subset" in sys.modules
    """
    command = [sys.executable, "-c", dedent(script)]
    root = Path(__file__).parents[2]
    data = subprocess.run(command, cwd=root, capture_output=True, check=True).stdout
    assert text_of(data) == text_of(blank)
    assert len(data) < 2 * len(blank)


def test_without_pango_the_error_says_how_to_install_it(monkeypatch, tmp_path):
    write_game(tmp_path, {"weasyprint.py": "raise OSError('cannot load library')"})
    monkeypatch.delitem(sys.modules, "weasyprint", raising=False)
    monkeypatch.syspath_prepend(tmp_path)
    (problem,) = refusals("parts: [lines: 1]")
    assert all(command in problem.hint for command in ("apt install", "brew install", "pacman"))


@pytest.mark.parametrize(
    ("arguments", "hint"), [(["carcter"], "`character`"), (["--character", "serra"], "`sera`")]
)
def test_the_command_suggests_names(arguments, hint, capsys, tmp_path):
    assert main(["sheets", "orbitfall", *arguments, "--out", str(tmp_path)]) == 2
    assert hint in capsys.readouterr().err


@pytest.mark.parametrize("names", [[], ["s"]])
def test_the_command_takes_the_game_that_is_here(names, monkeypatch):
    monkeypatch.chdir(game_with(CHARACTER).folder.path)
    assert main(["sheets", *names]) == 0
    assert "health" in fields_of(Path("build/game/print/s.pdf").read_bytes())


def test_tracks_that_share_their_words_are_told_apart():
    rules = "sets: {guilds: [smiths]}\ntracks: {fame: {per: guilds}, debt: {per: guilds}}"
    both, alone = (
        text_of(pdf_of(game_with(f"parts: [{{tracks: {names}, compact: true}}]", rules)))
        for names in ("[fame, debt]", "fame")
    )
    assert "FAME (SMITHS)" in both and "DEBT (SMITHS)" in both
    assert "SMITHS" in alone and "FAME" not in alone


def test_the_example_in_the_docs_builds(tmp_path):
    page = (TEMPLATES.parent / "docs/sheets.md").read_text(encoding="utf-8")
    yaml = re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1]
    files = sheets.write(load_game(write_game(tmp_path, {"game.yaml": yaml})), Settings())
    assert "PENALTY −2" in text_of(files["sheets/character.pdf"])
    assert "hush_uses_3" in fields_of(files["sheets/charm-cards.pdf"])


def test_a_shipped_character_sheet_has_every_track_on_one_page():
    game = shipped("orbitfall")
    (data,) = sheets.write(game, Settings(), ["character"]).values()
    names = fields_of(data)
    assert len(pages_of(data)) == 1
    for name, track in game.symbols.tracks.items():
        assert set([f"{name}_{word}" for word in track.per] or [name]) <= names.keys()
