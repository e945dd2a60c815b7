"""Writing each routine as a plain Python function, for the machine."""

from functools import lru_cache, partial
from typing import Literal

from rulepress.language.compiled import Ask, Call, Log, tuple_of, walk, writes
from rulepress.language.limits import MAX_CALL_DEPTH
from rulepress.language.program import Program, Routine
from rulepress.language.python import CompiledCode, PythonWriter, cost_of
lazy from rulepress.engine.shortcuts import shortened

#: Each style leaves out more than the one before: the log; then asking for choices, which just take
#: their defaults; then all that `shortcuts` can spare, which is slow to write and quick to run.
Style = Literal["logging", "silent", "unattended", "hurried"]


def compiled(program: Program, name: str, style: Style) -> CompiledCode:
    routine = program.routines[name]
    if (routine, style) not in program.caches:
        program.caches[routine, style] = _FunctionWriter(program, style).function(routine)
    code: CompiledCode = program.caches[routine, style]
    return code


@lru_cache(maxsize=4096)
def function_name(name: str) -> str:
    return "p_" + "".join(c if c.isascii() and c.isalnum() else f"_{ord(c):x}_" for c in name)


class _FunctionWriter(PythonWriter):
    def __init__(self, program: Program, style: Style) -> None:
        super().__init__(program)
        self.style = style

    def function(self, routine: Routine) -> CompiledCode:
        inputs = [f"v_{name}" for name in routine.takes]
        results = [f"v_{name}" for name in routine.returns]
        acting = [statement for statement in walk(routine.body) if type(statement) is not Log]
        written = {f"v_{name}" for name in routine.gives}.union(*map(writes, acting))
        state = sorted(name for name in written if name.startswith("t_"))
        unset = sorted(name for name in written - {*state, *inputs} if not name[2:].isdecimal())
        calls = self.program.effects(routine.name).calls
        with self.indented(f"def {function_name(routine.name)}({', '.join(inputs)}):"):
            self.line(f"global {', '.join(['depth', *state])}")
            if unset:
                self.line(" = ".join([*unset, "None"]))
            if (cost := cost_of(routine.body)) > 10 or calls:
                self.line(f"tick({cost})", routine.span)
            if routine.name in calls:
                self.line("depth += 1")
                self.line(f"if depth > {MAX_CALL_DEPTH}: raise too_deep()", routine.span)
            self.block(routine.body)
            if routine.name in calls:
                self.line("depth -= 1")
            self.line(f"return {tuple_of(results)}")
        if self.style != "hurried":
            return self.compiled()
        return self.compiled(partial(shortened, routine.name, self.program.constants))

    def ask(self, statement: Ask) -> None:
        site, target, span = statement.site, statement.target, statement.span
        where = self.program.constant(site)
        if site.role == "roll" and self.style != "logging":
            throw = f"ask_roll({where}, {statement.arguments[0]})"
            self.line(f"{target} = {throw}[{int(site.faces)}]", span)
        elif site.role == "roll":
            self.line(f"dice = {statement.arguments[0]}", span)
            self.line(f"throw = ask_roll({where}, dice)", span)
            self.line(f"{target} = throw[{int(site.faces)}]")
            self.log(Log(site, "(dice, throw)", span))
        elif site.role != "draw" and self.style in ("unattended", "hurried"):
            self.line(f"{target} = {statement.arguments[1]}", span)
        else:
            self.line(
                f"{target} = ask_{site.role}({where}, {', '.join(statement.arguments)})", span
            )
            self.log(Log(site, target, span))

    def call(self, statement: Call) -> None:
        ours = {theirs: name for name, theirs in statement.results}
        returns = self.program.routines[statement.routine].returns
        targets = tuple_of(ours.get(f"v_{name}", "_") for name in returns)
        call = f"{function_name(statement.routine)}({', '.join(statement.arguments)})"
        self.line(f"{targets} = {call}" if ours else call, statement.span)

    def log(self, statement: Log) -> None:
        if self.style == "logging":
            site = self.program.constant(statement.site)
            self.line(f"log(({site}, {statement.code}))", statement.span)
