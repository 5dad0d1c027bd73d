"""Meeting at a magic-wormhole transit relay, which joins two connections that share a token."""

import trio

from facedown.engines.questions import Seat
from facedown.p2p.addresses import Address
from facedown.p2p.errors import NoRoute
from facedown.p2p.handshake import read_exactly, write
from facedown.p2p.network import Network
from facedown.protocol.hashing import tagged_hash

# The relay never times out, and a router forgets an idle connection without a word.
REFRESH_SECONDS = 30


async def meet(
    network: Network, relay: Address, token: bytes, seat: Seat, patience: float
) -> trio.SocketStream | None:
    """A connection to the other seat, or None if it does not come in time. Raises NoRoute."""
    # The side is fixed by the seat, so that we are never joined to a stale connection of our own.
    channel, side = tagged_hash("relay", token), tagged_hash("relay-side", token, seat)[:8]
    stream = await network.dial(relay)
    try:
        with trio.move_on_after(patience):
            await write(stream, f"please relay {channel.hex()} for side {side.hex()}\n".encode())
            if await read_exactly(stream, 3) != b"ok\n":
                raise NoRoute("something other than a transit relay answers there")
            return stream
    except BaseException:
        await trio.aclose_forcefully(stream)
        raise
    await stream.aclose()
    return None


async def try_out(network: Network, relay: Address, token: bytes) -> None:
    """Meet ourselves at the relay, to show that it works. Raises NoRoute."""
    faults: list[NoRoute] = []

    async def visit(seat: Seat) -> None:
        try:
            stream = await meet(network, relay, token, seat, patience=3)
            if stream is None:
                raise NoRoute("it accepts connections but does not act as a transit relay")
            await stream.aclose()
        except NoRoute as fault:
            faults.append(fault)

    async with trio.open_nursery() as nursery:
        nursery.start_soon(visit, 0)
        nursery.start_soon(visit, 1)
    if faults:
        raise faults[0]
