"""Whole matches through the real relay, on loopback."""

import socket
import sys
from collections import Counter
from dataclasses import replace

import pytest

from facedown.p2p.errors import NoRoute
from facedown.p2p.net import relay as relay_module
from facedown.p2p.net.routes import relayed
from facedown.p2p.start import host as host_module
from facedown.p2p.start.invite import Invite, room_token

from support.handshakes import LOOPBACK, Person, hung_up, server, until

pytestmark = pytest.mark.slow

BOT = ("--bot", "random", "--json")
HOSTS_IP, GUESTS_IP = "127.0.0.2", "127.0.0.3"

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs all of 127.0.0.0/8")


def play(facedown, host_options, guest_options=(), change=lambda invite: invite):
    host = facedown("host", "battlecon", "--port", 0, *BOT, *host_options, home="alice")
    invite = Invite.read(host.next("invite")["invite"])
    guest = facedown("join", change(invite), *BOT, *guest_options, home="bob")
    assert (guest.finish(), host.finish()) == (0, 0)
    assert host.events[-1]["countersigned"]
    return invite, host, guest


def all_kept_by(process):
    files = [path for path in process.home.rglob("*") if path.is_file()]
    assert any(path.suffix == ".journal" for path in files)
    stored = "".join(path.read_text("latin-1") for path in files)
    return stored + process.stdout + process.stderr


def test_a_relay_in_the_settings_is_carried_in_the_invite(facedown, relay, closed_port, tmp_path):
    (tmp_path / "alice").mkdir()
    (tmp_path / "alice/settings.toml").write_text(f'relay = "{relay}"\n')
    invite, *_ = play(facedown, (), change=lambda it: replace(it, addresses=(closed_port,)))
    assert invite.relay == relay


@on_linux
def test_without_relay_only_each_side_keeps_the_others_address(facedown, relay):
    _, host, guest = play(facedown, ("--relay", relay, "--bind", HOSTS_IP), ("--bind", GUESTS_IP))
    assert GUESTS_IP in all_kept_by(host)
    assert HOSTS_IP in all_kept_by(guest)


@on_linux
def test_a_relay_only_host_keeps_both_addresses_private(facedown, relay):
    options = ("--relay", relay, "--relay-only", "--bind", HOSTS_IP)
    invite, host, guest = play(facedown, options, ("--bind", GUESTS_IP))
    assert str(invite) == f"{invite.code}@relay={relay}"
    for kept in map(all_kept_by, (host, guest)):
        assert HOSTS_IP not in kept
        assert GUESTS_IP not in kept


@on_linux
def test_a_relay_only_guest_sends_no_address_to_a_host_who_would_keep_it(facedown, relay):
    options = ("--relay-only", "--bind", GUESTS_IP)
    _, host, guest = play(facedown, ("--relay", relay, "--bind", HOSTS_IP), options)
    assert GUESTS_IP not in all_kept_by(host)
    assert HOSTS_IP not in all_kept_by(guest)


def test_relay_only_without_a_relay_is_a_usage_error(facedown):
    host = facedown("host", "battlecon", "--relay-only")
    assert host.finish() == 2
    assert "--relay-only needs a relay" in host.stderr


def test_a_relay_on_a_port_in_use_says_so(facedown):
    with socket.create_server(("127.0.0.1", 0)) as other:
        relay = facedown("relay", "--bind", "127.0.0.1", "--port", other.getsockname()[1])
        assert relay.finish() == 6
    assert "change --bind or --port" in relay.stderr


def through(tmp_path, relay, only=True):
    return Person(tmp_path / "alice", "Alice", replace(LOOPBACK, relay=relay, relay_only=only))


async def test_a_dead_relay_stops_a_host_only_if_it_has_no_other_route(tmp_path, closed_port):
    alice = through(tmp_path, closed_port)
    async with alice.hosts() as invite:
        assert invite is None
        assert f"relay at {closed_port} does not work: the connection was refused" in alice.error
    alice = through(tmp_path, closed_port, only=False)
    async with alice.hosts() as invite:
        assert invite.addresses
        assert f"The relay at {closed_port} does not work" in alice.reachability.text


async def test_a_port_that_only_accepts_is_not_taken_for_a_relay(tmp_path, monkeypatch):
    monkeypatch.setattr(relay_module, "TRIAL_SECONDS", 0.05)
    async with server(hung_up) as silent, (alice := through(tmp_path, silent)).hosts():
        assert "does not act as a transit relay" in alice.error


async def test_a_silent_stranger_at_the_relay_does_not_keep_the_guest_out(tmp_path, bob, relay):
    async with through(tmp_path, relay).hosts() as invite, await LOOPBACK.dial(relay) as stranger:
        assert await relay_module.meet(stranger, room_token(invite.room), 1, 30)
        assert await bob.joins(invite)


async def test_a_waiting_host_renews_its_place_at_a_relay_that_says_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(relayed, "REFRESH_SECONDS", 0.05)
    monkeypatch.setattr(relay_module, "TRIAL_SECONDS", 0.05)
    requests = []

    async def note(stream):
        requests.append(await hung_up(stream))

    async with server(note) as silent, through(tmp_path, silent, only=False).hosts():
        await until(lambda: len(list(filter(None, requests))) >= 5)
    ((request, times),) = Counter(filter(None, requests)).most_common(1)
    assert times >= 3
    assert request.count(b"\n") == 1  # nothing may follow until the relay answers


async def test_a_waiting_host_hears_when_its_relay_is_lost_and_back(
    tmp_path, bob, relay, monkeypatch
):
    async def refused(*arguments):
        raise NoRoute("it is down")

    monkeypatch.setattr(host_module, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(relayed, "REFRESH_SECONDS", 0.2)
    async with (alice := through(tmp_path, relay)).hosts() as invite:
        with monkeypatch.context() as outage:
            outage.setattr(relay_module, "dial", refused)
            await until(lambda: alice.notices)
        await until(lambda: len(alice.notices) == 2)
        lost, back = alice.notices
        assert lost.startswith(f"No relay can be reached (relay {relay}: it is down)")
        assert back.startswith("A relay can be reached again")
        assert await bob.joins(invite)
