"""Seeded games of any length. `python -m benchmarks.games FOLDER PAGES` writes one.

Every chapter has its own prose, tracks, tables, moves, examples and odds, and points into others.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from textwrap import fill

import yaml

from benchmarks.prose import Prose

#: Measured, with the chapter's share of the contents, the glossary and the index.
PAGES_A_CHAPTER = 15
_SECTIONS = 7
_STATS = ["edge", "grit", "heart", "wits"]
_TOTALS = {"strong": (10, 12), "weak": (7, 9), "miss": (4, 6)}

_CORE = """\
sets: {stats: [edge, grit, heart, wits]}
labels:
  strong: {text: Strong hit, tone: good}
  weak: {text: Weak hit, tone: mixed}
  miss: {text: Miss, tone: bad}
tracks:
  stat: {per: stats, start: 1, min: 0, max: 3, signed: true, text: What you add to a roll.}
  health: {start: 5, min: 0, max: 8, text: How much more you can take.}
  supply: {start: 3, min: 0, max: 8, text: What is left in your pack.}
  resolve: {start: 3, min: 0, max: 8, text: Your will to go on.}
procedures:
  action:
    takes: {bonus: 0-3}
    gives: {result: [strong, weak, miss], total: number}
    numbers: {action_dice: 2d6, good: 10, fair: 7}
    steps:
      - text: Roll {{ action_dice }} and add your bonus.
        do: total = roll(action_dice) + bonus
      - text: "{{ good }} or more is a strong hit, and {{ fair }} or more a weak hit."
        do: result = strong if total >= good else weak if total >= fair else miss
characters:
  wren: {has: {stat: {grit: 2}}}
"""
_SHEETS = {
    "character": [
        {"write": {"Name": "character", "Player": "text"}},
        {"tracks": ["stat", "health", "supply", "resolve"]},
        {"title": "Gear", "lines": 8, "grow": True},
    ],
    "reference": [
        "{{ procedure(action) }}",
        {"columns": ["{{ move(move_0_0) }}", "{{ table(table_0_0) }}"]},
    ],
    "journal": [{"write": {"Date": "text", "Place": "text"}}, {"title": "Events", "lines": 24}],
}


def write_game(folder: Path, pages: int) -> Path:
    author = _Author(Random(1), max(1, round(pages / PAGES_A_CHAPTER)))
    for name, content in author.files():
        text = content if isinstance(content, str) else yaml.safe_dump(content, sort_keys=False)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


class _Author:
    def __init__(self, random: Random, chapters: int) -> None:
        self._random, self._chapters, self._prose = random, chapters, Prose(random)

    def files(self) -> Iterator[tuple[str, object]]:
        about = {"title": "The Long Road", "subtitle": "A generated game"}
        yield "game.yaml", {"format": 1, **about, "blurb": self._prose.sentences(2, 3)}
        yield "rules/core.yaml", _CORE
        for name, parts in _SHEETS.items():
            sheet = {"text": "Keep it beside you.", "parts": parts}
            yield f"sheets/{name}.yaml", {"sheets": {name: sheet}}
        for number in range(self._chapters):
            yield from self._chapter(number)

    def _chapter(self, number: int) -> Iterator[tuple[str, object]]:
        prose, own = self._prose, f"track_{number}"
        track = {"title": prose.title(), "text": prose.sentence(), "start": 2, "min": 0, "max": 6}
        tables, moves, examples = {}, {}, {}
        blocks = [f"# {prose.title()}", self._paragraph(number)]
        if not number:
            blocks += ["{{ procedure(action) }}", "{{ tracks(stat, health, supply, resolve) }}"]
        blocks.append(f"{{{{ tracks({own}) }}}}")
        for section in range(_SECTIONS):
            key = f"{number}_{section}"
            blocks += [f"## {prose.title()}", *self._passage(number)]
            if section != _SECTIONS - 1:
                tables[f"table_{key}"] = self._table(rolled=section != 1)
                moves[f"move_{key}"] = self._move(own, f"table_{number}_0")
                blocks += [f"{{{{ move(move_{key}) }}}}", self._paragraph(number)]
                blocks += [f"### {prose.title()}", *self._passage(number)]
                blocks.append(f"{{{{ table(table_{key}) }}}}")
            if section in (2, 5):
                examples[f"example_{key}"] = self._example(moves)
                blocks.append(f"{{{{ example(example_{key}) }}}}")
        blocks += [f"{{{{ odds(move_{number}_0, stat=between(0, 3)) }}}}", self._paragraph(number)]
        yield f"rules/{number}.yaml", {"tracks": {own: track}, "tables": tables, "moves": moves}
        yield f"examples/{number}.yaml", {"examples": examples}
        yield f"book/{number + 1}.md", "\n\n".join(blocks) + "\n"

    def _passage(self, chapter: int) -> Iterator[str]:
        prose, random = self._prose, self._random
        for _ in range(random.randint(2, 4)):
            yield self._paragraph(chapter)
        kind = random.random()
        if kind < 0.3:
            marker = random.choice(("-", "-", "1."))
            items = (
                f"**{prose.title()}.** {prose.sentence()}" for _ in range(random.randint(3, 5))
            )
            yield "\n".join(f"{marker} {item}" for item in items)
        elif kind < 0.5:
            role = random.choice(("note", "tip", "warning"))
            yield f"::: {role} {prose.title()}\n{prose.sentences(2, 3)}\n:::"
        elif kind < 0.6:
            yield f"{prose.title()}\n: {prose.sentence()}"
        elif kind < 0.65:
            yield f"> {prose.sentences(1, 2)}"

    def _paragraph(self, chapter: int) -> str:
        prose, random = self._prose, self._random
        elsewhere = random.choice((chapter, random.randrange(self._chapters)))
        target = f"{random.choice(('move', 'table'))}_{elsewhere}_{random.randrange(_SECTIONS - 1)}"
        extras = {
            f"See {{{{ref({target})}}}}.": 0.3,
            f"This is never more than {{{{track_{chapter}.max}}}}.": 0.15,
            f"Mind **{prose.thing()}**.": 0.3,
            f"Call it *{prose.thing()}*.": 0.3,
            f"It has been so for long.^[{prose.sentence()}]": 0.02,
        }
        sentences = [prose.sentence() for _ in range(random.randint(2, 6))]
        for extra, chance in extras.items():
            if random.random() < chance:
                sentences.insert(random.randint(1, len(sentences)), extra)
        return fill(" ".join(sentences), 100, break_on_hyphens=False)

    def _table(self, rolled: bool) -> dict[str, object]:
        prose, random = self._prose, self._random
        if not rolled:
            columns = ["Rank", "Gear", "Cost", "Load"]
            rows = {
                rank: [prose.thing().capitalize(), random.randint(1, 90), random.randint(0, 4)]
                for rank in range(1, random.randint(5, 9))
            }
            return {"title": prose.title(), "columns": columns, "rows": rows}
        sides, step = random.choice(((6, 1), (6, 1), (8, 1), (10, 1), (20, 2), (100, 10)))
        rows = {
            f"{low}-{low + step - 1}" if step > 1 else low: prose.clause().capitalize() + "."
            for low in range(1, sides + 1, step)
        }
        die = f"d{sides}"
        return {"title": prose.title(), "roll": die, "columns": [die, "What happens"], "rows": rows}

    def _move(self, own: str, table: str) -> dict[str, object]:
        prose, random = self._prose, self._random
        first, second = random.sample(["health", "supply", "resolve"], 2)
        stat = random.choice(_STATS)
        return {
            "title": prose.title(),
            "text": f"When {prose.clause()}, roll with {stat.title()}. {prose.sentence()}",
            "group": "road",
            "roll": f"action(stat[{stat}])",
            "outcomes": {
                "strong": f"{own} += {random.randint(1, 3)}; {first} += 1",
                "weak": {
                    "do": f"{own} += 1",
                    "name": "cost",
                    "choose": {track: f"{track} -= 1" for track in (first, second)},
                },
                "miss": {
                    "numbers": {"loss": random.randint(1, 3)},
                    "text": f"{prose.sentence()} Lose {{{{ loss }}}} {second.title()}, "
                    f"and roll on {{{{ ref({table}) }}}}.",
                    "do": f"{second} -= loss; roll({table})",
                },
            },
        }

    def _example(self, moves: dict[str, object]) -> dict[str, object]:
        prose, random = self._prose, self._random
        steps = []
        for _ in range(random.randint(2, 4)):
            result = random.choice(list(_TOTALS))
            says = {"total": random.randint(*_TOTALS[result]), "result": result}
            move = random.choice(list(moves))
            steps.append({"move": move, "says": says, "story": prose.sentences(2, 3)})
        about = {"title": prose.title(), "text": prose.sentences(1, 2), "character": "wren"}
        return {**about, "steps": steps}


if __name__ == "__main__":
    write_game(Path(sys.argv[1]), int(sys.argv[2]))
