"""Values that can reach a table and have no row, and inputs that get a value outside their range.

Each routine is searched alone. That proves its lookups only while callers keep to the ranges of
the inputs that those depend on, so these calls are searched next. Where a caller does not keep to
them, or an input has no range to keep to, the lookup is searched again from the caller.
"""

from collections.abc import Container, Iterable, Sequence
from typing import Any

from rulepress.analysis.check.findings import Finding, plain_name
from rulepress.analysis.check.probes import ANY_TEXT, ArgumentProbe, KeyProbe, Probe
from rulepress.analysis.check.search import DEEP, FULL, GLANCE, PEEK, Result, Search, Searcher
from rulepress.analysis.check.sweep import Pass, Sightings, Trail
from rulepress.analysis.check.tables import GAP_HINT
from rulepress.analysis.check.witness import Judge, evidence, plainest
from rulepress.analysis.check.wording import runs, typed

#: An input, with its procedure's name.
_Input = tuple[str, str]


def _faults(probe: Probe, seen: Sightings) -> dict[str, dict[Any, Trail]]:
    faults: dict[str, dict[Any, Trail]] = {}
    for value, trail in seen.get(probe, {}).items():
        if name := probe.fault(value):
            faults.setdefault(name, {})[value] = trail
    return faults


def _gap_name(probe: KeyProbe, hole: str) -> str:
    return plain_name(f"gap {probe.rows.name} {hole}")


def _has_inner_holes(probe: Probe) -> bool:
    return isinstance(probe, KeyProbe) and any(hole.size for hole in probe.rows.holes)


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
        #: The gaps that each lookup has, or has if its callers lead there, by name.
        self._gaps: dict[KeyProbe, set[str]] = {}

    def find_gaps(self) -> None:
        keys = [p for some in self.survey.keys.values() for p in some if not self.survey.is_safe(p)]
        # Only `none`, or a word that breaks a declaration, can miss a table that has every word.
        for worded, passes in ((False, (GLANCE, FULL)), (True, (PEEK,))):
            for probe in keys:
                if self.survey.knows_words(probe) == worded:
                    self._plan(probe.routine, [probe])
            self._work(passes)

    def find_loose_arguments(self, settled: Container[str]) -> None:
        """Look at the other calls too. No row depends on them, so a sample will do."""
        for callee, signature in self.searcher.game.symbols.procedures.items():
            for name in signature.takes:
                for probe in self.survey.arguments(callee, name):
                    self._plan(probe.routine, [] if probe.routine in settled else [probe])
        self._work((GLANCE,))

    def failing(self) -> list[KeyProbe]:
        """The lookups that fall into a gap that is not accepted."""
        errors = self.findings.keys() - self._accepted
        return [probe for probe, names in self._gaps.items() if names & errors]

    def _plan(self, root: str, probes: Iterable[Probe]) -> None:
        for probe in probes:
            if (root, probe) not in self._planned:
                self._planned.add((root, probe))
                self._waiting.setdefault(root, []).append(probe)

    def _work(self, passes: Sequence[Pass]) -> None:
        while self._waiting:
            for root in list(self._waiting):
                probes = [probe for probe in self._waiting.pop(root) if not self._is_told(probe)]
                if not probes:
                    continue
                if self.survey.needs_a_caller(root):
                    self._hand_up(root, probes)
                else:
                    self._search(Search(self.searcher, root, probes), passes)

    def _is_told(self, probe: Probe) -> bool:
        """Whether a further caller could only lead to errors that are already reported."""
        names = self._gaps.get(probe) if isinstance(probe, KeyProbe) else None
        return bool(names and names <= self.findings.keys() - self._accepted)

    def _hand_up(self, root: str, probes: Sequence[Probe]) -> None:
        for caller in self.survey.callers(root):
            self._plan(caller, probes)

    def _search(self, search: Search, passes: Sequence[Pass]) -> None:
        loose = search.open_inputs()

        def unsure(probe: Probe) -> bool:
            """Whether a fault here may come of an input's value that no caller gives."""
            made_of = search.inputs_in(probe)
            return any(isinstance(probe, KeyProbe) or name in made_of for name in loose)

        def settled(seen: Sightings) -> bool:
            return all(
                (unsure(probe) or isinstance(probe, ArgumentProbe)) and _faults(probe, seen)
                for probe in search.probes
            )

        result = search.run(passes, settled)
        if FULL in passes and not settled(result.seen):
            if result.sampled and any(map(_has_inner_holes, search.probes)):
                # The few values that stand in for an open range can step over a narrow hole.
                search.run((DEEP,), settled, seen=result.seen)
            if not result.complete and len(search.probes) > 1:
                # Alone, each may depend on much less.
                for probe in search.probes:
                    self._search(Search(self.searcher, search.root, [probe]), passes)
            elif not result.complete:
                finding = self.searcher.cut_short(search.root, "gaps that were not found")
                self.findings[finding.name] = finding
        for probe in search.probes:
            faults = _faults(probe, result.seen)
            if faults and isinstance(probe, KeyProbe):
                self._gaps.setdefault(probe, set()).update(_gap_name(probe, f) for f in faults)
            if faults and unsure(probe):
                self._hand_up(search.root, [probe])
                continue
            for fault, values in faults.items():
                if isinstance(probe, KeyProbe):
                    self._report_gap(search, probe, fault, values, result)
                elif isinstance(probe, ArgumentProbe):
                    self._report_range(search, probe, values)
            for name in search.inputs_in(probe):
                self._rely((search.root, name), probe)

    def _rely(self, on: _Input, probe: Probe) -> None:
        self._relying.setdefault(on, {})[probe] = None
        for argument in self.survey.arguments(*on):
            self._plan(argument.routine, [argument])
        for root in self._broken.get(on, ()):
            self._plan(root, [probe])

    def _report_gap(
        self, search: Search, probe: KeyProbe, hole: str, values: dict[Any, Trail], result: Result
    ) -> None:
        rows = probe.rows
        name = _gap_name(probe, hole)
        if name in self.findings:
            return

        def is_wrong(where: Probe, value: Any) -> bool:
            return isinstance(where, KeyProbe) and where.rows is rows and where.fault(value) == hole

        value, notes = self._example(name, search, probe, values, is_wrong)
        if isinstance(value, int):
            # Values that only stand in for others would make an odd list.
            unbroken = len(values) <= 3 and max(values) - min(values) < len(values)
            every = unbroken or (result.complete and not result.sampled)
            shown, hint = runs([*values] if every else [value]), GAP_HINT
        else:
            shown, hint = hole if hole == ANY_TEXT else f"`{hole}`", "add a row for it"
        if not rows.owner:
            notes += (f"the table is at {rows.table.name.span}",)
        subject = f"{rows.name} {hole}"
        self.findings[name] = Finding("gap", subject, rows.lacks(shown), probe.span, hint, notes)

    def _report_range(self, search: Search, probe: ArgumentProbe, values: dict[Any, Trail]) -> None:
        broken = probe.callee, probe.name
        self._broken.setdefault(broken, {})[search.root] = None
        self._plan(search.root, self._relying.get(broken, ()))
        subject = f"{probe.callee}.{probe.name} from {probe.routine}"
        name = plain_name(f"range {subject}")
        if name in self.findings:
            return
        value, notes = self._example(
            name, search, probe, values, lambda where, v: where is probe and bool(probe.fault(v))
        )
        message = (
            f"`{probe.callee}` takes `{probe.name}` as {typed(probe.domain.values)}, "
            f"but this can give it {typed(value)}"
        )
        hint = "widen the input, or keep the value within it"
        self.findings[name] = Finding("range", subject, message, probe.span, hint, notes)

    def _example(
        self, name: str, search: Search, probe: Probe, values: dict[Any, Trail], is_wrong: Judge
    ) -> tuple[Any, tuple[str, ...]]:
        """One of the wrong values and, unless the finding is accepted, how it comes about."""
        value, trail = next(iter(values.items()))
        if name in self._accepted:
            return value, ()
        value, trail = plainest(search, probe, is_wrong) or (value, trail)
        return value, tuple(evidence(search, probe, trail, is_wrong))
