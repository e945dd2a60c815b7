"""Rewriting a routine's Python to do less, for a machine that will run it thousands of times.

Each shortcut gives the same values, failures and count of steps as the code that it replaces.
"""

import ast
import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from rulepress.engine.answerers import Answerer
from rulepress.language.dice import Dice, Throw
from rulepress.language.limits import MAX_NUMBER
from rulepress.language.program import Site
from rulepress.language.runtime import Budget, between, up_to
from rulepress.language.values import Records

_MOST_RECALLED = 1_000
_MOST_REMEMBERED = 100
#: A shorter list is filtered again sooner than it is recalled, and a longer one is costly to keep.
_WORTH_RECALLING = range(3, 1_000)
_FIELD = re.compile(r"row_of\((t_\w+), (v_\w+)\)\[(\d+)\]")
_ENDS = re.compile(r"(?:None|(-?\d{1,15})) (?:None|(-?\d{1,15}))")
_VARIABLE = re.compile(r"\b[vtc]_\w+")


def add_helpers(names: dict[str, Any], budget: Budget, answerer: Answerer) -> None:
    """Add what the shortcuts need to the globals of compiled code."""
    recalled: dict[tuple[Any, ...], tuple[Any, int]] = {}

    def recall(key: tuple[Any, ...], work_out: Callable[[], Any]) -> Any:
        known = recalled.get(key)
        if known and known[1] <= budget.left:
            budget.left -= known[1]
            return known[0]
        left, value = budget.left, work_out()
        if len(recalled) == _MOST_RECALLED:
            recalled.clear()
        recalled[key] = value, left - budget.left
        return value

    def field_if_any(records: Records, serial: int | None, field: int) -> Any:
        try:
            return records[1][records[0].index(serial)][field]
        except ValueError:
            return ...

    def bind_roll(name: str, site: Site, dice: Dice) -> None:
        def first() -> Throw:
            thrower = names[name] = answerer.thrower(site, dice)
            return thrower()

        names[name] = first

    # Not those that take a list: as a key, `[false, true]` is the same as `[0, 1]`.
    pure: list[Any] = [between, up_to]
    remembered = [lru_cache(_MOST_REMEMBERED, typed=True)(function) for function in pure]
    functions: list[Any] = [recall, field_if_any, bind_roll, *remembered]
    names.update({function.__name__: function for function in functions}, budget=budget)


def shortened(routine: str, constants: dict[str, Any], code: ast.Module) -> ast.Module:
    _drop_copies(code)
    shortcuts = _Shortcuts(routine, constants)
    shortcuts.visit(code)
    code.body += shortcuts.bindings
    return code


def _drop_copies(code: ast.Module) -> None:
    """`v_1 = …` and then `v_name = v_1` is `v_name = …`, if nothing else reads the temporary."""
    nodes = list(ast.walk(code))
    uses = Counter(node.id for node in nodes if isinstance(node, ast.Name))
    once = {name for name, times in uses.items() if times == 2 and name[2:].isdecimal()}
    parts = (getattr(node, part, None) for node in nodes for part in ("body", "orelse"))
    for block in (part for part in parts if isinstance(part, list)):
        just_set: dict[str, ast.Name] = {}
        for line in [*block]:
            match line:
                case ast.Assign([ast.Name(name)], ast.Name(copied)) if (
                    copied in once and copied in just_set and name not in just_set
                ):
                    just_set[name] = just_set.pop(copied)
                    just_set[name].id = name
                    block.remove(line)
                case ast.Assign([target]):
                    just_set = {n.id: n for n in ast.walk(target) if isinstance(n, ast.Name)}
                case _:
                    just_set = {}


class _Shortcuts(ast.NodeTransformer):
    def __init__(self, routine: str, constants: dict[str, Any]) -> None:
        self.routine, self.constants = routine, constants
        self.bindings: list[ast.stmt] = []

    def visit_Expr(self, node: ast.Expr) -> Any:
        match node.value:
            case ast.Call(ast.Name("tick"), [ast.Constant(int(steps))]):
                return _code(node, _pay(str(steps)))
        return self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> Any:
        """Name a sum before it is fitted to its range, so that it can be tested without a call."""
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(args=[ast.BinOp() as total, *_]) as call):
                if _range_of(call):
                    (naming,) = _code(node, f"{name} = 0")
                    naming.value, call.args[0] = total, _expression(node, name)
                    return [self.generic_visit(naming), self.generic_visit(node)]
        return self.generic_visit(node)

    def visit_For(self, node: ast.For) -> Any:
        """A whole list is often empty, and otherwise is paid for without a call."""
        self.generic_visit(node)
        match node.iter, _records_in(node.iter):
            case ast.Call(ast.Name("each"), [items, ast.Constant(int(steps))]), ast.expr():
                node.iter = items
                paying = _code(node, _pay(f"len({ast.unparse(items)}) * {steps}"))
                return ast.copy_location(ast.If(items, [*paying, node], []), node)
        return node

    def visit_Call(self, node: ast.Call) -> Any:
        match node:
            case ast.Call(ast.Name("tuple"), [ast.ListComp(item, [loop])]):
                if key := self._filter_key(node, item, loop):
                    return _expression(node, f"recall({key}, lambda: {ast.unparse(node)})")
                self.generic_visit(node)
                if records := _records_in(loop.iter):  # It is often empty.
                    nothing = _expression(node, "()")
                    return ast.copy_location(ast.IfExp(records, node, nothing), node)
                return node
            case ast.Call(ast.Name("ask_roll"), [ast.Name(site), ast.Name(dice)]) if (
                dice in self.constants
            ):
                self.bindings += _code(node, f"bind_roll('roll_{site}', {site}, {dice})")
                return _expression(node, f"roll_{site}()")
            case ast.Call(args=[ast.Name() | ast.Constant() as value, *_]):
                if ends := _range_of(node):
                    number = ast.unparse(value)
                    test = f"{ends[0]} <= {number} <= {ends[1]}"
                    return _expression(node, f"{number} if {test} else {ast.unparse(node)}")
        return self.generic_visit(node)

    def _filter_key(self, node: ast.Call, item: ast.expr, loop: ast.comprehension) -> str:
        """For a filter over a fixed list, such as a table's keys: code for all that it reads."""
        match loop:
            case ast.comprehension(ast.Name(name), ast.Call(_, [ast.Name(source), *_]), [_, *_]):
                code, fixed = ast.unparse(node), self.constants.get(source, ())
            case _:
                return ""
        # As a key, `true` is the same as 1; in a text or a result it is not.
        if ast.unparse(item) != name or "text(" in code or len(fixed) not in _WORTH_RECALLING:
            return ""
        rest = _FIELD.sub("", code)
        if re.search(r"row_of|t_\w+\[[01]\]", rest):  # A whole list of records is a slow key.
            return ""
        loops = (inner for inner in ast.walk(node) if isinstance(inner, ast.comprehension))
        own = _VARIABLE.findall(" ".join(ast.unparse(inner.target) for inner in loops))
        fields = [f"field_if_any({', '.join(parts)})" for parts in _FIELD.findall(code)]
        variables = sorted(set(_VARIABLE.findall(rest)).difference(own))
        place = f"{self.routine}:{node.lineno}:{node.col_offset}"
        return f"({', '.join([repr(place), *fields, *variables])},)"


def _code(place: ast.stmt | ast.expr, code: str) -> list[Any]:
    """Statements that are blamed on the same line as the node."""
    statements = ast.parse(code).body
    for node in (node for statement in statements for node in ast.walk(statement)):
        ast.copy_location(node, place)
    return statements


def _expression(place: ast.stmt | ast.expr, code: str) -> Any:
    return _code(place, code)[0].value


def _pay(steps: str) -> str:
    return f"budget.left -= {steps}\nif budget.left < 0: tick(0)"


def _range_of(call: ast.Call) -> tuple[str, str] | None:
    """The fixed range within which the call leaves a number as it is."""
    match call:
        case ast.Call(ast.Name("bounded")):
            return str(-MAX_NUMBER), str(MAX_NUMBER)
        case ast.Call(ast.Name("clamp"), [_, low, high]):
            ends = f"{ast.unparse(low)} {ast.unparse(high)}"
            # With two open ends, even `none` passes.
            if ends != "None None" and (fixed := _ENDS.fullmatch(ends)):
                return fixed[1] or str(-MAX_NUMBER), fixed[2] or str(MAX_NUMBER)
    return None


def _records_in(items: ast.expr) -> ast.expr | None:
    """The list of records that a loop goes through whole, if it does."""
    match items:
        case ast.Call(ast.Name("zip"), [first, _]):
            return _records_in(first)
        case ast.Call(ast.Name("each"), [ast.Subscript(ast.Name(name), ast.Constant()) as part, _]):
            return part if name.startswith("t_") else None
    return None
