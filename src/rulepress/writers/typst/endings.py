"""Keeping chapters from ending on a nearly empty page.

A short chapter is set a little tighter, to lose the page. Otherwise it sends its last blocks there,
or is set looser, to give that page more.
Typst remembers the layout of the other chapters, so a trial costs only what it changes.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import typst

from rulepress.writers.typst.blocks import EARLY_BREAK
from rulepress.writers.typst.project import FINAL, Project, chapter_file, with_slack

#: The least share of a chapter's last page that must be filled.
LEAST_FILL = 0.2
#: A last page that is filled less than this is worth losing, where that is possible.
_WORTH_SAVING = 0.4
_TIGHT = -1.0
#: About how much of each page the tight setting may save.
_SAVED = 0.2
#: One page is not worth setting more pages than these in other type, if there is another way.
_SHORT = 6
_EARLY = 1.0
_MOST_SLACK = 0.3
_ROUNDS = 6
_QUERY = """query(<rulepress:end>).map(end => {
  let (page, x, y) = end.location().position()
  (page - locate(label(end.value.anchor)).page(), end.value.columns, x.pt(), y.pt())
})"""


class Ending(NamedTuple):
    full_pages: int
    fill: float

    @property
    def fine(self) -> bool:
        return self.full_pages == 0 or self.fill >= LEAST_FILL

    @property
    def may_vanish(self) -> bool:
        """Whether the tight setting stands a chance of losing the last page."""
        return self.full_pages > 0 and self.fill < min(_WORTH_SAVING, _SAVED * self.full_pages)

    @property
    def best_tight(self) -> bool:
        return self.may_vanish and self.full_pages <= _SHORT


def fit_endings(compiler: typst.Compiler, root: Path, project: Project) -> None:
    """Rewrite the chapters' files below `root` with the slack that each one needs."""
    slack: dict[int, float] = {}
    tried: dict[int, dict[float, Ending]] = {}
    main = project.files["main.typ"]
    # Trials are drafts, with no page numbers, so that one chapter's change moves no other. The
    # last round checks the real layout, which the compilation then reuses.
    for source in (main.removesuffix(FINAL.encode()), main):
        (root / "main.typ").write_bytes(source)
        for number in range(1, _ROUNDS + 1):
            changes = {}
            for at, ending in enumerate(_endings(compiler, project)):
                tried.setdefault(at, {})[slack.get(at, 0)] = ending
                if not _settled(tried[at], slack.get(at, 0)):
                    can_break = EARLY_BREAK.encode() in project.files[chapter_file(at)]
                    changes[at] = _next_slack(tried[at], can_break, last=number == _ROUNDS)
            # Going back to a setting that has been measured needs no further trial.
            untried = any(amount not in tried[at] for at, amount in changes.items())
            slack |= changes
            for at, amount in changes.items():
                name = chapter_file(at)
                (root / name).write_bytes(with_slack(project.files[name], amount))
            if not untried:
                break


def _settled(tried: dict[float, Ending], slack: float) -> bool:
    if slack < 0:
        return tried[slack].full_pages < tried[0].full_pages
    if slack == _EARLY and tried[slack].full_pages > tried[0].full_pages:
        return False
    return tried[slack].fine and (slack > 0 or _TIGHT in tried or not tried[0].best_tight)


def _next_slack(tried: dict[float, Ending], can_break: bool, last: bool) -> float:
    pages, fill = tried[0]
    loose = (LEAST_FILL * 1.4 - fill) / max(1, pages)
    options = [_TIGHT] * tried[0].best_tight
    if not tried[0].fine:
        options += [_EARLY] * can_break + [_TIGHT] * tried[0].may_vanish
        options += [round(min(_MOST_SLACK, max(0.02, loose) * more), 3) for more in (1, 1.8, 3)]
    untried = [option for option in options if option not in tried]
    return (
        untried[0]
        if untried and not last
        else 0
        if tried[0].fine
        else max(tried, key=lambda s: tried[s].fill)
    )


def _endings(compiler: typst.Compiler, project: Project) -> list[Ending]:
    theme, found = project.theme, []
    # A fault is explained better by the compilation that follows.
    with suppress(RuntimeError):
        found = json.loads(compiler.eval(_QUERY))
    return [
        Ending(pages, ((y - theme.top) / theme.body_height + (x > theme.width * 0.4)) / columns)
        for pages, columns, x, y in found
    ]
