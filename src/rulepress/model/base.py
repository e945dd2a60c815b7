"""What all parts of the file format share."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, WithJsonSchema

from rulepress.diagnostics import Source


def _as_source(value: Any) -> Source:
    if isinstance(value, Source):
        return value
    if isinstance(value, str):
        return Source(value)
    raise ValueError("expected text here, not a list or `key: value` pairs")


#: Any scalar, as it was typed and with its place.
Written = Annotated[
    Source,
    PlainValidator(_as_source),
    WithJsonSchema({"type": ["string", "number", "boolean"]}),
]

NOTHING = Source("")


class Spec(BaseModel):
    """A mapping in a game's file."""

    model_config = ConfigDict(extra="forbid", defer_build=True, populate_by_name=False)


def about(description: str, default: Any = ..., **more: Any) -> Any:
    """A field with the description that editors show."""
    return Field(default, description=description, **more)


class Conditional(Spec):
    when: Written = about("Keep this only under these options, as in `edition == full`.", NOTHING)
