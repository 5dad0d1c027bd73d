"""What the lobby's table shows on coming back from a lesson or a match."""

import click

from facedown.cli.lobby.game_lists import SetUp
from facedown.cli.lobby.on_table import LobbyTable
from facedown.cli.lobby.transcript import saved_first, unwrapped
from facedown.cli.terminal.console import Typed
from facedown.cli.terminal.styled import plain, wrapped
from facedown.engines.catalog import GAMES


def test_a_wrapped_sentence_is_joined_and_a_list_is_not():
    told = [
        "You won! " + "A whole match starts with no resources. " * 4 + "Choose a deck.",
        "What next:",
        "  facedown practice keeps   a whole match against a bot. Stuck? Type hint",
        "  facedown host keeps       invite a friend",
    ]
    rows = [[("", plain(row))] for line in told for row in wrapped(line, 79, "", "  ")]
    assert len(rows) > len(told)
    assert [*map(plain, unwrapped(rows, 80))] == told


def test_that_a_match_is_saved_is_read_first():
    saved = "The match is saved. To continue it: facedown resume 12ab"
    assert [*map(plain, saved_first([[("", "a.fdlog")], [("", saved)]]))] == [saved, "", "a.fdlog"]


def test_a_lesson_leads_to_practice_and_practice_mentions_the_lesson(tmp_path, monkeypatch):
    monkeypatch.setenv("FACEDOWN_HOME", str(tmp_path))
    assert "Try Learn first" in SetUp("practice", GAMES["keeps"]).menu().rows[0].text
    table = LobbyTable(click.Group())
    table.came_back("learn keeps", [[("", "You won!")]], has_led_away=True, taught=["keeps"])
    table.press("enter", Typed("", None))
    assert table.take_filled().text == "practice keeps"
