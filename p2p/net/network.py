"""The player's choice of how to use the network. Every TCP socket is opened here."""

import errno
import os
import socket
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Self

import trio

from facedown.p2p.addresses import IP, Address, as_ip, is_loopback, own_ips
from facedown.p2p.errors import NoRoute, UserError
from facedown.p2p.net.allowance import KEPT_DIALS, Allowance
from facedown.p2p.net.public_servers import PUBLIC, PUBLIC_STUN, Relay, relays_in

DEFAULT_PORT = 4747
CONNECT_SECONDS = 6
NEEDS_RELAY = "--relay-only needs a relay: add --relay public, or --relay HOST:PORT."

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
_NO_DNS = "that name could not be looked up, as no DNS server answers"
_OFFLINE = (errno.ENETUNREACH, errno.ENETDOWN, errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT)


class Unanswered(NoRoute):
    """A dial that was sent, and made no connection."""


class NeverSent(NoRoute):
    """A dial that failed on our own side, and so cost the other end nothing."""


@dataclass(frozen=True)
class Network:
    bind: str | None = None  # an IP address, or None for all of them
    port: int | None = None  # None for the usual one if it is free, and 0 for any
    relay: Relay | None = None  # the one that an invite names and a match keeps
    relay_only: bool = False
    stun: Address | None = None  # the STUN server that this run may ask
    spare_relay: Relay | None = None  # the player's own, where the match has another
    relay_off: bool = False  # whatever an invite or a saved match says
    stun_off: bool = False
    # One for the whole run, since `replace` hands it on.
    allowance: Allowance = field(default_factory=Allowance, compare=False, repr=False)

    def meeting_at(self, relay: Relay | None) -> Self:
        """This network with that relay first. The public relays bring the public STUN server."""
        if relay is None or self.relay_off:
            return self
        spare = self.spare_relay if self.relay in (None, relay) else self.relay
        asks = relay == PUBLIC and not (self.stun_off or self.relay_only or self.loopback_only)
        stun = self.stun or (PUBLIC_STUN if asks else None)
        return replace(self, relay=relay, spare_relay=spare, stun=stun)

    def privately(self) -> Self:
        return replace(self, relay_only=True, stun=None)

    def sparingly(self) -> Self:
        """For waiting under a code that many use."""
        return replace(self, allowance=self.allowance.keeping(KEPT_DIALS))

    @property
    def relays(self) -> tuple[Address, ...]:
        chosen = filter(None, [self.relay, self.spare_relay])
        return tuple(dict.fromkeys(address for each in chosen for address in relays_in(each)))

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

    async def dial(self, address: Address, seconds: float | None = None) -> trio.SocketStream:
        """Raises NoRoute."""
        if self.loopback_only and not is_loopback(address.host):
            raise NeverSent(f"not tried, since facedown is bound to {self.bind}")
        host, seconds = str(as_ip(address.host) or address.host), seconds or CONNECT_SECONDS
        with trio.move_on_after(seconds):
            try:
                return await trio.open_tcp_stream(host, address.port)
            except OSError as error:
                raise _explained(error) from None
        if not as_ip(host) and await _look_up_hangs(address):
            raise NeverSent(_NO_DNS)
        raise Unanswered(f"no answer in {seconds} s, so a firewall or router is in the way")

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


async def _look_up_hangs(address: Address) -> bool:
    """A dial that timed out does not say at which step."""
    with trio.move_on_after(1) as scope, suppress(OSError):
        await trio.socket.getaddrinfo(*address)
    return scope.cancelled_caught


def _explained(error: OSError) -> NoRoute:
    if isinstance(error, socket.gaierror):
        if error.errno == socket.EAI_AGAIN:
            return NeverSent(_NO_DNS)
        return NeverSent("that name is not known")
    # A name may have several addresses. One that was really dialled says the most.
    causes = _leaves(error.__cause__ or error)
    sent = [each for each in causes if getattr(each, "errno", None) not in _OFFLINE]
    cause = (sent or causes)[0]
    number = getattr(cause, "errno", None)
    why = _WHY.get(number) or os.strerror(number).lower() if number else str(cause)
    return Unanswered(why) if sent else NeverSent(why)


def _leaves(error: BaseException) -> list[BaseException]:
    if isinstance(error, BaseExceptionGroup):
        return [leaf for each in error.exceptions for leaf in _leaves(each)]
    return [error]
