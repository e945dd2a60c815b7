"""A book that is read with a memory is the book that is read without one."""

import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import asdict

from rulepress.diagnostics import GameError, Problems
from rulepress.document import draft as draft_module
from rulepress.document import memory as memory_module
from rulepress.document.book import make_book, new_draft
from rulepress.document.chapters import read_chapters
from rulepress.document.memory import Memory
from rulepress.model.load import load_game
from tests.support.games import write_game

RULES = """
tracks:
  grit: {max: 5, text: "Your nerve.^[And more.]"}
tables:
  loot: {roll: d2, rows: {1: Rope, 2: Lamp}}
moves:
  climb: {text: "Go up, and see {{ ref(loot) }}."}
"""
PIECES = [
    "# One",
    "# Two",
    "# Glossary",
    "## Ropes",
    "#### Knots",
    "## Named {#ropes}",
    "Plain words.",
    "A note.[^n]\n\n[^n]: Its text.",
    "Slack\n: Loose rope, as in {{ ref(climb) }}.",
    'Marked {{ index("rope") }} here.',
    "See [](#ropes).",
    "See [that](1.md).",
    "{{ table(loot) }}",
    "{{ move(climb) }}",
    "{{ tracks() }}",
    "![A map](map.svg)",
    "{{ missing }}",
]
TEXTS = st.builds(
    lambda front, pieces: front + "\n\n".join(pieces),
    st.sampled_from(["", "", "", "---\nappendix: true\n---\n"]),
    st.lists(st.sampled_from(PIECES), max_size=5, unique=True),
)
NAMES = [f"book/{number}.md" for number in range(1, 4)]


def picture(width):
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="9"/>'


EDITS = st.tuples(st.sampled_from(NAMES), st.none() | TEXTS) | st.tuples(
    st.just("map.svg"), st.integers(1, 3).map(picture) | st.just("no picture")
)


def outcome(game, memory):
    """With the places in the files, which equality leaves out."""
    problems = Problems()
    try:
        book = make_book(game, problems, memory=memory)
    except GameError as failure:
        return failure.problems
    return book, repr(book.chapters), list(problems)


@settings(max_examples=120)
@given(st.lists(TEXTS, min_size=3, max_size=3), st.lists(EDITS, min_size=2, max_size=6))
def test_any_edits_give_the_book_of_a_cold_reading(texts, edits):
    with tempfile.TemporaryDirectory() as scratch:
        files = {"game.yaml": RULES, "map.svg": picture(9), **dict(zip(NAMES, texts, strict=True))}
        game, memory = load_game(write_game(scratch, files)), Memory()
        outcome(game, memory)
        for name, text in edits:
            if text is None:
                Path(scratch, name).unlink(missing_ok=True)
            else:
                write_game(scratch, {name: text})
            assert outcome(game, memory) == outcome(game, None)


def test_a_remembered_file_leaves_all_of_a_draft_as_reading_it_does(tmp_path):
    files = {"game.yaml": RULES, "map.svg": picture(9), NAMES[0]: "\n\n".join(PIECES[:-1])}
    game, memory = load_game(write_game(tmp_path, files)), Memory()
    caches = {"problems", "places", "scope", "values", "replays", "dialect", "rules"}

    def left():
        draft = new_draft(game)
        chapters = read_chapters(draft, memory.read_file)
        assert not draft.problems.failed
        own = {
            name: value
            for name, value in (asdict(draft) | vars(draft)).items()
            if name not in caches
        }
        return chapters, own, asdict(draft.places) | {"problems": None, "scope": None}

    assert left() == left()


def test_only_the_edited_file_is_read_again(tmp_path, monkeypatch):
    chapters = {name: f"# {name}\n\n{PIECES[7]}\n\n{{{{ table(loot) }}}}" for name in NAMES}
    game, memory = load_game(write_game(tmp_path, {"game.yaml": RULES, **chapters})), Memory()
    before = make_book(game, memory=memory)
    read, real = [], memory_module.read_file
    monkeypatch.setattr(memory_module, "read_file", lambda *a: read.append(a[1]) or real(*a))
    write_game(tmp_path, {NAMES[0]: chapters[NAMES[0]].replace("\n", "\n\nNew\n: A term.\n", 1)})
    after = make_book(game, memory=memory)
    assert read == NAMES[:1]
    assert after.chapters[0] != before.chapters[0]
    assert after.chapters[1].children is before.chapters[1].children


def test_placing_a_block_reads_again_only_the_files_that_have_it_too(tmp_path, monkeypatch):
    texts = ["# One", "# Two\n\n{{ move(climb) }}", "# Three\n\n{{ table(loot) }}"]
    files = {"game.yaml": RULES, **dict(zip(NAMES, texts, strict=True))}
    game, memory = load_game(write_game(tmp_path, files)), Memory()
    make_book(game, memory=memory)
    read, real = [], memory_module.read_file
    monkeypatch.setattr(memory_module, "read_file", lambda *a: read.append(a[1]) or real(*a))
    write_game(tmp_path, {NAMES[0]: "# One\n\n{{ table(loot) }}"})
    assert outcome(game, memory) == outcome(game, None)
    assert read == [NAMES[0], NAMES[2]]


def test_repeats_in_a_remembered_file_count_towards_the_limit(tmp_path, monkeypatch):
    twice = "{{ table(loot) }}\n\n{{ table(loot) }}\n\n{{ move(climb) }}"
    files = {"game.yaml": RULES, NAMES[0]: "# One", NAMES[1]: f"# Two\n\n{twice}"}
    game, memory = load_game(write_game(tmp_path, files)), Memory()
    for module in (memory_module, draft_module):
        monkeypatch.setattr(module, "MAX_REPEATED", 15)
    make_book(game, memory=memory)
    write_game(tmp_path, {NAMES[0]: "# One\n\n{{ tracks() }}\n\n{{ tracks() }}"})
    (problem,) = outcome(game, memory)
    assert "repeats more than 15 pieces" in problem.message
    assert [problem] == outcome(game, None)
