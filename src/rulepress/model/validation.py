"""Checking a file against its shape, in an author's words."""

import re
import typing
from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import BaseModel, ValidationError

from rulepress.diagnostics import GameError, Problem, Source, Span, suggest

_EXPECTED = {
    "dict_type": "`key: value` pairs",
    "model_type": "`key: value` pairs",
    "list_type": "a list, such as `[a, b]`",
    "int_parsing": "a whole number",
    "int_parsing_size": "a smaller number",
    "int_type": "a whole number",
    "bool_parsing": "`true` or `false`",
    "bool_type": "`true` or `false`",
    "string_type": "text",
    "too_short": "at least one item",
}


def validate[Model: BaseModel](
    shape: type[Model], data: Any, file: str, earlier: Iterable[Problem] = ()
) -> Model:
    """A line with an `earlier` problem was not read as it was meant, and gets no second one."""
    try:
        return shape.model_validate({} if data is None else data)
    except ValidationError as failure:
        found = failure.errors(include_url=False)
    misspelt = {item["loc"][:-1] for item in found if item["type"] == "extra_forbidden"}
    problems = [
        _problem(item, shape, data, file)
        for item in found
        if item["type"] != "missing" or item["loc"][:-1] not in misspelt
    ]
    misread = {problem.span.line for problem in earlier if problem.span}
    problems = [one for one in problems if not one.span or one.span.line not in misread]
    raise GameError(*sorted(problems, key=lambda problem: problem.span or ()))


def _problem(item: Any, shape: type[BaseModel], data: Any, file: str) -> Problem:
    path, kind, value = item["loc"], item["type"], item["input"]
    key_span = value_span = getattr(data, "span", Span(file, 1, 1))
    for part in path:
        if isinstance(data, dict) and part in data:
            key_span = next(key for key in data if key == part).span
        elif not (isinstance(data, list) and isinstance(part, int) and part < len(data)):
            continue
        data = data[part]
        value_span = getattr(data, "span", key_span)
        key_span = value_span if isinstance(part, int) else key_span
    if kind == "extra_forbidden":
        name = str(path[-1])
        keys = _keys_at(shape, path[:-1])
        hint = _misplaced(name, value, keys) or suggest(name, keys)
        if value == "" and " " in name:
            hint = "inside `{ }`, a comma starts a new key: put quotes around text with commas"
        elif " " in name:
            hint = "if this is text with a colon in it, put it in quotes after `text:`"
        return Problem(f"`{name}` is not a key that can stand here", key_span, hint)
    if kind == "missing":
        return Problem(f"this needs `{path[-1]}:`", key_span, "add it below this line")
    if value == "":
        hint = "write its value, or remove the line; a value that starts with `#` needs quotes"
        return Problem("this has no value", key_span, hint)
    if kind in _EXPECTED:
        message = f"expected {_EXPECTED[kind]} here, but found {_found(value)}"
        if path and path[-1] in ("takes", "gives", "fields") and kind == "dict_type":
            hint = "say what each holds, as in `{result: [hit, miss], total: number, size: 1-3}`"
            return Problem(message, value_span, hint)
        return Problem(message, value_span, _how_to_write(kind, value))
    if kind == "value_error":
        hint = "put quotes around text that has `: ` in it, or starts with `[` or `{`"
        hint = "" if isinstance(value, str) else hint
        return Problem(str(item["ctx"]["error"]), value_span, hint)
    if kind == "literal_error":
        choices = [
            part.strip(" '") for part in item["ctx"]["expected"].replace(" or ", ",").split(",")
        ]
        return Problem(f"this cannot be {_found(value)}", value_span, suggest(str(value), choices))
    if kind == "string_pattern_mismatch" and "#" in item["ctx"]["pattern"]:
        return Problem("this is not a colour", value_span, 'write one like "#a8431f", in quotes')
    return Problem(item["msg"].replace("Input should", "this must"), value_span)


def _misplaced(name: str, value: Any, keys: list[str]) -> str:
    """A hint for a key that is no misspelling, but what an author would guess."""
    if "has" in keys and not suggest(name, keys, "-").startswith("did"):
        return "tracks and lists go under `has:`, and a name to print under `title:`"
    if "grid" in keys and name in ("table", "move", "moves", "procedure", "odds"):
        which = value if isinstance(value, str) and value != "all" else ""
        return f'write `text: "{{{{ {name}({which}) }}}}"`'
    if name in ("then", "else") and "if" in keys:
        return "put the lines under `do:`, where they can have `if …:` and `else:` too"
    return "write `roll`" if name in ("dice", "die") and "roll" in keys else ""


def _how_to_write(kind: str, value: Any) -> str:
    if kind == "list_type":
        return "start each item's line with `- `, or put the items in `[ ]`"
    if kind in ("dict_type", "model_type"):
        if isinstance(value, list):
            return "give each item a name and a colon, with no `-` in front"
        if re.search(r":[^ ]", str(value)):
            return "put a plain space after the `:`"
        return "write each on a line of its own below, indented, or all in `{ }`"
    return "type the digits alone" if kind.startswith("int") else "write it after the colon"


def _found(value: Any) -> str:
    if isinstance(value, (Source, str)):
        return f"`{value[:40]}`"
    return "a list" if isinstance(value, list) else "`key: value` pairs"


def _keys_at(shape: type[BaseModel], path: tuple[Any, ...]) -> list[str]:
    """The keys of the mapping that this path leads to."""
    skip = 0
    for part in path:
        fields = {field.alias or name: field for name, field in shape.model_fields.items()}
        if skip:
            skip -= 1
        elif part in fields:
            shape, skip = next(_models_in(fields[part].annotation), (shape, 0))
    return [field.alias or name for name, field in shape.model_fields.items()]


def _models_in(annotation: Any, depth: int = 0) -> Iterator[tuple[type[BaseModel], int]]:
    """Each model in a type, with the number of lists and mappings around it."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation, depth
    for inner in typing.get_args(annotation):
        yield from _models_in(inner, depth + (typing.get_origin(annotation) in (list, dict)))
