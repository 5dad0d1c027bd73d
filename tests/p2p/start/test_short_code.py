"""Meeting by a short code. The public relays' names lead to the real relay, on loopback."""

from dataclasses import replace

import pytest
import trio

from facedown.p2p.addresses import Address
from facedown.p2p.net import lan
from facedown.p2p.net import relay as relay_module
from facedown.p2p.net.network import Network
from facedown.p2p.net.public_servers import PUBLIC, PUBLIC_RELAYS, PUBLIC_STUN
from facedown.p2p.net.routes import relayed
from facedown.p2p.start import find_host
from facedown.p2p.start.invite import Invite, room_token
from facedown.p2p.start.resume import resuming
from facedown.p2p.storage.match_info import match_info_in

from support.handshakes import LOOPBACK, Person, hung_up, server, until
from support.processes import PATIENCE

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("outside")]

FIRST, SECOND = (each.host for each in PUBLIC_RELAYS)
UNBOUND = Network(None, 0)


@pytest.fixture
def alice(tmp_path):
    return Person(tmp_path / "alice", "Alice", Network(None, 0).meeting_at(PUBLIC))


@pytest.fixture
def bob(tmp_path):
    return Person(tmp_path / "bob", "Bob", Network(None, 0))


@pytest.fixture
async def relays(outside, relay, closed_port):
    """relays("up", "silent") sets the state of each."""
    async with server(hung_up) as silent:
        states = {"up": relay, "down": closed_port, "silent": silent}

        def set_states(*wanted):
            pairs = zip((FIRST, SECOND), wanted, strict=True)
            outside.names = {name: states[state] for name, state in pairs if state != "unknown"}

        yield set_states


@pytest.fixture
def _impatient(monkeypatch):
    monkeypatch.setattr(relayed, "RELAY_SECONDS", 0.1)
    monkeypatch.setattr(relay_module, "TRIAL_SECONDS", 0.5)


@pytest.mark.parametrize("other", ["down", "silent", "unknown"])
@pytest.mark.parametrize("order", [1, -1])
async def test_one_relay_is_enough_and_nobody_waits_for_the_other(
    alice, bob, relays, monkeypatch, other, order
):
    monkeypatch.setattr(relayed, "RELAY_SECONDS", 3600)
    monkeypatch.setattr(relay_module, "TRIAL_SECONDS", 3600)
    relays(*["up", other][::order])
    async with alice.hosts() as invite:
        assert (str(invite), alice.reachability.extent) == (invite.code, "internet")
        assert await bob.joins(Invite.read(str(invite)))
    assert bob.notices[0].startswith(f"This code uses the public relays ({FIRST} and {SECOND}).")


@pytest.mark.usefixtures("_impatient")
@pytest.mark.parametrize(
    ("state", "why", "remedy"),
    [
        ("down", "the connection was refused", "try again later, or have the host name another"),
        ("silent", "does not act as a transit relay", "try again later"),
        ("unknown", "that name is not known", "check this machine's connection"),
    ],
)
async def test_with_no_relay_each_player_is_told_why(alice, bob, relays, state, why, remedy):
    relays(state, state)
    async with alice.hosts() as invite:
        assert alice.reachability.extent == "lan"
        assert "No public relay works (" in alice.reachability.text
        assert alice.reachability.text.count(why) == 1
        await bob.joins(Invite.read(invite.code))
        assert (bob.error.count(why), bob.error.count("."), remedy in bob.error) == (1, 1, True)
        here = Address("127.0.0.1", invite.addresses[0].port)  # the whole invite still works
        assert await bob.joins(replace(invite, addresses=(here,)))


async def test_a_short_code_is_looked_for_on_the_lan_too(alice, bob, outside, monkeypatch):
    async def browse(network, found):
        found(lan.Sighting(outside.of("announce")[0], (here,)))

    monkeypatch.setattr(lan, "browse", browse)
    async with alice.hosts() as invite:
        here = Address("127.0.0.1", invite.addresses[0].port)
        assert await bob.joins(Invite.read(invite.code))


async def test_a_relay_only_host_with_no_relay_stops(tmp_path, relays):
    relays("down", "down")
    alice = Person(tmp_path, "Alice", Network().privately().meeting_at(PUBLIC))
    async with alice.hosts():
        assert alice.error.startswith("No public relay works (the connection was refused")
        assert alice.error.endswith("Try again later, or name another with --relay.")


@pytest.mark.usefixtures("_impatient")
async def test_a_mistyped_digit_is_told_from_a_broken_relay(alice, bob, relays):
    relays("up", "down")
    async with alice.hosts() as invite:
        room = f"{(int(invite.room) + 1) % 10**8:08}"
        await bob.joins(replace(invite, room=room))
    assert bob.error.startswith(f"Cannot join: nobody is waiting under {room}, so check those")
    assert bob.error.count(".") == 1


async def test_a_guest_who_meets_another_host_of_the_same_room_is_told_so(alice, bob, relays):
    relays("up", "down")
    async with alice.hosts() as invite:
        await bob.joins(replace(invite, words=Invite.fresh(None).words))
        assert bob.error.endswith("another host has the same digits: ask for a new code.")
        assert await bob.joins(invite)


@pytest.mark.parametrize("fate", ["is silent", "hangs up"])
async def test_a_guest_gets_past_a_connection_that_the_host_has_lost(
    alice, bob, relay, outside, monkeypatch, nursery, fate
):
    monkeypatch.setattr(find_host, "STALE_SECONDS", 0.1)
    monkeypatch.setattr(Invite, "fresh", lambda relay, made=Invite.fresh(PUBLIC): made)  # noqa: B008
    outside.names[FIRST], invite = relay, Invite.fresh(PUBLIC)
    async with await LOOPBACK.dial(relay) as stale:
        nursery.start_soon(bob.joins, invite)
        assert await relay_module.meet(stale, room_token(invite.room), 0, PATIENCE)
        if fate == "hangs up":
            await stale.aclose()
        async with alice.hosts():
            await until(lambda: bob.match or bob.error)
    assert bob.error is None


async def test_other_invites_are_never_shown_to_the_public_relays(alice, outside):
    await alice.joins(Invite.fresh(None))
    assert (outside.of("dial"), alice.notices) == ([], [])


async def test_a_guest_with_relays_off_looks_only_on_the_lan(tmp_path, outside):
    bob = Person(tmp_path, "Bob", replace(UNBOUND, relay_off=True))
    await bob.joins(Invite.fresh(PUBLIC))
    assert (outside.of("dial"), outside.of("browse"), bob.notices) == ([], [None], [])
    assert "try --relay public in place of off" in bob.error


async def test_both_seats_resume_at_the_public_relays_whatever_their_own_relay(
    alice, bob, relays, closed_port
):
    relays("up", "down")
    async with alice.hosts() as invite:
        assert await bob.joins(invite)
    relays("down", "up")
    routes = []

    async def resume(person):
        network = Network(None, 0, spare_relay=closed_port)
        async with resuming(person.home, person.journals[0], network) as seated:
            assert seated.reconnector.listener.network.stun == PUBLIC_STUN
            link = await seated.reconnector.connect(trio.sleep_forever, lambda: None)
            await link.flush()
            routes.append(link.route.kind)
            await until(lambda: len(routes) == 2)
            await link.close()

    with trio.fail_after(PATIENCE):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(resume, alice)
            nursery.start_soon(resume, bob)
    assert routes == ["relay", "relay"]


async def test_resuming_can_leave_the_public_relays_for_a_run_or_for_good(
    alice, bob, relays, relay
):
    relays("up", "down")
    async with alice.hosts() as invite:
        assert await bob.joins(invite)
    for network, used, kept in [
        (replace(UNBOUND, relay_off=True), (), PUBLIC),
        (UNBOUND.meeting_at(relay), (relay,), str(relay)),
    ]:
        async with resuming(bob.home, bob.journals[0], network) as seated:
            chosen = seated.reconnector.listener.network
        assert (chosen.relays, chosen.stun) == (used, None)
        assert match_info_in(bob.journals[0]).relay == kept
