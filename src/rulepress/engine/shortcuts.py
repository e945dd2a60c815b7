"""Rewriting a routine's Python to do less, for a `HurriedMachine`.

Each shortcut gives the same values, failures and count of steps as the code that it replaces.
"""

import ast
import re
from typing import Any

from rulepress.engine.pruning import prune

#: Python compares numbers below this fastest.
_SMALL = 2**30 - 1
#: A shorter list is filtered again sooner than it is recalled, and a longer one is costly to keep.
_WORTH_RECALLING = range(3, 1_000)
_FIELD = re.compile(r"row_of\((t_\w+), (v_\w+)\)\[(\d+)\]")
_ENDS = re.compile(r"(?:None|(-?\d{1,15})) (?:None|(-?\d{1,15}))")
_VARIABLE = re.compile(r"\b[vtc]_\w+")


def shortened(routine: str, constants: dict[str, Any], code: ast.Module) -> ast.Module:
    [function] = code.body
    assert isinstance(function, ast.FunctionDef)
    prune(function)
    shortcuts = _Shortcuts(routine, constants)
    _InPlace().visit(shortcuts.visit(function))
    code.body += shortcuts.bindings
    return code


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
        """Set a number first, and fit it to its range only if it is outside."""
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(args=[ast.BinOp() as total, *_]) as call):
                if ends := _range_of(call):
                    naming, test = _code(node, f"{name} = 0\nif not {_within(name, ends)}: pass")
                    naming.value, call.args[0] = total, _expression(node, name)
                    test.body = [node]
                    return [self.generic_visit(naming), test]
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
                    anew = f"keep({key}, budget.left, {ast.unparse(node)})"
                    return _expression(node, f"(recall({key}) or {anew})[0]")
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
            case ast.Call(
                ast.Name("settle"), [ast.Name(options), _, ast.Name() | ast.Constant() as first]
            ):
                wish = ast.unparse(first)
                return _expression(node, f"{wish} if {wish} in {options} else {ast.unparse(node)}")
            case ast.Call(args=[ast.Constant(int(number)) as value, *_]):
                if (ends := _range_of(node)) and ends[0] <= number <= ends[1]:
                    return value
            case ast.Call(args=[ast.Name(name), *_]):
                if ends := _range_of(node):
                    return _expression(
                        node, f"{name} if {_within(name, ends)} else {ast.unparse(node)}"
                    )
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
        if re.search(r"row_of|_row\b|t_\w+\[[01]\]", rest):  # What changes in place is no key.
            return ""
        loops = (inner for inner in ast.walk(node) if isinstance(inner, ast.comprehension))
        own = _VARIABLE.findall(" ".join(ast.unparse(inner.target) for inner in loops))
        fields = [f"field_if_any({', '.join(parts)})" for parts in _FIELD.findall(code)]
        variables = sorted(set(_VARIABLE.findall(rest)).difference(own))
        place = f"{self.routine}:{node.lineno}:{node.col_offset}"
        return f"({', '.join([repr(place), *fields, *variables])},)"


class _InPlace(ast.NodeTransformer):
    """Reads and sets the fields of `open_lists`."""

    def visit_Assign(self, node: ast.Assign) -> Any:
        self.generic_visit(node)
        match node.value:
            case ast.Call(ast.Name("with_field"), [records, serial, field, value]):
                row = self._row(records, serial)
                node.targets = [ast.copy_location(ast.Subscript(row, field, ast.Store()), node)]
                node.value = value
        return node

    def visit_Call(self, node: ast.Call) -> Any:
        self.generic_visit(node)
        match node:
            case ast.Call(ast.Name("row_of"), [records, serial]):
                return self._row(records, serial)
        return node

    def _row(self, records: ast.expr, serial: ast.expr) -> ast.expr:
        rows = _expression(records, f"{ast.unparse(records)}[3]")
        return ast.copy_location(ast.Subscript(rows, serial), records)


def _code(place: ast.stmt | ast.expr, code: str) -> list[Any]:
    """Statements that are blamed on the same line as the node."""
    statements = ast.parse(code).body
    for node in (node for statement in statements for node in ast.walk(statement)):
        ast.copy_location(node, place)
    return statements


def _expression(place: ast.stmt | ast.expr, code: str) -> Any:
    return _code(place, code)[0].value


def _pay(steps: str) -> str:
    return f"budget.left = left = budget.left - {steps}\nif left < 0: tick(0)"


def _within(name: str, ends: tuple[int, int]) -> str:
    return f"({ends[0]} <= {name} and {name} <= {ends[1]})"


def _range_of(call: ast.Call) -> tuple[int, int] | None:
    """The fixed range within which the call leaves a number as it is."""
    match call:
        case ast.Call(ast.Name("bounded")):
            return -_SMALL, _SMALL
        case ast.Call(ast.Name("clamp"), [_, low, high]):
            ends = f"{ast.unparse(low)} {ast.unparse(high)}"
            # With two open ends, even `none` passes.
            if ends != "None None" and (fixed := _ENDS.fullmatch(ends)):
                return int(fixed[1] or -_SMALL), int(fixed[2] or _SMALL)
    return None


def _records_in(items: ast.expr) -> ast.expr | None:
    """The list of records that a loop goes through whole, if it does."""
    match items:
        case ast.Call(ast.Name("zip"), [first, _]):
            return _records_in(first)
        case ast.Call(ast.Name("each"), [ast.Subscript(ast.Name(name), ast.Constant()) as part, _]):
            return part if name.startswith("t_") else None
    return None
