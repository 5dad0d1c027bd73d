"""Today's code lists and resumes the matches that a release paused."""

import pytest
from compatibility.comparing import assert_same_answers, lost_values
from compatibility.matches import (
    BOT,
    GAMES,
    UNFINISHED,
    assert_agreed,
    copy_of,
    meet,
    meet_again,
    pause,
    play,
    resign_after,
    terms,
)

pytestmark = pytest.mark.slow


def assert_listed_alike(release, today, home):
    (listed,) = assert_same_answers(release, today, (home, home), [["matches"]])
    (match,) = listed.objects
    assert match["verdict"] == "unfinished"
    return match["match"]


def first_question(seats, folder):
    """What Bob is told on coming back: the start, and the open question with his own hand."""
    host, guest = meet_again(seats, folder)
    events = [guest.next("start"), guest.next("ask")]
    host.kill()
    guest.kill()
    return events


@pytest.mark.parametrize("game", GAMES)
def test_a_paused_match_is_listed_and_played_to_its_end(release, today, game, tmp_path):
    paused = tmp_path / "paused"
    pause(release, paused, game)
    (match,) = {assert_listed_alike(release, today, paused / name) for name in ("alice", "bob")}
    old = first_question((release, release), copy_of(paused, "not-upgraded"))

    folder = copy_of(paused, "both-upgraded")
    players = meet_again((today, today), folder, BOT, BOT)
    assert assert_agreed(release, today, folder, players)[0]["match"] == match

    folder = copy_of(paused, "guest-upgraded")
    host, guest = meet_again((release, today), folder, BOT)
    new = [guest.next("start"), guest.next("ask")]
    assert lost_values(old, new, free=["log", "addresses"]) == []
    guest.type(new[1]["moves"][0])
    resign_after(guest, 6)
    assert assert_agreed(release, today, folder, [host, guest])[0]["match"] == match


@pytest.mark.parametrize("game", ["battlecon", "keeps"])
def test_a_paused_practice_match_resumes_with_its_bot(release, today, game, tmp_path):
    home = tmp_path / "paused/alice"
    player = release.start(home, "practice", *terms(game), "--json")
    play(player, 8)
    player.finish(UNFINISHED)
    match = assert_listed_alike(release, today, home)

    player = today.start(home, "resume", "--json", *BOT)
    player.finish()
    (end,) = player.all("end")
    assert (end["match"], end["verdict"], end["countersigned"]) == (match, "valid", True)
    assert release.run(tmp_path / "reader", "verify", end["file"]).code == 0


def test_a_paused_series_goes_on_from_its_score(release, today, tmp_path):
    host, guest = meet((release, release), tmp_path, "battlecon", [*BOT, "--best-of", 3])
    guest.next("ask")
    guest.type("resign")
    guest.next("end")
    play(guest, 2)
    guest.finish(UNFINISHED)
    host.kill()

    players = meet_again((today, today), tmp_path, BOT)
    assert players[1].next("start")["series"]["wins"] == [1, 0]
    resign_after(players[1], 2)
    assert_agreed(release, today, tmp_path, players)
    for player in players:
        score = player.all("end")[-1]["series"]
        assert (score["wins"], score["over"], score["winner"]) == ([2, 0], True, 0)
