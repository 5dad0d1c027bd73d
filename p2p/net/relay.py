"""Meeting at a magic-wormhole transit relay, which joins two connections that share a token."""

import secrets

import trio

from facedown.engines.questions import Seat
from facedown.p2p.addresses import Address
from facedown.p2p.errors import NoRoute
from facedown.p2p.net.handshake import read_exactly, write
from facedown.p2p.net.link_route import mark_relayed
from facedown.p2p.net.network import Network
from facedown.p2p.net.wire_version import WIRE_TAGS

TRIAL_SECONDS = 3


async def meet(stream: trio.SocketStream, token: bytes, seat: Seat, seconds: float) -> bool:
    """Wait at the relay for the other seat, or give up and close the stream. Raises NoRoute."""
    # The side is fixed by the seat, so that we are never joined to a stale connection of our own.
    channel, side = WIRE_TAGS.hash("relay", token), WIRE_TAGS.hash("relay-side", token, seat)[:8]
    try:
        with trio.move_on_after(seconds):
            await write(stream, f"please relay {channel.hex()} for side {side.hex()}\n".encode())
            if await read_exactly(stream, 3) != b"ok\n":
                raise NoRoute("something other than a transit relay answers there")
            mark_relayed(stream)
            return True
    except BaseException:
        await trio.aclose_forcefully(stream)
        raise
    await stream.aclose()
    return False


async def try_out(network: Network, relay: Address) -> Address:
    """Meet ourselves at the relay, and return the IP address that it has. Raises NoRoute."""
    token = secrets.token_bytes(32)
    faults: list[NoRoute] = []
    found: list[Address] = []

    async def visit(seat: Seat) -> None:
        try:
            async with await network.dial(relay) as stream:
                found.append(Address(*stream.socket.getpeername()[:2]))
                if not await meet(stream, token, seat, TRIAL_SECONDS):
                    raise NoRoute("it accepts connections but does not act as a transit relay")
        except NoRoute as fault:
            faults.append(fault)
        except OSError:
            faults.append(NoRoute("the other end hung up"))

    async with trio.open_nursery() as nursery:
        nursery.start_soon(visit, 0)
        nursery.start_soon(visit, 1)
    if faults:
        raise faults[0]
    return found[0]
