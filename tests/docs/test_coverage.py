"""The manual's links land, and it names all that an author can write."""

import re
from urllib.parse import unquote

import pytest

from rulepress.authoring.schemas import schema
from rulepress.commands.main import COMMANDS, main
from rulepress.document.book import CALLS
from rulepress.language.calls import FUNCTIONS
from rulepress.pipeline.outputs import OUTPUTS
from tests.support.manual import PAGES, ROOT, blocks, inlines, tokens

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchors(page):
    """As GitHub makes them."""
    found = tokens(page)
    titles = [found[at + 1].content for at, one in enumerate(found) if one.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@each_page
def test_every_relative_link_lands(page):
    lost = []
    for link in inlines(page, "link_open", "image"):
        address = unquote(link.attrs.get("href") or link.attrs["src"])
        path, _, anchor = address.partition("#")
        target = page.parent / path if path else page
        if not re.match(r"\w+:", address) and (
            not target.exists() or (anchor and anchor not in anchors(target))
        ):
            lost.append(address)
    assert lost == []


@each_page
def test_a_command_in_a_sentence_exists_and_has_its_flags(page, capsys):
    for code in inlines(page, "code_inline"):
        if found := re.match(r"rulepress ([a-z]+)", code.content):
            assert main([found[1], "--help"]) == 0, code.content
            flags = set(re.findall(r"--[a-z][\w-]*", capsys.readouterr().out))
            assert set(re.findall(r"--[a-z][\w-]*", code.content)) <= flags, code.content


@pytest.fixture(scope="module")
def code():
    spans = [span.content for page in PAGES for span in inlines(page, "code_inline")]
    return "\n".join(spans + [block.text for page in PAGES for block in blocks(page)])


def unnamed(names, code):
    assert names
    return sorted(name for name in names if not re.search(rf"(?<!\w){name}(?![\w-])", code))


def test_every_function_is_named(code):
    assert unnamed({*FUNCTIONS, *CALLS.names}, code) == []


def test_every_key_is_named(code):
    shapes = [schema("game"), schema("rules"), *schema("game")["definitions"].values()]
    assert unnamed({key for shape in shapes for key in shape["properties"]}, code) == []


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_and_flag_is_named(command, code, capsys):
    main([command, "--help"])
    flags = re.findall(r"^  (?:-\w[^,\n]*, )?(--[\w-]+)", capsys.readouterr().out, re.M)
    assert unnamed({f"rulepress {command}", *flags}, code) == []


def test_the_page_of_commands_lists_every_command_and_output():
    text = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    assert [name for name in (*COMMANDS, *OUTPUTS) if f"| [`{name}`](" not in text] == []
