"""Peers that send too much or too slowly, or never read. Each function runs under the caps."""

from contextlib import asynccontextmanager, suppress
from functools import partial, wraps

import trio
import trio.testing
from limits.capped import MEGABYTES

from facedown.p2p import handshake
from facedown.p2p.door import MAX_HANDSHAKES, Door
from facedown.p2p.home import Home
from facedown.p2p.identity import load_identity
from facedown.p2p.link import MAX_MESSAGE, MESSAGE_SECONDS, SILENCE_SECONDS, LineDown
from facedown.p2p.messages import CHAT_BURST, MAX_CHAT, Sync
from facedown.protocol.encoding import pack
from facedown.protocol.errors import Malformed
from facedown.protocol.logfile import frame

from support.live import LOOPBACK, open_room, until


def without_waiting(function):
    """Time jumps whenever every task is waiting."""
    clock = partial(trio.testing.MockClock, autojump_threshold=0)
    return wraps(function)(lambda: trio.run(function, clock=clock()))


def sockets():
    return [trio.SocketStream(each) for each in trio.socket.socketpair()]


@asynccontextmanager
async def encrypted():
    """Yields our link, the peer's TLS stream, and a nursery."""
    keys, links = [load_identity(Home.default(), spare=spare) for spare in (False, True)], {}

    async def shake(side, stream):
        peer = keys[1 - side].certificate
        links[side] = await handshake.encrypt(stream, keys[side], peer, answerer=not side)

    async with trio.open_nursery() as nursery:
        for side, stream in enumerate(sockets()):
            nursery.start_soon(shake, side, stream)
    async with trio.open_nursery() as nursery:
        yield links[0], links[1]._stream, nursery
        nursery.cancel_scope.cancel()


async def drip(stream, pieces, pause):
    with suppress(trio.BrokenResourceError):
        for piece in pieces:
            await stream.send_all(piece)
            await trio.sleep(pause)


async def ending(link):
    """How receiving ends, and after how many seconds."""
    began = trio.current_time()
    with trio.fail_after(10 * MESSAGE_SECONDS):
        try:
            await link.receive()
        except (LineDown, Malformed) as error:
            return error, round(trio.current_time() - began)
    raise AssertionError("a message got through")


def a_flood_of_chat():
    async def flood():
        async with open_room(Home.default().root) as room, await room.host() as seated:
            link, alice = await seated.line.connect(trio.Event(), lambda: None), room.alice
            await link.send("sync", Sync(0, None, ()).as_map())
            await until(lambda: alice.asked)
            began = trio.current_time()
            for _ in range(MEGABYTES + 1):
                await link.send("chat", "x" * 2**20)
            for _ in range(5000):
                link.post("chat", "x")
            await link.send("record", seated.saved.signer.resign().record.encode())
            await until(lambda: alice.match.referee.result)
            assert CHAT_BURST <= len(alice.heard) <= CHAT_BURST + trio.current_time() - began
            assert max(map(len, alice.heard)) < 2 * MAX_CHAT

    trio.run(flood)


@without_waiting
async def a_peer_that_talks_but_never_reads():
    async with encrypted() as (link, peer, nursery):
        nursery.start_soon(drip, peer, [frame(pack(["ping", None]))] * 10_000, 1)
        nursery.start_soon(link.keep_sending)
        link.post("record", bytes(2**21))  # more than the system will hold for it
        error, seconds = await ending(link)
        assert isinstance(error, LineDown)
        assert MESSAGE_SECONDS <= seconds <= MESSAGE_SECONDS + SILENCE_SECONDS


@without_waiting
async def a_message_that_drips():
    async with encrypted() as (link, peer, nursery):
        pieces = [MAX_MESSAGE.to_bytes(4), *[b"x"] * 10_000]
        nursery.start_soon(drip, peer, pieces, SILENCE_SECONDS - 1)
        error, seconds = await ending(link)
        assert (type(error), seconds) == (LineDown, MESSAGE_SECONDS)


@without_waiting
async def messages_past_the_limits():
    size = MAX_MESSAGE - 10
    for data, reason in (
        ((MAX_MESSAGE + 1).to_bytes(4), "is over"),
        (frame(b"\x91" * size), "too many values"),
        (frame(b"\xdd" + size.to_bytes(4) + b"\x80" * size), "too many values"),
        (frame((b"\xdd" + (size // 2).to_bytes(4)) * (size // 5)), "too many values"),
        (frame(b"\x91" * 50_000 + b"\x90"), "nested too deeply"),
    ):
        async with encrypted() as (link, peer, nursery):
            nursery.start_soon(drip, peer, [data], 0)
            error, seconds = await ending(link)
            assert (reason in str(error), seconds) == (True, 0)


@without_waiting
async def a_crowd_whose_handshakes_drip():
    knock = [bytes([byte]) for byte in b"facedown\1" + bytes(32)]
    stayed = []

    async def visit(door):
        ours, theirs = sockets()
        door.nursery.start_soon(drip, theirs, knock, 1)
        await door.admit(ours)
        stayed.append(trio.current_time())

    async with trio.open_nursery() as nursery:
        door = Door(LOOPBACK, nursery, 0)
        for _ in range(2 * MAX_HANDSHAKES):
            nursery.start_soon(visit, door)
    assert stayed == [0] * MAX_HANDSHAKES + [handshake.HANDSHAKE_SECONDS] * MAX_HANDSHAKES
