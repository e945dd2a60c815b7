"""What all parts of the file format share."""

from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Struct
from pydantic import BaseModel, ConfigDict, Field, WithJsonSchema
from pydantic_core import core_schema

from rulepress.diagnostics import Source, Span


class PlacedDict(dict[Source, Any]):
    """A YAML mapping, with its place."""

    span: Span


class PlacedList(list[Any]):
    """A YAML sequence, with its place."""

    span: Span


def as_scalar(value: Any) -> Source:
    if isinstance(value, Source):
        return value
    if isinstance(value, str):
        return Source(value)
    raise ValueError("expected one value here, not a list or `key: value` pairs")


SCALAR_SCHEMA = {"type": ["string", "number", "boolean", "null"]}


class _AnyScalar:
    """What pydantic's PlainValidator does, at a fraction of its cost for each field."""

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return core_schema.no_info_plain_validator_function(as_scalar)

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        return dict(SCALAR_SCHEMA)


#: Any scalar, as it was typed and with its place.
Written = Annotated[Source, _AnyScalar()]
#: A scalar, a PlacedList or a PlacedDict, whose meaning depends on the game's own rules.
Stated = Annotated[Any, WithJsonSchema({})]

NOTHING = Source("")


class Shorthand(Struct, frozen=True):
    """Marks a type that may also be written as one scalar or a list, which these expand."""

    scalar: Callable[[Source], Any] | None = None
    items: Callable[[list[Any]], Any] | None = None

    def _expand(self, value: Any) -> Any:
        if self.scalar and isinstance(value, Source):
            return self.scalar(value)
        if self.items and isinstance(value, list):
            return self.items(value)
        return value

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return core_schema.no_info_before_validator_function(self._expand, handler(source))

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        forms = [handler(schema)]
        forms += [SCALAR_SCHEMA] if self.scalar else []
        forms += [{"type": "array"}] if self.items else []
        return {"anyOf": forms}


class Spec(BaseModel):
    """A mapping in a game's file."""

    model_config = ConfigDict(extra="forbid", defer_build=True)


def about(description: str, default: Any = ..., **more: Any) -> Any:
    """A field with the description that editors show."""
    if isinstance(default, (list, dict)):
        # A factory spares pydantic a deep copy for each instance. It reads the factory's signature,
        # which for a built-in method takes far longer than for a lambda.
        return Field(default_factory=lambda: default.copy(), description=description, **more)
    return Field(default, description=description, **more)


class Conditional(Spec):
    when: Written = about("Keep this only under these options, as in `edition == full`.", NOTHING)


class Described(Conditional):
    title: Written = about("Its name in the book; by default made from its key.", NOTHING)
    text: Written = about("What the book says. Markdown, with `{{ }}` for values.", NOTHING)
    added: bool = about("Mark this in the book as an addition to the original game.", False)
