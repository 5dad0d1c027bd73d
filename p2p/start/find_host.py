"""A guest's search for the host: every route at once, but the words tried on one at a time."""

import math
from dataclasses import dataclass

import trio

from facedown.p2p.addresses import Address
from facedown.p2p.errors import NoRoute, UserError
from facedown.p2p.net import handshake
from facedown.p2p.net.handshake import HANDSHAKE_SECONDS, Refused, Status, Stream
from facedown.p2p.net.link import Link
from facedown.p2p.net.network import Network
from facedown.p2p.net.routes import Connect, Route, all_at_once, allowed_routes
from facedown.p2p.start.invite import Invite, room_token
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import Identity, key_in, load_identity

MAX_CONFIRMATIONS = 3  # each gives whoever answers one guess at the words
MAX_DIALLED = 64
LAN_SECONDS = 3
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
        self._routes = allowed_routes(network, lambda: invite.addresses, invite.relay)
        self._dialled: set[Address] = set()
        self._direct_left = 0
        self._confirming = trio.StrictFIFOLock()
        self._turn = trio.CancelScope()  # of the attempt that is confirming
        self._confirmations = 0
        self._won: Pairing | None = None

    async def run(self, background: trio.Nursery) -> Pairing:
        """Raises UserError. `background` takes the LAN search, which is slow to stop."""
        async with trio.open_nursery() as self._nursery:
            dialling = all_at_once(self._routes, self._dial, background)
            with dialling as finished, trio.move_on_after(LAN_SECONDS):  # only the LAN takes time
                await finished.wait()
        if self._won is None:
            raise UserError(self._explain())
        return self._won

    async def _dial(self, route: Route) -> None:
        def start(name: str, connect: Connect, address: Address | None) -> None:
            if address:
                if address in self._dialled or len(self._dialled) == MAX_DIALLED:
                    return
                self._dialled.add(address)
                self._direct_left += 1
            route.faults[name] = None  # here, since trio starts tasks in no fixed order
            self._nursery.start_soon(self._attempt, route, name, connect, address)

        await route.dial(self._invite.room, self._token, start)

    async def _attempt(
        self, route: Route, name: str, connect: Connect, address: Address | None
    ) -> None:
        started, stream = trio.current_time(), None
        try:
            stream = await connect()
            with trio.fail_after(HANDSHAKE_SECONDS):
                certificate = await handshake.request_game(stream, self._token)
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
            route.faults[name] = NoRoute("something accepted the connection but never answered")
        except NoRoute as fault:
            route.faults[name] = fault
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

    def _faults(self) -> list[tuple[str, NoRoute | None]]:
        return [each for route in self._routes for each in route.faults.items()]

    def _refusal(self) -> Refused | None:
        """A refusal from the invite's own host, which no other route would change."""
        for _, fault in self._faults():
            if isinstance(fault, Refused) and fault.status is not Status.NO_SUCH_GAME:
                return fault
        return None

    def _explain(self) -> str:
        if refusal := self._refusal():
            hint = self._invite.likely_typo() if refusal.status is Status.WRONG_WORDS else ""
            return f"Cannot join: {refusal}.{hint}"
        if not self._faults():
            why = "--relay-only is set" if self._network.relay_only else "it is bound to loopback"
            return (
                f"Cannot join: the invite names no way that facedown may use, since {why}. "
                "Use the whole invite, with its part after the @."
            )
        lines = [f"  {name}: {fault}" for name, fault in self._faults()]
        port = self._invite.addresses[0].port if self._invite.addresses else "that it listens on"
        advice = (
            "Check the invite, and that the host is still waiting. If so, swap who hosts, "
            f"have the host forward TCP port {port} on their router, "
            "or have them name a relay with --relay HOST:PORT."
        )
        return "\n".join(["Cannot reach the host. Tried:", *lines, advice])
