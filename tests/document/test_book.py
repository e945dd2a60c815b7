import re

import pytest
import yaml

from rulepress.diagnostics import Problems
from rulepress.document import tree as t
from rulepress.document.book import make_book, read_fragment
from rulepress.resources import TEMPLATES
from tests.support.books import blocks_of, book_of, errors_of, lines_of, nodes_of, words
from tests.support.games import game_of

RULES = """
options: {edition: [basic, full]}
tracks:
  health: {start: 5, min: 0, text: What keeps you going.}
tables:
  loot: {title: Things found, roll: d2, rows: {1: rope, 2: lamp}}
moves:
  rest: {text: Sleep., do: health += 1}
  fly: {when: edition == full, do: health -= 1}
"""


def test_files_become_numbered_chapters():
    files = {
        "book/0-how-to-play.md": "Text above any heading.",
        "book/2-notes.md": "---\nappendix: true  # lettered\n---\n# Notes",
        "book/3-full.md": "---\nwhen: edition == full\n---\n# Full",
        "book/10-last.md": "# Last",
        "book/11-more.md": "## More",
    }
    book = book_of("# One\n# Two", "options: {edition: [basic, full]}", files)
    assert [(c.number, c.title) for c in book.chapters] == [
        ("1", "How to play"),
        ("2", "One"),
        ("3", "Two"),
        ("4", "Last"),
        ("A", "Notes"),
    ]
    assert book.chapters[3].children[0].anchor == "more"


def test_an_unknown_setting_is_an_error():
    [problem] = errors_of("", files={"book/2.md": "---\napendix: true\n---\n# A"})
    assert (problem.span.line, problem.hint) == (2, "did you mean `appendix`?")


def test_anchors_are_distinct_and_stable():
    text = "# One\n## Tips\n## Бой\n## Μάχη\n## ???\n# Two\n## Tips\n## Tips\n## X {#one}"
    book = book_of(text)
    assert [c.anchor for c in book.chapters] == ["one-2", "two"]
    anchors = [h.anchor for h in nodes_of(book, t.Heading)]
    assert anchors == ["tips", "boy", "machi", "section", "two-tips", "two-tips-2", "one"]
    longer = book_of(text.replace("# Two", "## Tips\n# Two"))
    assert [h.anchor for h in nodes_of(longer, t.Heading)][-3:] == anchors[-3:]


def test_links_find_their_targets():
    files = {"book/2 b.md": "# Two\n## Tips\n## Бой\n[near](#tips)\n\n{{ table(loot) }}"}
    text = (
        "# One\n## Tips\n[a](2%20b.md#tips) [b](<2 b.md>) [c](#бой) {{ ref(loot) }} "
        '{{ link(two) }} {{ ref(table.loot, "this") }}'
    )
    refs = nodes_of(book_of(text, RULES, files), t.Ref)
    assert [(ref.target, words(ref.children), ref.page) for ref in refs] == [
        ("two-tips", "a", False),
        ("two", "b", False),
        ("boy", "c", False),
        ("table-loot", "Things found", True),
        ("two", "Two", False),
        ("table-loot", "this", True),
        ("two-tips", "near", False),
    ]


@pytest.mark.parametrize(
    ("markdown", "hint"),
    [
        ("## Combat\n[a](#combta)", "`combat`"),
        ("[a](11.md)", "`1.md`"),
        ("[a](1.md#on)", "`one`"),
        ("{{ ref(lot) }}", "`loot`"),
        ("{{ ref(fly) }}", "::: when edition == full"),
        ("{{ move(fly) }}", "::: when edition == full"),
        ("## A {#x}\n## B {#x}", "of its own"),
    ],
)
def test_broken_links_suggest_a_fix(markdown, hint):
    [problem] = errors_of(markdown, RULES)
    assert hint in problem.hint


def test_a_link_to_an_unprinted_rule_is_its_title_and_a_warning():
    problems = Problems()
    game = game_of(RULES, {"book/1.md": "# One\n{{ ref(loot) }}\n\n{{ move(rest) }}"})
    book = make_book(game, problems)
    assert book.chapters[0].children[0] == t.Paragraph((t.Text("Things found"),))
    assert [(p.severity, p.hint) for p in problems] == [
        ("warning", "place it with `{{ table(loot) }}`")
    ]
    assert book.printed == {("move", "rest")}


def test_glossary_and_index():
    text = (
        '# One\nÉlan\n: Dash.^[Rare.]\n\n{{ index("élan", "losing") }}\n\nText.\n\n'
        "{{ tracks() }}\n{{ moves() }}"
    )
    one, glossary, index = book_of(text, RULES).chapters
    assert [words(entry.term) for entry in glossary.children] == ["Élan", "Health"]
    assert lines_of(glossary.children) == ["Dash.", "What keeps you going."]
    assert one.children[1].children[0] == t.Anchor("index-elan-losing")
    assert index.children[0].entries == (
        t.IndexEntry("Élan", ("elan",), (t.IndexEntry("losing", ("index-elan-losing",)),)),
        t.IndexEntry("Health", ("track-health",)),
        t.IndexEntry("Moves", (), (t.IndexEntry("Rest", ("move-rest",)),)),
        t.IndexEntry("Rest", ("move-rest",)),
    )


def test_an_authors_glossary_takes_in_the_other_terms():
    book = book_of("# Glossary\nZeal\n: z\n\nAim\n: a", RULES)
    assert [chapter.title for chapter in book.chapters] == ["Glossary", "Index"]
    assert [words(e.term) for e in book.chapters[0].children] == ["Aim", "Health", "Zeal"]


def test_rules_alone_make_a_book():
    book = make_book(game_of(RULES))
    titles = ["Tracks", "Moves", "Tables", "Options", "Glossary", "Index"]
    assert [chapter.title for chapter in book.chapters] == titles
    assert {("table", "loot"), ("row", "loot.1"), ("track", "health")} <= book.printed


def test_a_fragment_keeps_outside_links_as_text():
    text, card = read_fragment(game_of(RULES), "{{ ref(loot) }} [x](#y)\n\n{{ move(rest) }}")
    assert text == t.Paragraph((t.Text("Things found x"),))
    assert (card.anchor, words(card.title)) == ("move-rest", "Rest")


def test_words_follow_the_language_and_the_author():
    rules = "design: {language: de}\nwords: {tip: Kniff}"
    text, note, tip = blocks_of('"Ja"\n\n::: note\n:::\n::: tip\n:::', rules)
    assert (lines_of((text,)), words(note.title), words(tip.title)) == (
        ["„Ja“"],
        "Hinweis",
        "Kniff",
    )


@pytest.mark.parametrize(
    ("rules", "hint"),
    [("words: {efect: x}", "`effect`"), ("words: {turn: 'R {numer}'}", "`number`")],
)
def test_replaced_words_are_checked(rules, hint):
    [problem] = errors_of("", rules)
    assert hint in problem.hint


@pytest.mark.parametrize("language", ["de", "fr", "es"])
def test_every_language_has_every_word_with_its_gaps(language):
    def gaps(code):
        phrases = yaml.load((TEMPLATES / "words" / f"{code}.yaml").read_bytes(), yaml.BaseLoader)
        return {key: set(re.findall(r"\{\w+\}", text.lower())) for key, text in phrases.items()}

    assert gaps(language) == gaps("en")


def test_a_link_reaches_a_chapter_file_of_either_ending():
    book = book_of("# One\n[on](2.markdown)", files={"book/2.markdown": "# Two"})
    assert [link.target for link in nodes_of(book, t.Ref)] == ["two"]
