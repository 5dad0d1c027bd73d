"""The player's choice of how to use the network. Every TCP socket is opened here."""

import errno
import os
import socket
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import trio

from facedown.p2p.addresses import IP, Address, as_ip, is_loopback, own_ips
from facedown.p2p.errors import NoRoute, UserError

DEFAULT_PORT = 4747
CONNECT_SECONDS = 6
LONGEST_PAUSE = 0.75  # between tries, which bounds how late we notice that the network is back

_WHY = {
    errno.ECONNREFUSED: "the connection was refused, so nothing is listening there",
    errno.ENETUNREACH: "this machine has no route to that network",
    errno.EHOSTUNREACH: "no machine has that address, or a firewall turned us away",
    # Windows has no words of its own for these.
    errno.ENETDOWN: "the network is down",
    errno.ETIMEDOUT: "no answer, so a firewall or router is in the way",
    errno.ECONNRESET: "the other end hung up",
    errno.EADDRNOTAVAIL: "that address cannot be dialled from this machine",
}


def backoff(pause: float) -> Iterator[float]:
    while True:
        yield pause
        pause = min(2 * pause, LONGEST_PAUSE)


@dataclass(frozen=True)
class Network:
    bind: str | None = None  # an IP address, or None for all of them
    port: int | None = None  # None for the usual one if it is free, and 0 for any
    relay: Address | None = None
    relay_only: bool = False
    stun: Address | None = None  # the STUN server that this run may ask

    @property
    def loopback_only(self) -> bool:
        return self.bind is not None and is_loopback(self.bind)

    @property
    def uses_lan(self) -> bool:
        """Whether we may announce, look for games and ask the router."""
        return not (self.loopback_only or self.relay_only)

    def ips(self) -> list[IP]:
        """The addresses that our listeners answer on."""
        bound = as_ip(self.bind) if self.bind else None
        if bound and not bound.is_unspecified:
            return [bound]
        return [ip for ip in own_ips() if bound is None or ip.version == bound.version]

    async def dial(self, address: Address) -> trio.SocketStream:
        """Raises NoRoute."""
        if self.loopback_only and not is_loopback(address.host):
            raise NoRoute(f"not tried, since facedown is bound to {self.bind}")
        host = str(as_ip(address.host) or address.host)
        with trio.move_on_after(CONNECT_SECONDS):
            try:
                return await trio.open_tcp_stream(host, address.port)
            except OSError as error:
                raise NoRoute(_explain(error)) from None
        raise NoRoute(f"no answer in {CONNECT_SECONDS} s, so a firewall or router is in the way")

    async def dial_until_answered(self, address: Address) -> trio.SocketStream:
        """Tries overlap, since TCP waits ever longer to repeat one that an outage swallowed."""
        streams: list[trio.SocketStream] = []

        async def attempt() -> None:
            with suppress(NoRoute):
                streams.append(await self.dial(address))
                nursery.cancel_scope.cancel()

        try:
            async with trio.open_nursery() as nursery:
                for pause in backoff(0.25):
                    nursery.start_soon(attempt)
                    await trio.sleep(pause)
            return streams.pop()
        finally:
            for spare in streams:
                await trio.aclose_forcefully(spare)

    async def listen(self, usual: int) -> list[trio.SocketListener]:
        """Listeners that share one port: the chosen one, else `usual`, else any."""
        for port in [usual, 0, 0, 0] if self.port is None else [self.port] * 4:
            try:
                return await self._listen_on(port)
            except OSError as error:
                failure = error
        if failure.errno == errno.EADDRINUSE:
            raise UserError(f"Port {port} is already in use: pick another, or any with --port 0.")
        if failure.errno == errno.EADDRNOTAVAIL:
            raise UserError(f"This machine has no address {self.bind}: change or drop --bind.")
        raise UserError(f"Cannot listen on port {port} ({failure.strerror}): try --port 0.")

    async def _listen_on(self, port: int) -> list[trio.SocketListener]:
        # One family at a time: asked for port 0, trio would give the two different ports.
        first = str(as_ip(self.bind or "0.0.0.0"))
        listeners = await trio.open_tcp_listeners(port, host=first, backlog=256)
        if self.bind is None:
            try:
                port = listeners[0].socket.getsockname()[1]
                listeners += await trio.open_tcp_listeners(port, host="::", backlog=256)
            except OSError as error:
                if error.errno == errno.EADDRINUSE:  # any other error means that IPv6 is off
                    await listeners[0].aclose()
                    raise
        return listeners


def _explain(error: OSError) -> str:
    if isinstance(error, socket.gaierror):
        return "that name is not known"
    cause: BaseException = error.__cause__ or error
    while isinstance(cause, BaseExceptionGroup):
        cause = cause.exceptions[0]
    number = getattr(cause, "errno", None)
    return _WHY.get(number) or os.strerror(number).lower() if number else str(cause)
