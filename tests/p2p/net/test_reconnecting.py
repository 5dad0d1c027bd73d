"""A match that has begun connects only to the key in the other hello, whoever knows its tokens."""

from contextlib import asynccontextmanager, suppress

import pytest
import trio

from facedown.p2p.addresses import Address
from facedown.p2p.errors import NoRoute
from facedown.p2p.net import handshake
from facedown.p2p.net.handshake import Refused
from facedown.p2p.net.link import LinkDown
from facedown.p2p.net.message_kinds import (
    Chosen,
    Sync,
)
from facedown.p2p.net.wire_version import WIRE_TAGS
from facedown.p2p.start.resume import resuming
from facedown.p2p.storage.match_info import match_info_in

from support.handshakes import LOOPBACK, server, until
from support.processes import PATIENCE


@asynccontextmanager
async def resumed(alice, bob, *at):
    """Yields Bob's reconnector, in a match that Alice began and has left."""
    async with alice.hosts() as invite:
        assert await bob.joins(invite)
    with trio.fail_after(PATIENCE):
        async with resuming(bob.home, bob.journals[0], LOOPBACK, at) as seated:
            yield seated.reconnector


def token_for(seat, person):
    """As the docs give it. It travels in the clear, so an eavesdropper has it too."""
    resume = WIRE_TAGS.hash("resume", match_info_in(person.journals[0]).secret, person.match)
    return WIRE_TAGS.hash("resume-seat", resume, seat)


@asynccontextmanager
async def calling(reconnector, token, person):
    async with await LOOPBACK.dial(Address("127.0.0.1", reconnector.listener.port)) as stream:
        certificate = await handshake.request_game(stream, token)
        await handshake.introduce(stream, person.identity)
        yield await handshake.encrypt(stream, person.identity, certificate, answerer=False)


async def test_only_the_opponent_can_call_and_only_while_the_match_lasts(alice, bob, carol):
    async with resumed(alice, bob) as reconnector:
        token = token_for(1, alice)
        with pytest.raises(NoRoute, match="could not be set up"):
            async with calling(reconnector, token, carol):
                pass
        async with calling(reconnector, token, alice) as link:
            assert link.peer == bob.identity.public
        reconnector.retire()
        with pytest.raises(Refused):
            async with calling(reconnector, token, alice):
                pass


async def test_a_stranger_at_the_opponents_address_is_told_nothing(alice, bob, carol):
    heard, stop = [], trio.Event()

    async def stranger(stream):
        with suppress(NoRoute, trio.BrokenResourceError):  # a later call may be cut short
            token = await handshake.read_request(stream)
            certificate = carol.identity.certificate
            await stream.send_all(b"facedown\1\0" + len(certificate).to_bytes(2) + certificate)
            heard.append((token, await stream.receive_some()))
            stop.set()

    async with server(stranger) as address, resumed(alice, bob, address) as reconnector:
        assert await reconnector.connect(stop.wait, None) is None
    assert heard[0] == (token_for(0, alice), b"")


async def test_the_guest_uses_only_the_connection_that_the_host_chose(alice, bob):
    taken = []

    async def take(reconnector):
        taken.append(await reconnector.connect(trio.sleep_forever, None))

    async with resumed(alice, bob) as reconnector:
        reconnector.listener.nursery.start_soon(take, reconnector)
        async with calling(reconnector, token_for(1, alice), alice) as link:
            await link.send(Sync(0, None, ()))
            with pytest.raises(LinkDown):
                await link.receive(silence=2 * PATIENCE)
        assert taken == []
        async with calling(reconnector, token_for(1, alice), alice) as link:
            await link.send(Chosen())
            await until(lambda: taken)
        await taken[0].close()
