"""`league run` and what its organiser types."""

import pytest

from facedown.cli.league.organiser_commands import completions, player_called, read_ruling
from facedown.protocol.league.events import Ruling
from facedown.protocol.league.state import Refused

from support.leagues import FolderLeague, PaperLeague, key
from support.organisers import start_league, verdict_on


@pytest.fixture(scope="module")
def league():
    return PaperLeague(0, registered_decks=False).enter("Ann", "Ann Lee").pair().league


@pytest.mark.parametrize(
    ("typed", "losers", "reason"),
    [
        ("1 ann Lee cheated", ["Ann"], "cheated"),
        ('1 "Ann" Lee cheated', ["Ann Lee"], "Lee cheated"),
        ("1.1 Ann:   power  cut", ["Ann Lee"], "power cut"),
        ("1 DRAW agreed", [], "agreed"),
    ],
)
def test_a_ruling_takes_the_longest_name_that_fits(league, typed, losers, reason):
    assert read_ruling(league, typed) == Ruling(1, 1, tuple(map(key, losers)), reason)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("", "rule TABLE WINNER REASON"),
        ("Ann late", "rule TABLE WINNER REASON"),
        ("2 Ann late", "has no table 2"),
        ("3.1 Ann late", "round 3 has not been paired"),
        ("1 Bo late", "draw or neither"),
        ("1 Ann", "ends with its reason"),
        (f"1 neither {'x' * 401}", "up to 400"),
    ],
)
def test_a_ruling_that_cannot_be_read_says_what_is_missing(league, typed, said):
    with pytest.raises(Refused, match=said):
        read_ruling(league, typed)


def test_a_player_called_draw_is_completed_as_a_winner():
    league = PaperLeague(0, registered_decks=False).enter("Draw", "Bo").pair().league
    (line,) = completions(league, 'rule 1 "')
    assert read_ruling(league, f"{line.removeprefix('rule')}Why").losers == (key("Bo"),)


def test_names_are_completed_and_near_misses_suggested(league):
    assert completions(league, "drop ann l") == ["drop Ann Lee"]
    assert completions(league, "rule 1 n") == ["rule 1 neither "]
    assert completions(league, "sta") == ["start", "standings"]
    with pytest.raises(Refused, match='did you mean "Ann Lee"'):
        player_called(league, "Anne Lee")


@pytest.fixture
def cup(tmp_path):
    """Four players who have entered and gone away."""
    with FolderLeague(tmp_path, rounds=1) as made:
        return made


@pytest.mark.slow
def test_a_program_runs_a_league_across_a_kill(facedown, cup):
    first = start_league(facedown, cup.folder)
    first.type("rule 1 draw no", "start", "tables")
    assert first.next("error")["message"] == "Nothing was done: no round has been paired."
    one, two = first.next("pairing")["tables"]
    assert first.next("tables")["tables"][0]["doing"] == ["absent", "absent"]
    second = facedown("league", "run", cup.folder, "--json", home="organiser")
    assert (second.finish(), "open in another facedown" in second.stdout + second.stderr) == (
        6,
        True,
    )
    first.kill()
    again = start_league(facedown, cup.folder)
    assert (again.code, again.watch_code) == (first.code, first.watch_code)
    again.type(f"drop {one['players'][0]}", f"rule 2 {two['players'][1]} Came late", "quit")
    assert again.next("drop")["name"] == one["players"][0]
    assert again.next("ruling") == {
        **two,
        "event": "ruling",
        "how": "ruling",
        "winner": two["players"][1],
        "reason": "Came late",
    }
    best = {row["name"] for row in again.next("over")["standings"] if row["points"]}
    assert best == {one["players"][1], two["players"][1]}
    assert again.finish() == 0
    assert verdict_on(cup.folder) == "valid"


@pytest.mark.slow
def test_a_terminal_shows_the_tables_live_and_then_what_to_publish(terminal, cup):
    screen = terminal("league", "run", cup.folder, "--port", 0, home="organiser")
    screen.sees("Type start to begin now")
    screen.enter("start")
    screen.sees(r"2  \w+ +absent +v +\w+ +absent +no-show in")
    screen.sees(r"is absent\. Let the clock decide")
    screen.enter("rule 1 neither Nobody came")
    screen.sees("both lost by a ruling: Nobody came")
    screen.enter("rule 2 draw Agreed")
    screen.is_told("Publish the whole of")
    screen.press("\x04")
    assert screen.finish() == 0
    assert screen.is_restored
