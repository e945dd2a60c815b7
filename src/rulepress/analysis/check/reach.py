"""Rows, outcomes and results that nothing can reach, at all or for one word of an input."""

from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any, NamedTuple

from rulepress.analysis.check.findings import Finding
from rulepress.analysis.check.probes import KeyProbe, Probe
from rulepress.analysis.check.search import FULL, GLANCE, PEEK, WIDE, Result, Search, Searcher
from rulepress.analysis.check.sweep import Sightings
from rulepress.analysis.check.tables import holds_any, rolled_totals
from rulepress.analysis.check.wording import listing
from rulepress.diagnostics import Source
from rulepress.language.compiled import variables_in
from rulepress.language.failures import OverLimit
from rulepress.language.program import Lookup
from rulepress.language.ranges import parse_number
from rulepress.language.tables import LookupTable
from rulepress.model.game import Game

_SOUGHT = "rows or outcomes that nothing reaches"


class Aim(NamedTuple):
    """Some alternatives, each of which ought to be reached."""

    noun: str
    owner: str
    keys: tuple[Source, ...]
    probes: tuple[Probe, ...]
    table: LookupTable | None = None

    def reached(self, values: Iterable[Any]) -> set[Source]:
        found = set(values)
        numbers = sorted(value for value in found if isinstance(value, int))
        for row in self.table.rows if self.table and numbers else ():
            found |= {row.key} if row.range and holds_any(row.range, numbers) else set()
        return found.intersection(self.keys)

    def reached_in(self, seen: Sightings) -> set[Source]:
        return self.reached(value for probe in self.probes for value in seen.get(probe, ()))


class ReachFinder:
    def __init__(self, searcher: Searcher, failing: Collection[KeyProbe]) -> None:
        self.searcher, self.survey, self.game = searcher, searcher.survey, searcher.game
        self.findings: list[Finding] = []
        self._routines = self.game.routines
        self._search = cache(partial(Search, searcher))
        # What comes after a lookup that falls into a gap may look out of reach only for that.
        stopping, effects = {probe.routine for probe in failing}, self.game.program.effects
        self._stopped_in_a_call = {n for n in self._routines if effects(n).calls & stopping}
        self._stopped_in_a_table = {probe.routine for probe in failing if not probe.rows.owner}
        self._said: set[tuple[str, Any, frozenset[str]]] = set()

    def find(self, settled: Container[str]) -> None:
        for name in self._routines:
            if name in settled or name in self._stopped_in_a_call:
                continue
            aims = list(self._aims_of(name))
            dead: set[Source] = set()
            for aim in aims:
                # A result that is also an outcome needs no second report.
                missing, sampled = self._missing(aim, {name: aim.probes}, dead)
                dead.update(missing)
                self._report(aim, [] if name in self._stopped_in_a_table else missing, sampled)
            self._by_input(name, aims, dead)
        self._find_rows()

    def _find_rows(self) -> None:
        lookups: dict[LookupTable, dict[str, list[Probe]]] = {}
        for name, probes in self.survey.keys.items():
            for probe in probes:
                roots = lookups.setdefault(probe.lookup.table, {})
                if not probe.lookup.rolled:
                    roots.setdefault(name, []).append(probe)
        certain = _certain_keys(self.game)
        listed = _listed_words(self.game)
        for table in self.game.symbols.tables.values():
            if table.dice or table in lookups:
                aim = self._rows(table, lookups.get(table, {}), table.words in listed)
                with suppress(OverLimit):
                    reached = aim.reached([*rolled_totals(table), *certain.get(table, ())])
                    self._report(aim, *self._missing(aim, lookups.get(table, {}), reached))

    def _aims_of(self, name: Source) -> Iterator[Aim]:
        steps: dict[int, list[Probe]] = {}
        keys: dict[int, tuple[Source, ...]] = {}
        for log in self.survey.outcomes.get(name, ()):
            step = log.site.detail
            keys[id(step)] = tuple(step.outcomes)
            probe = Probe(name, log, f"({log.code},)", log.span)
            steps.setdefault(id(step), []).append(probe)
        for step, probes in steps.items():
            yield Aim("outcome", name, keys[step], tuple(probes))
        for result, slot in self._routines[name].gives.items():
            # A named set may well hold more words than one procedure gives.
            domain = self.game.symbols.procedures[name].gives[result]
            if isinstance(slot.of, list) and domain.kind.sort == "word":
                probe = Probe(name, None, f"(v_{result},)", result.span)
                yield Aim("result", name, tuple(slot.of), (probe,))

    def _rows(self, table: LookupTable, roots: dict[str, list[Probe]], listed: bool) -> Aim:
        """A word needs no lookup if it is also part of a set, or an aside in a rolled table."""
        specs = self.game.rules.tables[table.name].rows
        free = listed or table.dice
        keys = (row.key for row in table.rows if row.range or specs[row.key].do or not free)
        probes = tuple(probe for probes in roots.values() for probe in probes)
        return Aim("row", table.name, tuple(keys), probes, table)

    def _missing(
        self, aim: Aim, roots: dict[str, Any], reached: set[Source]
    ) -> tuple[list[Source], list[str]]:
        """What is sure to be out of reach, and what was only sampled in showing that."""
        missing = set(aim.keys) - reached
        waiting = [(root, tuple(probes)) for root, probes in roots.items()]
        sampled: list[str] = []
        unfinished = []
        for root, probes in waiting:
            if not missing or root in self._stopped_in_a_call:
                return [], []
            blind = self.survey.needs_a_caller(root)
            if not blind:
                search = self._search(root, probes)
                result = self._seek(search, aim, missing)
                missing -= aim.reached_in(result.seen)
                sampled += result.sampled
                unfinished += [] if result.complete else [root]
                blind = bool(search.open_inputs())
            callers = self.survey.callers(root) if blind else []
            waiting += [(name, probes) for name in callers if (name, probes) not in waiting]
        if missing and unfinished:
            self.findings += (self.searcher.cut_short(root, _SOUGHT) for root in unfinished)
            return [], []
        return [key for key in aim.keys if key in missing], sampled

    def _seek(self, search: Search, aim: Aim, wanted: set[Source], **given: Any) -> Result:
        def enough(seen: Sightings) -> bool:
            return wanted <= aim.reached_in(seen)

        result = search.run((PEEK, GLANCE, WIDE), enough, given)
        if result.complete or enough(result.seen):
            return result
        # What a rough search cannot reach, with its wider choices, the true one cannot either.
        outline = Search(self.searcher, search.root, search.probes, rough=True)
        rough = outline.run((FULL,), enough, given)
        if rough.complete and wanted & aim.reached_in(rough.seen) <= aim.reached_in(result.seen):
            return Result(result.seen, True, rough.sampled)
        return search.run((FULL,), enough, given, result.seen)

    def _by_input(self, name: Source, aims: list[Aim], dead: set[Source]) -> None:
        """Looks at the outcomes, or else the main result, or else the rows that dice pick."""
        takes = self.game.symbols.procedures[name].takes
        worded = {key: d.values for key, d in takes.items() if d.kind.sort == "word" and d.values}
        if not worded or self.survey.needs_a_caller(name):
            return
        for aim in (
            [aim for aim in aims if aim.noun == "outcome"] or aims[:1] or self._lookups(name)
        ):
            search = self._search(name, aim.probes)
            wanted = set(aim.keys) - dead
            for key, words in worded.items():
                if search.has_dice and key in search.inputs:
                    self._by_word(search, aim, wanted, key, list(words))

    def _lookups(self, name: str) -> list[Aim]:
        probes: dict[LookupTable, list[KeyProbe]] = {}
        for probe in self.survey.keys[name]:
            if probe.lookup.kind.numeric and not probe.rows.owner:
                probes.setdefault(probe.lookup.table, []).append(probe)
        return [
            Aim("row", table.name, tuple(r.key for r in table.rows if r.range), tuple(some), table)
            for table, some in probes.items()
        ]

    def _by_word(
        self, search: Search, aim: Aim, wanted: set[Source], name: str, words: Sequence[Any]
    ) -> None:
        results = {word: self._seek(search, aim, wanted, **{name: word}) for word in words}
        reached = {word: aim.reached_in(result.seen) for word, result in results.items()}
        possible = set().union(*reached.values())
        # If no word reaches everything, picking among the outcomes is what the input is for.
        for word in words if possible in reached.values() else ():
            missing = [key for key in aim.keys if key in possible - reached[word]]
            if missing and not results[word].complete:
                self.findings.append(self.searcher.cut_short(search.root, _SOUGHT))
            elif missing and reached[word] and (name, word, frozenset(missing)) not in self._said:
                self._said.add((name, word, frozenset(missing)))
                shown = listing(f"`{key}`" for key in missing)
                of = f" of `{aim.owner}`" if aim.table else ""
                self.findings.append(
                    Finding(
                        "unreachable",
                        f"{search.root} {' '.join(missing)} with {name}={word}",
                        f"with `{name}={word}`, `{search.root}` never reaches "
                        f"the {aim.noun} {shown}{of}",
                        missing[0].span,
                        "change the dice or the numbers that this word brings",
                        _sampling(results[word].sampled),
                    )
                )

    def _report(self, aim: Aim, missing: list[Source], sampled: list[str]) -> None:
        notes = _sampling(sampled)
        if aim.table and aim.table.dice:
            notes = (f"the table is rolled with {aim.table.dice}", *notes)
        for key in missing:
            message = f"nothing reaches the {aim.noun} `{key}` of `{aim.owner}`"
            hint = "remove it, or widen the dice or the ranges that lead here"
            self.findings.append(
                Finding("unreachable", f"{aim.owner} {key}", message, key.span, hint, notes)
            )


def _sampling(names: Sequence[str]) -> tuple[str, ...]:
    shown = listing(dict.fromkeys(names), "and") if names else ""
    return (f"representative values stood in for {shown}",) if shown else ()


def _certain_keys(game: Game) -> dict[LookupTable, list[Any]]:
    """The keys that need no search: those that are spelt out, and those of an even draw."""
    keys: dict[LookupTable, list[Any]] = {}
    for lookup in game.program.lookups.values():
        keys.setdefault(lookup.table, []).extend(_keys_of(game, lookup))
    return keys


def _keys_of(game: Game, lookup: Lookup) -> Iterable[Any]:
    if lookup.rolled:
        return () if lookup.table.dice else lookup.table.words
    if variables_in(lookup.key):
        return ()
    return [game.program.constants.get(lookup.key, parse_number(lookup.key.strip("()")))]


def _listed_words(game: Game) -> set[Any]:
    """Every list of words that a declaration or a rule uses as a whole."""
    symbols = game.symbols
    domains = [track.domain for track in symbols.tracks.values()]
    domains += [domain for one in symbols.lists.values() for domain in one.fields.values()]
    for signature in symbols.procedures.values():
        domains += signature.takes.values()
    constants = (value for value in game.program.constants.values() if type(value) is tuple)
    return {*(d.values for d in domains), *(t.per for t in symbols.tracks.values()), *constants}
