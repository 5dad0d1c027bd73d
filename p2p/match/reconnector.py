"""Keeps finding a way to the opponent, over any route, for as long as a match lasts."""

from collections.abc import Callable, Iterable
from contextlib import suppress

import trio

from facedown.p2p.addresses import MAX_ADDRESSES, Address
from facedown.p2p.errors import NoRoute
from facedown.p2p.net import handshake, lan, relay
from facedown.p2p.net.handshake import Stream
from facedown.p2p.net.link import Link, LinkDown
from facedown.p2p.net.listener import Listener
from facedown.p2p.net.network import backoff
from facedown.p2p.net.wire_version import WIRE_TAGS
from facedown.p2p.storage.identity import key_in
from facedown.p2p.storage.saved_match import SavedMatch
from facedown.protocol.errors import Malformed

FIRST_RETRY_SECONDS = 0.1
RELAY_HEAD_START = 0.4  # given to direct routes
_ATTEMPT_SECONDS = 5
_OFFER_SECONDS = 2


class Reconnector:
    """Both seats dial and both accept. Seat 0 chooses among the connections that result."""

    def __init__(self, listener: Listener, saved: SavedMatch, first: Link | None = None) -> None:
        self.listener = listener
        self._saved = saved
        self._seat = saved.info.seat
        self._first = first
        self._extra: list[Address] = []
        self._offer, self._offers = trio.open_memory_channel[Link](0)
        self._token = WIRE_TAGS.hash("resume", saved.info.secret, saved.referee.header.match)
        listener.expected[self._token_of(self._seat)] = self._answer

    def _token_of(self, seat: int) -> bytes:
        """What a caller knocks with to reach that seat, so that we never answer our own call."""
        return WIRE_TAGS.hash("resume-seat", self._token, seat)

    def retire(self) -> None:
        """Answer no more calls for this match, though the door stays open for the next."""
        del self.listener.expected[self._token_of(self._seat)]

    def try_also(self, addresses: Iterable[Address]) -> None:
        self._extra = [*dict.fromkeys([*addresses, *self._extra])][:MAX_ADDRESSES]

    @property
    def is_up(self) -> bool:
        """Whether the connection that began the match is still to be used."""
        return self._first is not None

    async def connect(self, stop: trio.Event, moved: Callable[[], None]) -> Link | None:
        """The next connection, or None on `stop`. `moved` is called if our addresses change."""
        if self._first:
            first, self._first = self._first, None
            return first
        # The search belongs to the door, so that play need not wait for its threads to stop.
        search = trio.CancelScope()
        self.listener.nursery.start_soon(self._search, search, moved)
        link: Link | None = None

        async def give_up() -> None:
            await stop.wait()
            nursery.cancel_scope.cancel()

        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(give_up)
                link = await self._offers.receive()
                nursery.cancel_scope.cancel()
        finally:
            search.cancel()
        if link and self._seat == 0:
            link.post("chosen")
        return link

    async def _search(self, scope: trio.CancelScope, moved: Callable[[], None]) -> None:
        network = self.listener.network
        with scope:
            async with trio.open_nursery() as nursery:
                if not network.relay_only:
                    nursery.start_soon(self._keep_dialling, nursery)
                if network.relay:
                    nursery.start_soon(self._keep_meeting, network.relay, nursery)
                if network.uses_lan:
                    nursery.start_soon(self._watch_lan, moved)

    async def _keep_dialling(self, nursery: trio.Nursery) -> None:
        # Rounds overlap: a dial that was lost in the outage must not delay the next.
        for pause in backoff(FIRST_RETRY_SECONDS):
            for address in dict.fromkeys([*self._extra, *self._saved.info.peer_addresses]):
                nursery.start_soon(self._dial, address)
            await trio.sleep(pause)

    async def _dial(self, address: Address) -> None:
        with trio.move_on_after(_ATTEMPT_SECONDS), suppress(NoRoute):
            await self._call(await self.listener.network.dial(address))

    async def _keep_meeting(self, address: Address, nursery: trio.Nursery) -> None:
        # Calls overlap: the relay may join us to a connection that died in the outage.
        def call(stream: Stream) -> None:
            nursery.start_soon(self._call, stream)

        network = self.listener.network
        if not network.relay_only:
            await trio.sleep(RELAY_HEAD_START)
        if self._seat == 0:
            await self.listener.wait_at_relay(address, self._token, _ATTEMPT_SECONDS)
        else:
            await relay.keep_meeting(network, address, self._token, 1, _ATTEMPT_SECONDS, call)

    async def _watch_lan(self, moved: Callable[[], None]) -> None:
        """Announce and listen, and start afresh whenever this machine's addresses change."""
        network = self.listener.network
        ours, theirs = (
            WIRE_TAGS.hash("announce", self._token, seat).hex()[:32]
            for seat in (self._seat, 1 - self._seat)
        )

        def found(sighting: lan.Sighting) -> None:
            if sighting.properties.get("resume") == theirs:
                self.try_also(sighting.addresses)
                for address in sighting.addresses:
                    nursery.start_soon(self._dial, address)

        async def browse() -> None:
            with suppress(NoRoute):
                await lan.browse(network, found)

        told = self.listener.addresses()
        while True:
            ips = network.ips()
            async with trio.open_nursery() as nursery:
                nursery.start_soon(lan.announce, network, self.listener.port, {"resume": ours})
                nursery.start_soon(browse)
                nursery.start_soon(self.listener.ask_router)
                while network.ips() == ips:
                    await trio.sleep(0.5)
                    if told != (told := self.listener.addresses()):
                        moved()
                nursery.cancel_scope.cancel()

    def _check_pinned(self, certificate: bytes) -> None:
        if key_in(certificate) != self._saved.referee.header.hellos[1 - self._seat].key:
            raise NoRoute("it is not the opponent")

    async def _call(self, stream: Stream) -> None:
        me, link = self._saved.identity, None
        try:
            with trio.move_on_after(_ATTEMPT_SECONDS), suppress(NoRoute):
                certificate = await handshake.knock(stream, self._token_of(1 - self._seat))
                self._check_pinned(certificate)
                await handshake.introduce(stream, me)
                link = await handshake.encrypt(stream, me, certificate, answerer=False)
                self.listener.nursery.start_soon(self._put_forward, link)
        finally:
            if not link:
                await trio.aclose_forcefully(stream)

    async def _answer(self, stream: Stream) -> None:
        me = self._saved.identity
        certificate = await handshake.welcome(stream, me)
        self._check_pinned(certificate)
        link = await handshake.encrypt(stream, me, certificate, answerer=True)
        self.listener.nursery.start_soon(self._put_forward, link)

    async def _put_forward(self, link: Link) -> None:
        taken = False
        try:
            with (
                trio.move_on_after(_OFFER_SECONDS * (1 + self._seat)),
                suppress(LinkDown, Malformed),
            ):
                if self._seat == 0 or (await link.receive())[0] == "chosen":
                    await self._offer.send(link)
                    taken = True
        finally:
            if not taken:
                await link.close()
