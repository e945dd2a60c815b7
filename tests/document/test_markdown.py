import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulepress.diagnostics import GameError, Source, Span
from rulepress.document import tree as t
from rulepress.document.book import make_book, read_fragment
from tests.support.books import blocks_of, book_of, errors_of, grid_of, lines_of, nodes_of
from tests.support.games import game_of

RULES = """
options: {edition: [basic, full]}
numbers: {bonus: 2, attack: 2d6}
labels: {odd: "*not* <b>{{ 1 }}</b>"}
sets: {kinds: [odd, even]}
tracks:
  health: {start: 5, min: 0, max: 10}
"""


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("Up to {{ health.max }}, or {{bonus+1}}.", "Up to 10, or 3."),
        ("Roll {{ attack }} {{ signed(bonus) }} {{ signed(-bonus) }}", "Roll 2d6 +2 −2"),
        ("{{ odd }}", "*not* <b>{{ 1 }}</b>"),
        ("`{{ nothing }}` and \\{{ nothing }}", "{{ nothing }} and {{ nothing }}"),
        ('"It\'s {{ bonus }}" -- or --- so...', "“It’s 2” – or — so…"),
        ("(a) (b) (c) 1-2, at -1, \\-\\- --flag ..4", "(a) (b) (c) 1-2, at −1, -- --flag ..4"),
        ("{{ bonus }}-3", "2-3"),
        ("<b>x</b> <!-- y --> \\emph{z} #box[w] $v$", "<b>x</b> <!-- y --> \\emph{z} #box[w] $v$"),
        ("one\ntwo", "one two"),
        ("See https://example.org/a--b.", "See https://example.org/a--b."),
    ],
)
def test_running_text(written, printed):
    assert lines_of(blocks_of(written, RULES)) == [printed]


def test_inline_nodes():
    [paragraph] = blocks_of(
        "*a* ~~b~~ ⚂{{ die(7, 10) }}{{ boxes(4, bonus) }}[^n]\n\n[^n]: c", RULES
    )
    assert [node for node in paragraph.children if node != t.Text(" ")] == [
        t.Styled("emphasis", (t.Text("a"),)),
        t.Styled("strike", (t.Text("b"),)),
        t.Die(3),
        t.Die(7, 10),
        t.Boxes(4, 2),
        t.Footnote((t.Paragraph((t.Text("c"),)),)),
    ]


def test_lists_tables_and_callouts():
    checks, mixed, table, note, alert = blocks_of(
        "- [ ] a\n- [ ] b\n\n3. [x] c\n\nA | B\n:-:|--:\n1 | 2\n\n"
        "::: note *Mind*\n::: tip\ninner\n:::\n:::\n\n> [!CAUTION]\n> hot"
    )
    assert (checks.marker, lines_of((checks,))) == ("check", ["a", "b"])
    assert (mixed.start, mixed.items[0][0].children[0]) == (3, t.Boxes(1, 1))
    assert (table.align, grid_of(table)) == (("center", "right"), [["A", "B"], ["1", "2"]])
    assert (t.plain_text(note.title), note.children[0].role) == ("Mind", "tip")
    assert (alert.role, lines_of(alert.children)) == ("warning", ["hot"])


def test_heading_levels_skip_none():
    assert [h.level for h in blocks_of("### a\n##### b\n### c\n## d")] == [2, 3, 2, 2]


PASSAGES = """\
# One
| A |
|---|
| 1 |
::: when edition == full
| {{ health.max }} |
:::
| 3 |

```
::: when edition == full
```

::: when edition == full
# Two
Extra[^a]
::: when edition == basic
{{ never }}
:::
:::

[^a]: Only the full edition uses this.
"""


def test_passages_hold_rows_and_chapters():
    basic, full = (book_of(PASSAGES, RULES, edition=name) for name in ("basic", "full"))
    assert [chapter.title for chapter in basic.chapters] == ["One"]
    assert grid_of(basic.chapters[0].children[0]) == [["A"], ["1"], ["3"]]
    assert basic.chapters[0].children[1] == t.CodeBlock("::: when edition == full")
    assert [chapter.title for chapter in full.chapters] == ["One", "Two"]
    assert grid_of(full.chapters[0].children[0]) == [["A"], ["1"], ["10"], ["3"]]
    assert (basic.edition, full.edition) == ("", "Edition: Full")


@pytest.mark.parametrize(
    ("markdown", "line", "column", "message", "hint"),
    [
        ("a\nb {{ helth.max }}", 3, 6, "helth", "health"),
        ("> - a\n>   x **{{ nope }}**", 3, 12, "nope", ""),
        ("a|b\n-|-\n{{ bonus }}|{{ nope }}", 4, 16, "nope", ""),
        ("::: when edition == full\na\n:::\nx^[{{ nope }}]", 5, 7, "nope", ""),
        ("::: when editon == full\n:::", 2, 10, "editon", "edition"),
        ("::: note {{ nope }}\n:::", 2, 13, "nope", ""),
        ("a {{ bonus", 2, 3, "never closed", "}}"),
        ("{{ }}", 2, 1, "nothing between", ""),
        ("see {{ tracks() }}", 2, 8, "places a block", "alone"),
        ("{{ tracks(\n  helth) }}", 3, 3, "no track", "health"),
        ("{{ index(“a”) }}", 2, 10, "curly", "straight"),
        ("{{ die(7) }}", 2, 8, "from 1 to 6", ""),
        ("{{ boxes(1000) }}", 2, 10, "0 to 100", ""),
        ("::: note\na", 2, 5, "never closed", ""),
        ("a\n:::", 3, 1, "closes nothing", ""),
        ("::: warnign\n:::", 2, 5, "no callout", "warning"),
        ("a|b\n-|-\n1|2|3", 4, 1, "more cells", ""),
        ("a\n\n[^x]: lost", 4, 1, "nothing refers", ""),
        ("a^[] b", 2, 2, "is empty", ""),
        ("a[^y]", 2, 3, "no footnote", ""),
        ("a[^x]\n\n[^x]: b[^x]", 4, 9, "cannot have a footnote", ""),
        ("[Note]: important", 2, 1, "nothing uses", ""),
        ("> # Inside", 2, 1, "cannot start inside", "##"),
        ("a [b](javascript:alert(1))", 2, 3, "cannot link", "https"),
        ("[b](JaVa&#83;cript:x)", 2, 1, "cannot link", ""),
        ("[b](file:///notes.md)", 2, 1, "cannot link", ""),
        ("[b](//example.org/a.md)", 2, 1, "cannot link", ""),
    ],
)
def test_errors_say_where_and_why(markdown, line, column, message, hint):
    [problem] = errors_of(markdown, RULES)
    assert problem.span.file.endswith("1.md")
    assert (problem.span.line, problem.span.column) == (line, column)
    assert message in problem.message
    assert hint in problem.hint


def test_one_run_reports_every_problem():
    problems = errors_of("{{ a }} {{ b }}\n\n[c](#d)", files={"book/2.md": "# {{ e }}"})
    assert len(problems) == 4


@pytest.mark.parametrize(
    "markdown",
    [
        ">" * 5000 + " a",
        "- " * 500 + "a",
        "*" * 900 + "a" + "*" * 900,
        "::: tip\n" * 900 + ":::\n" * 900,
    ],
    ids=["quotes", "lists", "emphasis", "callouts"],
)
def test_deep_nesting_is_refused(markdown):
    assert "levels deep" in errors_of(markdown)[0].message


def test_a_footnote_cannot_swell_the_book():
    [problem] = errors_of("a[^x] " * 1000 + "\n\n[^x]: " + "*b* " * 300)
    assert "limit" in problem.message


def test_text_knows_its_line():
    book = book_of("# One\n\nfirst\n  second *third*")
    places = [(node.text, *node.span[1:3]) for node in nodes_of(book, t.Text)]
    assert places == [("first ", 3, 1), ("second ", 4, 3), ("third", 4, 11)]


def test_windows_files_read_alike():
    text = "---\nappendix: true\n---\n# Één\n\n::: when edition == basic\na\nb\n:::\n"
    saved = b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode()
    assert book_of(saved, RULES).chapters == book_of(text, RULES).chapters


def test_an_edit_shows_despite_the_cache():
    game = game_of(RULES, {"book/1.md": "# A\n" + "{{ bonus }} " * 300})
    make_book(game)
    (game.folder.path / "book/1.md").write_text("# B\n" + "{{ bonus }} " * 300)
    assert make_book(game).chapters[0].title == "B"


_PIECES = [
    *(
        "# ",
        "## ",
        "> ",
        "- ",
        "1. ",
        ": ",
        "[ ] ",
        "    ",
        "\t",
        "\n",
        "\n",
        "\n\n",
        " ",
        "a",
        "é",
    ),
    *(
        "*",
        "**",
        "~~",
        "`",
        "```",
        "\\",
        "|",
        "|-|",
        "---",
        '"',
        "'",
        "&amp;",
        "\x00",
        "⚀",
        "<",
        ">",
    ),
    *(
        "[",
        "]",
        "(",
        ")",
        "![",
        "^[",
        "[^a]",
        "[^a]: ",
        "[a]: b",
        "(#a)",
        "(1.md)",
        "{#a}",
        "[!TIP]",
    ),
    *(":::", "::: note ", "::: when ", "edition == full", "{{", "}}", "{{ bonus }}", "=", ","),
    *(
        "{{ tracks(",
        "{{ ref(",
        "{{ odds(",
        "{{ index(",
        "{{ chance(",
        ") }}",
        "health",
        "d6",
        "a:b",
    ),
    *('{{ index("a") }}', "{{ tracks() }}", "{{ ref(health) }}", "{{ boxes(0) }}", "https://a.b"),
]


@pytest.fixture(scope="module")
def game():
    return game_of(RULES, {"book/1.md": ""})


@settings(max_examples=400)
@given(text=st.lists(st.sampled_from(_PIECES), max_size=25).map("".join))
def test_any_markdown_gives_a_book_or_a_problem(game, text):
    (game.folder.path / "book/1.md").write_text(text, encoding="utf-8")
    try:
        book = make_book(game)
    except GameError as failure:
        assert all(problem.span.file for problem in failure.problems)
    else:
        places = [*book.chapters, *nodes_of(book, t.Heading | t.Anchor | t.Definition)]
        anchors = [place.anchor for place in places]
        assert len(set(anchors)) == len(anchors)
        assert {ref.target for ref in nodes_of(book, t.Ref)} <= set(anchors)


@settings(max_examples=100)
@given(text=st.text(st.characters(min_codepoint=33, max_codepoint=126), min_size=1))
def test_escaped_text_is_printed_as_typed(game, text):
    escaped = "".join(sign if sign.isalnum() else f"\\{sign}" for sign in text)
    assert lines_of(read_fragment(game, Source(escaped, Span("sheet.yaml", 1, 1)))) == [text]
