"""What each procedure and move takes and gives, with what it takes over from its `roll`."""

from rulepress.diagnostics import GameError, Problems, Source, error
from rulepress.language.calls import called
from rulepress.language.limits import MAX_CALL_DEPTH
from rulepress.language.parse import parse
from rulepress.language.statements import assigned_names
from rulepress.language.symbols import Signature
from rulepress.model.domains import Domains
from rulepress.model.rolls import with_implied_results
from rulepress.model.rules import Procedure, steps_of


class Signatures:
    def __init__(self, domains: Domains) -> None:
        self.domains, self.rules, self.symbols = domains, domains.rules, domains.symbols
        self.routines: dict[Source, Procedure] = {**self.rules.procedures, **self.rules.moves}
        self.under_way: list[str] = []

    def declare(self, name: Source) -> Signature | None:
        if name in self.under_way or len(self.under_way) > MAX_CALL_DEPTH:
            message = f"`roll` leads in a circle, or past the limit of {MAX_CALL_DEPTH} deep"
            raise error(message, name.span)
        if name not in self.symbols.procedures and name not in self.symbols.broken:
            self.under_way.append(name)
            with self.domains.declaring(name):
                self.symbols.procedures[name] = self._read(self.routines[name])
            self.under_way.pop()
        return self.symbols.procedures.get(name)

    def _read(self, procedure: Procedure) -> Signature:
        for name in (*procedure.takes, *procedure.gives):
            if name in self.rules.tracks or name in self.rules.lists:
                raise error(f"`{name}` is a track or a list", name.span, "use a name of its own")
        takes = {str(name): self.domains.slot(name, slot) for name, slot in procedure.takes.items()}
        gives = {str(name): self.domains.slot(name, slot) for name, slot in procedure.gives.items()}
        owners = {(d.kind.item or d.kind).owner for d in (*takes.values(), *gives.values())}
        if owners - {"", *self.symbols.lists}:
            raise GameError  # That list has a problem of its own.
        numbers: dict[Source, Source] = {}
        ours: set[str] = set()
        rolled: list[Signature] = []
        steps = list(steps_of(procedure))
        for step in steps:
            numbers = {**step.numbers, **numbers}
            self.domains.learn(map(str, (*step.outcomes, *step.choose)))
            with Problems().collect():  # The compiler reports what cannot be read.
                ours |= assigned_names(parse(step.do).nodes if step.do else ())
        for step in steps:
            call = parse(step.roll).expression if step.roll else None
            callee = call and (called(call) or getattr(call, "id", ""))
            if callee in self.routines:
                signature = self.declare(Source(callee, step.roll.span))
                if signature is None:
                    raise GameError
                given = set(list(signature.takes)[: len(getattr(call, "args", ()))])
                given |= {keyword.arg for keyword in getattr(call, "keywords", ())}
                known = given | ours | takes.keys() | {g for other in rolled for g in other.gives}
                takes |= {name: d for name, d in signature.takes.items() if name not in known}
                rolled.append(signature)
        for signature in rolled:
            gives |= {name: d for name, d in signature.gives.items() if name not in gives}
        return with_implied_results(procedure, Signature(takes, gives, numbers), ours, self.symbols)
