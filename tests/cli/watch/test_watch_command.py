"""`facedown watch`, and the players who are watched, as real processes."""

from pathlib import Path

import pytest

from support.json_players import assert_same_valid_log, resign, set_up, wait_until_asked
from support.namespaces import eventually

pytestmark = pytest.mark.slow
HOST = ("host", "battlecon", "--json", "--clock", "off", "--port", 0)


@pytest.fixture
def players(facedown):
    host = facedown(*HOST, "--name", "Ada", home="host")
    guest = facedown("join", host.next("invite")["invite"], "--json", "--name", "Bo", home="guest")
    wait_until_asked(host, guest)
    assert "watch" not in host.events[0]
    return host, guest


def code_from(player):
    player.type("watchers")
    return player.next("watch")["watch"]


def test_a_series_is_printed_as_its_logs_replay(facedown, run, tmp_path):
    host = facedown(*HOST, "--watchers", "--bot", "random", "--best-of", 2, home="host")
    invite, log = host.next("invite"), tmp_path / "seen.fdlog"
    refused = run("join", invite["watch"], "--json")
    assert (refused.code, "takes no seat" in refused.objects[-1]["message"]) == (6, True)
    refused = run("watch", invite["invite"], "--json")
    assert (refused.code, "invite to play" in refused.objects[-1]["message"]) == (6, True)
    watcher = facedown("watch", invite["watch"], "--json", "--log", log, home="watcher")
    eventually(lambda: "Watching." in watcher.stderr)
    guest = facedown("join", invite["invite"], "--json", "--bot", "random", home="guest")
    assert (watcher.finish(), host.finish(), guest.finish()) == (0, 0, 0)
    logs = [event["file"] for event in watcher.events if event["event"] == "end"]
    played = [event["file"] for event in host.events if event["event"] == "end"]
    assert len(logs) >= 2
    assert [Path(each).read_bytes() for each in logs] == [Path(f).read_bytes() for f in played]
    assert watcher.events == [e for each in logs for e in run("replay", each, "--json").objects]
    assert host.events[-1]["event"] == guest.events[-1]["event"] == "end"


def test_a_watcher_keeps_the_score_of_a_series(facedown, terminal):
    host = facedown(*HOST, "--watchers", "--best-of", 3, "--name", "Ada", home="host")
    invite = host.next("invite")
    lines = facedown("watch", invite["watch"], home="watcher")
    table = terminal("watch", invite["watch"], columns=120)
    guest = facedown("join", invite["invite"], "--json", "--name", "Bo", home="guest")
    wait_until_asked(host, guest)
    assert lines.line() == "BattleCON: Ada against Bo."
    for before in ("", ". Games watched: Ada 1, Bo 0."):
        table.sees(f"Set-up, live. BattleCON: Ada against Bo{before}")
        guest.type("resign")
    table.sees(r"\(valid\). Games watched: Ada 2, Bo 0.")
    assert lines.finish() == 0
    assert lines.stdout.count("Games watched") == lines.stdout.count("watched: Ada 2, Bo 0.") == 1


def test_the_guest_lets_a_watcher_in_and_sends_them_away(facedown, players):
    host, guest = players
    watcher = facedown("watch", code := code_from(guest), home="watcher")
    assert [player.next("watchers")["watching"] for player in players] == [1, 1]
    assert watcher.line() == "BattleCON: Ada against Bo."
    assert code_from(guest) == code
    guest.type("watchers off")
    assert [player.next("watchers")["watching"] for player in players] == [0, 0]
    assert (watcher.finish(), "Verdict: unfinished" in watcher.stdout) == (3, True)
    assert code_from(guest) != code
    resign(host, guest)
    assert_same_valid_log(host, guest)


def test_a_watcher_follows_a_player_who_is_killed_and_resumes(facedown, players):
    host, guest = players
    watcher = facedown("watch", code := code_from(host), "--json", home="watcher")
    watcher.next("step")
    host.kill()
    host = facedown("resume", "--json", home="host")
    assert host.next("watch")["watch"] == code
    assert guest.next("watchers")["watching"] == 1
    host.next("watchers")
    resign(host, guest)
    assert (watcher.finish(), watcher.events[-1]["winner"]) == (0, 0)
    assert (host.finish(), [*(host.home / "watch").iterdir()]) == (0, [])


def test_the_table_follows_play_and_steps_back(terminal, players):
    host, guest = players
    carol = terminal("watch", code_from(host))
    carol.sees("Set-up, live. BattleCON: Ada against Bo")
    set_up(host, guest)
    carol.sees("Beat 1, live")
    carol.press("g")
    carol.sees("Set-up, 1 of .*Play goes on")
    resign(host, guest)
    carol.sees(r"Set-up, 1 of .*\(valid\)")
    carol.press("G")
    carol.sees("Verdict: valid")
    carol.press("q")
    assert (carol.finish(), carol.is_restored) == (0, True)
    assert "Ada wins by resignation" in carol.text


def test_the_lobby_takes_a_watch_code_and_the_corner_counts_it(terminal, facedown, tmp_path):
    ada = terminal("host", "battlecon", "--port", 0, "--name", "Ada", home="host", columns=120)
    invite = ada.sees(r"facedown join (\S+)")[1]
    guest = facedown("join", invite, "--json", home="guest")
    guest.next("route")
    (tmp_path / "home").mkdir(exist_ok=True)
    (tmp_path / "home" / "settings.toml").write_text('name = "Carol"')
    carol = terminal()
    carol.sees("Welcome, Carol")
    carol.enter("watch")
    carol.sees("Paste the watch code")
    carol.enter(code_from(guest))
    carol.sees("Set-up, live")
    ada.sees("1 watching, LAN")


@pytest.mark.parametrize(
    ("code", "exit_code", "said"),
    [("nonsense", 2, "not a watch code"), ("7-a-b-c-d@127.0.0.1:1", 6, "Cannot reach the match")],
)
def test_a_code_that_leads_nowhere_is_explained(run, code, exit_code, said):
    refused = run("watch", code, "--json")
    assert (refused.code, said in refused.objects[-1]["message"]) == (exit_code, True)
