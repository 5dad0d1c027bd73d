"""Real processes on a LAN made of namespaces."""

from pathlib import Path

import pytest

from facedown.p2p.start.invite import Invite

from support.json_players import assert_same_valid_log, resign, set_up, wait_until_asked
from support.namespaces import Lab, eventually

BOT = ("--bot", "random", "--json")

pytestmark = pytest.mark.usefixtures("_no_upnp")


@pytest.fixture
def lan(lab):
    return lab.switch()


@pytest.fixture
def machines(lab, lan):
    return lab.machine(lan, "10.1.0.2"), lab.machine(lan, "10.1.0.3")


def test_a_lab_has_no_way_out_and_leaves_nothing_behind(lab, tmp_path):
    with Lab() as inner:
        machine = inner.machine(inner.switch(), "10.1.0.2")
        assert machine.ip("route").split()[:3] == ["10.1.0.0/24", "dev", "eth0"]
        assert len(machine.ip("route").splitlines()) == 1
        host = machine.facedown("host", "battlecon", "--json", home=tmp_path)
    assert host.popen.poll() is not None
    assert not Path(f"/proc/{machine.pid}").exists()


def test_a_game_is_listed_nearby_and_joined_by_its_code_alone(machines, tmp_path):
    alice, bob = machines
    host = alice.facedown("host", "battlecon", "--name", "Alice", *BOT, home=tmp_path / "a")
    invite = Invite.read(host.next("invite")["invite"])
    games = bob.facedown("games", "--json", home=tmp_path / "b")
    assert games.finish() == 0
    assert games.events == [
        {"room": invite.room, "game": "battlecon", "name": "Alice", "addresses": ["10.1.0.2:4747"]}
    ]
    assert_same_valid_log(host, bob.facedown("join", invite.code, *BOT, home=tmp_path / "b"))


def test_where_multicast_is_blocked_the_invites_addresses_still_work(machines, tmp_path):
    alice, bob = machines
    alice.block_multicast()
    host = alice.facedown("host", "battlecon", *BOT, home=tmp_path / "a")
    invite = Invite.read(host.next("invite")["invite"])
    games = bob.facedown("games", home=tmp_path / "b")
    lost = bob.facedown("join", invite.code, *BOT, home=tmp_path / "b")
    doctor = alice.facedown("doctor", home=tmp_path / "a")
    assert (games.finish(), lost.finish(), doctor.finish()) == (0, 6, 0)
    assert "No open games were found" in games.stdout
    assert f"the LAN: no game with room {invite.room} is announced there" in lost.stderr
    assert "FAILED  discovery" in doctor.stdout
    assert_same_valid_log(host, bob.facedown("join", invite, *BOT, home=tmp_path / "b"))
    assert host.stderr == ""


def test_a_lan_with_only_ipv6_works_too(lab, lan, tmp_path):
    alice, bob = lab.machine(lan, "fd00::2"), lab.machine(lan, "fd00::3")
    host = alice.facedown("host", "battlecon", *BOT, home=tmp_path / "a")
    invite = Invite.read(host.next("invite")["invite"])
    assert [str(address) for address in invite.addresses] == ["fd00::2:4747"]
    assert_same_valid_log(host, bob.facedown("join", invite.code, *BOT, home=tmp_path / "b"))


def begin(machines, tmp_path):
    alice, bob = machines
    host = alice.facedown("host", "battlecon", "--json", "--clock", "off", home=tmp_path / "a")
    return host, bob.facedown("join", host.next("invite")["invite"], "--json", home=tmp_path / "b")


def test_moves_made_during_a_partition_arrive_when_it_heals(machines, tmp_path):
    players = host, guest = begin(machines, tmp_path)
    wait_until_asked(host, guest)
    machines[1].cut()
    set_up(host, guest)
    eventually(lambda: all("is down" in player.stderr for player in players))
    machines[1].heal()
    wait_until_asked(host, guest)
    eventually(lambda: all("Play goes on" in player.stderr for player in players))
    resign(host, guest)
    assert_same_valid_log(host, guest)


def test_a_match_resumes_through_the_lan_when_both_have_new_addresses(lab, machines, tmp_path):
    players = begin(machines, tmp_path)
    wait_until_asked(*players)
    set_up(*players)
    wait_until_asked(*players)
    elsewhere = lab.switch()
    for player, machine, address in zip(players, machines, ("10.2.0.7", "10.2.0.8"), strict=True):
        player.kill()
        machine.move(elsewhere, address)
    resumed = [
        machine.facedown("resume", *BOT, home=player.home)
        for machine, player in zip(machines, players, strict=True)
    ]
    assert_same_valid_log(*resumed)
    assert "facedown resume --at 10.2.0.7:4747" in resumed[0].stderr
