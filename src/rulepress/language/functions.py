"""The built-in functions that work out a value: dice, numbers, lists and text."""

import ast

from rulepress.language.calls import arguments, called, function, roll_on
from rulepress.language.compiled import Ask
from rulepress.language.expressions import convert, expression, items, number, rolled, value_of
from rulepress.language.kinds import ANY, DICE, FLAG, NUMBER, POOL, TEXT, Kind, list_of
from rulepress.language.lists import visited
from rulepress.language.names import cell, table_named
from rulepress.language.scope import Expr, Scope

_TESTS = {ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}


def _dice(scope: Scope, node: ast.expr) -> Expr:
    with scope.setting(keeps_dice=True):
        return value_of(scope, node, DICE)


def _dice_or_list(scope: Scope, node: ast.expr) -> Expr:
    """Looks through `roll`, so that `highest(roll(30d10), 3)` is one roll of kept dice."""
    match node:
        case ast.Call(args=[inner]) if called(node) == "roll" and not table_named(scope, inner):
            return _dice(scope, inner)
    expr = expression(scope, node, list_of(NUMBER))
    return expr if expr.kind == DICE else convert(scope, node, expr, list_of(NUMBER))


def _face_test(scope: Scope, node: ast.expr) -> tuple[ast.expr, str]:
    """Splits `4d6 >= 5` into the dice and code for the test."""
    match node:
        case ast.Compare(left, [op], [right]) if type(op) in _TESTS:
            with scope.setting(keeps_dice=False):
                return (
                    left,
                    f"compared({scope.known(_TESTS[type(op)]).code}, {number(scope, right)})",
                )
    return node, ""


def _refuse_rolled(scope: Scope, node: ast.expr) -> None:
    if isinstance(node, ast.Name) and scope.thrown.get(node.id) is False:
        hint = "a variable cannot hold dice: write them here, or name them under `numbers`"
        raise scope.fail(node, f"the dice were rolled when `{node.id}` was set", hint)


@function("roll")
def _roll(scope: Scope, node: ast.Call, wanted: Kind) -> Expr:
    dice = arguments(scope, node, ["dice"])["dice"]
    if table := table_named(scope, dice):
        return cell(scope, node, table, roll_on(scope, node, table), None)
    _refuse_rolled(scope, dice)
    if isinstance(dice, ast.Constant) or scope.variables.get(getattr(dice, "id", "")) == NUMBER:
        hint = f"for a die with that many sides, write `d({scope.parsed.text(dice)})`"
        raise scope.fail(dice, "this is a number, not dice", hint)
    return rolled(scope, dice, _dice(scope, dice), faces=wanted.sort == "list")


@function("d", "dice")
def _make_dice(scope: Scope, node: ast.Call, wanted: Kind) -> Expr:
    given = arguments(scope, node, ["sides"] if called(node) == "d" else ["count", "sides"])
    with scope.setting(keeps_dice=False):
        amount = number(scope, given["count"]) if "count" in given else "1"
    _refuse_rolled(scope, given["sides"])
    die = expression(scope, given["sides"])
    die = die if die.kind == DICE else convert(scope, given["sides"], die, NUMBER)
    return scope.folded(Expr(f"make_dice({amount}, {die.code})", DICE), node)


@function("die")
def _custom_die(scope: Scope, node: ast.Call, wanted: Kind) -> Expr:
    return scope.folded(Expr(f"custom_die(each({_numbers(scope, node)}))", DICE), node)


@function("highest", "lowest")
def _keep(scope: Scope, node: ast.Call, wanted: Kind) -> Expr:
    given = arguments(scope, node, ["dice"], ["count"])
    source = _dice_or_list(scope, given["dice"])
    with scope.setting(keeps_dice=False), scope.nested() as counting:
        amount = number(scope, given["count"]) if "count" in given else ""
    scope.block += counting
    highest = called(node) == "highest"
    both_rolled = len(node.args) == 2 and all(
        getattr(a, "id", "") in scope.thrown for a in node.args
    )
    if both_rolled or any(isinstance(s, Ask) and s.site.role == "roll" for s in counting):
        hint = f"to compare two rolls, write `{'max' if highest else 'min'}(a, b)`"
        raise scope.fail(given["count"], "this is how many dice to keep, not another roll", hint)
    if source.kind == DICE:
        return scope.folded(Expr(f"{source.code}.keeping({amount or 1}, {highest})", DICE), node)
    if amount:
        return Expr(f"best(each({source.code}), {amount}, {highest})", POOL)
    return Expr(f"{'max' if highest else 'min'}(each({source.code}))", NUMBER)


@function("explode", "reroll")
def _throw_again(scope: Scope, node: ast.Call, wanted: Kind) -> Expr:
    dice, test = _face_test(scope, arguments(scope, node, ["dice"])["dice"])
    if not test and called(node) == "reroll":
        raise scope.fail(node, "say which faces are rerolled", "as in `reroll(2d6 == 1)`")
    effect = scope.known(f"{called(node)}s").code
    return scope.folded(
        Expr(f"marked({_dice(scope, dice).code}, {effect}, {test or None})", DICE), node
    )


@function("count")
def _count(scope: Scope, node: ast.Call, wanted: Kind) -> Expr:
    if len(node.args) == 2:
        pool, face = map(scope.parsed.text, node.args)
        raise scope.fail(node, "`count` takes one test", f"write `count({pool} == {face})`")
    dice, test = _face_test(scope, arguments(scope, node, ["dice"])["dice"])
    if not test:
        raise scope.fail(node, "say which faces count", "as in `count(6d6 >= 5)`; or use `len`")
    source = _dice_or_list(scope, dice)
    if source.kind != DICE:
        return Expr(f"sum(map({test}, each({source.code})))", NUMBER)
    effect = scope.known("successes").code
    return scope.folded(Expr(f"marked({source.code}, {effect}, {test})", DICE), node)


def _numbers(scope: Scope, node: ast.Call) -> str:
    """Code for the numbers that a call is given, one by one or as a list."""
    if not node.args or any(keyword.arg != "default" for keyword in node.keywords):
        raise scope.fail(node, f"`{called(node)}` takes numbers, or one list of them")
    if len(node.args) > 1:
        return f"({', '.join(number(scope, part) for part in node.args)})"
    return convert(scope, node.args[0], items(scope, node.args[0]), list_of(NUMBER)).code


@function("min", "max")
def _extreme(scope: Scope, node: ast.Call, wanted: Kind) -> Expr:
    numbers = _numbers(scope, node)
    if len(node.args) > 1:
        return Expr(called(node) + numbers, NUMBER)
    fallback = "".join(f", default={number(scope, k.value)}" for k in node.keywords[:1])
    return Expr(f"{called(node)}({visited(numbers)}{fallback})", NUMBER)


@function("sum")
def _sum(scope: Scope, node: ast.Call, wanted: Kind) -> Expr:
    name = getattr(node.args[0], "id", "") if len(node.args) == 1 else ""
    is_roll = name in scope.thrown or scope.variables.get(name, NUMBER).pool
    if is_roll and name not in scope.aliases and not node.keywords:
        # As wherever a roll reads as its sum, its dice are not charged one by one.
        return Expr(number(scope, node.args[0]), NUMBER)
    return Expr(f"sum({visited(_numbers(scope, node))})", NUMBER)


@function("sorted")
def _sorted(scope: Scope, node: ast.Call, wanted: Kind) -> Expr:
    return Expr(f"tuple(sorted(each({_numbers(scope, node)})))", list_of(NUMBER))


@function("len", "any", "all")
def _about_list(scope: Scope, node: ast.Call, wanted: Kind) -> Expr:
    source = items(scope, arguments(scope, node, ["list"])["list"]).code
    if called(node) == "len":
        return Expr(f"len({source})", NUMBER)
    return Expr(f"{called(node)}({visited(source)})", FLAG)


@function("abs", "clamp", "between")
def _of_numbers(scope: Scope, node: ast.Call, wanted: Kind) -> Expr:
    name = called(node)
    takes = {"abs": ["number"], "clamp": ["number", "low", "high"], "between": ["low", "high"]}
    given = arguments(scope, node, takes[name])
    code = f"{name}({', '.join(number(scope, given[part]) for part in takes[name])})"
    if name == "between":
        return scope.folded(Expr(f"each({code})", list_of(NUMBER)), node)
    return Expr(code, NUMBER)


@function("range")
def _range(scope: Scope, node: ast.Call, wanted: Kind) -> Expr:
    given = arguments(scope, node, ["first"], ["second"])
    *start, stop = (number(scope, part) for part in given.values())
    code = f"each(between({start[0] if start else 0}, {stop} - 1))"
    return scope.folded(Expr(code, list_of(NUMBER)), node)


@function("text")
def join_text(scope: Scope, node: ast.Call, wanted: Kind) -> Expr:
    if node.keywords:
        raise scope.fail(node.keywords[0], f"`{called(node)}` takes only the pieces of its text")
    parts = [value_of(scope, part, ANY) for part in node.args]
    for part, expr in zip(node.args, parts, strict=True):
        if (expr.kind.item or expr.kind).sort == "record":
            raise scope.fail(part, "a record cannot be put into text", "name one of its fields")
    return Expr(f"text({', '.join(part.code for part in parts)})", TEXT)
