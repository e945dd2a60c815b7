"""What rule lines do, and what an author is told about those that cannot be used."""

from textwrap import dedent, indent

import pytest

from rulepress.diagnostics import GameError
from tests.support.games import game_of, problems_of
from tests.support.play import Table

WORLD = """\
options: {edition: [plain, strain]}
sets: {themes: [rock, law]}
numbers: {bonus: 2, luck: 2d6 - 2d6}
tracks:
  pressure: {start: 1, min: 0, max: 10}
  prep: {per: themes, min: 0, max: 4}
  strain: {when: edition == strain}
  most: {start: 5}
  health: {start: 5, min: 0, max: most}
  stance: {of: [calm, wary]}
lists:
  queue:
    fields: {theme: themes, fuse: {range: 0-3, default: 2}, size: {range: 1-6, draw: d6}}
tables:
  size: {columns: [Roll, Size, Long name], rows: {..2: [1, Small], 3-4: [2, Middling]}}
  gear: {columns: [Gear, Damage], rows: {axe: d8, fist: 1}}
  mishap: {roll: d4, rows: {1-3: fine, 4: {value: hurt, do: pressure += 2}}}
procedures:
  pair:
    takes: {a: number, b: {range: 0-9, default: 3}}
    gives: {total: number, gap: number}
    do: total, gap = a + b, a - b
  try_it:
    gives: {x: %s}
    do: |
"""
FIRST_LINE = WORLD.count("\n") + 1


def rules(lines, kind="number"):
    return WORLD % kind + indent(dedent(lines).strip("\n"), " " * 6)


@pytest.mark.parametrize(
    ("lines", "dice", "expected"),
    [
        ("x = 7 // 2 + 7 % 2 * -bonus + 2 ** 3", [], 9),
        ("x = 2d6 + 1", [3, 4], 8),
        ("x = roll(luck)", [6, 5, 1, 2], 8),
        ("x = 3 − 2D6 × 2", [1, 1], -1),
        ("hand = roll(3d6)\nx = hand[0] * 100 + highest(hand) * 10 + hand - 12", [5, 2, 6], 261),
        ("x = highest(roll(4d6), 3)", [1, 6, 2, 3], 11),
        ("x = count(5d6 >= 5)", [5, 6, 1, 4, 5], 3),
        ("hand = 3d6\nx = count(hand == 6)", [6, 6, 2], 2),
        ("x = explode(d6)", [6, 6, 1], 13),
        ("x = reroll(2d6 == 1)", [1, 1, 4], 5),
        ("x = dice(pressure + 1, 4) + die(0, 10)", [4, 3, 10], 17),
        ("low, high = 2d6\nx = high - low", [6, 2], 4),
        ("x = 1 if pressure > 5 and d6 > 3 else 0", [], 0),
        ("x = sum([d6 for n in range(3) if n != 1])", [2, 5], 7),
        ("pressure += 30\nx = pressure", [], 10),
        ("most = 3\nx = health", [], 3),
        ("prep[law] += 9\nx = sum(prep) + prep.max", [], 8),
        ("size = size[-5]\nx = size + size[4]", [], 3),
        ("x = roll(axe.damage) + gear[fist]", [7], 8),
        ("roll(mishap)\nx = pressure", [4], 3),
        ("x = pair(1) + pair(b=1, a=9).gap", [], 12),
        ("sum, gap = pair(5, 2)\nx = sum * gap", [], 21),
        ("x = 0\nwhile d6 < 6:\n  x += 1", [1, 2, 6], 2),
        ("if edition == strain: strain += 1\nx = 1", [], 1),
        ("one = add(queue, theme=rock)\nsame = queue[0]\nsame.fuse += 5\nx = one.fuse", [], 3),
        ("item = add(queue, theme=law)\nx = item.size + item.size", [4], 8),
        ("x = choose([4, 5, 6], default=5) + choose([7, 8], default=1)", [], 12),
        (
            """
            add(queue, theme=rock, fuse=3)
            add(queue, theme=law, fuse=1)
            soonest = none
            for item in queue:
              if soonest == none or item.fuse < soonest.fuse: soonest = item
            remove(soonest)
            x = queue[0].fuse * 10 + len(queue)
            """,
            [],
            31,
        ),
    ],
)
def test_lines(lines, dice, expected):
    assert Table(game_of(rules(lines))).run("try_it", dice)["x"] == expected


@pytest.mark.parametrize(
    ("lines", "column", "message", "hint"),
    [
        ("x = presure + 1", 5, "no name `presure`", "`pressure`"),
        ('note("é"); x = presure', 16, "no name `presure`", "`pressure`"),
        ("presure = 3", 1, "set but never used", "`pressure`"),
        ("x = prep[rok]", 10, "no name `rok`", "`rock`"),
        ("x = prep[calm]", 10, "can never be `calm`", "law"),
        ("x = size[1].lon_name", 5, "no column `lon_name`", "`long_name`"),
        ("x = queue[0].fuze", 5, "no field `fuze`", "`fuse`"),
        ("x = piar(1)", 5, "no procedure or function `piar`", "`pair`"),
        ("x = pair(1, c=2)", 13, "no input `c`", "a, b"),
        ("strain += 1", 1, "left out under these options", "edition == strain"),
        ("strain = 1", 1, "left out under these options", "edition == strain"),
        ("prep += 1", 1, "a value for each word", "prep[rock]"),
        ("bonus = 3", 1, "cannot set `bonus`", "name of its own"),
        ("x = calm", 5, "expected a number", ""),
        ("x = stance + 1", 5, "expected a number", ""),
        ("x = 5 / 2", 5, "no such operator", "//"),
        ("x = 1.5", 5, "whole numbers", "// 2"),
        ("note(“hi”)", 6, "curly quotes", "straight"),
        ("x = {{ bonus }} +", 5, "belongs in text", "without braces"),
        ("if x = 1: x = 2", 6, "sets a value", "=="),
        ("x == 1", 1, "does nothing", "name = "),
        ("return 1", 1, "no such line", "gives"),
        ("import os", 1, "no such line", ""),
        ("x = ().__class__", 5, "no part `__class__`", ""),
        ("x = (lambda: 1)()", 5, "only procedures and functions", ""),
        ("x = open('a')", 5, "no procedure or function `open`", ""),
        ("x = 1000000d6", 5, "limit of 1,000", ""),
        ("y = [[1]]", 6, "cannot hold lists", "+"),
        ("add(queue)", 1, "needs its `theme`", "default"),
    ],
)
def test_problems_are_found_at_load(lines, column, message, hint):
    [problem] = problems_of(rules(lines))
    assert (problem.span.line, problem.span.column) == (FIRST_LINE, column + 6)
    assert message in problem.message
    assert hint in problem.hint


def test_one_run_reports_each_mistake_and_not_its_echoes():
    problems = problems_of(rules("y = presure\nx = y + 1\nz = y.part\nx = bonsu"))
    assert [problem.span.line - FIRST_LINE for problem in problems] == [0, 3]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("x = 1 // (pressure - 1)", "divides by zero"),
        ("x = size[pressure + 9]", "no row for 10"),
        ("x = queue[0].fuse", "no item at this position"),
        ("x = max([item.fuse for item in queue])", "list is empty"),
        ("x += 1", "no value yet"),
        ("spend(pressure, 2)", "needs 2 Pressure, and there is 1"),
        ("require(pressure > 1, 'Too calm.')", "Too calm."),
        ("while true: pass", "limit of 200,000 steps"),
        ("x = try_it()", "limit of 50 deep"),
        ("x = 9 ** 9 ** 9", "limit of 1,000,000,000,000,000"),
        ("x = dice(pressure * 1000000, 6)", "limit of 1,000"),
    ],
)
def test_a_failure_in_play_points_to_its_line(line, message):
    table = Table(game_of(rules(f"pass\n{line}")))
    with pytest.raises(GameError) as failure:
        table.run("try_it")
    [problem] = failure.value.problems
    assert message in problem.message
    assert problem.span.file.endswith("game.yaml")
    assert problem.span.line == FIRST_LINE + 1 or "deep" in message


def test_a_removed_record_is_not_mistaken_for_a_new_one():
    lines = "old = add(queue, theme=rock)\nremove(old)\nadd(queue, theme=law)\nx = old.fuse"
    with pytest.raises(GameError, match="has been removed"):
        Table(game_of(rules(lines))).run("try_it")
