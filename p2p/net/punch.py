"""Finds a direct connection for a relayed link, by TCP hole punching, and moves the link to it."""

import secrets
from collections.abc import Awaitable, Callable, Iterable
from contextlib import ExitStack, suppress
from functools import partial

import trio

from facedown.engines.questions import Seat
from facedown.p2p.addresses import Address, as_ip
from facedown.p2p.errors import NoRoute
from facedown.p2p.net import stun
from facedown.p2p.net.handshake import Stream
from facedown.p2p.net.link import Link, LinkDown
from facedown.p2p.net.link_route import share_a_prefix
from facedown.p2p.net.listener import Listener
from facedown.p2p.net.message_kinds import MAX_PUNCHED, Go, Punch
from facedown.p2p.net.network import Network
from facedown.p2p.net.pinned_calls import PinnedCalls
from facedown.p2p.net.punchable import is_public, punchable
from facedown.p2p.net.routes import Reconnection
from facedown.p2p.net.routes.multicast import LanRoute
from facedown.p2p.net.shared_port import SharedPort
from facedown.p2p.net.wire_version import WIRE_TAGS
from facedown.p2p.storage.identity import Identity
from facedown.protocol.hashing import SIZE

MAX_PUNCHES = 10  # in a match, however often the peer reconnects
MAX_DIALS = 4  # of each address, in one punch
DIAL_SECONDS = 0.75
_MOST_CALLS = 8  # that are taken on a punching port
_ANSWER_SECONDS = 10  # for the peer's offer, and then for its Go
_CHOOSING_SECONDS = 5  # seat 1 waits twice as long, so that it hears a late choice


def may_punch(network: Network) -> bool:
    return not (network.relay_only or network.loopback_only)


class Puncher:
    """Tries once for each relayed link of a match."""

    def __init__(self, listener: Listener, seat: Seat, me: Identity) -> None:
        self._listener, self._seat, self._me = listener, seat, me
        self._left = MAX_PUNCHES

    def wants(self, link: Link) -> bool:
        untried = link.route.kind == "relay" and not link.was_punched
        return untried and self._left > 0 and may_punch(self._listener.network)

    def start(self, link: Link) -> None:
        """It lasts no longer than the link, but may outlast the game."""
        self._left, link.was_punched = self._left - 1, True
        self._listener.nursery.start_soon(self._run, link)

    async def _run(self, link: Link) -> None:
        async def end_with_the_link() -> None:
            await link.closed.wait()
            nursery.cancel_scope.cancel()

        async with trio.open_nursery() as nursery:
            nursery.start_soon(end_with_the_link)
            await PunchAttempt(self._listener, self._seat, self._me, link).run()
            nursery.cancel_scope.cancel()


class PunchAttempt:
    """One try, from opening our ports to the end of the move."""

    def __init__(self, listener: Listener, seat: Seat, me: Identity, link: Link) -> None:
        self._listener, self._seat, self._me, self._link = listener, seat, me, link
        self._network, self._own_ips = listener.network, listener.network.ips()
        self._ports: dict[int, SharedPort] = {}  # by IP version
        self._servers: list[trio.SocketListener] = []
        self._held = ExitStack()

    async def run(self) -> None:
        with self._held:
            ours = await self._offer()
            self._link.post(ours)
            if not isinstance(theirs := await self._hear(), Punch):
                return
            nonces = (ours.nonce, theirs.nonce) if self._seat == 0 else (theirs.nonce, ours.nonce)
            token = WIRE_TAGS.hash("punch", *nonces)
            self._calls = PinnedCalls(self._listener, token, self._seat, self._me, self._link.peer)
            self._held.callback(self._calls.retire)
            async with trio.open_nursery() as self._nursery:
                self._nursery.start_soon(self._dial_on_go, theirs)
                for server in self._servers:
                    self._nursery.start_soon(self._accept, server)
                if self._network.uses_lan and _may_share_a_home(ours, theirs):
                    self._nursery.start_soon(self._search_lan, token)
                direct = None
                with trio.move_on_after(_CHOOSING_SECONDS * (1 + self._seat)):
                    direct = await self._calls.chosen()
                if direct:
                    await self._move(direct)
                self._nursery.cancel_scope.cancel()

    async def _move(self, direct: Link) -> None:
        moved = False
        try:
            with suppress(LinkDown):
                await direct.flush()
                await self._link.move_to(direct.channel)
                moved = True
        finally:
            if not moved:
                await direct.close()

    async def _hear(self) -> Punch | Go | None:
        with trio.move_on_after(_ANSWER_SECONDS):
            return await self._link.punch_messages.receive()
        return None

    # Our side of it.

    async def _offer(self) -> Punch:
        """The likeliest addresses first: a forwarded port needs no luck."""
        ipv4, ipv6 = await self._open_ipv4(), self._open_ipv6()
        forwarded = self._listener.forwarded
        dialling = tuple(filter(None, [None if forwarded else ipv4, ipv6]))
        # The router's owner may have forwarded our usual port by hand.
        usual = forwarded or (ipv4 and Address(ipv4.host, self._listener.port))
        listening = (usual,) if usual and len(dialling) < MAX_PUNCHED else ()
        return Punch(secrets.token_bytes(SIZE), dialling, listening)

    async def _open_ipv4(self) -> Address | None:
        """The port is opened even if its outside is unknown, since we can still dial from it."""
        own = [ip for ip in self._own_ips if ip.version == 4]
        if not own:
            return None
        try:
            port = self._keep(4, stun.ipv4_port(self._network))
        except (NoRoute, OSError):
            return None
        if server := self._network.stun:
            with suppress(NoRoute):
                outside = await stun.outside_address(self._network, server, port)
                if punchable(outside, ()):
                    return outside
        return next(
            filter(None, (punchable(Address(str(ip), port.number), ()) for ip in own)), None
        )

    def _open_ipv6(self) -> Address | None:
        """Bound to the address that we offer, as the system might prefer another of ours."""
        for ip in self._own_ips:
            if ip.version == 6 and is_public(ip):
                with suppress(OSError):
                    return Address(str(ip), self._keep(6, SharedPort(str(ip))).number)
        return None

    def _keep(self, version: int, port: SharedPort) -> SharedPort:
        self._servers.append(self._held.enter_context(port).listen())
        self._ports[version] = port
        return port

    async def _accept(self, server: trio.SocketListener) -> None:
        """For a dial that comes between two of ours, or from a port that nobody could foresee."""
        with suppress(OSError):
            for _ in range(_MOST_CALLS):
                self._nursery.start_soon(self._greet, await server.accept())

    async def _greet(self, stream: Stream) -> None:
        """Both sides may have dialled this connection, so the seats decide who is the caller."""
        if self._seat == 0:
            await self._listener.admit(stream)
        else:
            await self._call(stream)

    async def _call(self, stream: Stream) -> None:
        async def connected() -> Stream:
            return stream

        await self._calls.call(connected)

    # The peer's side of it.

    async def _dial_on_go(self, theirs: Punch) -> None:
        if self._seat == 0:
            self._link.post(Go())
            await trio.sleep(min((self._link.route.round_trip or 0) / 2, 1))  # until it arrives
        elif await self._hear() != Go():
            return
        for address in self._allowed(theirs.dialling):
            if port := self._ports.get(6 if ":" in address.host else 4):
                self._nursery.start_soon(_dial, partial(port.connect, address), self._greet)
        for address in self._allowed(theirs.listening):
            self._nursery.start_soon(_dial, partial(self._network.dial, address), self._call)

    def _allowed(self, addresses: Iterable[Address]) -> list[Address]:
        return [*filter(None, (punchable(address, self._own_ips) for address in addresses))]

    async def _search_lan(self, token: bytes) -> None:
        """A router seldom lets its own home in by the outside address."""
        match = Reconnection(token, self._seat, self._calls.call, lambda _: None, lambda: None)
        await LanRoute(self._network).find_opponent(self._listener, match)


async def _dial(
    connect: Callable[[], Awaitable[Stream]], then: Callable[[Stream], Awaitable[None]]
) -> None:
    for _ in range(MAX_DIALS):
        stream = None
        with trio.move_on_after(DIAL_SECONDS):
            try:
                stream = await connect()
            except (OSError, NoRoute):  # a router may refuse until its own side has dialled
                await trio.sleep_forever()
        if stream:
            await then(stream)
            return


def _may_share_a_home(*offers: Punch) -> bool:
    ours, theirs = (
        [*filter(None, (as_ip(each.host) for each in (*offer.dialling, *offer.listening)))]
        for offer in offers
    )
    alike = (one == other or share_a_prefix(one, other) for one in ours for other in theirs)
    return not ours or not theirs or any(alike)
