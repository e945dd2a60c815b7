"""JSON Schemas of a game's YAML, and the comment that points an editor at them."""

import json
import re
from pathlib import PurePosixPath
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, NoDefault

from rulepress.diagnostics import Source
from rulepress.model.files import GameFile, RulesFile
from rulepress.model.folder import GAME_FILES, RULE_FOLDERS, YAML

FOLDER = ".schemas"
_SHAPES: dict[str, type[BaseModel]] = {"game": GameFile, "rules": RulesFile}
_POINTER = re.compile(rb"\A(?:\xef\xbb\xbf)?(?:# yaml-language-server:.*\n)?")


class _ForEditors(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        """An editor would show the title above the description, and it only repeats the key."""
        return False

    def get_default_value(self, schema: Any) -> Any:
        """Text that is left out is empty, which is no value to offer."""
        default = super().get_default_value(schema)
        return NoDefault if isinstance(default, Source) else default


def schema(kind: str) -> dict[str, Any]:
    """The schema of `game`, for game.yaml, or of `rules`, for any other file."""
    found = _SHAPES[kind].model_json_schema(schema_generator=_ForEditors)
    found = _for_editors(found, found["$defs"])
    # Draft 7 is the one that every editor reads. A file of only comments is null.
    found["definitions"] = found.pop("$defs")
    return {"$schema": "http://json-schema.org/draft-07/schema#", **found} | {
        "title": f"rulepress {kind} file",
        "type": ["object", "null"],
    }


def _for_editors(node: Any, shapes: dict[str, Any]) -> Any:
    if isinstance(node, list):
        return [_for_editors(item, shapes) for item in node]
    if not isinstance(node, dict):
        return node
    node = {key: _for_editors(value, shapes) for key, value in node.items()}
    node.pop("propertyNames", None)
    if target := node.pop("$ref", None):
        reference = {"$ref": target.replace("$defs", "definitions")}
        # Draft 7 ignores whatever stands beside a reference.
        return node | {"allOf": [reference]} if node else reference
    forms = node.get("anyOf", [])
    if {"type": "array"} in forms and "$ref" in forms[0]:
        # A list in the place of a step or a part holds more of them, to be checked alike.
        keys = shapes[forms[0]["$ref"].rpartition("/")[2]]["properties"]
        if inner := next((key for key in ("steps", "parts") if key in keys), None):
            forms[forms.index({"type": "array"})] = {
                "$ref": f"{forms[0]['$ref']}/properties/{inner}"
            }
    return node


def schema_text(kind: str) -> str:
    return json.dumps(schema(kind), indent=2) + "\n"


def schema_files() -> dict[str, bytes]:
    """Both schemas, by their path in a game."""
    return {f"{FOLDER}/{kind}.json": schema_text(kind).encode() for kind in _SHAPES}


def pointed(name: str, content: bytes) -> bytes:
    """A file of a game, which if it is one of the YAML files now opens by naming its schema."""
    path = PurePosixPath(name)
    is_rules = path.parts[0] in RULE_FOLDERS and path.suffix.lower() in YAML
    if not is_rules and name not in GAME_FILES:
        return content
    target = f"{'../' * (len(path.parts) - 1)}{FOLDER}/{'rules' if is_rules else 'game'}.json"
    return f"# yaml-language-server: $schema={target}\n".encode() + _POINTER.sub(b"", content)
