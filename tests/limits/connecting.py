"""Hosts, guests and strangers that stall or crowd in. Only our own host is ever dialled."""

from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import AsyncMock, patch

import trio
import trio.testing
from limits.capped import case, refusal, without_waiting
from limits.peers import drip, sockets

from facedown.p2p.addresses import Address
from facedown.p2p.errors import NoRoute, UserError
from facedown.p2p.net import handshake, lan, relay
from facedown.p2p.net.allowance import Allowance
from facedown.p2p.net.handshake import Status
from facedown.p2p.net.link import LinkDown
from facedown.p2p.net.listener import Listener
from facedown.p2p.net.message_kinds import Sync
from facedown.p2p.net.network import Network
from facedown.p2p.net.public_servers import PUBLIC_RELAYS
from facedown.p2p.net.routes.direct import DirectRoute
from facedown.p2p.start.find_host import HostSearch
from facedown.p2p.start.invite import Invite, room_token
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import load_identity
from facedown.protocol.proofs import group

from support.handshakes import LOOPBACK, Person, dial, until

INVITE = Invite.read("7-amber-otter-piano-storm")


def addresses(count):
    return tuple(Address("127.0.0.1", 1 + number) for number in range(count))


async def failure(awaitable, kind=NoRoute):
    """Why it fails, and after how many seconds."""
    began = trio.current_time()
    try:
        await awaitable
    except kind as fault:
        return str(fault), round(trio.current_time() - began)
    raise AssertionError("it succeeded")


async def find_host(invite, answer=None, announced=None):
    """A guest's search, with no network: `answer(stream)` takes each call in memory."""

    class Pretend(Network):
        uses_lan = announced is not None

        async def dial(self, address, seconds=None):
            ours, theirs = trio.testing.memory_stream_pair()
            nursery.start_soon(take, theirs)
            return ours

    async def take(stream):
        with suppress(NoRoute):
            await answer(stream)

    async def browse(network, found):
        found(lan.Sighting({"room": invite.room}, announced))
        await trio.sleep_forever()

    with patch.object(lan, "browse", browse):
        async with trio.open_nursery() as nursery:
            search = HostSearch(Home.default(), Pretend("127.0.0.1"), invite)
            ending = await failure(search.run(nursery), UserError)
            nursery.cancel_scope.cancel()
    return ending


async def say_nothing(*_):
    await trio.sleep_forever()


async def welcome(stream):
    await handshake.read_request(stream)
    return await handshake.welcome(stream, load_identity(Home.default(), spare=True))


@case("p2p.start.invite.MAX_INVITE")
def an_invite(most):
    assert Invite.read(INVITE.code.ljust(most)) == INVITE
    for text in (INVITE.code.ljust(most + 1), "7-a" * 10**6):
        assert "too long" in refusal(ValueError, Invite.read, text)
    assert "not an address" in refusal(ValueError, Invite.read, f"7-a@{'a.' * (most // 2 - 9)}!:1")


@case("p2p.addresses.MAX_ADDRESSES")
def addresses_from_others(most):
    full = replace(INVITE, addresses=addresses(most), relay=addresses(1)[0])
    assert Invite.read(str(full)) == full
    for invite in (full, INVITE):
        more = replace(invite, addresses=addresses(most + 1))
        assert "too long" in refusal(ValueError, Invite.read, str(more))
    sync = {"steps": 0, "addresses": tuple(map(str, addresses(9999)))}
    assert Sync.read(sync).addresses == addresses(most)
    ips = [f"2001:db8::{number}" for number in range(1, 999)]  # read, and never dialled
    announcement = SimpleNamespace(decoded_properties={}, parsed_addresses=lambda: ips)
    assert len(lan.Sighting.of(announcement, 1).addresses) == most


@case("p2p.start.find_host.MAX_DIALLED", "p2p.start.find_host.LAN_SECONDS")
@without_waiting
async def a_lan_full_of_announcements(most, seconds):
    calls = []

    async def hang_up(stream):
        calls.append(await stream.aclose())

    why, took = await find_host(INVITE, hang_up, announced=addresses(9999))
    assert (why.count("hung up"), len(calls), took) == (most, most, seconds)


@case("p2p.net.network.CONNECT_SECONDS")
@without_waiting
async def a_connection_that_is_never_answered(seconds):
    with patch.object(trio, "open_tcp_stream", say_nothing):
        why, took = await failure(LOOPBACK.dial(*addresses(1)))
    assert (f"no answer in {seconds} s" in why, took) == (True, seconds)


@case("p2p.net.routes.relayed.RELAY_SECONDS")
@without_waiting
async def a_relay_that_says_nothing(seconds):
    with patch.object(relay, "try_out", AsyncMock()):
        why, took = await find_host(replace(INVITE, relay=addresses(1)[0]), say_nothing)
    assert ("not waiting there" in why, took) == (True, seconds)


@case("p2p.start.find_host.STALE_SECONDS", "p2p.net.handshake.HANDSHAKE_SECONDS")
@without_waiting
async def a_relay_full_of_dead_connections(first, second):
    async def pair(stream):
        await stream.send_all(b"ok\n")
        await say_nothing()

    why, took = await find_host(replace(INVITE, relay=addresses(1)[0]), pair)
    assert ("never answered" in why, took) == (True, first + second)


@case("p2p.net.allowance.MAX_BURST")
@without_waiting
async def a_rush_on_a_public_relay(most):
    network = SimpleNamespace(allowance=Allowance(), dial=AsyncMock())
    with trio.move_on_after(12):
        for _ in range(2 * most):
            await relay.dial(network, PUBLIC_RELAYS[0])
    assert network.dial.call_count == most


@case("p2p.net.routes.direct.MAX_REDIAL_PAUSE")
@without_waiting
async def an_opponent_who_never_comes_back(seconds):
    times = []

    async def call(connect):
        times.append(trio.current_time())

    with trio.move_on_after(10 * seconds):
        await DirectRoute(LOOPBACK, lambda: addresses(1)).reconnect(
            None, SimpleNamespace(call=call)
        )
    assert round(times[-1] - times[-2]) == round(times[-2] - times[-3]) == seconds


@case("p2p.net.handshake.HANDSHAKE_SECONDS")
@without_waiting
async def a_host_whose_handshake_drips(seconds):
    greeting = [bytes([byte]) for byte in b"facedown\1\0\1\0" + bytes(256)]
    why, took = await find_host(
        replace(INVITE, addresses=addresses(1)), lambda s: drip(s, greeting, 1)
    )
    assert ("never answered" in why, took) == (True, seconds)


@case("p2p.start.find_host.TURN_SECONDS")
@without_waiting
async def a_route_that_stalls_while_another_waits(seconds):
    began, turns = trio.current_time(), []

    async def stall(stream):
        await welcome(stream)
        turns.append(round(trio.current_time() - began))
        await trio.sleep_forever()

    await find_host(replace(INVITE, addresses=addresses(2)), stall)
    assert turns == [0, seconds]


@case("p2p.start.find_host.MAX_CONFIRMATIONS")
@without_waiting
async def impostors_on_every_route(most):
    guesses = []

    async def guess(stream):
        guesses.append(await welcome(stream))
        await stream.aclose()

    why, _ = await find_host(replace(INVITE, addresses=addresses(16)), guess)
    assert (len(guesses), why.count(f"failed on {most} routes")) == (most, 16 - most)


@case("p2p.net.handshake._MAX_CERTIFICATE")
@without_waiting
async def a_certificate(most):
    for size, waited in ((most, 1), (most + 1, 0), (2**16 - 1, 0)):
        ours, theirs = trio.testing.memory_stream_pair()
        async with trio.open_nursery() as nursery:
            nursery.start_soon(drip, theirs, [size.to_bytes(2), bytes(size)], 1)
            why, took = await failure(handshake.read_certificate(ours))
        assert ("certificate" in why, took) == (True, waited)


@case("p2p.net.listener.MAX_HANDSHAKES", "p2p.net.handshake.HANDSHAKE_SECONDS")
@without_waiting
async def a_crowd_whose_handshakes_drip(most, seconds):
    request = [bytes([byte]) for byte in b"facedown\1" + bytes(32)]
    stayed = []

    async def visit(listener):
        ours, theirs = sockets()
        listener.nursery.start_soon(drip, theirs, request, 1)
        await listener.admit(ours)
        stayed.append(trio.current_time())

    async with trio.open_nursery() as nursery:
        listener = Listener(LOOPBACK, nursery, 0)
        for _ in range(2 * most):
            nursery.start_soon(visit, listener)
    assert stayed == [0] * most + [seconds] * most


@case("p2p.start.host.MAX_GUESSES")
async def wrong_guesses(most):
    host, me = Person(Home.default().root / "guessed", "Alice"), load_identity(Home.default())
    guess = b"A" + group.times_base(7) + bytes(32)  # a key exchange and its MAC, for no words
    async with host.hosts() as invite:
        for _ in range(most):
            assert not host.error
            async with await dial(invite) as stream:
                await handshake.request_game(stream, room_token(invite.room))
                await handshake.introduce(stream, me, guess)
                with suppress(NoRoute):  # the last answer may be cut short
                    assert (await handshake.read_exactly(stream, 34))[-1] == Status.WRONG_WORDS
        await until(lambda: host.error)
    assert f"retired after {most} wrong codes" in host.error


@case("p2p.start.host.MAX_DECIDING")
async def guests_who_never_decide(most):
    host, guest = (Person(Home.default().root / name, name) for name in ("Alice", "Bob"))
    heard = []
    async with host.hosts() as invite, AsyncExitStack() as waiting:
        for _ in range(most + 1):
            link = await waiting.enter_async_context(guest.paired_with(invite))
            with suppress(LinkDown):
                heard.append((await link.receive(silence=60)).kind)
    assert heard == ["hello"] * most
