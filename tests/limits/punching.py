"""Peers and servers that misuse a punch. Every socket is a stand-in, so nothing is sent."""

from collections import Counter
from contextlib import asynccontextmanager
from ipaddress import ip_address
from unittest.mock import AsyncMock, MagicMock, Mock, patch

import trio
import trio.testing
from limits.capped import case, without_waiting

from facedown.p2p.addresses import Address
from facedown.p2p.errors import NoRoute
from facedown.p2p.match.stalls import Carried, Stalls
from facedown.p2p.net import stun
from facedown.p2p.net.link import Link
from facedown.p2p.net.listener import Listener
from facedown.p2p.net.message_kinds import Go, Punch
from facedown.p2p.net.punch import Puncher

SERVER = Address("198.51.100.3", 3478)


@asynccontextmanager
async def asked_to_punch():
    """Yields a count of the dials to each address, and a way to connect as the peer."""
    dials = Counter()

    async def refuse(address):
        dials[address] += 1
        raise OSError("refused")

    async def connect(dialling, listening=()):
        ours, theirs = (Link(end, None, "relay") for end in trio.testing.memory_stream_pair())
        for _ in range(3):  # as in the sync of each game
            if puncher.wants(ours):
                puncher.start(ours)
        for _ in range(100):
            theirs.post(Punch(bytes(32), dialling, listening))
            theirs.post(Go())
        await theirs.flush()
        with trio.move_on_after(60):
            await ours.receive(silence=61)
        await ours.close()

    network = Mock(relay_only=False, loopback_only=False, uses_lan=False, stun=None, dial=refuse)
    network.ips.return_value = [ip_address("192.168.0.2")]
    port = MagicMock(number=40000, connect=refuse)
    port.__enter__.return_value, port.listen().accept = port, trio.sleep_forever
    with patch.object(stun, "ipv4_port", return_value=port):
        async with trio.open_nursery() as nursery:
            listener = Listener(network, nursery, 4747)
            puncher = Puncher(listener, 1, Mock())
            yield dials, connect
    assert listener.expected == {}


@case("p2p.net.punch.MAX_PUNCHES", "p2p.net.message_kinds.MAX_PUNCHED", "p2p.net.punch.MAX_DIALS")
@without_waiting
async def a_peer_that_names_many_addresses_again_and_again(punches, addresses, each):
    others = tuple(Address(f"198.51.100.{number}", 4747) for number in range(10, 200))
    async with asked_to_punch() as (dials, connect):
        for _ in range(2 * punches):
            await connect(others[:1], others[1:])
    assert dials == dict.fromkeys(others[:addresses], punches * each)


@case("p2p.net.message_kinds.MAX_PUNCHED")
@without_waiting
async def a_peer_that_names_our_own_home(addresses):
    async with asked_to_punch() as (dials, connect):
        for host, port in [("127.0.0.1", 4747), ("::ffff:192.168.0.1", 8080), (SERVER.host, 25)]:
            await connect((Address(host, port),) * addresses)
            await connect((), (Address(host, port),) * addresses)
    assert not dials


async def asking(receive):
    """Why asking a server fails, and after how many seconds."""
    socket = MagicMock(connect=AsyncMock(), send=AsyncMock(), recv=receive)
    socket.__enter__.return_value = socket
    port, began = Mock(socket=lambda *_: socket, enter_context=lambda it: it), trio.current_time()
    try:
        await stun.outside_address(Mock(loopback_only=False), SERVER, port)
    except NoRoute as fault:
        return str(fault), trio.current_time() - began
    raise AssertionError("it was believed")


@case("p2p.net.stun.MAX_REPLY", "p2p.net.stun.STUN_SECONDS")
@without_waiting
async def a_stun_server_that_floods_or_says_nothing(most, seconds):
    sizes = []

    async def flood(size):
        sizes.append(size)
        return b"\xff" * size

    async def say_nothing(size):
        await trio.sleep_forever()

    assert "something other than" in (await asking(flood))[0]
    assert max(sizes) <= most
    why, waited = await asking(say_nothing)
    assert ("no answer" in why, round(waited)) == (True, seconds)


@case("p2p.match.stalls.MAX_FRUITLESS")
def connections_that_carry_nothing(most):
    stalls = Stalls()
    for _ in range(most):
        assert not stalls.is_stalled
        stalls.note_drop(Carried())
    assert stalls.is_stalled
