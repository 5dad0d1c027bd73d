"""The guest tries every route at once, confirms on one at a time, and explains a failure."""

from contextlib import AsyncExitStack
from dataclasses import replace
from datetime import datetime
from unittest.mock import AsyncMock

import pytest
import trio
import trio.testing
from cryptography import x509

from facedown.p2p.addresses import Address
from facedown.p2p.errors import NoRoute
from facedown.p2p.net import handshake
from facedown.p2p.net.handshake import Status
from facedown.p2p.net.network import Network
from facedown.p2p.net.routes import relayed
from facedown.p2p.start import find_host
from facedown.p2p.start.invite import Invite
from facedown.p2p.storage import identity

from support.handshakes import LOOPBACK, Person, dial, hung_up, server, splice, until, via


async def test_dead_and_silent_routes_do_not_hold_up_a_good_one(
    alice, bob, closed_port, monkeypatch
):
    monkeypatch.setattr(find_host, "HANDSHAKE_SECONDS", 3600)
    async with alice.hosts() as invite, server(hung_up) as silent:
        assert await bob.joins(via(invite, closed_port, silent, *invite.addresses))


async def test_false_hosts_get_one_guess_at_a_time_and_three_in_all(bob, carol):
    story = []

    async def impostor(stream):
        await handshake.read_request(stream)
        try:
            await handshake.welcome(stream, carol.identity)
        except handshake.NoRoute:
            return
        story.append("begins")
        await trio.testing.wait_all_tasks_blocked(0.02)  # room for another to begin, if it would
        story.append("ends")

    async with AsyncExitStack() as stack:
        addresses = [await stack.enter_async_context(server(impostor)) for _ in range(6)]
        await bob.joins(via(Invite.fresh(None), *addresses))
    assert story == ["begins", "ends"] * 3
    assert bob.error.count("not tried, as the code had failed on 3 routes") == 3


async def join_after(first, invite, guest):
    """Join by two routes, of which the real host's answers only once `first` has begun."""
    begun = trio.Event()

    async def false_host(stream):
        await handshake.read_request(stream)
        await first(stream, begun)

    async def slow_route(stream):
        await begun.wait()
        await splice(stream, await dial(invite))

    async with server(false_host) as false, server(slow_route) as real:
        return await guest.joins(via(invite, false, real))


async def test_a_route_that_stalls_while_confirming_gives_way(alice, bob, carol, monkeypatch):
    monkeypatch.setattr(find_host, "HANDSHAKE_SECONDS", 3600)
    monkeypatch.setattr(find_host, "TURN_SECONDS", 0.05)

    async def stall(stream, begun):
        await handshake.welcome(stream, carol.identity)
        begun.set()
        await hung_up(stream)

    async with alice.hosts() as invite:
        assert await join_after(stall, invite, bob)


async def test_a_neighbour_with_the_same_room_does_not_spoil_the_join(
    alice, bob, carol, monkeypatch
):
    monkeypatch.setattr(find_host, "AFTER_REFUSAL_SECONDS", 30)

    async def neighbour(stream, begun):
        guest = await handshake.welcome(stream, carol.identity)
        try:
            refuse = lambda right: Status.WRONG_WORDS  # noqa: E731
            await handshake.pair_as_host(stream, carol.identity, guest, b"other words", refuse)
        except handshake.Refused:
            begun.set()

    async with alice.hosts() as invite:
        assert await join_after(neighbour, invite, bob)


@pytest.fixture
def clock():
    return trio.testing.MockClock(rate=1)


@pytest.mark.parametrize("when", ["before", "during"])
async def test_a_strangers_refusal_does_not_cut_short_a_slow_host(
    clock, alice, bob, monkeypatch, nursery, when
):
    monkeypatch.setattr(find_host, "HANDSHAKE_SECONDS", 3600)
    monkeypatch.setattr(find_host, "AFTER_REFUSAL_SECONDS", 30)
    invite, me = Invite.fresh(None), alice.identity
    confirming, refused = trio.Event(), trio.Event()

    async def stranger(stream):
        await handshake.read_request(stream)
        if when == "during":
            await confirming.wait()
        await handshake.refuse(stream, Status.STARTED)
        await hung_up(stream)
        refused.set()

    async def host(stream):
        await handshake.read_request(stream)
        if when == "before":
            await refused.wait()
        guest = await handshake.welcome(stream, me)
        confirming.set()
        await refused.wait()
        clock.jump(31)
        await handshake.pair_as_host(stream, me, guest, invite.password, lambda _: Status.WELCOME)
        await handshake.encrypt(stream, me, guest, answerer=True)

    async with server(stranger) as false, server(host) as real:
        pairing = await find_host.HostSearch(bob.home, LOOPBACK, via(invite, false, real)).run(
            nursery
        )
        await pairing.link.close()
    assert pairing.address == real


async def test_a_direct_route_wins_even_if_the_relay_answers_first(
    tmp_path, bob, relay, monkeypatch
):
    monkeypatch.setattr(find_host, "DIRECT_HEAD_START", 30)
    alice = Person(tmp_path / "alice", "Alice", replace(LOOPBACK, relay=relay))
    through, direct = bytearray(), bytearray()

    async def to_relay(stream):
        await splice(stream, await LOOPBACK.dial(relay), through)

    async def to_host(stream):
        await until(lambda: alice.identity.certificate in through)
        await splice(stream, await dial(invite), direct)

    async with alice.hosts() as invite, server(to_relay) as first, server(to_host) as second:
        assert await bob.joins(replace(invite, addresses=(second,), relay=first))
    assert bob.identity.certificate in direct
    assert bob.identity.certificate not in through


async def test_the_relay_wins_if_the_direct_route_never_answers(tmp_path, bob, relay, monkeypatch):
    monkeypatch.setattr(find_host, "HANDSHAKE_SECONDS", 3600)
    monkeypatch.setattr(find_host, "DIRECT_HEAD_START", 0.05)
    alice = Person(tmp_path / "alice", "Alice", replace(LOOPBACK, relay=relay))
    async with alice.hosts() as invite, server(hung_up) as silent:
        assert await bob.joins(via(invite, silent))


async def test_a_failed_join_lists_each_route_and_then_what_to_do(
    alice, bob, relay, closed_port, monkeypatch
):
    monkeypatch.setattr(relayed, "RELAY_SECONDS", 0.1)

    async def web_server(stream):
        await stream.send_all(b"HTTP/1.1 400 Bad Request\r\n\r\n")
        await hung_up(stream)

    async with alice.hosts() as other, server(web_server) as web:
        addresses = (closed_port, web, other.addresses[0])
        await bob.joins(via(Invite.fresh(relay), *addresses))
    heading, *tried, advice = bob.error.splitlines()
    assert heading == "Cannot reach the host. Tried:"
    assert tried == [
        f"  {closed_port}: the connection was refused, so nothing is listening there",
        f"  {web}: something other than facedown answers there",
        f"  {other.addresses[0]}: facedown answers there, but for a different invite code",
        f"  relay {relay}: the host is not waiting there",
    ]
    assert "begun a match with someone else" in advice
    assert "forward" not in advice


async def test_a_guest_who_gets_through_nowhere_is_told_how_to_open_a_way(bob, closed_port):
    await bob.joins(via(Invite.fresh(None), closed_port))
    for step in ("swap who hosts", f"forward TCP port {closed_port.port}", "--relay public"):
        assert step in bob.error


async def test_a_route_that_never_answers_is_named_as_such(bob, monkeypatch):
    monkeypatch.setattr(find_host, "HANDSHAKE_SECONDS", 0.05)
    async with server(hung_up) as silent:
        await bob.joins(via(Invite.fresh(None), silent))
    assert f"{silent}: something accepted the connection but never answered" in bob.error


async def test_a_code_alone_is_no_use_on_loopback(bob):
    await bob.joins(Invite.fresh(None))
    assert "bound to loopback and does not look on the LAN, so use the whole invite" in bob.error


async def test_localhost_is_an_address(alice, bob):
    async with alice.hosts() as invite:
        assert await bob.joins(via(invite, Address("localhost", invite.addresses[0].port)))


@pytest.mark.parametrize("name_is_found", [True, False])
async def test_a_name_server_that_says_nothing_is_not_taken_for_a_firewall(
    autojump_clock, monkeypatch, name_is_found
):
    async def hang(*_):
        await trio.sleep_forever()

    monkeypatch.setattr(trio, "open_tcp_stream", hang)
    monkeypatch.setattr(trio.socket, "getaddrinfo", AsyncMock() if name_is_found else hang)
    with pytest.raises(NoRoute, match="a firewall" if name_is_found else "no DNS server answers"):
        await Network().dial(Address("relay.invalid", 4001))


async def test_a_clock_that_is_earlier_than_both_certificates_does_not_stop_a_join(
    alice, bob, monkeypatch
):
    # As they look to a machine whose clock reads 1 January 1970.
    later = {1970: datetime(7000, 1, 1), 9999: datetime(8000, 1, 1)}
    monkeypatch.setattr(identity, "datetime", lambda year, *_, **more: later[year])
    certificate = x509.load_der_x509_certificate(alice.identity.certificate)
    assert certificate.not_valid_before_utc.year == 7000
    async with alice.hosts() as invite:
        assert await bob.joins(invite)
