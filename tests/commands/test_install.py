"""The wheel, and what the checks promise about the suite."""

import json
import os
import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from rulepress.commands.main import main
from tests.support.builds import rulepress
from tests.support.games import write_game

ROOT = Path(__file__).parents[2]


def test_the_wheel_builds_a_shipped_game_outside_the_checkout(tmp_path):
    pack = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(pack, cwd=ROOT, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    result = rulepress(
        *("build", "orbitfall", "--to", "latex", "--json"),
        cwd=tmp_path,
        env={"PYTHONPATH": str(site)},
        before=f"import rulepress.resources as r; assert r.TEMPLATES.is_relative_to({str(site)!r})",
    )
    assert "latex/orbitfall.tex" in json.loads(result.stdout)["games"][0]["written"]


def test_every_dependency_is_pinned():
    def names(lines):
        return {re.match(r"[\w.-]+", line)[0].lower().replace("_", "-") for line in lines}

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    pins = (ROOT / "constraints.txt").read_text().splitlines()
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+", pin) for pin in pins)
    assert names(project["dependencies"] + project["optional-dependencies"]["dev"]) <= names(pins)


@pytest.mark.parametrize(("ci", "says"), [("", "2 skipped"), ("true", "1 failed, 1 error")])
def test_in_ci_a_skip_fails(tmp_path, ci, says):
    files = {
        "conftest.py": (ROOT / "tests/conftest.py").read_text(),
        "test_one.py": "import pytest\ndef test_it(): pytest.skip('absent')",
        "test_all.py": "import pytest\npytest.importorskip('absent')",
    }
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "--continue-on-collection-errors"],
        cwd=write_game(tmp_path, files),
        env=os.environ | {"CI": ci, "PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert says in result.stdout


@pytest.mark.parametrize("command", ["build", "verify"])
def test_the_manual_names_every_flag(command, capsys):
    main([command, "--help"])
    flags = set(re.findall(r"--[a-z][a-z-]+", capsys.readouterr().out))
    manual = (ROOT / "docs/commands.md").read_text()
    assert {flag for flag in flags if flag not in manual} == set()
