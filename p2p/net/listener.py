"""Accepts connections, direct or relayed, and hands each to whoever expects its token."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress

import trio

from facedown.p2p.addresses import IP, MAX_ADDRESSES, Address
from facedown.p2p.errors import NoRoute
from facedown.p2p.net import handshake
from facedown.p2p.net.handshake import HANDSHAKE_SECONDS, Refused, Status, Stream
from facedown.p2p.net.link import Link
from facedown.p2p.net.network import Network
from facedown.p2p.net.upnp import Forwarding

MAX_HANDSHAKES = 64

# Runs the rest of the handshake, and starts a task of its own for whatever follows.
Handler = Callable[[Stream], Awaitable[None]]


class Listener:
    def __init__(self, network: Network, nursery: trio.Nursery, port: int) -> None:
        self.network = network
        self.nursery = nursery  # for tasks that last as long as the listener
        self.port = port  # 0 if nothing listens
        self.expected: dict[bytes, Handler | Status] = {}
        self.on_other_version: Callable[[], None] = lambda: None
        self.router_fault: str | None = None
        self._forwarding: Forwarding | None = None
        self._forwarded_to: Sequence[IP] = []
        self._keeping = trio.CancelScope()
        self._handshakes: dict[trio.CancelScope, bool] = {}  # oldest first; is its token known?
        self._relayed: list[Link] = []
        self.links_per_visitor = 1  # of one key, that count as one towards the relays' limit

    @property
    def forwarded(self) -> Address | None:
        return self._forwarding.outside if self._forwarding else None

    def addresses(self) -> tuple[Address, ...]:
        """Where we can be dialled now."""
        if not self.port:
            return ()
        alone = "::1" if ":" in (self.network.bind or "") else "127.0.0.1"
        hosts = [str(ip) for ip in self.network.ips()] or [alone]
        own = [Address(host, self.port) for host in hosts[: MAX_ADDRESSES - 1]]
        return tuple(dict.fromkeys([*own, *filter(None, [self.forwarded])]))

    def count_visitor(self, link: Link) -> None:
        """A watcher or an arbiter's player. They share one limit, whichever code let them in."""
        if link.route.kind == "relay":
            self._relayed = [*self.relayed_visitors(), link]

    def relayed_visitors(self) -> list[Link]:
        return [link for link in self._relayed if not link.closed.is_set()]

    async def ask_router(self) -> None:
        """Have the port forwarded, if that is allowed, until the listener closes or we move."""
        ips = [ip for ip in self.network.ips() if ip.version == 4] if self.network.uses_lan else []
        if self._forwarding and ips == self._forwarded_to:
            return
        self._keeping.cancel()
        self._forwarding, self._forwarded_to, self.router_fault = None, ips, None
        if not ips:
            self.router_fault = "the router was not asked, as we listen on no IPv4 network"
            return
        forwarding = self._forwarding = Forwarding(self.network.bind, self.port)
        keeping = self._keeping = trio.CancelScope()
        answered = trio.Event()

        async def forward() -> None:
            with keeping:
                try:
                    await forwarding.keep(answered.set)
                except NoRoute as fault:
                    if self._forwarding is forwarding:
                        self.router_fault, self._forwarding = str(fault), None
            answered.set()

        self.nursery.start_soon(forward)
        await answered.wait()

    def start_admitting(self, stream: Stream) -> None:
        self.nursery.start_soon(self.admit, stream)

    async def admit(self, stream: Stream) -> None:
        """Handshakes run side by side, so a silent stranger holds up nobody."""
        if len(self._handshakes) >= MAX_HANDSHAKES:
            oldest = min(self._handshakes, key=self._handshakes.__getitem__)
            oldest.cancel()
            del self._handshakes[oldest]
        handled = False
        scope = trio.move_on_after(HANDSHAKE_SECONDS)
        self._handshakes[scope] = False
        try:
            with scope, suppress(NoRoute):
                if handler := await self._handler_for(stream):
                    if scope in self._handshakes:
                        self._handshakes[scope] = True
                    await handler(stream)
                    handled = True
        finally:
            self._handshakes.pop(scope, None)
            if not handled:
                await trio.aclose_forcefully(stream)

    async def _handler_for(self, stream: Stream) -> Handler | None:
        try:
            handler = self.expected.get(await handshake.read_request(stream), Status.NO_SUCH_GAME)
        except Refused as refusal:
            self.on_other_version()
            handler = refusal.status
        if isinstance(handler, Status):
            await handshake.refuse(stream, handler)
            return None
        return handler

    async def accept(self, server: trio.SocketListener) -> None:
        while True:
            try:
                self.start_admitting(await server.accept())
            except OSError:  # out of file descriptors, until some handshakes end
                await trio.sleep(0.1)


@asynccontextmanager
async def listening(network: Network, usual_port: int) -> AsyncIterator[Listener]:
    servers = [] if network.relay_only else await network.listen(usual_port)
    try:
        async with trio.open_nursery() as nursery:
            port = servers[0].socket.getsockname()[1] if servers else 0
            listener = Listener(network, nursery, port)
            for server in servers:
                nursery.start_soon(listener.accept, server)
            yield listener
            nursery.cancel_scope.cancel()
    finally:
        for server in servers:
            await trio.aclose_forcefully(server)
