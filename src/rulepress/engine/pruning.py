"""Taking out of a routine's Python the lines that make no difference."""

import ast
from collections import Counter


def prune(function: ast.FunctionDef) -> None:
    function.body = [line for line in function.body if not _never_runs(line)]
    _drop_copies(function)
    _drop_first_values(function)


def _never_runs(line: ast.stmt) -> bool:
    match line:
        case ast.If(ast.Constant(False), _, []):
            return True
    return False


def _drop_copies(function: ast.FunctionDef) -> None:
    """`v_1 = …` and then `v_name = v_1` is `v_name = …`, if nothing else reads the temporary."""
    nodes = list(ast.walk(function))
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


def _drop_first_values(function: ast.FunctionDef) -> None:
    """A variable need not start as `None` if it is sure to be set before anything reads it."""
    match function.body:
        case [ast.Global(state), ast.Assign(value=ast.Constant(None)) as start, *lines]:
            needed = _read_unset(lines, set(state)).union(state)
            start.targets = [name for name in start.targets if _names(name) <= needed]
            if not start.targets:
                function.body.remove(start)


def _read_unset(lines: list[ast.stmt], known: set[str]) -> set[str]:
    """The names that these lines may read before setting them. Adds to `known` what they set."""
    unset: set[str] = set()
    for line in lines:
        match line:
            case ast.If(test, first, second):
                unset |= _names(test) - known
                ways = set(known), set(known)
                unset |= _read_unset(first, ways[0]) | _read_unset(second, ways[1])
                known |= ways[0] & ways[1]
            case ast.For(target, items, body):
                unset |= _names(items) - known | _read_unset(body, known | _names(target))
            case ast.Assign([target], value):
                unset |= _names(value) - known
                known |= _names(target)
            case _:
                unset |= _names(line) - known
    return unset


def _names(node: ast.AST) -> set[str]:
    return {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}
