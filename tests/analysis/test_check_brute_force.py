"""The search against running every case one by one."""

from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from rulepress.analysis.check import check_rules, find_faults
from rulepress.analysis.check.wording import percent
from rulepress.analysis.odds import odds
from rulepress.engine.answerers import EveryThrow
from rulepress.engine.machine import Machine
from rulepress.language.failures import MissingRow
from rulepress.language.python import RuleError
from tests.support.games import game_of

VALUES = st.recursive(
    st.sampled_from(["a", "b", "x", "luck", "skill[left]", "skill[hand]", "1", "2"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            ["({} + {})", "({} - {})", "max({}, {})", "abs({} - {})", "({} if a > 1 else {})"]
        ),
        inner,
        inner,
    ),
    max_leaves=4,
)
LINES = st.builds(
    str.format,
    st.sampled_from(
        [
            "x = {}",
            "x += roll(d2) - {}",
            "x = choose([{}, {}])",
            "luck += {}",
            "skill[hand] -= {}",
            "require({} != {})",
            "if {} > 1: x = twice({})",
            "for n in range(a): x += {}",
            "while x > 2: x -= roll(d2)",
        ]
    ),
    VALUES,
    VALUES,
)
GAME = """
sets: {hands: [left, right]}
tracks: {luck: {min: 0, max: 1}, skill: {per: hands, min: 0, max: 1}}
tables: {marks: {rows: {-1: 0, 0-1: 0, 3: 0, 4-5: 0}}}
procedures:
  twice: {takes: {n: number}, gives: {m: number}, do: "m, luck = n + n, 0"}
  test:
    takes: {a: 0-2, b: -1..0, hand: hands}
    do: |
      x = 0
"""


class EveryWay(EveryThrow):
    def choice(self, site, options, default, prompt):
        return self.pick(list(options))


def by_brute_force(game):
    ways, holes, rows = EveryWay(), set(), set()
    machine = Machine(game, ways, (0, (0, 0)))
    for luck, *skill in product((0, 1), repeat=3):
        for _ in ways.rounds():
            machine.state = luck, tuple(skill)
            try:
                machine.run("test")
            except RuleError as stopped:
                if isinstance(stopped.failure, MissingRow):
                    key = stopped.failure.key
                    holes.add("..-2" if key < 0 else "2" if key == 2 else "6..")
    rows = {value for site, value in machine.events if site.role == "row"}
    dead = [row.key for at, row in enumerate(game.symbols.tables["marks"].rows) if at not in rows]
    return {*(f"gap marks {hole}" for hole in holes), *(f"unreachable marks {k}" for k in dead)}


@settings(max_examples=60)
@given(st.lists(LINES, max_size=3), VALUES)
def test_it_finds_just_what_brute_force_finds(lines, key):
    body = "".join(f"      {line}\n" for line in (*lines, f"apply(marks[x + {key}])"))
    game = game_of(GAME + body)
    names = {finding.name for finding in check_rules(game) if " with " not in finding.name}
    assert names == by_brute_force(game)


ASKED_OF_A_POOL = st.sampled_from(
    [
        "count(p >= 4)",
        "count(p == 1)",
        "count(p < a)",
        "highest(p)",
        "lowest(p)",
        "sum(highest(p, 2))",
        "sum(lowest(p, a))",
        "p[1]",
        "len(p)",
        "sum(p)",
    ]
)


@settings(max_examples=25)
@given(ASKED_OF_A_POOL, ASKED_OF_A_POOL, st.integers(0, 4))
def test_a_pool_falls_into_a_gap_as_often_as_its_exact_odds_say(first, second, hole):
    lines = f"a = 3\\np = roll(5d6)\\nx = abs({first} - {second})"
    game = game_of(f"""
        tables: {{t: {{rows: {{..{hole - 1}: 0, {hole + 1}+: 0}}}}}}
        procedures:
          value: {{gives: {{x: number}}, do: "{lines}"}}
          test: {{do: "{lines}\\ny = t[x]"}}
    """)
    chance = odds(game, "value", {}).chances.get(hole, 0)
    told = [gap.notes[-2] for gap in find_faults(game)]
    assert len(told) == bool(chance)
    if 0 < chance < 1:
        assert told == [f"this happens on {percent(float(chance))} of rolls"]
