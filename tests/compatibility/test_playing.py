"""A release and today's code play each other, in both seats."""

import pytest
from compatibility.matches import BOT, GAMES, assert_agreed, meet, play, resign_after

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("game", GAMES)
def test_they_play_a_whole_match(release, today, seats, game, tmp_path):
    players = meet(seats, tmp_path, game, BOT, BOT)
    (report,) = assert_agreed(release, today, tmp_path, players)
    assert (report["game"], report["players"]) == (game, ["Alice", "Bob"])


@pytest.mark.parametrize("resigner", [0, 1], ids=["host resigns", "guest resigns"])
def test_a_resignation_is_countersigned(release, today, seats, resigner, tmp_path):
    players = meet(seats, tmp_path, "battlecon", *([[], BOT] if resigner == 0 else [BOT, []]))
    resign_after(players[resigner], 8)
    (report,) = assert_agreed(release, today, tmp_path, players)
    assert report["winner"] == 1 - resigner


def test_a_release_plays_on_while_its_opponent_is_watched(release, today, seats, tmp_path):
    ours = seats.index(today)
    players = meet(seats, tmp_path, "battlecon", *([[], BOT] if ours == 0 else [BOT, []]))
    players[ours].type("watchers")
    code = players[ours].next("watch")["watch"]
    watcher = today.start(tmp_path / "carol", "watch", code, "--json")
    watcher.next("step")
    players[ours].type("resign")
    (report,) = assert_agreed(release, today, tmp_path, players)
    assert watcher.next("end")["match"] == report["match"]


def test_they_play_a_series_and_keep_one_score(release, today, seats, tmp_path):
    players = meet(seats, tmp_path, "battlecon", ["--best-of", 3])
    for loser in (1, 0, 1):
        for player in players:
            player.next("start")
        players[loser].type("resign")
    reports = assert_agreed(release, today, tmp_path, players)
    assert [report["winner"] for report in reports] == [0, 1, 0]
    for player in players:
        score = player.all("end")[-1]["series"]
        assert (score["wins"], score["over"], score["winner"]) == ([2, 1], True, 0)


@pytest.mark.parametrize("killed", [0, 1], ids=["host killed", "guest killed"])
def test_a_killed_side_comes_back_with_todays_code(release, today, seats, killed, tmp_path):
    """The other side stays up, and has to take the connection again."""
    players = [*meet(seats, tmp_path, "battlecon", *([[], BOT] if killed == 0 else [BOT, []]))]
    assert play(players[killed], 8)["event"] == "ask"
    players[killed].kill()
    players[killed] = today.start(tmp_path / ("alice", "bob")[killed], "resume", "--json")
    resign_after(players[killed], 8)
    (report,) = assert_agreed(release, today, tmp_path, players)
    assert report["match"] == players[1 - killed].all("start")[0]["match"]


def test_they_meet_at_a_relay_and_find_each_other_there_again(release, today, seats, tmp_path):
    relay = seats[0].start(tmp_path / "relay", "relay", "--port", 0, "--json")
    only = ["--relay", relay.next("listening")["address"], "--relay-only"]
    host, guest = meet(seats, tmp_path, "battlecon", [*BOT, *only], ["--relay-only"])
    assert play(guest, 8)["event"] == "ask"
    assert guest.all("start")[0]["addresses"] == []
    guest.kill()
    guest = seats[1].start(tmp_path / "bob", "resume", "--json")
    resign_after(guest, 8)
    assert_agreed(release, today, tmp_path, [host, guest])


def test_a_release_turns_down_an_arbiter_as_a_reason_to_upgrade(release, today, tmp_path):
    arbiter = today.start(tmp_path / "arbiter", "arbiter", "--port", 0, "--json")
    code = arbiter.next("listening")["arbiter"]
    _, guest = meet((today, release), tmp_path, "battlecon", ["--arbiter", code])
    guest.finish(6)
    assert "terms that this facedown cannot read: you should both upgrade" in guest.errors
    assert [*tmp_path.rglob("*.journal")] == []
