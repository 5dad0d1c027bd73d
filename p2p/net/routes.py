"""The ways in which two players can connect: directly, on the LAN or through a relay."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Literal, get_args

import trio

from facedown.engines.questions import Seat
from facedown.p2p.addresses import Address, is_loopback
from facedown.p2p.errors import NoRoute
from facedown.p2p.net import lan, relay
from facedown.p2p.net.handshake import Stream
from facedown.p2p.net.listener import Listener
from facedown.p2p.net.network import Network, backoff
from facedown.p2p.net.wire_version import WIRE_TAGS

RELAY_SECONDS = 5  # that a guest, or a player who is reconnecting, waits there at a time
# The relay never times out, and a router forgets an idle connection without a word.
REFRESH_SECONDS = 30
FIRST_RETRY_SECONDS = 0.1
RELAY_DELAY_SECONDS = 0.4  # when reconnecting, which gives direct routes a head start

Extent = Literal["nowhere", "machine", "lan", "internet"]
Connect = Callable[[], Awaitable[Stream]]
# Starts a guest's try at the host, given its name and its address, which is None through a relay.
Attempt = Callable[[str, Connect, Address | None], None]


@dataclass(frozen=True)
class Reachability:
    extent: Extent
    notes: list[str]
    relay_fault: str | None = None
    announced: bool = False  # on the LAN

    @property
    def text(self) -> str:
        where = {
            "nowhere": "nobody",
            "machine": "this machine only",
            "lan": "your LAN",
            "internet": "the internet",
        }
        return " ".join([f"This invite reaches {where[self.extent]}.", *self.notes])


@dataclass(frozen=True)
class Reconnection:
    """What the routes need from a match that has lost its link."""

    token: bytes
    seat: Seat
    call: Callable[[Connect], Awaitable[None]]  # connects, and runs the handshake
    found: Callable[[Iterable[Address]], None]  # told where the opponent was seen
    moved: Callable[[], None]  # told when our own addresses change


class Route:
    """One way to the other player. It serves one search, and overrides the parts that it has."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.scope = trio.CancelScope()  # cancelled when the search ends
        self.faults: dict[str, NoRoute | None] = {}  # by attempt, in the order tried

    async def dial(self, room: str, token: bytes, attempt: Attempt) -> None:
        """As a guest, start one attempt at each place where the host may be."""

    async def accept(self, listener: Listener, token: bytes, game: Mapping[str, str]) -> None:
        """As a host, bring guests to the listener until cancelled. Its own port is open already."""

    async def reconnect(self, listener: Listener, match: Reconnection) -> None:
        """As either seat of a match, dial and accept until cancelled."""

    async def describe(self, listener: Listener) -> Reachability:
        """Find out who could come to the listener this way."""
        return Reachability("nowhere", [])


class DirectRoute(Route):
    def __init__(self, network: Network, addresses: Callable[[], Iterable[Address]]) -> None:
        super().__init__(network)
        self._addresses = addresses

    async def dial(self, room: str, token: bytes, attempt: Attempt) -> None:
        for address in self._addresses():
            attempt(str(address), partial(self.network.dial, address), address)

    async def reconnect(self, listener: Listener, match: Reconnection) -> None:
        # Rounds overlap: a dial that was lost in the outage must not delay the next.
        async with trio.open_nursery() as nursery:
            for pause in backoff(FIRST_RETRY_SECONDS):
                for address in self._addresses():
                    nursery.start_soon(match.call, partial(self.network.dial, address))
                await trio.sleep(pause)

    async def describe(self, listener: Listener) -> Reachability:
        await listener.ask_router()
        addresses = listener.addresses()
        if all(is_loopback(address.host) for address in addresses):
            bound = self.network.loopback_only
            note = "It is bound to loopback." if bound else "It is on no network."
            return Reachability("machine", [note])
        if listener.forwarded:
            note = f"Your router forwards {listener.forwarded} while you play."
            return Reachability("internet", [note])
        public = [address for address in addresses if address.is_public]
        if any(":" not in address.host for address in public):
            return Reachability("internet", ["A firewall may still block its public address."])
        notes = [f"No port was opened: {listener.router_fault}."]
        if public:
            notes += ["Its IPv6 address may work from further away, if your firewall lets it in."]
        return Reachability("lan", notes)


class LanRoute(Route):
    async def dial(self, room: str, token: bytes, attempt: Attempt) -> None:
        def found(sighting: lan.Sighting) -> None:
            if sighting.properties.get("room") == room and not self.scope.cancel_called:
                self.faults.pop("the LAN", None)
                for address in sighting.addresses:
                    attempt(str(address), partial(self.network.dial, address), address)

        self.faults["the LAN"] = NoRoute(f"no game with room {room} is announced there")
        try:
            await lan.browse(self.network, found)
        except NoRoute as fault:
            self.faults["the LAN"] = fault

    async def accept(self, listener: Listener, token: bytes, game: Mapping[str, str]) -> None:
        await lan.announce(self.network, listener.port, game)

    async def reconnect(self, listener: Listener, match: Reconnection) -> None:
        """Starts afresh whenever this machine's addresses change."""
        ours, theirs = (
            WIRE_TAGS.hash("announce", match.token, seat).hex()[:32]
            for seat in (match.seat, 1 - match.seat)
        )

        def found(sighting: lan.Sighting) -> None:
            if sighting.properties.get("resume") == theirs:
                match.found(sighting.addresses)
                for address in sighting.addresses:
                    nursery.start_soon(match.call, partial(self.network.dial, address))

        async def browse() -> None:
            with suppress(NoRoute):
                await lan.browse(self.network, found)

        told = listener.addresses()
        while True:
            ips = self.network.ips()
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self.accept, listener, match.token, {"resume": ours})
                nursery.start_soon(browse)
                nursery.start_soon(listener.ask_router)
                while self.network.ips() == ips:
                    await trio.sleep(0.5)
                    if told != (told := listener.addresses()):
                        match.moved()
                nursery.cancel_scope.cancel()

    async def describe(self, listener: Listener) -> Reachability:
        announced = bool(self.network.ips())
        return Reachability("lan" if announced else "nowhere", [], announced=announced)


class RelayRoute(Route):
    def __init__(self, network: Network, address: Address) -> None:
        super().__init__(network)
        self._address = address

    async def dial(self, room: str, token: bytes, attempt: Attempt) -> None:
        async def connect() -> Stream:
            stream = await self.network.dial(self._address)
            if not await relay.meet(stream, token, 1, RELAY_SECONDS):
                raise NoRoute("the host is not waiting there")
            return stream

        attempt(f"relay {self._address}", connect, None)

    async def accept(self, listener: Listener, token: bytes, game: Mapping[str, str]) -> None:
        await self._keep_meeting(token, 0, REFRESH_SECONDS, listener.start_admitting)

    async def reconnect(self, listener: Listener, match: Reconnection) -> None:
        def met(stream: Stream) -> None:
            async def connect() -> Stream:
                return stream

            if match.seat == 0:
                listener.start_admitting(stream)
            else:
                nursery.start_soon(match.call, connect)

        if not self.network.relay_only:
            await trio.sleep(RELAY_DELAY_SECONDS)
        # Calls overlap: the relay may join us to a connection that died in the outage.
        async with trio.open_nursery() as nursery:
            await self._keep_meeting(match.token, match.seat, RELAY_SECONDS, met)

    async def _keep_meeting(
        self, token: bytes, seat: Seat, seconds: float, met: Callable[[Stream], None]
    ) -> None:
        """Report each connection to the other seat, until cancelled."""
        while True:
            stream = await self.network.dial_until_answered(self._address)
            try:
                if await relay.meet(stream, token, seat, seconds):
                    met(stream)
                    # The caller gives its call time to succeed. The answerer must be back at once.
                    await trio.sleep(0.5 if seat else 0.05)
            except NoRoute:
                await trio.sleep(0.5)

    async def describe(self, listener: Listener) -> Reachability:
        try:
            found = await relay.try_out(self.network, self._address)
        except NoRoute as fault:
            note = f"The relay at {self._address} does not work: {fault}."
            return Reachability("nowhere", [note], str(fault))
        note = f"Anyone who can reach the relay at {self._address} can join through it."
        # A name says nothing about how far it can be reached from. Its address does.
        if is_loopback(found.host):
            return Reachability("machine", [note])
        return Reachability("internet" if found.is_public else "lan", [note])


def allowed_routes(
    network: Network,
    addresses: Callable[[], Iterable[Address]] = tuple,
    their_relay: Address | None = None,
) -> list[Route]:
    """Every route that the player allows. `addresses` gives the other player's, as now known."""
    routes: list[Route] = [] if network.relay_only else [DirectRoute(network, addresses)]
    for address in dict.fromkeys(filter(None, [their_relay, network.relay])):
        routes.append(RelayRoute(network, address))
    return [*routes, LanRoute(network)] if network.uses_lan else routes


async def check_reachability(listener: Listener) -> Reachability:
    """Ask the router and try the relay. It claims no more than is known."""
    parts = [await route.describe(listener) for route in allowed_routes(listener.network)]
    extent = max((part.extent for part in parts), key=get_args(Extent).index)
    notes = [note for part in parts for note in part.notes]
    if extent == "lan" and listener.port:
        relayed = "a public relay" if listener.network.relay else "a relay (--relay)"
        notes.append(f"For the internet, forward TCP port {listener.port} or name {relayed}.")
    relay_fault = next((part.relay_fault for part in parts if part.relay_fault), None)
    return Reachability(extent, notes, relay_fault, any(part.announced for part in parts))


@contextmanager
def all_at_once(
    routes: list[Route], work: Callable[[Route], Awaitable[None]], background: trio.Nursery
) -> Iterator[trio.Event]:
    """Work on every route until the block ends. The event is set if they all finish sooner.

    They run in `background`, so that play need not wait for the LAN's threads to stop.
    """
    finished = trio.Event()

    async def run(route: Route) -> None:
        with route.scope:
            await trio.lowlevel.checkpoint_if_cancelled()
            await work(route)

    async def run_all() -> None:
        async with trio.open_nursery() as nursery:
            for route in routes:
                nursery.start_soon(run, route)
        finished.set()

    background.start_soon(run_all)
    try:
        yield finished
    finally:
        for route in routes:
            route.scope.cancel()
