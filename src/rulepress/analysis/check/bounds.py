"""The least and the most that a number can be, told from the code alone. It spares a search."""

import ast
from collections.abc import Mapping
from math import inf

from rulepress.analysis.subtotals import parsed
from rulepress.language.compiled import Set, walk, writes
from rulepress.language.program import Routine

Bounds = tuple[float, float]
_ANY = -inf, inf


def variable_bounds(routine: Routine) -> dict[str, Bounds]:
    """For the variables that are sure to be set, and only by plain lines, such as a counter."""
    unknown = {f"v_{name}" for name in routine.takes}
    lines: list[tuple[str, str]] = []
    started: set[str] = set()
    for outer in routine.body:
        for inner in walk([outer]):
            if isinstance(inner, Set) and (inner is outer or inner.target in started):
                started.add(inner.target)
                lines.append((inner.target, inner.code))
            else:
                unknown |= writes(inner)
    lines = [(name, code) for name, code in lines if name[0] == "v" and name not in unknown]
    found: dict[str, Bounds] = {}
    before = None
    while found != before:
        first, before = before is None, dict(found)
        for name, code in lines:
            low, high = bounds_of(code, found)
            least, most = found.get(name, (low, high))
            if first:
                found[name] = min(least, low), max(most, high)
            else:
                # What still moves on a second reading may move for ever.
                found[name] = -inf if low < least else least, inf if high > most else most
    return found


def bounds_of(code: str, variables: Mapping[str, Bounds]) -> Bounds:
    def bounds(node: ast.expr) -> Bounds:
        match node:
            case ast.Constant(int(number)):
                return number, number
            case ast.Name(name):
                return variables.get(name, _ANY)
            case ast.Compare() | ast.UnaryOp(ast.Not()):
                return 0, 1
            case ast.Call(ast.Name("bool" | "any" | "all")):
                return 0, 1
            case ast.UnaryOp(ast.USub(), operand):
                low, high = bounds(operand)
                return -high, -low
            case ast.BinOp(left, ast.Add(), right):
                (low, high), (least, most) = bounds(left), bounds(right)
                return low + least, high + most
            case ast.BinOp(left, ast.Sub(), right):
                return bounds(ast.BinOp(left, ast.Add(), ast.UnaryOp(ast.USub(), right)))
            case ast.Call(ast.Name("abs" | "len")):
                return 0, inf
            case ast.Call(ast.Name("sum"), [ast.Call(ast.Name("map"))]):  # `count`
                return 0, inf
            case ast.Call(ast.Name("bounded"), [value]):
                return bounds(value)
            case ast.Call(ast.Name("min" | "max" as name), [_, _, *_] as parts):
                lows, highs = zip(*map(bounds, parts), strict=True)
                return (min(lows), min(highs)) if name == "min" else (max(lows), max(highs))
            case ast.Call(ast.Name("clamp"), [_, floor, ceiling]):
                return bounds(floor)[0], max(bounds(floor)[1], bounds(ceiling)[1])
        return _ANY

    return bounds(parsed(code))
