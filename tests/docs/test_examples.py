"""Every example in the manual works. A new page is covered as it stands:

- `sh` and `console`: each `rulepress` line is parsed, and run if that is quick. The folder holds
  `my-game`, as `rulepress new` writes it.
- `python`: a page's blocks run in order, in that folder, and so do the tests that they define.
- `yaml` and `markdown`: a page's blocks join those of format.md and `given/PAGE.yaml` as one game.
- A page whose blocks say `file=NAME` is followed step by step. Such a block writes that file or, as
  a `diff`, edits it. `sh fails` expects an error, and `text output` lines that were just printed.
"""

import argparse
import os
import re
from importlib import import_module
from keyword import iskeyword
from pathlib import Path

import pytest
import yaml

from rulepress.authoring.files import to_yaml
from rulepress.commands.main import COMMANDS, main
from rulepress.resources import SHIPPED_GAMES
from tests.support.builds import needs_pango
from tests.support.games import replace_in, write_game
from tests.support.manual import PAGES, ROOT, blocks, command_lines

WALKS = [page for page in PAGES if any("file" in block.marks for block in blocks(page))]
#: The others wait for a person or a server, or need a saved game.
UNATTENDED = {"new", "schema", "verify", "check", "odds", "roll", "simulate", "sheets", "build"}
GIVEN = Path(__file__).with_name("given")


def pages_with(*languages):
    found = [page for page in PAGES if page not in WALKS and blocks(page, *languages)]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def parse(name, *arguments):
    parser = argparse.ArgumentParser(f"rulepress {name}", allow_abbrev=False)
    assert name in COMMANDS
    import_module(f"rulepress.commands.{name}{'_' * iskeyword(name)}").add_arguments(parser)
    return parser.parse_intermixed_args(arguments)


def run(words, capsys, place, code=0):
    """Run a command line, and give what it printed."""
    fewer = ["-n", "20", "--jobs", "1"] if words[0] == "simulate" else []
    ended = main([*words, *fewer])
    printed = "".join(capsys.readouterr())
    assert ended == code, f"{place}: rulepress {' '.join(words)}\n{printed}"
    return printed


def is_quick(name, *arguments):
    args = parse(name, *arguments)
    shipped = any(game.name in arguments for game in SHIPPED_GAMES.iterdir())
    names_a_file = any(re.search(r"[a-z]\.(json|yaml)$", word) for word in arguments)
    if name in ("build", "check"):
        return not shipped and "latex" not in arguments and not getattr(args, "templates", None)
    return name in UNATTENDED and not names_a_file


@needs_pango
@pages_with("sh", "console")
def test_command_lines_parse_and_the_quick_ones_run(page, here, capsys):
    lines = [(words, b) for b in blocks(page, "sh", "console") for words in command_lines(b)]
    if not any(words[1:3] == ["new", "my-game"] for words, _ in lines):
        main(["new", "my-game"])
    for (program, *words), block in lines:
        if program == "cd" and Path(words[0]).resolve().parent == here and Path(words[0]).is_dir():
            os.chdir(words[0])
        elif program == "rulepress" and not words[0].startswith("-") and is_quick(*words):
            run(words, capsys, block.place, "fails" in block.marks)


@pages_with("python")
def test_python_runs(page, here):
    main(["new", "my-game"])
    names = {}
    for block in blocks(page, "python"):
        exec(compile(block.text, block.place, "exec"), names)
    for name, test in names.items():
        if name.startswith("test_"):
            test()


def merged(*documents):
    """One file's worth of YAML. A later entry takes the place of its namesake."""
    whole = {}
    for document in documents:
        for section, entries in yaml.load(document, yaml.BaseLoader).items():
            joins = isinstance(entries, dict) and section in whole
            whole[section] = whole[section] | entries if joins else entries
    return whole


@needs_pango
@pages_with("yaml", "markdown")
def test_rules_and_chapters_make_a_game(page, here, capsys):
    own = [block.text for block in blocks(page, "yaml")]
    shared = [block.text for block in blocks(ROOT / "docs/format.md", "yaml")]
    given = [path.read_text() for path in GIVEN.glob(f"{page.stem}.yaml")]
    # Each block is also read as it is typed, since merging would hide a missing pair of quotes.
    for text in own:
        write_game(here / "alone", {"game.yaml": text})
        main(["verify", "alone"])
        assert not re.search(r"YAML|repeated|cuts this text", capsys.readouterr().err), text
    chapters = {f"book/{at}.md": block.text for at, block in enumerate(blocks(page, "markdown"))}
    whole = merged(*shared, *given, *own)
    write_game(here / "game", {"game.yaml": to_yaml(whole), **chapters})
    run(["verify", "game"], capsys, page.name)
    if "policies" in whole:
        run(["simulate", "game"], capsys, page.name)
    # The fonts that a page lists as an author's own are not here to build with.
    if "files" not in whole.get("design", {}).get("fonts", {}):
        to = "wiki,sheets" if "sheets" in whole else "wiki"
        run(["build", "game", "--to", to, "--no-downloads", "--jobs", "1"], capsys, page.name)


@needs_pango
@pytest.mark.parametrize("page", WALKS, ids=lambda page: page.name)
def test_a_reader_can_follow_the_steps(page, here, capsys):
    printed = ""
    for block in blocks(page):
        lines = block.text.splitlines()
        if block.language == "diff":
            old, new = ([s[1:] for s in lines if s[:1] != mark] for mark in "+-")
            replace_in(Path(block.marks["file"]), "\n".join(old), "\n".join(new))
        elif "file" in block.marks:
            write_game(Path(), {block.marks["file"]: block.text})
        elif "output" in block.marks:
            assert [line for line in lines if line not in printed] == [], printed
        elif block.language == "sh":
            for program, *words in command_lines(block):
                if program == "cd":
                    os.chdir(words[0])
                elif parse(*words) and words[0] in UNATTENDED:
                    printed = run(words, capsys, block.place, "fails" in block.marks)
                    assert "warning" not in printed, printed
        else:
            assert block.language == "text", f"{block.place} is neither written nor run"
