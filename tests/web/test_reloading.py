"""After any edits, the preview shows the pages and the problems of a cold start."""

import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulepress.analysis import replay
from rulepress.document import memory
from rulepress.model.compiler import Compiler
from rulepress.model.load import compiled, load_game
from rulepress.model.reloading import Reloader
from rulepress.pipeline.outputs import Request
from rulepress.web.workshop import Workshop
from rulepress.writers.html import Site
from tests.support.games import replace_in, write_game

RULES = {
    "game.yaml": """
title: Pass
words: {example: Sample}
options: {winter: [false, true]}
labels: {safe: {text: Safe, tone: good}}
""",
    "rules/state.yaml": """
numbers: {toll: 2, double: toll * 2, sides: 2, mood: '"calm"'}
sets: {paces: [slow, fast]}
tracks:
  coin: {start: 9, max: 20, text: What you pay with.}
  pack: {start: 4, min: 0, max: 9}
  load: {start: 4, min: 0, max: 4 + 0}
  rope: {start: 4, min: 0, max: pack}
  day: {start: 0}
lists:
  debts: {fields: {who: text, owed: {range: 1-9, draw: 3}}}
characters:
  ada: {has: {coin: 7}}
""",
    "rules/tables.yaml": """
tables:
  finds: {roll: "dice(1, sides)", rows: {1: A nail., 2: "A purse of {{ toll }}."}}
  beasts: {columns: [Beast, Price], rows: {mule: 3, goat: 1}}
  skies: {rows: {1: clear, 2: grey}}
  herds: {rows: {deer: 4-6}}
""",
    "rules/moves.yaml": """
turn: {after: dusk}
procedures:
  dusk: {do: day += 1}
  night: {do: day += 3}
  climb:
    takes: {skill: 0-2}
    gives: {result: [safe, fall]}
    steps:
      - {text: "Roll {{ die }}.", numbers: {die: d6}, do: score = roll(die) + skill}
      - {when: winter, do: score -= 1}
      - do: result = safe if score > 3 else fall
moves:
  scale: {text: Go up., roll: climb, outcomes: {safe: coin += 1, fall: coin -= 1}}
  pay: {title: Pay the Toll, text: "Hand over {{ double }}.", do: coin -= double}
  hire: {takes: {animal: [mule, goat]}, text: Hire one., do: load -= animal.price}
  tear: {text: Your pack tears., do: pack -= 2}
  borrow: {text: Ask a friend., do: 'add(debts, who="Bo")'}
  walk: {takes: {pace: paces}, text: Walk on., roll: d6, outcomes: {1-3: pass, 4-6: day += 1}}
  haggle: {gives: {bid: number}, do: "bid = choose([1, 2])"}
rulings:
  ice: {unclear: Is ice rock?, decided: "No.", why: It melts.}
  snow: {unclear: Is snow?, decided: "No.", why: It drifts.}
""",
    "examples/all.yaml": """
examples:
  paid: {character: ada, steps: [{move: pay, story: "It costs {{ load.start }} sighs."}]}
  hired: {steps: [{move: hire, with: {animal: mule}}]}
  torn: {steps: [{move: tear, says: {pack: 2}}]}
  owing: {steps: [{move: borrow, reveal: true, adds: {debts: [{who: Bo, owed: 3}]}}]}
  cold: {options: {winter: true}, steps: [{run: climb, with: {skill: 0}, dice: [6]}]}
policies:
  thrifty: {turns: 2, moves: [pay], report: [coin, day]}
""",
}
# Each in a chapter of its own, so that none is read again for another's sake.
CALLS = """
    double; mood; paces; coin.max; ref(pay); table(finds); table(beasts); odds(finds); moves()
    table(herds)
    move(pay); move(walk); procedure(climb); tracks(); fields(debts); character(ada); rulings()
    options(); odds(climb, skill=1); odds(climb, skill=1, options={winter: [false, true]})
    example(paid); example(hired); example(torn); example(owing); example(cold)
    odds(haggle, bid=2); study(thrifty, games=2)
"""
BOOK = {
    f"book/{number}.md": f"# Part {number}\n\n{{{{ {call.strip()} }}}}\n"
    for number, call in enumerate(re.split(r"[;\n]", CALLS.strip()))
}
#: A text and what takes its place. Made a second time, an edit is undone.
EDITS = {
    "a constant": ("toll: 2", "toll: 3"),
    "a step's number": ("die: d6", "die: d8"),
    "a rule's line": ("score > 3", "score > 4"),
    "a rule's text": ("Go up.", "Go on up."),
    "a title": ("Pay the Toll", "Pay Up"),
    "an outcome's range, which a cell spells too": ("1-3: pass, 4-6", "1-2: pass, 3-6"),
    "a row": ("A nail.", "A shoe."),
    "a table's dice": ("sides: 2", "sides: 1"),
    "a gap": ('2: "A purse', '3: "A purse'),
    "a column that is read from a key": ("mule: 3", "mule: 2"),
    "a cell that makes a word": ("2: grey", "2: calm"),
    "a set": ("[slow, fast]", "[slow, quick]"),
    "a track's limit": ("max: 20", "max: 19"),
    "a track that only a story names": ("load: {start: 4", "load: {start: 3"),
    "a track that starts to follow another": ("max: 4 + 0", "max: pack + 0"),
    "a track that stops following": ("max: pack}", "max: 9 * 1}"),
    "a track that only the turn moves": ("day: {start: 0", "day: {start: 5"),
    "the turn's procedure": ("do: day += 1}", "do: day += 2}"),
    "the turn": ("{after: dusk}", "{after: night}"),
    "a drawn field": ("draw: 3", "draw: 4"),
    "a character": ("coin: 7", "coin: 8"),
    "a ruling": ("It melts.", "It is water."),
    "a choice that odds answer": ("[1, 2]", "[1, 3]"),
    "a policy": ("turns: 2", "turns: 1"),
    "an example": ("animal: mule}", "animal: goat}"),
    "a failing example": ("pack -= 2", "pack -= 3"),
    "a rule under another option": ("score -= 1", "score -= 3"),
    "a rule's condition": ("{when: winter,", "{when: not winter,"),
    "an option's default": ("winter: [false, true]}\nlabels", "winter: [true, false]}\nlabels"),
    "a label": ("text: Safe", "text: Sound"),
    "the book's words": ("Sample", "Instance"),
    "a renamed rule": ("  walk:", "  stroll:"),
    "a deleted rule": ("  snow:", "  # gone:"),
    "an added track": ("  day: {", "  total: {start: 1}\n  day:  {"),
    "moved moves": ("\nmoves:\n", "\n\n\nmoves: # below\n"),
    "moved tables": ("tables:\n", "# above\ntables: # below\n"),
    "a misspelt name": ("coin -= double", "coin -= dubble"),
    "a broken number": ("toll * 2", "toll * * 2"),
    "broken YAML": ("rows: {1: clear", "rows: {{1: clear"),
    "a broken value in text": ("over {{ double }}", "over {{ triple }}"),
    "a chapter": ("# Part 3\n", "# Third\n"),
}


def started(folder):
    workshop = Workshop(Path(folder), Request())
    workshop.start()
    return workshop


def make(edit, folder):
    old, new = EDITS[edit]
    texts = {name: Path(folder, name).read_text() for name in (*RULES, *BOOK)}
    if any(new in text for text in texts.values()):
        old, new = new, old
    [name] = [name for name, text in texts.items() if old in text]
    replace_in(Path(folder, name), old, new)


def shown(workshop):
    """With the places in the files, which a book's equality leaves out."""
    book, problems = workshop.state.book, workshop.state.problems
    if any(problem.severity == "error" for problem in problems):
        return problems
    site = Site(book, workshop.request.settings)
    return problems, [site.file(name) for name in site.pages], repr(book.chapters)


def glimpses_of(workshop, title):
    """Acts as a browser that shows this chapter, and gathers the glimpses that it is offered."""
    glimpses = []

    def fetch(state):
        glimpses.extend([state.glimpse] if state.glimpse else [])
        workshop.showing(title)

    workshop.showing(title)
    workshop.listeners.append(fetch)
    return glimpses


def test_the_page_on_show_is_renewed_before_the_others(tmp_path):
    workshop = started(write_game(tmp_path, RULES | BOOK))
    glimpses, old = glimpses_of(workshop, "Part 0"), workshop.state.book.chapters
    make("a constant", tmp_path)
    workshop.changed()
    (glimpse,), new = glimpses, workshop.state.book.chapters
    assert old[0] != glimpse.chapters[0] == new[0]
    assert old[5] == glimpse.chapters[5] != new[5]
    assert workshop.state.glimpse is None


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("state", "[slow, fast]", "[slow, fast, low]"), ("moves", "dusk: {", "dusk: {title: Eve, ")],
)
def test_a_word_that_is_spelt_out_follows_its_label(name, old, new, tmp_path):
    chapter = {"book/1.md": '# Words\n\n{{ text("lo", "w") }} at {{ text("du", "sk") }}\n'}
    workshop = started(write_game(tmp_path, RULES | chapter))
    first = shown(workshop)
    replace_in(tmp_path / f"rules/{name}.yaml", old, new)
    workshop.changed()
    assert first != shown(workshop) == shown(started(tmp_path))


def test_a_glimpse_is_taken_back_if_an_example_elsewhere_fails(tmp_path):
    workshop = started(write_game(tmp_path, RULES | BOOK))
    glimpses, good = glimpses_of(workshop, "Part 0"), workshop.state.book
    replace_in(tmp_path / "examples/all.yaml", "says: {pack: 2}", "says: {pack: 1}")
    workshop.changed()
    assert len(glimpses) == 1
    assert (workshop.state.glimpse, workshop.state.book) == (None, good)
    assert workshop.state.problems == started(tmp_path).state.problems != ()


def test_a_glimpse_compiles_only_what_its_page_runs(tmp_path, monkeypatch):
    chapters = {"book/1.md": "# Odds\n\n{{ odds(scale, skill=1) }}\n", "book/2.md": "# Rest\n"}
    workshop = started(write_game(tmp_path, RULES | chapters))
    glimpses, names, ready = glimpses_of(workshop, "Odds"), [], []
    procedure = Compiler.procedure
    monkeypatch.setattr(Compiler, "procedure", lambda *a: names.append(a[1]) or procedure(*a))
    workshop.listeners.append(lambda state: ready.append(sorted(names)))
    replace_in(tmp_path / "game.yaml", "text: Safe", "text: Sound")
    workshop.changed()
    assert glimpses[0].chapters[0] == workshop.state.book.chapters[0]
    assert ready[0] == ["climb", "scale"]
    assert set(ready[1]) == set(workshop.state.game.routines)


@pytest.mark.parametrize("title", ["Part 10", "Part 0"])
@pytest.mark.parametrize("line", ["coin -= dubble", "3 += coin", "coin.max.min -= 1", "spend()"])
def test_a_faulty_rule_is_reported_whether_or_not_it_is_on_show(title, line, tmp_path):
    workshop = started(write_game(tmp_path, RULES | BOOK))
    glimpses_of(workshop, title)
    first, good = shown(workshop), workshop.state.game
    replace_in(tmp_path / "rules/moves.yaml", "coin -= double", line)
    workshop.changed()
    assert (workshop.state.game, workshop.state.glimpse) == (good, None)
    assert workshop.state.problems == started(tmp_path).state.problems != ()
    replace_in(tmp_path / "rules/moves.yaml", line, "coin -= double")
    workshop.changed()
    assert shown(workshop) == first


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_and_its_undoing(edit, tmp_path):
    workshop = started(write_game(tmp_path, RULES | BOOK))
    first = shown(workshop)
    assert workshop.state.problems == ()
    make(edit, tmp_path)
    workshop.changed()
    assert first != shown(workshop) == shown(started(tmp_path))
    make(edit, tmp_path)
    workshop.changed()
    assert shown(workshop) == first


@settings(max_examples=20)
@given(
    st.lists(st.lists(st.sampled_from(list(EDITS)), min_size=1, max_size=2), max_size=5),
    st.integers(0, len(BOOK)),
)
def test_any_series_of_saves(saves, on_show):
    with tempfile.TemporaryDirectory() as folder:
        workshop = started(write_game(folder, RULES | BOOK))
        glimpses_of(workshop, f"Part {on_show}")
        # Undoing them in the order that they were made passes through yet other games.
        for edits in (*saves, *saves):
            for edit in edits:
                make(edit, folder)
            workshop.changed()
            assert shown(workshop) == shown(started(folder))


def spelt_out(program):
    """Two loads number their constants differently."""

    def value(name):
        return repr(program.lookups.get(name[0]) or program.constants[name[0]])

    bodies = {name: repr(routine.body) for name, routine in program.routines.items()}
    code = {name: re.sub(r"\bK\d+\b", value, body) for name, body in bodies.items()}
    return code, sorted(map(repr, program.lookups.values())), program.folding.left


def test_a_reloaded_program_is_that_of_a_plain_load(tmp_path):
    reloader = Reloader(write_game(tmp_path, RULES))
    write_game(tmp_path, BOOK)
    before = compiled(reloader.load({})[0])
    for edit in ("a rule's line", "a table's dice", "moved tables", "a constant"):
        make(edit, tmp_path)
        game = compiled(reloader.load({})[0])
        assert game.program.routines["tear"] is before.program.routines["tear"]
        assert spelt_out(game.program) == spelt_out(load_game(tmp_path).program)


def test_only_what_an_edit_affects_is_done_again(tmp_path, monkeypatch):
    workshop = started(write_game(tmp_path, RULES | BOOK))
    before, read, replayed = workshop.state.game.program.routines, [], []
    read_file, play = memory.read_file, replay.replay
    monkeypatch.setattr(memory, "read_file", lambda *a: read.append(a[2]) or read_file(*a))
    monkeypatch.setattr(replay, "replay", lambda *a: replayed.append(a[1]) or play(*a))
    make("a column that is read from a key", tmp_path)
    workshop.changed()
    after = workshop.state.game.program.routines
    assert [name for name in after if " " not in name and after[name] is not before[name]] == [
        "hire"
    ]
    assert replayed == ["hired", "cold"]
    assert [re.search(r"{{ (.*) }}", text)[1] for text in read] == [
        "table(beasts)",
        "moves()",
        "options()",
        "odds(climb, skill=1, options={winter: [false, true]})",
        "example(hired)",
        "example(cold)",
        "study(thrifty, games=2)",
    ]


def test_a_glimpse_renews_a_file_that_carries_its_chapter_on(tmp_path):
    chapters = {"book/1.md": "# Tolls\n\nPay up.\n", "book/2.md": "## More\n\nIt is {{ toll }}.\n"}
    workshop = started(write_game(tmp_path, RULES | chapters))
    glimpses = glimpses_of(workshop, "Tolls")
    replace_in(tmp_path / "rules/state.yaml", "toll: 2", "toll: 3")
    workshop.changed()
    assert glimpses[0].chapters[0] == workshop.state.book.chapters[0]


@pytest.mark.parametrize("length", [51, 52, 300])
def test_a_chain_of_calls_is_judged_as_at_a_cold_start(length, tmp_path):
    def chain(length):
        links = (f"  p{n}: {{gives: {{x: number}}, do: x = p{n + 1}()}}" for n in range(length - 1))
        last = f"  p{length - 1}: {{gives: {{x: number}}, do: x = d2}}"
        return {"game.yaml": "\n".join(["procedures:", *links, last])}

    page = {"book/1.md": '# Odds\n\n{{ odds("p0() + 1") }}\n'}
    workshop = started(write_game(tmp_path, chain(2) | page))
    glimpses = glimpses_of(workshop, "Odds")
    write_game(tmp_path, chain(length))
    workshop.changed()
    assert shown(workshop) == shown(started(tmp_path))
    assert bool(workshop.state.problems) == (length > 51)
    assert not (glimpses and length == 300)
