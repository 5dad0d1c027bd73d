"""Meeting at a magic-wormhole transit relay, which joins two connections that share a token."""

import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import trio

from facedown.engines.questions import Seat
from facedown.p2p.addresses import Address
from facedown.p2p.errors import NoRoute
from facedown.p2p.net.handshake import read_exactly, write
from facedown.p2p.net.link_route import mark_relayed
from facedown.p2p.net.network import Network, NeverSent
from facedown.p2p.net.public_servers import PUBLIC_RELAYS
from facedown.p2p.net.wire_version import WIRE_TAGS

TRIAL_SECONDS = 3
PROBE_SECONDS = 3


async def dial(network: Network, relay: Address, seconds: float | None = None) -> trio.SocketStream:
    """Every connection to a relay begins here. Raises NoRoute."""
    if relay not in PUBLIC_RELAYS:
        return await network.dial(relay, seconds)
    await network.allowance.take(relay)
    try:
        return await network.dial(relay, seconds)
    except NeverSent:
        network.allowance.give_back(relay)
        raise


@contextmanager
def _probed(stream: trio.SocketStream) -> Iterator[None]:
    """We may send nothing while we wait, so only TCP's probes show that our address has changed."""

    def set_option(level: int, name: str, value: int) -> None:
        with suppress(AttributeError, OSError):  # each system has only some of them
            stream.setsockopt(level, getattr(socket, name), value)

    for timer in ("TCP_KEEPIDLE", "TCP_KEEPALIVE", "TCP_KEEPINTVL"):
        set_option(socket.IPPROTO_TCP, timer, PROBE_SECONDS)
    set_option(socket.IPPROTO_TCP, "TCP_KEEPCNT", 3)
    set_option(socket.SOL_SOCKET, "SO_KEEPALIVE", 1)
    yield
    set_option(socket.SOL_SOCKET, "SO_KEEPALIVE", 0)


async def meet(stream: trio.SocketStream, token: bytes, seat: Seat, seconds: float) -> bool:
    """Wait at the relay for the other seat, or give up and close the stream. Raises NoRoute."""
    # The side is fixed by the seat, so that we are never joined to a stale connection of our own.
    channel, side = WIRE_TAGS.hash("relay", token), WIRE_TAGS.hash("relay-side", token, seat)[:8]
    try:
        with trio.move_on_after(seconds), _probed(stream):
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
            async with await dial(network, relay) as stream:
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
