import pytest

from rulepress.analysis.check import check_rules, find_faults, search
from tests.support.games import game_of, problems_of

BANDS = "tables:\n  bands:\n    rows: {2-6: low, 7-9: fair, 10-12: high}\n"


def found(yaml, check=check_rules):
    return {finding.name: finding for finding in check(game_of(yaml))}


def faults(yaml):
    return found(yaml, find_faults)


def procedure(do, takes="{}", more=""):
    lines = "".join(f"      {line}\n" for line in do.split("\n"))
    return f"{BANDS}{more}\nprocedures:\n  test:\n    takes: {takes}\n    do: |\n{lines}"


def test_a_gap_has_its_place_value_inputs_dice_and_chance():
    [gap] = faults(procedure("band = bands[roll(2d6) + bonus]", "{bonus: 0-2}")).values()
    assert (gap.name, gap.span.line, gap.problem.severity) == ("gap bands 13..", 9, "error")
    assert gap.message == "the table `bands` has no row for 13–14"
    assert gap.notes[:3] == (
        "in `test`, with bonus=2",
        "when the dice give band=11",
        "with those values, this happens on 8.33% of rolls",
    )


@pytest.mark.parametrize(
    ("do", "takes", "more"),
    [
        ("band = bands[roll(2d6)]", "{}", ""),
        ("band = bands[clamp(n, 2, 12)]", "{n: number}", ""),
        ("band = bands[n] if 2 <= n <= 12 else low", "{n: number}", ""),
        ("good = n > 1 and n < 13 and bands[n] == high", "{n: 0-20}", ""),
        ("bad = n < 2 or n > 12 or bands[n] == low", "{n: 0-20}", ""),
        ("every = [bands[x] for x in between(0, 12) if x > 1]", "{}", ""),
        ("require(n > 1)\nband = bands[n]", "{n: 0-12}", ""),
        ("spend(gold, n)\nband = bands[n]", "{n: 2+}", "tracks: {gold: {min: 0, max: 12}}"),
        ("band = bands[n]", "{n: {range: 0-12, allow: n > 1}}", ""),
        ("band = bands[n]", "{n: {range: 2+, max: gold}}", "tracks: {gold: {min: 0, max: 12}}"),
        ("band = bands[2 + a - b]", "{}", "tracks: {a: {min: 0, max: 9}, b: {min: 0, max: a}}"),
        ("n = 1\nwhile n < 2: n = roll(d12)\nband = bands[n]", "{}", ""),
        ("n = roll(d6)\nband = bands[7 + n - n]", "{}", ""),
        ("a = n\nb = n\nband = bands[7 + a - b]", "{n: 0-99}", ""),
        ("band = bands[min(12, 1 + roll(d6!))]", "{}", ""),
    ],
)
def test_no_false_alarm(do, takes, more):
    assert faults(procedure(do, takes, more)) == {}


@pytest.mark.parametrize(
    ("do", "takes", "more", "hole"),
    [
        ("band = bands[gold]", "{}", "tracks: {gold: {start: 2, min: 2}}", "13.."),
        ("band = bands[2 + gold // 100]", "{}", "tracks: {gold: {min: 0}}", "13.."),
        ("band = bands[2 + len(bag)]", "{}", "lists: {bag: {fields: {name: text}}}", "13.."),
        (
            "band = bands[2 + sum(x.n for x in bag)]",
            "{}",
            "lists: {bag: {fields: {n: 0-1}}}",
            "13..",
        ),
        ("band = bands[item.n]", "{item: bag}", "lists: {bag: {fields: {n: 1-12}}}", "..1"),
        (
            "band = bands[skill[which]]",
            "{which: skills}",
            "sets: {skills: [a, b]}\ntracks: {skill: {per: skills, min: 1, max: 5, start: 3}}",
            "..1",
        ),
        ("band = bands[13 if confirm('Push?') else 7]", "{}", "", "13.."),
        ("band = bands[choose(between(2, n))]", "{n: 2-13}", "", "13.."),
        ("band = bands[1 + roll(d6!)]", "{}", "", "13.."),
        ("n = 2\nwhile roll(d6) == 6: n += 1\nband = bands[n]", "{}", "", "13.."),
        ("note(bands[n])", "{n: 1-5}", "", "..1"),
        ("n = 12\nwhile bands[n] != none: n -= 1", "{}", "", "..1"),
        ("every = [bands[x] for x in between(1, n)]", "{n: 0-5}", "", "..1"),
        ("band = bands[highest(roll(dice(n, 6)))]", "{n: 1-4}", "", "..1"),
    ],
)
def test_gaps_behind_every_sort_of_value(do, takes, more, hole):
    assert list(faults(procedure(do, takes, more))) == [f"gap bands {hole}"]


def test_a_hole_in_the_middle_is_found_through_an_open_range():
    yaml = """
        tables: {wages: {rows: {..16: 1, 18+: 2}}}
        moves: {pay: {takes: {days: 0+}, do: "wage = wages[days + 5]"}}
    """
    assert faults(yaml)["gap wages 17"].notes[0] == "in `pay`, with days=12"


def test_words_with_no_row():
    yaml = """
        tables:
          costs: {rows: {walk: 0, ride: 2}}
          chain: {columns: [Link, Next], rows: {first: last, last: []}}
        procedures:
          travel: {takes: {way: [walk, ride, sail]}, do: "cost = costs[way]"}
          follow: {takes: {link: chain}, do: "after = chain[chain[link]]"}
    """
    assert set(faults(yaml)) == {"gap costs sail", "gap chain none"}


def test_numbered_outcomes_are_checked_like_rows():
    yaml = """
        moves:
          leap:
            by: roll(2d6)
            outcomes: {2-6: {text: Fall}, 8-10: {text: Land}, 10-12: {text: Soar}, 13+: {text: Fly}}
    """
    findings = found(yaml)
    assert set(findings) == {"gap leap 7", "overlap leap 10", "unreachable leap 13+"}
    assert findings["gap leap 7"].message == "`leap` has no outcome for 7"
    assert findings["gap leap 7"].notes[-1] == "this happens on 16.7% of rolls"


def test_a_rolled_table_must_fit_its_dice_though_no_rule_rolls_it():
    findings = found("tables: {omens: {roll: 2d6, rows: {1: a, 2-5: b, 5-9: c, 12: d, twist: e}}}")
    assert set(findings) == {"gap omens 10..11", "overlap omens 5", "unreachable omens 1"}
    assert findings["gap omens 10..11"].notes == ("this happens on 13.9% of its rolls",)


def test_lookups_in_rows_fields_and_conditions():
    yaml = """
        tracks: {heat: {min: 0, max: 3}}
        lists: {foes: {fields: {rank: 0-2, size: {range: 1-9, draw: "b[rank]"}}}}
        tables:
          a: {rows: {1-3: 1}}
          b: {rows: {1-3: 1}}
          c: {rows: {1-3: 1}}
          events: {roll: d2, rows: {1: {}, 2: {do: "heat += a[heat]"}}}
        moves: {rest: {available: "c[heat] > 0", do: heat = 0}}
    """
    assert set(faults(yaml)) == {"gap a ..0", "gap b ..0", "gap c ..0"}


def test_a_move_is_searched_only_where_it_is_available():
    yaml = (
        BANDS
        + "tracks: {n: {min: 0, max: 12}}\nmoves: {go: {available: n > 1, do: 'b = bands[n]'}}"
    )
    assert faults(yaml) == {}


def calling(takes, argument, do="band = bands[n]"):
    return (
        f"{BANDS}procedures: {{read: {{takes: {{n: {takes}}}, do: '{do}'}}}}\n"
        f"moves: {{go: {{do: 'read({argument})'}}}}"
    )


def test_an_input_with_no_range_takes_its_values_from_the_callers():
    assert found(calling("number", "roll(2d6)")) == {}
    assert faults(calling("number", "roll(2d6) + 1"))["gap bands 13.."].notes[0] == "in `go`"
    assert found(calling("dice", "roll(2d6)")) == {}
    assert list(faults(calling("dice", "roll(3d6)"))) == ["gap bands 13.."]


def test_a_call_that_breaks_a_range_is_followed_to_the_gap():
    yaml = calling("2-12", "roll(2d6) + 1")
    assert set(found(yaml)) == {"range read.n from go", "gap bands 13.."}
    assert list(faults(yaml)) == ["gap bands 13.."]


def test_a_broken_range_alone_stops_no_build():
    yaml = calling("1-6", "roll(d8)", do="note(n)")
    [finding] = found(yaml).values()
    assert finding.message == "`read` takes `n` as 1..6, but this can give it 7"
    assert finding.problem.severity == "warning"
    assert faults(yaml) == {}


def test_rows_that_nothing_reaches():
    assert list(found(procedure("band = bands[roll(2d4)]"))) == ["unreachable bands 10-12"]
    assert found(procedure("band = bands[roll(2d4)]\nbest = bands[12]")) == {}
    assert found(procedure("band = bands[min(12, roll(2d4) + n)]", "{n: 0+}")) == {}


def test_words_that_nothing_reaches():
    yaml = """
        tables: {effects: {rows: {hit: 1, miss: 0, crit: 3}}}
        procedures:
          swing:
            gives: {result: [hit, miss, crit]}
            do: result = crit if roll(d6) > 6 else hit if roll(d6) > 3 else miss
        moves:
          attack:
            roll: swing
            outcomes: {hit: "x = effects[result]", miss: "x = effects[result]", crit: {text: Wow}}
    """
    assert set(found(yaml)) == {
        f"unreachable {name} crit" for name in ("swing", "attack", "effects")
    }


def stances(modifiers):
    return f"""
        tables: {{stances: {{rows: {modifiers}}}}}
        moves:
          strike:
            takes: {{stance: stances, bonus: 0-1}}
            by: roll(d6) + stances[stance] + bonus
            outcomes: {{..3: {{text: Miss.}}, 4+: {{text: Hit.}}}}
    """


def test_an_outcome_that_one_word_of_an_input_never_reaches():
    assert list(found(stances("{plain: 0, prone: -4}"))) == [
        "unreachable strike 4+ with stance=prone"
    ]
    assert found(stances("{plain: 0, prone: -3}")) == {}


def test_an_input_that_picks_the_outcome_is_not_reported():
    assert found(stances("{sure: 9, hopeless: -9}")) == {}


def test_a_procedure_that_calls_itself():
    yaml = (
        BANDS
        + """procedures:
  again:
    gives: {n: number}
    do: |
      n = roll(2d6)
      if n == 7: n = again()
      band = bands[n]
"""
    )
    assert list(faults(yaml)) == ["unsearched again"]
    assert faults(yaml.replace("n: number", "n: 2-12")) == {}
    assert "gap bands 13.." in faults(yaml.replace("again()", "again() + 1"))


def test_a_table_that_is_rolled_again_by_its_own_row():
    yaml = """
        tracks: {hp: {min: 0}}
        tables: {woes: {roll: d4, rows: {1-3: {do: hp -= 1}, 4: {do: "roll(woes)\\nroll(woes)"}}}}
        moves: {fall: {do: roll(woes), by: hp, outcomes: {0: {text: Dead.}, 1+: {text: Alive.}}}}
    """
    assert found(yaml) == {}


def test_free_text_as_a_key_is_one_finding():
    yaml = "tables: {t: {rows: {a: 1}}}\nmoves: {m: {takes: {said: text}, do: 'x = t[said]'}}"
    assert list(faults(yaml)) == ["gap t any other text"]


def test_calls_that_double_at_each_level_are_cut_short(monkeypatch):
    monkeypatch.setattr(search, "MAX_CASES", 50_000)
    levels = "".join(
        f"  p{n}: {{gives: {{r: number}}, do: 'r = p{n + 1}() + p{n + 1}()'}}\n" for n in range(30)
    )
    last = "  p30: {gives: {r: number}, do: r = 1}"
    assert list(faults(procedure("b = bands[p0()]") + levels + last)) == ["unsearched test"]


def test_a_search_that_is_cut_short_says_so_and_claims_nothing(monkeypatch):
    monkeypatch.setattr(search, "MAX_CASES", 20_000)
    yaml = procedure("band = bands[2 + (a * b * c) % 5]", "{a: 1-99, b: 1-99, c: 1-99}")
    assert list(found(yaml)) == ["unsearched test"]


def test_a_loop_that_never_ends_is_cut_short(monkeypatch):
    monkeypatch.setattr(search, "MAX_CASES", 20_000)
    assert list(faults(procedure("n = 1\nwhile n > 0: n += 1\nb = bands[n]"))) == [
        "unsearched test"
    ]


def test_only_what_is_read_is_varied():
    inputs = ", ".join(f"n{at}: 0-100" for at in range(12))
    total = " + ".join(f"n{at}" for at in range(4))
    assert found(procedure(f"band = bands[2 + ({total}) % 11]", f"{{{inputs}}}")) == {}


def test_an_acceptance_covers_one_hole_and_needs_a_reason():
    yaml = procedure("band = bands[n]", "{n: 0-14}") + "accept:\n  gap  bands ..1: "
    reasons = {name: finding.accepted for name, finding in faults(yaml + "Never asked.").items()}
    assert reasons == {"gap bands ..1": "Never asked.", "gap bands 13..": ""}
    for nothing in ("", "' '", "{}"):
        assert problems_of(yaml + nothing)[0].span.line == 11


def pool_game(do, rows, takes="{n: 1-10}"):
    lines = "".join(f"      {line}\n" for line in f"pool = roll(dice(n, 10))\n{do}".split("\n"))
    return f"tables: {{t: {{rows: {rows}}}}}\nmoves:\n  go:\n    takes: {takes}\n    do: |\n{lines}"


@pytest.mark.parametrize(
    ("do", "rows"),
    [
        ("x = t[count(pool >= 8)]", "{0: a, 1-10: b}"),
        ("x = t[count(pool >= choose([6, 7, 8])) - count(pool == 1)]", "{-10..0: a, 1-10: b}"),
        ("other = roll(9d10)\nx = t[count(pool > 7) - count(other > 7)]", "{-9..0: a, 1-10: b}"),
        ("x = t[highest(pool) - lowest(pool)]", "{0: a, 1-9: b}"),
        ("x = t[sum(highest(pool, 2))]", "{1-19: a, 20: b}"),
        ("x = t[len([die for die in pool if die > 6])]", "{0: a, 1-10: b}"),
    ],
)
def test_a_large_pool_is_searched_in_full(do, rows):
    assert found(pool_game(do, rows)) == {}


def test_a_gap_behind_a_large_pool_has_a_throw_and_a_chance():
    [gap] = found(pool_game("x = t[count(pool > 5)]", "{0-8: a, 10: b}", "{n: [10]}")).values()
    assert gap.notes[1:3] == (
        "when the dice give pool=[1, 6, 6, 6, 6, 6, 6, 6, 6, 6]",
        "with those values, this happens on 0.977% of rolls",
    )


def test_an_example_leaves_out_what_does_not_matter():
    yaml = f"""{BANDS}
tracks: {{hp: {{start: 5, min: 0, max: 5}}, cool: 0-1}}
moves:
  act:
    available: hp > 0
    takes: {{help: {{range: 0-1, default: 0}}}}
    do: |
      if confirm("Bleed?"): spend(hp, 1)
      band = bands[roll(2d6) + cool - help]
"""
    notes = {name: gap.notes[0] for name, gap in faults(yaml).items()}
    assert notes == {
        "gap bands ..1": "in `act`, with cool=0, help=1 and the rest as at the start",
        "gap bands 13..": "in `act`, with cool=1 and the rest as at the start",
    }


def test_a_narrow_hole_behind_two_open_inputs():
    yaml = """
        tables: {t: {rows: {..76: a, 78+: b}}}
        moves: {go: {takes: {g: 0+, h: 0+}, do: "x = t[g - 3 * h]"}}
    """
    assert list(faults(yaml)) == ["gap t 77"]


def test_a_fight_that_counts_its_rounds_needs_no_search():
    do = "rounds, left = 0, foe\nwhile left > 0 and hp > 0:\n  rounds += 1\n"
    do += "  left -= roll(d8) - 1\n  hp -= roll(d6) - 1\nband = bands[2 + min(rounds, 10)]"
    assert faults(procedure(do, "{foe: 1-99}", "tracks: {hp: 0-99}")) == {}


@pytest.mark.parametrize(
    ("do", "hole"),
    [
        ("x = 2\nif n: x = 13\nband = bands[x]", "13.."),
        ("if n: x = 2\nband = bands[x]", "none"),
        ("x = 2\ny = 2\nfor i in range(12):\n  x = y\n  y = x + 1\nband = bands[x]", "13.."),
        ("x = 2\nfor x in range(2): note(x)\nband = bands[x]", "..1"),
    ],
)
def test_a_variable_is_taken_as_safe_only_if_every_line_keeps_it_so(do, hole):
    assert list(faults(procedure(do, "{n: 0-1}"))) == [f"gap bands {hole}"]


def test_a_gap_does_not_make_what_follows_it_look_out_of_reach():
    yaml = """
        tables: {hits: {rows: {1: weak, 2: strong}}}
        procedures:
          swing: {gives: {hit: [strong, weak, miss]}, do: "hit = hits[roll(d3) - 1]"}
        moves:
          attack: {roll: swing, outcomes: {strong: Good., weak: Fair., miss: Bad.}}
    """
    assert list(found(yaml)) == ["gap hits ..0"]
    assert "unreachable attack miss" in found(yaml + "    accept: {gap hits ..0: Never mind.}")
