"""The manual names everything that the command line offers."""

import re
from pathlib import Path

import pytest

from facedown.cli.main import facedown
from facedown.cli.shell_commands import COMMANDS

DOCS = Path(__file__).parents[2] / "docs"


def words_in_code(page):
    spans = re.findall("`([^`\n]+)`", (DOCS / page).read_text(encoding="utf-8"))
    return set(re.findall(r"[\w-]+", " ".join(spans)))


def keys_in(data):
    if isinstance(data, dict):
        return set(data) | keys_in(list(data.values()))
    return set().union(*map(keys_in, data)) if isinstance(data, list) else set()


@pytest.mark.parametrize("name", facedown.commands)
def test_every_command_and_option_is_documented(name):
    params = facedown.commands[name].params
    options = {text for param in params for text in param.opts if text.startswith("--")}
    assert {name, *options} - words_in_code("commands.md") == set()


def test_every_json_field_is_documented(run):
    printed = run("practice", "battlecon", "--json", lines=["nonsense", *["1"] * 1000]).objects
    printed += run("simulate", "battlecon", "--games", 1, "--json").objects
    printed += run("cards", "battlecon", "--json").objects + run("matches", "--json").objects
    assert keys_in(printed) - words_in_code("commands.md") == set()


def test_every_shell_command_is_documented():
    assert set(COMMANDS) - words_in_code("playing.md") == set()
