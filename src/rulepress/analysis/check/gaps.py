"""Values that can reach a table and have no row, and inputs that get a value outside their range.

Each routine is searched alone. That proves its lookups only while callers keep to the ranges of
the inputs that those depend on, so these calls are searched next. Where a caller does not keep to
them, or an input has no range to keep to, the lookup is searched again from the caller.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from typing import Any

from rulepress.analysis.check.findings import Finding, plain_name
from rulepress.analysis.check.probes import ArgumentProbe, KeyProbe, Probe
from rulepress.analysis.check.samples import is_open
from rulepress.analysis.check.search import FULL, GLANCE, PEEK, Result, Search, Searcher
from rulepress.analysis.check.sweep import Pass, Sightings, Trail
from rulepress.analysis.check.tables import GAP_HINT, runs, typed
from rulepress.analysis.check.witness import evidence, plainest
from rulepress.language.runtime import Missing

_ANY_TEXT = "any other text"
#: An input, with its procedure's name.
_Input = tuple[str, str]


def open_inputs(search: Search) -> list[str]:
    """The inputs that the search reads, and whose values only its root's callers can tell."""
    game = search.searcher.game
    signature = game.symbols.procedures.get(search.root)
    if not signature or search.root in game.rules.moves:
        return []
    names = [name for name in signature.takes if name in search.inputs]
    found = [name for name in names if is_open(signature.takes[name])]
    return found if search.searcher.survey.callers(search.root) else []


def needs_a_caller(searcher: Searcher, root: str) -> bool:
    """Whether it takes dice that another rule has rolled, and so cannot run alone."""
    signature = searcher.game.symbols.procedures.get(root)
    return (
        any(d.kind.pool and not d.default for d in signature.takes.values()) if signature else False
    )


def _fault(probe: Probe, value: Any) -> str | None:
    """A name for what is wrong with the value here, if anything is."""
    if isinstance(probe, KeyProbe):
        hole = probe.layout.hole(value)
        return _ANY_TEXT if hole and isinstance(value, str) and probe.lookup.kind.free else hole
    assert isinstance(probe, ArgumentProbe)
    return None if isinstance(value, Missing) or probe.fits(value) else "outside"


def _faults(probe: Probe, seen: Sightings) -> dict[str, dict[Any, Trail]]:
    faults: dict[str, dict[Any, Trail]] = {}
    for value, trail in seen.get(probe, {}).items():
        if name := _fault(probe, value):
            faults.setdefault(name, {})[value] = trail
    return faults


class GapFinder:
    def __init__(self, searcher: Searcher) -> None:
        self.searcher, self.survey = searcher, searcher.survey
        self.findings: dict[str, Finding] = {}
        self._accepted = set(map(plain_name, searcher.game.rules.accept))
        self._waiting: dict[str, list[Probe]] = {}
        self._planned: set[tuple[str, Probe]] = set()
        #: The probes that rely on each input's range, and the routines from which it is broken.
        self._relying: dict[_Input, dict[Probe, None]] = {}
        self._broken: dict[_Input, dict[str, None]] = {}

    def find_gaps(self) -> None:
        keys = [p for some in self.survey.keys.values() for p in some if not self.survey.is_safe(p)]
        worded = [probe for probe in keys if self.survey.knows_words(probe)]
        for probe in keys:
            if not self.survey.knows_words(probe):
                self._plan(probe.routine, [probe])
        self._work((GLANCE, FULL))
        # Only `none`, or a word that breaks a declaration, can miss these.
        for probe in worded:
            self._plan(probe.routine, [probe])
        self._work((PEEK,))

    def find_loose_arguments(self, settled: Container[str]) -> None:
        """Look at the other calls too. No row depends on them, so a sample will do."""
        for callee, signature in self.searcher.game.symbols.procedures.items():
            for name in signature.takes:
                for probe in self.survey.arguments(callee, name):
                    self._plan(probe.routine, [] if probe.routine in settled else [probe])
        self._work((GLANCE,))

    def _plan(self, root: str, probes: Iterable[Probe]) -> None:
        for probe in probes:
            if (root, probe) not in self._planned:
                self._planned.add((root, probe))
                self._waiting.setdefault(root, []).append(probe)

    def _work(self, passes: Sequence[Pass]) -> None:
        while self._waiting:
            for root in list(self._waiting):
                probes = self._waiting.pop(root)
                if needs_a_caller(self.searcher, root):
                    self._hand_up(root, probes)
                else:
                    self._search(Search(self.searcher, root, probes), passes)

    def _hand_up(self, root: str, probes: Sequence[Probe]) -> None:
        for caller in self.survey.callers(root):
            self._plan(caller, probes)

    def _search(self, search: Search, passes: Sequence[Pass]) -> None:
        loose = open_inputs(search)

        def unsure(probe: Probe) -> bool:
            made_of = search.ingredients.get(probe, ())
            return any(isinstance(probe, KeyProbe) or name in made_of for name in loose)

        def settled(seen: Sightings) -> bool:
            return all(
                (unsure(probe) or isinstance(probe, ArgumentProbe)) and _faults(probe, seen)
                for probe in search.probes
            )

        result = search.run(passes, settled)
        if FULL in passes and not result.complete and not settled(result.seen):
            finding = self.searcher.cut_short(search.root, "gaps that were not found")
            self.findings[finding.name] = finding
        for probe in search.probes:
            faults = _faults(probe, result.seen)
            if faults and unsure(probe):
                self._hand_up(search.root, [probe])
                continue
            for fault in faults:
                self._report(search, probe, fault, result)
            for name in search.ingredients.get(probe, ()):
                self._rely((search.root, name), probe)

    def _rely(self, on: _Input, probe: Probe) -> None:
        self._relying.setdefault(on, {})[probe] = None
        for argument in self.survey.arguments(*on):
            self._plan(argument.routine, [argument])
        for root in self._broken.get(on, ()):
            self._plan(root, [probe])

    def _report(self, search: Search, probe: Probe, fault: str, result: Result) -> None:
        if isinstance(probe, KeyProbe):
            kind, subject = "gap", f"{probe.layout.name} {fault}"
            alike: list[Probe] = [
                p for p in search.probes if getattr(p, "layout", 0) is probe.layout
            ]
        else:
            assert isinstance(probe, ArgumentProbe)
            broken = probe.callee, probe.name
            self._broken.setdefault(broken, {})[search.root] = None
            self._plan(search.root, self._relying.get(broken, ()))
            kind, subject = "range", f"{probe.callee}.{probe.name} from {probe.routine}"
            alike = [probe]
        name = plain_name(f"{kind} {subject}")
        if name in self.findings:
            return
        values = _faults(probe, result.seen)[fault]
        (value, trail), notes = next(iter(values.items())), []

        def is_wrong(where: Probe, seen: Any) -> bool:
            return where in alike and _fault(where, seen) == fault

        if name not in self._accepted:
            value, trail = plainest(search, probe, is_wrong) or (value, trail)
            notes = evidence(search, trail, is_wrong)
        if isinstance(probe, KeyProbe):
            # Values that only stand in for others would make an odd list.
            every = len(values) <= 3 or (result.complete and not result.sampled)
            shown = (
                runs([*values] if every else [value]) if isinstance(value, int) else f"`{fault}`"
            )
            message = probe.layout.lacks(fault if fault == _ANY_TEXT else shown)
            hint = GAP_HINT if isinstance(value, int) else "add a row for it"
            notes += (
                [] if probe.layout.owner else [f"the table is at {probe.lookup.table.name.span}"]
            )
        else:
            hint = "widen the input, or keep the value within it"
            message = (
                f"`{probe.callee}` takes `{probe.name}` as {typed(probe.domain.values)}, "
                f"but this can give it {typed(value)}"
            )
        self.findings[name] = Finding(kind, subject, message, probe.span, hint, tuple(notes))
