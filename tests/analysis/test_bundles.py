"""Following many throws at once must tell just what following each by itself tells."""

from random import Random

import pytest
import yaml

from rulepress.analysis.replay import verify
from rulepress.analysis.replay.bundles import Bundler
from rulepress.engine.machine import Machine
from rulepress.resources import SHIPPED_GAMES
from tests.support.games import game_of, shipped

WORLD = """\
tracks:
  hp: {start: 5, min: 0, max: 6}
  lucky: {of: flag}
  mood: {of: [calm, wild], start: calm}
lists: {scars: {fields: {size: 1-4, where: {of: [arm, leg], draw: "draw([arm, leg])"}}}}
tables:
  pain: {columns: [Total, Loss], rows: {..3: 2, 4-5: 1, 6-7: 0}}
procedures:
  test:
    takes: {bonus: {range: 0-2, default: 0}}
    gives: {good: flag, total: number, spare: number, tone: [calm, wild]}
    do: |
      main, spare = d4, d3
      total = main + bonus
      good = total > spare + 1
      tone = wild if spare == 3 else calm
      note("with ", hp)
  strain:
    gives: {felt: number}
    do: |
      felt = d3
      if felt == 3:
        hp -= 1
      elif felt == 2 and confirm("Push on?", name=push):
        felt += d2
  risk:
    takes: {least: 0-4}
    gives: {got: number}
    do: got = d3; require(got >= least)
moves:
"""
#: What a move may do with the results of a call.
USES = [
    "pass",
    "copy = total",
    "lucky = good",
    "lucky = good; lucky = false",
    "mood = tone",
    "hp -= spare",
    "if good: hp += 1",
    "if spare == 2: add(scars, size=total)",
    "hp -= pain[total + spare]",
    "note(spare, tone)",
    "same = [total] == [test().total]",
    "again = test(1).spare",
    "again = test(good).total",
    "tired = strain()",
    "if strain() > total: add(scars, size=1)",
    "safe = risk(1); bold = risk(spare)",
    "extra = d2",
    "if d2 == 2: hp -= spare",
    "picked = choose([1, 2, 3], default=spare)",
    "require(total > 1)",
    "for scar in scars: place = scar.where",
]
CLAIMS = {"good": ["true", "false"], "total": [1, 3, 4, 5], "spare": [1, 3], "hp": [2, 4, 5, 6]}
CLAIMS |= {"mood": ["calm", "wild"], "lucky": ["true", "false"], "test.main": [2, 4]}
EXTRAS = [{}] * 6 + [{"dice": {"main": 3}}, {"dice": [2, "?"]}, {"adds": {"scars": [{}]}}]


def random_game(random):
    moves, examples = {}, {}
    for name in ("one", "two", "three"):
        lines = ["good, total, spare, tone = test()", *random.sample(USES, random.randint(1, 3))]
        moves[name] = {"gives": {"good": "flag", "total": "number"}, "do": "\n".join(lines)}
    for number in range(5):
        steps = []
        for _ in range(random.randint(1, 3)):
            move, names = random.choice(list(moves)), random.sample(list(CLAIMS), 2)
            says = {name: random.choice(CLAIMS[name]) for name in names[: random.randint(0, 2)]}
            pushes = "strain" in moves[move]["do"] and random.random() < 0.5
            answers = {"with": {"push": "true"}} if pushes else {}
            steps.append({"move": move, "says": says, **answers, **random.choice(EXTRAS)})
        examples[f"example_{number}"] = {"steps": steps}
    moves = yaml.safe_dump({"moves": moves}).partition("\n")[2]
    return game_of(WORLD + moves + yaml.safe_dump({"examples": examples}))


def told(game):
    return [
        (
            replay.problems,
            replay.claims,
            [(repr(s.events), s.added, s.changes, dict(s.state)) for s in replay.steps],
        )
        for replay in verify(game, lookups=True)
    ]


def told_plainly(game, monkeypatch):
    monkeypatch.setattr(Bundler, "stand_ins", lambda *_: {})
    return told(game)


@pytest.mark.parametrize("seed", range(15))
def test_random_examples_are_told_the_same(seed, monkeypatch):
    game = random_game(Random(seed))
    assert told(game) == told_plainly(game, monkeypatch)


@pytest.mark.parametrize("name", sorted(path.name for path in SHIPPED_GAMES.iterdir()))
def test_shipped_examples_are_told_the_same(name, monkeypatch):
    assert told(shipped(name)) == told_plainly(shipped(name), monkeypatch)


def test_throws_that_a_move_does_not_tell_apart_take_one_run(monkeypatch):
    runs, run = [], Machine.run
    monkeypatch.setattr(Machine, "run", lambda *given: runs.append(given) or run(*given))
    example = "examples: {once: {steps: [{move: go, says: {test.good: true}}]}}"
    [replay] = verify(game_of(f"{WORLD}  go: {{do: copy = test().total}}\n{example}"))
    assert not replay.problems
    # One run finds that the claim needs `good`, and one follows each of its values.
    assert len(runs) == 3


def test_a_routine_may_be_bundled_for_one_call_and_not_for_the_next(monkeypatch):
    example = "examples: {once: {steps: [{move: go}]}}"
    game = game_of(f"{WORLD}  go: {{do: hp -= risk(1) + risk(3)}}\n{example}")
    assert told(game) == told_plainly(game, monkeypatch)


def test_a_call_with_too_many_throws_is_still_pruned_by_its_claims():
    [replay] = verify(
        game_of("""
        procedures:
          wide: {gives: {a: number, b: number, c: number}, do: "a = d100\\nb = d100\\nc = d100"}
        moves:
          go: {roll: wide}
        examples: {once: {steps: [{move: go, says: {a: 7, b: 8, c: 9}}]}}
        """)
    )
    assert not replay.problems


@pytest.mark.parametrize("seed", range(3))
def test_a_search_that_bundles_do_not_settle_goes_on_without_them(seed, monkeypatch):
    game = random_game(Random(seed))
    monkeypatch.setattr("rulepress.analysis.replay.search._MOST_BUNDLED", 100)
    assert told(game) == told_plainly(game, monkeypatch)


@pytest.mark.parametrize("rule", ["while test().total > 0: hp += 1", "while hp > 0: test()"])
def test_an_endless_search_of_bundles_is_refused(rule, monkeypatch):
    monkeypatch.setattr("rulepress.analysis.replay.search.MAX_SEARCH", 20_000)
    monkeypatch.setattr("rulepress.analysis.replay.search._MOST_BUNDLED", 2_000)
    example = "examples: {once: {steps: [{move: go}]}}"
    [replay] = verify(game_of(f"{WORLD}  go: {{do: '{rule}'}}\n{example}"))
    assert "limit" in replay.problems[0].message
    assert "main, spare" in replay.problems[0].hint


def test_work_that_bundles_waste_is_not_taken_from_the_limit(monkeypatch):
    monkeypatch.setattr("rulepress.analysis.replay.search.MAX_SEARCH", 3_000)
    [replay] = verify(
        game_of("""
        procedures:
          wide: {gives: {a: number, b: number, c: number}, do: "a = d10\\nb = d10\\nc = d10"}
        moves:
          go: {roll: wide}
        examples: {once: {steps: [{move: go, says: {a: 7, b: 8, c: 9}}]}}
        """)
    )
    assert not replay.problems


@pytest.mark.parametrize("said", ["1", "true"])
@pytest.mark.parametrize("rule", ["hit if hit else 1", "1 if hit else not hit"])
def test_a_flag_does_not_stand_for_the_number_that_it_equals(rule, said, monkeypatch):
    game = game_of(f"""
        procedures:
          edge: {{gives: {{bonus: number}}, do: "hit = d2 == 1\\nbonus = {rule}"}}
        moves:
          go: {{do: got = edge()}}
        examples: {{once: {{steps: [{{move: go, says: {{got: {said}}}}}]}}}}
        """)
    assert not verify(game)[0].problems
    assert told(game) == told_plainly(game, monkeypatch)
