"""Whole leagues of real processes. Each ends with `league verify`, given every player's copy."""

import pytest

from support.entrants import LiveLeague, events_of, records, until

pytestmark = pytest.mark.slow


def open_matches(facedown, name):
    listed = facedown("matches", "--json", home=name)
    assert listed.finish() == 0
    return [each for each in listed.events if each.get("verdict") == "unfinished"]


def test_a_swiss_with_a_bye_a_late_entry_a_ruling_and_a_drop(facedown, tmp_path):
    cup = LiveLeague(facedown, tmp_path, "battlecon", "--rounds", 2)
    cup.enter("Ada", "Bo", "Cy")
    cup.organiser.type("start")
    [(first, second)], idle = cup.pairing(1)
    assert until(cup.players[idle], "status", state="waiting")["text"].startswith(
        f"{idle} has a bye"
    )
    cup.enter("Di")
    assert "from the next round" in until(cup.players["Di"], "status", state="waiting")["text"]
    for name in (first, second):
        cup.players[name].next("ask")
    cup.organiser.type(f"rule 1 {first} the power failed")
    for name in (first, second):
        closed = until(cup.players[name], "closed")["text"]
        assert closed.endswith(f"{first} beat {second} by a ruling: the power failed")

    tables, _ = cup.pairing(2)
    assert {*map(frozenset, tables)} == {frozenset((first, idle)), frozenset((second, "Di"))}
    cup.await_game(second, 2)
    cup.players[second].type("leave")
    assert cup.players[second].finish() == 3
    assert cup.come_back(second, "--drop").finish() == 0
    assert until(cup.players["Di"], "closed")["text"].endswith(f"Di beat {second} by a drop.")
    cup.resign(idle, 2)
    assert records(cup.finish(first, idle, "Di")) == {
        first: (6, "ruling"),
        idle: (3, "bye"),
        "Di": (3, "drop"),
        second: (0, "ruling", "drop"),
    }
    assert open_matches(facedown, second) == []


def test_a_series_outlasts_a_killed_player_and_a_killed_organiser(facedown, tmp_path):
    options = "--system", "knockout", "--best-of", 3, "--players", 2
    cup = LiveLeague(facedown, tmp_path, "keeps", *options)
    cup.enter("Ada", "Bo")
    cup.resign("Bo", 1)
    cup.await_game("Ada", 1, 2)
    cup.players["Ada"].next("ask")
    match = events_of(cup.players["Ada"], "start")[-1]["match"]
    cup.players["Ada"].kill()
    cup.restart_organiser()
    ada = cup.run("Ada", "resume", "--json")
    assert ada.next("start")["match"] == match
    assert until(ada, "status")["text"] == "Final, table 1, game 2: you play Bo, 1-0 so far."
    ada.next("ask")
    cup.resign("Bo", 1, 2)
    found = cup.finish("Ada", "Bo")
    assert (records(found), found["games"]) == ({"Ada": (3,), "Bo": (0,)}, 2)
    assert until(ada, "entered")["deck"] in str(until(ada, "end")["fingerprints"])
    assert until(ada, "status", state="over")["text"] == "cup is over. You won it!"


def test_a_round_robin_of_free_decks_is_watched_and_an_ending_missed(facedown, tmp_path):
    options = "--system", "round-robin", "--decks", "free", "--players", 3
    cup = LiveLeague(facedown, tmp_path, "cities", *options)
    cup.enter("Ada", "Bo", "Cy")
    [(winner, loser)], idle = cup.pairing(1)
    cup.await_game(winner, 1)
    listing = facedown("league", "watch", cup.watch_code, "--json", home=winner)
    assert listing.finish() == 0
    tables = until(listing, "tables", round=1)["tables"]
    assert sorted(each["players"] for each in tables) == sorted([[winner, loser], [idle]])
    log = tmp_path / "seen.fdlog"
    watcher = facedown("league", "watch", cup.watch_code, "--table", loser, "--json", "--log", log)
    watcher.next("start")
    cup.players[winner].kill()
    cup.resign(loser, 1)
    assert not cup.players[loser].next("end")["countersigned"]
    assert until(cup.players[loser], "status", state="ended")["opponent"] == winner
    cup.players[loser].kill()
    cup.come_back(winner)
    assert watcher.finish() == 0
    assert (watcher.events[-1]["verdict"], watcher.events[-1]["file"]) == ("valid", str(log))

    # The result was filed while its loser was away, who still fetches the last signature.
    assert cup.come_back(loser).next("end")["countersigned"]
    for number in (2, 3):
        [pair], _ = cup.pairing(number)
        cup.resign(idle if winner in pair else loser, number)
    found = cup.finish("Ada", "Bo", "Cy")
    assert records(found) == {winner: (9, "bye"), idle: (6, "bye"), loser: (3, "bye")}


def test_a_bot_claims_a_forfeit_from_a_player_who_has_lost_their_journal(facedown, tmp_path):
    cup = LiveLeague(facedown, tmp_path, "soldiers", "--players", 2, "--limit", "5s")
    cup.join("Ada", "--bot", "random")
    bo = cup.join("Bo")
    cup.await_game("Bo", 1)
    bo.kill()
    [journal] = (bo.home / "matches").iterdir()
    journal.unlink()
    for log in (bo.home / "logs").iterdir():
        log.unlink()
    bo = cup.come_back("Bo")
    assert "to start it again would be a foul" in bo.next("lost")["text"]
    assert records(cup.finish("Ada", "Bo")) == {"Ada": (3, "forfeit"), "Bo": (0, "forfeit")}
    assert events_of(bo, "start") == []


def test_the_rounds_time_ends_a_game(facedown, tmp_path):
    cup = LiveLeague(facedown, tmp_path, "battlecon", "--players", 2, "--round-time", "5s")
    cup.enter("Ada", "Bo")
    assert 0 < until(cup.players["Ada"], "status", timer="round")["seconds"] <= 5
    assert cup.players["Ada"].next("closed")["text"].endswith("on time.")
    assert {how for _, how in records(cup.finish("Ada", "Bo")).values()} == {"time"}


# What each of these functions is about to do, or has just done, is the last thing that Ada does.
_DYING = """
import os
from facedown.p2p.league import attendance, membership, own_games
from facedown.p2p.storage.saved_match import SavedMatch
def die_after(owner, name, when=lambda *arguments: True):
    real = getattr(owner, name)
    def dying(*arguments, **more):
        real(*arguments, **more)
        if when(*arguments):
            os._exit(9)
    setattr(owner, name, dying)
"""
_DEATHS = (
    "die_after(attendance.Attendance, '_receive', lambda it, _: len(it.league.players) == 2)",
    "die_after(own_games.OwnGames, '_hello')",
    "die_after(membership.Membership, 'save', lambda it: it.matches)",
    "die_after(SavedMatch, 'create')",
    "die_after(SavedMatch, 'note_arbiter', lambda it: it.arbiter_note.token)",
    "die_after(SavedMatch, 'save', lambda it, *_: it.referee.result)",
)


def test_a_player_who_dies_at_each_step_in_turn_loses_nothing(facedown, tmp_path):
    cup = LiveLeague(facedown, tmp_path, "battlecon", "--players", 2)
    cup.enter("Bo")
    cup.organiser.type("pause")
    for death in _DEATHS:
        ada = cup.join("Ada", before=_DYING + death)
        if death is _DEATHS[-1]:
            cup.resign("Bo", 1)
        assert ada.popen.wait(60) == 9, (death, ada.stderr)
        if death is _DEATHS[0]:
            cup.organiser.type("start")
    cup.come_back("Ada")
    found = cup.finish("Ada", "Bo")
    assert (records(found), found["games"]) == ({"Ada": (3,), "Bo": (0,)}, 1)
    assert len([*(tmp_path / "Ada" / "matches").iterdir()]) == 1
