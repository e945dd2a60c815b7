from textwrap import indent

import pytest

from rulepress.document import tree as t
from tests.support.books import blocks_of, book_of, errors_of, grid_of, lines_of, words

RULES = """
options: {edition: {choices: [basic, full], text: How much there is.}}
labels:
  win: {text: Success, tone: good}
  lose: {tone: bad}
sets: {factions: [guild, crown]}
tracks:
  health: {start: 5, min: 0, max: 10, text: What keeps you going.}
  luck: {start: 1, signed: true}
  favour: {per: factions, min: 0}
lists:
  wounds:
    fields: {place: text, depth: {range: 1-3, text: How bad.}, open: {of: flag, default: true}}
characters:
  ada: {has: {health: 7, luck: 2, wounds: [{place: Arm, depth: 2, open: true}]}}
rulings:
  ties: {unclear: Ties are not covered., decided: They lose., why: It is quicker.}
tables:
  loot:
    roll: 2d6
    columns: [Roll, Item, Tier, Bonus]
    numbers: {coins: 3}
    rows:
      ..4: ["{{ coins }} *coins*", minor, +2]
      05-09: {cells: [healing_herb, minor, -1], do: health += coins}
      10+: {cells: [Curse, major, 0], text: "Lose {{ n }}", numbers: {n: 4}, added: true}
procedures:
  check:
    takes: {bonus: {range: 0-3, default: 0}}
    gives: {result: [win, lose], total: number}
    numbers: {dice: 2d6}
    marker: check
    steps:
      - {text: "Roll {{ dice }}.", do: total = roll(dice) + bonus}
      - do: result = win if total >= 7 else lose
      - {if: total == 2, do: luck -= 1}
      - do: luck += 1
"""


def move(body):
    takes = "takes: {faction: factions}\nroll: check\n"
    return f"{RULES}moves:\n  plead:\n{indent(takes + body, '    ')}"


def test_a_table_prints_its_cells_and_effects():
    [table] = blocks_of("{{ table(loot) }}", RULES)
    assert grid_of(table) == [
        ["Roll", "Item", "Tier", "Bonus", "Effect"],
        ["≤4", "3 coins", "Minor", "+2", ""],
        ["05–09", "Healing herb", "Minor", "−1", "+3 Health"],
        ["10+", "Curse", "Major", "0", "Lose 4 added"],
    ]
    assert words(table.caption) == "Loot (2d6)"
    assert table.chances == pytest.approx((6 / 36, 24 / 36, 6 / 36))


def test_a_table_can_be_filtered():
    minor, picked = blocks_of(
        '{{ table(loot, tier=minor) }}\n{{ table(loot, bonus=[2, 0], columns=[tier], title="") }}',
        RULES,
    )
    assert grid_of(minor)[0] == ["Roll", "Item", "Bonus", "Effect"]
    assert (len(minor.rows), minor.chances, words(minor.caption)) == (2, (), "Loot: Minor (2d6)")
    assert (grid_of(picked), picked.caption) == ([["Tier"], ["Minor"], ["Major added"]], ())


@pytest.mark.parametrize(
    ("call", "hint"),
    [
        ("table(lot)", "`loot`"),
        ("table(loot, teir=minor)", "`tier`"),
        ("table(loot, tier=minr)", "`minor`"),
        ("table(loot, columns=[itme])", "`item`"),
        ("table(loot, titel='a')", "`title`"),
        ("table()", "table(name)"),
        ("procedure(check, subtitel='a')", "`subtitle`"),
        ("odds(check, bonsu=1)", "`bonus`"),
        ("odds(check, bonus=between(3, 1))", "low end first"),
        ("odds(check, options={editon: full})", "`edition`"),
        ("chance(check)", "what should happen"),
        ("chance(check, 'total > 3', bonus=[1, 2])", "one value"),
    ],
)
def test_mistaken_calls_get_a_hint(call, hint):
    [problem] = errors_of(f"{{{{ {call} }}}}", RULES)
    assert hint in problem.hint
    assert problem.span.line == 2


def test_a_procedure_prints_only_what_it_can_word():
    [card] = blocks_of("{{ procedure(check) }}", RULES)
    assert (words(card.subtitle), card.children[0].marker) == ("", "check")
    assert lines_of(card.children) == ["Roll 2d6.", "+1 Luck."]


@pytest.mark.parametrize(
    ("outcome", "printed"),
    [
        ("'favour[faction] += 2; health -= 1'", ["+2 Favour on the chosen faction, −1 Health."]),
        ("'favour[guild] -= 1'", ["−1 Favour on Guild."]),
        ("health += roll(d6)", ["+d6 Health."]),
        ("pass", ["No effect."]),
        ("{do: health -= n, numbers: {n: 3}, added: true}", ["−3 Health. added"]),
        ("{text: Heal., do: health += 1}", ["Heal."]),
        ("{text: '', do: health = 1}", []),
        ("[luck += 1, {text: Rest., do: health = 9}]", ["+1 Luck. Rest."]),
        (
            "{do: luck += 1, choose: {a: health -= 1, b: luck -= 2}}",
            ["+1 Luck. Choose one: −1 Health or −2 Luck."],
        ),
        (
            "{choose: {a: {title: Bleed, do: health -= 1}, walk_away: pass}}",
            ["Choose one:", "Bleed. −1 Health.", "Walk away."],
        ),
    ],
)
def test_outcomes_are_worded(outcome, printed):
    [card] = blocks_of("{{ move(plead) }}", move(f"outcomes:\n  win: {outcome}"))
    assert words(card.subtitle) == "Check · Faction: Guild or Crown"
    assert lines_of(card.children) == printed
    assert all((words(band.label), band.tone) == ("Success", "good") for band in card.children)


@pytest.mark.parametrize(
    "outcome",
    ["health = 1", "health += total", "{if: luck > 0, do: luck -= 1}", "{choose: {a: health = 1}}"],
)
def test_an_outcome_that_cannot_be_worded_asks_for_text(outcome):
    [problem] = errors_of("{{ move(plead) }}", move(f"outcomes:\n  win: {outcome}"))
    assert problem.span.file.endswith("game.yaml")
    assert "text:" in problem.hint


def test_a_card_cannot_hold_itself():
    [problem] = errors_of("{{ move(plead) }}", move("text: '{{ move(plead) }}'"))
    assert "inside itself" in problem.message


def test_tracks_fields_characters_and_appendices():
    calls = ["tracks()", "fields(wounds)", "character(ada)", "options()", "rulings()"]
    tracks, fields, ada, option, ruling = blocks_of(
        "\n".join(f"{{{{ {c} }}}}" for c in calls), RULES
    )
    assert grid_of(tracks)[1:] == [
        ["Health", "5", "0–10", "What keeps you going."],
        ["Luck", "+1", "", ""],
        ["Favour", "0", "0+", "One for each of Guild and Crown."],
    ]
    assert grid_of(fields)[2] == ["Depth", "1–3", "How bad."]
    assert lines_of(ada.children) == ["Health 7 · Luck +2", "Wounds: Arm (Depth 2, Open)"]
    assert lines_of(option.children)[1] == "Basic (in this book) or Full."
    assert lines_of(ruling.children) == [
        "Ties are not covered.",
        "Ruling: They lose. Why: It is quicker.",
    ]


@pytest.mark.parametrize(
    ("call", "printed"),
    [
        ('chance(check, "result == win", bonus=1)', "72%"),
        ('chance("2d6 >= 7", digits=1)', "58.3%"),
        ('fraction("2d6 >= 7")', "7/12"),
        ('chance("4d6 == 24")', "<1%"),
        ('chance("4d6 < 24")', ">99%"),
        ('chance("d8 == 1")', "13%"),
        ('chance("d6 == 7")', "0%"),
    ],
)
def test_a_chance_in_a_sentence(call, printed):
    assert lines_of(blocks_of(f"{{{{ {call} }}}}", RULES)) == [printed]


@pytest.mark.parametrize(
    ("arguments", "grid"),
    [
        ("check, bonus=between(0, 1)", "Bonus|Success|Lose; 0|58%|42%; 1|72%|28%"),
        ('"2d2"', "Result|Chance|At least; 2|25%|100%; 3|50%|75%; 4|25%|25%"),
        ('check, by="total > 12", bonus=[0, 2]', "Bonus|Chance; 0|–; 2|8%"),
        ('"d4 + a > b", a=[0, 1], b=[2, 3]', "A|B 2|B 3; 0|50%|25%; 1|75%|50%"),
        (
            "check, options={edition: [basic, full]}",
            "Edition|Success|Lose; Basic|58%|42%; Full|58%|42%",
        ),
    ],
)
def test_odds_as_a_table(arguments, grid):
    [table] = blocks_of(f"{{{{ odds({arguments}, digits=0) }}}}", RULES)
    assert "; ".join(map("|".join, grid_of(table))) == grid


def test_endless_results_end_in_an_open_row():
    [table] = blocks_of('{{ odds("d6!") }}')
    assert grid_of(table)[-1] == ["19+", "0.5%", "0.5%"]


def test_odds_as_a_chart():
    [figure] = blocks_of('{{ chart(check, bonus=[0, 1], title="Checks") }}', RULES)
    chart = figure.content
    assert (chart.kind, chart.categories, chart.alt) == ("stacked", ("0", "1"), "Checks")
    assert chart.series[0] == t.Series("Success", (21 / 36, 26 / 36), "good")


def example(step):
    outcomes = "outcomes: {win: 'favour[faction] += 2', lose: health -= 1}\n"
    steps = f"[{{move: plead, with: {{faction: crown}}, story: She asks., {step}}}]"
    return f"{move(outcomes)}examples:\n  audience: {{start: {{health: 4}}, steps: {steps}}}"


@pytest.mark.parametrize(
    ("step", "dice", "panel"),
    [
        ("dice: [[3, 5]], says: {total: 8}", [3, 5], "Faction: Crown Total 3 5 = 8 Success"),
        ("says: {total: 8}", [], "Faction: Crown Total 8 Success"),
        ("says: {result: win}", [], "Faction: Crown Success"),
    ],
)
def test_an_example_shows_only_the_dice_that_are_certain(step, dice, panel):
    [box] = blocks_of("{{ example(audience) }}", example(step))
    start, beside = box.children
    after = "Then: Luck +1 → +2 · Favour (Crown) 0 → 2"
    assert lines_of((start, *beside.children)) == ["At the start: Health 4", "She asks.", after]
    assert [node.face for node in t.walk(beside.panel) if isinstance(node, t.Die)] == dice
    *facts, verdict = beside.panel
    assert " ".join([*lines_of(facts), words(verdict.label)]) == panel
    assert verdict.tone == "good"


def test_drawn_dice_add_up_to_their_total():
    rules = """
        procedures: {duel: {gives: {edge: number}, do: edge = roll(2d6 - d8 + 1)}}
        examples: {bout: {steps: [{run: duel, dice: [[3, 5, 7]], story: They fence.}]}}
    """
    [box] = blocks_of("{{ example(bout) }}", rules)
    assert lines_of(box.children[0].panel) == ["Edge 3 5 − 7 + 1 = 2"]


def test_a_wrong_example_stops_the_book():
    [problem] = errors_of("{{ example(audience) }}", example("says: {total: 8, result: lose}"))
    assert "the rules give win" in problem.message


def test_a_sweep_reads_a_word_before_an_option_of_the_same_name():
    rules = """
        options: {bold: {choices: [mild, wild]}}
        procedures:
          leap:
            takes: {height: 1-2, stance: [bold, wary]}
            gives: {made: flag}
            do: made = roll(d4) + (stance != wary) > height + 1
    """
    [table] = blocks_of("{{ odds(leap, height=between(1, 2), stance=[bold, wary]) }}", rules)
    assert grid_of(table) == [
        ["Height", "Stance: Bold", "Stance: Wary"],
        ["1", "75.0%", "50.0%"],
        ["2", "50.0%", "25.0%"],
    ]


def test_range_stops_short_in_a_sweep_as_it_does_in_a_rule():
    [table] = blocks_of("{{ odds(check, bonus=range(0, 2)) }}", RULES)
    assert [row[0] for row in grid_of(table)[1:]] == ["0", "1"]


def test_claims_about_chances_read_as_words():
    step = "{run: check, always: (result == win) == (total >= 7), chance: {result == win: 7/12}}"
    [box] = blocks_of("{{ example(odd) }}", f"{RULES}examples: {{odd: {{steps: [{step}]}}}}")
    [text] = lines_of(box.children)
    assert "Chance of Success: 58.3% (7/12)" in text
    assert "Success exactly when Total ≥ 7" in text


def test_the_index_skips_articles_and_joins_a_table_to_its_term():
    rules = """
        tables:
          abilities: {columns: [Ability, Use], rows: {might: Lift}}
          road: {title: The Long Road, columns: [Mile, Sight], rows: {1: Dust}}
    """
    book = book_of("# One\nAbility\n: A knack.\n\n{{ table(abilities) }}\n{{ table(road) }}", rules)
    [index] = book.chapters[-1].children
    found = {entry.term: len(entry.targets) for entry in index.entries}
    assert found == {"Ability": 2, "Long Road, The": 1, "Tables": 0}
