"""What an author writes before looking anything up either works, or says how to mend it."""

from fractions import Fraction

import pytest

import rulepress
from rulepress.analysis.check import check_rules
from rulepress.analysis.odds import Odds
from rulepress.commands.main import main
from rulepress.document import tree as t
from rulepress.pipeline.checking import check_game
from tests.support.books import blocks_of, errors_of, grid_of, lines_of
from tests.support.games import game_of, problems_of, write_game

TRACKS = """
sets: {stats: [cool, first aid]}
tracks: {hp: 0-9, stat: {per: stats, min: 0, max: 3}}
"""
MOVE = f"""{TRACKS}
moves:
  dare:
    roll: 2d6 + stat[cool]
    outcomes: {{10+: You do it., 7-9: hp += 1, 6-: hp += 2}}
"""
LOOT = """
tracks: {gold: 0+}
tables:
  loot:
    roll: d100
    numbers: {few: 3}
    rows:
      01-50: Rags
      51-90: {cells: ["{{ few }} *old* coins"], do: gold += few}
      91-00: {cells: [Again], text: "", do: "roll(loot); roll(loot)"}
  mishap:
    roll: d2
    rows: {1: Nothing, 2: {text: A hole in your purse, do: gold = 0}}
moves:
  rummage: {roll: loot}
"""


def example_problems(rules, step):
    from rulepress.analysis.replay import verify

    [replay] = verify(game_of(f"{rules}\nexamples: {{one: {{steps: [{step}]}}}}"))
    return replay.problems


@pytest.mark.parametrize(
    ("lines", "hint"),
    [
        ("hit points += 1", "`hit_points`"),
        ("hp = stat[first aid]", '`"first aid"`'),
        ("hp++", "`+= 1`"),
        ("hp +1", "`hp += 1`"),
        ("if hp > 1 then hp = 0", "colon"),
        ("if hp > 1\n  hp = 0", "`if hp < 3:`"),
        ("if hp: hp = 0\nelse if hp > 2: hp = 1", "`elif"),
        ("if hp = 1: hp = 0", "`==`"),
        ("if hp => 1: hp = 0", "`>=`"),
        ("if !hp: hp = 1", "`not`"),
        ("hp = 25%", "number alone"),
        ("hp = 4d6dl1", "`4d6kh3`"),
        ("if d20_roll = 20: hp = 0", "`==`"),
        ("hp = 2d6kh", "`4d6kh3`"),
        ("hp = draw([1, 2], 2)", "once for each"),
        ("hp = 4d6kh3 if hp = 1", "`==`"),
        ("hp = roll 2d6", "`roll(2d6)`"),
        ("hp = roll((hp)d6)", "`dice(n, 6)`"),
        ("repeat 2:\n  hp += 1", "range(2)"),
        ("hp = ceil(hp)", "rounds up"),
        ("hp = hp / 2", "rounds up"),
        ("pool = roll(3d6)\nhp = count(pool, 6)", "`count(pool == 6)`"),
        ("hp = 2d6 + cool", "`stat[cool]`"),
        ("hp = stat.cool", "`stat[cool]`"),
    ],
)
def test_a_slip_in_a_rule_says_what_to_write(lines, hint):
    indented = lines.replace("\n", "\n      ")
    [problem] = problems_of(f"{TRACKS}\nmoves:\n  go:\n    do: |\n      {indented}\n")
    assert hint in problem.hint
    assert "syntax" not in problem.message


@pytest.mark.parametrize(
    ("yaml", "hint"),
    [
        ("characters: {ada: {hp: 3}}", "under `has:`"),
        ("characters: {ada: {titel: Ada}}", "did you mean `title`"),
        ("procedures: {p: {gives: [a, b]}}", "say what each holds"),
        ("tables: {t: {dice: d6, rows: {1: a}}}", "`roll`"),
        ("tables: {t: {rows: {1: {roll: more}}}}", "`do: roll(more)`"),
        ("sheets: {s: {parts: [{table: loot}]}}", "{{ table(loot) }}"),
        ("tracks: {hp: {start: 2d6}}", "`setup`"),
        ("title:My game\nsubtitle: Mine", "space after the `:`"),
        ("design: {colours: {accent: #ff0000}}", '"#ff0000" in quotes'),
        ("moves: {go: {steps: [{if: 1, then: pass}]}}", "under `do:`"),
        ("moves: {go: {do: hits = roll 2d6, by: hits, outcomes: {2+: pass}}}", "`roll(2d6)`"),
        ('moves: {go: {text: "Rule: #1", do: pass', "close it"),
        (
            "sets: {s: [a]}\nmoves: {go: {steps: [do: 'x = draw(s, ', do: 'y = len(s)']}}",
            "looks like",
        ),
        ("turn: {after: hp += 1}", "under `procedures`"),
        ("moves:\n  go:\n    do: if hp: hp = 0", "`do: |`"),
        ("moves: {go: {by: 'draw([a, b])', outcomes: {'a, b': ''}}}\nsets: {s: [a, b]}", "its own"),
    ],
)
def test_a_slip_in_the_yaml_says_what_to_write(yaml, hint):
    [problem] = problems_of(yaml)
    assert hint in problem.hint


def test_a_list_beside_a_number_is_named_as_one():
    [problem] = problems_of(f"{TRACKS}\nmoves: {{go: {{do: 'x = [1, 2] if hp else 3'}}}}")
    assert "a list" in problem.message


def test_short_forms_of_tracks():
    game = game_of("tracks: {a: -1..3, b: 0+, c: 5, d: [calm, wary], e: text}")
    tracks = game.symbols.tracks
    assert [str(tracks[name].domain.values) for name in "ab"] == ["−1 to 3", "0+"]
    assert [tracks[name].start for name in "abcde"] == [0, 0, 5, "calm", ""]


def test_yes_and_no_are_flags():
    game = game_of("""
        tracks: {lit: {of: flag, start: yes}}
        moves: {go: {takes: {push: {of: flag, default: no}}}}
    """)
    assert rulepress.odds(game, "go", by="lit and not push").chances == {True: 1}


def test_plain_dice_pick_an_outcome_and_give_a_total():
    game = game_of(MOVE)
    sixths = {"10+": Fraction(1, 6), "7-9": Fraction(5, 12), "6-": Fraction(5, 12)}
    assert rulepress.odds(game, "dare").chances == sixths
    assert rulepress.odds(game, "dare", {"stat[cool]": 2}, by="total").mean == 9


def test_implied_results_hide_no_track():
    game = game_of("""
        tracks: {total: 3, outcome: 4}
        moves: {go: {roll: d6 + total, outcomes: {..6: outcome += 1, 7+: total += 1}}}
    """)
    half = Fraction(1, 2)
    assert rulepress.odds(game, "go", by="10 * total + outcome").chances == {35: half, 44: half}


@pytest.mark.parametrize(
    ("keys", "mean"), [("do: hp = 5, roll: d1 + hp", 6), ("roll: d1 + hp, do: hp = 5", 1)]
)
def test_lines_run_on_the_side_of_the_roll_where_they_are_written(keys, mean):
    game = game_of(f"{TRACKS}\nmoves: {{go: {{{keys}}}}}")
    assert rulepress.odds(game, "go").mean == mean


def test_a_sentence_is_text_but_a_rule_with_a_full_stop_is_not():
    lines = lines_of(blocks_of("{{ move(dare) }}", MOVE))
    assert lines == ["You do it.", "+1 Hp.", "+2 Hp."]
    assert problems_of(MOVE.replace("hp += 2", "hp += two."))


def test_a_table_can_be_a_steps_roll():
    assert lines_of(blocks_of("{{ move(rummage) }}", LOOT)) == ["Roll on Loot."]
    assert not example_problems(LOOT, "{move: rummage, dice: [00, 08, 60], says: {gold: 3}}")


def test_the_dice_of_one_roll_may_be_listed_as_its_faces():
    assert not example_problems(MOVE, "{move: dare, dice: [4, 5], says: {total: 9}}")
    [problem] = example_problems(MOVE, "{move: dare, dice: [4, 5], says: {total: 4}}")
    assert "the rules give 9" in problem.message


def test_an_example_is_told_of_its_spelling():
    [problem] = example_problems(MOVE, "{move: dare, dice: {roll: '4, 5'}}")
    assert "brackets" in problem.hint
    [problem] = example_problems("tracks: {mood: [calm]}", "{says: {mood: Calm}}")
    assert "write `calm`" in problem.hint


def test_odds_of_a_table_follow_its_rows_and_read_as_they_do(tmp_path, capsys):
    [table] = blocks_of("{{ odds(loot) }}", LOOT)
    assert [row[0] for row in grid_of(table)[1:]] == ["Rags", "3 old coins", "Again"]
    assert main(["odds", str(write_game(tmp_path, {"game.yaml": LOOT})), "loot"]) == 0
    assert "3 old coins" in capsys.readouterr().out


def test_results_and_effects_share_a_column_if_no_row_has_both():
    [table] = blocks_of("{{ table(mishap) }}", LOOT)
    assert grid_of(table)[1:] == [["1", "Nothing"], ["2", "A hole in your purse"]]


def test_a_book_sweeps_one_word_of_a_track_over_a_dashed_range():
    [table] = blocks_of("{{ odds(dare, stat[cool]=0-2) }}", MOVE)
    assert isinstance(table, t.Table)
    assert grid_of(table)[0] == ["Cool", "10+", "7–9", "≤6"]
    assert [row[:2] for row in grid_of(table)[1:]] == [
        ["0", "16.7%"],
        ["1", "27.8%"],
        ["2", "41.7%"],
    ]


def test_figures_in_a_sentence():
    text = '{{ chance(dare, "10+") }} {{ average(dare, hp) }} {{ average("2d6") }}'
    assert lines_of(blocks_of(text, MOVE)) == ["17% 1.3 7"]


def test_a_chance_that_is_partly_uncounted_is_not_printed(monkeypatch):
    part = Odds("a", {True: Fraction(1, 100), False: Fraction(9, 10)}, Fraction(9, 100))
    monkeypatch.setattr("rulepress.document.blocks.sweep.odds", lambda *_: part)
    for call in ('chance("d6 > 3")', 'odds("d6 > 3")'):
        [problem] = errors_of(f"{{{{ {call} }}}}")
        assert "between 1.0" in problem.message


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("{{ moves }}", "{{ moves() }}"),
        ("A {{ chanse(dare) }}", "`chance`"),
        ("A {{ zigzag(6) }}", "text can call"),
        ("{{ odds(dare, cool=2) }}", "`stat[cool]`"),
    ],
)
def test_a_slip_in_a_chapter_says_what_to_write(text, hint):
    [problem] = errors_of(text, MOVE)
    assert hint in problem.hint


def test_a_policy_that_overspends_is_told_how_to_stop(tmp_path, capsys):
    yaml = f"{TRACKS}\nmoves: {{go: {{do: 'spend(hp, 1)'}}}}\npolicies: {{bold: {{moves: [go]}}}}"
    assert main(["simulate", str(write_game(tmp_path, {"game.yaml": yaml})), "--jobs", "1"]) == 1
    assert "`available`" in capsys.readouterr().err


def test_check_reads_the_policies(tmp_path):
    yaml = f"{MOVE}\npolicies: {{bold: {{moves: [dare], until: hp = 3, report: [hp]}}}}"
    report = check_game(write_game(tmp_path, {"game.yaml": yaml}))
    assert ["==" in problem.hint for problem in report.obstacles] == [True]


def test_a_card_may_be_a_word_or_a_number_in_a_range():
    game = game_of("""
        sets: {deck: [A, 2, 3, 4, J]}
        tables: {worth: {rows: {A: 11, 2-3: 1, 4+: 2, J: 10}}}
        moves:
          flip: {do: card = draw(deck), by: card, outcomes: {A: pass, 2-3: pass, 4+: pass}}
        """)
    fifth = Fraction(1, 5)
    flips = {"A": fifth, "2-3": 2 * fifth, "4+": fifth, None: fifth}
    assert rulepress.odds(game, "flip").chances == flips
    assert rulepress.odds(game, "worth[draw(deck)]").mean == 5
    wild = """
        sets: {deck: [3-1, 2]}
        moves:
          flip:
            do: "card = draw(deck)\\nif card == 2: card = d6!"
            by: card
            outcomes: {3-1: pass, 1-3: pass, 4+: pass}
        """
    assert set(rulepress.odds(game_of(wild), "flip").chances) == {"3-1", "1-3", "4+"}
    assert not [f for f in check_rules(game) if f.kind == "unreachable"]


def test_a_limit_that_moves_is_refused_where_the_text_asks_for_it():
    rules = "tracks: {most: 5, hp: {min: 0, max: most}}"
    assert lines_of(blocks_of("{{ hp.min }}", rules)) == ["0"]
    [problem] = errors_of("{{ hp.max }}", rules)
    assert problem.span.file.endswith(".md")
    assert "`hp.max` is known only in play" in problem.message


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("tables.yaml", "into `rules/`"),
        ("rules/a.yml.txt", "take `.txt` off"),
        ("book/1.md.txt", "take `.txt` off"),
        ("book/tables.yaml", "into `rules/`"),
        ("book/1.txt", "in `.md`"),
        ("chapter1.md", "into `book/`"),
    ],
)
def test_a_file_that_nothing_reads_is_named(name, hint):
    others = {"README.md": "Mine.", "site.yml": "theme: dark", "rules/ideas.txt": "Dragons?"}
    others |= {"game copy.yaml": "title: Old\ntables: {}", "book/OFL.txt": "A licence."}
    [warning] = game_of("title: Mine", {name: "tables: {}", **others}).warnings
    assert warning.span.file.endswith(name)
    assert hint in warning.hint


def test_a_rule_that_fails_in_a_chapter_names_both_places():
    rules = """
        lists: {hand: {fields: {rank: 1-9}}}
        moves: {play: {takes: {card: hand}, roll: d6 + card.rank}}
        """
    [problem] = errors_of("{{ odds(play) }}", rules)
    assert problem.span.file.endswith("game.yaml")
    assert ".md:" in problem.notes[0]
    assert "`character=`" in problem.notes[0]


def test_a_draw_that_adds_to_its_list_leaves_the_record_that_was_meant():
    game = game_of("""
        lists: {bag: {fields: {size: 1-4, lump: {range: 1-9, draw: split()}}}}
        procedures:
          split: {gives: {n: number}, do: "add(bag, size=1); n = 2"}
          go: {gives: {x: number}, do: "add(bag, size=2); x = bag[-1].lump"}
        """)
    assert rulepress.odds(game, "go").chances == {2: 1}
