"""Two real processes on loopback."""

import signal
import socket
import sys
from pathlib import Path

import pytest

from facedown.engines.catalog import GAMES

BOT = ("--bot", "random", "--json")
HOST = ("host", "battlecon", "--port", 0)


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


@pytest.mark.parametrize(
    "address",
    ["127.0.0.1", pytest.param("::1", marks=pytest.mark.skipif(not has_ipv6(), reason="no IPv6"))],
)
@pytest.mark.slow
def test_two_processes_play_to_the_end_and_hold_the_same_log(facedown, run, address):
    fresh = address == "127.0.0.1"  # once as installed, each with a hash seed of its own
    host = facedown(*HOST, *BOT, "--name", "Ada", "--bind", address, home="ada", fresh=fresh)
    invite = host.next("invite")["invite"]
    assert address in invite
    guest = facedown(
        "join", invite, *BOT, "--name", "Bo", "--bind", address, home="bo", fresh=fresh
    )
    assert (host.finish(), guest.finish()) == (0, 0)
    assert (host.events[1]["seat"], guest.events[0]["seat"]) == (0, 1)
    logs = [Path(player.events[-1]["file"]) for player in (host, guest)]
    assert logs[0].read_bytes() == logs[1].read_bytes()
    verified = run("verify", *logs, "--json")
    assert verified.code == 0
    for report, player in zip(verified.objects, (host, guest), strict=True):
        assert player.events[-1] == {"event": "end", **report}
        assert (report["players"], report["countersigned"]) == (["Ada", "Bo"], True)


def test_two_terminals_can_share_one_home(facedown, run, home):
    host = facedown(*HOST, *BOT)
    guest = run("join", host.next("invite")["invite"], *BOT)
    assert (host.finish(), guest.code) == (0, 0)
    ours, theirs = (log.read_bytes() for log in (home / "logs").iterdir())
    assert ours == theirs
    assert len(set(guest.objects[-1]["keys"])) == 2


def test_a_wrong_code_and_a_declined_offer_leave_the_invite_open(facedown, run):
    host = facedown(*HOST, *BOT, "--name", "Ada", home="ada")
    invite = host.next("invite")["invite"]
    wrong = run("join", invite.replace("@", "x@"))
    assert wrong.code == 6
    assert "code" in wrong.err
    assert len(wrong.err.splitlines()) == 1

    declined = run("join", invite, lines=["maybe", "no"])
    assert "Ada offers BattleCON, rules version 1. Clock: standard." in declined.out
    assert "Type yes to play, or no to decline." in declined.out
    assert (declined.code, declined.err) == (6, "You did not join. The invite is still open.\n")

    assert "Ada wins by resignation." in run("join", invite, lines=["yes", "resign"]).out
    assert host.finish() == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_signal_stops_a_host_who_is_waiting(facedown):
    host = facedown(*HOST, "--json")
    host.next("invite")
    host.popen.send_signal(signal.SIGTERM)
    assert host.finish() == 6
    assert host.events[-1] == {"event": "error", "message": "Stopped before a match began."}


@pytest.mark.parametrize("game", GAMES)
def test_two_bots_play_every_game_to_its_end(facedown, game):
    shortest = [f"--format={name}" for name in GAMES[game].formats[:1]]
    host = facedown("host", game, *shortest, "--bot", "smart", "--json", home="ada")
    invite = host.next("invite")["invite"]
    guest = facedown("join", invite, "--bot", "smart", "--json", home="bo")
    ends = [player.next("end") for player in (host, guest)]
    assert [(end["verdict"], end["countersigned"]) for end in ends] == [("valid", True)] * 2
    assert len({Path(end["file"]).read_bytes() for end in ends}) == 1
    assert [host.finish(), guest.finish()] == [0, 0]


@pytest.mark.slow
def test_the_shell_says_once_how_the_match_is_connected(facedown, run):
    host = facedown(*HOST, *BOT, home="ada")
    guest = run("join", host.next("invite")["invite"], "--bot", "random")
    assert guest.told.count("Connected on the LAN, with a round trip of") == 1
    assert "Connected" not in run("practice", "battlecon", "--bot", "random").told
