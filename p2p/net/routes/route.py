"""What every way to the other player has in common."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

import trio

from facedown.engines.questions import Seat
from facedown.p2p.addresses import Address
from facedown.p2p.errors import NoRoute
from facedown.p2p.net.handshake import Stream
from facedown.p2p.net.listener import Listener
from facedown.p2p.net.network import Network
from facedown.p2p.net.public_servers import PUBLIC_RELAYS

QUICK_SECONDS = 10  # for which a lost connection is tried for often
_LOOK_SECONDS = 0.5  # between looks at this machine's own addresses

Extent = Literal["nowhere", "machine", "lan", "internet"]
Connect = Callable[[], Awaitable[Stream]]
# Starts a guest's try at the host, given its name and its address, which is None through a relay.
Attempt = Callable[[str, Connect, Address | None], None]


@dataclass(frozen=True)
class Reachability:
    extent: Extent
    notes: list[str]
    relays: Mapping[Address, str | None] = field(default_factory=dict)  # and why each failed
    announced: bool = False  # on the LAN

    @property
    def has_public_relay(self) -> bool:
        return any(at in PUBLIC_RELAYS and not fault for at, fault in self.relays.items())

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

    async def on_each_network(self, work: Callable[[], Awaitable[None]]) -> None:
        """Start the work afresh whenever this machine's addresses change, until cancelled."""
        while True:
            ips = self.network.ips()
            async with trio.open_nursery() as nursery:
                nursery.start_soon(work)
                while self.network.ips() == ips:  # noqa: ASYNC110 (no system tells us)
                    await trio.sleep(_LOOK_SECONDS)
                nursery.cancel_scope.cancel()
