"""A guest's search for the host: every route at once, but the words tried on one at a time."""

import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

import trio

from facedown.p2p.addresses import Address
from facedown.p2p.errors import NoRoute, UserError
from facedown.p2p.net import handshake, lan, relay
from facedown.p2p.net.handshake import HANDSHAKE_SECONDS, Refused, Status, Stream
from facedown.p2p.net.link import Link
from facedown.p2p.net.network import Network
from facedown.p2p.start.invite import Invite, room_token
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import Identity, key_in, load_identity

MAX_CONFIRMATIONS = 3  # each gives whoever answers one guess at the words
MAX_ROUTES = 64
LAN_SECONDS = 3
RELAY_SECONDS = 5
DIRECT_HEAD_START = 1.0
TURN_SECONDS = 3  # to confirm, when another route is waiting to
AFTER_REFUSAL_SECONDS = 1.0  # another host on the LAN may have the same room


@dataclass(frozen=True)
class Pairing:
    link: Link
    me: Identity
    secret: bytes
    address: Address | None  # None through the relay


class HostSearch:
    def __init__(self, home: Home, network: Network, invite: Invite) -> None:
        self._home, self._network, self._invite = home, network, invite
        self._me = load_identity(home)
        self._token = room_token(invite.room)
        self._faults: dict[str, NoRoute | None] = {}  # by route, in the order tried
        self._dialled: set[Address] = set()
        self._direct_left = 0
        self._confirming = trio.StrictFIFOLock()
        self._turn = trio.CancelScope()  # of the route that is confirming
        self._confirmations = 0
        self._won: Pairing | None = None

    async def run(self, background: trio.Nursery) -> Pairing:
        """Raises UserError. `background` takes the LAN search, which is slow to stop."""
        network, invite = self._network, self._invite
        async with trio.open_nursery() as self._nursery:
            if not network.relay_only:
                for address in invite.addresses:
                    self._start_dial(address)
            if network.uses_lan:
                self._nursery.start_soon(self._search_lan, background)
            for address in dict.fromkeys(filter(None, [invite.relay, network.relay])):
                connect = partial(self._meet, address)
                self._start(f"relay {address}", connect, None)
        if self._won is None:
            raise UserError(self._explain())
        return self._won

    def _start_dial(self, address: Address) -> None:
        if address not in self._dialled and len(self._dialled) < MAX_ROUTES:
            self._dialled.add(address)
            self._direct_left += 1
            connect = partial(self._network.dial, address)
            self._start(str(address), connect, address)

    async def _search_lan(self, background: trio.Nursery) -> None:
        route, scope, stopped = "the LAN", trio.CancelScope(), trio.Event()
        self._faults[route] = NoRoute(f"no game with room {self._invite.room} is announced there")

        def found(sighting: lan.Sighting) -> None:
            if sighting.properties.get("room") == self._invite.room and not scope.cancel_called:
                self._faults.pop(route, None)
                for address in sighting.addresses:
                    self._start_dial(address)

        async def browse() -> None:
            try:
                with scope:
                    await lan.browse(self._network, found)
            except NoRoute as fault:
                self._faults[route] = fault
            stopped.set()

        background.start_soon(browse)
        try:
            with trio.move_on_after(LAN_SECONDS):
                await stopped.wait()
        finally:
            scope.cancel()

    async def _meet(self, address: Address) -> Stream:
        stream = await self._network.dial(address)
        if not await relay.meet(stream, self._token, 1, RELAY_SECONDS):
            raise NoRoute("the host is not waiting there")
        return stream

    def _start(
        self, route: str, connect: Callable[[], Awaitable[Stream]], address: Address | None
    ) -> None:
        self._faults[route] = None  # here, since trio starts tasks in no fixed order
        self._nursery.start_soon(self._attempt, route, connect, address)

    async def _attempt(
        self, route: str, connect: Callable[[], Awaitable[Stream]], address: Address | None
    ) -> None:
        started, stream = trio.current_time(), None
        try:
            stream = await connect()
            with trio.fail_after(HANDSHAKE_SECONDS):
                certificate = await handshake.knock(stream, self._token)
            while not address and self._direct_left:
                if trio.current_time() > started + DIRECT_HEAD_START:
                    break
                await trio.sleep(0.02)
            self._hurry()
            async with self._confirming:
                self._nursery.cancel_scope.deadline = math.inf  # this may be the real host
                with trio.fail_after(HANDSHAKE_SECONDS) as self._turn:
                    if self._confirming.statistics().tasks_waiting:
                        self._hurry()
                    self._won = await self._confirm(stream, certificate, address)
                stream = None
                self._nursery.cancel_scope.cancel()
        except trio.TooSlowError:
            self._faults[route] = NoRoute("something accepted the connection but never answered")
        except NoRoute as fault:
            self._faults[route] = fault
        finally:
            scope = self._nursery.cancel_scope
            if self._refusal() and scope.deadline == math.inf and not self._confirming.locked():
                scope.deadline = trio.current_time() + AFTER_REFUSAL_SECONDS
            self._direct_left -= address is not None
            if stream:
                await trio.aclose_forcefully(stream)

    def _hurry(self) -> None:
        """A route that stalls must give way before the host tires of the one that waits."""
        self._turn.deadline = min(self._turn.deadline, trio.current_time() + TURN_SECONDS)

    async def _confirm(self, stream: Stream, host: bytes, address: Address | None) -> Pairing:
        if self._confirmations == MAX_CONFIRMATIONS:
            raise NoRoute(f"not tried, as the code had failed on {MAX_CONFIRMATIONS} routes")
        self._confirmations += 1
        me = load_identity(self._home, spare=True) if key_in(host) == self._me.public else self._me
        secret = await handshake.pair_as_guest(stream, me, host, self._invite.password)
        link = await handshake.encrypt(stream, me, host, answerer=False)
        return Pairing(link, me, secret, address)

    def _refusal(self) -> Refused | None:
        """A refusal from the invite's own host, which no other route would change."""
        for fault in self._faults.values():
            if isinstance(fault, Refused) and fault.status is not Status.NO_SUCH_GAME:
                return fault
        return None

    def _explain(self) -> str:
        if refusal := self._refusal():
            hint = self._invite.likely_typo() if refusal.status is Status.WRONG_WORDS else ""
            return f"Cannot join: {refusal}.{hint}"
        if not self._faults:
            why = "--relay-only is set" if self._network.relay_only else "it is bound to loopback"
            return (
                f"Cannot join: the invite names no way that facedown may use, since {why}. "
                "Use the whole invite, with its part after the @."
            )
        lines = [f"  {route}: {fault}" for route, fault in self._faults.items()]
        port = self._invite.addresses[0].port if self._invite.addresses else "that it listens on"
        advice = (
            "Check the invite, and that the host is still waiting. If so, swap who hosts, "
            f"have the host forward TCP port {port} on their router, "
            "or have them name a relay with --relay HOST:PORT."
        )
        return "\n".join(["Cannot reach the host. Tried:", *lines, advice])
