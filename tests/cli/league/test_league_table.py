"""A league on the full-screen table, as a person and a watcher meet it."""

from contextlib import ExitStack

import pytest

from support.entrants import LiveLeague, records
from support.terminal import Terminal

pytestmark = pytest.mark.slow


@pytest.fixture
def open_terminal(tmp_path):
    with ExitStack() as stack:

        def start(home, *arguments):
            stack.callback((terminal := Terminal(arguments, tmp_path / home)).close)
            return terminal

        yield start


def test_a_person_goes_from_the_lobby_through_a_series(facedown, tmp_path, open_terminal):
    cup = LiveLeague(facedown, tmp_path, "battlecon", "--best-of", 3, "--round-time", "1h")
    cup.enter("Bo")
    assert facedown("settings", "name", "Ada", home="Ada").finish() == 0
    ada = open_terminal("Ada")
    ada.sees("Leagues")
    ada.enter(cup.code)
    ada.sees(r"(?s)Each player registers one fighter.*Enter as Ada\?")
    ada.enter("yes")
    ada.sees("Pick your fighter")
    ada.enter("luc")
    ada.sees(r"(?s)Ada \(you\).*Round 1 begins at the organiser's word")
    ada.enter("drop")
    ada.sees("You cannot come back")
    ada.enter("no")
    ada.sees("Round 1 begins")

    cup.organiser.type("start")
    ada.sees("Set-up 1 of 5")
    assert "F3" not in ada.text
    ada.enter("hint")
    ada.sees("There are no hints in a league game")
    watcher = open_terminal("Cy", "league", "watch", cup.watch_code)
    watcher.sees(r"Table 1 .* against ")
    watcher.enter("table 2")
    watcher.sees("round 1 has no table 2")
    watcher.enter("ada")
    watcher.sees("Luc")
    cup.resign("Bo", 1)
    ada.sees(r"(?s)next game: .*You win!")
    ada.enter("continue")
    cup.resign("Bo", 1, 2)
    ada.sees("cup is over. You won it!")
    ada.enter("continue")
    ada.sees(r"1 Ada \(you\) +3 +1-0-0")
    ada.enter("leave")
    ada.sees("F2 last output")
    assert records(cup.finish("Bo")) == {"Ada": (3,), "Bo": (0,)}
    watcher.press("q")
    watcher.sees("Standings")
    watcher.enter("leave")
    assert watcher.finish() == 0
