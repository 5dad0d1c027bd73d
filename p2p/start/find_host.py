"""A guest's search for the host: every route at once, but the words tried on one at a time."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import trio

from facedown.p2p.addresses import Address
from facedown.p2p.errors import NoRoute, UserError
from facedown.p2p.net import handshake
from facedown.p2p.net.handshake import HANDSHAKE_SECONDS, Refused, Stream
from facedown.p2p.net.link import Link
from facedown.p2p.net.network import Network
from facedown.p2p.net.public_servers import PUBLIC
from facedown.p2p.net.routes import Connect, Route, allowed_routes, on_every_route
from facedown.p2p.start.failed_join import Faults, explain, refusal_among
from facedown.p2p.start.invite import Invite, room_token
from facedown.p2p.storage.home import Home
from facedown.p2p.storage.identity import Identity, key_in, load_identity

MAX_CONFIRMATIONS = 3  # each gives whoever answers one guess at the words
MAX_DIALLED = 64
LAN_SECONDS = 3
DIRECT_HEAD_START = 0.3
STALE_SECONDS = 2  # for a first answer through a relay
TURN_SECONDS = 3  # to confirm, when another route is waiting to
AFTER_REFUSAL_SECONDS = 1.0  # another host on the LAN may have the same room


@dataclass(frozen=True)
class Pairing:
    link: Link
    me: Identity
    secret: bytes
    address: Address | None  # None through the relay


def _where_to_look(network: Network, invite: Invite) -> Network:
    """Only a room of eight digits can be at the public relays, so no other is shown to them."""
    network = network.meeting_at(invite.relay)
    if invite.relay == PUBLIC:
        return network
    relay, spare = (None if at == PUBLIC else at for at in (network.relay, network.spare_relay))
    return replace(network, relay=relay, spare_relay=spare)


async def _request(connect: Connect, token: bytes, *, relayed: bool) -> tuple[Stream, bytes]:
    """The host's certificate. A relay may first join us to a connection that the host has lost."""
    for is_last in (not relayed, True):
        stream = await connect()
        try:
            with trio.fail_after(HANDSHAKE_SECONDS if is_last else STALE_SECONDS):
                return stream, await handshake.request_game(stream, token)
        except BaseException as fault:
            await trio.aclose_forcefully(stream)
            is_stale = isinstance(fault, NoRoute | trio.TooSlowError)
            if is_last or not is_stale or isinstance(fault, Refused):
                raise
    raise AssertionError


def _cannot_join(invite: Invite, network: Network, faults: Faults) -> UserError:
    return UserError(explain(invite, network, faults))


class HostSearch:
    def __init__(
        self,
        home: Home,
        network: Network,
        invite: Invite,
        failure: Callable[[Invite, Network, Faults], UserError] = _cannot_join,
    ) -> None:
        self._home, self._network, self._invite, self._failure = home, network, invite, failure
        self._me = load_identity(home)
        self._token = room_token(invite.room)
        self._routes = allowed_routes(_where_to_look(network, invite), lambda: invite.addresses)
        self._dialled: set[Address] = set()
        self._direct_left = 0
        self._confirming = trio.StrictFIFOLock()
        self._turn = trio.CancelScope()  # of the attempt that is confirming
        self._confirmations = 0
        self._won: Pairing | None = None

    async def run(self, background: trio.Nursery) -> Pairing:
        """Raises UserError. `background` takes the LAN search, which is slow to stop."""
        async with trio.open_nursery() as self._nursery:
            dialling = on_every_route(self._routes, self._dial, background)
            with dialling as finished, trio.move_on_after(LAN_SECONDS):  # only the LAN takes time
                await finished.wait()
        if self._won is None:
            raise self._failure(self._invite, self._network, self._faults())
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
            stream, certificate = await _request(connect, self._token, relayed=not address)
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
            refused = refusal_among(self._faults())
            if refused and scope.deadline == math.inf and not self._confirming.locked():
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

    def _faults(self) -> dict[str, NoRoute | None]:
        return {name: fault for route in self._routes for name, fault in route.faults.items()}
