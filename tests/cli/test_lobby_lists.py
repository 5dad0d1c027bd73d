"""The lobby's lists on the table, with no terminal."""

import pytest

from facedown.cli.lobby import menu
from facedown.cli.lobby.on_table import LobbyTable
from facedown.cli.main import facedown
from facedown.cli.terminal.console import Typed
from facedown.cli.terminal.styled import plain


def after(*lines):
    table = LobbyTable(facedown)
    for line in lines:
        table.take_filled()
        table.press("enter", Typed(line, None))
    return table


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("expert", "practice keeps --opponent expert"),
        ("Expert bot", "practice keeps --opponent expert"),
        ("RAND", "practice keeps --opponent random"),
        ("friend", "host keeps"),
    ],
)
def test_a_row_is_picked_by_a_part_of_its_name(typed, line):
    assert after("prac", "keeps", "opponent", typed).take_filled().text == line


def test_a_word_of_several_rows_picks_none():
    page = after("practice", "keeps", "opponent", "bot").page
    assert [*map(plain, page.rows(80))] == ["That could be Random bot or Smart bot or Expert bot."]


def test_a_command_is_not_taken_for_the_start_of_a_row():
    asked = after().sight.asked
    assert (asked.rows_begun("dec"), asked.rows_begun("deck")) == ([5], [])


def test_a_practice_waits_only_once_its_first_choice_is_made(run, home, monkeypatch):
    monkeypatch.setenv("FACEDOWN_HOME", str(home))
    run("practice", "battlecon", "--opponent", "random", lines=["leave"])
    assert menu.count_waiting() == 0
    run("resume", lines=["cadenza", "leave"])
    assert menu.count_waiting() == 1
    run("practice", "keeps", "--deck", "warhost", "--opponent", "random", lines=["leave"])
    assert menu.count_waiting() == 2
