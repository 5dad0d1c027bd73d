"""Opponents who send too much or too slowly, or never read."""

import gc
from contextlib import asynccontextmanager, suppress
from unittest.mock import AsyncMock, Mock, patch

import trio
import trio.testing
from limits.capped import MEGABYTES, case, facedown, refusal, without_waiting

from facedown.p2p.errors import UserError
from facedown.p2p.match.connection import Connection
from facedown.p2p.net import handshake
from facedown.p2p.net.link import Link, LinkDown
from facedown.p2p.net.message_kinds import (
    BestOf,
    Chat,
    RecordMessage,
    Sync,
)
from facedown.p2p.start import join
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import load_identity
from facedown.protocol.encoding import pack
from facedown.protocol.errors import Malformed
from facedown.protocol.logfile import frame

from support.live import RawMessage, open_room, slow_disk, until


def sockets():
    return [trio.SocketStream(each) for each in trio.socket.socketpair()]


@asynccontextmanager
async def encrypted():
    """Yields our link, the peer's TLS stream, and a nursery."""
    gc.collect()  # an earlier peer's TLS buffers are in this process, and count against its cap
    keys, streams = [load_identity(Home.default(), spare=spare) for spare in (False, True)], {}

    async def shake(side, stream):
        peer = keys[1 - side].certificate
        streams[side] = await handshake.encrypt(stream, keys[side], peer, answerer=not side)

    with patch.object(handshake, "Link", lambda tls, *_: tls):
        async with trio.open_nursery() as nursery:
            for side, stream in enumerate(sockets()):
                nursery.start_soon(shake, side, stream)
    async with trio.open_nursery() as nursery:
        yield Link(streams[0], keys[1].public), streams[1], nursery
        nursery.cancel_scope.cancel()


async def drip(stream, pieces, pause):
    with suppress(trio.BrokenResourceError):
        for piece in pieces:
            await stream.send_all(piece)
            await trio.sleep(pause)


async def ending(link):
    """How receiving ends, and after how many seconds."""
    began = trio.current_time()
    with trio.fail_after(3600):
        try:
            await link.receive()
        except (LinkDown, Malformed) as error:
            return error, round(trio.current_time() - began)
    raise AssertionError("a message got through")


@asynccontextmanager
async def opposite_alice(folder):
    """Yields Alice, who is in a real match, her opponent's link, and their resignation."""
    async with open_room(Home.default().root / folder) as room, await room.host() as seated:
        link = await seated.reconnector.connect(trio.sleep_forever, lambda: None)
        await link.send(Sync(0, None, ()))
        await until(lambda: room.alice.asked)
        yield room.alice, link, RecordMessage(seated.saved.signer.resign().record)


@case("p2p.net.message_kinds.MAX_CHAT", "p2p.match.live.CHAT_BURST")
async def a_flood_of_chat(longest, burst):
    async with opposite_alice("chat") as (alice, link, resignation):
        began = trio.current_time()
        for _ in range(3000):
            link.post(Chat("x" * (longest + 1)))
        for _ in range(MEGABYTES + 1):
            await link.send(Chat("x" * 2**20))
        await link.send(resignation)
        await until(lambda: alice.match.referee.result)
        assert burst <= len(alice.heard) <= burst + trio.current_time() - began
        assert set(alice.heard) == {"x" * longest}
        assert sum("chatting too fast" in notice for notice in alice.notices) == 1


@case("p2p.match.connection._BACKLOG")
async def records_that_come_faster_than_the_disk(most):
    async with opposite_alice("backlog") as (alice, link, resignation):
        with slow_disk(alice.journal):
            for _ in range(most + 1):  # the first is being stored
                link.post(resignation)
            link.post(Chat("heard"))
            link.post(resignation)
            await link.send(Chat("held up"))
            await until(lambda: alice.heard)
            await trio.testing.wait_all_tasks_blocked()
            assert alice.heard == ["heard"]
        await until(lambda: alice.heard == ["heard", "held up"])


@case("p2p.match.live.DROP_BURST")
async def a_peer_that_connects_and_drops_again_and_again(burst):
    async with open_room(Home.default().root / "drops") as room, await room.host() as seated:
        began, drops = trio.current_time(), 0
        while drops < burst + 3:
            link = await seated.reconnector.connect(trio.sleep_forever, lambda: None)
            await link.send(Sync(0, None, ()))
            await until(lambda: room.alice.asked and not room.alice.match.absence)
            assert drops <= burst + 1 + trio.current_time() - began
            await link.close()
            await until(lambda: room.alice.match.absence)
            drops += 1


@case("p2p.net.link.MESSAGE_SECONDS")
@without_waiting
async def a_host_that_sends_heartbeats_and_no_terms(most):
    async with encrypted() as (link, peer, nursery):
        nursery.start_soon(drip, peer, [frame(pack(["ping", None]))] * 10_000, 3)
        began = trio.current_time()
        with suppress(UserError):
            await join.hear_offer(link)
        assert round(trio.current_time() - began) == most


@case("p2p.net.link.MESSAGE_SECONDS")
@without_waiting
async def an_opponent_who_chats_and_never_syncs(most):
    async with encrypted() as (link, peer, nursery):
        nursery.start_soon(drip, peer, [frame(pack(["chat", "x"]))] * 10_000, 3)
        ledger = Mock(sync_message=AsyncMock(return_value=Sync(0, None, ())))
        ledger.until_stopped, began = trio.sleep_forever, trio.current_time()
        await Connection(link, Mock(), ledger, Mock(), Mock()).run()
        assert round(trio.current_time() - began) == most


@case("p2p.net.link.SILENCE_SECONDS")
@without_waiting
async def a_peer_that_falls_silent(silence):
    async with encrypted() as (link, _, _):
        error, seconds = await ending(link)
        assert (type(error), seconds) == (LinkDown, silence)


@case("p2p.net.link.MESSAGE_SECONDS", "p2p.net.link.SILENCE_SECONDS")
@without_waiting
async def a_peer_that_talks_but_never_reads(most, silence):
    async with encrypted() as (link, peer, nursery):
        nursery.start_soon(drip, peer, [frame(pack(["ping", None]))] * 10_000, 1)
        nursery.start_soon(link.keep_sending)
        link.post(RawMessage("record", bytes(2**21)))  # more than the system will hold for it
        error, seconds = await ending(link)
        assert isinstance(error, LinkDown)
        assert most <= seconds <= most + silence


@case("p2p.net.link.MESSAGE_SECONDS", "p2p.net.link.SILENCE_SECONDS", "p2p.net.link.MAX_MESSAGE")
@without_waiting
async def a_message_that_drips(most, silence, size):
    async with encrypted() as (link, peer, nursery):
        nursery.start_soon(drip, peer, [size.to_bytes(4), *[b"x"] * 10_000], silence - 1)
        error, seconds = await ending(link)
        assert (type(error), seconds) == (LinkDown, most)


@case("p2p.net.link.MAX_MESSAGE")
@without_waiting
async def messages_past_the_limits(most):
    async def check(data, reason):
        async with encrypted() as (link, peer, nursery):
            pieces = (data[at : at + 2**16] for at in range(0, len(data), 2**16))
            nursery.start_soon(drip, peer, pieces, 0)
            error, seconds = await ending(link)
            assert (reason in str(error), seconds) == (True, 0)

    size = most - 10
    await check((most + 1).to_bytes(4), f"is over {most}")
    await check(frame(b"\x91" * size), "too many values")
    await check(frame(b"\xdd" + size.to_bytes(4) + b"\x80" * size), "too many values")
    await check(frame((b"\xdd" + (size // 2).to_bytes(4)) * (size // 5)), "too many values")
    await check(frame(b"\x91" * 50_000 + b"\x90"), "nested too deeply")


@case("p2p.net.message_kinds.MAX_BEST_OF")
def a_series(most):
    assert BestOf.read(most).games == most
    assert f"1 to {most} games" in refusal(Malformed, BestOf.read, most + 1)
    code, said = facedown("practice", "battlecon", "--best-of", most + 1)
    assert (code, f"1 to {most} games" in said) == (2, True)
