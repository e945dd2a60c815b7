"""One routine with its calls written out, cut down to what some probes can depend on.

With the calls written out, states merge after every line of a callee, and not only at its end.
"""

import ast
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from rulepress.analysis.check.probes import Probe
from rulepress.analysis.check.samples import is_open, unknown_slot
from rulepress.analysis.check.unknowns import Unknown
from rulepress.analysis.slicing import Live, Slicer
from rulepress.analysis.subtotals import with_subtotals
from rulepress.diagnostics import Span
from rulepress.language.compiled import (
    UNGIVEN,
    Ask,
    Block,
    Call,
    For,
    If,
    Log,
    Require,
    Set,
    Site,
    While,
    reads,
)
from rulepress.language.kinds import NUMBER, TEXT, record_of
from rulepress.language.program import Routine
from rulepress.language.ranges import Range
from rulepress.language.symbols import Domain
from rulepress.model.compiler import ANSWER
from rulepress.model.game import Game

#: A variable that every probe reads, so that it is live wherever a probe may yet be reached.
AHEAD = "v__ahead"
#: How often a routine that calls itself is written out.
MAX_NESTING = 3
#: The test of an `if` that only holds a callee's lines together.
ALWAYS = "True"

#: What copying or slicing a line costs, against running it once.
_CASES_PER_LINE = 25
_LOCAL = re.compile(r"\bv_")
_OUTCOME = re.compile(r"\b(K\d+)\.get\(")
_LITERAL = re.compile(r"\d+|\(-\d+\)|True|False")
_MAYBE = "maybe"


class Deferred(Ask):
    """A choice that is made only once, so that its answer can stay unknown until it is needed."""

    __slots__ = ()


class _Frame(NamedTuple):
    """One run of a routine."""

    prefix: str
    #: The routines under way, this one last.
    stack: tuple[str, ...]
    #: The inputs that have no value yet: ASK, DEFAULT, or maybe one of those.
    missing: dict[str, str]
    looping: bool

    def code(self, code: str) -> str:
        code = _LOCAL.sub(f"v_{self.prefix}", code)
        return _OUTCOME.sub(r"outcome_of(\1, ", code) if ".get(" in code else code


class Inliner(Slicer):
    """Unlike its base, it keeps choices open. A probe becomes an `Ask` that holds it as detail."""

    def __init__(
        self, game: Game, probes: Sequence[Probe], tick: Callable[[int], None], rough: bool
    ) -> None:
        super().__init__(game.program)
        self.game, self.tick = game, tick
        #: Whether a procedure that only gives numbers may give any that it declares, unrun.
        self.rough = rough
        #: What waits until a rule looks at it, such as a choice, by the variable that holds it.
        self.unknowns: dict[str, Any] = {}
        #: What the variables of each routine's first run start with.
        self.prefixes: dict[str, str] = {}
        self.probed = {probe.routine for probe in probes}
        self._probes: dict[tuple[str, int], list[Probe]] = {}
        for probe in probes:
            self._probes.setdefault((probe.routine, id(probe.statement)), []).append(probe)
        self._callers: dict[int, tuple[Call, _Frame, list[str]]] = {}
        self._written: dict[int, Block] = {}

    def whole(self, name: str) -> tuple[list[Any], Live]:
        """What matters of the routine, run alone, and the variables that it starts from."""
        routine = self.program.routines[name]
        top = _Frame("", (), {}, False)
        start: Block = []
        if f"available {name}" in self.program.routines:
            start += self._requiring(f"available {name}", "{}", top)
        arguments = ("ASK",) * len(routine.takes)
        if name not in self.game.symbols.procedures and routine.takes:
            start.append(self._subject(routine))
            arguments = ("v__subject",)
        start += self._copy([Call(name, arguments, (), routine.span)], top)
        body, needs = self.block(start, frozenset())
        limits: Block = []
        for variable in sorted(needs):
            track = self.game.symbols.tracks.get(variable[2:]) if variable[0] == "t" else None
            for end, test in (("min", "{} <= min"), ("max", "{} >= max")):
                if track and f"{end} {variable[2:]}" in self.program.routines:
                    parts = variable if track.per else f"({variable},)"
                    limits += self._requiring(f"{end} {variable[2:]}", f"{test}({parts})", top)
        return self.block(limits + start, frozenset()) if limits else (body, needs)

    def _requiring(self, query: str, test: str, frame: _Frame) -> Block:
        span = self.program.routines[query].span
        call = Call(query, (), (("v__holds", f"v_{ANSWER}"),), span)
        return self._copy([call, Require(test.format("v__holds"), "None", span)], frame)

    def _subject(self, routine: Routine) -> Ask:
        """The choice of the row or the record that a routine of a table or a field works on."""
        owner = routine.name.partition(" ")[2].partition(".")[0]
        if table := self.game.symbols.tables.get(owner):
            options, kind = f"between(0, {len(table.rows) - 1})", NUMBER
        else:
            options, kind = f"t_{owner}[0]", record_of(owner)
        site = Site("choice", f"position in {owner}", routine.name, routine.span, kind)
        return Ask("v__subject", site, (options,), routine.span)

    def statement(self, statement: Any, live: Live) -> tuple[Any, Live] | None:
        self.tick(_CASES_PER_LINE)
        match statement:
            case Ask(site=Site(detail=Probe())):
                return statement._replace(), live | reads(statement) | {AHEAD}
            case Ask() if statement.target in live:
                return statement._replace(), live - {statement.target} | reads(statement)
            case Ask():
                return None
            case Require() if AHEAD not in live:
                return None
            case Call():
                if not self._matters(statement, live):
                    return None
                lines = self._declared(statement, live) if self.rough else None
                lines = self._lines_of(statement) if lines is None else lines
                body, before = self.block(lines, live)
                return (If(ALWAYS, body, [], statement.span), before) if body else None
        return super().statement(statement, live)

    def _matters(self, call: Call, live: Live) -> bool:
        effects, stack = self.program.effects(call.routine), self._callers[id(call)][1].stack
        return (
            any(ours in live for ours, _ in call.results)
            or not effects.writes.isdisjoint(live)
            or any(name not in stack for name in self.probed & {call.routine, *effects.calls})
            or (AHEAD in live and call.routine not in stack and self.can_refuse(call.routine))
        )

    def _declared(self, call: Call, live: Live) -> Block | None:
        """Choices among the declared numbers, if they can stand in for all that the call does."""
        effects = self.program.effects(call.routine)
        if self.probed & {call.routine, *effects.calls} or effects.writes & live:
            return None
        wanted = (pair for pair in call.results if pair[0] in live)
        picks = [self._any_declared(call, *pair, bounded=False) for pair in wanted]
        numbers: Block = [pick for pick in picks if pick and pick.site.kind.numeric]
        return numbers if len(numbers) == len(picks) else None

    def _lines_of(self, call: Call) -> Block:
        """The statements that take the place of a call."""
        if id(call) in self._written:
            return self._written[id(call)]
        _, caller, missing = self._callers[id(call)]
        routine, span = self.program.routines[call.routine], call.span
        block = self._written[id(call)] = []
        if caller.stack.count(routine.name) == MAX_NESTING:
            # Past here it may give whatever it declares. Anything else cuts the search short.
            for name in sorted(self.program.effects(routine.name).writes):
                block.append(Set(name, self._holding(unknown_slot(self.game, name[2:])), span))
            for ours, theirs in call.results:
                anything = self._any_declared(call, ours, theirs, bounded=True)
                block.append(anything or Set(ours, "too_deep()", span))
            return block
        inputs = [f"v_{name}" for name in routine.takes]
        frame = _Frame(
            f"{len(self._written)}x",
            (*caller.stack, routine.name),
            {name: how for name, how in zip(inputs, missing, strict=True) if how},
            caller.looping,
        )
        self.prefixes.setdefault(routine.name, f"v_{frame.prefix}")
        block += (Set(frame.code(f"v_{name}"), "None", span) for name in routine.variables)
        for name, code in zip(inputs, call.arguments, strict=True):
            block += _assignment(frame.code(name), code, span)
        block += self._copy(routine.body, frame) + self._watchers(None, frame)
        block += (Set(ours, frame.code(theirs), span) for ours, theirs in call.results)
        return block

    def _any_declared(self, call: Call, ours: str, theirs: str, bounded: bool) -> Ask | None:
        """A choice among the values that the callee declares for a result, if it does."""
        signature = self.game.symbols.procedures.get(call.routine)
        domain = signature.gives.get(theirs[2:]) if signature else None
        if (
            not domain
            or domain.values in (None, Range(None, None))
            or (bounded and is_open(domain))
        ):
            return None
        site = Site("choice", theirs[2:], call.routine, call.span, domain.kind)
        return Ask(ours, site, (self.program.constant(domain.values),), call.span)

    def _watchers(self, statement: Any, frame: _Frame) -> Block:
        if not frame.stack or frame.stack[-1] in frame.stack[:-1]:
            return []
        block: Block = []
        for probe in self._probes.get((frame.stack[-1], id(statement)), ()):
            *subtotals, last = _assignment("v__seen", frame.code(probe.watching), probe.span)
            site = Site("note", "", probe.routine, probe.span, detail=probe)
            block += [*subtotals, Ask(last.target, site, (last.code,), probe.span)]
        return block

    def _copy(self, block: Block, frame: _Frame) -> Block:
        """The statements with this run's own names for its variables."""
        copy: Block = []
        code, looping = frame.code, frame._replace(looping=True)
        self.tick(_CASES_PER_LINE * len(block))
        for old in block:
            span, watchers = old.span, self._watchers(old, frame)
            copy += [] if isinstance(old, While) else watchers
            match old:
                case Set():
                    copy += _assignment(code(old.target), code(old.code), span)
                case Require():
                    copy.append(Require(code(old.test), "None", span))
                case If():
                    copy += self._branch(old, frame)
                case While():
                    setup = self._copy(old.setup, looping) + watchers
                    copy.append(While(setup, code(old.test), self._copy(old.body, looping), span))
                case For():
                    body = self._copy(old.body, looping)
                    copy.append(For(code(old.target), code(old.items), body, span))
                case Ask():
                    copy.append(self._question(old, frame))
                case Call():
                    copy.append(self._call_from(old, frame))
                case Log() if old.site.role == "input":
                    frame.missing.pop(old.code, None)
        return copy

    def _branch(self, old: If, frame: _Frame) -> Block:
        name, _, how = old.test.partition(" is ")
        if how in UNGIVEN and frame.missing.get(name) != _MAYBE:
            return self._copy(old.then, frame) if frame.missing.get(name) == how else []
        then, otherwise = self._copy(old.then, frame), self._copy(old.otherwise, frame)
        return [If(frame.code(old.test), then, otherwise, old.span)]

    def _call_from(self, old: Call, frame: _Frame) -> Call:
        missing = [one if one in UNGIVEN else frame.missing.get(one, "") for one in old.arguments]
        for code in frame.missing.keys() & old.arguments:
            # The callee asks for it and hands it back, but only if this call is reached.
            frame.missing[code] = _MAYBE
            if frame.looping:
                missing[old.arguments.index(code)] = _MAYBE
        results = tuple((frame.code(ours), theirs) for ours, theirs in old.results)
        call = Call(old.routine, tuple(map(frame.code, old.arguments)), results, old.span)
        self._callers[id(call)] = call, frame, missing
        return call

    def _holding(self, unknown: Any) -> str:
        variable = f"v_{len(self.unknowns)}u"
        self.unknowns[variable] = unknown
        return variable

    def _question(self, old: Ask, frame: _Frame) -> Ask | Set:
        site, target, options = old.site, frame.code(old.target), old.arguments[0]
        fixed = self.program.constants.get(options)
        if not frame.looping and (site.role == "words" or (site.role == "choice" and fixed)):
            domain = Domain(TEXT) if site.role == "words" else Domain(site.kind, fixed)
            usual = _constant(old.arguments[1], self.program.constants)
            return Set(
                target, self._holding(Unknown(site.name, domain, usual, site=site)), old.span
            )
        asking = Deferred if site.role == "choice" and not frame.looping else Ask
        return asking(target, site, (frame.code(options),), old.span)


def _constant(code: str, constants: Mapping[str, Any]) -> Any:
    return ast.literal_eval(code) if _LITERAL.fullmatch(code) else constants.get(code)


def _assignment(target: str, code: str, span: Span) -> list[Set]:
    """A long sum is added up term by term, so that equal subtotals merge."""
    steps, rest = with_subtotals(code)
    return [Set(*step, span) for step in (*steps, (target, rest))]
