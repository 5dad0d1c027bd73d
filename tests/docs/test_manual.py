"""The manual names everything that the command line offers, and its guide stays short."""

import re
from pathlib import Path
from random import Random

import pytest

from facedown.cli.main import facedown
from facedown.cli.view.commands import COMMANDS
from facedown.engines.open_table import OpenTable, seeded_coins
from facedown.engines.soldiers.game import Soldiers

from support.small_set import small_set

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
    parts = getattr(facedown.commands[name], "commands", {})
    params = [p for each in (facedown.commands[name], *parts.values()) for p in each.params]
    options = {text for param in params for text in param.opts if text.startswith("--")}
    assert {name, *parts, *options} - words_in_code("reference/commands.md") == set()


def test_every_json_field_is_documented(run):
    printed = run("practice", "battlecon", "--json", lines=["nonsense", *["1"] * 1000]).objects
    printed += run("simulate", "battlecon", "--games", 1, "--json").objects
    printed += run("cards", "battlecon", "--json").objects + run("matches", "--json").objects
    assert keys_in(printed) - words_in_code("reference/commands.md") == set()


def test_every_json_field_of_soldiers_is_documented(run, tmp_path):
    small, deck = tmp_path / "small.toml", tmp_path / "deck.txt"
    small.write_text(small_set())
    deck.write_text("9 x")
    printed = run("cards", "soldiers", "--json").objects
    printed += run("cards", "soldiers", "--check", small, "--json").objects
    printed += run("deck", "list", "soldiers", "--json").objects
    printed += run("deck", "check", "soldiers", deck, "--json").objects
    random = Random(1)
    table = OpenTable(Soldiers({"format": "blitz"}), seeded_coins(random))
    while table.waiting:
        printed.append(table.game.view(0, table.secrets(0)))
        decision = table.decision()
        while decision.moves:
            decision.pick(random.choice(decision.moves))
        table.answer(decision.question.seat, decision.picks)
    assert {"rank", "supply"} <= keys_in(printed)
    assert keys_in(printed) - words_in_code("reference/commands.md") == set()


def test_every_shell_command_is_documented():
    assert set(COMMANDS) - words_in_code("reference/match.md") == set()


def test_the_guide_has_under_9000_words():
    pages = [page.read_text(encoding="utf-8") for page in (DOCS / "guide").rglob("*.md")]
    assert 0 < sum(len(page.split()) for page in pages) < 9000


def test_the_first_800_words_go_from_installing_to_a_verified_result():
    opening = " ".join((DOCS / "guide/playing.md").read_text(encoding="utf-8").split()[:800])
    assert re.search("pipx install .*facedown host .*facedown join .*facedown verify", opening)
