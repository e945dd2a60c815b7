"""The schemas, as an editor uses them: on YAML 1.2 with typed scalars, and keys as text."""

import json
import re
from functools import cache

import pytest
from jsonschema import Draft7Validator
from ruamel.yaml import YAML

from rulepress.authoring.schemas import schema
from rulepress.authoring.starting import STARTER
from rulepress.commands.main import main
from rulepress.resources import SHIPPED_GAMES
from tests.support.games import problems_of, write_game


@cache
def validator(kind):
    Draft7Validator.check_schema(schema(kind))
    return Draft7Validator(schema(kind))


def complaints(kind, text):
    data = json.loads(json.dumps(YAML(typ="safe", pure=True).load(text), default=str))
    return [f"{found.json_path}: {found.message}" for found in validator(kind).iter_errors(data)]


@pytest.mark.parametrize("game", [STARTER, *sorted(SHIPPED_GAMES.iterdir())], ids=lambda p: p.name)
def test_every_shipped_file_passes(game):
    files = sorted(game.rglob("*.yaml"))
    assert files
    for path in files:
        kind = "game" if path.name == "game.yaml" else "rules"
        assert complaints(kind, path.read_text()) == [], path


@pytest.mark.parametrize(
    "text",
    [
        "titel: A",
        "design: {size: a6}",
        "design: {colours: {accent: red}}",
        "tracks: {hp: {strat: 1}}",
        "tables: {t: {columns: [A]}}",
        "moves: {go: {steps: [{txet: a}]}}",
        "moves: {go: {outcomes: {hit: [{txet: a}]}}}",
        "moves: {go: {takes: {stat: {rnage: 1-3}}}}",
        "sheets: {s: {parts: [{columns: [[{titel: a}]]}]}}",
        "examples: {e: {steps: [{move: go, say: {}}]}}",
    ],
)
def test_a_typo_fails_here_as_it_does_in_the_loader(text):
    assert complaints("game", text)
    assert problems_of(text)


def test_the_two_kinds_of_file_differ_and_may_be_empty():
    assert complaints("rules", "title: A")
    assert not complaints("rules", "when: hard")
    assert not complaints("rules", "# Nothing yet.")


@pytest.mark.parametrize("kind", ["game", "rules"])
def test_the_command_prints_a_schema_that_describes_every_key(kind, capsys):
    assert main(["schema", kind]) == 0
    printed = json.loads(capsys.readouterr().out)
    shapes = [printed, *printed["definitions"].values()]
    keys = [item for shape in shapes for item in shape["properties"].items()]
    assert len(keys) > 100
    assert [name for name, key in keys if not key.get("description")] == []


def test_each_file_of_a_new_game_points_at_a_schema_that_it_passes(tmp_path):
    main(["new", str(tmp_path)])
    files = list(tmp_path.rglob("*.yaml"))
    assert files
    for path in files:
        [target] = re.findall(r"^# yaml-language-server: \$schema=(\S+)\n", path.read_text(), re.M)
        kind = "game" if path.name == "game.yaml" else "rules"
        assert json.loads((path.parent / target).read_text()) == schema(kind)


def test_schemas_are_refreshed_but_never_through_a_link(tmp_path):
    game = write_game(tmp_path / "game", {"game.yaml": "", ".schemas/game.json": "old"})
    (tmp_path / "other").write_text("mine")
    (game / ".schemas/rules.json").symlink_to(tmp_path / "other")
    assert main(["schema", "--into", str(game)]) == 0
    assert json.loads((game / ".schemas/game.json").read_text()) == schema("game")
    assert (tmp_path / "other").read_text() == "mine"
